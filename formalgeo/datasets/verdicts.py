"""Keys that give a whole verdict, and not just an answer: a problem may be ambiguous, impossible, or in parts."""

from collections.abc import Mapping
from typing import NamedTuple

from ..checker.verdicts import TRUE
from ..language.errors import InputError
from ..proof.record import VERDICTS, Result
from ..readers.fields import strings_under
from .keys import Key, Mark


class Expected(NamedTuple):
    status: str
    answers: tuple[str, ...] = ()  # in any order
    parts: tuple[str, ...] = ()  # one answer for each, in order
    choice: str | None = None

    @classmethod
    def of(cls, data: Mapping[object, object]) -> "Expected":
        status, choice = data.get("expect"), data.get("expect_choice")
        answers, parts = strings_under(data, "expect_answers"), strings_under(data, "expect_parts")
        if not isinstance(status, str) or (status in ("solved", "ambiguous") and not (answers or parts)):
            raise InputError("a key has its status under expect, and its answers under expect_answers or expect_parts")
        return cls(status, answers, parts, choice if isinstance(choice, str) else None)

    def mark(self, result: Result) -> Mark:
        """Any verdict but the true one is wrong. So is the whole, if one of its parts is."""
        pieces = result.parts or (result,)
        if self.parts and len(pieces) == len(self.parts):
            marks = {Expected("solved", (key,)).mark(part) for key, part in zip(self.parts, pieces, strict=True)}
            return "wrong" if "wrong" in marks else "unanswered" if "unanswered" in marks else "right"
        if result.parts and self.answers == (TRUE,):  # a claim in several parts is proved when they all are
            return "right" if result.status == "solved" else "unanswered"
        if not any(piece.status in VERDICTS for piece in pieces):
            return "right" if result.status == self.status else "unanswered"
        if self.parts or result.parts or result.status != self.status:
            return "wrong"
        found = {"solved": (result,), "ambiguous": result.configurations}.get(result.status, ())
        agrees = len(found) == len(self.answers) and all(any(_is(key, one) for one in found) for key in self.answers)
        is_other_choice = self.choice and result.choice and self.choice != result.choice
        return "right" if agrees and not is_other_choice else "wrong"


def _is(key: str, result: Result) -> bool:
    return key == result.answer if TRUE in (key, result.answer) else Key(key, None, {}).mark(result) == "right"
