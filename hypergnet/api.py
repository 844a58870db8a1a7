"""The classes and functions that `hypergnet` exports."""

from collections.abc import Iterator, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, overload

import torch
from torch import Tensor

from formalgeo import InputError, Result
from formalgeo.api import ProblemLike, RuleFiles, as_problem, solve_by
from formalgeo.engine.state import State
from formalgeo.language.deadline import Deadline
from formalgeo.meaning.realising import load_referee
from formalgeo.prover.solver import Either

from .agent.auxiliary import Draughtsman
from .agent.encoding import Encoding, encodings
from .agent.hinting import Hint, Hinter
from .agent.progress import Progress
from .agent.scoring import Scorer, choose_device
from .agent.sites import SiteJudge
from .agent.siting import Sites, sites_of
from .hypertree.vocabulary import SENTENCE_LENGTH
from .model.checkpoint import load, shipped
from .model.constructor import Constructor
from .model.predictor import Predictor
from .model.sentence_decoder import AutoEncoder
from .search.beam import Beam
from .search.mcts import MCTS
from .search.policy import NO_VALUE_HEAD, NetworkPolicy

__all__ = ["Encoding", "Hint", "Network", "Progress", "Sites", "encode", "hints", "rebuild", "sites"]

Posed = ProblemLike | Progress


class Network:
    """A trained predictor; by default the shipped one."""

    def __init__(self, checkpoint: str | PathLike[str] | None = None, device: str = "auto") -> None:
        self._model = load(Predictor, Path(checkpoint or shipped()))
        self._scorer = Scorer(self._model, choose_device(device))
        self._draughtsman, self._by_tree = Draughtsman(points="network"), Draughtsman(points="mcts")

    def solve(
        self,
        problem: ProblemLike,
        *,
        beam: str = "GB",
        beam_size: int = 5,
        search: str = "beam",
        lenient: bool = False,
        timeout: float = 600,
        rules: RuleFiles = (),
    ) -> Result:
        """`beam` is "GB" for Greedy Beam or "NB" for Normal Beam.

        `search` is "beam", "mcts", or "constructions" for saturation with auxiliary lines, as `hypergnet solve` does.
        """
        if beam not in ("NB", "GB") or beam_size < 1:
            raise InputError('beam is "NB" or "GB", and beam_size is at least 1')
        load_referee()  # loading scipy or a network is no part of the problem's time
        if search == "constructions":
            self._draughtsman.load()
            return solve_by(self._draughtsman.search(), problem, lenient, timeout, rules)
        if search not in ("beam", "mcts"):
            raise InputError('search is "beam", "mcts" or "constructions"')
        if search == "mcts" and not self._model.config.value_head:
            raise InputError(NO_VALUE_HEAD)

        def guided(start: State, deadline: Deadline) -> Iterator[State]:
            policy = self._policy(start)
            chosen = MCTS(policy.judge) if search == "mcts" else Beam(policy, beam_size, greedy=beam == "GB")
            return chosen(start, deadline)

        for_clauses = self._by_tree.search() if search == "mcts" else guided
        return solve_by(Either(guided, for_clauses), problem, lenient, timeout, rules)

    def predict(self, problem: Posed) -> list[tuple[str, float]]:
        """Every theorem with its probability of being next, likeliest first, whether or not it applies."""
        state = _progress_of(problem)._state
        return self._policy(state)([state])[0]

    def hints(self, problem: Posed, count: int = 3, *, timeout: float = 60) -> list[Hint]:
        """The steps of a short checked proof that can be taken now, likeliest first.

        There are none once only algebra is left, or if no proof is found within `timeout` seconds.
        """
        progress = _progress_of(problem)
        return self._hinter(progress, timeout)(progress)[: max(count, 0)]

    @overload
    def encode(self, problem: Posed) -> Encoding: ...
    @overload
    def encode(self, problem: list[Any] | tuple[Any, ...]) -> list[Encoding]: ...
    def encode(self, problem: Posed | list[Any] | tuple[Any, ...]) -> Encoding | list[Encoding]:
        """A list of problems gives a list, from one pass of the network."""
        if isinstance(problem, list | tuple):
            return encodings(self._scorer, list(map(_progress_of, problem)))
        return self.encode([problem])[0]

    @torch.no_grad()
    def token_vectors(self, sequence: Sequence[str]) -> Tensor:
        """[layer, token, width]: a node sequence and its end mark, before the encoder's first layer and after each."""
        ids = torch.tensor([self._model.vocabulary.encode(sequence, min(len(sequence) + 1, SENTENCE_LENGTH))])
        return torch.cat(self._model.node_encoder.token_vectors(ids.to(self._scorer.device))).cpu()

    def _hinter(self, progress: Progress, timeout: float) -> Hinter:
        return Hinter(self._scorer.policy(progress._theory), self._draughtsman, timeout)

    def _policy(self, state: State) -> NetworkPolicy:
        return self._scorer.policy(state.setting.theory)


@overload
def encode(problem: Posed) -> Encoding: ...
@overload
def encode(problem: list[Any] | tuple[Any, ...]) -> list[Encoding]: ...
def encode(problem: Posed | list[Any] | tuple[Any, ...]) -> Encoding | list[Encoding]:
    """The node, state and goal vectors of a problem, or of each in a list, from the shipped network."""
    return _shipped_network().encode(problem)


def hints(problem: Posed, count: int = 3, *, timeout: float = 60) -> list[Hint]:
    """The next few steps of a short checked proof, as the shipped network orders them."""
    return _shipped_network().hints(problem, count, timeout=timeout)


def sites(
    problem: ProblemLike,
    network: bool = True,
    *,
    count: int = 100,
    constructor: str | PathLike[str] | None = None,
    seed: int = 0,
) -> Sites:
    """The `count` likeliest auxiliary points for an olympiad problem in clauses. `seed` chooses the figure.

    The heuristic ranks them without `network`, or if the constructor has not learnt olympiad points: see `ranked_by`.
    """
    if not (script := as_problem(problem).script):
        raise InputError("sites are for an olympiad problem in clauses")
    model = load(Constructor, Path(constructor or shipped("constructor"))) if network else None
    return sites_of(script, SiteJudge(model).ranks if model and model.sites else None, max(count, 0), seed)


@torch.no_grad()
def rebuild(sequence: Sequence[str], encoder: str | PathLike[str] | None = None, token: int = 0) -> tuple[str, ...]:
    """A node sequence decoded from the final vector of just one of its tokens, by a pretrained encoder."""
    model = load(AutoEncoder, Path(encoder or shipped("encoder")))
    ids = torch.tensor([model.vocabulary.encode(sequence, min(len(sequence) + 1, SENTENCE_LENGTH))])
    vector = model.node_encoder.token_vectors(ids)[-1][:, token]
    return model.vocabulary.decode(model.node_decoder.rebuild(vector)[0].tolist())


@cache
def _shipped_network() -> Network:
    return Network()


def _progress_of(problem: Posed) -> Progress:
    return problem if isinstance(problem, Progress) else Progress(problem)
