"""Phrases that leave something to a sketch or a picture: "each pair of polygons is similar", "appears tangent"."""

from collections.abc import Iterator
from fractions import Fraction

from ...coordinates import plane
from ...coordinates.looks import looks_regular, matchings, unlikeness
from ...figure.incidence import corners, sides
from ...language.errors import InputError
from ...language.marks import length
from ...language.terms import Fact, Term, operation
from ...meaning.tracing import Tracing
from .drawn import heights, the_height
from .likeness import alike
from .line_names import Line
from .patterns import alias, rule
from .regions import polygon_of
from .remarks import Items, Note
from .roles import Role
from .scene import CORNERS, Polygon, Scene, only
from .things import shape

_TOUCHES = 0.3  # the most for the cosine between a radius and a line that appears tangent
_LOOKS_ALIKE = 30


def _tracing(scene: Scene) -> Tracing:
    if not scene.setting.tracing:
        raise InputError("only a sketch or a picture can show that")
    return scene.setting.tracing


def _tangents(scene: Scene) -> Iterator[Fact]:
    tracing = _tracing(scene)
    for circle, points in scene.incidence.circles.items():
        for line in scene.incidence.lines():
            for contact in shared if len(shared := set(line) & set(points)) == 1 else ():
                way, radius = (
                    tracing.at[line[-1]] - tracing.at[line[0]],
                    tracing.at[contact] - tracing.circles[circle].centre,
                )
                if abs(plane.dot(plane.unit(way), plane.unit(radius))) < _TOUCHES:
                    ends = sorted({line[0], line[-1]} - {contact})
                    yield from (Fact("IsTangentOfCircle", f"{end}{contact},{circle}") for end in ends)


alias("_appears", "that|which? appear|appears|appearing|look|looks [ to be ]")
alias("_all", "any|all|every|each")


@rule("statement", "<_all>? line? segment|line <_appears> tangent <_be> tangent")
def _appear_tangent(scene: Scene) -> Items:
    return tuple(_tangents(scene))


@rule("statement", "segment|line <_be> tangent [ to circle ]")
def _is_tangent(scene: Scene) -> Items:
    if not (found := tuple(_tangents(scene))):
        raise InputError("the figure has no segment where a tangent would be")
    return found


@rule("statement", "<_all>? polygon <_appears> regular <_be> regular")
def _appear_regular(scene: Scene) -> Items:
    drawn = [*scene.outlined(), *scene.polygons()]
    found = {frozenset(points): points for points, _ in drawn if looks_regular(_tracing(scene).at, points)}
    return tuple(item for points in found.values() for item in shape(scene, frozenset(["regular", "polygon"]), points))


# Similar polygons that have no names


def _the_pair(scene: Scene, noun: str) -> tuple[str, str]:
    """With their corners matched by their look."""
    at, apart = _tracing(scene).at, scene.outlined()
    found = [points for points, _ in (apart if apart[1:] else scene.polygons()) if CORNERS[noun] in (0, len(points))]
    if len(found) != 2 or len(found[0]) != len(found[1]):
        raise InputError(f"the figure does not show which two {noun}s are meant")
    first, ways = found[0], matchings(at, *found)
    near = [way for way in ways if unlikeness(at, first, way) < unlikeness(at, first, ways[0]) + _LOOKS_ALIKE / 2]
    second = max(near, key=lambda way: _marked_alike(scene, first, way))
    if unlikeness(at, first, second) > _LOOKS_ALIKE and not _marked_alike(scene, first, second):
        raise InputError(f"{first} and {found[1]} do not look alike; name their corners in the order that they match")
    scene.imply(Note(f"matched the corners {first} with {second}"))
    return first, second


def _marked_alike(scene: Scene, first: str, second: str) -> int:
    pairs = zip(corners(first), corners(second), strict=True)
    return sum(scene.stated.are_equal("MeasureOfAngle", one, other) for one, other in pairs)


