"""A placed figure, levelled and scaled to the page."""

from collections.abc import Callable, Collection, Iterable, Iterator

from ...coordinates.placement import Placement
from ...coordinates.plane import Circle, angle, cross, span, unit
from ...figure.faces import Edge
from ...givens.setting import Setting
from ...language.terms import Fact
from ...meaning.interpretation import Interpretation
from .canvas import along_arc
from .marks import marks_of

_WIDTH, _HEIGHT = 420, 320
_APART = ("BetweenTriangle", "BetweenQuadrilateral")  # these compare shapes wherever they lie


def levelling(lines: list[str], at: dict[str, complex], liked: Collection[frozenset[str]]) -> complex:
    """The turn that puts a long line at the bottom, and if it can, one with a `liked` segment."""
    bases = [ends for line in lines for ends in (line, line[::-1])]

    def merit(line: str) -> float:
        a, b = at[line[0]], at[line[-1]]
        on_one_side = all(cross(unit(b - a), place - a) > -1e-6 * abs(b - a) for place in at.values())
        return abs(b - a) * (1 + on_one_side) * (1 + 2 * any(pair <= set(line) for pair in liked))

    base = max(bases, key=merit, default="")
    return unit(at[base[-1]] - at[base[0]]).conjugate() if base else 1


class Sheet:
    def __init__(self, at: dict[str, complex], circles: dict[str, Circle]) -> None:
        self.at, self.circles = at, circles

    def fit(self, turn: complex, strokes: Iterable[list[complex]], zoom: float = 1) -> Callable[[complex], complex]:
        """Turn it, and scale these strokes to the page. It gives the way to move any other place alike."""
        outline = [place * turn for stroke in strokes for place in stroke] or [0j]
        xs, ys = [place.real for place in outline], [place.imag for place in outline]
        scale = zoom / (max((max(xs) - min(xs)) / _WIDTH, (max(ys) - min(ys)) / _HEIGHT) or 1)
        origin = complex(min(xs), min(ys))
        self.at = {point: (place * turn - origin) * scale for point, place in self.at.items()}
        self.circles = {name: Circle((c * turn - origin) * scale, r * scale) for name, (c, r) in self.circles.items()}
        return lambda place: (place * turn - origin) * scale

    def arc(self, arc: str) -> list[complex]:
        centre = self.circles[arc[0]][0]
        return along_arc(centre, self.at[arc[1]], angle(self.at[arc[2]], centre, self.at[arc[1]]) or 360)

    def whole_circle(self, name: str) -> list[complex]:
        centre, radius = self.circles[name]
        return along_arc(centre, centre + radius, 360)

    def edge(self, edge: Edge) -> list[complex]:
        if edge.clockwise:
            return self.edge(edge.reverse())[::-1]
        return (
            self.arc(edge.circle + edge.start + edge.end) if edge.circle else [self.at[edge.start], self.at[edge.end]]
        )


class Layout(Sheet):
    def __init__(self, setting: Setting, placement: Placement, original: Interpretation) -> None:
        """`original` is the setting before any construction. It says which way up the figure goes."""
        self.setting = original
        super().__init__(dict(placement.at), placement.circles)
        # Faces say which arcs are drawn, unless the fit had to do without them.
        self._has_arcs = not original.tracing and (setting is not original or placement.figure is original.figure)
        turn = self._levelling(self.setting.figure.incidence.lines(), self.at)
        if setting is original and not original.tracing and not self.circles and len(pieces := self._pieces()) > 1:
            self._side_by_side(pieces)
            turn = 1
        self.fit(turn, [list(self.at.values()), *self.curves()])

    def _pieces(self) -> list[str]:
        """The connected parts of the figure, if no given could fix where one lies from another."""
        givens = self.setting.givens.values()
        ties = [given.points for given in givens if isinstance(given, Fact) and not given.predicate.endswith(_APART)]
        pieces = [{point} for point in self.at]
        for stroke in (*self.setting.figure.incidence.lines(), *ties):
            joined = set().union(*(piece for piece in pieces if piece & set(stroke)))
            pieces = [piece for piece in pieces if not piece & joined] + [joined]
        return sorted("".join(sorted(piece)) for piece in pieces if piece)

    def _side_by_side(self, pieces: list[str]) -> None:
        edge, gap = 0.0, max(span(map(self.at.__getitem__, piece)) for piece in pieces) / 4 or 1
        for piece in pieces:
            at = {point: self.at[point] for point in piece}
            turn = self._levelling([line for line in self.setting.figure.incidence.lines() if line[0] in piece], at)
            at = {point: place * turn for point, place in at.items()}
            corner = complex(min(place.real for place in at.values()), min(place.imag for place in at.values()))
            self.at |= {point: place - corner + edge for point, place in at.items()}
            edge = max(self.at[point].real for point in piece) + gap

    def _levelling(self, lines: list[str], at: dict[str, complex]) -> complex:
        if tracing := self.setting.tracing:
            sketched = {point: place for point, place in self.at.items() if point in tracing.at}
            middle = sum(sketched.values()) / len(sketched)
            return unit(sum(tracing.at[p] * (place - middle).conjugate() for p, place in sketched.items()) or 1)
        parallels = {frozenset(s) for g in marks_of(self.setting).parallel for s in g}
        return levelling(lines, at, parallels)

    def curves(self) -> Iterator[list[complex]]:
        """The arcs that faces use, or the whole of a circle that has none."""
        for name in self.circles:
            edges = [edge for edge in self.setting.figure.faces.left_of if edge.circle == name]
            arcs = dict.fromkeys(edge.reverse() if edge.clockwise else edge for edge in edges)
            yield from map(self.edge, arcs) if arcs and self._has_arcs else [self.whole_circle(name)]
