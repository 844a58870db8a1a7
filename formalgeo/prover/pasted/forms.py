"""From a proved value to the whole numbers of the form in which a text writes it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

import sympy

from ...exact.numbers import Arithmetic
from ...language.answers import parse_formula
from ...language.description import Question
from ...language.phrases import in_notation
from ...language.terms import Operation, Quantity, Term, is_constant, quantities
from ...proof.record import Result

_MOST_TERMS = 4


def in_form(result: Result, question: Question) -> Result:
    """The proof of the value becomes the record's one configuration."""
    if question.form is None or result.status not in ("solved", "ambiguous"):
        return result
    unanswered = Result(problem=result.problem, status="unsolved", reading=result.reading)
    if result.status == "ambiguous":
        return replace(unanswered, message=f"{result.message} So the letters of its form are not fixed.")
    form, asked = question.form
    value = parse_formula(result.answer or "")
    found = list(_letters(_expression(form), Arithmetic().of(value))) if is_constant(value) else []
    answers = {_expression(asked).subs({sympy.Symbol(k, positive=True): n for k, n in own.items()}) for own in found}
    if len(answers) != 1:
        return replace(
            unanswered,
            message=f"The value is {in_notation(result.answer or '')}, which does not fix the letters of its form.",
        )
    answer = answers.pop()
    choices = [letter for letter, term in question.choices if is_constant(term) and Arithmetic().of(term) == answer]
    letters = ", ".join(f"{letter} = {number}" for letter, number in sorted(found[0].items()))
    return replace(
        unanswered,
        status="solved",
        answer=str(answer),
        value=float(answer),
        choice=choices[0] if len(choices) == 1 else None,
        checked=result.checked,
        arithmetic=result.arithmetic,
        warnings=result.warnings,
        applications=result.applications,
        configurations=(replace(result, choice=None),),
        message=f"The value is {in_notation(result.answer or '')}, so {letters}, and the answer is {answer}.",
    )


def _expression(term: Term) -> sympy.Expr:
    if isinstance(term, Quantity):
        return sympy.Symbol(term.points, positive=True)
    if not isinstance(term, Operation) or not any(quantities(term)):
        return Arithmetic().of(term)
    first, *rest = map(_expression, term.operands)
    match term.operator:
        case "Add" | "Sub":
            return first + sum(rest) * (1 if term.operator == "Add" else -1)
        case "Mul":
            return first * math.prod(rest)
        case "Div":
            return first / rest[0]
        case "Sqrt":
            return sympy.sqrt(first)
    return -first if term.operator == "Neg" else sympy.nan


def _letters(form: sympy.Expr, value: sympy.Expr) -> Iterator[dict[str, int]]:
    """Each way to match the terms of the two, with positive letters, the least denominators and the least radicands."""
    terms, parts = (sympy.Add.make_args(sympy.expand(sympy.radsimp(e) if e.is_number else e)) for e in (form, value))
    for order in permutations(parts) if len(terms) == len(parts) <= _MOST_TERMS else ():
        numbers: dict[sympy.Symbol, sympy.Expr] = {}
        shares = []
        for term, part in zip(terms, order, strict=True):
            constant, letters = term.as_independent(*form.free_symbols, as_Add=False)
            powers = {power: letter for letter, power in letters.as_powers_dict().items() if letter.is_Symbol}
            share = part / constant
            if (root := powers.get(sympy.S.Half)) and 1 in powers:
                share, surd = share.as_coeff_Mul()
                numbers[root] = surd**2
            shares.append((share, powers))
            if below := powers.get(-1):
                numbers[below] = sympy.ilcm(numbers.get(below, 1), sympy.denom(share.as_coeff_Mul()[0]))
        for share, powers in shares:
            whole = share * numbers.get(powers.get(-1), 1)
            if letter := powers.get(1) or powers.get(sympy.S.Half):
                numbers[letter] = whole if 1 in powers else whole**2
        numbers = {letter: sympy.S(number) for letter, number in numbers.items()}
        is_whole = numbers.keys() == form.free_symbols and all(n.is_Integer and n > 0 for n in numbers.values())
        if is_whole and sympy.expand(form.subs(numbers) - sum(parts)) == 0:
            yield {letter.name: int(number) for letter, number in numbers.items()}
