"""The formulas that the reader put in, each as a variable with its name and a given that says what it is."""

import math
from dataclasses import replace
from fractions import Fraction

from ...coordinates.instance import Instance
from ...language.description import Given, variables_of
from ...language.errors import InputError
from ...language.terms import VARIABLE, Comparison, Operation, Quantity, Statement, Term, equal, substitute


def spelt_out(instance: Instance) -> Instance:
    """It says the same. Raises InputError if a formula has not the value of the term that it stands for."""
    description = instance.description
    names = {formula.term: Quantity(VARIABLE, formula.name) for formula in description.formulas}
    taken, numbers = set(variables_of(description)), dict[tuple[str, Term], Quantity]()

    def named(term: Term, whole: Term | None = None) -> Term:
        if not isinstance(term, Operation):
            return term
        if term in names and term != whole:
            return names[term]
        parts = [named(part, whole) for part in term.operands]
        if term.operator == "Mul":
            parts = [factor for part in parts for factor in _factors(part)]
        return Operation(term.operator, tuple(parts))

    def renamed(statement: Statement) -> Statement:
        if isinstance(statement, Comparison):
            return Comparison(statement.sign, named(statement.left), named(statement.right))
        return statement

    givens, values = [given._replace(statement=renamed(given.statement)) for given in description.givens], {}
    for formula in description.formulas:
        for called, value in (known for known in formula.values if known not in numbers):
            taken.add(name := called + "′" * sum(other.rstrip("′") == called for other in taken))
            numbers[called, value] = Quantity(VARIABLE, name)
            values[numbers[called, value]] = instance.measure(value)
            givens.append(Given(equal(numbers[called, value], value), ""))
        own: dict[Quantity, Term] = {Quantity(VARIABLE, known[0]): numbers[known] for known in formula.values}
        spelt = named(_with(formula.spelt, own), formula.term)
        values[names[formula.term]] = instance.measure(formula.term)
        givens.append(Given(equal(names[formula.term], spelt), "", formula.law or "its meaning"))
    wanted = description.wanted
    if wanted is not None:
        wanted = names.get(wanted, wanted) if isinstance(wanted, Fraction) else named(wanted)
    description = replace(description, givens=tuple(givens), wanted=wanted, claims=(*map(renamed, description.claims),))
    instance = replace(instance, description=description, values={**instance.values, **values})
    for stated in (given.statement for given in givens if not given.words and isinstance(given.statement, Comparison)):
        if stated.sign == "=" and not math.isclose(*map(instance.measure, stated[1:]), rel_tol=1e-6, abs_tol=1e-6):
            raise InputError("a formula is not so in the figure")
    return instance


def _with(term: Term, numbers: dict[Quantity, Term]) -> Term:
    return substitute(term, lambda quantity: numbers.get(quantity, quantity))


def _factors(term: Term) -> tuple[Term, ...]:
    return term.operands if isinstance(term, Operation) and term.operator == "Mul" else (term,)
