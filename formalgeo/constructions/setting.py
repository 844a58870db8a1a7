"""A problem's setting after constructions, and what that setting takes from coordinates."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ..coordinates import plane
from ..coordinates.planar import faces
from ..coordinates.strokes import Strokes
from ..figure.figure import Figure
from ..givens.names import SHAPE_AREA
from ..givens.setting import Setting
from ..language.sketch import Sketch
from ..language.terms import Fact, Term, quantities
from ..language.writer import write
from .drawn import Drawn

SIDE = "Below180"


class DrawnSetting(Setting):
    """Beyond the problem's own figure it knows the diagram's orders, these `sides`, and the new faces if asked."""

    def __init__(self, diagram: Drawn, sides: Iterable[str], with_faces: bool) -> None:
        original = diagram.setting
        self.diagram, self.new_faces = diagram, _traced_faces(diagram) if with_faces else []
        super().__init__(Figure({write(fact): fact for fact in self._strokes()}), original.theory, original.name)
        self.goal, self.marked = original.goal, original.marked
        self.new_points = "".join(construction.names for construction in diagram.drawn)
        self.constructed = frozenset(fact for facts in diagram.facts for fact in facts)
        self.givens = original.givens | {write(fact): fact for facts in diagram.facts for fact in facts}
        orientation = self.figure.orientation
        orientation.learn(original.figure.orientation.turns)
        self.sides: list[str] = []  # those that do not follow from the problem's own figure, or from each other
        for side in diagram.sides:
            self._take(side)
        orientation.learn(turn for fact in self.constructed for turn in self.turns_of(fact))
        for side in sides:
            self._take(side)
        orientation.close()
        for item in (*self.givens.values(), self.goal):
            self.admit(item)

    @classmethod
    def as_drawn(cls, diagram: Drawn, asked: Iterable[Term] = ()) -> "DrawnSetting":
        """With all that the coordinates show. Faces are traced anew only where areas may need them."""
        stated = (*asked, diagram.setting.goal, *diagram.setting.givens.values())
        measures = {quantity.attribute for item in stated for quantity in quantities(item)}
        with_faces = SHAPE_AREA not in measures and any(name.startswith("Area") for name in measures)
        return cls(diagram, diagram.all_sides(), with_faces)

    @cached_property
    def assumptions(self) -> tuple[str, ...]:
        old = self.diagram.setting.figure.faces.written
        shapes = [Fact("Shape", face) for face in self.new_faces if face not in old]
        return tuple(map(write, (*self.diagram.orders, *(Fact(SIDE, side) for side in self.sides), *shapes)))

    def _take(self, side: str) -> None:
        if side not in self.figure.orientation.turns:
            self.figure.orientation.assume([side])
            self.sides.append(side)

    def _strokes(self) -> Iterator[Fact]:
        diagram, figure = self.diagram, self.diagram.setting.figure
        yield from (Fact("Shape", point) for point in diagram.at)
        yield from (Fact("Collinear", line) for line in diagram.lines)
        yield from (Fact("Cocircular", f"{name},{ring}".rstrip(",")) for name, ring in diagram.on_circle.items())
        yield from (Fact("Shape", face) for face in self.new_faces or figure.faces.written)
        yield from (Fact("Shape", f"{angle[:2]},{angle[1:]}") for angle in figure.lone_angles)


def _traced_faces(diagram: Drawn) -> list[str]:
    """None if strokes cross, or pass through a point, where the figure does not say so. The old faces still hold."""
    for line in diagram.lines:
        ends = diagram.at[line[0]], diagram.at[line[-1]]
        within = (point for point, place in diagram.at.items() if point not in line and plane.is_between(place, *ends))
        if any(diagram.crossings(line)) or not all(diagram.turn(line[0] + line[-1] + point) for point in within):
            return []
    if len(diagram.circles) > 1:
        return []
    strokes = Strokes(Sketch(tuple(diagram.at.items()), tuple(diagram.lines), tolerance=1e-5, complete=True))
    strokes.circles, strokes.on_circle = diagram.circles, diagram.on_circle
    return faces(strokes)
