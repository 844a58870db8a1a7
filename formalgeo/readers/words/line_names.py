"""Phrases that name lines: by their ends, or by a role such as "the altitude from A"."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from ...figure.incidence import corners
from .patterns import alias, listed, rule, words
from .remarks import Extent
from .roles import Role, in_roles
from .scene import Scene, only

_BOUNDED = ("segment", "side", "leg", "base", "hypotenuse")  # a chord may be cut beyond its end, but not these


class Line(NamedTuple):
    segment: str  # empty until "meets BC at D" tells which
    role: Role


words(
    "role_word",
    line="straight? line; transversal",
    segment="straight? line segment; segment",
    ray="ray",
    bisector="interior|internal? angle? bisector",
    mediator="perpendicular bisector",
    tangent="common? tangent line|segment?",
    side="opposite|adjacent|third|remaining|missing? side; width",
    pair="one? pair of adjacent side",
    leg="leg; nonparallel side [ ( leg ) ]",
    base="base; parallel side",
    perpendicular="perpendicular line|segment?",
    **{kind: kind for kind in ("median", "altitude", "midsegment", "diameter", "radius", "chord", "secant")},
    **{kind: kind for kind in ("diagonal", "hypotenuse")},
)


@rule("ends", "<points>")
def _ends(scene: Scene, points: str) -> str | None:
    """A line may be named by more than two of its points, as a secant is."""
    if len(points) < 2 or (len(points) > 2 and not scene.incidence.in_order(points)):
        return None
    scene.line(points)
    return points[0] + points[-1]


@rule("ends", "line <variable>")
def _named_line(scene: Scene, name: str) -> str | None:
    return scene.names.get(name)


listed("some_ends", "<ends>")
rule("complement", "of|to <angles>")(lambda _, angles: ("angle", angles))
rule("complement", "drawn|dropped? of|to|on|onto <sides>")(lambda _, bases: ("base", bases))
rule("complement", "of|in <polygon>")(lambda _, polygon: ("polygon", (polygon,)))
rule("complement", "drawn? of|in|to <circle>")(lambda _, circle: ("circle", (circle.name,)))
rule("complement", "drawn|dropped? from|through|at <some_points>")(lambda _, points: ("through", points))


rule("roles", "straight? line [ drawn? from|through <point> ] drawn? <direction> to <segment>")(
    lambda _, point, kind, base: (Role(kind, base=base, through=point),) if point else None
)
words("direction", parallel="parallel", perpendicular="perpendicular")


@rule("roles", "<role_word> { <complement> }")
def _roles(_: Scene, kind: str, complements: Sequence[tuple[str, tuple[Any, ...]]]) -> tuple[Role, ...] | None:
    """One role for each of "the bisectors of angles B and C"."""
    fields = dict(complements)
    if len(fields) < len(complements):
        if [name for name, _ in complements].count("through") != len(complements) - len(fields) + 1:
            return None
        fields["through"] = ("".join(p for name, points in complements if name == "through" for p in points),)
    count = max(map(len, fields.values()), default=1)
    takes = {"angle": ("bisector",), "base": ("mediator", "median", "altitude", "perpendicular")}
    if any(len(values) not in (1, count) or kind not in takes.get(name, (kind,)) for name, values in fields.items()):
        return None
    return tuple(Role(kind, **{name: values[i % len(values)] for name, values in fields.items()}) for i in range(count))


rule("named_ends", "PLURAL <some_ends>")(lambda _, segments: segments if segments[1:] else None)
rule("named_ends", "ALONE <ends>")(lambda _, segment: (segment,))


@rule("line_group", "<role_word> <named_ends> { <complement> }")
def _lines_in_role(scene: Scene, kind: str, segments: tuple[str, ...], complements: Any) -> tuple[Line, ...] | None:
    roles = _roles(scene, kind, complements)
    if roles is None:
        return None
    scene.imply(*in_roles(scene, segments, roles))
    extent = "segment" if kind in _BOUNDED else "ray" if kind == "ray" else "line"
    scene.imply(*(Extent(extent, segment) for segment in segments if not scene.template))
    return tuple(Line(segment, Role("line")) for segment in segments)


@rule("line_group", "<roles>")
def _lines_by_role(scene: Scene, roles: tuple[Role, ...]) -> tuple[Line, ...]:
    if roles[0].kind == "diagonal":
        polygon = roles[0].polygon or scene.the_polygon("quadrilateral")
        drawn = [ends for ends in (polygon.points[::2], polygon.points[1::2]) if ends in scene.incidence.line_of]
        if len(polygon.points) == 4 and drawn:
            return tuple(Line(ends, Role("line")) for ends in drawn)
    if roles[0].kind == "hypotenuse":
        triangles = [roles[0].polygon] if roles[0].polygon else scene.polygons(3)
        found = (c[::2] for triangle in triangles for c in corners(triangle.points) if scene.stated.is_right(c))
        return (Line(only(found, "it does not say which side is the hypotenuse"), Role("line")),)
    return tuple(Line("", role) for role in roles)


def _named(extent: str, scene: Scene, segment: str) -> tuple[Line, ...]:
    scene.imply(*[Extent(extent, segment)] * bool(extent))
    return (Line(segment, Role("line")),)


rule("line_group", "<ends>")(partial(_named, ""))
rule("line_group", "extension of side|line|segment? <ends>")(partial(_named, "extension"))
rule("line_group", "side|segment? <ends> extended")(partial(_named, "produced"))
alias("line_group", "two|its|both <line_group>")
listed("lines", "<line_group>", nested=True)


@rule("sides", "<lines>")
def _sides(_: Scene, lines: tuple[Line, ...]) -> tuple[str, ...] | None:
    return tuple(line.segment for line in lines) if all(line.segment for line in lines) else None


@rule("segment", "<line_group>")
def _segment(_: Scene, lines: tuple[Line, ...]) -> str | None:
    return lines[0].segment or None if len(lines) == 1 else None
