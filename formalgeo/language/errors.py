"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. The message names the file, the statement and the cause."""

    def __init__(self, cause: str, statement: str = "", source: str = "") -> None:
        self.cause, self.statement, self.source = cause, statement, source
        shown = statement if len(statement) <= 160 else statement[:157] + "..."
        super().__init__(": ".join(part for part in (source, shown, cause) if part))

    def within(self, statement: str = "", source: str = "") -> "InputError":
        """The same error, with the place filled in where it was not yet known."""
        return InputError(self.cause, self.statement or statement, self.source or source)


class LimitError(InputError):
    """Input past a stated limit. Lenient reading does not forgive it."""

    def within(self, statement: str = "", source: str = "") -> "LimitError":
        return LimitError(self.cause, self.statement or statement, self.source or source)
