"""Finding the order in which a person would use some relations, and what to call x where they lock together."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import sympy

from ...language.deadline import check_time
from ...language.terms import Comparison, Operation, Quantity, Term
from .choices import Target, choices
from .endings import Outcome, ending, restated
from .moves import Found, solved
from .notes import GIVEN, Note, in_cases, numbered
from .objections import holds, refuted
from .relations import Relation
from .symbols import Stuck, is_variable, unknowns
from .trigonometry import angle_of, other_ratios
from .working import Known, Working

_MOST_MOVES = 500
_COMPARED = 7  # choices of unknowns that succeed


class Move(NamedTuple):
    rank: tuple[float, ...]
    relation: Relation
    unknown: Term


class Planner:
    """Its work is bounded by a count, so that a proof reads the same on any machine."""

    def __init__(self, target: Target) -> None:
        self.target, self._moves = target, 0
        self.wanted = [] if target is None else _unknowns_of(target)

    def reach(self, working: Working, may_choose: bool = True) -> Outcome:
        """Raises Stuck if it finds no way."""
        while not (outcome := ending(working, self.target)):
            check_time()
            self._moves += 1
            if self._moves > _MOST_MOVES:
                raise Stuck
            if conflict := _conflict(working):
                return Outcome(conflict, (), working)
            moves = sorted(_moves(working, self.wanted), key=lambda move: move.rank)
            if moves and moves[0].rank[0] > 2 and (outcome := restated(working, self.target)):
                return outcome
            for _, relation, unknown in moves:
                with suppress(Stuck):
                    found = solved(working, relation, unknown)
                    working.pending.remove(relation)
                    break
            else:
                return restated(working, self.target) or self._choosing(working, may_choose)
            is_solved = working.is_free(unknown) and len(found.roots) > 0 and not working.symbols.free(found.roots[0])
            may_choose |= is_solved
            if not working.is_free(unknown) and len(found.roots) == 1:
                working.spent[unknown] = relation
            if outcome := self._following(working, found, relation.rule == "right_triangle_ratios"):
                return outcome
            if is_solved:
                working.forget_formulas(found.note.ancestry)
        return outcome

    def _following(
        self, working: Working, found: Found, is_acute: bool = False, ratio: Operation | None = None
    ) -> Outcome | None:
        """An outcome only if the working ends here, in a contradiction or in cases."""
        if len(found.roots) != 1:
            return self._cases(working, found, ratio) if found.roots else Outcome(found.note, (), working)
        _learn(working, found.unknown, Known(found.roots[0], found.note), ratio)
        known = [term for term in working.known if isinstance(term, Operation) and working.is_number(term)]
        for term in known:
            if not working.is_number(term.operands[0]) and term != self.target and term not in working.inverted:
                working.inverted |= {term}
                return self._following(working, angle_of(working, term, is_acute), ratio=term)
        return None

    def _cases(self, working: Working, found: Found, ratio: Operation | None) -> Outcome:
        def supposing(root: int, note: Note) -> Outcome:
            inner = working.fork()
            return self._following(inner, Found(found.unknown, [found.roots[root]], note), ratio=ratio) or self.reach(
                inner
            )

        chains = [working.chain([found.unknown], root) for root in found.roots]
        cases = [
            Note(f"If {c.text}", values=(found.note,), supposes=c.claims[0][0], about=found.note.about) for c in chains
        ]
        outcomes = [supposing(index, case) for index, case in enumerate(cases)]
        ends = tuple(case.supposes for case in cases)
        left = [index for index, outcome in enumerate(outcomes) if outcome.values]
        if all(
            o.note is case or (o.note.is_idle and case in o.note.values)
            for o, case in zip(outcomes, cases, strict=True)
        ):
            return Outcome(found.note, tuple(found.roots), working)
        if len(left) == 1:
            closed = tuple(outcome.note for outcome in outcomes if not outcome.values)
            chain = chains[left[0]]
            return supposing(
                left[0], Note(f"So {chain.text}", "the only case left", closed, ends=ends, claims=chain.claims)
            )
        values = tuple(sorted({v for outcome in outcomes for v in outcome.values}, key=working.symbols.value))
        if isinstance(self.target, Comparison):
            said = working.naming.comparison(self.target)
        else:
            said = " or ".join(working.chain([self.target], value).text for value in values if self.target is not None)
        return Outcome(in_cases(said, (outcome.note for outcome in outcomes), ends), values, working)

    def _choosing(self, working: Working, may_choose: bool) -> Outcome:
        outcomes: dict[tuple[Term, ...], Outcome] = {}
        for chosen in choices(working, self.target, self.wanted) if may_choose else ():
            with suppress(Stuck):
                outcomes[chosen] = self._in_terms_of(working, chosen)
            if len(outcomes) == _COMPARED or (outcomes and self._moves > _MOST_MOVES / 2):
                break
        if not outcomes:
            raise Stuck
        # Where the problem has a letter of its own, another is a last resort.
        dear = 4 * any(is_variable(u) and not working.is_known(u) for r in working.pending for u in r.unknowns)
        chosen = min(outcomes, key=lambda c: outcomes[c].note.length + dear * len(outcomes[c].working.letters))
        # The first to be named should be x.
        told = " ".join(
            line.statement for line in numbered([outcomes[chosen].note]) if line.statement.startswith("Let")
        )
        ordered = tuple(sorted(chosen, key=lambda unknown: told.find(f" {working.naming.term(unknown)} = ")))
        with suppress(Stuck):
            return outcomes[chosen] if ordered == chosen else self._in_terms_of(working, ordered)
        return outcomes[chosen]

    def _in_terms_of(self, working: Working, chosen: Sequence[Term]) -> Outcome:
        inner = working.fork()
        for unknown in chosen:
            inner.leave_free(unknown)
        if not isinstance(self.target, Comparison):
            inner.name([unknown for unknown in chosen if not _is_letter(working, unknown)])
        return self.reach(inner, may_choose=False)


def _learn(working: Working, unknown: Term, known: Known, ratio: Operation | None) -> None:
    if (isinstance(unknown, Quantity) and (working.is_free(unknown) or unknown not in working.known)) or not ratio:
        working.known[unknown] = known
    else:  # it is the angle of a sine, and is a formula in what is really unknown
        working.pending.append(Relation(unknown, working.symbols.term(known.value), needs=(known.note,)))
        return
    if ratio:
        with suppress(Stuck):
            for other, found in other_ratios(working, ratio):
                working.known[other] = found


def _unknowns_of(target: Term | Comparison) -> list[Term]:
    sides = target[1:] if isinstance(target, Comparison) else (target,)
    return list(dict.fromkeys(unknown for side in sides for unknown in unknowns(side)))


def _is_letter(working: Working, unknown: Term) -> bool:
    return (
        len(working.naming.term(unknown)) <= 2
        and not working.naming.term(unknown).isupper()
        and "∠" not in working.naming.term(unknown)
    )


def _free_in(working: Working, relation: Relation) -> list[Term]:
    difference = working.value(relation.left) - working.value(relation.right)
    return working.symbols.free(sympy.expand(sympy.numer(sympy.together(difference))))


def _conflict(working: Working) -> Note | None:
    """It also drops the relations that have nothing more to say."""
    for relation in list(working.pending):
        if all(map(working.is_known, relation.unknowns)):
            is_settled = not _free_in(working, relation)
            if (is_settled or relation.sign == "=") and holds(working, relation):
                working.pending.remove(relation)
            elif is_settled:
                return refuted(working, relation)
    return None


def _moves(working: Working, wanted: Sequence[Term]) -> Iterator[Move]:
    """Numbers come before formulas, and what is linear before what is not."""
    for relation in working.pending:
        missing = [unknown for unknown in relation.unknowns if not working.is_known(unknown)]
        if relation.sign != "=" or len(missing) > 1:
            continue
        known = [working.known[q].note for q in {*relation.unknowns, *relation.quantities} if q in working.known]
        length = Note("", needs=relation.needs, values=tuple(known)).length - relation.quiet + relation.spare / 4
        is_linear = _is_linear(working, relation)
        if missing:
            is_given = (
                relation.reason == GIVEN and missing[0] in (relation.left, relation.right) and not relation.is_equality
            )
            is_needless = (relation.spare and not relation.rule.endswith("_addition")) / 2
            is_number = all(working.is_number(other) for other in relation.unknowns if other != missing[0])
            length *= not (isinstance(missing[0], Operation) and missing[0] in wanted)  # it needs no angle on the way
            yield Move(
                (0 if is_number else 0.5 if is_given else 2 + is_needless if is_linear else 4, length),
                relation,
                missing[0],
            )
            continue
        free = _free_in(working, relation)
        for unknown in free:
            rank = 1 if len(free) == 1 else 3 if is_linear else 5
            yield Move((rank, length, unknown in wanted, -free.index(unknown)), relation, unknown)


def _is_linear(working: Working, relation: Relation) -> bool:
    difference = working.value(relation.left) - working.value(relation.right)
    free = [working.symbols.symbol(unknown) for unknown in working.symbols.free(difference)]
    return not free or (difference.is_polynomial(*free) and sympy.total_degree(difference, *free) <= 1)
