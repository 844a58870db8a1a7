"""What it means for a segment to have a role, such as altitude, bisector or base."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ...figure.incidence import corners, sides
from ...language.errors import InputError
from ...language.marks import angle, length, loose, open_fact, right_angle
from ...language.terms import ZERO, Fact, Term, equal, operation
from .remarks import Guess, Item, Note
from .scene import Polygon, Scene, only, spellings
from .things import Arc


class Role(NamedTuple):
    kind: str
    angle: str = ""
    base: str = ""  # the segment that it is drawn to, or bisects
    polygon: Polygon | None = None
    circle: str = ""
    through: str = ""


def paired(subjects: Sequence[Any], objects: Sequence[Any]) -> list[tuple[Any, Any]]:
    """Each with its own, as "respectively" has it, or all with the one."""
    if len(subjects) != len(objects) and 1 not in (len(subjects), len(objects)):
        raise InputError(f"it pairs {len(subjects)} things with {len(objects)}")
    count = max(len(subjects), len(objects))
    return [(subjects[i % len(subjects)], objects[i % len(objects)]) for i in range(count)]


def in_roles(scene: Scene, segments: Sequence[str], roles: Sequence[Role]) -> list[Item]:
    if len(segments) == 2 and len(roles) == 1 and roles[0].kind in ("leg", "base", "pair"):
        return _pair_of_sides(scene, segments[0], segments[1], roles[0])
    return [item for segment, role in paired(segments, roles) for item in in_role(scene, segment, role)]


def in_role(scene: Scene, segment: str, role: Role) -> list[Item]:
    for point in role.through:
        scene.on_line(point, segment)
    if role.kind == "bisector":
        return [bisector(scene, segment, role)]
    if role.kind == "parallel":
        return [parallel(scene, segment, role.base)]
    if role.kind in ("mediator", "perpendicular"):
        if not role.base:
            raise InputError(f"it does not say to what {segment} is perpendicular")
        return [
            _mediator(scene, segment, role.base) if role.kind == "mediator" else scene.perpendicular(segment, role.base)
        ]
    if role.kind in ("median", "altitude", "midsegment"):
        return [_inside_polygon(scene, segment, role)]
    if role.kind in ("diameter", "radius", "chord", "secant", "tangent"):
        return _on_circle(scene, segment, role)
    return [] if role.kind in ("line", "segment", "ray") else _as_side(scene, segment, role)


def bisector(scene: Scene, segment: str, role: Role) -> Fact:
    polygons = [role.polygon] if role.polygon else scene.polygons()
    found = (c for end in segment for polygon in polygons for c in corners(polygon.points) if c[1] == end)
    angle = role.angle or only(found, f"it does not say which angle {segment} bisects")
    scene.on_line(angle[1], segment)
    if angle[1] not in segment and scene.incidence.in_order(segment[0] + angle[1] + segment[1]):
        raise InputError(f"name the bisector by the vertex {angle[1]} and a point inside the angle")
    return loose("IsBisectorOfAngle", angle[1] + segment.replace(angle[1], "")[0], angle)


def _mediator(scene: Scene, segment: str, base: str) -> Fact:
    foot = scene.crossing(segment, base)
    return loose("IsPerpendicularBisectorOfLine", segment.replace(foot, "")[0] + foot, base)


def midpoint(scene: Scene, point: str, segment: str) -> Fact:
    if not scene.incidence.in_order(segment[0] + point + segment[1]):
        raise InputError(f"the figure does not have {point} between {segment[0]} and {segment[1]}")
    return Fact("IsMidpointOfLine", f"{point},{segment}")


def on_arc(point: str, arc: Arc) -> Fact:
    return open_fact(f"On{arc.way.title()}Arc", point, arc.points)


def arc_midpoint(scene: Scene, point: str, arc: Arc) -> Fact:
    circle, ends = arc.points[0], arc.points[1] + arc.points[-1]
    scene.on_circle(circle, point)
    forward = scene.incidence.on_circle(circle, ends[0] + point + ends[1])
    if arc.way == "directed" and not (len(arc.points) == 3 and scene.setting.tracing) and not forward:
        raise InputError(f"the figure does not have {point} on that arc")
    if arc.way != "directed" and (arc.way or scene.setting.tracing):
        scene.imply(on_arc(point, arc) if arc.way else Note(f"took arc {ends} to be the one that {point} is on"))
    return Fact("IsMidpointOfArc", f"{point},{circle}{ends if forward else ends[::-1]}")


def _inside_polygon(scene: Scene, segment: str, role: Role) -> Fact:
    if role.base and role.kind != "midsegment":
        foot = scene.crossing(segment, role.base)
        return midpoint(scene, foot, role.base) if role.kind == "median" else scene.perpendicular(segment, role.base)
    found = []
    for polygon in [role.polygon] if role.polygon else scene.polygons():
        kind = "midsegment" if (role.kind, len(polygon.points)) == ("median", 4) else role.kind
        noun = {3: "Triangle", 4: "Quadrilateral"}.get(len(polygon.points))
        fits = scene.fitted(f"Is{kind.title()}Of{noun}", segment, polygon.points) if noun else []
        if len(fits) > 4 and not scene.template:
            raise InputError(f"it does not say to which side {segment} is drawn")
        found += fits[:1]
    where = f" of {role.polygon.points}" if role.polygon else ""
    none = f"the figure does not have {segment} where a {role.kind}{where} would be".replace("a alt", "an alt")
    if (
        role.kind == "altitude"
        and len({scene.incidence.line_of[fact.points[-2:]] for fact in found if len(fact.points) == 6}) == 1
    ):
        return found[0]  # triangles on one base line share the altitude
    return only(found, none, f"it does not say of which polygon {segment} is the {role.kind}")


def _on_circle(scene: Scene, segment: str, role: Role) -> list[Item]:
    line, circles = scene.line(segment), scene.incidence.circles
    wanted = 1 if role.kind in ("tangent", "radius") else 2
    met = line if role.kind in ("tangent", "secant") else segment
    fitting = [name for name, points in circles.items() if len(set(met) & set(points)) == wanted]
    none = f"the figure does not have {segment} where a {role.kind} would be"
    circle = only([name for name in fitting if role.circle in ("", name)], none, "it does not say of which circle")
    if role.kind == "diameter":
        return [Fact("IsDiameterOfCircle", f"{segment},{circle}")]
    if role.kind == "radius":
        (centre,) = set(segment) - set(circles[circle])
        return [Fact("IsCentreOfCircle", f"{centre},{circle}")]
    if role.kind == "tangent":
        (contact,) = set(line) & set(circles[circle])
        return [Fact("IsTangentOfCircle", f"{end}{contact},{circle}") for end in segment.replace(contact, "")]
    return []


def _having(scene: Scene, role: Role, segments: Sequence[str], size: int = 0) -> Polygon:
    def has_all(polygon: Polygon) -> bool:
        return all(_is_side(segment, polygon.points) for segment in segments)

    found = filter(has_all, [role.polygon] if role.polygon else scene.polygons(size))
    names = " and ".join(segments)
    return only(found, f"{names} is not a side of the polygon", f"it does not say which polygon has {names}")


def _as_side(scene: Scene, segment: str, role: Role) -> list[Item]:
    if role.kind == "hypotenuse":
        (vertex,) = set(_having(scene, role, [segment], 3).points) - set(segment)
        return [right_angle(segment[0] + vertex + segment[1])]
    if role.kind == "diagonal":
        polygons = [role.polygon] if role.polygon else scene.polygons()
        if not any(set(segment) < set(p) and not _is_side(segment, p) for p, _ in polygons):
            raise InputError(f"{segment} is not a diagonal" + (f" of {role.polygon.points}" if role.polygon else ""))
        return []
    if role.polygon:
        _having(scene, role, [segment])
    having = [
        polygon
        for polygon in ([role.polygon] if role.polygon else scene.polygons())
        if _is_side(segment, polygon.points)
    ]
    return [
        item for polygon in having if role.kind in ("base", "leg") for item in _base_or_leg(segment, role.kind, polygon)
    ]


def _is_side(segment: str, polygon: str) -> bool:
    return segment in sides(polygon) or segment[::-1] in sides(polygon)


def _base_or_leg(segment: str, word: str, polygon: Polygon) -> list[Item]:
    """Any side of any other polygon may be called its base."""
    ring = next(way for way in spellings(polygon.points) if way.startswith(segment))
    if "trapezoid" in polygon.kind:
        return [loose("ParallelBetweenLine", *sides(ring)[word == "leg" :: 2])]
    if len(ring) != 3:
        return []
    if word == "base":
        return [loose("IsoscelesTriangle", ring[2] + segment)] * ("isosceles" in polygon.kind)
    factors: list[Term] = []
    if "right" in polygon.kind:
        factors = [operation("Sub", angle(corner), Fraction(90)) for corner in corners(ring) if corner[1] in segment]
    elif "isosceles" in polygon.kind:
        factors = [operation("Sub", length(segment), length(side)) for side in sides(ring)[1:]]
    return [equal(operation("Mul", *factors), ZERO)] if factors else []


def _pair_of_sides(scene: Scene, first: str, second: str, role: Role) -> list[Item]:
    points, kind = _having(scene, role, (first, second))
    shared = "".join(set(first) & set(second))
    items: list[Item] = []
    if len(points) == 4 and not shared and role.kind == "base":
        items.append(loose("ParallelBetweenLine", first, second))
    elif "trapezoid" in kind and not shared and role.kind == "leg":
        others = [side for side in sides(points) if set(side) not in (set(first), set(second))]
        items.append(loose("ParallelBetweenLine", *others))
    elif role.kind == "leg" and len(points) == 3 and "right" in kind:
        items.append(scene.perpendicular(first, second))
    if shared and ((role.kind == "leg" and "isosceles" in kind) or (role.kind == "pair" and "kite" in kind)):
        items.append(equal(length(first), length(second)))
        if role.kind == "pair":
            items.append(Guess(f"it does not say that {first} = {second}, but FormalGeo's text means that"))
    if role.kind == "leg" and len(points) == 3 and not items:
        raise InputError(f"it does not say whether {points} is right or isosceles, so which legs these are")
    return items


def parallel(scene: Scene, first: str, second: str) -> Fact:
    if set(scene.line(first)) & set(scene.line(second)):
        raise InputError(f"{first} and {second} meet in the figure, so they cannot be parallel")
    return loose("ParallelBetweenLine", first, second)
