"""Phrases that name points, angles, polygons, circles and arcs."""

from fractions import Fraction
from typing import NamedTuple

from ...figure.incidence import corners
from ...language.errors import InputError
from ...language.marks import OPEN, angle, loose, open_fact, right_angle
from ...language.terms import ZERO, Comparison, Fact, equal, operation
from ...meaning.naming import INTERIOR
from .drawn import centre_of
from .patterns import alias, listed, rule, words
from .remarks import Item
from .scene import ADJECTIVES, CORNERS, Polygon, Scene, only

RIGHT = Fraction(90)
_PLAIN = {"parallelogram": "Parallelogram", "rectangle": "Rectangle", "rhombus": "Rhombus", "square": "Square"}


class Circle(NamedTuple):
    name: str


class Arc(NamedTuple):
    points: str  # the circle's name, and the ends
    way: str  # "minor", "major", "directed", or "" where no word says which


@rule("name", "<points>")
def _point(scene: Scene, name: str) -> str | None:
    return scene.points(name) if len(name) == 1 else None


def within(point: str, region: Polygon | Circle, inside: bool) -> Fact:
    kind, name = ("Circle", region.name) if isinstance(region, Circle) else ("Polygon", region.points)
    return open_fact(("Inside" if inside else "Outside") + kind, point, name)


def the_region(scene: Scene) -> Polygon | Circle:
    regions: list[Polygon | Circle] = [*map(Circle, scene.incidence.circles)] or [*scene.polygons()]
    return only(regions, "it does not say inside or outside what")


words("side_word", outside="external|exterior|outside", inside="internal|interior|inside")
alias("point", "<name>", "point|vertex <name>")


@rule("point", "<side_word> point <name>")
def _point_within(scene: Scene, side: str, name: str) -> str:
    scene.imply(within(name, the_region(scene), side == "inside"))
    return name


listed("some_points", "<point>")


# Polygons


words("noun", **{noun: noun for noun in CORNERS})
words("adjective", **{adjective: adjective for adjective in ADJECTIVES})


@rule("kind", "{ <adjective> } <noun>")
def _kind(_: Scene, adjectives: tuple[str, ...], noun: str) -> frozenset[str]:
    return frozenset((*adjectives, noun))


def shape(scene: Scene, kind: frozenset[str], points: str) -> list[Item]:
    """What it says of a polygon to call it by these words."""
    for noun in kind & CORNERS.keys():
        if CORNERS[noun] not in (0, len(points)):
            raise InputError(f"a {noun} has {CORNERS[noun]} corners, and {points} has {len(points)}")
    items: list[Item] = [loose(name, points) for noun, name in _PLAIN.items() if noun in kind]
    adjectives = "".join(word.title() for word in ("isosceles", "right") if word in kind)
    if adjectives and len(points) == 3:
        items.append(Fact(f"{OPEN}{adjectives}Triangle", points))
    elif "trapezoid" in kind or (adjectives and "trapezoid" in scene.polygon(points).kind):
        items.append(Fact(f"{OPEN}{adjectives.replace('IsoscelesRight', 'Right')}Trapezoid", points))
    elif adjectives:
        raise InputError(f"only a triangle or a trapezoid is called {adjectives.lower()}")
    items += [Fact(OPEN + "Kite", points)] * ("kite" in kind)
    if "regular" in kind or ("equilateral" in kind and len(points) == 3):
        items.append(loose("EquilateralTriangle" if len(points) == 3 else "RegularPolygon", points))
        items += centre_of(scene, points)
    elif "equilateral" in kind:
        raise InputError(f"write that {points} is regular, or which of its sides or angles are equal")
    if "cyclic" in kind:
        scene.circle(through=points)
    if "acute" in kind:
        items += [Comparison(">", RIGHT, angle(corner)) for corner in corners(points)]
    for word in sorted(kind & {"obtuse", "scalene"}):
        if len(points) != 3:
            raise InputError(f"only a triangle is called {word}")
        items.append(open_fact(f"{word.title()}Triangle", points))
    return items + [open_fact("Convex", points)] * ("convex" in kind)


@rule("corners", "<points>")
def _corners(scene: Scene, points: str) -> Polygon | None:
    return scene.polygon(points) if len(points) > 2 else None


@rule("polygon", "<kind> ALONE <corners>")
def _polygon(scene: Scene, kind: frozenset[str], polygon: Polygon) -> Polygon:
    scene.imply(*shape(scene, kind, polygon.points))
    return polygon._replace(kind=polygon.kind | kind)


@rule("polygon", "<kind>")
def _the_polygon(scene: Scene, kind: frozenset[str]) -> Polygon:
    (noun,) = kind & CORNERS.keys()
    polygon = scene.the_polygon(noun)
    return polygon if kind <= polygon.kind else _polygon(scene, kind, polygon)


