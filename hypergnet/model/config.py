"""The shape of a network. It is stored in every checkpoint."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Config:
    width: int = 128
    heads: int = 4
    sentence_layers: int = 2
    graph_layers: int = 3
    dropout: float = 0.1
    # Each of these is here to be switched off, or on, in an ablation.
    edges: bool = True
    structure: bool = True
    incidence: bool = True
    features: bool = True
    graph_residuals: bool = True
    sentence_residuals: bool = False


PRESETS = {"small": Config(), "paper": Config(width=256, sentence_layers=4, graph_layers=4)}
