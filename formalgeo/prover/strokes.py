"""The lines that a teacher draws, likeliest first."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations
from typing import TypeVar

from ..constructions.drawn import NEAR, Drawn
from ..constructions.kinds import JOIN, MEET, MIDPOINT, PARALLEL, PERPENDICULAR, RADIUS, Construction
from ..constructions.setting import DrawnSetting
from ..coordinates import plane
from ..exact.numbers import Rejected
from ..language.errors import InputError
from ..proof.steps import Draft
from .candidates import candidates
from .certify import certify

# The steps that name a new point pay for it too.
_COSTS = {RADIUS: 3, JOIN: 4, PERPENDICULAR: 5, PARALLEL: 3, MEET: 7, MIDPOINT: 7}
_MOST_AT_ONCE, _MOST_CHORDS = 6, 4
_Each = TypeVar("_Each")


def cost_of(diagram: Drawn) -> int:
    return sum(1 if _is_crossing(diagram, each) else _COSTS[each.kind] for each in diagram.drawn)


def worth_drawing(diagram: Drawn) -> Iterator[tuple[Drawn, int]]:
    """Each with the least that its lines can cost, as a proof may use only one of them."""
    seen = set()
    for group in _groups(diagram):
        drawn = _drawn(diagram, group)
        if drawn is not diagram and (key := frozenset(drawn.drawn)) not in seen:
            seen.add(key)
            yield drawn, cost_of(diagram) + min(_COSTS[construction.kind] for construction in group)


def without_idle(setting: DrawnSetting, drafts: Sequence[Draft]) -> DrawnSetting:
    """With only the constructions that the proof needs."""
    for construction in reversed(setting.diagram.drawn):
        with suppress(InputError, Rejected):
            certify(fewer := _without(setting, construction), drafts)
            setting = fewer
    return setting


def without_unnamed(setting: DrawnSetting, drafts: Sequence[Draft]) -> DrawnSetting:
    """Less the crossings that no theorem names. They may still spell an angle, so the proof must be found again."""
    for construction in reversed(setting.diagram.drawn):
        if construction.kind == MEET and not any(construction.names in draft.points for draft in drafts):
            with suppress(InputError):
                setting = _without(setting, construction)
    return setting


def _without(setting: DrawnSetting, construction: Construction) -> DrawnSetting:
    diagram = Drawn(setting.diagram.setting, setting.diagram.placement)
    for other in setting.diagram.drawn:
        diagram = diagram if other == construction else diagram.draw(other)
    return DrawnSetting.as_drawn(diagram)


def _drawn(diagram: Drawn, constructions: Iterable[Construction]) -> Drawn:
    for construction in constructions:
        with suppress(InputError):
            diagram = _with_few_crossings(diagram, construction)
    return diagram


def _with_few_crossings(diagram: Drawn, construction: Construction) -> Drawn:
    """With a name for where its new line crosses another, if it crosses only one or two."""
    after = diagram.draw(construction)
    fresh = [line for line in after.lines if not diagram.line(line[0] + line[-1]) and construction.kind != MEET]
    crossings = [meet for line in fresh for meet, _ in after.crossings(line) if len(meet.groups[1]) == 2]
    for crossing in crossings if len(crossings) <= 2 else ():
        with suppress(InputError):
            after = after.draw(crossing)
    return after


def in_turn(*sources: Iterable[_Each]) -> Iterator[_Each]:
    waiting = deque(map(iter, sources))
    while waiting:
        if (each := next(source := waiting.popleft(), None)) is not None:
            yield each
            waiting.append(source)


def _is_crossing(diagram: Drawn, construction: Construction) -> bool:
    return construction.kind == MEET and not any(construction.names in line[0] + line[-1] for line in diagram.lines)


def _groups(diagram: Drawn) -> Iterator[list[Construction]]:
    found = candidates(diagram)
    radii, joins, feet, parallels = (
        [c for c in found if c.kind == kind] for kind in (RADIUS, JOIN, PERPENDICULAR, PARALLEL)
    )
    radii = radii[:_MOST_AT_ONCE]
    centres = diagram.centres.values()
    to_chords = [c for c in feet if c.groups[0] in centres and _is_chord(diagram, c.groups[1])]
    joins.sort(key=lambda join: (not _makes_right_angle(diagram, join.points), not _is_chord(diagram, join.points)))
    to_centres = [join for join in joins if set(join.points) & set(centres)]
    yield from _at_common_chords(diagram, radii)
    yield radii
    yield to_centres[:2] + radii
    yield from ([*_across_chords(diagram, foot), *radii] for foot in to_chords[:2])
    yield to_chords[:2] + radii
    yield from ([join] for join in joins[:2])
    yield [join for join in joins if _is_chord(diagram, join.points)][:_MOST_CHORDS]
    yield from _heights_between_parallels(diagram, feet)
    meets = [c for c in found if c.kind == MEET]
    if radii and len(diagram.circles) > 1:  # for a common tangent, whose radii are parallel, or for a common chord
        with_radii = _drawn(diagram, radii)
        found_then = [c for c in candidates(with_radii) if c.kind == PERPENDICULAR]
        yield from (radii + heights for heights in _heights_between_parallels(with_radii, found_then))
        yield [meet for meet in meets if len(meet.groups[1]) == 2][:1] + radii
    yield from ([c] for c in feet if _is_axis(diagram, c))
    bends = {c.groups[0]: c for c in parallels if len(c.groups) == 2 and _is_between_parallels(diagram, c)}
    yield from ([bend] for bend in bends.values())
    yield list(bends.values())[:3]
    feet.sort(key=lambda foot: not _falls_within(diagram, foot))
    yield from ([c] for c in chain(in_turn(meets, feet, joins[2:]), (c for c in parallels if len(c.groups) == 3)))
    yield from ([c] for c in parallels if len(c.groups) == 2 and len(diagram.lines) == 3)


def _at_common_chords(diagram: Drawn, radii: list[Construction]) -> Iterator[list[Construction]]:
    """The common chord of two circles; or, if that is drawn, the line of their centres as far as it."""
    for one, other in combinations(diagram.centres, 2):
        chord = "".join(point for point in diagram.on_circle[one] if point in diagram.on_circle[other])
        if len(chord) == 2 and diagram.line(chord):
            centres = diagram.centres[one] + diagram.centres[other]
            yield [Construction(JOIN, centres), Construction(MEET, f"{centres},{chord}"), *radii]
        elif len(chord) == 2:
            yield [Construction(JOIN, chord)]


def _across_chords(diagram: Drawn, perpendicular: Construction) -> Iterator[Construction]:
    """With its point on each parallel chord."""
    yield perpendicular
    with suppress(InputError):
        line = perpendicular.groups[0] + diagram.draw(perpendicular).drawn[-1].names
        for chord in _parallel_to(diagram, perpendicular.groups[1]):
            yield Construction(MEET, f"{line},{chord[0]}{chord[-1]}")


def _is_chord(diagram: Drawn, segment: str) -> bool:
    points = set(diagram.line(segment) or segment)
    return any(len(points & set(ring)) == 2 for ring in diagram.on_circle.values())


def _makes_right_angle(diagram: Drawn, segment: str) -> bool:
    met = (line for line in diagram.lines if set(line) & set(segment))
    return any(abs(plane.dot(_way(diagram, line), _way(diagram, segment))) < NEAR for line in met)


def _way(diagram: Drawn, line: str) -> complex:
    return plane.unit(diagram.at[line[-1]] - diagram.at[line[0]])


def _parallel_to(diagram: Drawn, segment: str) -> list[str]:
    others = (line for line in diagram.lines if segment[0] not in line)
    return [line for line in others if abs(plane.cross(_way(diagram, line), _way(diagram, segment))) < NEAR]


def _falls_within(diagram: Drawn, perpendicular: Construction) -> bool:
    point, *ends = (diagram.at[name] for name in perpendicular.points.replace(",", ""))
    return plane.is_between(plane.foot(point, *ends), *ends)


def _heights_between_parallels(diagram: Drawn, feet: list[Construction]) -> Iterator[list[Construction]]:
    """From the ends of the shorter parallel."""
    for line in diagram.lines:
        base = line[0] + line[-1]
        for other in _parallel_to(diagram, base):
            heights = [c for c in feet if c.groups[1] == base and c.groups[0] in (other[0], other[-1])]
            if any(_falls_within(diagram, height) for height in heights):
                yield heights


def _is_axis(diagram: Drawn, perpendicular: Construction) -> bool:
    """Whether it is the altitude from the apex of an isosceles triangle."""
    apex, base = perpendicular.groups
    sides = [abs(diagram.at[apex] - diagram.at[end]) for end in diagram.line(base) if diagram.line(apex + end)]
    return any(abs(first - second) < NEAR * diagram.size for first, second in combinations(sides, 2))


def _is_between_parallels(diagram: Drawn, parallel: Construction) -> bool:
    """Whether it goes through a bend, on a path from one parallel to another."""
    point, base = parallel.groups
    way, place = _way(diagram, base), diagram.at[point]
    heights = [plane.cross(way, diagram.at[line[0]] - place) for line in (base, *_parallel_to(diagram, base))]
    is_bend = all(point in (line[0], line[-1]) for line in diagram.lines if point in line)
    return is_bend and min(heights) < -NEAR * diagram.size and max(heights) > NEAR * diagram.size
