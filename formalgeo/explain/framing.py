"""What stands round the proof of a problem with a figure: its statement and its verdict."""

import re

from ..givens.wording import Wording
from ..language.phrases import closing
from ..language.terms import Comparison, Fact
from ..meaning.interpretation import Interpretation
from ..proof.record import Result
from ..prover.conflicts import IN_CONFLICT
from .answers import as_arrived_at
from .printed import as_spelt
from .prose import Line, Prose
from .statement import statement_of


def framed(setting: Interpretation, result: Result, lines: list[Line]) -> Prose:
    """`setting` is the problem's own, without what the proof draws."""
    wording = setting.wording
    wording.knowing(setting.goal, result.values or (result.value,))
    return Prose(statement_of(setting, result, wording), lines, _verdict(wording, result, setting.problem.wording))


def with_lines(prose: Prose, lines: list[Line]) -> Prose:
    """The verdict on impossible givens does not repeat a reason that the last line gives."""
    _, joint, givens = prose.verdict.partition(IN_CONFLICT)
    if not (joint and lines and re.search("add up to|triangle inequality", lines[-1].statement + lines[-1].reason)):
        return prose._replace(lines=lines, verdict=as_arrived_at(prose.verdict, lines))
    return prose._replace(lines=lines, verdict=f"So {joint.lower()}{givens}")


def _verdict(wording: Wording, result: Result, text: str) -> str:
    goal = wording.setting.goal
    if result.status not in ("solved", "ambiguous"):
        return result.message
    if isinstance(goal, Fact | Comparison):
        return f"So {wording.statement(goal)}."
    answers = zip(result.answers or (result.answer or "",), result.values or (result.value,), strict=True)
    name = as_spelt(wording.name(goal), text)
    said = closing(name, [wording.value(goal, *answer) for answer in answers], result.choice or "")
    return said + f" Rounded as asked, that is {result.rounded}." * bool(result.rounded not in (None, result.answer))
