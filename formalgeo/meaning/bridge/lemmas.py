"""What a school knows at once of some givens, and the rules cannot find from them as they stand."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Description, Given, corners_of, fact, measure, sides_of
from ...language.terms import Comparison, Fact, Operation, Term, equal
from .circle_lemmas import between_parallel_chords, of_inner_tangents
from .incidences import rings_of, sides_touching

_MOST_SIDES = 12
_WITH_EQUAL_SIDES = (defined.PARALLELOGRAM, defined.RECTANGLE, defined.RHOMBUS, defined.SQUARE, defined.REGULAR)


def lemmas(instance: Instance) -> Iterator[Given]:
    if instance.description.wanted is not None:
        yield from (*between_parallel_chords(instance), *of_inner_tangents(instance.description))
    for given in instance.description.givens:
        stated = given.statement
        if isinstance(stated, Fact) and stated.predicate in _WITH_EQUAL_SIDES:
            yield from _perimeters(instance.description, stated, given.words)
        if isinstance(stated, Comparison):
            # That the two differ is read from the figure, as order is.
            if stated.sign == basic.AT_LEAST and instance.holds(strict := stated._replace(sign=">")):
                yield given._replace(statement=strict)
        elif stated.predicate == defined.CIRCUMCENTRE:
            centre, *triangle = stated.points.split()
            for a, vertex, b in corners_of(tuple(triangle)):
                if _is_right(instance.description, a, vertex, b):
                    why = "the circumcentre of a right triangle is the midpoint of its hypotenuse"
                    yield Given(fact(basic.MIDPOINT, centre, a, b), given.words, why)
        elif stated.predicate in (defined.SQUARE, defined.RECTANGLE, defined.REGULAR):
            yield from _with_circles(instance.description, stated, given.words)
        elif stated.predicate == defined.SIMILAR and len(names := tuple(stated.points.split())) > 8:
            yield from _of_similar(
                instance.description, names[: len(names) // 2], names[len(names) // 2 :], given.words
            )


def _perimeters(description: Description, shape: Fact, words: str) -> Iterator[Given]:
    """The reader has a perimeter as the sum of all the sides."""
    sides = [measure(basic.DISTANCE, *side) for side in sides_of(tuple(shape.points.split()))]
    for total in (formula.term for formula in description.formulas if description.wanted is not None):
        if isinstance(total, Operation) and total.operator == "Add" and Counter(total.operands) == Counter(sides):
            if shape.predicate in (defined.PARALLELOGRAM, defined.RECTANGLE):
                twice = Operation("Mul", (Fraction(2), Operation("Add", tuple(sides[:2]))))
                yield Given(equal(total, twice), words, f"the perimeter of a {shape.predicate.lower()}")
            else:
                multiple = Operation("Mul", (Fraction(len(sides)), sides[0]))
                yield Given(equal(total, multiple), words, "all its sides are equal")


def _is_right(description: Description, a: str, vertex: str, b: str) -> bool:
    for stated, *_ in description.givens:
        if isinstance(stated, Fact) and stated.predicate == basic.PERPENDICULAR:
            names = stated.points.split()
            if sorted(map(sorted, (names[:2], names[2:]))) == sorted(map(sorted, ((a, vertex), (vertex, b)))):
                return True
        elif stated == equal(measure(basic.SIZE, a, vertex, b), Fraction(90)):
            return True
    return False


def _with_circles(description: Description, shape: Fact, words: str) -> Iterator[Given]:
    """The radius of a circle round the shape or in it. A claim might be one of these, so it gets none."""
    vertices = tuple(shape.points.split())
    first, second, *_ = (measure(basic.DISTANCE, *side) for side in sides_of(vertices))
    is_square = len(vertices) == 4 and shape.predicate != defined.RECTANGLE
    for circle, ring in rings_of(description)[0].items() if description.wanted is not None else ():
        radius = measure(basic.RADIUS, circle)
        diameter = Operation("Mul", (Fraction(2), radius))
        if is_square and sides_touching(description, circle) >= {*map(frozenset, sides_of(vertices))}:
            yield Given(equal(first, diameter), words, "a circle in a square is as wide as the square")
        elif ring >= {*vertices} and is_square:
            diagonal = Operation("Mul", (Operation("Sqrt", (Fraction(2),)), first))
            yield Given(
                equal(diameter, diagonal), words, "a diagonal of the square is a diameter, and is √2 times a side"
            )
        elif ring >= {*vertices} and len(vertices) == 4:
            squares = [Operation("Pow", (term, Fraction(2))) for term in (diameter, first, second)]
            why = "a diagonal of the rectangle is a diameter, and Pythagoras' theorem gives it"
            yield Given(equal(squares[0], Operation("Add", tuple(squares[1:]))), words, why)
        elif ring >= {*vertices} and len(vertices) == 6:
            yield Given(
                equal(first, radius), words, "a side of a regular hexagon and two radii make an equilateral triangle"
            )


def _of_similar(description: Description, one: tuple[str, ...], other: tuple[str, ...], words: str) -> Iterator[Given]:
    def sides(polygon: tuple[str, ...]) -> tuple[Term, ...]:
        return tuple(measure(basic.DISTANCE, *side) for side in sides_of(polygon))

    alone = {description.wanted, *(side for given in description.givens for side in given.statement[1:])}
    pairs = list(zip(sides(other), sides(one), strict=True))
    scale, *ratios = (Operation("Div", pair) for pair in [p for p in pairs if alone.intersection(p)] or pairs[:1])
    perimeters = Operation("Div", (Operation("Add", sides(other)), Operation("Add", sides(one))))
    areas = Operation("Div", (measure(basic.AREA, *other), measure(basic.AREA, *one)))
    square = Operation("Pow", (scale, Fraction(2)))
    yield Given(equal(square, areas), words, "areas of similar polygons are as the squares of matching sides")
    yield Given(equal(perimeters, scale), words, "perimeters of similar polygons are as matching sides")
    yield from (Given(equal(ratio, scale), words, "matching sides of similar polygons") for ratio in ratios)


def regular_polygons(description: Description) -> list[tuple[str, ...]]:
    """Those with more than four sides, in which a school would see a circle."""
    regular = (given.statement for given in description.givens if given.statement[0] == defined.REGULAR)
    polygons = (tuple(stated.points.split()) for stated in regular if isinstance(stated, Fact))
    return [polygon for polygon in polygons if 4 < len(polygon) <= _MOST_SIDES]


def on_circumcircle(polygon: tuple[str, ...]) -> Iterator[Given]:
    return (Given(fact(basic.CONCYCLIC, *polygon[:3], vertex), "") for vertex in polygon[3:])
