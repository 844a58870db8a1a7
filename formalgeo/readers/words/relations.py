"""Clauses about points, polygons and circles. One that only says where a point lies is checked against the figure."""

from itertools import pairwise
from typing import Any, NamedTuple

from ...figure.incidence import corners, sides
from ...language.errors import InputError
from ...language.marks import length, loose, right_angle
from ...language.terms import LENGTH, Fact, Quantity, equal, operation
from .equations import Side, equalities
from .likeness import alike
from .line_names import Line
from .measures import as_drawn
from .patterns import alias, rule, words
from .remarks import Item, Items
from .roles import Role, arc_midpoint, in_roles, midpoint, on_arc, paired
from .scene import Polygon, Scene, only
from .things import Arc, Circle, centred, shape, the_region, within


class Place(NamedTuple):
    """What a point is said to be, or to lie on."""

    kind: str
    of: Any
    start: str = ""


class Trait(NamedTuple):
    """What a polygon or a circle is said to have."""

    kind: str
    value: Any


# Points

words("centre_word", Centroid="centroid", Orthocenter="orthocentre", Incenter="incentre; centre of incircle")
words("centre_word", Circumcenter="circumcentre; centre of circumcircle")
alias("_point", "point", "two|three|four point")
rule("places", "midpoint of <sides>", "respective midpoint of <sides>")(
    lambda _, found: tuple(Place("midpoint", s) for s in found)
)
rule("places", "midpoint of <arcs>")(lambda _, arcs: tuple(Place("midpoint", arc) for arc in arcs))
rule("places", "centre [ of !circumcircle <circles> ]")(
    lambda scene, found: tuple(Place("centre", c) for c in found or [Circle(scene.circle())])
)
rule("places", "<centre_word> [ of <polygon> ]", "its <centre_word> [ of <polygon> ]")(
    lambda scene, kind, polygon: (Place(kind, polygon or scene.the_polygon("triangle")),)
)
rule("places", "[ point of ] intersection point? of <lines>", "point? where <lines> meet")(
    lambda _, lines: (Place("crossing", lines),)
)
rule("places", "foot of <roles>")(lambda _, roles: tuple(Place("foot", role) for role in roles))
rule("places", "point of tangency|contact")(lambda scene: (Place("on", Circle(scene.circle())),))
rule("position", "on|along <target>", "on <arcs>")(lambda _, found: tuple(Place("on", thing) for thing in found))
rule("position", "on same|one circle")(lambda scene: (Place("on", Circle(scene.circle())),))
rule("position", "on circumference of <circle>")(lambda _, circle: (Place("on", circle),))
rule("position", "between <point> and <point>")(lambda _, a, b: (Place("between", a + b),))
words("relative", inside="inside|within; in interior", outside="outside; in exterior")
rule("position", "<relative> of? <regions>")(lambda _, side, regions: (Place(side, regions),))
rule("places", "<side_word> point [ of|to <regions> ]")(
    lambda scene, side, regions: (Place(side, regions or (the_region(scene),)),)
)
alias("places", "<_point>? <position>")


def _placed(scene: Scene, point: str, place: Place) -> list[Item]:
    kind, of, _ = place
    if kind == "midpoint":
        return [arc_midpoint(scene, point, of) if isinstance(of, Arc) else midpoint(scene, point, of)]
    if kind == "centre":
        return [centred(scene, point, of.name)]
    if kind in ("inside", "outside"):
        return [within(point, region, kind == "inside") for region in of]
    if kind == "foot":
        return _foot(scene, point, of)
    if kind == "crossing":
        return [item for line in of for item in _through(scene, point, line)]
    if kind == "between":
        midpoint(scene, point, of)
    elif kind in ("on", "along") and isinstance(of, str):
        scene.on_line(point, of, "line" if kind == "along" or scene.template else "segment")
    elif kind == "on":
        scene.on_circle(of[0][0], point)
        if isinstance(of, Arc) and point not in of.points[1:]:
            if of.way != "directed":
                return [on_arc(point, of)]
            if not scene.incidence.on_circle(of.points[0], of.points[1] + point + of.points[-1]):
                raise InputError(f"the figure does not have {point} on that arc")
    elif len(of.points) == 3 or (len(of.points) == 4 and kind in ("Incenter", "Circumcenter")):
        return [loose(f"Is{kind}Of{'Triangle' if len(of.points) == 3 else 'Quadrilateral'}", point, of.points)]
    else:
        raise InputError(f"{of.points} has no {kind.lower()} that the solver knows")
    return []


def _foot(scene: Scene, point: str, role: Role) -> list[Item]:
    if len(role.through) != 1:
        raise InputError("it does not say from which point the line is drawn")
    scene.line(role.through + point)
    if role.base and scene.crossing(role.through + point, role.base) != point:
        raise InputError(f"the figure does not have {point} on {role.base}")
    return in_roles(scene, [role.through + point], [role])


def _through(scene: Scene, point: str, line: Line) -> list[Item]:
    if line.segment:
        return _placed(scene, point, Place("along", line.segment))
    return _foot(scene, point, line.role._replace(through=line.role.through or line.role.angle[1:2]))


