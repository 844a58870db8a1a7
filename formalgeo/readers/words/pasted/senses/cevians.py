"""Medians, altitudes, midsegments and the centres of a triangle."""

from collections.abc import Callable, Sequence
from functools import partial

from .....language.definitions import CIRCUMCENTRE, INCENTRE, ORTHOCENTRE
from .....language.description import corners_of, sides_of
from ..arithmetic import distance, size
from ..frames import Frame, Option, noun
from ..incidence import along, as_line, foot, midpoint, name_of, on_line
from ..reference import of_owner
from ..scene import Scene
from ..sizes import apothem_of
from ..things import (
    BARE,
    SEGMENT,
    WHOLE_LINE,
    Amount,
    Angle,
    Gon,
    Line,
    Misfit,
    Point,
    Polygon,
    Thing,
    expect,
)
from .polygon_parts import SHAPES, base_of, is_general
from .settling import by_bases
from .shapes import circumcircle, declare, is_a, rest_of, triangle


def _cevians(s: Scene, frame: Frame, shape: Polygon, end: Callable[[str, Line], str]) -> list[Option]:
    """The lines from a vertex to the opposite side that agree with the phrase."""
    start, side = frame.get("from", "through", "at"), frame.get("to", "on", "onto")
    found = []
    for vertex in triangle(s, shape):
        base = Line(*rest_of(shape, vertex))
        is_a_line = s.claiming and isinstance(frame.name, Line) and along(s, *base.ends).isdisjoint(frame.name.ends)
        if start is not None and vertex != (start.vertex if isinstance(start, Angle) else name_of(s, start)):
            continue
        if s.claiming and isinstance(frame.name, Line) and vertex not in frame.name.ends:
            continue
        if side is None or {*base.ends} <= along(s, *as_line(s, side).ends):
            found.append(Option((vertex,), partial(_along_cevian if is_a_line else _cevian, s, vertex, base, end)))
    if not found:
        raise Misfit(f"that triangle has no such {frame.word}")
    return found


def _cevian(s: Scene, vertex: str, base: Line, end: Callable[[str, Line], str]) -> Line:
    s.draw(vertex, point := end(vertex, base))
    return s.now(Line(vertex, point, BARE))


def _along_cevian(s: Scene, vertex: str, base: Line, end: Callable[[str, Line], str]) -> Line:
    """ "AH is an altitude" does not claim that H is its foot."""
    with s.defining():
        return Line(*_cevian(s, vertex, base, end).ends, WHOLE_LINE)


_TO_A_SIDE = "of in from through at to on onto"


def _with_side_as_slot(frame: Frame) -> None:
    """ "The median of BC" is the median to it."""
    if isinstance(frame.slots.get("of"), Line):
        frame.slots["to"] = frame.slots.pop("of")


@noun("median", takes=_TO_A_SIDE)
def _median(s: Scene, frame: Frame) -> Thing | list[Option]:
    def part(shape: Polygon) -> list[Option]:
        if is_a(s, shape, "trapezoid"):
            return _midsegments(s, frame, shape)
        found = _cevians(s, frame, shape, lambda _, base: midpoint(s, *base.ends))
        return found[:1] if is_a(s, shape, "regular") and is_general(frame) else found

    _with_side_as_slot(frame)
    return of_owner(s, frame, (Polygon,), part)


@noun("cevian", takes=_TO_A_SIDE)
def _any_cevian(s: Scene, frame: Frame) -> Thing | list[Option]:
    def end(_: str, base: Line) -> str:
        on_line(s, point := s.point(), base)
        return point

    return of_owner(s, frame, (Polygon,), lambda shape: _cevians(s, frame, shape, end))


@noun("altitude", takes=_TO_A_SIDE + " corresponding correspond")
def _altitude(s: Scene, frame: Frame) -> Thing | list[Option]:
    def part(shape: Polygon) -> Thing | list[Option]:
        if len(shape.vertices) == 4:
            return _height_of_four(s, frame, shape)
        general = frame.name is None and not frame.slots and not frame.phrase.plural and frame.phrase.text != "one"
        if general and not {"longest", "shortest", "other", "corresponding"} & {*frame.adjectives}:
            frame.slots["to"] = Line(*base_of(s, shape))
        options = _cevians(s, frame, shape, lambda vertex, base: foot(s, vertex, base))
        corners = [corner[1] for corner in corners_of(shape.vertices) if s.known(size(*corner)) == 90]
        if corners and len(options) == 1 and options[0].key != (corners[0],) and frame.name is None:
            return Line(options[0].key[0], corners[0], SEGMENT)
        return options

    side = frame.get("corresponding", "correspond")
    frame.slots |= {"to": side} if side not in (None, True) else {}
    if not s.recall("alike") and frame.has("corresponding") and "to" not in frame.slots and s.lately(Line):
        frame.slots["to"] = s.lately(Line)[0]
    _with_side_as_slot(frame)
    return of_owner(s, frame, (Polygon,), part)