alias("shapes", "<noun>")
rule("shapes", "figure|shape|figures|shapes")(lambda _: "polygon")
alias("_pair", "each? pair of", "two|both")


@rule("statement", "<_pair> <shapes> <_be> <likeness>", "<shapes> are <likeness>")
def _pair_is_alike(scene: Scene, noun: str, likeness: str) -> Items:
    return tuple(alike(likeness, *_the_pair(scene, noun)))


rule("statement", "<_pair> <likeness> <shapes>")(lambda scene, likeness, noun: _pair_is_alike(scene, noun, likeness))
rule("coloured", "<colour> figure|shape|polygon?")(polygon_of)


@rule("quantity", "scale factor of <polygon> to <polygon>")
def _scale_factor(scene: Scene, first: Polygon, second: Polygon) -> Term:
    """The first over the second. "From one to the other" is read both ways round, and so is not taken."""
    if not scene.named:
        return _scale_factor_by_look(scene, first, second)
    return operation("Div", length(first.points[:2]), length(second.points[:2]))


@rule("quantity", "scale factor of <coloured> to <coloured>")
def _scale_factor_by_look(scene: Scene, first: Polygon, _: Polygon) -> Term:
    """An outline begins at any of its corners, so its letters do not say which sides match."""
    one, other = _the_pair(scene, "polygon")
    if {*one} != {*first.points}:
        one, other = other, one
    return operation("Div", length(one[:2]), length(other[:2]))


# Parts of a polygon that go by their role


def _legs(scene: Scene, polygon: Polygon | None) -> list[str]:
    points = (polygon or scene.the_polygon("trapezoid")).points
    at, edges = _tracing(scene).at, sides(points)
    if len(points) != 4:
        raise InputError(f"{points} is no trapezoid")
    skews = [abs(plane.cross(*(plane.unit(at[a] - at[b]) for a, b in edges[k::2]))) for k in (0, 1)]
    if max(skews) < min(skews) + 0.1:
        raise InputError(f"the figure does not show which sides of {points} are its legs")
    return edges[skews.index(max(skews)) :: 2]


@rule("statement", "<some_points> are midpoint of its? leg [ of <polygon> ]")
def _midpoints_of_legs(scene: Scene, points: tuple[str, ...], polygon: Polygon | None) -> Items:
    legs = _legs(scene, polygon)
    on = (only((leg for leg in legs if p in scene.line(leg)), f"the figure does not have {p} on a leg") for p in points)
    return tuple(Fact("IsMidpointOfLine", f"{point},{leg}") for point, leg in zip(points, on, strict=True))


@rule("quantity", "[ length of ] its? base [ of <polygon> ]")
def _the_base(scene: Scene, polygon: Polygon | None) -> Term | None:
    if not scene.shown or scene.says_what_a_segment_is():
        return None
    return length(the_height(scene, polygon or scene.the_polygon("polygon"))[1])


@rule("quantity", "[ length of ] its? median|midsegment [ of <polygon> ]")
def _the_median(scene: Scene, polygon: Polygon | None) -> Term | None:
    if not scene.shown or scene.says_what_a_segment_is():
        return None
    polygon = polygon or scene.the_polygon("trapezoid")
    if "trapezoid" not in polygon.kind:
        return None
    legs = _legs(scene, polygon)
    bases = [length(side) for side in sides(polygon.points) if side not in legs]
    return operation("Div", operation("Add", *bases), Fraction(2))


@rule("line_group", "altitude drawn? to hypotenuse")
def _altitude_to_hypotenuse(scene: Scene) -> tuple[Line, ...]:
    right = (c for points, _ in scene.polygons(3) for c in corners(points) if scene.stated.is_right(c))
    found = (top + foot for c in right for (top, foot), _ in heights(scene, c) if top == c[1] and foot not in c)
    return (Line(only(found, "the figure does not show an altitude to a hypotenuse"), Role("line")),)
