"""What a theorem or a given says of measures, and the same said without its go-betweens."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from ...language.terms import ARC, LENGTH, Comparison, Operation, Quantity, Term, quantities, substitute
from .notes import Note
from .rearranging import collected
from .symbols import unknowns

_BY_CENTRAL_ANGLE = ("sector_area", "arc_length", "circular_segment_area")


@dataclass(frozen=True, eq=False)
class Relation:
    left: Term
    right: Term
    reason: str = ""
    needs: tuple[Note, ...] = ()
    sign: str = "="
    rule: str = ""
    points: str = ""
    quiet: bool = False  # it is given, or goes without saying
    spare: bool = False  # it follows from the others, and may be a short cut

    @cached_property
    def unknowns(self) -> list[Term]:
        return list(dict.fromkeys((*unknowns(self.left), *unknowns(self.right))))

    @cached_property
    def quantities(self) -> set[Quantity]:
        return set(quantities(self.comparison))

    @property
    def comparison(self) -> Comparison:
        return Comparison(self.sign, self.left, self.right)

    @property
    def is_equality(self) -> bool:
        """Whether it only says that two things are equal."""
        return self.sign == "=" and isinstance(self.left, Quantity) and isinstance(self.right, Quantity)

    def having(self, old: Collection[Term], new: Term, needs: tuple[Note, ...] = ()) -> "Relation":
        left, right = (substitute(side, lambda q: new if q in old else q) for side in (self.left, self.right))
        return replace(self, left=collected(left), right=collected(right), needs=(*self.needs, *needs))


def direct(relations: list[Relation], kept: Collection[Quantity]) -> list[Relation]:
    """Without the heights, diameters, scale factors and radii that only link two other things. `kept` ones stay."""
    return _equal_radii(_proportions(_without_aliases(relations, kept), kept), kept)


def _without_aliases(relations: list[Relation], kept: Collection[Quantity]) -> list[Relation]:
    for alias in relations:
        for old, new in ((alias.left, alias.right), (alias.right, alias.left)) if alias.is_equality else ():
            assert isinstance(old, Quantity)
            is_face = old.attribute == "AreaOfShape" and alias.rule.startswith("parts_of")
            others = [relation for relation in relations if relation is not alias]
            is_arc = old.attribute == ARC and alias.rule == "central_angle"
            is_arc = is_arc and all(r.rule in _BY_CENTRAL_ANGLE for r in others if old in r.quantities)
            if old not in kept and (old.attribute.startswith(("HeightOf", "DiameterOf")) or is_face or is_arc):
                renamed = [r.having([old], new, alias.needs) if old in r.quantities else r for r in others]
                return _without_aliases([r for r in renamed if r.left != r.right], kept)
    return relations


def _scaled(relation: Relation) -> tuple[Quantity, int, Term] | None:
    """The k, n and B of A = kⁿB."""
    match relation.right:
        case Operation("Mul", (Quantity(attribute, _) as factor, Quantity() as other)) if attribute.startswith("Ratio"):
            return factor, 1, other
        case Operation("Mul", (Operation("Pow", (Quantity(attribute, _) as factor, _)), Quantity() as other)):
            return (factor, 2, other) if attribute.startswith("Ratio") else None
    return None


def _proportions(relations: list[Relation], kept: Collection[Quantity]) -> list[Relation]:
    groups: dict[Term, list[tuple[Relation, int, Term]]] = {}
    exchanges = [r for r in relations if r.rule.endswith("_exchanged") and isinstance(r.left, Operation)]
    inverses = {r.left.operands[1]: r.left.operands[0] for r in exchanges if isinstance(r.left, Operation)}
    for relation in relations:
        if relation.sign == "=" and (found := _scaled(relation)):
            factor, power, other = found
            is_turned = factor in inverses and inverses[factor] not in inverses
            ratio = Operation("Div", (other, relation.left) if is_turned else (relation.left, other))
            groups.setdefault(inverses[factor] if is_turned else factor, []).append((relation, power, ratio))
    for key, group in groups.items():
        factors = {key, *(factor for factor, inverse in inverses.items() if inverse == key)}
        own = [relation for relation, _, _ in group] + [r for r in exchanges if r.quantities <= factors]
        others = [relation for relation in relations if relation not in own]
        if factors.isdisjoint(kept) and all(factors.isdisjoint(r.quantities) for r in others):
            relations = [*others, *_paired(group)]
    return relations


def _paired(group: list[tuple[Relation, int, Term]]) -> Iterator[Relation]:
    ordered = sorted(group, key=lambda entry: (-entry[1], entry[0].left[0] == LENGTH))  # type: ignore[index]
    for (first, power, ratio), (second, lesser, other) in combinations(ordered, 2):
        other = Operation("Pow", (other, Fraction(2))) if power > lesser else other
        is_spare = first is not ordered[0][0]
        yield replace(first, left=ratio, right=other, needs=(*first.needs, *second.needs), spare=is_spare)


def _equal_radii(relations: list[Relation], kept: Collection[Quantity]) -> list[Relation]:
    for radius in dict.fromkeys(relation.right for relation in relations if relation.rule == "radius"):
        own = [relation for relation in relations if relation.rule == "radius" and relation.right == radius]
        is_needed = radius in kept or any(radius in r.quantities for r in relations if r not in own)
        pairs = [
            replace(a, right=b.left, rule="equal_radii", reason="radii", spare=is_needed or a is not own[0])
            for a, b in combinations(own, 2)
        ]
        relations = [relation for relation in relations if is_needed or relation not in own] + pairs
    return relations
