"""When a claim that fails is more likely misread than wrong. That decides only in a solution whose answer is right."""

import math
import re

from ...readers.words.solutions import syntax
from ...readers.words.solutions.labels import JOINTS, PREPOSITIONS
from ...readers.words.solutions.tokens import WORD
from .comparing import CURVED
from .context import Context
from .steps import SUSPECT, Step

_AFTER_A_CLAIM = JOINTS | frozenset("from in for too again exactly both long wide high tall qed".split())
_QUALIFYING = re.compile(
    r"\b(?:total|together|combined|respectively|only|usual|standard|lettering|notation|instance|illustrat\w+"
    r"|as \w+ as|up to|modulo|mod|apart from|except|in area|error|relative to|moving)\b"
)
_OF_VECTORS = re.compile(r"(?i)vector|dot product|scalar product|complex|\\vec|\\overrightarrow|\\mathbf\{[A-Z]{2}\}")
_RESHAPES = re.compile(
    r"\b(?:re)?scal(?:e|ing) (?:it |the \w+ |everything )?(?:down|up)|\b(?:shrink|remov|collaps|glu[ei])"
)


def is_in_doubt(context: Context, step: Step, earlier: list[Step]) -> bool:
    return (
        step.by_guess or _runs_on(step) or _is_qualified(context, step, earlier) or _is_of_other_things(context, step)
    )


def _runs_on(step: Step) -> bool:
    """Whether a word beside it may belong to it, as in "AB is 2 radii" and "∠B and ∠ACD = 180°"."""
    if not step.chain or (step.miscalculated and len(step.chain.members) > 2):
        return False
    words, (start, end) = step.sentence.words, step.span
    after = next(word for word in words if word.start >= end or not word.kind)
    before = [word for word in words if word.end <= start][-2:]
    if len(before) == 2 and before[0].points and not any(a <= before[0].start < b for a, b in _spans(step)):
        is_alike = any(len(name.points) == len(before[0].points) for name in step.names)
        if before[1].text == "and" or (before[1].text == "," and is_alike and len(before[0].points) < 3):
            return True
    is_governed = bool(before) and before[-1].text in PREPOSITIONS
    return is_governed or (after.kind == WORD and after.text not in _AFTER_A_CLAIM)


def _spans(step: Step) -> list[syntax.Span]:
    return [said.span for said in step.sentence.said if isinstance(said, syntax.Chain)]


def _is_qualified(context: Context, step: Step, earlier: list[Step]) -> bool:
    """By its own sentence, or by one just before it that the solution does not stand by."""
    if step.miscalculated:
        return False
    before = context.before(step.sentence)[0]
    goes_on = before.paragraph == step.sentence.paragraph and (before.hedges or bool(_QUALIFYING.search(before.text)))
    goes_on &= any(other.sentence is before and other.state == SUSPECT for other in earlier)
    return goes_on or bool(_QUALIFYING.search(step.sentence.text))


def _is_of_other_things(context: Context, step: Step) -> bool:
    """Whether AB may be a vector, a region, a side of a scaled copy, or a pupil's way to write its square."""
    if not any(name.kind == syntax.SEGMENT for name in step.names):
        return False
    values = [value.value for _, value in step.sides]
    is_squared = bool(values) and math.isclose(values[0] ** 2, values[-1])
    is_of_vectors = len(step.names) > 1 and bool(_OF_VECTORS.search(context.solution.text))
    return is_squared or is_of_vectors or _is_no_length(context, step) or bool(_RESHAPES.search(context.spoken))


def _is_no_length(context: Context, step: Step) -> bool:
    """Whether no lengths could meet it: it sets them equal to an angle, an area, or a number where there is no size."""
    sides = [side for side, _ in step.sides]
    is_an_angle = any(name.kind == syntax.ANGLE for name in step.names) and not syntax.operators_in(*sides) & CURVED
    is_an_area = len(step.names) == 1 and any(unit[-1] == "2" for unit in syntax.units_in(*sides))
    is_signed = len(step.names) > 1 and any((n := syntax.lone_numeral(side)) and n.value <= 0 for side in sides)
    sums = (part for side in sides for part in syntax.parts(side) if syntax.is_call(part, "Add", "Sub"))
    has_a_unit = any(syntax.lone_numeral(term) for part in sums for term in syntax.operands_of(part))
    return is_an_angle or is_an_area or is_signed or (has_a_unit and not context.has_size)
