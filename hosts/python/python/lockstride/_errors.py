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


class DivergenceError(Error):
    """A game did not match the hashes of a replay."""

    def __init__(self, after: int, tick: int) -> None:
        super().__init__(after, tick)
        self.after = after
        """The last tick at which it matched."""
        self.tick = tick
        """The first at which it is known not to."""

    def __str__(self) -> str:
        return f"the game diverges from what was recorded after tick {self.after}, and by tick {self.tick}"


class BusyError(Error, RuntimeError):
    """The game was called from one of its own taps, or while another thread was using it."""
