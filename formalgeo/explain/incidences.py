"""Where the points of a figure lie, in words: D lies on BC, and AC and BD meet at E."""

from collections.abc import Collection, Iterator

from ..figure.incidence import rotations
from ..givens.setting import TANGENT, Setting
from ..givens.wording import Wording
from ..language.phrases import POLYGONS, series
from ..language.terms import Fact


def outline_of(setting: Setting) -> str:
    """The one polygon that holds the whole figure, or nothing."""
    faces, incidence = setting.figure.faces, setting.figure.incidence
    outlines = list(faces.outlines())
    if incidence.circles or len(outlines) != 1 or {edge.start for edge in faces.left_of} != set(incidence.points):
        return ""
    polygon = faces.polygon(outlines[0])
    if len(polygon) not in (POLYGONS if len(faces.boundaries) == 1 else (3, 4)):
        return ""
    return min(rotations(polygon) + rotations(polygon[::-1]))


def on_circles(setting: Setting, wording: Wording, points: Collection[str]) -> Iterator[str]:
    circles, centres = setting.figure.incidence.circles, setting.centres()
    facts = _facts(setting)
    for name, ring in circles.items():
        placed = "".join(f.points[:2] for f in facts if f.predicate == "IsDiameterOfCircle" and f.points[-1] == name)
        placed += "".join(f.points[1] for f in facts if f.predicate == TANGENT and f.points[-1] == name)
        on, centre = sorted(point for point in ring if point in points), centres.get(name)
        circle = "a circle" if len(circles) == 1 else wording.circle(name)
        if set(on) <= set(placed):
            yield from [f"{centre} is the centre of {wording.circle(name)}"] * bool(centre)
        else:
            centred = f" with centre {centre}" * (centre is not None and circle != f"⊙{centre}")
            yield f"{series(on)} lie{'s' * (len(on) == 1)} on {circle}{centred}"


def on_lines(setting: Setting, points: Collection[str], told: Collection[str] = ()) -> Iterator[str]:
    """Of these `points`, except for those whose place is `told` already."""
    lines = ["".join(point for point in line if point in points) for line in setting.figure.incidence.lines()]
    lines = [line if line[0] < line[-1] else line[::-1] for line in lines if len(line) > 2]
    implied = set(_implied(setting))
    unsaid = {
        line: [p for p in line[1:-1] if p not in told and (p, line[0] + line[-1]) not in implied] for line in lines
    }
    for line, centre in _diameters(setting, lines):
        if centre in unsaid[line]:
            unsaid[line].remove(centre)
            yield f"{line[0]}{line[-1]} is a diameter"
    crossings = []
    for point in sorted(points):
        if len(through := [line for line in lines if point in unsaid[line] and len(line) == 3]) > 1:
            crossings.append(f"{series(sorted(line[::2] for line in through))} meet at {point}")
            unsaid |= {line: [] for line in through}
    single = sorted((unsaid[line][0], _around(unsaid[line][0], line)) for line in lines if len(unsaid[line]) == 1)
    for point in sorted({point for point, _ in single}):
        if len(through := [ends for other, ends in single if other == point]) > 1:
            crossings.append(f"{series(through)} meet at {point}")
            single = [pair for pair in single if pair[0] != point]
    if len(single) > 1:
        yield f"{series(point for point, _ in single)} lie on {series(ends for _, ends in single)} respectively"
    elif single:
        yield "{} lies on {}".format(*single[0])
    for line in lines:
        if len(unsaid[line]) > 1:
            yield f"{series(line[1:-1])} lie on {line[0]}{line[-1]} in that order"
    yield from crossings


def _around(point: str, line: str) -> str:
    """The shortest segment that has it inside."""
    place = line.index(point)
    return "".join(sorted(line[place - 1] + line[place + 1]))


def _facts(setting: Setting) -> list[Fact]:
    return [given for given in setting.givens.values() if isinstance(given, Fact)]


def _diameters(setting: Setting, lines: list[str]) -> Iterator[tuple[str, str]]:
    circles = setting.figure.incidence.circles
    if len(circles) == 1:
        for name, centre in setting.centres().items():
            yield from ((line, centre) for line in lines if {line[0], line[-1]} <= set(circles[name]))


def _implied(setting: Setting) -> Iterator[tuple[str, str]]:
    """Each point and segment such that a given says that the point is on it, as of a midpoint."""
    for predicate, written in _facts(setting):
        first, *rest = written.split(",")
        last = rest[-1] if rest else ""
        placed = {
            "IsMidpointOfLine": [(first, last)],
            "IsPerpendicularBisectorOfLine": [(first[-1], last)],
            "IsMedianOfTriangle": [(first[-1], last[1:])],
            "IsAltitudeOfTriangle": [(first[-1], last[1:])],
            "IsDiameterOfCircle": [(setting.centres().get(last, ""), first)],
        }
        yield from ((point, "".join(sorted(ends))) for point, ends in placed.get(predicate, ()))
