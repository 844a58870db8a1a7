"""One form for a problem under any letters, order of clauses and choice of constructions.

It describes what is true in a generic figure of the goal's points and those that they are built on, and where the goal
lies in that. Each point takes a colour from the colours of the points that it shares a fact with, several times over.
Two different problems may share a form, so sifting by it drops too many rather than too few.
"""

import random
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause, Script, behind
from ...olympiad.findings import notable
from ...olympiad.sorting import Points
from ...olympiad.truths import Truths
from ...realisation.compass.drawing import draw

_Colours = NDArray[np.uint64]
_ROUNDS = 3
# How many points of a fact stand together, in any order. Other goals are taken as segments.
_GROUPS = {"direct": 3, "simtrir": 3, "simtri": 3, "contri": 3, "contrir": 3}
_UNORDERED = ("coll", "cyclic", "midp", "circle")


def _stirred(colours: _Colours) -> _Colours:
    colours = (colours ^ colours >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
    return colours ^ colours >> np.uint64(29)


def _met(colours: _Colours, facts: Points, predicate: str, kind: int) -> tuple[_Colours, _Colours]:
    """The colour of each fact, and what each of its points sees of it."""
    size = facts.shape[1] if predicate in _UNORDERED else _GROUPS.get(predicate, 2)
    groups = _stirred(colours[facts].reshape(len(facts), -1, size).sum(2))
    whole = _stirred(groups.sum(1) + np.uint64(kind))
    return whole, _stirred(whole[:, None] ^ groups).repeat(size, 1)


def forms_of(points: Mapping[str, complex], goals: Sequence[Relation]) -> list[str]:
    """For each goal on a figure that has no point which it does not need."""
    facts, colours = notable(Truths(list(points.values()))), np.ones(len(points), np.uint64)
    for _ in range(_ROUNDS):
        seen = _stirred(colours)
        for kind, (predicate, instances) in enumerate(facts.items()):
            if len(instances):
                # Which way a triangle runs is no part of a problem.
                np.add.at(seen, instances, _met(colours, instances, predicate, min(kind, 5))[1])
        colours = _stirred(seen)
    places, forms = {name: place for place, name in enumerate(points)}, []
    for goal in goals:
        own = _met(colours, np.array([[places[name] for name in goal.points]]), goal.predicate, 0)[0]
        forms.append(f"{goal.predicate[:6]}-{int(colours.sum()):016x}-{int(own[0]):016x}")
    return forms


def form_of(goal: Relation, clauses: Sequence[Clause], points: Mapping[str, complex]) -> str:
    """On a figure that may have points which the goal does not need."""
    return forms_of({name: points[name] for clause in behind(goal.points, clauses) for name in clause.new}, [goal])[0]


def forms_in(script: Script) -> list[str]:
    """One for each goal."""
    points = draw(script, random.Random(0)).points
    return [form_of(goal, script.clauses, points) for goal in script.goals]
