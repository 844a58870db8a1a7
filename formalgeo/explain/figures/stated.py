"""The figure of a problem that states one, or has a sketch of one, on fitted coordinates."""

from collections.abc import Iterator, Sequence

from ...constructions.setting import DrawnSetting
from ...coordinates import plane
from ...coordinates.placement import Placement
from ...givens.setting import Setting
from ...language.terms import ANGLE as MEASURE
from ...language.terms import VARIABLE, Comparison, Fact, Statement, quantities
from ...meaning.interpretation import Interpretation
from ...proof.record import Result
from ...proof.steps import SKETCH, parse_conclusion
from ...realisation.fitting import Fit, Fitter, fit
from ...theory.model import bind, place
from ..prose import Line
from .drawing import Drawing
from .givens import Marker
from .lights import light
from .measures import Measures
from .parts import ANGLE, Part, ring, segment, uncovered
from .posing import levelling, straightened, upright
from .rendering import render
from .scene import Drawn, Scene
from .shapes import AUXILIARY, GIVEN

_UNPLACED = "No figure was found with the points in the stated order."
_APART = ("BetweenTriangle", "BetweenQuadrilateral")  # these compare shapes wherever they lie


def draw_stated(
    original: Interpretation,
    result: Result,
    setting: Setting | None = None,
    lines: Sequence[Line] = (),
    *,
    bare: bool = False,
    placement: Placement | None = None,
    answer: str = "",
) -> Drawing:
    """`setting` is the one that the `lines` speak of, after constructions. A `bare` figure shows only the problem.

    With a `placement` it is drawn on that, and an `answer` stands in place of the question mark.
    """
    setting = original if placement or setting is None else setting
    placement, to_scale = Fit(placement, True) if placement else _fitted(original, setting, result)
    if placement is None:
        return Drawing.missing(_UNPLACED, result.problem)
    setting = original if bare else setting
    at = {point: complex(placement.at[point]) for point in setting.figure.incidence.points}
    pieces = _pieces(original) if setting is original and not original.tracing and not placement.circles else []
    at = _side_by_side(original, at, pieces) if len(pieces) > 1 else at
    scene = Scene(result.problem, at, dict(placement.circles), to_scale=to_scale)
    scene.added = at.keys() - original.figure.incidence.points.keys()
    measures = Measures(setting, at, scene.circles)
    for line in original.figure.incidence.lines():
        scene.draw(at[line[0]], at[line[-1]])
    curves = [_curve(original, scene, measures, name) for name in scene.circles]
    for curve, circle in zip(curves, scene.circles.values(), strict=True):
        alike = (other.arc for other in curves if abs(other.arc.radius - circle.radius) <= scene.slack)
        scene.strokes.append(Drawn(ring(circle) if any(arc.sweep == 360 for arc in alike) else curve))
    _mark_givens(original, scene, answer)
    draw_constructions(scene, setting, at)
    light(scene, () if bare else lines, lambda line: (p for s in line.conclusion for p in measures.parts(s)))
    if tracing := original.tracing:
        sketched = {point: place for point, place in at.items() if point in tracing.at}
        middle = sum(sketched.values()) / (len(sketched) or 1)
        turn = sum(tracing.at[point] * (place - middle).conjugate() for point, place in sketched.items())
        return render(straightened(scene.moved(plane.unit(turn or 1))))
    return render(scene if len(pieces) > 1 else upright(scene))


def draw_constructions(scene: Scene, setting: Setting, at: dict[str, complex]) -> None:
    if not isinstance(setting, DrawnSetting):
        return
    before = [segment(at[line[0]], at[line[-1]]) for line in setting.diagram.setting.figure.incidence.lines()]
    for line in setting.figure.incidence.lines():
        for gap in uncovered(at[line[0]], at[line[-1]], before, scene.slack):
            scene.draw(*gap.ends, AUXILIARY)
    for fact in (fact for facts in setting.diagram.facts for fact in facts):
        if fact.predicate == "PerpendicularBetweenLine":
            scene.mark_right(Part(ANGLE, tuple(at[fact.points[i]] for i in (0, 1, 3))), AUXILIARY)


def _fitted(original: Interpretation, setting: Setting, result: Result) -> Fit:
    readings = tuple(parse_conclusion(step.conclusion)[0] for step in result.steps if step.rule == SKETCH)
    if not isinstance(setting, DrawnSetting):
        return fit(setting, readings, original.tracing)
    diagram = setting.diagram
    recorded = Placement(setting.figure, diagram.at, diagram.circles, diagram.placement.variables)
    if original.tracing or result.status != "solved":
        return Fit(recorded, True)
    return Fit(Fitter(setting, givens=(*setting.givens.values(), *readings)).redrawn(recorded), True)


