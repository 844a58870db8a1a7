"""What the givens of a problem in words alone mark on its figure."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Description, Given, corners_of, measure, names_in, sides_of
from ...language.ordinary import Ordinary, shown
from ...language.terms import VARIABLE, Comparison, Fact, Quantity, Statement, equal, is_constant, quantities
from .account import mark_perpendicular
from .givens import Marker
from .parts import segment
from .shapes import GIVEN
from .stories import has_an_up
from .text_strokes import is_scaffold


def is_plain(description: Description) -> Callable[[Quantity], bool]:
    return lambda quantity: quantity.attribute == VARIABLE and quantity.points not in description.hidden


def mark_givens(marker: Marker, instance: Instance, bare: bool) -> None:
    scene, description, at = marker.scene, instance.description, instance.points
    coordinates, centres = dict[Quantity, str](), {centre for _, centre in description.circles}
    for given in description.givens:
        is_diameter = given.statement[0] == basic.MIDPOINT and names_in(given.statement)[0] in centres
        for statement in () if is_diameter or is_scaffold(given, description) else _marked(given.statement):
            if isinstance(statement, Fact):
                _mark_fact(marker, statement.predicate, [at[p] for p in statement.points.split() if p in at])
            elif isinstance(left := statement.left, Quantity) and left.attribute in (basic.X, basic.Y):
                if all(map(is_plain(description), quantities(statement.right))):
                    coordinates[left] = Ordinary(description).term(statement.right)
            elif not _is_worked_out(given, statement, description, bare):
                kinds = {quantity.attribute for quantity in quantities(statement)}
                is_own = statement is given.statement and not given.reason and not given.presumed
                is_named = kinds <= {basic.DISTANCE, basic.SIZE, basic.AREA, VARIABLE} and kinds != {VARIABLE}
                hidden = any(q.attribute == VARIABLE and q.points in description.hidden for q in quantities(statement))
                marker.equation(statement, may_note=is_own and is_named and not hidden)
    for point in at:
        x, y = (coordinates.get(measure(axis, point)) for axis in (basic.X, basic.Y))
        scene.captions[shown(point)] = f"({x}, {y})" if x and y else ""


def _is_worked_out(given: Given, equation: Comparison, description: Description, bare: bool) -> bool:
    """An angle that was worked out from the words is a first step of the answer, and a bearing has its own mark."""
    if not given.reason:
        return False
    if Ordinary.is_angle(equation.left):
        is_hidden = bare and not has_an_up(description)  # a story is stood on the ground by its right angles
        return is_constant(equation.right) and (is_hidden or (bool(description.bearings) and equation.right != 90))
    return bool(description.bearings) and not is_constant(equation.right)


def _mark_fact(marker: Marker, predicate: str, places: list[complex]) -> None:
    scene = marker.scene
    if predicate == basic.PERPENDICULAR:
        mark_perpendicular(scene, places[:2], places[2:], GIVEN)
    elif predicate == basic.PARALLEL and scene.is_drawn(*places[:2]) and scene.is_drawn(*places[2:]):
        marker.parallel(segment(places[0], places[1]), segment(places[2], places[3]))


def _marked(statement: Statement) -> Iterator[Statement]:
    """What a textbook would mark for a given: ticks on a rhombus, but no arrows."""
    if isinstance(statement, Comparison):
        yield statement
        return
    predicate, names = statement.predicate, tuple(statement.points.split())
    if predicate in (defined.RHOMBUS, defined.SQUARE, defined.REGULAR):
        first, *others = (measure(basic.DISTANCE, *side) for side in sides_of(names))
        yield from (equal(first, other) for other in others)
    if predicate in (defined.RECTANGLE, defined.SQUARE):
        yield from (equal(measure(basic.SIZE, *corner), Fraction(90)) for corner in corners_of(names))
    elif predicate == basic.MIDPOINT:
        yield equal(measure(basic.DISTANCE, *names[:2]), measure(basic.DISTANCE, *names[::2]))
    elif predicate == basic.BISECTS:
        yield equal(measure(basic.SIZE, *names[:2], names[3]), measure(basic.SIZE, names[3], *names[1:3]))
    elif predicate == defined.PARALLELOGRAM:
        yield from defined.primitives(statement, {})
    else:
        yield statement
