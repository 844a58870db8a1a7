"""The figure of an olympiad problem, on the coordinates that its record holds."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

from ...coordinates.plane import span
from ...language.olympiad.script import Script
from ...realisation.compass.redrawing import redrawn
from ...realisation.looks import awkwardness
from .account import Account, draw_circle, draw_clauses, parts_of_line
from .clauses import circle_of, circles_named, paths_of, segments_named
from .drawing import Drawing
from .lights import light
from .parts import segment
from .posing import levelling, on_its_base, upright
from .rendering import render
from .scene import Scene
from .shapes import ASKED, AUXILIARY


def draw_script(script: Script, account: Account, title: str, *, bare: bool = False) -> Drawing:
    """A `bare` figure shows only the problem."""
    if not account.figure.points:
        return Drawing.missing("No figure was drawn.", title)
    at, name = _redrawn(script, account), account.name
    own = [point for clause in script.clauses for point in clause.new]
    scene = Scene(title, {name(point): at[point] for point in (own if bare else at)})
    scene.added = scene.points.keys() - map(name, own)
    for goal in script.goals:
        # It goes through the first three points, since in a figure that refutes the goal the rest are off it.
        if circle := circle_of(goal._replace(points=goal.points[:3]) if goal.predicate == "cyclic" else goal, at):
            draw_circle(scene, circle, ASKED)
    draw_clauses(scene, script.clauses, at)
    for a, b in (pair for goal in script.goals for path in paths_of(goal) for pair in pairwise(path)):
        if abs(at[a] - at[b]) > scene.slack:
            scene.draw(at[a], at[b])
            scene.asked.append(segment(at[a], at[b]))
    if not bare:
        draw_clauses(scene, account.auxiliary, at, AUXILIARY)
        light(scene, account.lines, lambda line: parts_of_line(account, at, line.number))
    return render(_standing(scene, [at[point] for point in script.clauses[0].new]))


def _redrawn(script: Script, account: Account) -> Mapping[str, complex]:
    clauses = [*script.clauses, *account.auxiliary]
    asked = (pair for goal in script.goals for path in paths_of(goal) for pair in pairwise(path))
    points = account.figure.points
    pairs = sorted({(min(pair), max(pair)) for pair in (*segments_named(clauses), *asked)})
    lines = [(a, b) for a, b in pairs if abs(points[a] - points[b]) > 1e-7 * span(points.values())]

    def cost(at: Mapping[str, complex]) -> float:
        circles = [*circles_named(clauses, at), *filter(None, (circle_of(goal, at) for goal in script.goals))]
        return awkwardness(at, lines, dict.fromkeys(circles))

    return redrawn(clauses, points, script.goals, cost)


def _standing(scene: Scene, opening: Sequence[complex]) -> Scene:
    """The first polygon stands on a side."""
    sides = [segment(a, b) for a, b in combinations(opening, 2) if scene.is_drawn(a, b)]
    if len(opening) == 3 and opening[1] != opening[2]:
        return on_its_base(scene, *opening)
    return scene.moved(levelling(sides, opening, opening, ())) if sides else upright(scene)
