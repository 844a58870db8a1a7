"""Polygons, and the adjectives that say what kind they are."""

from fractions import Fraction
from functools import partial
from itertools import combinations

from .....language import limits
from .....language.definitions import PARALLELOGRAM, RECTANGLE, REGULAR, RHOMBUS, SQUARE
from .....language.description import CONVEX, WHOLE, corners_of, sides_of
from .....language.terms import Quantity, Term
from ..arithmetic import FULL, RIGHT, STRAIGHT, add, distance, over, size, squared, subtract, times
from ..frames import Frame, link, noun
from ..incidence import around, declared, name_of, on_circle, radius
from ..mensuration import formula
from ..scene import Scene
from ..sizes import amount_of, side_of
from ..things import DEGREES, Amount, Angle, Arc, Circle, Gon, Misfit, Polygon, Thing, expect
from ..values import polygon

_FOURS = {"parallelogram": PARALLELOGRAM, "rectangle": RECTANGLE, "rhombus": RHOMBUS, "square": SQUARE}
SIDES = {"triangle": 3} | dict.fromkeys((*_FOURS, "quadrilateral", "trapezoid", "kite"), 4)
SIDES |= dict(
    zip("pentagon hexagon heptagon octagon nonagon decagon hendecagon dodecagon".split(), range(5, 13), strict=True)
)
SIDES |= {"pentadecagon": 15, "icosagon": 20}
_ALSO = {"square": ("rectangle", "rhombus", "parallelogram", "regular"), "equilateral": ("regular",)}
_ALSO |= dict.fromkeys(("rectangle", "rhombus"), ("parallelogram",))
_MOST_VERTICES = 2 * limits.POLYGON_SIDES


def is_a(s: Scene, shape: Thing, *kinds: str) -> bool:
    key = frozenset(shape.vertices) if isinstance(shape, Polygon) else shape
    return any(s.recall((kind, key)) for kind in kinds)


def classify(s: Scene, shape: Polygon, kind: str) -> None:
    for word in (kind, *_ALSO.get(kind, ())) * (not s.claiming):
        s.remember((word, frozenset(shape.vertices)))


@link("#is")
def _is_called(s: Scene, thing: Thing, word: str) -> bool:
    """Whether "the triangle" may be this thing."""
    if isinstance(thing, Polygon | Gon) and word in SIDES:
        sides = len(thing.vertices) if isinstance(thing, Polygon) else thing.sides
        return sides == SIDES[word] and (SIDES[word] != 4 or word == "quadrilateral" or is_a(s, thing, word))
    return word in ("polygon", "figure", "circle")


@noun(" ".join(SIDES) + " polygon", takes="", refers=(Polygon, Gon))
def _polygon(s: Scene, frame: Frame) -> Thing:
    name, count = frame.name, SIDES.get(frame.word)
    if isinstance(name, Gon):
        if count:
            s.equate(name.sides, Fraction(count))
        return name
    if not isinstance(name, Polygon):
        corners = [k.object for k in frame.phrase.links if k.word == "have" and k.object and k.object.head == "vertex"]
        if name is not None and not isinstance(name, tuple):
            frame.name = None
            s.remember(("label", name_of(s, name)), shape := _polygon(s, frame))
            s.points = tuple(point for point in s.points if point != name_of(s, name))
            return shape
        if count is None or (count > 4 and not corners):
            return _gon(s, count)
        name = Polygon(tuple(s.point() for _ in range(count)))
        s.remember(("in any order", name), bool(corners))
    if len(name.vertices) != (count or len(name.vertices)):
        raise Misfit(f"a {frame.word} has {count} vertices")
    if len(name.vertices) > _MOST_VERTICES:
        raise Misfit(f"a polygon with more than {_MOST_VERTICES} vertices cannot have them named")
    is_first, shape = name not in declared(s), declare(s, name.vertices)
    if is_first and count == 3 and not frame.adjectives and not s.recall(("introduced", shape)):
        s.remember(("in passing", shape))  # "the area of triangle ABD" does not say where D is
    if frame.word in _FOURS:
        s.state(_FOURS[frame.word], *shape.vertices)
    if frame.word in (*_FOURS, "trapezoid", "kite"):
        if s.claiming and frame.word not in _FOURS:
            raise Misfit("say which sides are to be proved parallel or equal")
        classify(s, shape, frame.word)
        if frame.word not in _FOURS:
            s.state(CONVEX, *shape.vertices, presumed=frame.word == "kite")
    elif len(shape.vertices) > 3 and not s.recall("asking"):
        s.state(CONVEX, *shape.vertices, presumed=True)
    return shape


