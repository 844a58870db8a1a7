"""Many generic figures of a description, whatever its goal."""

import numpy as np

from ...coordinates.instance import Instance
from ...language.description import Description
from .fitter import Fitter, chosen
from .patterns import Patterns
from .polish import polish
from .search import Search
from .system import System
from .trials import joined

_ROUNDS = 2


def samples(description: Description, most: int) -> list[Instance]:
    """One of each order of its points comes before a second of any."""
    with np.errstate(all="ignore"):
        system = System(description)
        fitter = Fitter(system, np.random.default_rng(7))
        search = Search(fitter, by_pattern=False)
        for _ in range(_ROUNDS):
            search.round()
        sound = [chosen(found, fitter.sound(found)) for found in search.fits]
        # A fit may have stopped on a margin, where two distances are equal for no reason.
        moved = [fitter.jolted(found) for found in sound if len(found.trials)]
        if not (sound := [kept for found in moved if len((kept := chosen(found, fitter.sound(found))).trials)]):
            return []
        trials = joined([found.trials for found in sound])
        crowding = np.concatenate([fitter.crowding(found) for found in sound])
        together, patterns = fitter.coincidences(trials), Patterns(description).of(trials.points, system.size(trials))
        rows = [row for row in np.argsort(crowding).tolist() if len(together[row]) == min(map(len, together))]
        turns = {row: sum(patterns[other] == patterns[row] for other in rows[:at]) for at, row in enumerate(rows)}
        polished = (polish(system, trials[[row]]) for row in sorted(rows, key=turns.__getitem__)[:most])
        instances = (system.instance(figure.trial) for figure in polished if figure)
        return [instance for instance in instances if instance.meets_givens()]
