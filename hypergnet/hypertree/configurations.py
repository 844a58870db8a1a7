"""The parts of a figure that a geometer would notice, each with the quantities that it relates."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from formalgeo.figure.incidence import corners, sides
from formalgeo.figure.relations import holds
from formalgeo.givens.setting import Setting
from formalgeo.givens.wording import polygon_name
from formalgeo.language.deadline import check_time
from formalgeo.language.terms import ANGLE, ARC, LENGTH, Fact, Quantity

Configuration = tuple[Fact, list[Quantity]]
_WORDS = {
    "Adjacent": "adjacent angles ∠{0} and ∠{1}",
    "Alternate": "alternate angles ∠{0} and ∠{1}",
    "Between": "{0[1]} between {0[0]} and {0[2]}",
    "Central": "central angle ∠{0[2]}{1}{0[1]}",
    "Cocircular": "the circle through {1}",
    "Cointerior": "co-interior angles ∠{0} and ∠{1}",
    "Collinear": "the line {0}",
    "Corresponding": "corresponding angles ∠{0} and ∠{1}",
    "Inscribed": "inscribed angle ∠{0[2]}{1}{0[1]}",
    "LinearPair": "linear pair ∠{0} and ∠{1}",
    "Secants": "chords {2} and {3} through {1}",
    "Vertical": "vertical angles ∠{0} and ∠{1}",
}


def in_words(part: Fact) -> str:
    groups = part.points.split(",")
    if part.predicate == "Cocircular" and not groups[-1]:
        return f"circle {groups[0]}"
    return polygon_name(part.points) if part.predicate == "Polygon" else _WORDS[part.predicate].format(*groups)


def configurations(setting: Setting) -> Iterator[Configuration]:
    figure = setting.figure
    for size, kind in ((3, "Triangle"), (4, "Quadrilateral")):
        for polygon in figure.polygons(size):
            measures = [Quantity(f"{measure}Of{kind}", polygon) for measure in ("Area", "Perimeter")]
            yield Fact("Polygon", polygon), _lengths(*sides(polygon)) + _angles(*corners(polygon)) + measures
    for line in figure.incidence.lines():
        for a, b, c in combinations(line, 3):
            yield Fact("Between", a + b + c), _lengths(a + b, b + c, a + c)
    for vertex, rays in figure.orientation.rays.items():
        yield from _at_vertex(setting, vertex, rays)
    for name, circle in figure.incidence.circles.items():
        yield from _on_circle(setting, name, circle)
        yield from _secants(setting, name, circle)
    for given in setting.givens.values():
        if isinstance(given, Fact) and given.predicate == "ParallelBetweenLine":
            yield from _transversals(setting, *given.points.split(","))


def _at_vertex(setting: Setting, vertex: str, rays: list[str]) -> Iterator[Configuration]:
    turns, in_order = setting.figure.orientation.turns, setting.figure.incidence.in_order
    for a, b, c in permutations(rays, 3):
        check_time()
        first, second, whole = a + vertex + b, b + vertex + c, a + vertex + c
        if first not in turns or second not in turns:
            continue
        if not in_order(whole):
            yield Fact("Adjacent", f"{first},{second}"), _angles(first, second, whole)
            continue
        yield Fact("LinearPair", f"{first},{second}"), _angles(first, second)
        for d in rays:
            if a < c and in_order(b + vertex + d):
                for pair in ((first, c + vertex + d), (second, d + vertex + a)):
                    yield Fact("Vertical", ",".join(pair)), _angles(*pair)


def _on_circle(setting: Setting, name: str, circle: str) -> Iterator[Configuration]:
    centres = setting.centres().get(name, "")
    for a, b in permutations(circle, 2):
        check_time()
        arc = [Quantity(attribute, name + a + b) for attribute in (ARC, "LengthOfArc", "AreaOfSector")]
        inscribed = [c for c in circle if setting.figure.incidence.on_circle(name, a + b + c)]
        for kind, vertices in (("Central", centres), ("Inscribed", inscribed)):
            for vertex in vertices:
                if holds(setting.figure, Fact("Angle", b + vertex + a)):
                    yield Fact(kind, f"{name}{a}{b},{vertex}"), arc + _angles(b + vertex + a)


def _secants(setting: Setting, name: str, circle: str) -> Iterator[Configuration]:
    """Two chords whose lines meet at a point, inside the circle or outside."""
    line_of = setting.figure.incidence.line_of
    chords = [a + b for a, b in combinations(circle, 2) if len(line_of.get(a + b, "")) > 2]
    for first, second in combinations(chords, 2):
        check_time()
        for point in set(line_of[first]) & set(line_of[second]) - set(circle):
            arms = _lengths(*(point + end for end in first + second))
            yield Fact("Secants", f"{name},{point},{first},{second}"), arms


def _transversals(setting: Setting, left: str, right: str) -> Iterator[Configuration]:
    """The pairs of angles that a line makes with two parallels, of which the first lies to the left of the second."""
    incidence, ray = setting.figure.incidence, setting.figure.orientation.ray
    upper, lower = (_directed(incidence.line_of[segment], segment) for segment in (left, right))
    for p, q in product(upper, lower):
        if p + q not in ray:
            continue
        (p_back, p_on), (q_back, q_on) = _neighbours(upper, p), _neighbours(lower, q)
        above, below = (
            _neighbours(across := _directed(incidence.line_of[p + q], p + q), p)[0],
            _neighbours(across, q)[1],
        )
        pairs = {
            "Alternate": ((p_back + p + q, q_on + q + p), (q + p + p_on, p + q + q_back)),
            "Cointerior": ((p_back + p + q, p + q + q_back), (q + p + p_on, q_on + q + p)),
            "Corresponding": (
                (above + p + p_back, p + q + q_back),
                (p_on + p + above, q_on + q + p),
                (p_back + p + q, q_back + q + below),
                (q + p + p_on, below + q + q_on),
            ),
        }
        for kind, found in pairs.items():
            yield from ((Fact(kind, f"{a},{b}"), _angles(a, b)) for a, b in found if len(a + b) == 6)


def _directed(line: str, segment: str) -> str:
    return line if line.index(segment[0]) < line.index(segment[1]) else line[::-1]


def _neighbours(line: str, point: str) -> tuple[str, str]:
    before, _, after = line.partition(point)
    return before[-1:], after[:1]


def _lengths(*segments: str) -> list[Quantity]:
    return [Quantity(LENGTH, segment) for segment in segments]


def _angles(*angles: str) -> list[Quantity]:
    return [Quantity(ANGLE, angle) for angle in angles]
