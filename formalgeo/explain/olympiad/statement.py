"""The problem, its auxiliary points and what its proof reads from the figure, in English."""

import re
from collections.abc import Iterator, Sequence

from ...language.olympiad.relations import ANGLES, Relation, parse_relation
from ...language.olympiad.script import Clause, Script
from ...language.olympiad.table import facts_of, sentence
from ...language.olympiad.wording import Namer, in_words
from .draft import Entry
from .incidence import Incidence
from .sides import Sides

DIRECTED = "∡ABC is the directed angle from the line BA to the line BC, and ∡(AB, CD) that from AB to CD, modulo 180°."
_CONDITIONS = {
    "between": "{1} lies between {0} and {2}",
    "npara": "{0}{1} is not parallel to {2}{3}",
    "nperp": "{0}{1} is not perpendicular to {2}{3}",
    "ncyclic": "{0}, {1}, {2}, {3} are not concyclic",
    "sameclock": "{0}{1}{2} and {3}{4}{5} run the same way round",
    "oppclock": "{0}{1}{2} and {3}{4}{5} run opposite ways round",
    "samekind": "∠{0}{1}{2} and ∠{3}{4}{5} are both less or both more than 90°",
    "oddoutside": "one or all of {3}, {4}, {5} lie outside the sides of △{0}{1}{2}",
}


def claim(relation: Relation, figure: Incidence, name: Namer) -> str:
    """With each angle named by its vertex, if its lines meet at a named point."""
    sides = Sides(ANGLES, figure, name)
    written = sides.as_written(relation) if relation.predicate == "eqangle" and figure.points else None
    return " = ".join(map(sides.written, written)) if written else in_words(relation, name)


def goals_of(script: Script, figure: Incidence, name: Namer) -> str:
    return ", and ".join(claim(goal, figure, name) for goal in script.goals)


def problem_in_words(script: Script, figure: Incidence, name: Namer) -> str:
    said = (_sentence(clause, name) for clause in script.clauses)
    return " ".join(f"{words}." for words in (*said, f"Prove that {goals_of(script, figure, name)}"))


def _sentence(clause: Clause, name: Namer) -> str:
    words = sentence(clause, name).replace("∠", "∡") if "directed" in sentence(clause, name) else sentence(clause, name)
    return words[0].upper() + words[1:] if re.match("(the|an?) ", words) else words


def introduced(clause: Clause, name: Namer) -> Entry:
    words, point = _sentence(clause, name), name(clause.new[0])
    if ", and " not in words:
        words = re.sub(rf"^{re.escape(point)} (is|lies) ", lambda _: f"Let {point} be ", words)
        words = words.replace(" be on ", " be a point on ", 1)
    return Entry(words, "construction", [], (), [Relation("points", clause.new), *facts_of(clause)])


def read_from_figure(assumptions: Sequence[str], figure: Incidence, name: Namer) -> str:
    said = list(dict.fromkeys(_conditions(list(map(parse_relation, assumptions)), figure, name)))
    return f"Read from the figure: {'; '.join(said)}." if said else ""


def _conditions(conditions: list[Relation], figure: Incidence, name: Namer) -> Iterator[str]:
    kinds = {condition.predicate for condition in conditions}
    if "diff" in kinds:
        twins = [", ".join(map(name, c.points[:1])) for c in conditions if c.predicate == "apart"]
        yield "the points are distinct" + f", except that {', '.join(twins)} may fall on another" * bool(twins)
    if triangles := ["".join(map(name, c.points)) for c in conditions if c.predicate == "ncoll"]:
        yield f"{', '.join(triangles)} {'is a true triangle' if len(triangles) == 1 else 'are true triangles'}"
    for predicate, points, numbers in conditions:
        if predicate == "samekind" and all(points[i + 1] in figure.line(points[i : i + 3 : 2]) for i in (0, 3)):
            yield "{1} lies between {0} and {2} just when {4} lies between {3} and {5}".format(*map(name, points))
        elif predicate in _CONDITIONS:
            yield _CONDITIONS[predicate].format(*map(name, points))
        elif predicate == "root":
            yield f"which of the {numbers[-1]} values an angle takes when it is divided by {numbers[-1]}"
        elif predicate == "crossing":
            yield "the lines and circles that give the new points do cross"
        elif predicate not in ("diff", "apart", "ncoll"):
            yield in_words(Relation(predicate, points, numbers), name)
