"""Which search a user gets."""

from collections.abc import Iterator

from formalgeo.engine.saturation import Deadline, saturate
from formalgeo.engine.state import State
from formalgeo.solving.solver import Search

from .beam import Beam
from .policy import Policy

_GUIDED_ROUNDS = 16


def choose_search(policy: Policy, beam: str | None, size: int) -> Search:
    if beam is not None:
        return Beam(policy, size, greedy=beam == "GB")

    def guided_then_saturation(start: State, deadline: Deadline) -> Iterator[State]:
        """The network's proofs are shorter, and saturation is surer."""
        yield from Beam(policy, 1, most_rounds=_GUIDED_ROUNDS)(start, deadline)
        yield from saturate(start, deadline)

    return guided_then_saturation
