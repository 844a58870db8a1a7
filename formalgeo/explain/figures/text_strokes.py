"""The points, lines and circles that a problem in words alone draws."""

from dataclasses import replace
from itertools import combinations

from ...coordinates.instance import Instance
from ...coordinates.plane import circle_through
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Description, Given, fact, measure, names_in
from ...language.ordinary import Ordinary, shown
from ...language.terms import Fact, Quantity, Statement, quantities, rewrite
from ...meaning.bridge.incidences import lines_of
from .account import draw_circle
from .curves import curves_of
from .parts import ARC
from .scene import Drawn, Scene
from .shapes import ASKED
from .stories import is_level

_IN_LINE = (basic.COLLINEAR, basic.BETWEEN, basic.MIDPOINT)


def lines_drawn(instance: Instance) -> list[list[str]]:
    """The points of each line that is drawn, in order."""
    description, at = instance.description, instance.points
    givens = tuple(given for given in description.givens if not is_scaffold(given, description))
    # A story joins every top to every foot. Only the lines that it measures are meant.
    segments = () if is_level(description) else description.segments
    claimed = [names_in(claim) for claim in description.claims if claim[0] in _IN_LINE and instance.holds(claim)]
    graphs: dict[Statement, set[str]] = {}  # the points that meet one equation in x and y
    for statement, *_ in givens:
        axes = {q for q in quantities(statement) if q.attribute in (basic.X, basic.Y)}
        if len(axes) == 2 and len(names := {q.points for q in axes}) == 1:
            graphs.setdefault(rewrite(statement, lambda q: q._replace(points="")), set()).update(names)
    trios = ((g, [fact(basic.COLLINEAR, *trio) for trio in combinations(g, 3)]) for g in graphs.values())
    straight = [graph for graph, facts in trios if facts and all(map(instance.holds, facts))]
    lines = []
    for line in map(sorted, (*lines_of(replace(description, givens=givens, segments=segments)), *straight, *claimed)):
        end = at[max(combinations(line, 2), key=lambda ends: abs(at[ends[0]] - at[ends[1]]))[0]]
        lines.append([point for _, point in sorted((abs(at[point] - end), point) for point in line)])
    return [line for line in lines if abs(at[line[0]] - at[line[-1]]) > instance.blur]


def scene_of(instance: Instance, lines: list[list[str]], title: str) -> Scene:
    description, at = instance.description, instance.points
    circles = {shown(Ordinary(description).circle(name)): circle for name, circle in instance.circles.items()}
    scene = Scene(title, {shown(point): place for point, place in at.items()}, circles)
    scene.to_scale = instance.meets_givens()
    scene.has_axes = any(q.attribute in (basic.X, basic.Y) for g in description.givens for q in quantities(g.statement))
    for line in lines:
        scene.draw(at[line[0]], at[line[-1]])
    for curve in curves_of(instance):
        scene.strokes.append(Drawn(curve))
        centre, start, end = curve.places
        for rim in (start, end) * (start != end):
            scene.draw(centre, rim)
    for claim in (claim for claim in description.claims if claim[0] == basic.CONCYCLIC):
        if circle := circle_through([at[point] for point in names_in(claim)[:3]]):
            draw_circle(scene, circle, ASKED)
    # A point that the reader made up only to say where an arc or a graph runs has no place in the figure.
    facts = (given.statement for given in description.givens if isinstance(given.statement, Fact))
    used = {point for line in lines for point in line} if not scene.has_axes else set()
    used |= {name for each in facts if scene.has_axes for name in names_in(each)}
    used |= {centre for _, centre in description.circles}
    used |= set() if description.wanted is None else set(names_in(description.wanted))
    ends = [place for stroke in scene.strokes if stroke.part.kind == ARC for place in stroke.part.places]
    named = [place for point, place in at.items() if point not in description.hidden]
    for point in description.hidden & at.keys():
        is_twin = any(abs(at[point] - place) <= scene.slack for place in named)
        if is_twin or (point not in used and at[point] not in ends and not _is_pinned(point, description)):
            scene.unseen.add(shown(point))
    return scene


def _is_pinned(point: str, description: Description) -> bool:
    """Whether both its coordinates are given outright."""
    stated = {given.statement[1] for given in description.givens}
    return measure(basic.X, point) in stated and measure(basic.Y, point) in stated


def is_scaffold(given: Given, description: Description) -> bool:
    """Whether it only fixes a case or a made-up point, so that its segments are no part of the figure."""
    statement = given.statement
    if isinstance(statement, Fact):
        names = {*statement.points.split()}
        is_at_a_centre = len(names) == 3 and not names.isdisjoint(centre for _, centre in description.circles)
        is_made_up = (is_at_a_centre and names <= description.hidden) or (len(names) == 3 and is_level(description))
        is_told = "triangle" in given.words.lower()
        return statement.predicate in (basic.CONVEX, basic.POLYGON) and is_made_up and not is_told
    if statement.sign != "=":
        return True
    sides = statement.left, statement.right
    ends = [set(side.points.split()) for side in sides if isinstance(side, Quantity) and side[0] == basic.DISTANCE]
    apex = ends[0] & ends[1] & description.hidden if len(ends) == 2 else set()
    others = (g.statement for g in description.givens if isinstance(g.statement, Fact) and apex & {*names_in(g[0])})
    kinds = {other.predicate for other in others} - {basic.SAME_SIDE, basic.OPPOSITE_SIDES}
    return kinds == {defined.ON_CIRCLE}
