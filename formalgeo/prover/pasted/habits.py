"""The strokes that a school solution draws without being told to. A text seldom has those that its proof needs."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import combinations

from ...constructions.drawn import NEAR, Drawn
from ...constructions.kinds import JOIN, MEET, PERPENDICULAR, RADIUS, Construction
from ...coordinates import plane
from ...language.errors import InputError
from ..candidates import candidates, with_crossings

_MOST_RADII = 8


def habits(diagram: Drawn) -> Iterator[Drawn]:
    """Each is the diagram with more drawn on it, the likeliest to help first."""
    seen: set[frozenset[Construction]] = {frozenset()}
    found = candidates(diagram)
    singles = [[each] for kind in (JOIN, PERPENDICULAR) for each in found if each.kind == kind]
    joins = [each for each in found if each.kind == JOIN]
    tries = (
        _heights(diagram),
        _to_parallel_chords(diagram),
        _line_of_centres(diagram),
        [_with_radii(diagram)],
        (_drawn(diagram, single) for single in singles if single[0].kind == JOIN),
        (_drawn(diagram, pair, Drawn.draw) for pair in combinations(joins, 2) if _are_diagonals(diagram, *pair)),
        (_with_radii(_drawn(diagram, [join])) for join in joins),
        (_drawn(diagram, single) for single in singles if single[0].kind != JOIN),
    )
    for drawn in (drawn for attempt in tries for drawn in attempt):
        if frozenset(drawn.drawn) not in seen:
            seen.add(frozenset(drawn.drawn))
            yield drawn


def _drawn(
    diagram: Drawn, constructions: Iterable[Construction], draw: Callable[[Drawn, Construction], Drawn] = with_crossings
) -> Drawn:
    """With those of them that the figure allows."""
    for construction in constructions:
        with suppress(InputError):
            diagram = draw(diagram, construction)
    return diagram


def _with_radii(diagram: Drawn, ends: str = "") -> Drawn:
    radii = [each for each in candidates(diagram) if each.kind == RADIUS and (not ends or each.points[-1] in ends)]
    return _drawn(diagram, radii[:_MOST_RADII], Drawn.draw)


def _ends(line: str) -> str:
    return line[0] + line[-1]


def _parallels(diagram: Drawn) -> Iterator[tuple[str, str]]:
    """The shorter of each pair first."""
    ways = {line: diagram.at[line[-1]] - diagram.at[line[0]] for line in diagram.lines}
    for short, long in combinations(sorted(ways, key=lambda line: abs(ways[line])), 2):
        if abs(plane.cross(plane.unit(ways[short]), plane.unit(ways[long]))) < NEAR**2:
            yield short, long


def _heights(diagram: Drawn) -> Iterator[Drawn]:
    """From the ends of a trapezoid's shorter base."""
    pairs = list(_parallels(diagram))
    for short, long in pairs if len(pairs) == 1 else ():
        if all(any(diagram.line(end + other) for other in long) for end in _ends(short)):
            yield _drawn(diagram, [Construction(PERPENDICULAR, f"{end},{_ends(long)}") for end in _ends(short)])


def _to_parallel_chords(diagram: Drawn) -> Iterator[Drawn]:
    """One line from the centre across both, and a radius to an end of each."""
    for short, long in _parallels(diagram):
        for circle, centre in diagram.centres.items():
            if set(_ends(short) + _ends(long)) <= set(diagram.on_circle[circle]):
                with suppress(InputError):
                    drawn = diagram.draw(Construction(PERPENDICULAR, f"{centre},{_ends(short)}"))
                    if centre not in long:
                        drawn = drawn.draw(Construction(MEET, f"{centre}{drawn.drawn[-1].names},{_ends(long)}"))
                    yield from (_with_radii(drawn, a + b) for a in _ends(short) for b in _ends(long))


def _line_of_centres(diagram: Drawn) -> Iterator[Drawn]:
    """To where it meets the common chord of two circles, and that chord."""
    for one, other in combinations(diagram.centres, 2):
        shared = "".join(point for point in diagram.on_circle[one] if point in diagram.on_circle[other])
        if len(shared) == 2:
            yield (chord := _drawn(diagram, [Construction(JOIN, shared)], Drawn.draw))
            centres = diagram.centres[one] + diagram.centres[other]
            across = [Construction(JOIN, centres), Construction(MEET, f"{centres},{shared}")]
            yield _with_radii(_drawn(chord, across, Drawn.draw), shared)


def _are_diagonals(diagram: Drawn, one: Construction, other: Construction) -> bool:
    (a, c), (b, d) = one.points, other.points
    return len({a, b, c, d}) == 4 and all(map(diagram.line, (a + b, b + c, c + d, d + a)))
