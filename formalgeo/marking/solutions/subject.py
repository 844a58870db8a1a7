"""A problem, loaded for marking: its figures, and what each of its questions has for an answer."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from ...engine.saturation import saturate
from ...language import description as words
from ...language.deadline import Deadline, OutOfTime
from ...language.description import Description, Question
from ...language.olympiad.script import Script
from ...language.problem import Problem
from ...language.terms import Comparison, Operation, Statement, Term, evaluate, is_constant
from ...proof.record import Result
from ...prover.solver import solve_with
from ...readers.words.pasted.quoting import quoted_in
from ...theory.library import Theory
from . import drawing
from .figures import Figure
from .targets import Target, target_of

_MOST = 24  # figures
_MAGNIFIED = 6  # by a difference, such as a sector less its triangle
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

    @cached_property
    def slack(self) -> float:
        """How far, as a share, a value may be off that is worked with those it quotes, as in "take √3 = 1.73"."""
        return _MAGNIFIED * max((abs(value / true - 1) for _, value, true in quoted_in(self.text)), default=0.0)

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
            instances, asked = drawing.of_clauses(problem.script)
        else:
            instances, asked = (
                drawing.of_a_text(problem) if problem.questions else drawing.of_statements(problem, theory)
            )
    result = Result(problem=problem.name, status="timeout")
    with suppress(OutOfTime), deadline.running():
        result = solve_with(problem, theory, saturate, False, min(timeout, _PROVING))
    results = result.parts or [result] * len(asked)
    targets = [target_of(question, own, part) for (question, own), part in zip(asked, results, strict=True)]
    units = [problem.unit, *(_unit_of(question) for question, _ in asked)]
    figures = [Figure(instance) for instance in drawing.different(instances)[:_MOST]]
    return Subject(problem.name, problem.text, figures, targets, next(filter(None, units), ""), problem.script)


def _unit_of(question: Question) -> str:
    """That of the figure's lengths, which is that of the answer unless the goal converts it."""
    wanted = question.cases[0].wanted if question.cases else None
    is_converted = isinstance(wanted, Operation) and wanted.operator == "Div" and is_constant(wanted.operands[1])
    if is_converted and isinstance(wanted, Operation) and evaluate(wanted.operands[1]) not in (2, 3, 4, 180, 360):
        return ""
    return question.unit.removesuffix("²") if question.unit not in ("°", "rad") else ""
