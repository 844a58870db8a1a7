"""Which points lie on which lines and circles, and in what order."""

import operator
from itertools import combinations, pairwise, permutations

from ..language.errors import InputError


def rotations(cycle: str) -> list[str]:
    return [cycle[start:] + cycle[:start] for start in range(len(cycle))]


def sides(cycle: str) -> list[str]:
    return [a + b for a, b in pairwise(cycle + cycle[0])]


def corners(cycle: str) -> list[str]:
    """The interior angles of a counter-clockwise polygon."""
    ring = cycle * 2
    return [ring[start : start + 3] for start in range(len(cycle))]


class Incidence:
    """A line is the string of its points in order, and a circle the string of its points counter-clockwise."""

    def __init__(self) -> None:
        self.points: dict[str, None] = {}
        self.line_of: dict[str, str] = {}  # both spellings of each drawn segment
        self.circles: dict[str, str] = {}

    def add_points(self, points: str) -> None:
        self.points.update(dict.fromkeys(points))

    def add_line(self, line: str) -> None:
        if len(set(line)) < len(line):
            raise InputError("a point appears twice on one line")
        if len(line) == 2 and line in self.line_of:
            return
        merged = True
        while merged:
            merged = False
            for a, b in combinations(line, 2):
                other = self.line_of.get(a + b)
                if other and not (set(other) <= set(line) and _in_order(other, line)):
                    line = _merge(line, other if other.index(a) < other.index(b) else other[::-1])
                    merged = True
                    break
        self.add_points(line)
        self.line_of.update((a + b, line) for a, b in permutations(line, 2))

    def add_circle(self, name: str, points: str) -> None:
        if len(set(points)) < len(points):
            raise InputError("a point appears twice on one circle")
        short, long = sorted((self.circles.get(name, ""), points), key=len)
        if "".join(point for point in long if point in short) not in (rotations(short) or [""]):
            raise InputError(f"circle {name} is already described; list all its points in one statement")
        for line in self.lines():
            if len(trio := [point for point in long if point in line][:3]) == 3:
                raise InputError(f"{', '.join(trio)} lie on one line, so they cannot lie on one circle")
        self.add_points(points)
        self.circles[name] = long

    def lines(self) -> list[str]:
        return sorted(set(self.line_of.values()))

    def on_one_line(self, points: str) -> bool:
        return points[2] in self.line_of.get(points[:2], "")

    def in_order(self, points: str) -> bool:
        """Whether distinct points lie on one line in this order."""
        line = self.line_of.get(points[:2], "")
        if len(points) == 3 and line:
            first, middle, last = line.find(points[0]), line.find(points[1]), line.find(points[2])
            return first < middle < last or first > middle > last >= 0
        return len(set(points)) == len(points) and set(points) <= set(line) and _in_order(points, line)

    def on_circle(self, name: str, points: str) -> bool:
        """Whether distinct points lie counter-clockwise on the circle."""
        if name not in self.circles:
            return False
        places = list(map(self.circles[name].find, points))
        return -1 not in places and sum(map(operator.ge, places, places[1:] + places[:1])) <= 1

    def path(self, segment: str) -> str:
        """Every point from one end of a drawn segment to the other."""
        line = self.line_of[segment]
        start, end = line.index(segment[0]), line.index(segment[1])
        return line[start : end + 1] if start < end else line[end : start + 1][::-1]

    def arc_path(self, arc: str) -> str:
        """Every point of arc `OAB`. When A is B, the arc is the whole circle."""
        circle = self.circles[arc[0]]
        onward = (circle * 2)[circle.index(arc[1]) :]
        return onward[: onward.index(arc[2], 1) + 1]


def _in_order(part: str, line: str) -> bool:
    return "".join(point for point in line if point in part) in (part, part[::-1])


def _merge(first: str, second: str) -> str:
    """One order from two that run the same way along a line."""
    stated = f"{first} and {second} lie on one line"
    merged = ""
    while first and second:
        if first[0] == second[0]:
            merged, first, second = merged + first[0], first[1:], second[1:]
        elif first[0] in second and second[0] in first:
            raise InputError(f"{stated}, but in conflicting orders")
        elif first[0] in second:
            merged, second = merged + second[0], second[1:]
        elif second[0] in first:
            merged, first = merged + first[0], first[1:]
        else:
            raise InputError(f"{stated}; list all its points in one Collinear, so that their order is known")
    return merged + first + second