def _curve(original: Interpretation, scene: Scene, measures: Measures, name: str) -> Part:
    """A circle is whole, unless its faces use one arc, and that is a sector's or no more than a semicircle."""
    circle, figure = scene.circles[name], original.figure
    edges = {edge.reverse() if edge.clockwise else edge for edge in figure.faces.left_of if edge.circle == name}
    starts, ends = {edge.start for edge in edges}, {edge.end for edge in edges}
    if original.tracing or len(starts - ends) != 1 or starts | ends != set(figure.incidence.circles[name]):
        return ring(circle)
    arc = measures.arc(name + min(starts - ends) + min(ends - starts))
    centre, start, end = arc.places
    is_sector = scene.is_drawn(centre, start) and scene.is_drawn(centre, end)
    is_closed = is_sector or (arc.arc.sweep < 180.1 and scene.is_drawn(start, end))
    return arc if is_closed else ring(circle)


def _mark_givens(original: Interpretation, scene: Scene, answer: str) -> None:
    measures, at = Measures(original, scene.points, scene.circles), scene.points
    wording = original.wording
    marker = Marker(scene, wording, measures.part_of, lambda q: q.attribute == VARIABLE, wording.unit)
    for given in original.givens.values():
        for statement in _unfolded(original, given):
            if isinstance(statement, Comparison):
                if statement.sign == "=":
                    marker.equation(statement, may_note=statement is given)
                continue
            first, *rest = statement.points.split(",")
            if statement.predicate == "ParallelBetweenLine":
                marker.parallel(*(segment(at[a], at[b]) for a, b in (first, *rest)))
            elif statement.predicate.startswith("IsAltitudeOf"):
                base = at[rest[0][1]], at[rest[0][2]]
                far = max(base, key=lambda end: abs(end - at[first[1]]))
                scene.mark_right(Part(ANGLE, (at[first[0]], at[first[1]], far)), GIVEN)
                scene.bases.append(segment(*base))
    if not isinstance(original.goal, Fact | Comparison):
        marker.goal(original.goal, answer)


def _unfolded(setting: Setting, statement: Statement, depth: int = 0) -> Iterator[Statement]:
    if setting.names.statement(statement) is None or depth > 4:
        return
    yield statement
    if isinstance(statement, Fact):
        notion = setting.theory.predicate(statement)
        means = notion.means
        if statement.predicate in ("Rectangle", "Rhombus"):
            means = means[1:]  # arrows on every side would only add clutter
        elif statement.predicate == "RegularPolygon":
            means = tuple(meaning for meaning in means if all(q.attribute != MEASURE for q in quantities(meaning)))
        for spelling in notion.spellings(statement.points):
            for meaning in means:
                yield from _unfolded(setting, place(meaning, bind(notion.parameters, spelling) or {}), depth + 1)


def _pieces(setting: Setting) -> list[str]:
    """The connected parts of the figure, if no given could fix where one lies from another."""
    givens = setting.givens.values()
    ties = [given.points for given in givens if isinstance(given, Fact) and not given.predicate.endswith(_APART)]
    pieces = [{point} for point in setting.figure.incidence.points]
    for stroke in (*setting.figure.incidence.lines(), *ties):
        joined = set().union(*(piece for piece in pieces if piece & set(stroke)))
        pieces = [piece for piece in pieces if not piece & joined] + [joined]
    return sorted("".join(sorted(piece)) for piece in pieces if piece)


def _side_by_side(setting: Setting, at: dict[str, complex], pieces: list[str]) -> dict[str, complex]:
    edge, gap = 0.0, max(plane.span(at[point] for point in piece) for piece in pieces) / 3 or 1
    moved: dict[str, complex] = {}
    for piece in pieces:
        places = [at[point] for point in piece]
        sides = [segment(at[line[0]], at[line[-1]]) for line in setting.figure.incidence.lines() if line[0] in piece]
        turn = levelling(sides, places, places, ())
        places = [place * turn for place in places]
        corner = complex(min(place.real for place in places), min(place.imag for place in places))
        moved |= {point: place - corner + edge for point, place in zip(piece, places, strict=True)}
        edge = max(moved[point].real for point in piece) + gap
    return moved
