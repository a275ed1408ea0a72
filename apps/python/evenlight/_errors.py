class Error(Exception):
    """What evenlight raises. The message names the cause, and the file if there is one."""


class InvalidArgumentError(Error, ValueError):
    """The call makes no sense: an unknown method, a strength out of range, an empty array."""


class FileError(Error, OSError):
    """The system could not read or write a file."""


class NotFoundError(FileError, FileNotFoundError):
    """The input does not exist."""


class DamagedError(Error):
    """A file of a known kind is empty, truncated or corrupt."""


class UnsupportedError(Error):
    """The input is of a kind that evenlight does not read or write."""


class TooLargeError(Error):
    """The input is past a stated limit."""


class ExistsError(Error, FileExistsError):
    """Writing would replace a file that must be kept."""


# In the order of the library's Error::Code.
BY_CODE = (InvalidArgumentError, FileError, DamagedError, UnsupportedError, TooLargeError, ExistsError)
