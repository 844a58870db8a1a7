"""Relations as a geometer writes them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from ..formulas import SUPERSCRIPTS
from .relations import ANGLES, RATIOS, SQUARES, SUMS, Relation

Namer = Callable[[str], str]
_Terms = list[tuple[Sequence[str], Fraction | int]]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PARTS = re.compile(r"(.)(?:_?([a-z]+))?_?([0-9]*)(['′]*)")
_FORMS = {
    "coll": "{all} are collinear",
    "cyclic": "{all} are concyclic",
    "midp": "{0} is the midpoint of {1}{2}",
    "circle": "{0} is the circumcentre of △{1}{2}{3}",
    "cong": "{0}{1} = {2}{3}",
    "para": "{0}{1} ∥ {2}{3}",
    "perp": "{0}{1} ⊥ {2}{3}",
    "rconst": "{0}{1}/{2}{3} = {number}",
    "eqratio": "{0}{1}/{2}{3} = {4}{5}/{6}{7}",
    **dict.fromkeys(("simtri", "simtrir", "direct"), "△{0}{1}{2} ∼ △{3}{4}{5}"),
    **dict.fromkeys(("contri", "contrir"), "△{0}{1}{2} ≅ △{3}{4}{5}"),
}
_WAYS_ROUND = {"direct": " with no reflection", **dict.fromkeys(("simtrir", "contrir"), " with a reflection")}


def shown(name: str) -> str:
    """`a1` as A₁, `a'` as A′ and `ia` as I_a. Brackets keep any other long name from being read as several points."""
    return _typeset(name, name[0].upper())


def _typeset(name: str, initial: str) -> str:
    if not (parts := _PARTS.fullmatch(name)):
        return f"[{name}]"
    _, letters, digits, primes = parts.groups()
    return initial + (f"_{letters}" if letters else "") + digits.translate(_SUBSCRIPTS) + "′" * len(primes)


def namer(names: Iterable[str]) -> Namer:
    """Like `shown`, but names that it would confuse keep their own case, or else their own spelling."""
    looks = {name: shown(name) for name in names}
    for plainer in (lambda name: _typeset(name, name[0]), "[{}]".format):
        counts = Counter(looks.values())
        looks |= {name: plainer(name) for name, look in looks.items() if counts[look] > 1}
    return lambda name: looks.get(name) or shown(name)


def angle_in_words(first: Sequence[str], second: Sequence[str]) -> str:
    """From one line to another, each given by two spelled points."""
    if len(shared := set(first) & set(second)) == 1:
        (a,), (vertex,), (c,) = set(first) - shared or shared, shared, set(second) - shared or shared
        return f"∡{a}{vertex}{c}"
    return f"∡({''.join(first)}, {''.join(second)})"


def in_words(relation: Relation, name: Namer = shown) -> str:
    predicate, points, numbers = relation
    names = list(map(name, points))
    ends = list(zip(names[::2], names[1::2], strict=False))
    if predicate in SUMS:
        terms: _Terms = [(pair, weight) for pair, weight in zip(ends, numbers, strict=False) if pair[0] != pair[1]]
        return _angles(terms, numbers[-1]) if predicate == ANGLES else _balance(predicate, terms, numbers[-1])
    if predicate == "eqangle":
        return f"{angle_in_words(*ends[:2])} = {angle_in_words(*ends[2:])}"
    if predicate == "aconst":
        return f"{angle_in_words(*ends)} = {degrees(numbers[0])}"
    form = _FORMS.get(predicate)
    return form.format(*names, all=", ".join(names), number=(*numbers, "")[0]) if form else str(relation)


def way_round(goal: Relation) -> str:
    """What follows a goal's words, if it asks that two triangles lie a certain way round."""
    return _WAYS_ROUND.get(goal.predicate, "")


def degrees(size: Fraction | int) -> str:
    return exact_degrees(size % 180)


def exact_degrees(size: Fraction | int) -> str:
    return f"{size}°" if size.denominator == 1 else f"{float(size):g}°" if 100 % size.denominator == 0 else f"({size})°"


def times(weight: Fraction | int, term: str) -> str:
    return term if weight == 1 else f"{weight}{term}" if weight.denominator == 1 else f"({weight}){term}"


def _angles(terms: _Terms, total: Fraction | int) -> str:
    """Each line that is taken away is paired with one that is added, at a vertex if it can be."""
    angles = []
    weights = {index: weight for index, (_, weight) in enumerate(terms)}
    while ways := [(i, j) for i in weights for j in weights if weights[i] < 0 < weights[j]]:
        i, j = max(ways, key=lambda way: not set(terms[way[0]][0]).isdisjoint(terms[way[1]][0]))
        count = min(-weights[i], weights[j])
        weights[i], weights[j] = weights[i] + count, weights[j] - count
        angles.append(times(count, angle_in_words(terms[i][0], terms[j][0])))
    return f"{' + '.join(angles) or '0°'} = {degrees(total)}"


def _balance(kind: str, terms: _Terms, total: Fraction | int) -> str:
    """With no minus sign and no quotient."""
    merged: dict[frozenset[str], tuple[str, Fraction | int]] = {}
    for pair, weight in terms:
        segment, before = merged.get(frozenset(pair), ("".join(pair), 0))
        merged[frozenset(pair)] = segment, before + weight
    sides = [[(segment, sign * w) for segment, w in merged.values() if sign * w > 0] for sign in (1, -1)]
    if kind == RATIOS:
        left, right = ("·".join(s + str(w).translate(SUPERSCRIPTS) * (w != 1) for s, w in side) for side in sides)
        return f"{times(total.denominator, left or '1')} = {times(total.numerator, right or '1')}"
    return " = ".join(" + ".join(times(w, s + "²" * (kind == SQUARES)) for s, w in side) or "0" for side in sides)