@rule("polygon_group", "<kind> PLURAL <corners> { <_and> <corners> }")
def _polygon_group(
    scene: Scene, kind: frozenset[str], first: Polygon, rest: tuple[Polygon, ...]
) -> tuple[Polygon, ...]:
    return tuple(_polygon(scene, kind, polygon) for polygon in (first, *rest))


alias("polygon", "<corners>", "given|inscribed|circumscribed <polygon>", "figure <corners>")
rule("polygon_group", "<polygon>")(lambda _, polygon: (polygon,))
listed("polygons", "<polygon_group>", nested=True)


# Circles


def centred(scene: Scene, point: str, circle: str) -> Fact:
    if point in scene.incidence.circles[circle]:
        raise InputError(f"the figure has {point} on circle {circle}, so it is not its centre")
    return Fact("IsCentreOfCircle", f"{point},{circle}")


@rule("circle_name", "<points>")
def _circle_name(scene: Scene, name: str) -> Circle | None:
    if len(name) > 1:
        return None
    circle = scene.circle(name)
    # People call a circle by its centre. FormalGeo's text says so when it means it.
    if not (scene.template or scene.centre(circle) or name in scene.incidence.circles[circle]):
        scene.imply(*[centred(scene, name, circle)] * (name in scene.incidence.points))
    return Circle(circle)


@rule("circle", "circle", "circumference")
def _the_circle(scene: Scene) -> Circle:
    return Circle(scene.circle())


@rule("circle", "circle <_centred> <points>")
def _circle_with_centre(scene: Scene, name: str) -> Circle | None:
    if len(name) > 1:
        return None
    circle = scene.circle(name if len(scene.incidence.circles) > 1 else "")
    scene.imply(centred(scene, name if name == circle else scene.points(name), circle))
    return Circle(circle)


@rule("circle", "circumcircle of <polygon>")
def _circumcircle(scene: Scene, polygon: Polygon) -> Circle:
    return Circle(scene.circle(through=polygon.points))


alias("_centred", ",? with|of|whose|and? centre at|is|on? point?")
alias("circle", "circle <circle_name>")
rule("circles", "<circle>")(lambda _, circle: (circle,))
rule("circles", "circle <circle_name> , circle? <circle_name> ,? and circle? <circle_name>")(lambda _, *found: found)
rule("circles", "two|both circle")(
    lambda scene: (len(found := scene.incidence.circles) == 2 and tuple(map(Circle, found))) or None
)
rule("circles", "circle <circle_name> and circle? <circle_name>")(lambda _, *circles: circles)


# Angles


@rule("angle_name", "<points>")
def _angle_name(scene: Scene, points: str) -> str | None:
    if len(points) == 1:
        return scene.angle_at(points)
    if len(points) != 3:
        return None
    if scene.line(points[:2]) == scene.line(points[1:]) and not scene.incidence.in_order(points):
        raise InputError(f"{points[1::-1]} and {points[1:]} are one ray, so they make no angle")
    return points


@rule("angle_names", "<number>")
def _numbered_angle(scene: Scene, number: str) -> tuple[str] | None:
    return (scene.names[number],) if number in scene.names else None


@rule("angle_names", "<points> { <_and> <points> } of|in <polygon>")
def _angles_of(scene: Scene, first: str, rest: tuple[str, ...], polygon: Polygon) -> tuple[str, ...] | None:
    if any(len(name) not in (1, 3) for name in (first, *rest)):
        return None
    at = {corner[1]: min(corner, corner[::-1]) for corner in corners(polygon.points)}
    if stray := next((name for name in (first, *rest) if len(name) == 1 and name not in at), None):
        raise InputError(f"{stray} is not a corner of {polygon.points}")
    if scene.may_be_reflex(polygon.points):  # "angle D of ABCD" is the polygon's own
        scene.imply(*(Fact(INTERIOR, f"{at[name]},{polygon.points}") for name in (first, *rest) if name in at))
    return tuple(at.get(name) or _angle_name(scene, name) or "" for name in (first, *rest))


listed("angle_names", "<angle_name>")
words(
    "angle_kind",
    plain="included|third|remaining|missing|unknown|marked",
    inscribed="inscribed",
    central="central",
    interior="interior|internal",
    exterior="exterior|external",
)
words("angle_kind", right="right", acute="acute", obtuse="obtuse", vertex="vertex", base="base")


def angle_is(scene: Scene, kind: str, angles: tuple[str, ...]) -> list[Item]:
    if kind == "right":
        return [right_angle(points) for points in angles]
    if kind in ("acute", "obtuse"):
        return [Comparison(">", *(RIGHT, angle(points))[:: 1 if kind == "acute" else -1]) for points in angles]
    if kind == "vertex":
        triangles = [_triangle_at(scene, points) for points in angles]
        return [loose("IsoscelesTriangle", b + c + a) for a, b, c in triangles]
    if kind == "base" and len(angles) == 2:
        return [equal(*map(angle, angles))]
    return [item for points in angles for item in _angle_of_kind(scene, kind, points)]


