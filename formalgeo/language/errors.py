"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. The message names the file, the statement and the cause."""

    def __init__(self, cause: str, statement: str = "", source: str = "", wording: str = "") -> None:
        """`wording` is a like problem that is understood."""
        self.cause, self.statement, self.source, self.wording = cause, statement, source, wording
        shown = statement if len(statement) <= 160 else statement[:157] + "..."
        offered = f". A wording that works: '{wording}'" * bool(wording)
        super().__init__(": ".join(part for part in (source, shown, cause) if part) + offered)

    def within(self, statement: str = "", source: str = "") -> "InputError":
        """The same error, with the place filled in where it was not yet known."""
        return InputError(self.cause, self.statement or statement, self.source or source, self.wording)


class LimitError(InputError):
    """Input past a stated limit. Lenient reading does not forgive it."""

    def within(self, statement: str = "", source: str = "") -> "LimitError":
        return LimitError(self.cause, self.statement or statement, self.source or source)
