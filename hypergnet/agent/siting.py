"""The sites for an auxiliary point on an olympiad figure, for a person to look at."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from formalgeo.explain.olympiad.incidence import Incidence
from formalgeo.explain.olympiad.sentences import Sentences
from formalgeo.language.olympiad.script import Script
from formalgeo.language.olympiad.wording import namer
from formalgeo.olympiad.extension import Auxiliary
from formalgeo.olympiad.pool import Pool, Ranker, by_promise

from .starting import Closed, closed

NETWORK, HEURISTIC = "network", "heuristic"


class Site(NamedTuple):
    clause: str  # one way to make the point
    position: complex
    odds: float  # its share among all the figure's sites
    enough: bool  # whether the closure reaches the goal with this point. Only `solve` checks a proof
    sentence: str  # the clause in words


@dataclass(frozen=True)
class Sites:
    script: Script
    points: dict[str, complex]  # the problem's own
    best: list[Site]  # likeliest first
    total: int  # how many sites the figure has
    ranked_by: str  # NETWORK or HEURISTIC


def sites_of(script: Script, ranker: Ranker | None, count: int, seed: int) -> Sites:
    figure = closed(script, seed)
    pool = Pool(figure.on, figure.goals, ranker or by_promise, np.random.default_rng(seed))
    points = dict(zip(figure.naming.names, map(complex, figure.on.closure.points), strict=True))
    return Sites(script, points, list(_best(pool, figure, count)), len(pool.odds), NETWORK if ranker else HEURISTIC)


def _best(pool: Pool, figure: Closed, count: int) -> Iterator[Site]:
    for site in (-pool.odds).argsort(kind="stable")[:count].tolist():
        point: Auxiliary = pool.at(site)
        extended = figure.on.adding([point])
        clause = figure.naming.extended(extended, [point])[1][0]
        said = Sentences(Incidence({}, ()), namer([*figure.naming.names, *clause.new])).as_an_order(clause)
        odds = float(pool.odds[site] / pool.odds.sum())
        yield Site(str(clause), complex(point.position), odds, bool(extended.closure.run(figure.goals)), said)