def _angle_of_kind(scene: Scene, kind: str, points: str) -> list[Item]:
    vertex, circles = points[1], scene.incidence.circles
    if kind == "base":
        a, b, c = _triangle_at(scene, points)
        differences = (operation("Sub", angle(points), angle(other)) for other in (b + c + a, c + a + b))
        return [equal(operation("Mul", *differences), ZERO)]
    if kind == "inscribed" and not any(vertex in ring for ring in circles.values()):
        raise InputError(f"the figure does not have {vertex} on a circle")
    if kind == "central":
        return [centred(scene, vertex, scene.circle(vertex if len(circles) > 1 else ""))]
    having = [p for p, _ in scene.polygons() if any(scene.stated.same_angle(points, c) for c in corners(p))]
    if kind == "interior" and scene.named and not having:
        raise InputError(f"{points} is not an angle of {' or '.join(scene.named)}")
    if kind == "interior":
        return [Fact(INTERIOR, f"{points},{polygon}") for polygon in having if scene.may_be_reflex(polygon)]
    # "The exterior angle at C" has been read as the corner C, which it is not.
    if kind == "exterior" and ((scene.named and having) or len(scene.figure.orientation.rays[vertex]) < 3):
        raise InputError("draw the exterior angle, and name it by its own three points")
    return []


def _triangle_at(scene: Scene, points: str) -> str:
    found = (
        c for triangle in scene.polygons(3) for c in corners(triangle.points) if scene.stated.same_angle(c, points)
    )
    return only(found, f"angle {points} is not the corner of a named triangle", "it does not say of which triangle")


@rule("angle_group", "<angle_kind>? angle at? <angle_names>")
def _angle_group(scene: Scene, kind: str | None, angles: tuple[str, ...]) -> tuple[str, ...]:
    scene.imply(*angle_is(scene, kind or "", angles))
    return angles


@rule("angle_group", "angle between <ends> and <ends>", "angle formed|made by <ends> and <ends>")
def _angle_between(_: Scene, first: str, second: str) -> tuple[str, ...]:
    vertex = only(set(first) & set(second), f"{first} and {second} make two angles; name one by three points")
    return (first.replace(vertex, "") + vertex + second.replace(vertex, ""),)


@rule("angle_group", "< <angle_name>")
def _typed_angle(_: Scene, points: str) -> tuple[str, ...]:
    return (points,)


@rule("angle", "<angle_group>")
def _angle(_: Scene, angles: tuple[str, ...]) -> str | None:
    return angles[0] if len(angles) == 1 else None


listed("angles", "<angle_group>", nested=True)


# Arcs


def arc_named(scene: Scene, way: str | None, points: str, circle: Circle | None) -> Arc | None:
    """`AB` is the minor arc, `ACB` the arc through C, and `OAB` FormalGeo's arc of circle O from A to B."""
    circles = scene.incidence.circles
    if len(points) == 2:
        name = circle.name if circle else scene.circle(through=scene.points(points))
        scene.on_circle(name, points)
        return Arc(name + points, way or "")
    if len(points) != 3:
        return None
    if scene.incidence.on_circle(points[0], points[1:]) and (scene.template or points[0] not in circles[points[0]]):
        return Arc(points, way or "directed")
    name = circle.name if circle else scene.circle(through=scene.points(points))
    scene.on_circle(name, points)
    onward = points if scene.incidence.on_circle(name, points) else points[::-1]
    if way:
        scene.imply(open_fact(f"On{way.title()}Arc", points[1], name + points[::2]))
    return Arc(name + (onward if scene.setting.tracing else onward[::2]), "directed")


@rule("sector", "<way>? sector <points>")
def sector_named(scene: Scene, way: str | None, points: str) -> Arc | None:
    if len(points) != 3 or scene.template:
        return arc_named(scene, way, points, None)
    for centre, ends in ((points[1], points[::2]), (points[0], points[1:])):
        for name, on_it in scene.incidence.circles.items():
            if centre in (name, scene.centre(name)) and set(ends) <= set(on_it):
                _circle_name(scene, centre)
                return Arc(name + ends, way or "")
    raise InputError(f"{points} is not a centre and two points of its circle")


words("way", minor="minor", major="major")
rule("arc", "<way>? arc ALONE <points> [ of|in|on <circle> ]")(arc_named)
rule("arcs", "<arc>")(lambda _, arc: (arc,))
rule("arcs", "<arc> and <arc>")(lambda _, *arcs: arcs)


@rule("arcs", "<way>? arc PLURAL <points> and <points>")
def _arcs(scene: Scene, way: str | None, *names: str) -> tuple[Arc | None, ...] | None:
    arcs = tuple(arc_named(scene, way, points, None) for points in names)
    return arcs if all(arcs) else None
