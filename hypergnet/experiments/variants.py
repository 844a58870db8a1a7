"""What `ablate` compares: each network, as its options of `pretrain` and `train`, and each search."""

from typing import NamedTuple


class Variant(NamedTuple):
    shape: tuple[str, ...] = ()  # options of both commands
    pretraining: tuple[str, ...] | None = ()  # None starts from random weights
    training: tuple[str, ...] = ()
    longer: bool = False  # it also trains on as many walks as the others pretrain on


def _changed(setting: str) -> Variant:
    return Variant(("--set", setting))


VARIANTS = {
    "full": Variant(),
    "no-pretraining-longer": Variant(pretraining=None, longer=True),
    "no-pretraining": Variant(pretraining=None),
    "no-proofs": Variant(pretraining=("--without", "proofs")),
    "only-sentences": Variant(pretraining=("--without", "proofs", "--without", "closure", "--without", "masks")),
    "no-structure": _changed("structure=false"),
    "sentence-residuals": _changed("sentence_residuals=true"),
    "no-edges": _changed("edges=false"),
    "no-graph-residuals": _changed("graph_residuals=false"),
    "no-incidence": _changed("incidence=false"),
    "no-algebra-features": _changed("features=false"),
    "no-figure-nodes": _changed("figure_nodes=false"),
    "no-recency": _changed("recency=false"),
    "no-node-votes": _changed("node_votes=false"),
    "no-magnitudes": _changed("magnitudes=false"),
    "no-relettering": Variant(training=("--no-relettering",)),
    "plain-loss": Variant(training=("--plain-loss",)),
    "adamw": Variant(training=("--optimizer", "adamw")),
}
CURVES = tuple(VARIANTS)[:2]  # trained at every share of the labels, and the rest at one
USUAL = tuple(VARIANTS)[:7]  # pretraining, and the paper's other two choices
SHARES = (0.01, 0.05, 0.25, 1.0)

_BEAMS = ("NB-1", "NB-3", "NB-5", "GB-1", "GB-3", "GB-5")
_WITHOUT_NETWORK = ("frequency-NB-5", "frequency-GB-1", "frequency-GB-5", "frequency-MCTS", "saturation")
SEARCHES = (*_BEAMS, "policy", "policy-value", "MCTS", *_WITHOUT_NETWORK)
