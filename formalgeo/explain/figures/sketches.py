"""A figure, not to scale, for a text whose givens no figure meets."""

from collections.abc import Iterator
from dataclasses import replace

from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Description, Given, variables_of
from ...language.terms import VARIABLE, Fact, Quantity
from ...realisation.survey.redrawing import roomiest
from .described import draw_described
from .drawing import Drawing

_LOOSE = (basic.POLYGON, basic.CONVEX, basic.BETWEEN, basic.COLLINEAR, basic.ON_RAY, defined.ON_CIRCLE)


def sketch_described(description: Description, title: str) -> Drawing:
    """It has the givens' values and marks, on a figure that keeps as much of their shape as it can."""
    for kept in _lesser(description) if description.points else ():
        if instance := roomiest(replace(description, givens=kept)):
            unknown = {Quantity(VARIABLE, name): 1.0 for name in variables_of(description)}
            return draw_described(Instance(description, instance.points, unknown | {**instance.values}), title)
    return Drawing.missing("No figure was found that meets the text.", title)


def _lesser(description: Description) -> Iterator[tuple[Given, ...]]:
    """Without the numbers, then with only the facts, and then with only what lies on what."""

    def is_shape(given: Given) -> bool:
        if isinstance(given.statement, Fact):
            return True
        _, left, right = given.statement
        is_right = isinstance(left, Quantity) and left.attribute == basic.SIZE and right == 90
        return is_right or all(isinstance(side, Quantity) and side.attribute != VARIABLE for side in (left, right))

    facts = tuple(given for given in description.givens if isinstance(given.statement, Fact))
    loose = tuple(given for given in facts if given.statement[0] in _LOOSE)
    return iter(dict.fromkeys([tuple(filter(is_shape, description.givens)), facts, loose]))
