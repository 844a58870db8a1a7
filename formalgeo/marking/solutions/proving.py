"""Asking the provers about claims that are true in the figure. Only what the checker accepts counts."""

from contextlib import suppress
from dataclasses import replace

from ...coordinates.instance import Instance
from ...engine.saturation import saturate
from ...exact.numbers import Arithmetic, Rejected
from ...language.bounds import check_bounds
from ...language.deadline import Deadline, OutOfTime
from ...language.description import names_in
from ...language.errors import InputError
from ...language.terms import Comparison, Fact, Operation, Statement, Term, is_constant
from ...meaning.bridge.setting import Bridged
from ...prover.pasted.closing import Closing
from ...prover.pasted.proofs import Prover
from ...theory.library import Theory
from ..knowledge import Knowledge
from .figures import Figure
from .shapes import reading_that_holds
from .steps import Step
from .subject import Subject

_A_GLANCE, _A_LOOK = 1.0, 5.0  # seconds for one claim


class Proofs:
    """Every claim is proved from the givens, and from the definitions of the points that the solution adds."""

    def __init__(self, subject: Subject, theory: Theory, thorough: bool) -> None:
        self.subject, self.theory, self.thorough = subject, theory, thorough

    def confirm(self, step: Step) -> bool:
        """A claim that holds in only some configurations is not proved."""
        own = [
            figure
            for figure in step.figures
            if figure.is_the_problem_s and {*step.points} <= figure.instance.points.keys()
        ]
        if step.points and not all(reading_that_holds(s, figure) == s for s in step.statements for figure in own):
            return False
        return bool(step.statements) and all(self._is_proved(statement, step.figure) for statement in step.statements)

    def _is_proved(self, statement: Statement, figure: Figure | None) -> bool:
        if isinstance(statement, Comparison) and is_constant(statement.left) and is_constant(statement.right):
            return bool(self.subject.remembered(statement, lambda: _is_exact(statement)))
        if figure is None or not figure.is_the_problem_s:
            return False
        # A claim of the problem's own points needs none of the others.
        own = (
            f
            for f in self.subject.figures
            if all(figure.instance.points.get(p) == at for p, at in f.instance.points.items())
        )
        if (
            {*names_in(statement)} & figure.instance.points.keys() <= self.subject.points
            and figure.instance.values.keys() == self.subject.figures[0].instance.values.keys()
        ):
            figure = next(own, figure)
        return bool(self.subject.remembered((statement, figure, self.thorough), lambda: self._prove(statement, figure)))

    def _prove(self, statement: Statement, figure: Figure) -> bool:
        instance = figure.instance
        if any(statement == given.statement for given in instance.description.givens):
            return True
        claimed = asking(instance, statement)
        attempts = [lambda deadline: self._by_rules(statement, figure, deadline)]
        if instance.description.wanted is None:
            attempts.append(lambda _: self._by_closure(claimed))
        if self.thorough:
            attempts.append(
                lambda deadline: bool(Prover(self.subject.name, self.theory, saturate, deadline).prove(claimed))
            )
        for attempt in attempts:
            deadline = Deadline(_A_LOOK if self.thorough else _A_GLANCE)
            with suppress(InputError, Rejected, OutOfTime), deadline.running():
                if isinstance(statement, Comparison):
                    check_bounds(Operation("Sub", (statement.left, statement.right)))
                if attempt(deadline):
                    return True
        return False

    def saturated(self, figure: Figure) -> Knowledge | None:
        """All that the rules derive from the givens, which serves every later claim."""

        def derive() -> Knowledge | None:
            deadline = Deadline(_A_GLANCE)
            with suppress(InputError, OutOfTime), deadline.running():
                return Knowledge(Bridged(figure.instance, self.theory), deadline)
            return None

        found: Knowledge | None = None if self.subject.script else self.subject.remembered((figure, Knowledge), derive)
        return found

    def _by_rules(self, statement: Statement, figure: Figure, deadline: Deadline) -> bool:
        if not (knowledge := self.saturated(figure)):
            return False
        setting = knowledge.setting
        assert isinstance(setting, Bridged)
        for options in setting.claims([setting.statements.same(statement)]):
            if not any(knowledge.ask(option, deadline, deep=self.thorough) for option in options):
                return False
        return True

    def _by_closure(self, claimed: Instance) -> bool:
        closing = Closing.of(self.subject.name, claimed)
        return bool(closing and closing.prove())


def asking(instance: Instance, goal: Term | Statement) -> Instance:
    """The same figure, with another goal."""
    if isinstance(goal, Fact | Comparison):
        return replace(instance, description=replace(instance.description, wanted=None, claims=(goal,), parameters=()))
    return replace(instance, description=replace(instance.description, wanted=goal, claims=(), parameters=()))


def _is_exact(equation: Comparison) -> bool:
    with suppress(InputError, Rejected):
        arithmetic = Arithmetic()
        for side in (equation.left, equation.right):
            check_bounds(side)
        return arithmetic.equal(arithmetic.of(equation.left), arithmetic.of(equation.right))
    return False
