"""The network that ranks constructions: the encoder, a head for school lines and a decoder for olympiad points."""

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter

from ..hypertree.pointing import CHOICE_FEATURES, CHOICE_KINDS, SLOTS
from ..hypertree.vocabulary import Vocabulary
from .batches import Hypertrees
from .config import Config
from .hypertree_encoding import at_least
from .predictor import Predictor
from .site_decoder import SiteDecoder

_HIGHEST_COUNT = 3


class Constructor(Predictor):
    KIND = "constructor"

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        if not config.incidence:
            raise ValueError("pointing needs the vectors of the points, which incidence=false leaves out")
        super().__init__(config, vocabulary)
        width = config.width
        self.from_kind = nn.Embedding(CHOICE_KINDS, width)
        # What a feature means depends on the kind of construction.
        self.gate = nn.Embedding(CHOICE_KINDS, width)
        nn.init.normal_(self.gate.weight, 1.0, 0.5)
        self.from_lie = nn.Linear(CHOICE_FEATURES * _HIGHEST_COUNT, width)
        self.from_slots = nn.Linear((SLOTS + 2) * width, width)
        self.dropout = nn.Dropout(config.dropout)
        self.choice = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU(), self.dropout, nn.Linear(width, 1))
        # Only a constructor that has learnt from olympiad exercises has a value, and it is of their figures.
        self.sites = SiteDecoder(width) if config.value_head else None

    def place(self, trees: Hypertrees) -> tuple[Tensor, Tensor]:
        """[tree, site]: what to add to the heuristic's rank of each site. Also the logit of each tree's value."""
        said = self(trees)
        assert self.sites and said.value is not None
        return self.sites(said, trees), said.value

    def choose(self, trees: Hypertrees) -> Tensor:
        """A logit for each candidate. A line is the mean of its points."""
        said, count = self(trees), len(trees.choice_kind)
        slot = trees.pointer_choice * SLOTS + trees.pointer_slot
        slots = scatter(said.entities[trees.pointer_entity], slot, 0, count * SLOTS, "mean").view(count, SLOTS, -1)
        pointed = torch.cat([slots.flatten(1), slots[:, 0] * slots[:, 1], said.state[trees.choice_tree]], 1)
        lie = 3 * self.from_lie(at_least(trees.choice_features, _HIGHEST_COUNT).to(pointed.dtype))
        mixed = (self.from_slots(self.dropout(pointed)) + lie) * self.gate(trees.choice_kind)
        return self.choice(mixed + self.from_kind(trees.choice_kind))[:, 0]