def declare(s: Scene, vertices: tuple[str, ...]) -> Polygon:
    shape = polygon(s, vertices)
    if not any({*other.vertices} == {*vertices} for other in declared(s)):
        is_new = sum(any(v in other.vertices for other in declared(s)) for v in vertices) < 2
        s.remember("polygon", shape)
        if is_new:
            s.remember(("introduced", shape))
        if len(vertices) > 3:
            s.assume(f"the vertices of {' ~ '.join(vertices)} are in order")
    return shape


def _gon(s: Scene, count: int | None) -> Gon:
    sides: Term = Fraction(count) if count else s.variable("n", "the number of sides")
    if isinstance(sides, Quantity):
        s.state(WHOLE, sides.points)
        s.exceed(sides, Fraction(3), strictly=False)
    s.remember(("introduced", gon := Gon(s.hidden("g"), sides)))
    return gon


def count_of(s: Scene, gon: Gon) -> int:
    count = s.known(gon.sides)
    if count is None or count != int(count) or not 3 <= count <= _MOST_VERTICES:
        raise Misfit(f"this needs a known number of sides, and at most {_MOST_VERTICES}")
    return int(count)


def as_polygon(s: Scene, thing: Thing | None) -> Polygon:
    """Draws a polygon that was known by formulas."""
    if not isinstance(thing, Gon):
        return s.now(expect(thing, Polygon))

    def make() -> Polygon:
        with s.defining():
            if s.recall(("angles", thing)):
                raise Misfit("name the polygon's vertices")
            shape = declare(s, tuple(s.point() for _ in range(count_of(s, thing))))
            if is_a(s, thing, "regular"):
                _regular(s, shape, Frame("regular"))
                s.equate(distance(*shape.vertices[:2]), side_of(s, thing))
        return shape

    return s.once(("drawn", thing), make)


def angle_sum(s: Scene, gon: Gon) -> Term:
    name, law = "sum of the interior angles", "the angle sum of a polygon with n sides"
    return formula(s, name, DEGREES, law, lambda n: times(180, subtract(n, Fraction(2))), ("n", gon.sides))


def diagonals_of(s: Scene, sides: Term) -> Term:
    name, law = "number of diagonals", "each of the n vertices is on n − 3 diagonals, and each diagonal has two ends"
    return formula(s, name, 0, law, lambda n: over(times(n, subtract(n, Fraction(3))), 2), ("n", sides))


def _regular_angle(s: Scene, gon: Gon) -> Term:
    def interior(sides: Term) -> Term:
        return subtract(STRAIGHT, over(FULL, sides))

    law, sides = "the exterior angles of a polygon add up to 360°", ("n", gon.sides)
    formula(s, "exterior angle", DEGREES, law, partial(over, FULL), sides, term=subtract(STRAIGHT, interior(gon.sides)))
    return formula(s, "interior angle", DEGREES, "an angle of a regular polygon with n sides", interior, sides)


def angles_of(s: Scene, gon: Gon) -> tuple[Amount, ...]:
    """Its interior angles: one, if they are alike."""
    if is_a(s, gon, "regular", "equiangular"):
        return (Amount(_regular_angle(s, gon), DEGREES),)

    def make() -> tuple[Amount, ...]:
        angles = [s.variable("a") for _ in range(count_of(s, gon))]
        with s.defining():
            s.equate(
                add(*angles),
                angle_sum(s, gon),
                f"the angles of a polygon with {len(angles)} sides add up to ({len(angles)} − 2) × 180°",
            )
            for angle in angles:
                s.exceed(angle, Fraction(0))
        return tuple(Amount(angle, DEGREES) for angle in angles)

    return s.once(("angles", gon), make)


def triangle(s: Scene, thing: Thing | None) -> tuple[str, str, str]:
    vertices = s.now(expect(thing, Polygon)).vertices
    if len(vertices) != 3:
        raise Misfit("a triangle is needed")
    return vertices[0], vertices[1], vertices[2]


def rest_of(shape: Polygon, *vertices: str) -> list[str]:
    return [vertex for vertex in shape.vertices if vertex not in vertices]


@link("regular equilateral equiangular")
def _regular(s: Scene, shape: Thing, frame: Frame) -> None:
    if isinstance(shape, Gon) and frame.word != "equilateral":
        s.remember((frame.word, shape))
        return
    vertices = as_polygon(s, shape).vertices
    if frame.word == "regular" or len(vertices) == 3:
        s.state(REGULAR, *vertices)
        classify(s, Polygon(vertices), "regular")
    elif frame.word == "equilateral":
        for side in sides_of(vertices)[1:]:
            s.equate(distance(*vertices[:2]), distance(*side))
    else:
        s.state(CONVEX, *vertices)
        for corner in corners_of(vertices)[1:]:
            s.equate(size(*corner), STRAIGHT - Fraction(360, len(vertices)))


