"""The exceptions that the engine raises."""


class Error(Exception):
    """A call was refused, and the game is as it was."""


class InvalidError(Error, ValueError):
    """A file or an argument is at fault. The message names each fault and its place."""


class UnknownError(Error, LookupError):
    """Nothing has that name. The message suggests one that is near."""


class StaleError(Error, LookupError):
    """The handle's entity is gone, or never was."""


class FullError(Error):
    """A table has no room for more rows."""


class BusyError(Error, RuntimeError):
    """The game was called from one of its own taps, or while another thread was using it."""
