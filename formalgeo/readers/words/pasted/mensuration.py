"""The formulas that the reader puts in for words such as "area". Each is noted, so that a proof can name it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from ....language.description import Formula
from ....language.terms import PI, VARIABLE, Comparison, Operation, Quantity, Statement, Term
from .arithmetic import squared, times
from .scene import Scene, plain

_ORDINALS = "first second third fourth fifth sixth".split()


def pi(s: Scene) -> Term:
    return PI if s.pi is None else s.pi


def formula(
    s: Scene,
    name: str,
    dimension: int,
    law: str,
    build: Callable[..., Term],
    *known: tuple[str, Term],
    term: Term | None = None,
) -> Term:
    """`build` is given the known terms. In the formula that a proof shows, those that are numbers have their names.

    `term` is the form in which the reader has it, if that is another.
    """
    values = tuple((called, value) for called, value in known if isinstance(value, Fraction))
    spelt = build(*(Quantity(VARIABLE, called) if (called, value) in values else value for called, value in known))
    term = build(*(value for _, value in known)) if term is None else term
    s.remember("formula", Formula(name, term, spelt, law, dimension, values))
    return term


def named(s: Scene, name: str, dimension: int, term: Term, law: str = "") -> Term:
    return formula(s, name, dimension, law, lambda: term)


def with_pi(s: Scene, name: str, dimension: int, law: str, build: Callable[[Term], Term]) -> Term:
    return formula(s, name, dimension, law, build, ("π", pi(s)))


def disc_area(s: Scene, radius: Term, whose: str = "of the circle") -> Term:
    return with_pi(s, f"area {whose}", 2, "the area of a circle", lambda π: times(π, squared(radius)))


def circumference(s: Scene, radius: Term, called: str = "the circle") -> Term:
    law = "the circumference of a circle"
    return with_pi(s, f"circumference of {called}", 1, law, lambda π: times(2, π, radius))


def formulas_in(noted: Sequence[Formula], items: Sequence[Term | Statement]) -> tuple[Formula, ...]:
    """Those that the items use, each after those that it is made of, and no two with one name."""
    table = {plain(f.term): f._replace(term=plain(f.term), spelt=plain(f.spelt)) for f in reversed(noted)}

    def used(term: Term, whole: Term | None = None) -> Iterator[Formula]:
        if term in table and term != whole and not isinstance(term, Fraction):
            yield from (*used(table[term].spelt, term), table[term])
        elif isinstance(term, Operation):
            yield from (found for part in term.operands for found in used(part, whole))

    found: list[Formula] = []
    for item in items:
        if isinstance(item, Fraction):  # a number is a formula's value only where it is what is asked for
            found += [table[item]] if item in table else []
        elif isinstance(item, Operation | Comparison):
            found += (f for term in (item[1:] if isinstance(item, Comparison) else [item]) for f in used(term))
    found = list(dict.fromkeys(found))
    return tuple(_told_apart(each, [other for other in found if other.name == each.name]) for each in found)


def _told_apart(one: Formula, alike: list[Formula]) -> Formula:
    if len(alike) == 1:
        return one
    place, (head, the, rest) = alike.index(one), one.name.partition("the ")
    if place >= len(_ORDINALS):
        return one._replace(name=f"{one.name} ({place + 1})")
    return one._replace(name=f"{head}the {_ORDINALS[place]} {rest}" if the else f"{_ORDINALS[place]} {head}")