def _height_of_four(s: Scene, frame: Frame, shape: Polygon) -> Thing | list[Option]:
    side, start = frame.get("to", "on", "onto"), frame.get("from", "through")
    if not is_a(s, shape, "trapezoid", "parallelogram"):
        raise Misfit("only a trapezoid or a parallelogram has a height")
    if side is None and frame.name is None and is_a(s, shape, "rectangle"):
        return Line(*sides_of(shape.vertices)["width" not in s.kinds and "wide" not in s.kinds], SEGMENT)
    bases: Sequence[tuple[str, ...]]
    if side is not None:
        bases = [as_line(s, side).ends]
    elif is_a(s, shape, "trapezoid"):
        order = by_bases(s, shape)
        bases = [order[:2], order[2:]][: 2 if frame.name or start else 1]
    elif (
        frame.name is None and start is None and (frame.phrase.plural or frame.adjectives or frame.phrase.text == "one")
    ):
        a, b, c, d = shape.vertices
        return [Option(base, partial(_cevian, s, d, Line(*base), partial(foot, s))) for base in ((a, b), (b, c))]
    else:
        bases = sides_of(shape.vertices) if frame.name or start else [base_of(s, shape)]
    tops = [(vertex, Line(*base)) for base in bases for vertex in rest_of(shape, *base)[::-1]]
    tops = [top for top in tops if start is None or top[0] == name_of(s, start)]
    options = [
        Option((v, *base.ends), partial(_cevian, s, v, base, lambda p, line: foot(s, p, line))) for v, base in tops
    ]
    return options if frame.name or start else options[:1]


@noun("midsegment", takes="of in")
def _midsegment(s: Scene, frame: Frame) -> Thing | list[Option]:
    return of_owner(s, frame, (Polygon,), partial(_midsegments, s, frame))


def _midsegments(s: Scene, frame: Frame, shape: Polygon) -> list[Option]:
    def make(one: tuple[str, str], other: tuple[str, str]) -> Line:
        s.draw(a := midpoint(s, *one), b := midpoint(s, *other))
        return Line(a, b, SEGMENT)

    if is_a(s, shape, "trapezoid"):
        a, b, c, d = by_bases(s, shape)
        pairs = [((a, d), (b, c))]
    else:
        pairs = [((v, x), (v, y)) for x, v, y in corners_of(triangle(s, shape))]
    if frame.name is not None:  # its ends may be either way round
        pairs += [(other, one) for one, other in pairs]
        known = {row[0]: {*row[1:]} for row in s.facts("Midpoint", "Between")} | {
            r[1]: {r[0], r[2]} for r in s.facts("Between")
        }
        ends = expect(frame.name, Line).ends
        pairs = [
            pair
            for pair in pairs
            if all(known.get(end, {*side}) == {*side} for end, side in zip(ends, pair, strict=True))
        ]
        pairs = pairs[:1] if is_a(s, shape, "trapezoid") and not known.keys() & {*ends} else pairs
    return [Option((*one, *other), partial(make, one, other)) for one, other in pairs]


@noun("centroid incentre circumcentre orthocentre", takes="of")
def _centre(s: Scene, frame: Frame) -> Thing:
    def part(shape: Polygon) -> Thing:
        if frame.word == "circumcentre" and shape.vertices[3:] and not s.claiming:
            s.mention("circle", circle := circumcircle(s, shape))
            return Point(s.centre(circle))
        return Point(centre_of(s, shape, frame.word))

    # In "O is the circumcentre and H the orthocentre of triangle ABC", the triangle is yet to come.
    if not (frame.slots or frame.owner or s.lately(Polygon)) and s.ahead and len(s.ahead[0]) == 3:
        frame.owner = declare(s, tuple(map(s.point, s.ahead[0])))
    return of_owner(s, frame, (Polygon,), part)


def centre_of(s: Scene, shape: Polygon, kind: str) -> str:
    a, b, c = triangle(s, shape)

    def make() -> str:
        point = s.point()
        if kind == "centroid":
            for vertex, others in ((a, (b, c)), (b, (a, c))):
                with s.defining():
                    middle = midpoint(s, *others)
                s.state("Between", vertex, point, middle)
        else:
            s.state(
                {"incentre": INCENTRE, "circumcentre": CIRCUMCENTRE, "orthocentre": ORTHOCENTRE}[kind], point, a, b, c
            )
        return point

    return make() if s.claiming else s.once((kind, frozenset((a, b, c))), make)


@noun("apothem")
def _apothem(s: Scene, frame: Frame) -> Thing:
    def part(shape: Thing) -> Thing:
        if isinstance(shape, Gon):
            return Amount(apothem_of(s, shape), 1)
        vertices = expect(shape, Polygon).vertices
        if not is_a(s, shape, "regular"):
            raise Misfit("only a regular polygon has an apothem")
        return Amount(distance(centre_of(s, Polygon(vertices[:3]), "circumcentre"), midpoint(s, *vertices[:2])), 1)

    return of_owner(s, frame, SHAPES, part)
