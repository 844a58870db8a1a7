"""The problem, its auxiliary points and what its proof reads from the figure, in English."""

import re
from collections.abc import Iterator, Sequence

from ...language.olympiad.relations import ANGLES, Relation, parse_relation
from ...language.olympiad.script import Clause, Script
from ...language.olympiad.table import facts_of, sentence
from ...language.olympiad.wording import Namer, in_words, way_round
from .draft import Entry
from .incidence import Incidence
from .sides import Sides

DIRECTED = "∡ABC is the directed angle from the line BA to the line BC, and ∡(AB, CD) that from AB to CD, modulo 180°."
_CLOCKS = {"sameclock": "the same way round", "oppclock": "opposite ways round"}
_CONDITIONS = {
    "between": "{1} lies between {0} and {2}",
    "npara": "{0}{1} is not parallel to {2}{3}",
    "nperp": "{0}{1} is not perpendicular to {2}{3}",
    "ncyclic": "{0}, {1}, {2}, {3} are not concyclic",
    "oppkind": "just one of ∠{0}{1}{2} and ∠{3}{4}{5} is less than 90°",
    "acute": "∠{0}{1}{2} is less than 90°",
    "anticlockwise": "{0}{1}{2} runs anticlockwise",
    "near": "which of the angles that are equal modulo 180° is meant",
    "beyond": "{1} does not lie between {0} and {2}",
    "sameinverse": "{1}{2}{3}, inverted about {0}, runs the other way round from {4}{5}{6}",
    "oppinverse": "{1}{2}{3}, inverted about {0}, runs the same way round as {4}{5}{6}",
    "samecross": "{1}{2}{3} and {5}{6}{7}, inverted about {0} and {4}, run the same way round",
    "oppcross": "{1}{2}{3} and {5}{6}{7}, inverted about {0} and {4}, run opposite ways round",
    "samekind": "∠{0}{1}{2} and ∠{3}{4}{5} are both less or both more than 90°",
    "oddoutside": "one or all of {3}, {4}, {5} lie outside the sides of △{0}{1}{2}",
}


def claim(relation: Relation, figure: Incidence, name: Namer) -> str:
    """With each angle named by its vertex, if its lines meet at a named point."""
    sides = Sides(ANGLES, figure, name)
    written = sides.as_written(relation) if relation.predicate == "eqangle" and figure.points else None
    return " = ".join(map(sides.written, written)) if written else in_words(relation, name)


def goals_of(script: Script, figure: Incidence, name: Namer) -> str:
    return ", and ".join(claim(goal, figure, name) + way_round(goal) for goal in script.goals)


def problem_in_words(script: Script, figure: Incidence, name: Namer) -> str:
    said = (_sentence(clause, name) for clause in script.clauses)
    return " ".join(f"{words}." for words in (*said, f"Prove that {goals_of(script, figure, name)}"))


def _sentence(clause: Clause, name: Namer) -> str:
    words = sentence(clause, name).replace("∠", "∡") if "directed" in sentence(clause, name) else sentence(clause, name)
    return words[0].upper() + words[1:] if re.match("(the|an?) ", words) else words


def introduced(clause: Clause, name: Namer) -> Entry:
    uses = {use.name: use for use in clause.uses}
    if uses.keys() == {"on_line", "on_bline"} and set(uses["on_line"].points) == set(uses["on_bline"].points):
        clause = clause._replace(uses=(uses["on_line"]._replace(name="midpoint"),))
    words, point = _sentence(clause, name), name(clause.new[0])
    if ", and " not in words:
        words = re.sub(rf"^{re.escape(point)} (is|lies) ", lambda _: f"Let {point} be ", words)
        which = "a" if "circle" in words else "the"
        words = re.sub(" be on (.*) and on ", rf" be {which} point where \1 meets ", words)
        words = words.replace(" be on ", " be a point on ", 1)
    return Entry(words, "construction", [], (), [Relation("points", clause.new), *facts_of(clause)])


def read_from_figure(assumptions: Sequence[str], figure: Incidence, name: Namer) -> str:
    said = list(dict.fromkeys(_conditions(list(map(parse_relation, assumptions)), figure, name)))
    return f"Read from the figure: {'; '.join(said)}." if said else ""


def _conditions(conditions: list[Relation], figure: Incidence, name: Namer) -> Iterator[str]:
    kinds = {condition.predicate for condition in conditions}
    if "diff" in kinds:
        twins = [name(c.points[0]) for c in conditions if c.predicate == "apart"]
        yield "the points used are distinct" + f", except that {', '.join(twins)} may fall on another" * bool(twins)
    if triangles := ["".join(map(name, c.points)) for c in conditions if c.predicate == "ncoll"]:
        yield f"△{', △'.join(triangles)} {'is' if len(triangles) == 1 else 'are'} not degenerate"
    for kind, way in _CLOCKS.items():
        pairs = ["{}{}{} and {}{}{}".format(*map(name, c.points)) for c in conditions if c.predicate == kind]
        if pairs:
            yield f"{pairs[0]} run {way}" + f", as do {', and '.join(pairs[1:])}" * (len(pairs) > 1)
    for predicate, points, numbers in conditions:
        if predicate == "samekind" and all(points[i + 1] in figure.line(points[i : i + 3 : 2]) for i in (0, 3)):
            yield "{1} lies between {0} and {2} just when {4} lies between {3} and {5}".format(*map(name, points))
        elif predicate in _CONDITIONS:
            yield _CONDITIONS[predicate].format(*map(name, points))
        elif predicate == "root":
            yield f"which of {numbers[-1]} angles is meant, where one is divided by {numbers[-1]}"
        elif predicate == "crossing":
            yield "the lines and circles that give the new points do cross"
        elif predicate not in ("diff", "apart", "ncoll", *_CLOCKS):
            yield in_words(Relation(predicate, points, numbers), name)
