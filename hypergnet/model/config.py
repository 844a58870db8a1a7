"""The shape of a network. It is stored in every checkpoint."""

from dataclasses import dataclass, fields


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
    figure_nodes: bool = True
    graph_residuals: bool = True
    sentence_residuals: bool = False
    recency: bool = True
    node_votes: bool = True
    value_head: bool = True
    magnitudes: bool = True
    styles: bool = True

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) is not field.type and (field.type, value) != (float, 0):
                raise ValueError(f"{field.name} must be like {str(field.default).lower()}")
        if min(self.width, self.heads, self.sentence_layers, self.graph_layers) < 1 or self.width % self.heads:
            raise ValueError("sizes must be above 0, and the width a multiple of the heads")
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout must be from 0 to below 1")


# What a checkpoint has whose header does not name the setting.
ABSENT = {"recency": False, "node_votes": False, "value_head": False, "magnitudes": False, "styles": False}
PRESETS = {"small": Config(), "paper": Config(width=256, sentence_layers=4, graph_layers=4)}
