"""What stands round the proof of a problem with a figure: its statement and its verdict."""

from ..givens.setting import Setting
from ..language.parser import Dialect, parse_term
from ..language.terms import Comparison, Fact
from ..proof.record import Result
from .notation import Notation
from .prose import Line, Prose


def framed(setting: Setting, result: Result, lines: list[Line]) -> Prose:
    notation, goal = Notation(setting.names), setting.goal
    if isinstance(goal, Fact | Comparison):
        question = f"Prove that {notation.statement(goal)}."
    else:
        question = f"Find {notation.term(goal)}."
    return Prose(question, lines, _verdict(setting, notation, result))


def _verdict(setting: Setting, notation: Notation, result: Result) -> str:
    goal = setting.goal
    if result.status not in ("solved", "ambiguous"):
        return result.message
    if isinstance(goal, Fact | Comparison):
        return f"So {notation.statement(goal)}."
    texts = (result.answer or "",) if result.status == "solved" else result.answers
    written = []
    for text, value in zip(texts, result.values or (result.value,), strict=True):
        exact = notation.term(parse_term(text, Dialect.PROOF), Notation.is_angle(goal))
        written.append(
            exact if text.lstrip("-").isdigit() else f"{exact} ≈ {value:.6g}" + "°" * Notation.is_angle(goal)
        )
    answer = f"{notation.term(goal)} = {' or '.join(written)}"
    return answer if result.status == "solved" else f"The givens allow more than one answer: {answer}"