@rule("statement", "<some_points> <_be> respectively? <places> [ ,? respectively ]")
@rule(
    "statement",
    "<some_points> all|both? lie <position> [ ,? respectively ]",
    "<some_points> <_be> chosen|taken|located <position>",
)
def _points_are(scene: Scene, points: tuple[str, ...], places: tuple[Place, ...]) -> Items | None:
    if len(points) < len(places) and places[0].kind not in ("on", "midpoint"):
        return None
    return tuple(item for point, place in paired(points, places) for item in _placed(scene, point, place))


@rule("statement", "<places> is|be <point>", "<places> are <some_points> [ ,? respectively ]")
def _are_points(scene: Scene, places: tuple[Place, ...], points: str | tuple[str, ...]) -> Items | None:
    return _points_are(scene, tuple(points), places)


@rule("statement", "<points> is centre of <circle>", "centre of <circle> is <points>")
def _undrawn_centre(scene: Scene, *parts: Any) -> Items | None:
    """A centre that is named after its circle need not be drawn."""
    name, circle = parts if isinstance(parts[0], str) else parts[::-1]
    return (centred(scene, name, name),) if name == circle.name and name not in scene.incidence.points else None


@rule("statement", "<point> bisect <segment>", "<point> bisect <arc>")
def _point_bisects(scene: Scene, point: str, what: str | Arc) -> Items:
    return tuple(_placed(scene, point, Place("midpoint", what)))


@rule("statement", "<point> divide <segment> in ratio of? <side>")
def _divides(scene: Scene, point: str, segment: str, ratio: Side) -> Items | None:
    midpoint(scene, point, segment)
    parts = operation("Div", length(segment[0] + point), length(point + segment[1]))
    return (equal(parts, operation("Div", *ratio)),) if len(ratio) == 2 else None


@rule("statement", "<some_points> are collinear", "<some_points> lie|are on one|same? straight? line")
def _collinear(scene: Scene, points: tuple[str, ...]) -> Items | None:
    return () if len(points) > 2 and scene.line("".join(points)) else None


@rule("statement", "<some_points> lie|are on one|same? straight? line ,? in that? order")
@rule("statement", "<some_points> are collinear ,? in that? order")
def _in_order(scene: Scene, points: tuple[str, ...]) -> Items:
    if not scene.incidence.in_order("".join(points)):
        raise InputError(f"the figure does not have {', '.join(points)} on one line in this order")
    return ()


@rule("statement", "<point> is its midpoint")
def _its_midpoint(scene: Scene, point: str) -> Items:
    lines = (line for line in scene.incidence.lines() if point in line[1:-1])
    line = only(lines, f"it does not say of what {point} is the midpoint")
    if len(line) > 3:
        raise InputError(f"it does not say of what {point} is the midpoint")
    return (midpoint(scene, point, line[::2]),)


rule("statement", "right angle is? at <angle_name>")(lambda _, points: (right_angle(points),))
rule("statement", "<point> being? midpoint of <segment>")(lambda scene, *parts: (midpoint(scene, *parts),))


@rule("statement", "<some_points> are concyclic")
def _concyclic(scene: Scene, points: tuple[str, ...]) -> Items:
    scene.circle(through="".join(points))
    return ()


@rule("statement", "circle <circle_name> lie on <points>")
def _circle_lies_on(scene: Scene, circle: Circle, points: str) -> Items:
    scene.on_circle(circle.name, points)
    return ()


@rule("statement", "line <variable> lie on <ends>")
def _line_lies_on(scene: Scene, name: str, segment: str) -> Items:
    scene.names[name] = segment
    return ()


# Polygons and circles

rule("trait", "<attribute> of|is|=? <amount> long?", "<attribute> equal to <amount>", "<attribute> of length <amount>")(
    lambda _, kind, term: Trait(kind, term)
)
rule("trait", "right angle? is? at <point>")(lambda _, point: Trait("right", point))
rule("trait", "centre at|is|on? <points>")(lambda _, name: Trait("centre", name) if len(name) == 1 else None)
rule("trait", "<role_word> <named_ends>")(lambda _, kind, segments: Trait("lines", (kind, segments)))
rule("trait", "inscribed in|into <circle>")(lambda _, circle: Trait("inscribed", circle))
rule("trait", "inscribed in <polygon>")(lambda _, polygon: Trait("inscribed", polygon))
rule("trait", "circumscribed about|around <polygon>", "circumcircle of <polygon>")(
    lambda _, p: Trait("through", p.points)
)
rule("trait", "circumscribed about|around|to <circle>")(lambda _, circle: Trait("around", circle))
rule("trait", "incircle of <polygon>")(lambda _, polygon: Trait("inscribed", polygon))
rule("trait", "pass? through <some_points>")(lambda _, points: Trait("through", "".join(points)))
rule("trait", "touch <sides> <at>?", "tangent to <sides> <at>?")(lambda _, *found: Trait("touches", found))
rule("trait", "meet <sides> <at>")(lambda _, *found: Trait("meets", found))
alias("attached", ",? with|of|whose|and? has|is? <trait>")
alias("region", "<polygon>", "<circle>")


