"""Sites for an auxiliary point as arrays: how each is made, and how it would stand to each point."""

import numpy as np

from formalgeo.olympiad.candidates import Candidates
from formalgeo.olympiad.coincidences import TIES
from formalgeo.olympiad.equations import Statement
from formalgeo.olympiad.extension import Extension
from formalgeo.olympiad.promise import FEATURES, Promise, way_weights
from formalgeo.olympiad.sorting import Points

from .arrays import Arrays, to_arrays
from .olympiad import olympiad_hypertree
from .vocabulary import POINTS, Sentence, Vocabulary

SITE_FEATURES = len(FEATURES) + 2
TIE_BITS = len(TIES) + 1  # and whether the site is built on the point
STEPS_IN_ONE = 32  # features are stored as whole numbers


def to_figure(on: Extension, goals: list[Statement], vocabulary: Vocabulary) -> Arrays:
    """Its hypertree, with each sentence's points lettered afresh.

    The incidence graph still says which points they are. Few sentences then differ, so encoding them costs little.
    """
    tree = olympiad_hypertree(on, goals)
    return to_arrays([tree._replace(nodes=list(map(_lettered_afresh, tree.nodes)))], vocabulary)


def _lettered_afresh(sentence: Sentence) -> Sentence:
    letters = dict(zip(dict.fromkeys(token for token in sentence if token in POINTS), POINTS, strict=False))
    return tuple(letters.get(token, token) for token in sentence)


def to_sites(candidates: Candidates, promised: Promise, chosen: Points) -> Arrays:
    """`chosen` are places in the shortlist. Points are the entities of `olympiad_hypertree`."""
    sites = promised.shortlist[chosen]
    ranks = promised.ranks[sites]
    features = np.column_stack((promised.features[chosen], ranks / 4, (ranks - promised.ranks.max()) / 4))
    ties = np.packbits(promised.ties[:, chosen], 0, "little")[0].astype(np.int16)
    # A site that can be made in several ways is taken as made in the likeliest.
    order = way_weights()[candidates.made.ways].argsort()
    likeliest = np.empty(len(candidates.sites), np.intp)
    likeliest[candidates.site_of[order]] = order
    parents = candidates.made.parts[likeliest[sites], :, 1:].reshape(len(sites), -1)
    rows, columns = (parents >= 0).nonzero()
    ties[rows, parents[rows, columns]] |= 1 << len(TIES)
    tied_site, tied_entity = ties.nonzero()
    return {
        "site_features": (STEPS_IN_ONE * features).round().astype(np.int16),
        "tied_site": tied_site.astype(np.int16),
        "tied_entity": tied_entity.astype(np.int16),
        "tied_bits": ties[tied_site, tied_entity],
    }
