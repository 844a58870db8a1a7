"""A chase of lengths, ratios or squares as a chain of substitutions: CF² = CA·CB = CG²."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...checker.olympiad.meanings import Equation, Number, Segment, as_sum_of
from ...language.deadline import check_time
from ...language.formulas import SUPERSCRIPTS
from ...language.olympiad.relations import RATIOS, SQUARES, Relation
from ...language.olympiad.wording import Namer
from .grounds import size

_KEPT = 16  # orders that are followed at a time
_WIDEST = 4  # lengths on a side
Terms = dict[Segment, Number]


class Amount(NamedTuple):
    """A product of powers of lengths, times the constant; or a sum of lengths or squares."""

    terms: Terms
    constant: Number = 1


class Substitutions(NamedTuple):
    cost: float
    amounts: tuple[Amount, ...]
    order: tuple[int, ...] = ()


class Lengths:
    def __init__(self, kind: str, name: Namer, spellings: Sequence[Segment] = ()) -> None:
        """A segment is written as one of `spellings`, if it is among them."""
        self.kind, self.name = kind, name
        self._spellings = {frozenset(segment): segment for segment in reversed(spellings)}

    def starts(self, claim: Relation, equation: Equation, count: int, others: Sequence[Segment]) -> list[Substitutions]:
        """The amounts from which a chain could set out, to prove `count` times the equation."""
        plus, minus = _parts(equation)
        options: list[tuple[float, Terms]] = [(1.0 * (claim.predicate == "eqratio"), plus)]
        if self.kind == RATIOS:
            first = ordered(claim.points[:2]), ordered(claim.points[2:4])
            options += [(0.5 * ((p, m) != first), {p: 1, m: -1}) for p in plus for m in minus]
            if len(equation.terms) == 2:
                options += [(0.5, {**plus, other: -1}) for other in others if other not in equation.terms]
        amounts = ((cost, Amount({s: w * count for s, w in terms.items()})) for cost, terms in options)
        return [Substitutions(cost + self._cost(amount), (amount,)) for cost, amount in amounts]

    def chain(self, starts: list[Substitutions], premises: Sequence[tuple[Equation, Number]]) -> Substitutions:
        chains = starts
        for _ in premises:
            check_time()
            best: dict[object, Substitutions] = {}
            for longer in sorted((c for chain in chains for c in self._longer(chain, premises)), key=lambda c: c.cost):
                best.setdefault((id(longer.amounts[0]), frozenset(longer.order)), longer)
            chains = list(best.values())[:_KEPT]
        return min(chains, key=lambda chain: chain.cost)

    def _longer(self, chain: Substitutions, premises: Sequence[tuple[Equation, Number]]) -> Iterator[Substitutions]:
        last = chain.amounts[-1]
        for place, (premise, weight) in enumerate(premises):
            if place not in chain.order:
                _, own, constant = as_sum_of(self.kind, premise)
                terms = {s: w for s in {**last.terms, **own} if (w := last.terms.get(s, 0) - weight * own.get(s, 0))}
                after = Amount(terms, last.constant * Fraction(constant) ** int(weight) if self.kind == RATIOS else 1)
                cost = chain.cost + self._cost(after) + 2 * (not self.is_plain(last, after, premise))
                yield Substitutions(cost, (*chain.amounts, after), (*chain.order, place))

    def is_plain(self, before: Amount, after: Amount, premise: Equation) -> bool:
        """Whether a whole side of the premise is replaced, so that the reader can see which equation it is."""
        gone = [s for s in premise.terms if after.terms.get(s, 0) ** 2 < before.terms.get(s, 0) ** 2]
        if self.kind == RATIOS:
            return sum(math.fabs(premise.terms[segment]) for segment in gone) >= size(premise)
        return bool(gone)

    def _cost(self, amount: Amount) -> float:
        below = sum(weight < 0 for weight in amount.terms.values())
        return float(max(len(amount.terms), 2) ** 1.7 + (0 if self.kind == RATIOS else below))

    def is_readable(self, chain: Substitutions, premises: Sequence[tuple[Equation, Number]]) -> bool:
        hops = zip(chain.amounts, chain.amounts[1:], (premises[place][0] for place in chain.order), strict=False)
        if not all(self.is_plain(*hop) or self._cost(hop[1]) <= self._cost(hop[0]) or _meets(*hop) for hop in hops):
            return False
        widest = max(_WIDEST, len(chain.amounts[0].terms), len(chain.amounts[-1].terms))
        return all(len(amount.terms) <= widest for amount in chain.amounts)

    def written(self, amount: Amount) -> str:
        terms, constant = amount
        if self.kind != RATIOS:
            signed = sorted(((w < 0, self._multiple(s, max(w, -w))) for s, w in terms.items()), key=lambda t: t[0])
            text = " ".join(f"{'−' if is_minus else '+'} {term}" for is_minus, term in signed)
            return "0" if not text else text[2:] if text[0] == "+" else "−" + text[2:]
        over, under = ([self._power(s, sign * w) for s, w in terms.items() if sign * w > 0] for sign in (1, -1))
        top = str(constant.numerator) * (constant.numerator > 1 or not over) + "·".join(over)
        bottom = str(constant.denominator) * (constant.denominator > 1) + "·".join(under)
        if len(under) + (constant.denominator > 1) > 1:
            bottom = f"({bottom})"
        return top if not bottom else f"({top})/{bottom}" if len(over) > 1 else f"{top}/{bottom}"

    def _segment(self, segment: Segment) -> str:
        return "".join(map(self.name, self._spellings.get(frozenset(segment), segment)))

    def _power(self, segment: Segment, power: Number) -> str:
        return self._segment(segment) + str(power).translate(SUPERSCRIPTS) * (power != 1)

    def _multiple(self, segment: Segment, times: Number) -> str:
        term = str(times.numerator) * (times.numerator > 1) + self._power(segment, 1 + (self.kind == SQUARES))
        return term + f"/{times.denominator}" * (times.denominator > 1)

    def statement(self, equation: Equation, as_ratios: bool = False) -> str:
        """With the plainer side first."""
        plus, minus = _parts(equation)
        if len(minus) < len(plus) or (len(minus) == len(plus) and self.kind == RATIOS and equation.total < 1):
            number = 1 / Fraction(equation.total) if self.kind == RATIOS else 0
            equation = Equation(self.kind, {s: -weight for s, weight in equation.terms.items()}, number)
        return " = ".join(self.sides(equation, as_ratios))

    def sides(self, equation: Equation, as_ratios: bool) -> tuple[str, str]:
        plus, minus = _parts(equation)
        if self.kind != RATIOS:
            return self.written(Amount(plus)), self.written(Amount(minus))
        if list(equation.terms.values()) == [1, -1] * 3:  # as Menelaus and Ceva are written
            ratios = (self.written(Amount({over: 1, under: -1})) for over, under in zip(plus, minus, strict=True))
            return " · ".join(ratios), str(equation.total)
        if as_ratios and sum(plus.values()) == 2 and len(equation.terms) > 2:
            (a, b), (c, d) = ([s for s, w in side.items() for _ in range(int(w))] for side in (plus, minus))
            return self.written(Amount({a: 1, c: -1})), self.written(Amount({d: 1, b: -1}, equation.total))
        return self.written(Amount(plus)), self.written(Amount(minus, equation.total))


def _meets(before: Amount, _: Amount, premise: Equation) -> bool:
    return len(premise.terms) < 5 and not before.terms.keys().isdisjoint(premise.terms)


def _parts(equation: Equation) -> tuple[Terms, Terms]:
    plus, minus = ({s: sign * w for s, w in equation.terms.items() if sign * w > 0} for sign in (1, -1))
    return plus, minus


def ordered(ends: Sequence[str]) -> Segment:
    return min(ends), max(ends)
