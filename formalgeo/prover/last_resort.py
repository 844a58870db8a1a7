"""A proof by coordinates, for a problem with a figure whose goal the givens fix and the rules do not reach."""

import math
from contextlib import suppress

import numpy as np

from ..analytic.proving import prove_by_coordinates, tidiest
from ..checker.analytic import check_by_coordinates
from ..checker.verdicts import TRUE
from ..constructions.drawn import Drawn
from ..constructions.witness import coordinates_of, faults, placement_from
from ..coordinates.describing import described
from ..exact.numbers import Arithmetic, Rejected, approximate
from ..language.answers import parse_formula
from ..language.errors import InputError
from ..language.terms import Comparison, Fact, is_constant
from ..meaning.interpretation import Interpretation
from ..proof.record import BY_COORDINATES, Result

_UNUSED = (
    "answers",
    "values",
    "conflict",
    "assumed_rules",
    "constructions",
    "assumptions",
    "configurations",
    "letters",
)


def by_coordinates(setting: Interpretation) -> Result | None:
    if (placement := setting.referee.only_figure) is None:
        return None
    with suppress(KeyError, Rejected):
        instance = described(setting, placement)
        if instance.meets_givens() and (found := prove_by_coordinates(instance)):
            found = tidiest(instance, found)
            result = Result(
                problem=setting.name,
                status="solved",
                answer=found.answer,
                value=_value_of(found.answer),
                checked=True,
                steps=found.steps,
                method=BY_COORDINATES,
                coordinates=coordinates_of(placement),
            )
            confirm_coordinates(setting, result)
            return result
    return None


def confirm_coordinates(setting: Interpretation, result: Result) -> None:
    """Raises Rejected unless the steps hold on the record's figure, and no other figure has another answer."""
    if result.status != "solved" or result.estimate is not None or any(getattr(result, key) for key in _UNUSED):
        raise Rejected("a proof by coordinates gives one answer, draws nothing, and assumes only what its steps say")
    if (result.answer == TRUE) != isinstance(setting.goal, Fact | Comparison):
        raise Rejected("the answer is not of the kind that the goal asks for")
    value = _value_of(result.answer)
    if value != result.value and (value is None or not math.isclose(value, result.value or 0.0, rel_tol=1e-12)):
        raise Rejected(f"the record's value is not that of {result.answer}")
    try:
        placement = placement_from(setting, result.coordinates)
        with np.errstate(all="ignore"):
            if fault := next(faults(Drawn(setting, placement)), None):
                raise Rejected(f"the record's coordinates do not have {fault}")
        instance = described(setting, placement)
    except (KeyError, ArithmeticError):
        raise Rejected("the record's coordinates do not place and measure all that the problem speaks of") from None
    check_by_coordinates(instance, result.answer or "", result.steps)
    if setting.referee.only_figure is None:
        raise Rejected("its steps hold on its own figure, but the goal is not the same in every figure")
    if objection := setting.referee.objection(result):
        raise Rejected(f"its steps hold, but {objection}")


def _value_of(answer: str | None) -> float | None:
    if answer == TRUE:
        return None
    try:
        term = parse_formula(answer or "")
    except InputError as error:
        raise Rejected(str(error)) from None
    if not is_constant(term):
        raise Rejected("the answer is not a number")
    return float(approximate(Arithmetic().of(term)))
