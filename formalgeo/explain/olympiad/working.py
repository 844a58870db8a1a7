"""The rows that show an equation from its grounds."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...checker.olympiad.meanings import Equation, Number, Segment, equation_of
from ...language.olympiad.relations import ANGLES, RATIOS, Relation
from ...language.olympiad.wording import Namer, in_words
from ...proof.steps import GIVEN
from ..prose import Link
from .angles import Directed, NeedsDirected, Ordinary
from .chains import Chain, chain_of
from .grounds import Ground, Sum, as_relation, divisor, size, total
from .incidence import Incidence
from .lengths import Lengths
from .reasons import BY, PRODUCTS, fact_and_reason, simple_words
from .rows import Rows
from .sides import MOST_PAIRS, Side, Sides, as_written, is_loose


class Worked(NamedTuple):
    claim: str
    links: list[Link]
    reason: str  # why the links give the claim
    order: Sequence[int]  # of the grounds
    is_chain: bool = False  # whether the links run from one side of the claim to the other
    rows: Rows | None = None


class Working:
    def __init__(self, figure: Incidence, name: Namer, spellings: Sequence[Segment], angles: type[Directed]) -> None:
        self.figure, self.name, self._spellings = figure, name, spellings
        self._sides, self.angles = Sides(figure, angles.unnamed_vertex), angles(figure, name)

    def statement(self, relation: Relation) -> str:
        if not (equation := equation_of(relation)):
            return in_words(relation, self.name)
        if equation.kind != ANGLES:
            lengths = Lengths(equation.kind, self.name, self._spelled(relation))
            return lengths.statement(equation, relation.predicate == "eqratio")
        reduced = total(ANGLES, self.figure, (equation, 1))
        if relation.predicate in ("para", "perp"):
            return in_words(relation, self.name)
        if not reduced.terms or size(reduced) > MOST_PAIRS:
            return in_words(as_relation(reduced if reduced.terms else equation), self.name)
        if size(reduced) == 1 and reduced.total in (0, 90) and not as_written(relation):
            return simple_words(reduced, self.name)
        ends = as_written(relation) or min(
            (two for two in self._sides.splits(reduced) if two[0].pairs), key=self._awkwardness
        )
        return " = ".join(self.angles.written(list(map(self.angles.named, ends))))

    def _spelled(self, relation: Relation) -> list[Segment]:
        own = zip(relation.points[::2], relation.points[1::2], strict=False)
        return [*self._spellings, *own] if relation.predicate == "cong" else list(self._spellings)

    def _awkwardness(self, ends: tuple[Side, Side]) -> tuple[int, int]:
        pairs = ends[0].pairs + ends[1].pairs
        return sum(self._sides.is_awkward(pair) + is_loose(pair) for pair in pairs), len(ends[0].pairs)

    def stated(self, ground: Ground, relation: Relation | None = None) -> Link:
        words = self.statement(relation or as_relation(ground.equation))
        own = simple_words(ground.equation, self.name)
        is_renamed = ground.equation.kind == ANGLES and sorted(own) != sorted(words) and not ground.cites
        words = own if own and is_renamed and not ground.reason else words
        return Link(words, ground.reason or (BY if ground.cites else GIVEN), ground.cites)

    def worked(self, need: Relation, terms: Sum, kind: str, may_turn: bool = False) -> Worked:
        """`terms` add up to the need or to its reverse. If it `may_turn`, its angles may be paired another way."""
        equation = equation_of(need)
        assert equation
        count = divisor(terms) if kind in (ANGLES, RATIOS) else 1
        premises: list[tuple[Equation, Number]] = [(ground.equation, weight * count) for ground, weight in terms]
        if total(kind, self.figure, *premises, (equation, -count)).terms:
            premises = [(premise, -weight) for premise, weight in premises]
        if kind != ANGLES:
            return self._of_lengths(need, total(kind, self.figure, (equation, 1)), terms, premises, count)
        whole = [(premise, int(weight)) for premise, weight in premises]
        return self._of_angles(need, total(kind, self.figure, (equation, 1)), terms, whole, may_turn)

    def _of_angles(
        self, need: Relation, equation: Equation, terms: Sum, premises: list[tuple[Equation, int]], may_turn: bool
    ) -> Worked:
        count, in_order = divisor(terms), range(len(terms))
        is_simple = size(equation) == 1 and equation.total in (0, 90) and not as_written(need)
        if is_simple and count == 1 and all(size(p) == 1 and p.total in (0, 90) for p, _ in premises):
            return Worked(
                self.statement(need), [self.stated(g) for g, _ in terms], self._lines(equation, terms), in_order
            )
        starts = [
            Chain(cost, left.times(count), right.times(count))
            for cost, left, right in self._ends(need, equation, premises, may_turn)
        ]
        places, chain = self._chain(starts, premises, count) if count * size(equation) <= MOST_PAIRS else ([], None)
        if not chain:
            if self.angles.is_ordinary:
                raise NeedsDirected
            reason = "adding these" + f", and dividing by {count}" * (count > 1)
            return Worked(self.statement(need), [self.stated(ground) for ground, _ in terms], reason, in_order)
        rows = Rows(self._sides, self.angles, chain, [self._spelt(terms[place][0]) for place in places], not is_simple)
        claim = " = ".join(rows.said) if count == 1 and not is_simple else self.statement(need)
        is_chain = count == 1 and not (is_simple and (rows.ends[1].angles or len(rows.links) > 2 or not equation.total))
        reason = "angle chase" if count == 1 else "halving" if count == 2 else f"dividing by {count}"
        if is_simple and count == 1 and rows.ends[1].angles:
            reason = self._by_angles(rows, chain, bool(equation.total))
        return Worked(
            claim, rows.links, reason, list(dict.fromkeys(places[hop.premise] for hop in chain.hops)), is_chain, rows
        )

    def _chain(
        self, starts: list[Chain], premises: list[tuple[Equation, int]], count: int
    ) -> tuple[list[int], Chain | None]:
        """A premise that is added twice may be used at two links. It gives the place of each link's premise too."""
        found = [(list(range(len(premises))), chain_of(self._sides, starts, premises))]
        pieces = [abs(weight) // count if weight % count == 0 else 1 for _, weight in premises]
        if 1 < max(pieces, default=0) < 4:
            places = [place for place, number in enumerate(pieces) for _ in range(number)]
            parted = [(premises[place][0], premises[place][1] // pieces[place]) for place in places]
            found.append((places, chain_of(self._sides, starts, parted)))
        return min(found, key=lambda way: way[1].cost if way[1] else math.inf)

    def _spelt(self, ground: Ground) -> Ground:
        """A size of an angle is quoted, as it may be taken from another number."""
        if size(ground.equation) > 1 or ground.equation.total in (0, 90):
            return ground
        words = self.statement(as_relation(ground.equation))
        return ground._replace(reason=f"{words}: {ground.reason}" if ground.reason else words)

    def _ends(
        self, need: Relation, equation: Equation, premises: list[tuple[Equation, int]], may_turn: bool
    ) -> list[tuple[float, Side, Side]]:
        if (written := as_written(need)) and not (may_turn and size(equation) == 2):
            return [(0.0, *written)]
        beside = (
            []
            if equation.total not in (0, 90) or written
            else list(dict.fromkeys(s for premise, _ in premises for s in premise.terms))
        )
        ends = list(self._sides.splits(equation_of(need) or equation if written else equation, beside))
        ends = [(left, right) for left, right in ends if left.pairs]
        # That an angle is 0° is a poor way to say that two lines are one.
        return [
            (3.0 * (not right.pairs and not right.constant and not self._is_straight(left)), left, right)
            for left, right in ends
        ]

    def _is_straight(self, side: Side) -> bool:
        a, vertex, c = (self.figure.points[p] for p in self.figure.corner(*side.pairs[0]) or side.pairs[0][0][:1] * 3)
        return abs(a - c) > max(abs(a - vertex), abs(c - vertex))

    def _by_angles(self, rows: Rows, chain: Chain, is_right: bool) -> str:
        (one,), (other,) = (side.angles for side in rows.ends)
        third = next(a for a, b in zip(*chain.start.pairs, *chain.end.pairs, strict=True) if a == b)
        line = "".join(map(self.name, third))
        if is_right:
            is_apart = self.angles.is_ordinary and "90° −" not in rows.said[1]
            return (
                f"their angles with {line} differ by 90°" if is_apart else f"they make complementary angles with {line}"
            )
        if not isinstance(self.angles, Ordinary) or one[1] == other[1]:
            is_straight = isinstance(self.angles, Ordinary) and self.angles.are_supplementary(one, other)
            return "adjacent angles add up to 180°" if is_straight else f"both lines make the same angle with {line}"
        kind = self.angles.at_parallels(one, other)
        return f"{kind} add up to 180°" if self.angles.are_supplementary(one, other) else f"equal {kind}"

    def _lines(self, equation: Equation, terms: Sum) -> str:
        """Why a parallel or a perpendicular follows from others."""
        ends = set(map(self._sides.key, equation.terms))
        middle = [s for ground, _ in terms for s in ground.equation.terms if self._sides.key(s) not in ends]
        if len(terms) != 2 or not middle:
            return "parallels and perpendiculars"
        if equation.total:
            return "a perpendicular to one of two parallels"
        how = "perpendicular" if terms[0][0].equation.total else "parallel"
        return f"both are {how} to {''.join(map(self.name, middle[0]))}"

    def _of_lengths(
        self, need: Relation, equation: Equation, terms: Sum, premises: list[tuple[Equation, Number]], count: int
    ) -> Worked:
        lengths, claim = Lengths(equation.kind, self.name, self._spelled(need)), self.statement(need)
        others = list(dict.fromkeys(segment for premise, _ in premises for segment in premise.terms))
        chain = lengths.chain(lengths.starts(need, equation, count, others), premises)
        root = "taking square roots" if count <= 2 else "taking roots"
        if not terms:
            return Worked(claim, [Link(claim, "the same lengths")], "", (), True)
        if not lengths.is_readable(chain, premises):
            reason = (
                ("multiplying these" + f", and {root}" * (count > 1)) if equation.kind == RATIOS else "combining these"
            )
            order = sorted(chain.order, key=lambda place: -len(premises[place][0].terms))
            way = -1 if premises[order[0]][1] < 0 and terms[order[0]][0].rule in PRODUCTS else 1
            return Worked(
                claim, [self._factor(terms[at][0], way * premises[at][1]) for at in order], reason, chain.order
            )
        texts, links = list(map(lengths.written, chain.amounts)), []
        for step, place in enumerate(chain.order):
            ground = terms[place][0]
            reason = fact_and_reason(ground, self.name)
            if len(ground.equation.terms) == 2 and len(chain.amounts[step].terms) == 1 and ground.reason:
                reason = ground.reason
            elif (
                not lengths.is_plain(chain.amounts[step], chain.amounts[step + 1], ground.equation)
                and size(ground.equation) > 1
            ):
                reason = f"{self._factor(ground).statement}{': ' if ground.reason else ' '}{reason}"
            links.append(Link(f"{texts[0] * (not step)} = {texts[step + 1]}".strip(), reason, ground.cites))
        is_own = sorted(claim.split(" = ")) == sorted((texts[0], texts[-1]))
        reason = (
            root
            if count > 1 or (equation.kind != (equation_of(need) or equation).kind == RATIOS and "²" in texts[0])
            else ""
        )
        if count == 1 and need.predicate not in ("cong", "rconst") and not is_own:
            claim, is_own = f"{texts[0]} = {texts[-1]}", True
        return Worked(
            claim, links, reason or ("ratio chase" if "/" in texts[0] else "length chase"), chain.order, is_own
        )

    def _factor(self, ground: Ground, weight: Number = 1) -> Link:
        """The way round in which it is multiplied."""
        lengths = Lengths(ground.equation.kind, self.name, self._spellings)
        left, right = lengths.sides(ground.equation, ground.rule not in PRODUCTS)[:: 1 if weight > 0 else -1]
        reason = ground.reason or (BY if ground.cites else GIVEN)
        is_repeated = abs(weight) == 2 and lengths.kind == RATIOS
        return Link(f"{left} = {right}", f"taken twice, {reason}" if is_repeated else reason, ground.cites)
