"""The lines that a teacher draws, likeliest first."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from ...constructions.drawn import NEAR, Drawn
from ...constructions.kinds import JOIN, MEET, MIDPOINT, PARALLEL, PERPENDICULAR, RADIUS, Construction
from ...constructions.setting import DrawnSetting
from ...coordinates import plane
from ...exact.numbers import Rejected
from ...language.errors import InputError
from ...proof.steps import Draft
from ..candidates import candidates
from ..certify import certify

_COSTS = {RADIUS: 4, JOIN: 5, PERPENDICULAR: 7, PARALLEL: 7, MEET: 8, MIDPOINT: 9}
_MOST_AT_ONCE = 6


def cost_of(diagram: Drawn) -> int:
    return sum(_COSTS[construction.kind] for construction in diagram.drawn)


def worth_drawing(diagram: Drawn) -> Iterator[tuple[Drawn, int]]:
    """Each with the least that its lines can cost, as a proof may use only one of them."""
    seen = set()
    for group in _groups(diagram):
        drawn = _drawn(diagram, group)
        if drawn is not diagram and (key := frozenset(drawn.drawn)) not in seen:
            seen.add(key)
            yield drawn, cost_of(diagram) + min(_COSTS[new.kind] for new in drawn.drawn[len(diagram.drawn) :])


def without_idle(setting: DrawnSetting, drafts: Sequence[Draft]) -> DrawnSetting:
    """With only the constructions that the proof needs."""
    bare = Drawn(setting.diagram.setting, setting.diagram.placement)
    for construction in reversed(setting.diagram.drawn):
        with suppress(InputError, Rejected):
            diagram = bare
            for other in setting.diagram.drawn:
                diagram = diagram if other == construction else diagram.draw(other)
            certify(fewer := DrawnSetting.as_drawn(diagram), drafts)
            setting = fewer
    return setting


def _drawn(diagram: Drawn, constructions: Iterable[Construction]) -> Drawn:
    for construction in constructions:
        with suppress(InputError):
            diagram = diagram.draw(construction)
    return diagram


def _groups(diagram: Drawn) -> Iterator[list[Construction]]:
    found = candidates(diagram)
    radii, joins, feet, parallels = (
        [c for c in found if c.kind == kind] for kind in (RADIUS, JOIN, PERPENDICULAR, PARALLEL)
    )
    radii = radii[:_MOST_AT_ONCE]
    centres = diagram.centres.values()
    to_chords = [c for c in feet if c.groups[0] in centres and _is_chord(diagram, c.groups[1])]
    joins.sort(key=lambda join: not _is_chord(diagram, join.points))
    yield radii + [join for join in joins if set(join.points) & set(centres)][:2]
    if to_chords:
        yield to_chords[:2] + radii
    yield from _heights_between_parallels(diagram, feet)
    yield from ([c] for c in feet if _is_axis(diagram, c))
    bends = {c.groups[0]: c for c in parallels if len(c.groups) == 2 and _is_between_parallels(diagram, c)}
    yield from ([bend] for bend in bends.values())
    yield list(bends.values())[:3]
    yield from ([join] for join in joins[:_MOST_AT_ONCE])
    yield from ([c] for c in sorted(feet, key=lambda foot: not _falls_within(diagram, foot)))
    yield from ([c] for c in found if c.kind == MEET or (c.kind == PARALLEL and len(c.groups) == 3))


def _is_chord(diagram: Drawn, segment: str) -> bool:
    points = set(diagram.line(segment) or segment)
    return any(len(points & set(ring)) == 2 for ring in diagram.on_circle.values())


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
    others = [other for other in _parallel_to(diagram, base) if point not in other]
    leads = [line for line in diagram.lines if point in (line[0], line[-1])]
    return bool(others) and len(leads) == 2
