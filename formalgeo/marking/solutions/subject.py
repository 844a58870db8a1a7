"""A problem, loaded for marking: its figures, and what each of its questions has for an answer."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Any

from ...coordinates.describing import described
from ...coordinates.instance import Instance
from ...engine.saturation import saturate
from ...language import description as words
from ...language.deadline import Deadline, OutOfTime
from ...language.description import Description, Given, Question, fact, measure
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Script
from ...language.olympiad.table import facts_of
from ...language.problem import Problem
from ...language.terms import ZERO, Comparison, Operation, Statement, Term, equal, evaluate, is_constant
from ...meaning.realising import interpret
from ...proof.record import Result
from ...prover.pasted.figures import figures_of
from ...prover.solver import solve_with
from ...realisation.compass.drawing import draw
from ...realisation.survey.samples import samples
from ...theory.library import Theory
from .figures import Figure, described_with, with_names
from .targets import Target, target_of

_FOR_A_VALUE, _FOR_A_CLAIM, _MOST = 8, 16, 24  # figures
_POLYGONS = "pent hex hept oct non dec hendec dodec".split()
_PROVING = 5.0  # seconds for the problem's own proof. Without one, its figures give the answer


@dataclass
class Subject:
    name: str
    text: str = ""
    figures: list[Figure] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    unit: str = ""
    script: Script | None = None
    fault: str = ""  # why it could not be read
    kept: dict[Any, Any] = field(default_factory=dict)  # work that one solution's marking leaves for the next

    @cached_property
    def points(self) -> frozenset[str]:
        named = {point for figure in self.figures for point in figure.instance.points if not point.startswith("#")}
        return frozenset(named if self.figures else "".join(re.findall(r"\b[A-Z]{2,8}\b", self.text)))

    @cached_property
    def givens(self) -> list[Statement]:
        cases = {id(figure.instance.description): figure.instance.description for figure in self.figures}
        return list(dict.fromkeys(given.statement for case in cases.values() for given in case.givens))

    @cached_property
    def numbers(self) -> frozenset[Fraction]:
        """Those that the problem states."""
        written = re.findall(r"[0-9]{1,15}(?:\.[0-9]{1,15})?", re.sub(r"(?s)\(A\).*\(B\).*", "", self.text))
        sides = (side for s in self.givens if isinstance(s, Comparison) for side in (s.left, s.right))
        written += [str(count) for count, word in enumerate(_POLYGONS, 5) if word + "agon" in self.text.lower()]
        return frozenset({*map(Fraction, written), *(abs(number) for side in sides for number in _numbers(side))})

    @property
    def is_doubtful(self) -> bool:
        """Whether its figures may be freer than was meant, since they do not bear out what it asks."""
        return not all(target.is_settled for target in self.targets)

    @cached_property
    def has_no_size(self) -> bool:
        return bool(self.figures) and all(self.figures[0].scaled(1.7).instance.holds(s) for s, *_ in self._first.givens)

    @cached_property
    def has_coordinates(self) -> bool:
        return any(f"'{words.X}'" in repr(statement) for statement in self.givens)

    @property
    def _first(self) -> Description:
        return self.figures[0].instance.description

    def remembered(self, key: Any, make: Any) -> Any:
        if key not in self.kept:
            if len(self.kept) > 5_000:
                self.kept.clear()
            self.kept[key] = make()
        return self.kept[key]


def _numbers(term: Term) -> Iterator[Fraction]:
    if isinstance(term, Fraction):
        yield term
    elif isinstance(term, Operation):
        for operand in term.operands:
            yield from _numbers(operand)


def load(problem: Problem, theory: Theory, timeout: float) -> Subject:
    """Raises InputError for a faulty problem, and OutOfTime if no figure is drawn in time."""
    deadline = Deadline(timeout)
    with deadline.running():
        if problem.script:
            instances, asked = _of_clauses(problem.script)
        else:
            instances, asked = _of_a_text(problem) if problem.questions else _of_statements(problem, theory)
    result = Result(problem=problem.name, status="timeout")
    with suppress(OutOfTime), deadline.running():
        result = solve_with(problem, theory, saturate, False, min(timeout, _PROVING))
    results = result.parts or [result] * len(asked)
    targets = [target_of(question, own, part) for (question, own), part in zip(asked, results, strict=True)]
    units = [problem.unit, *(_unit_of(question) for question, _ in asked)]
    figures = [Figure(instance) for instance in _different(instances)[:_MOST]]
    return Subject(problem.name, problem.text, figures, targets, next(filter(None, units), ""), problem.script)


def _unit_of(question: Question) -> str:
    """That of the figure's lengths, which is that of the answer unless the goal converts it."""
    wanted = question.cases[0].wanted if question.cases else None
    is_converted = isinstance(wanted, Operation) and wanted.operator == "Div" and is_constant(wanted.operands[1])
    if is_converted and isinstance(wanted, Operation) and evaluate(wanted.operands[1]) not in (2, 3, 4, 180, 360):
        return ""
    return question.unit.removesuffix("²") if question.unit not in ("°", "rad") else ""


_Drawn = tuple[list[Instance], list[tuple[Question, list[Instance]]]]


def _of_a_text(problem: Problem) -> _Drawn:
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


def _of_statements(problem: Problem, theory: Theory) -> _Drawn:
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


def _of_clauses(script: Script) -> _Drawn:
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


def _different(instances: Sequence[Instance]) -> list[Instance]:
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