@link("isosceles")
def _isosceles(s: Scene, shape: Thing, frame: Frame) -> None:
    if s.claiming:
        s.equate(
            times(*(subtract(distance(v, a), distance(v, b)) for a, v, b in corners_of(triangle(s, shape)))),
            Fraction(0),
        )
    elif len(expect(shape, Polygon).vertices) == 3 or is_a(s, shape, "trapezoid"):
        classify(s, expect(shape, Polygon), "isosceles")
    else:
        raise Misfit("only a triangle or a trapezoid is isosceles")


@link("right acute obtuse reflex", takes="at")
def _angled(s: Scene, thing: Thing, frame: Frame) -> None:
    if isinstance(thing, Polygon):
        _angled_polygon(s, thing, frame)
        return
    angle = amount_of(s, thing)
    if angle.dimension not in (None, DEGREES) or isinstance(thing, Arc):
        raise Misfit(f"only an angle or a triangle is {frame.word}")
    if frame.word == "reflex" and isinstance(thing, Angle) and not thing.reflex:
        raise Misfit("give its size as that of 'the reflex angle', named by three letters")
    if frame.word == "right":
        s.equate(angle.term, RIGHT)
    elif frame.word == "acute":
        s.exceed(RIGHT, angle.term)
        if isinstance(thing, Amount):
            s.exceed(angle.term, Fraction(0))
    else:
        s.exceed(angle.term, RIGHT if frame.word == "obtuse" else STRAIGHT)
        if frame.word == "obtuse" and isinstance(thing, Amount):
            s.exceed(STRAIGHT, angle.term)


def _angled_polygon(s: Scene, shape: Polygon, frame: Frame) -> None:
    corners, at = corners_of(shape.vertices), frame.get("at")
    if at is not None:
        corner = [corner for corner in corners if corner[1] == name_of(s, at)]
        if not corner or frame.word not in ("right", "obtuse"):
            raise Misfit("that is no vertex of it")
        _angled(s, Angle(*corner[0]), frame)
    if len(corners) != 3 and not (frame.word == "right" and is_a(s, shape, "trapezoid")) and at is None:
        raise Misfit(f"only a triangle is {frame.word}")
    if frame.word == "acute":
        for each in corners:
            s.exceed(RIGHT, size(*each))
    elif s.claiming and at is None:
        if frame.word != "right":
            raise Misfit("say which angle is to be proved obtuse")
        gaps = (
            subtract(add(squared(distance(v, a)), squared(distance(v, b))), squared(distance(a, b)))
            for a, v, b in corners
        )
        s.equate(times(*gaps), Fraction(0))
    classify(s, shape, frame.word)


@link("scalene")
def _scalene(s: Scene, shape: Thing, frame: Frame) -> None:
    for one, other in combinations(sides_of(triangle(s, shape)), 2):
        s.exceed(squared(subtract(distance(*one), distance(*other))), Fraction(0))


@link("convex")
def _convex(s: Scene, shape: Thing, frame: Frame) -> None:
    if not isinstance(shape, Gon):
        s.state(CONVEX, *expect(shape, Polygon).vertices)


@link("cyclic")
def _cyclic(s: Scene, shape: Thing, frame: Frame) -> None:
    vertices = as_polygon(s, shape).vertices
    if s.claiming:
        for vertex in vertices[3:]:
            s.state("Concyclic", *vertices[:3], vertex)
        return
    s.state(CONVEX, *vertices)
    if len(s.circles) == 1 and len({*vertices} & {*around(s, circle := Circle(s.circles[0][0]))}) == 2:
        if s.centre(circle) not in vertices:
            s.assume(f"{' ~ '.join(vertices)} is inscribed in the circle that was spoken of")
            for vertex in vertices:
                on_circle(s, vertex, circle)
    s.mention("circle", circumcircle(s, Polygon(vertices)))


def circumcircle(s: Scene, shape: Polygon) -> Circle:
    rows = s.facts("OnCircle", "Tangent")
    holding = [
        name for name, _ in s.circles if sum([v, name] in ([r[0], r[-1]] for r in rows) for v in shape.vertices) > 2
    ]
    circle = Circle(holding[0]) if holding else s.circle()
    for vertex in shape.vertices:
        on_circle(s, vertex, circle)
    s.remember(("holds", circle, shape))
    return circle


@link("unit")
def _unit(s: Scene, shape: Thing, frame: Frame) -> None:
    if isinstance(shape, Circle):
        s.equate(radius(shape), Fraction(1))
    elif is_a(s, shape, "regular"):
        s.equate(distance(*as_polygon(s, shape).vertices[:2]), Fraction(1))
    else:
        raise Misfit("only a circle or a regular polygon is of unit size")


@link("concave")
def _concave(s: Scene, shape: Thing, frame: Frame) -> None:
    raise Misfit("say which vertex lies inside the triangle of which others")
