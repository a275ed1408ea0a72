"""One module for each way of calling evenlight, and what they share."""
