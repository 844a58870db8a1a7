"""The figures of a problem of each kind, and those in which each of its questions has an answer."""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import combinations
from random import Random

from ...coordinates.describing import described
from ...coordinates.instance import Instance
from ...language import description as words
from ...language.description import Description, Given, Question, fact, measure
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Script
from ...language.olympiad.table import facts_of
from ...language.problem import Problem
from ...language.terms import ZERO, Comparison, Statement, equal
from ...meaning.realising import interpret
from ...prover.pasted.figures import figures_of
from ...realisation.compass.drawing import draw
from ...realisation.survey.samples import samples
from ...theory.library import Theory
from .figures import described_with, with_names

_FOR_A_VALUE, _FOR_A_CLAIM = 8, 16  # figures

_Drawn = tuple[list[Instance], list[tuple[Question, list[Instance]]]]


def of_a_text(problem: Problem) -> _Drawn:
    first, later, asked = [], [], []
    for question in problem.questions:
        found, own = figures_of(question), list[Instance]()
        for case, survey in zip(*found, strict=True):
            names = {name: "#" + name for name in case.hidden}
            surveyed = [i for figure in survey.figures for i in (figure.instance, figure.other) if i]
            most = _FOR_A_VALUE if case.wanted is not None else _FOR_A_CLAIM
            sampled, lettered = samples(case, most) if surveyed else [], described_with(case, names)
            own += [with_names(instance, names, lettered) for instance in (*surveyed, *sampled)]
            first += own[len(own) - len(sampled) - len(surveyed) : len(own) - len(sampled)]
        later += own
        asked.append((replace(question, cases=tuple(dict.fromkeys(i.description for i in own)) or found.cases), own))
        if found.unfixed and question.cases[0].wanted is not None:
            asked[-1] = (replace(asked[-1][0], cases=()), [])  # nothing is asked that has a value
    return first + later, asked


def of_statements(problem: Problem, theory: Theory) -> _Drawn:
    setting = interpret(problem, theory, False)
    placements, instances = setting.referee.generic_figures(_FOR_A_VALUE), []
    for placement in placements:
        try:
            instances.append(described(setting, placement))
        except KeyError:
            aimless = copy(setting)
            aimless.goal = equal(ZERO, ZERO)
            instances.append(described(aimless, placement))
    if not instances:
        return [], [(Question((), ""), [])]
    case = instances[0].description
    case = replace(case, segments=tuple((line[0], line[-1]) for line in setting.figure.incidence.lines()))
    names = {
        centre: circle if circle not in case.points else "#" + centre for circle, centre in case.circles if centre[1:]
    }
    lettered = described_with(case, names)
    instances = [with_names(instance, names, lettered) for instance in instances]
    question = Question((lettered,), problem.goal, unit=problem.unit)
    return instances, [(replace(question, cases=()), []) if setting.referee.survey.free else (question, instances)]


def of_clauses(script: Script) -> _Drawn:
    drawings = [draw(script, Random(0))]
    drawings += [draw(script, Random(seed)) for seed in range(1, _FOR_A_CLAIM if drawings[0].holds else 1)]
    names = {name: name_in_words(name) for name in drawings[0].points}
    facts = [relation for clause in script.clauses for relation in facts_of(clause)]
    givens = tuple(Given(statement, str(relation)) for relation in facts for statement in _said(relation, names))
    claims = tuple(statement for goal in script.goals for statement in _said(goal, names))
    spoken = " ".join(names[point] for goal in script.goals for point in goal.points)
    case = Description(tuple(names.values()), (), givens, claims=claims)
    instances = [Instance(case, {names[p]: at for p, at in drawing.points.items()}, {}) for drawing in drawings]
    question = Question((case,), spoken, doubtful=not drawings[0].holds)
    return instances, [(question, instances)]


def name_in_words(name: str) -> str:
    """A solution writes the point `a1` as A₁."""
    return name[0].upper() + (name[1:] if name[1:2] in ("", "'", "_") else "_" + name[1:])


def _said(relation: Relation, names: dict[str, str]) -> list[Statement]:
    """What a description can say of it."""
    kind, points = relation.predicate, [names[point] for point in relation.points]
    plain = {"para": words.PARALLEL, "perp": words.PERPENDICULAR, "midp": words.MIDPOINT}
    if kind in plain:
        return [fact(plain[kind], *points)]
    if kind in ("coll", "cyclic"):
        fixing = 2 if kind == "coll" else 3
        return [
            fact(words.COLLINEAR if kind == "coll" else words.CONCYCLIC, *points[:fixing], p) for p in points[fixing:]
        ]
    if kind == "cong":
        return [equal(measure(words.DISTANCE, *points[:2]), measure(words.DISTANCE, *points[2:]))]
    return []


def different(instances: Sequence[Instance]) -> list[Instance]:
    """A rigid figure is kept once."""
    kept: list[tuple[Instance, list[float]]] = []
    for instance in instances:
        shape = [abs(a - b) for a, b in combinations(instance.points.values(), 2)] + [*instance.values.values()]
        placed = any(isinstance(s, Comparison) and f"'{words.X}'" in repr(s) for s, *_ in instance.description.givens)
        shape += [part for place in instance.points.values() for part in (place.real, place.imag)] * placed
        alike = (
            other for twin, other in kept if twin.points.keys() == instance.points.keys() and len(other) == len(shape)
        )
        if not any(
            all(math.isclose(a, b, rel_tol=1e-7, abs_tol=1e-9) for a, b in zip(shape, o, strict=True)) for o in alike
        ):
            kept.append((instance, shape))
    return [instance for instance, _ in kept]
