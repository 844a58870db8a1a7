"""What is known so far in a piece of working, and formulas with that put in."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import sympy

from ...exact.numbers import size
from ...language.phrases import with_unit
from ...language.terms import VARIABLE, Comparison, Operation, Quantity, Statement, Term, quantities
from .naming import ANGLE_LETTER, COUNT, DEGREES, LETTER, NUMBER, Naming
from .notes import GIVEN, SUBSTITUTING, Note
from .relations import Relation
from .symbols import RATIOS, Expression, Stuck, Symbols, is_variable, unknowns

ABOUT = "≈"
_LONGEST_EXACT = 9  # nodes in a value with sines or nested roots, beyond which its decimal is carried on
_NOTHING = Note("", quiet=True)


class Known(NamedTuple):
    value: Expression  # a number, or a formula in the free unknowns
    note: Note


class Chain(NamedTuple):
    """Equal things, written a = b = c."""

    text: str
    claims: tuple[tuple[Statement, ...], ...]


class Working:
    def __init__(self, naming: Naming, symbols: Symbols, introductions: dict[Quantity, Note]) -> None:
        self.naming, self.symbols, self._introductions = naming, symbols, introductions
        self.known: dict[Term, Known] = {}
        self.pending: list[Relation] = []
        self.spent: dict[Term, Relation] = {}  # what gave each unknown its formula
        self.letters: frozenset[str] = frozenset()
        self.inverted: frozenset[Term] = frozenset()  # the sines and cosines whose angles have been found

    def fork(self) -> Working:
        other = copy(self)
        other.known, other.pending, other.spent = dict(self.known), list(self.pending), dict(self.spent)
        return other

    def keep_numbers_of(self, other: Working) -> None:
        """What is only known in terms of a free unknown is of no use to the next piece of working."""
        self.known = {term: other.settled(term) for term in list(other.known) if other.is_number(term)}
        self.letters, self.spent = other.letters, {}

    def forget_formulas(self, needed: Collection[Note]) -> None:
        """Once x is found, what was put in terms of it in vain is better worked out with numbers."""
        for unknown, relation in list(self.spent.items()):
            value, note = self.known[unknown]
            if self.symbols.free(value) and self.is_number(unknown) and note not in needed and not note.quiet:
                del self.known[unknown], self.spent[unknown]
                self.pending.append(relation)

    def leave_free(self, unknown: Term) -> None:
        self.known[unknown] = Known(self.symbols.symbol(unknown), _NOTHING)

    def name(self, wanted: Sequence[Term]) -> None:
        """Let AB = x."""
        spare = [letter for letter in self.naming.spare() if letter not in self.letters][: len(wanted)]
        if len(spare) < len(wanted):
            raise Stuck
        for name, term in zip(spare, wanted, strict=True):
            parts, about = self._parts_of(term), (Comparison("=", term, term),)
            letter = self.naming.letter(name, Operation("Div", (term, Fraction(parts))) if parts > 1 else term)
            self.leave_free(letter)
            note = Note(f"Let {self.naming.term(term)} = {parts if parts > 1 else ''}{name}", about=about, uncited=True)
            self.known[term] = Known(parts * self.symbols.symbol(letter), note)
        self.letters |= set(spare)

    def _parts_of(self, unknown: Term) -> int:
        """3 for AD, where AD : DB = 3 : 4 is given."""
        ratios = (self.ratio_in(r, unknown) for r in self.pending if r.reason == GIVEN and unknown in r.unknowns)
        return next((ratio.numerator for ratio in ratios if ratio), 1)

    def ratio_in(self, relation: Relation, unknown: Term) -> Fraction | None:
        """The ratio of this unknown to the other, if that is all that the relation says."""
        if relation.sign != "=" or len(relation.unknowns) != 2:
            return None
        mine, other = map(self.symbols.symbol, sorted(relation.unknowns, key=lambda each: each != unknown))
        difference = sympy.numer(sympy.together(self.symbols.of(relation.left) - self.symbols.of(relation.right)))
        a, b = difference.coeff(mine), difference.coeff(other)
        is_ratio = a.is_Rational and b.is_Rational and a * b < 0 and difference == a * mine + b * other
        return Fraction((-b / a).p, (-b / a).q) if is_ratio else None

    def is_free(self, unknown: Term) -> bool:
        return unknown in self.known and self.known[unknown].value == self.symbols.symbol(unknown)

    def is_known(self, unknown: Term) -> bool:
        if unknown in self.known or isinstance(unknown, Quantity):
            return unknown in self.known
        return all(map(self.is_number, quantities(unknown)))

    def is_number(self, term: Term) -> bool:
        return all(map(self.is_known, unknowns(term))) and not self.symbols.free(self.value(term))

    def value(self, term: Term) -> Expression:
        """With all that is known put in."""
        return self._deep(self.symbols.of(term))

    def _deep(self, expression: Expression) -> Expression:
        known = [u for u in self.symbols.free(expression) if self.is_known(u) and not self.is_free(u)]
        values = (self._deep(self.known[u].value) if u in self.known else self._ratio(u) for u in known)
        return expression.xreplace(dict(zip(map(self.symbols.symbol, known), values, strict=True)))

    def _ratio(self, ratio: Term) -> Expression:
        assert isinstance(ratio, Operation)
        angle = self.symbols.term(self.symbols.tidy(self.value(ratio.operands[0])), decimals=True)
        return self.symbols.constant(Operation(ratio.operator, (angle,)))

    def settled(self, unknown: Term) -> Known:
        """Once x is known, so is AB = 2x + 1, in a line of its own."""
        value, note = self.known[unknown]
        if not self.symbols.free(value) or not self.is_number(unknown):
            return self.known[unknown]
        formula, number = self.symbols.term(value), self.symbols.tidy(self._deep(value))
        put, values = self.put(formula)
        chain = self.chain([unknown, formula, *[put] * (not value.is_Symbol)], number)
        about = (Comparison("=", unknown, unknown),)
        told = Note(
            chain.text, SUBSTITUTING, (), (note, *values), about=about, quiet=value.is_Symbol, claims=chain.claims
        )
        self.known[unknown] = Known(number, told)
        return self.known[unknown]

    def put(self, term: Term) -> tuple[Term, tuple[Note, ...]]:
        """The term with values in place of what is known, and the notes that give them."""
        notes: list[Note] = []
        return self._put(term, notes), tuple(dict.fromkeys(notes))

    def _put(self, term: Term, notes: list[Note]) -> Term:
        if isinstance(term, Fraction) or self.is_free(term):
            return term
        if term in self.known:
            value, note = self.settled(term)
            notes.append(note)
            return self._placed(term, value, notes)
        if isinstance(term, Quantity):
            return term
        if term.operator == "Pow" and term.operands[1] == 2 and term.operands[0] in self.known:
            value, note = self.settled(term.operands[0])
            if value.has(sympy.Add) and not (value**2).has(sympy.S.Half) and value.has(sympy.S.Half):
                notes.append(note)
                return self._placed(term, sympy.expand(value**2), notes)
        parts = tuple(self._put(part, notes) for part in term.operands)
        base = term.operands[0] if term.operator == "Pow" else term
        if base != term and self.is_number(base) and not all(map(self.is_number, unknowns(base))):
            return Operation("Pow", (self._placed(base, self.symbols.tidy(self.value(base)), notes), parts[1]))
        return Operation(term.operator, parts)

    def _placed(self, term: Term, value: Expression, notes: list[Note]) -> Term:
        is_angle, free = self.naming.is_angle(term), self.symbols.free(value)
        kind = DEGREES if is_angle else COUNT if is_variable(term) else NUMBER
        if not free and self._is_long(value):
            return self.naming.put(_rounded(self.symbols.value(value)), kind, approximate=True)
        return self.naming.put(self._put(self.symbols.term(value, is_angle), notes), kind)

    def _is_long(self, number: Expression) -> bool:
        if number.is_Rational:
            return False
        is_nested = any(power.base.is_Add for power in number.atoms(sympy.Pow))
        is_inverse = "'a" in str([self.symbols.term(s) for s in number.free_symbols])
        return is_inverse or size(number) > (_LONGEST_EXACT if is_nested or number.free_symbols else 30)

    def chain(self, terms: Sequence[Term], result: Expression | None = None, of: Term | None = None) -> Chain:
        """The `result` ends it, with its unit, and with its decimal where it is hard to picture."""
        naming, terms, unit = self.naming, list(terms), ""
        degrees = any(map(naming.is_angle, terms))
        if result is not None and not self.symbols.free(result):
            exact, unit = self.symbols.term(result, degrees), naming.unit_of(terms[0] if of is None else of)
            is_exotic = self.symbols.is_exotic(result) or self._is_long(result)
            is_carried = not naming.approximate.isdisjoint(q for term in terms for q in quantities(term))
            terms += [exact] * (not is_exotic or (not is_carried and len(naming.term(exact, degrees)) <= 24))
            if is_exotic:
                terms.append(naming.put(_rounded(self.symbols.value(result)), DEGREES if degrees else NUMBER, True))
        elif result is not None:
            terms.append(self.symbols.term(result, degrees))
        # What is only the same again in another order, or with its signs of multiplication, is left out.
        alike = {_sorted(naming.term(term, degrees)): term for term in reversed(terms)}
        shown = [term for term in dict.fromkeys(terms) if term in alike.values()]
        text = naming.term(shown[0], degrees)
        for before, term in pairwise(shown):
            is_rough = not naming.approximate.isdisjoint((*quantities(before), *quantities(term)))
            written = naming.term(term, degrees)
            if term is shown[-1] and unit:
                written = with_unit(f"({written})" if " + " in written or " − " in written else written, unit)
            text += f" {ABOUT if is_rough else '='} {written}"
        return Chain(text, tuple((Comparison("=", shown[0], term),) for term in shown[1:]))

    def note(self, relation: Relation, chain: Chain, values: Iterable[Note] = ()) -> Note:
        """The line that applies a relation."""
        new = sorted(relation.quantities & self._introductions.keys())
        is_named = relation.rule == "radius" or (relation.rule == GIVEN and relation.unknowns == [relation.left])
        new = [q for q in new if not is_named and (len(self._introductions) > 1 or not self.is_number(q))]
        introduced = tuple(self._introductions[q] for q in new)
        needs = (*introduced, *relation.needs)
        if relation.quiet and relation.reason == GIVEN:
            needs += (Note(self.naming.comparison(relation.comparison), GIVEN, quiet=True),)
        about = (relation.comparison,) if not _has_letters(relation) else ()
        return Note(chain.text, relation.reason, needs, tuple(values), (), about, relation.points, claims=chain.claims)

    def stated(self, relation: Relation) -> Note:
        """The relation as it stands."""
        chain = Chain(self.naming.comparison(relation.comparison), ((relation.comparison,),))
        if relation.sign == "=" and not any(quantities(relation.right)):
            chain = self.chain([relation.left], self.symbols.of(relation.right))
        return replace(self.note(relation, chain), quiet=relation.quiet)

    def out_of_range(self, term: Term, number: float) -> str:
        """What is wrong with this value for a length, an angle or a ratio, if anything."""
        if isinstance(term, Operation):
            return "outside −1 to 1" * (term.operator in RATIOS[:2] and abs(number) > 1 + 1e-9)
        meaning = next(quantities(self.naming.meanings.get(term, term)), None) if isinstance(term, Quantity) else None
        if not isinstance(meaning, Quantity) or meaning.attribute == VARIABLE:
            return ""
        if number < 1e-9:
            return "negative" if number < -1e-9 else "zero"
        most = 180 if meaning.points in self.naming.setting.figure.orientation.turns else 360
        return f"{most}° or more" * (self.naming.is_angle(meaning) and number > most - 1e-9)


def joined(*chains: Chain, words: str = ", so ") -> Chain:
    texts = dict.fromkeys(chain.text for chain in chains)
    return Chain(words.join(texts), tuple(claim for chain in chains for claim in chain.claims))


def _sorted(formula: str) -> tuple[str, ...]:
    plain = formula.replace(" × ", " ")
    return (plain,) if "(" in plain else tuple(sorted(plain.replace(" − ", " + −").split(" + ")))


def _has_letters(relation: Relation) -> bool:
    return any(quantity.attribute in (LETTER, ANGLE_LETTER, NUMBER) for quantity in relation.quantities)


def _rounded(number: float) -> Fraction:
    """To two places, and at least four figures."""
    if not math.isfinite(number):
        raise Stuck
    least = max(2, 3 - math.floor(math.log10(abs(number) or 1)))
    tried = (Fraction(f"{number:.{places}f}") for places in range(least, least + 6))
    return next((rounded for rounded in tried if rounded.denominator > 1), Fraction(round(number)))
