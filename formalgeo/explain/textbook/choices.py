"""What to call x, where no relation has only one unknown."""

from collections.abc import Sequence
from itertools import combinations

from ...language.terms import Comparison, Quantity, Term
from .symbols import is_variable
from .working import Working

_TRIED, _MOST_FREE = 14, 6


Target = Term | Comparison | None  # a value, a claim, or a contradiction


def choices(working: Working, target: Target, wanted: Sequence[Term]) -> list[tuple[Term, ...]]:
    """Sets of unknowns in terms of which others can be written until an equation is left over, the likeliest first."""
    rows = [
        ({u for u in relation.unknowns if not working.is_known(u)}, relation.spare)
        for relation in working.pending
        if relation.sign == "="
    ]
    found = dict.fromkeys(u for relation in working.pending if relation.sign == "=" for u in relation.unknowns)
    liked = [*wanted[:: -1 if isinstance(target, Comparison) else 1], *found]
    others = sorted((u for u in dict.fromkeys(liked) if not working.is_known(u)), key=lambda u: not is_variable(u))
    needed = {unknown for unknown in wanted if not working.is_known(unknown)}

    def spread(chosen: Sequence[Term]) -> tuple[set[Term], int]:
        reached, left, is_growing = set(chosen), list(rows), True
        while is_growing:
            row = next((row for row in left if len(row[0] - reached) == 1), None)
            if is_growing := row is not None:
                assert row
                reached |= row[0]
                left.remove(row)
        return reached, sum(row <= reached and bool(row) for row, spare in left)

    def serves(chosen: Sequence[Term]) -> bool:
        reached, closed = spread(chosen)
        return closed >= len(chosen) or (len(reached) == len(others) and needed <= reached)

    def grown(chosen: tuple[Term, ...]) -> tuple[Term, ...]:
        while not serves(chosen) and len(chosen) < _MOST_FREE and len(reached := spread(chosen)[0]) < len(others):
            chosen = (*chosen, max((u for u in others if u not in reached), key=lambda u: len(spread((*chosen, u))[0])))
        return chosen

    variables = tuple(u for u in others if is_variable(u))
    singles: list[tuple[Term, ...]] = [(u,) for u in others if isinstance(u, Quantity)] or [(u,) for u in others]
    pairs = [pair for pair in combinations(others[:24], 2) if pair[1] not in spread(pair[:1])[0]]
    own = [tuple(u for u in wanted if u in needed)] * isinstance(target, Comparison)
    first = [chosen for chosen in singles if serves(chosen)]
    second = [chosen for chosen in pairs if serves(chosen)]
    rest = [grown(chosen) for chosen in [*own, variables, *singles[:8]] if chosen]
    ordered = [*first[: _TRIED // 2], *rest[: len(own)], *second[: _TRIED // 3], *rest]
    return list({frozenset(chosen): chosen for chosen in ordered if serves(chosen)}.values())[:_TRIED]
