"""Giving the solution's own letters and labels their values, from the equations that bring them in."""

import math
import re
from collections.abc import Sequence
from itertools import combinations

from ...coordinates.instance import Instance
from ...language.description import X
from ...language.terms import Comparison, quantities
from ...readers.words.solutions import labels, syntax
from ...readers.words.solutions.syntax import LABEL, LETTER, Call, Expression, Member, Name, lone_name, names_in
from .ledger import OPEN, Ledger, World
from .pools import PLAIN, polygons_of
from .roots import Equation, is_identity, roots_of, solutions_of
from .values import Rough, value_of

_MOST_VALUES, _MOST_PENDING, _MOST_UNKNOWNS = 12, 6, 3
_MOST_TRIED = 40
_CUSTOM = {
    **dict.fromkeys("hH", labels.HEIGHT),
    **dict.fromkeys("rR", labels.RADIUS),
    **dict.fromkeys("abcdlwL", labels.LENGTH),
    **dict.fromkeys("θαβγφ", syntax.ANGLE),
    "s": labels.HALF_PERIMETER,
    "K": syntax.AREA,
    "P": syntax.PERIMETER,
}
_UNKNOWNS = frozenset("xyzktuv")
_OF_FORMULAS = {0.5, 1, 2, 3, 4, 90, 180, 360}


def bind(name: Name, member: Member, anchor: Member, ledger: Ledger, adding: bool = False) -> bool | None:
    """Whether the equation gives it a value in any figure. None if it holds whatever the value."""
    found, computed = False, None
    for world in ledger.worlds:
        values = list(world.bound.get(name, ())) if adding else []
        for equation in [(own, other) for own in member.readings for other in anchor.readings][:_MOST_VALUES]:
            others = [other for other in names_in(*equation) if other != name]
            if not others and computed is not None:
                values = computed
                break
            for _, way in zip(range(_MOST_VALUES), ledger.ways(others, world), strict=False):
                if (roots := roots_of(equation, name, way, ledger.habits)) is None:
                    return None
                values += [root for root in roots if root not in values]
        world.bound[name] = computed = values[:_MOST_VALUES]
        found |= bool(values)
    return found


def postpone(equation: Equation, unknowns: Sequence[Name], ledger: Ledger) -> list[Name]:
    """Keeps an equation until others fix its unknowns. It gives those that now have values."""
    if len(unknowns) > _MOST_UNKNOWNS or any(name.kind == LABEL for name in unknowns):
        return []
    ledger.pending = [*ledger.pending, equation][-_MOST_PENDING:]
    for group in (list(unknowns), _open_in(ledger.pending, ledger)):
        system = [pair for pair in ledger.pending if {*_open_in([pair], ledger)} <= {*group}]
        if len(group) <= min(len(system), _MOST_UNKNOWNS) and _solve(system, group, ledger):
            ledger.pending = [pair for pair in ledger.pending if pair not in system]
            return group
    return []


def _open_in(equations: Sequence[Equation], ledger: Ledger) -> list[Name]:
    return [name for name in names_in(*(side for pair in equations for side in pair)) if ledger.grade(name) == OPEN]


def _solve(system: Sequence[Equation], unknowns: list[Name], ledger: Ledger) -> bool:
    others = [name for name in names_in(*(side for pair in system for side in pair)) if name not in unknowns]
    found: list[list[float]] = []
    for index, world in enumerate(ledger.worlds):
        if others or not index:
            way = next(ledger.ways(others, world), None)
            found = [] if way is None else solutions_of(system, unknowns, way, ledger.habits)
        if not (found or index):
            return False
        rough = any(numeral.places for pair in system for numeral in syntax.numerals_in(*pair))
        for place, name in enumerate(unknowns):
            world.bound[name] = [Rough(values[place], 0.01 * abs(values[place]) * rough) for values in found]
    return True


def settle_pending(ledger: Ledger) -> None:
    """An equation that is left with one unknown gives it a value."""
    for pair in list(ledger.pending):
        unknowns = _open_in([pair], ledger)
        if len(unknowns) < 2:
            ledger.pending.remove(pair)
            for name in unknowns:
                bind(name, Member((pair[0],), 0, 0), Member((pair[1],), 0, 0), ledger)


def holds_anyhow(equation: Equation, unknowns: Sequence[Name], ledger: Ledger) -> bool:
    others = [name for name in names_in(*equation) if name not in unknowns]
    way = next(ledger.ways(others, ledger.worlds[0]), None)
    return way is not None and is_identity(equation, unknowns, way, ledger.habits)


def is_general(sides: Sequence[Expression], ledger: Ledger) -> bool:
    """Whether it may be a formula in its own letters, as a² + b² = c² is."""
    names = names_in(*sides)
    is_own = any(n.kind not in (LETTER, LABEL) or n.text in _UNKNOWNS or ledger.is_measured(n) for n in names)
    return len(names) > 1 and not is_own and all(n.value in _OF_FORMULAS for n in syntax.numerals_in(*sides))


