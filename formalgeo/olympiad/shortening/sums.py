"""Cheap ways to write equations as sums of known ones, many at a time."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..equations import DIRECTIONS, LOGARITHMS
from ..sorting import Flags, Numbers, Points
from .prices import DIVIDING

_ZERO = 1e-7
_DEEPEST = 7  # exchanges


class Sums:
    """The first known equations that are independent make a basis, and every other one is a possible exchange."""

    def __init__(self, equations: Sequence[Mapping[int, float]], table: int) -> None:
        columns = {column: place for place, column in enumerate({c: 0 for terms in equations for c in terms})}
        self._start = np.zeros((len(equations), len(columns)))
        self._is_whole, self._is_chain = table == DIRECTIONS, table in (DIRECTIONS, LOGARITHMS)
        for place, terms in enumerate(equations):
            for column, weight in terms.items():
                self._start[place, columns[column]] = weight
        self.work = 0
        self.forget()

    def forget(self) -> None:
        self._rest, self._shares = self._start.copy(), np.zeros_like(self._start)
        self._basis: list[int] = []
        self._others: list[int] = []
        self._costs = np.zeros(len(self._start))

    def learn(self, place: int, cost: float) -> list[int]:
        """It gives the equations that follow only now."""
        self._costs[place], row = cost, self._rest[place].copy()
        if not row.any():
            self._others.append(self._exchanged(place) if self._is_whole else place)
            return []
        pivot = np.abs(row).argmax()
        users = self._rest[:, pivot].nonzero()[0]
        times, shares = (self._rest[users, pivot] / row[pivot])[:, None], -self._shares[place]
        shares[len(self._basis)] = 1
        self._basis.append(place)
        rest = self._rest[users] - times * row
        rest[np.abs(rest) < _ZERO] = 0
        self._rest[users] = rest
        self._shares[users] += times * shares
        return list(users[~rest.any(1)].tolist())

    def _exchanged(self, place: int) -> int:
        """One that is half a sum of the basis enters it, so that sums need less halving. It gives the one left out."""
        own = self._shares[place].copy()
        halves = (np.abs(np.abs(own) - 0.5) < _ZERO).nonzero()[0]
        if not len(halves):
            return place
        leaving = int(max(halves, key=lambda at: self._costs[self._basis[at]]))
        times = self._shares[:, leaving] / own[leaving]
        self._shares -= times[:, None] * own
        self._shares[:, leaving] = times
        self._basis[leaving], place = place, self._basis[leaving]
        return place

    def cheapest(self, places: Sequence[int], width: int) -> list[list[tuple[int, float]]]:
        """For each, known equations and their weights. A beam of `width` exchanges one for several at a time."""
        basis, others = np.array(self._basis), np.array(self._others, np.intp)
        shares, exchanges = (self._shares[rows, : len(basis)].round(7) for rows in (list(places), others))
        costs, extra, every = self._costs[basis], self._costs[others], np.arange(len(places))[:, None]
        best, least = shares.copy(), self._cost(shares, costs)
        taken = np.zeros((len(places), _DEEPEST, 2))  # a place among `others`, and its weight
        states, paths, paid = shares[:, None], taken[:, None].copy(), np.zeros((len(places), 1))
        now, alive, signs = least[:, None], every[:, 0], np.sign(exchanges).T.astype(np.float32)
        fixed, weighted = (costs @ np.abs(signs) + extra).astype(np.float32), signs * costs[:, None].astype(np.float32)
        for depth in range(_DEEPEST * bool(len(others))):
            own = np.sign(states).astype(np.float32).reshape(-1, len(basis))
            agreed = (own @ weighted).reshape(len(alive), -1)
            hoped = now.reshape(-1, 1).astype(np.float32) + fixed - np.abs(own) @ np.abs(weighted)
            hoped = hoped.reshape(len(alive), -1) - np.abs(agreed)
            self.work += hoped.size
            picks, rows = _least(hoped, width), every[: len(alive)]
            parents, moves = np.divmod(picks, len(others))
            states, chosen = states[rows, parents], exchanges[moves]
            weights = self._weights(states, chosen, np.where(agreed[rows, picks] < 0, -1.0, 1.0))
            states = (states - weights[..., None] * chosen).round(7)
            paths, paid = paths[rows, parents], paid[rows, parents] + extra[moves] + 0.7 * (np.abs(weights) > 1)
            paid += DIVIDING * self._is_whole * (np.abs(weights) < 1) / 2
            paths[..., depth, 0], paths[..., depth, 1] = moves, weights
            now = paid + self._cost(states, costs)
            first = now.argmin(1)
            better = (now[rows[:, 0], first] < least[alive] - _ZERO).nonzero()[0]
            at = better, first[better]
            best[alive[better]], taken[alive[better]], least[alive[better]] = states[at], paths[at], now[at]
            going = (paid.min(1) + 1 < least[alive]) & (now.min(1) < least[alive] + 1)
            if not going.any():
                break
            alive, states, paths, paid, now = (array[going] for array in (alive, states, paths, paid, now))
        return [self._terms(*found) for found in zip(best.tolist(), taken.tolist(), strict=True)]

    def _weights(self, states: Numbers, exchanges: Numbers, signs: Numbers) -> Numbers:
        """How many times to make each exchange: so that a term goes, but in a chain once at most."""
        first = (states * exchanges * signs[..., None] > 0).argmax(-1)[..., None]
        over, under = (np.take_along_axis(array, first, -1)[..., 0] for array in (states, exchanges))
        weights = np.where(over * under != 0, over / np.where(under == 0, 1, under), signs)
        return weights.clip(-1, 1) if self._is_chain else weights

    def _cost(self, shares: Numbers, costs: Numbers) -> Numbers:
        sizes = np.abs(shares)
        used: Flags = sizes > 1e-5
        cost: Numbers = used @ costs + 0.7 * (sizes > 1 + _ZERO).sum(-1)
        return cost + DIVIDING * (np.abs(sizes - sizes.round()) > 1e-5).any(-1) if self._is_whole else cost

    def _terms(self, shares: list[float], moves: list[list[float]]) -> list[tuple[int, float]]:
        terms = {place: share for place, share in zip(self._basis, shares, strict=True) if abs(share) > 1e-5}
        for move, weight in filter(lambda move: move[1], moves):
            place = self._others[int(move)]
            terms[place] = terms.get(place, 0) + weight
        return [term for term in terms.items() if abs(term[1]) > 1e-5]


def _least(values: Numbers, count: int) -> Points:
    """The places of the least in each row. It spoils `values`."""
    picks, rows = [], np.arange(len(values))
    for _ in range(min(count, values.shape[1])):
        picks.append(values.argmin(1))
        values[rows, picks[-1]] = np.inf
    return np.array(picks).T
