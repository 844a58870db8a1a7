"""What the names in a text refer to: the figure, and the polygons and circles that the text introduces."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from ...figure.incidence import corners, rotations, sides
from ...figure.relations import holds
from ...givens.names import requirements
from ...givens.setting import centres_in
from ...language import limits
from ...language.deadline import check_time
from ...language.errors import InputError, LimitError
from ...language.marks import LOOSE, right_angle
from ...language.terms import Fact, Statement
from ...meaning.interpretation import Interpretation
from ...meaning.naming import CORNER
from ...meaning.positions import require_on
from ...meaning.shapes import Stated
from ...theory.model import bind
from ..notation import NUMBER, POINTS, Token
from ..shown import FIGURE, Shown
from .remarks import Extent, Item, Note

CORNERS = {"triangle": 3, "pentagon": 5, "hexagon": 6, "heptagon": 7, "octagon": 8, "decagon": 10, "polygon": 0}
CORNERS |= dict.fromkeys(("quadrilateral", "parallelogram", "rectangle", "rhombus", "square", "kite", "trapezoid"), 4)
ADJECTIVES = ("right", "isosceles", "equilateral", "regular", "acute", "obtuse", "scalene", "convex", "cyclic")
T = TypeVar("T")


class Polygon(NamedTuple):
    points: str
    kind: frozenset[str] = frozenset()  # its noun and adjectives


def only(found: Iterable[T], none: str, several: str = "") -> T:
    distinct = list(dict.fromkeys(found))
    if len(distinct) != 1:
        raise InputError(several if distinct and several else none)
    return distinct[0]


def spellings(polygon: str) -> list[str]:
    return rotations(polygon) + rotations(polygon[::-1])


class Scene:
    """`template` says that the text is in FormalGeo's own notation, where the order of letters has a meaning."""

    def __init__(
        self,
        setting: Interpretation,
        tokens: Sequence[Token],
        template: bool = False,
        claiming: bool = False,
        shown: Shown | None = None,
    ) -> None:
        self.claiming, self.shown = claiming, shown
        self.setting, self.tokens, self.template = setting, tokens, template
        self.figure, self.incidence = setting.figure, setting.figure.incidence
        self.implied: list[Item] = []
        self.known: list[Statement] = list(setting.givens.values())  # on a second reading, also what the first found
        self.names: dict[str, str] = dict(shown.names if shown else {})  # of lines, and the numbers of angles
        self.named: dict[str, frozenset[str]] = {}
        for points, kind in _mentions(tokens):
            name = min(spellings(points))
            if self.figure.is_drawn(name):
                self.named[name] = self.named.get(name, frozenset()) | kind
        self.position = 0  # in the text, of the phrase at hand
        self.following: list[str] = []  # the kinds of the two tokens after it
        self.unit = setting.problem.unit  # other units are converted to it
        self._work = 0

    def spend(self, tokens: int) -> None:
        check_time()
        self._work += tokens
        if self._work > limits.TEXT_READINGS:
            raise LimitError("the text is past the limit of its possible readings; write it in shorter clauses")

    def says_what_a_segment_is(self) -> bool:
        """Whether the phrase at hand follows "AB is", and so gives a role and not a length."""
        before = [token.kind for token in self.tokens if token.start < self.position][-2:]
        return before in ([POINTS, "is"], [POINTS, "are"], [POINTS, "be"])

    def imply(self, *items: Item) -> None:
        self.implied += items

    def points(self, points: str) -> str:
        for point in points:
            if point not in self.incidence.points:
                raise InputError(f"point {point} is not in the figure")
        if len(set(points)) < len(points):
            raise InputError(f"{points} repeats a point")
        return points

    def line(self, segment: str) -> str:
        """All the points of the drawn line through these, in order."""
        line = self.incidence.line_of.get(self.points(segment)[:2], "")
        if not set(segment) <= set(line):
            raise InputError(f"the figure has no segment {segment}")
        return line

    def crossing(self, first: str, second: str) -> str:
        shared = set(self.line(first)) & set(self.line(second))
        none = f"{first} and {second} do not meet at a point of the figure"
        return only(shared, none, f"{first} and {second} lie on one line")

    def perpendicular(self, first: str, second: str) -> Fact:
        vertex = self.crossing(first, second)
        return right_angle(first.replace(vertex, "")[0] + vertex + second.replace(vertex, "")[0])

    def on_line(self, point: str, segment: str, extent: str = "line") -> None:
        """A word such as "side" or "produced" in the phrase at hand says more than `extent` does."""
        self.line(segment)
        said = [item.text for item in self.implied if isinstance(item, Extent) and item.segment == segment]
        for word in said or [extent]:
            require_on(self.incidence, self.points(point), segment, word)

    @property
    def stated(self) -> Stated:
        return Stated(self.figure, self.known)

    def may_be_reflex(self, polygon: str) -> bool:
        """Whether a corner could be reflex, or be said to be. Only then does it matter whose an angle is."""
        return len(polygon) > 3 or any(t.kind == NUMBER and float(t.text) > 180 for t in self.tokens)

    def angle_at(self, vertex: str) -> str:
        rays = self.figure.orientation.rays[self.points(vertex)]
        angles = {min(c, c[::-1]): name for name in self.named for c in corners(name) if c[1] == vertex}
        if angles and all(self.stated.same_angle(one, other) for one, other in combinations(angles, 2)):
            angle, polygon = next(iter(angles.items()))
            self.imply(*[Note(f"took angle {vertex} to be {angle}, the corner of {polygon}")] * (len(rays) > 2))
            self.imply(*(Fact(CORNER, f"{angle},{name}") for name in angles.values() if self.may_be_reflex(name)))
            return angle
        if len(rays) == 2:
            having = (name for name, _ in self.polygons() if self.may_be_reflex(name) and vertex in name)
            self.imply(*(Fact(CORNER, f"{vertex.join(rays)},{name}") for name in having))
            return rays[0] + vertex + rays[1]
        raise InputError(
            f"angle {vertex} could be any of several; name it by three points"
            if rays[2:]
            else f"the figure has no angle at {vertex}"
        )

    def polygon(self, points: str) -> Polygon:
        if not self.figure.is_drawn(self.points(points)):
            for side in sides(points):
                self.line(side)
            raise InputError(f"{points} is not a polygon of the figure; list its corners in order")
        return Polygon(points, self.named.get(min(spellings(points)), frozenset()))

    def polygons(self, size: int = 0) -> list[Polygon]:
        """Those that the text names, or else those of the figure."""
        named = [Polygon(*entry) for entry in self.named.items() if size in (0, len(entry[0]))]
        if named:
            return named
        outlines = [self.figure.faces.polygon(outline) for outline in self.figure.faces.outlines()]
        drawn = [polygon for count in (3, 4) for polygon in self.figure.polygons(count)] + outlines
        names = dict.fromkeys(min(spellings(polygon)) for polygon in drawn if polygon and size in (0, len(polygon)))
        return [Polygon(name) for name in names]

    def outlined(self) -> list[Polygon]:
        """The polygons that are the figures of a picture, and not just parts of them."""
        boundaries = self.shown.regions[FIGURE] if self.shown else ()
        return [Polygon(points) for boundary in boundaries if (points := self.figure.faces.polygon(boundary))]

    def the_polygon(self, noun: str) -> Polygon:
        alike = self.polygons(CORNERS[noun])
        found = [polygon for polygon in alike if noun in polygon.kind] or alike
        if found[1:] and not self.named:
            found = [polygon for polygon in self.outlined() if CORNERS[noun] in (0, len(polygon.points))] or found
        return only(found, f"the figure has no {noun}", f"it does not say which {noun}; name it by its corners")

    def circle(self, name: str = "", through: str = "") -> str:
        """The circle with this name or centre, or the only one through some points."""
        circles = self.incidence.circles
        if name in circles:
            return name
        found = [circle for circle, points in circles.items() if set(through) <= set(points)]
        if name:
            found = [circle for circle in found if self.centre(circle) == name]
        none = f"circle {name}" if name else f"circle through {', '.join(through)}" if through else "circle"
        return only(found, f"the figure has no {none}", "it does not say which circle")

    def centre(self, circle: str) -> str:
        return centres_in(self.known).get(circle, "")

    def on_circle(self, circle: str, points: str) -> None:
        for point in self.points(points):
            if point not in self.incidence.circles[circle]:
                raise InputError(f"the figure does not have {point} on circle {circle}")

    def fitted(self, predicate: str, segment: str, polygon: str) -> list[Fact]:
        """The spellings of a fact about a line of a polygon that have each point where the predicate wants it."""
        found, notion = [], self.setting.theory.predicates[predicate][2, len(polygon)]
        for points in (f"{ends},{cycle}" for ends in (segment, segment[::-1]) for cycle in spellings(polygon)):
            atoms = requirements(notion, points) if bind(notion.parameters, points) else None
            if atoms and all(holds(self.figure, atom) for atom in atoms if atom.predicate != "Polygon"):
                found.append(Fact(LOOSE + predicate, points))
        return found


def _mentions(tokens: Sequence[Token]) -> Iterator[tuple[str, frozenset[str]]]:
    """Each polygon that is introduced as "right triangle ABC" or "ABC is a right triangle"."""
    for index, token in enumerate(tokens):
        if token.kind in CORNERS:
            first = index
            while first and tokens[first - 1].kind in ADJECTIVES:
                first -= 1
            kind = frozenset(word.kind for word in tokens[first : index + 1])
            after = tokens[index + 1 : index + 2]
            before = tokens[first - 2 : first - 1] if first > 1 and tokens[first - 1].kind in ("is", "be") else ()
            for name in (*after, *before):
                if name.kind == POINTS and len(name.text) > 2 and CORNERS[token.kind] in (0, len(name.text)):
                    yield name.text, kind
