"""Running plans against a figure, its facts and its algebra. All forks of a state share one matcher."""

from collections.abc import Iterable, Mapping

from ..figure.relations import RELATIONS
from ..language.terms import Fact
from ..setting.setting import Setting
from ..theory.model import Rule, place
from .algebra import Algebra
from .plans import Formula, HasValue, Join, Plan, SameValue, Side, Slot, Step, Test, Unless
from .polynomials import Polynomial, accumulate
from .symbols import Constraint, Symbols
from .tolerance import close

Index = dict[str, list[tuple[str, str]]]  # from bound points to new points and the whole member
Facts = Mapping[str, Mapping[str, int]]  # predicate, spelling, node


class Matcher:
    def __init__(self, setting: Setting) -> None:
        self.figure = setting.figure
        self.names = setting.names
        self.symbols = Symbols(setting.names)
        self.applications = 0
        self._fixed: dict[Rule, list[str]] = {}
        self._members: dict[tuple[str, int], list[str]] = {}
        self._indexes: dict[tuple[str, str, tuple[int, ...]], Index] = {}

    def matches(self, rule: Rule, plan: Plan, facts: Facts, algebra: Algebra, done: Iterable[str]) -> list[str]:
        if rule not in self._fixed:
            self._fixed[rule] = self.run(plan, plan.fixed, [","], facts, algebra)
        found = self._fixed[rule]
        if done and found and len(found[0]) == len(plan.letters):
            found = [match for match in found if match not in done]
        return self.run(plan, plan.steps, found, facts, algebra)

    def run(self, plan: Plan, steps: Iterable[Step], found: list[str], facts: Facts, algebra: Algebra) -> list[str]:
        for step in steps:
            if not found:
                break
            if isinstance(step, Join):
                found = self._join(step, found, facts, algebra)
            elif isinstance(step, Test) and step.in_figure:
                holds, figure, template = RELATIONS[step.relation].holds, self.figure, step.template
                found = [match for match in found if holds(figure, template.translate(match))]
            elif isinstance(step, Test):
                known = facts.get(step.relation, ())
                found = [match for match in found if step.template.translate(match) in known]
            elif isinstance(step, SameValue):
                left, right = self._keys(step.left, found, algebra), self._keys(step.right, found, algebra)
                found = [match for match, a, b in zip(found, left, right, strict=True) if a and a == b]
            elif isinstance(step, HasValue):
                values = zip(found, map(algebra.linear.value, self._unknowns(step.slot, found)), strict=True)
                found = [m for m, v in values if v is not None and (step.value is None or close(v, step.value))]
            elif isinstance(step, Unless):
                excluded = set(self.run(plan, (step.test,), found, facts, algebra))
                found = [match for match in found if match not in excluded]
            else:
                tests = ((match, self.constraint(step, plan, match)) for match in found)
                found = [match for match, test in tests if test and algebra.follows(test) is not None]
        return found

    def constraint(self, formula: Formula, plan: Plan, match: str) -> Constraint | None:
        """The formula at these points, or None if the figure lacks one of its quantities."""
        strict = formula.comparison.sign == ">"
        if formula.terms is None:
            placed = place(formula.comparison, dict(zip(map(ord, plan.letters), match, strict=False)))
            named = None if isinstance(placed, Fact) else self.names.comparison(placed)
            return named and self.symbols.constraint(named.left, named.right, strict)
        unknowns = []
        for attribute, template, function in formula.slots:
            unknown = self.symbols.spellings(attribute)[template.translate(match)]
            if not unknown:
                return None
            unknowns.append(self.symbols.ratios_of(unknown)[function == "Cos"] if function else unknown)
        polynomial: Polynomial = {}
        for slots, value in formula.terms:
            monomial = (unknowns[slots[0]],) if len(slots) == 1 else tuple(sorted([unknowns[slot] for slot in slots]))
            accumulate(polynomial, monomial, value)
        return Constraint(polynomial, strict=strict)

    def _unknowns(self, slot: Slot, found: list[str]) -> list[int]:
        spellings, template = self.symbols.spellings(slot.attribute), slot.template
        return [spellings[template.translate(match)] for match in found]

    def _keys(self, side: Side, found: list[str], algebra: Algebra) -> list[str]:
        """Empty for a match whose quantity is not in the figure."""
        if len(side) == 1:
            return [algebra.key(unknown) if unknown else "" for unknown in self._unknowns(side[0], found)]
        pairs = zip(self._unknowns(side[0], found), self._unknowns(side[1], found), strict=True)
        return [algebra.ratio_key(top, bottom) if top and bottom else "" for top, bottom in pairs]

    def _join(self, join: Join, found: list[str], facts: Facts, algebra: Algebra) -> list[str]:
        index = self._figure_index(join) if join.in_figure else _index(join, facts.get(join.relation, ()))
        if not join.bound_sides:
            return [match + new for match in found for new, _ in index.get(join.key.translate(match), ())]
        entries = [(key, new, member) for key, group in index.items() for new, member in group]
        members = [member for _, _, member in entries]
        hashed: dict[tuple[str, ...], list[str]] = {}
        member_keys = zip(*(self._keys(side, members, algebra) for side in join.member_sides), strict=True)
        for (key, new, _), keys in zip(entries, member_keys, strict=True):
            if all(keys):
                hashed.setdefault((key, *keys), []).append(new)
        bound_keys = zip(*(self._keys(side, found, algebra) for side in join.bound_sides), strict=True)
        return [
            match + new
            for match, keys in zip(found, bound_keys, strict=True)
            for new in hashed.get((join.key.translate(match), *keys), ())
        ]

    def _figure_index(self, join: Join) -> Index:
        name = join.relation, join.pattern, join.key_places
        if name not in self._indexes:
            size = join.relation, len(join.pattern)
            if size not in self._members:
                members = RELATIONS[join.relation].members
                self._members[size] = list(members(self.figure, len(join.pattern))) if members else []
            self._indexes[name] = _index(join, self._members[size])
        return self._indexes[name]


def _index(join: Join, members: Iterable[str]) -> Index:
    index: Index = {}
    key, new = "".join(map(chr, join.key_places)), "".join(map(chr, join.new_places))
    for member in members:
        if len(member) == len(join.pattern) and join.pattern.translate(member) == member:
            index.setdefault(key.translate(member), []).append((new.translate(member), member))
    return index
