"""One module for each way of calling evenlight. Its `started` gives a `timing.Part`."""
