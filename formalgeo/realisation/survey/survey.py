"""Every configuration of a description, each as one generic figure.

It proves nothing: a configuration that no start leads to is missed, and the survey says how hard it looked.
"""

from dataclasses import dataclass, replace

import numpy as np

from ...coordinates.instance import Instance
from ...language import description as words
from ...language.description import Description, Given
from ...language.terms import Comparison, Fact
from .fitter import Fitter
from .parameters import search_with_parameters, varies_with
from .posing import posed
from .search import Search
from .system import System
from .tally import MOST, Kind
from .trials import joined

_BLAMED = 3


@dataclass(frozen=True)
class Configuration:
    instance: Instance
    value: float | None  # of what is wanted; None for claims
    fixed: bool  # whether that stays put as the figure moves, with the parameters held; or whether the claims hold
    other: Instance | None = None  # where it does not stay put, a figure with another value
    hits: int = 1  # how many starts led to it


@dataclass(frozen=True)
class Survey:
    figures: tuple[Configuration, ...]  # the search stops at the first that is not fixed
    starts: int = 0
    converged: int = 0  # how many of them led to a sound figure
    confident: bool = False  # whether the search ended because each configuration was hit often, and no new one came
    more: bool = False  # whether there were more configurations than are kept
    varies_with: tuple[str, ...] = ()  # variables of the text that would fix the goal, if they were its parameters
    unmet: tuple[Given, ...] = ()  # with no figure: the givens that were furthest from holding
    equations_met: bool = True  # and whether it was only an order, a side or an inequality that failed

    @property
    def rarest(self) -> int:
        return min((figure.hits for figure in self.figures), default=0)


def survey(description: Description, seed: int = 0, effort: int = 1, patient: bool = True) -> Survey:
    """Configurations differ in the value of what is wanted. For claims, and for a goal in parameters, they may also
    differ in order and side. `effort` multiplies the number of starts. Unless `patient`, it soon gives up if it finds
    no figure."""
    with np.errstate(all="ignore"):
        fitter = Fitter(System(description), np.random.default_rng(seed))
        if description.parameters and description.wanted is not None:
            search = search_with_parameters(fitter, effort)
        else:
            search = Search(fitter, by_pattern=description.wanted is None)
            search.run(effort, patient)
        kinds = search.tally.kinds
        if not kinds:
            return _failure(search)
        if all(kind.fixed for kind in kinds):
            kinds = _counter_examples(description, fitter.chance) + kinds
        kinds = sorted(kinds, key=lambda kind: (kind.fixed, -kind.hits))
        kept = sorted(_varied(kinds)[:MOST], key=lambda kind: (kind.fixed, float(f"{kind.value:.7g}"), -kind.hits))
        figures = tuple(_configuration(description, kind) for kind in kept)
        more = search.tally.more or len(kinds) > MOST
        named = varies_with(search.tally)
        return Survey(figures, search.starts, search.tally.sound, search.settled and not more, more, named)


def _varied(kinds: list[Kind]) -> list[Kind]:
    """One of each value first."""
    firsts = {f"{kind.value:.7g}": kind for kind in reversed(kinds)}
    return sorted(kinds, key=lambda kind: firsts[f"{kind.value:.7g}"] is not kind)


def _counter_examples(description: Description, chance: np.random.Generator) -> list[Kind]:
    """An inequality may fail in so few figures that only a search for them finds one."""
    for claim in description.claims:
        if isinstance(claim, Comparison) and claim.sign != "=":
            # Strictly, since a figure that is nearly flat would meet equality to within rounding.
            denial = Comparison(">", claim.right, claim.left)
            denied = replace(description, givens=(*description.givens, Given(denial, "")))
            search = Search(Fitter(System(denied), chance), by_pattern=False)
            search.round()
            if kinds := [kind for kind in search.tally.kinds if not kind.fixed and not kind.coincidences]:
                return kinds[:1]
    return []


def _failure(search: Search) -> Survey:
    system, starts = search.system, search.starts
    if system.conditions.wholes:
        wholes = [given for given in system.description.givens if _is_whole(given)]
        others = tuple(given for given in system.description.givens if given not in wholes)
        search = Search(Fitter(System(replace(system.description, givens=others)), search.chance), by_pattern=False)
        search.round()
        return Survey((), starts, unmet=tuple(wholes)) if search.tally.kinds else _failure(search)
    trials, gaps = (
        joined([found.trials for found in search.fits]),
        np.concatenate([found.gaps for found in search.fits]),
    )
    met = np.isfinite(trials.blur)
    wrong = np.nan_to_num(np.where(system.equal, abs(gaps), np.maximum(1e-4 * system.strict - gaps, 0)), nan=1.0)
    nearest = np.lexsort((wrong.sum(axis=1), ~met))[: 1 if met.any() else 32]
    owners, worst = list(system.conditions.rows.values()), wrong[nearest].mean(axis=0)
    blamed = [owners[row] for row in np.argsort(-worst) if worst[row] > max(1e-9, worst.max() / 10)]
    unmet = [given for given in dict.fromkeys(blamed) if given]
    if not unmet:
        figure = system.instance(trials, nearest[0])
        unmet = [given for given in system.description.givens if not figure.holds(given.statement)]
    # A fit shares the strain among all that conflict, and a wrong number is the likeliest cause.
    unmet.sort(key=lambda given: isinstance(given.statement, Fact))
    return Survey((), starts, unmet=tuple(unmet[:_BLAMED]), equations_met=bool(met.any()))


def _is_whole(given: Given) -> bool:
    return isinstance(given.statement, Fact) and given.statement.predicate == words.WHOLE


def _configuration(description: Description, kind: Kind) -> Configuration:
    instance = posed(replace(kind.instance, description=description))
    if description.wanted is None:
        return Configuration(instance, None, kind.fixed, hits=kind.hits)
    other = posed(kind.other) if kind.other else None
    return Configuration(instance, instance.measure(description.wanted), kind.fixed, other, kind.hits)
