"""The errors that Sayso raises on purpose. Each says where, what and what to do next."""


class SaysoError(Exception):
    """The one exception that a caller needs to catch."""


class DataError(SaysoError):
    """A file or row cannot be used. `place` is a file, or a file and line as in `calls.csv:14`."""

    def __init__(self, cause: str, place: str | None = None) -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.place = place

    def __reduce__(self) -> tuple[type[DataError], tuple[str, str | None]]:
        # Worker processes send their errors back whole.
        return type(self), (self.cause, self.place)


class OptionError(SaysoError):
    """An option has a value that cannot be used."""


class ModelError(SaysoError):
    """A model file is missing, damaged or newer than this release."""


class EncoderError(SaysoError):
    """The sentence encoder cannot be fetched or run."""


class ShortfallError(SaysoError):
    """A figure of an evaluation misses the bound that was set for it."""


class StoreError(SaysoError):
    """A bot's database is down or full."""


class MissingError(SaysoError):
    """There is no such turn, dialogue, intent or version."""


class ConflictError(SaysoError):
    """The request is sound, but cannot be met as the bot now stands."""


class UnavailableError(SaysoError):
    """The bot has no model yet, or its service is overloaded."""
