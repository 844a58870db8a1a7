"""What is said of lines: that they meet, touch, bisect, or are parallel or perpendicular."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

from ...language.errors import InputError
from ...language.marks import length
from ...language.terms import equal
from ...meaning.positions import require_on
from .line_names import Line
from .patterns import alias, rule
from .remarks import Item, Note
from .roles import Role, bisector, in_role, in_roles, midpoint, paired, parallel
from .scene import Scene
from .things import Circle


class Verb(NamedTuple):
    """What is said of some lines."""

    kind: str
    objects: tuple[Any, ...] = ()
    at: tuple[str, ...] = ()


alias("_at", "at|on|in", ",? with foot")
alias("at", "<_at> <some_points> [ ,? respectively ]")
alias("target", "<sides>", "<circles>")
rule("target", "it")(lambda scene: (Circle(scene.circle()),))
rule("meeting", "meet <target> again? <at>")(lambda _, targets, at: Verb("meet", targets, at))
rule("meeting", "meet [ each other ] <at>")(lambda _, at: Verb("meet", (), at))
rule("meeting", "pass? through <some_points>")(lambda _, at: Verb("meet", (), at))
rule("meeting", "pass through centre <point>? [ of <circle> ]")(
    lambda scene, point, circle: Verb(
        "meet", (), (point or scene.centre(circle.name if circle else scene.circle()) or "?",)
    )
)


@rule("meeting", "meet <target> <at> <_and> <target> <at>")
def _meets_both(_: Scene, *parts: tuple[Any, ...]) -> Verb | None:
    return Verb("meet", parts[0] + parts[2], parts[1] + parts[3]) if set(map(len, parts)) == {1} else None


alias("verb", "<meeting>")
rule("verb", "<_be> also|both? <roles> [ ,? respectively ]")(lambda _, roles: Verb("role", roles))
rule("verb", "<_be>? drawn? parallel to|with? <sides>")(lambda _, others: Verb("parallel", others))
rule("verb", "<_be> parallel line? [ to each other ]")(lambda _: Verb("parallel"))
rule("verb", "<_be>? drawn? perpendicular to? <sides> <at>?", "<_be> at right angle to <sides> <at>?")(
    lambda _, others, at: Verb("perpendicular", others, at or ())
)
rule("verb", "<_be> perpendicular [ to each other ] <at>?", "meet at right angle <at>?")(
    lambda _, at: Verb("perpendicular", (), at or ())
)
rule("verb", "bisect <angles> [ ,? respectively ]")(
    lambda _, angles: Verb("role", tuple(Role("bisector", a) for a in angles))
)
rule("verb", "bisect <segment> <at>?")(lambda _, other, at: Verb("bisect", (other,), at or ()))
rule("verb", "bisect each other <at>?")(lambda _, at: Verb("bisect", (), at or ()))
rule("verb", "perpendicular bisect <segment>")(lambda _, base: Verb("role", (Role("mediator", base=base),)))
rule("meeting", "touch it <at>?")(lambda scene, at: Verb("touch", (scene.circle(),), at or ()))
rule("verb", "<_be> bisect at <point>")(lambda _, point: Verb("halved", (point,)))
rule("meeting", "touch <circle> <at>?")(lambda _, circle, at: Verb("touch", (circle.name,), at or ()))
rule("verb", "<_be> meet by <segment> <at>?")(lambda _, other, at: Verb("cut", (other,), at or ()))
rule("verb", "<_be> extended [ beyond|past|through <point> ] to <point>")(
    lambda _, beyond, end: Verb("extend", (beyond, end), (end,))
)
rule("verb", "<_be> drawn")(lambda _: Verb("meet"))
rule("verb", "<_be> drawn to <circle>")(lambda _, circle: Verb("touch_or_cut", (circle.name,)))
alias("next_verb", "<_and> <verb>", ",? which|that? <meeting>", ",? extended? to <meeting>")


def extended(scene: Scene, segment: str, beyond: str | None, end: str) -> None:
    """BC is extended beyond C, unless the text says otherwise."""
    if beyond and beyond not in segment:
        scene.on_line(beyond, segment)
        segment = segment[0] + beyond
    require_on(scene.incidence, end, segment[::-1] if beyond == segment[0] else segment, "produced")


@rule("statement", "<lines> <verb> { <next_verb> }")
def _said_of_lines(
    scene: Scene, lines: tuple[Line, ...], first: Verb, rest: tuple[Verb, ...]
) -> tuple[Item, ...] | None:
    verbs, segments, items = (first, *rest), [], list[Item]()
    if not lines[0].segment and first.kind == "role":
        return None
    for index, (segment, role) in enumerate(lines):
        if not segment:
            segment = _located(scene, role, [p for verb in verbs for p in _points_on(verb, index, len(lines))])
            scene.imply(*in_role(scene, segment, role))
        segments.append(segment)
    for verb in verbs:
        if not (verb.objects or verb.kind == "meet" or len(segments) > 1):
            return None
        items += _said(scene, segments, verb)
    return tuple(items)


def _points_on(verb: Verb, index: int, count: int) -> tuple[str, ...]:
    return verb.at[index : index + 1] if 1 < count == len(verb.at) else verb.at


def _located(scene: Scene, role: Role, points: Sequence[str]) -> str:
    """The segment that "the bisector of ∠A meets BC at D" is about."""
    known = "".join(dict.fromkeys((*role.angle[1:2], *role.through, *points)))
    if len(known) == 1 and role.kind == "mediator" and role.base:
        middle = [p for p in scene.incidence.path(role.base)[1:-1] if p + known in scene.incidence.line_of]
        known += "".join(middle[:1] if len(middle) == 1 else ())
    if len(known) < 2:
        raise InputError(f"name the {role.kind.replace('mediator', 'perpendicular bisector')} by two of its points")
    scene.line(known)
    return known[:2]


def _said(scene: Scene, segments: list[str], verb: Verb) -> list[Item]:
    kind, objects, at = verb
    if kind == "extend":
        for segment in segments:
            extended(scene, segment, *objects)
        return []
    for index, segment in enumerate(segments):
        for point in () if kind == "cut" and len(at) != len(segments) else _points_on(verb, index, len(segments)):
            scene.on_line(point, segment)
    if kind in ("meet", "cut", "perpendicular", "bisect") and objects and at:
        for other, point in paired(objects, at):
            scene.on_circle(other.name, point) if isinstance(other, Circle) else scene.on_line(point, other)
    if kind == "role":
        return in_roles(scene, segments, objects)
    if kind == "halved":
        return [midpoint(scene, objects[0], segment) for segment in segments]
    if kind == "touch":
        scene.on_circle(objects[0], "".join(at))
        return in_roles(scene, segments, [Role("tangent", circle=objects[0])])
    if kind in ("meet", "cut", "touch_or_cut"):
        return []
    pairs = paired(segments, objects) if objects else list(combinations(segments, 2))
    if kind == "parallel":
        return [parallel(scene, *pair) for pair in pairs]
    if kind == "perpendicular":
        return [scene.perpendicular(*pair) for pair in pairs]
    pairs += [] if objects else [pair[::-1] for pair in pairs]
    return [midpoint(scene, scene.crossing(one, other), other) for one, other in pairs]


rule("statement", "<angle> is bisect by <segment>")(
    lambda scene, a, segment: (bisector(scene, segment, Role("bisector", a)),)
)


@rule("statement", "<sides> are equidistant from centre <point>? [ of <circle> ]")
def _equidistant(
    scene: Scene, chords: tuple[str, ...], _: str | None, circle: Circle | None
) -> tuple[Item, ...] | None:
    if len(chords) != 2:
        return None
    scene.on_circle(circle.name if circle else scene.circle(), "".join(set("".join(chords))))
    scene.imply(Note("chords that are equally far from the centre were taken as equally long"))
    return (equal(*map(length, chords)),)


@rule("statement", "<ends> parallel <ends> parallel <ends> { parallel <ends> }")
def _parallels(scene: Scene, *segments: Any) -> tuple[Item, ...]:
    return tuple(parallel(scene, *pair) for pair in combinations((*segments[:3], *segments[3]), 2))


@rule("statement", "<variable> is? <direction> to? <variable>")
def _of_named_lines(scene: Scene, first: str, direction: str, second: str) -> tuple[Item, ...] | None:
    if not scene.shown:
        return None
    if unnamed := [name for name in (first, second) if name not in scene.names]:
        raise InputError(f"no line of the picture was found to have the name {unnamed[0]}")
    lines = scene.names[first], scene.names[second]
    return (parallel(scene, *lines) if direction == "parallel" else scene.perpendicular(*lines),)


@rule("statement", "<roles> is|be <ends>", "<roles> are <some_ends> [ ,? respectively ]")
def _role_is(scene: Scene, roles: tuple[Role, ...], segments: str | tuple[str, ...]) -> tuple[Item, ...]:
    return tuple(in_roles(scene, [segments] if isinstance(segments, str) else segments, roles))
