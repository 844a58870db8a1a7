"""The problem, its auxiliary points and what its proof reads from the figure, in English."""

from collections.abc import Sequence

from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause, Script
from ...language.olympiad.table import facts_of
from ...language.olympiad.wording import Namer, in_words, way_round
from .angles import Directed
from .draft import Entry
from .givens import Givens
from .incidence import Incidence
from .sentences import Sentences
from .sides import as_written

DIRECTED = "Angles are directed: ∡ABC is the turn from the line BA to the line BC{}, modulo 180°."
_GENERAL = ("diff", "apart", "ncoll", "npara", "nperp", "ncyclic", "crossing")


def claim(relation: Relation, figure: Incidence, name: Namer) -> str:
    """With each angle named by its vertex, if its lines meet at a named point."""
    angles = Directed(figure, name)
    written = as_written(relation) if relation.predicate == "eqangle" and figure.points else None
    return " = ".join(angles.written(list(map(angles.named, written)))) if written else in_words(relation, name)


def goals_of(script: Script, figure: Incidence, name: Namer) -> str:
    return ", and ".join(claim(goal, figure, name) + way_round(goal) for goal in script.goals)


def problem_in_words(script: Script, figure: Incidence, name: Namer) -> str:
    said = Sentences(figure, name).of(script.clauses)
    return " ".join(f"{words}." for words in (*said, f"Prove that {goals_of(script, figure, name)}"))


def introduced(clause: Clause, figure: Incidence, givens: Givens, name: Namer) -> Entry:
    use = clause.uses[0]
    if use.name == "mirror" and givens.are_radii(use.points[2], use.points[:2], figure):
        words = "Let {1}{0} be a diameter of the circle about {2}".format(*map(name, use.points))
    else:
        words = Sentences(figure, name, givens.centres).as_an_order(clause)
    return Entry(words, "", [], (), [Relation("points", clause.new), *facts_of(clause)])


def read_from_figure(assumptions: Sequence[str], has_ordinary_angles: bool) -> str:
    """One remark for them all. The record has each."""
    kinds = {text.partition(" ")[0] for text in assumptions}
    if has_ordinary_angles or kinds - {*_GENERAL, "root"}:
        said = "The points are taken to be in general position, and to lie as in the figure."
    else:
        said = "The points are taken to be in general position." * bool(kinds)
    return said + " Where a directed angle is divided, the figure shows which value is meant." * (
        "root" in kinds and not has_ordinary_angles
    )