def _with_trait(scene: Scene, region: Polygon | Circle, trait: Trait) -> list[Item] | None:
    kind, value = trait
    if kind == "lines":
        role = Role(value[0], circle=region.name) if isinstance(region, Circle) else Role(value[0], polygon=region)
        return in_roles(scene, value[1], [role])
    if isinstance(region, Polygon) and isinstance(value, Circle):
        return _with_trait(
            scene, value, Trait("through", region.points) if kind == "inscribed" else Trait("inscribed", region)
        )
    if isinstance(region, Circle) and isinstance(value, Polygon):
        return in_roles(scene, sides(value.points), [Role("tangent", circle=region.name)])
    if isinstance(region, Circle) and kind in ("centre", "through", "touches", "meets"):
        return _circle_with(scene, region.name, trait)
    if kind == "right" and isinstance(region, Polygon):
        found = (corner for corner in corners(region.points) if corner[1] == value)
        return [right_angle(only(found, f"{value} is not a corner of {region.points}"))]
    is_measure = kind in ("area", "perimeter", "circumference", "radius", "diameter", "side", "altitude")
    # "With diameter AB" names a line, and does not only give a length.
    is_line = isinstance(value, Quantity) and value.attribute == LENGTH
    term = as_drawn(scene, kind, region) if is_measure and not is_line else None
    return None if term is None else list(equalities(scene, (term, value)))


def _circle_with(scene: Scene, circle: str, trait: Trait) -> list[Item]:
    kind, value = trait
    if kind == "centre":
        return [centred(scene, value if value == circle else scene.points(value), circle)]
    if kind == "through":
        scene.on_circle(circle, value)
        return []
    segments, points = value
    for segment, point in paired(segments, points) if points else ():
        scene.on_circle(circle, point)
        scene.on_line(point, segment)
    return in_roles(scene, segments, [Role("tangent", circle=circle)]) if kind == "touches" else []


@rule("statement", "<region> <attached> { <attached> }")
def _has_traits(scene: Scene, region: Polygon | Circle, first: Trait, rest: tuple[Trait, ...]) -> Items | None:
    found = [_with_trait(scene, region, trait) for trait in (first, *rest)]
    return None if None in found else tuple(item for items in found for item in items or ())


rule("sort", "<kind>")(lambda _, kind: kind)
rule("sort", "<adjective> { <adjective> }")(lambda _, first, rest: frozenset((first, *rest)))


words("being", one="is|be", several="are")


@rule("statement", "<polygons> <being> both? <sort> { <attached> }")
def _polygons_are(
    scene: Scene, polygons: tuple[Polygon, ...], number: str, kind: frozenset[str], traits: tuple[Trait, ...]
) -> Items | None:
    if number == "several" and len(polygons) == 1:  # it would part "ABC and DEF are isosceles" in two
        return None
    items: list[Item] = []
    for points, other in polygons:
        more = _has_traits(scene, Polygon(points, kind | other), traits[0], traits[1:]) if traits else ()
        if more is None:
            return None
        items += [*shape(scene, kind, points), *more]
    return tuple(items)


words("likeness", Similar="similar", Congruent="congruent")
alias("scale", ",? with|in|by? similarity? ratio of|is? <side>")


@rule("statement", "<polygons> is? <mirror>? <likeness> to? <polygon>", "<polygons> are <mirror>? <likeness> <noun>?")
def _alike(_: Scene, polygons: tuple[Polygon, ...], mirror: str | None, likeness: str, last: Any) -> Items | None:
    names = [polygon.points for polygon in (*polygons, *[last] * isinstance(last, Polygon))]
    if len(names) < 2 or (isinstance(last, Polygon) and len(polygons) > 1):
        return None
    return tuple(item for pair in pairwise(names) for item in alike(likeness, *pair, bool(mirror)))


@rule("statement", "<circles> is? congruent to? <circle>", "<circles> are congruent")
def _congruent_circles(_: Scene, circles: tuple[Circle, ...], *last: Circle) -> Items | None:
    radii = [Quantity("RadiusOfCircle", circle.name) for circle in (*circles, *last)]
    return tuple(equal(*pair) for pair in pairwise(radii)) or None


@rule("statement", "<polygon> is? similar to? <polygon> <scale>", "<polygon> and <polygon> are similar <scale>")
def _alike_in_ratio(scene: Scene, first: Polygon, second: Polygon, ratio: Side) -> Items | None:
    scale = equal(
        operation("Div", length(first.points[:2]), length(second.points[:2])),
        operation("Div", *ratio[:2]) if ratio[1:] else ratio[0],
    )
    return None if ratio[2:] else (*(_alike(scene, (first,), None, "Similar", second) or ()), scale)


@rule("statement", "circle <circle_name> and circle? <circle_name> <contact> at <point>")
def _circles_touch(scene: Scene, first: Circle, second: Circle, _: str, point: str) -> Items:
    return (Fact("IsTangentBetweenCircle", f"{point},{first.name},{second.name}"),)


words("contact", outside="touch [ each other ] externally; are externally tangent; are tangent externally")
