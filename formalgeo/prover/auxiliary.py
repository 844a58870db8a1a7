"""Best-first search for the constructions after which saturation reaches the goal."""

import heapq
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice
from math import log

from ..constructions.drawn import NEAR, Drawn
from ..constructions.kinds import KINDS, Construction
from ..engine.state import State
from ..exact.numbers import Rejected
from ..language.deadline import Deadline, OutOfTime
from ..language.errors import InputError
from ..language.phrases import in_notation, series
from ..language.watching import tell
from ..proof.record import Result
from .board import Board, NoDiagram, configurations
from .candidates import candidates, with_crossings

# The cost of each candidate on a diagram that saturation failed on: minus the logarithm of its probability.
Ranker = Callable[[Drawn, State, Sequence[Construction]], Sequence[float]]
_Waiting = tuple[float, int, int, Drawn, Construction]  # cost, arrival, depth, and what to draw on what


@dataclass(frozen=True)
class ConstructionSearch:
    """What a solver falls back on. A sequence of constructions costs the sum of their costs."""

    rank: Ranker
    most_drawn: int = 3
    most_tries: int = 300

    def __call__(self, state: State, unsolved: Result, deadline: Deadline) -> Result:
        tries, proofs = 0, []
        try:
            for measured in configurations(state.setting):
                found = None
                for found in islice(self._results(Board(state.setting, deadline, measured), state), self.most_tries):
                    tries += 1
                    tell(f"Trying auxiliary lines: {tries:,} so far")
                    if found:
                        break
                if not found:
                    raise NoDiagram(f"None of {tries} auxiliary constructions helped.")
                proofs.append(found)
            return replace(_together(proofs), constructions_tried=tries)
        except NoDiagram as reason:
            note = str(reason)
        except OutOfTime:
            unsolved, note = replace(unsolved, status="timeout"), f"Time ran out after {tries} auxiliary constructions."
        return replace(unsolved, message=f"{unsolved.message} {note}".strip(), constructions_tried=tries)

    def _results(self, board: Board, start: State) -> Iterator[Result | None]:
        waiting: list[_Waiting] = []
        arrivals, seen = count(), set()

        def offer(diagram: Drawn, state: State, cost: float, depth: int) -> None:
            found = candidates(diagram) if depth < self.most_drawn else []
            for construction, more in zip(found, self.rank(diagram, state, found) if found else (), strict=True):
                heapq.heappush(waiting, (cost + more, next(arrivals), depth + 1, diagram, construction))

        offer(board.diagram, start, 0.0, 0)
        while waiting:
            board.deadline.check()
            cost, _, depth, before, construction = heapq.heappop(waiting)
            with suppress(InputError, Rejected):
                diagram = with_crossings(before, construction)
                if (content := _content(diagram)) in seen:
                    continue
                seen.add(content)
                trial = board.attempt(diagram)
                yield trial.result and board.finish(trial)
                offer(diagram, trial.state, cost, depth)


@dataclass(frozen=True)
class FixedOrder:
    """The ranker with no network: each kind has a fixed share, spread evenly over its candidates."""

    shares: Mapping[str, float]
    # Added for each construction: a large one tries every single before any pair, and one below 0 pairs first.
    step: float = 0.0

    def __call__(self, diagram: Drawn, state: State, found: Sequence[Construction]) -> list[float]:
        kinds = [construction.kind for construction in found]
        return [self.step - log(self.shares[kind] / kinds.count(kind)) for kind in kinds]


# The fixed order that answers most. Join, Radius, Perpendicular, Parallel, Midpoint and Meet each have about their
# share of the helpers in training.
SINGLES_FIRST = FixedOrder(dict(zip(KINDS, (0.4, 0.28, 0.02, 0.13, 0.01, 0.16), strict=True)), 100.0)


def _together(proofs: list[Result]) -> Result:
    """One proof for each configuration. Nothing proves that there is no further one."""
    if len(proofs) == 1:
        return proofs[0]
    answers = tuple(proof.answer or "" for proof in proofs)
    return Result(
        problem=proofs[0].problem,
        status="ambiguous",
        answers=answers,
        values=tuple(proof.value or 0.0 for proof in proofs),
        checked=True,
        arithmetic="exact" if all(proof.arithmetic == "exact" for proof in proofs) else "50-digit",
        assumed_rules=tuple(sorted({rule for proof in proofs for rule in proof.assumed_rules})),
        message=f"The givens allow {len(answers)} figures, with the answers {series(map(in_notation, answers), 'or')}.",
        applications=sum(proof.applications for proof in proofs),
        configurations=tuple(proofs),
    )


def _content(diagram: Drawn) -> Hashable:
    """Equal for the same constructions in another order, whatever letters they took."""
    grid = NEAR * diagram.size
    spot = {point: (round(place.real / grid), round(place.imag / grid)) for point, place in diagram.at.items()}
    lines = frozenset(frozenset(map(spot.get, line)) for line in diagram.lines)
    return lines, frozenset(spot.values()), tuple(sorted(fact.predicate for facts in diagram.facts for fact in facts))