def noun_for(name: Name, ledger: Ledger) -> str:
    """What kind of measure it is, if anything says."""
    if label := name if name.kind == LABEL else ledger.entry(name).label:
        return labels.noun_of(label)
    if name.text == "s" and [len(shape) for shape in polygons_of(ledger.worlds[0].figure.instance.description)] != [3]:
        return labels.LENGTH
    if name.kind == LETTER:
        return syntax.ANGLE if name.text[0] == "∠" else _CUSTOM.get(name.text.partition("_")[0], "")
    kinds = {syntax.SEGMENT: labels.LENGTH, syntax.TRIANGLE: syntax.AREA, syntax.DIRECTED: syntax.ANGLE}
    return kinds.get(name.kind, name.kind)


def is_a_measure(name: Name, member: Member, ledger: Ledger) -> bool:
    """Whether one of its values is that of something of its kind, in some figure. For the k of 3k, 3k will do."""
    noun, expression = noun_for(name, ledger), member.likeliest
    products = [p for p in syntax.parts(expression) if isinstance(p, Call) and p.tight and p != expression]
    if re.search("slope|gradient", name.text) and (slopes := _slopes(ledger.worlds[0].figure.instance)):
        roots = ledger.worlds[0].bound.get(name, ())
        return any(abs(root.value - slope) <= root.error + 1e-6 for root in roots for slope in slopes)
    shares = _shares_in(expression, name)
    if len(shares) > 1 and not ledger.entry(name).label:
        return any(_are_measures(shares, name, world, ledger) for world in ledger.worlds)
    terms: list[Expression] = [name, *(product for product in products if names_in(product) == [name] and not noun)]
    for world in ledger.worlds[:: max(1, len(ledger.worlds) // 6)]:
        for root in world.bound.get(name, ()):
            for term in terms:
                value = value_of(term, {name: root}, ledger.habits)
                if math.isfinite(value.value) and world.figure.pools.has(noun, Rough(abs(value.value), value.error)):
                    return True
    return False


def _slopes(instance: Instance) -> list[float]:
    """Of the lines through two points, and of those square to them. There are none without coordinates."""
    equations = (s for s, *_ in instance.description.givens if isinstance(s, Comparison))
    if not any(quantity.attribute == X for equation in equations for quantity in quantities(equation)):
        return []
    named = [place for name, place in instance.points.items() if name[0] != "#"]
    steps = [(b - a) * turn for a, b in combinations(named, 2) for turn in (1, 1j)]
    return [step.imag / step.real for step in steps if abs(step.real) > 1e-9]


def _shares_in(expression: Expression, name: Name) -> list[Expression]:
    """The terms of 2x + 3x + 4x, or none if it is not such a sum."""
    if isinstance(expression, Call) and expression.operator == "Add":
        rows = [_shares_in(operand, name) for operand in expression.operands]
        return [share for row in rows for share in row] if all(rows) else []
    inner = syntax.bare(expression)
    is_a_multiple = (
        isinstance(inner, Call) and inner.tight and inner.operands[1] == name and not names_in(inner.operands[0])
    )
    return [inner] * (inner == name or is_a_multiple)


def _are_measures(shares: list[Expression], name: Name, world: World, ledger: Ledger) -> bool:
    pools, nouns = (
        world.figure.pools,
        (PLAIN, labels.EXTERIOR, syntax.AREA, syntax.ARC if world.figure.instance.circles else PLAIN),
    )
    rows = ([value_of(share, {name: root}, ledger.habits) for share in shares] for root in world.bound.get(name, ()))
    return any(all(pools.has(noun, value) for value in row) for row in rows for noun in nouns)


def may_be_of_measures(equation: Equation, unknowns: Sequence[Name], ledger: Ledger) -> bool:
    """Whether two measures of the kinds of its two unknowns can meet it. So they can, if their kinds are not known."""
    nouns = [noun_for(name, ledger) for name in unknowns]
    if len(nouns) != 2 or not all(nouns) or len(names_in(*equation)) > 2 or len(ledger.worlds) > 4:
        return True
    for pools in (world.figure.pools for world in ledger.worlds):
        for value in pools.of(nouns[0])[:_MOST_TRIED]:
            roots = roots_of(equation, unknowns[1], {unknowns[0]: Rough(value, 1e-9 * value)}, ledger.habits)
            if roots is None or any(pools.has(nouns[1], root) for root in roots):
                return True
    return not 0 < len(pools.of(nouns[0])) <= _MOST_TRIED


def lone_letter(member: Member) -> Name | None:
    name = lone_name(member.likeliest)
    return name if name and name.kind == LETTER else None
