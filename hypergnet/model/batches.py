"""Batches of hypertrees, made by torch-geometric."""

from collections.abc import Sequence
from typing import Any

import torch
from torch_geometric.data import Batch, Data, HeteroData

from ..hypertree.arrays import Arrays
from ..hypertree.serialise import Hypertree

# An index array, and the array whose rows it counts.
_COUNTS = {
    "node_sentence": "sentences",
    "node_edges": "edges",
    "pointer_choice": "choice_kind",
    "tied_site": "site_features",
    **dict.fromkeys(("node_tree", "label_tree", "later_tree", "fires_tree", "choice_tree"), "tree_size"),
    **dict.fromkeys(("link_node", "vote_node", "fired_node", "needed_node"), "node_place"),
    **dict.fromkeys(("link_entity", "pointer_entity", "tied_entity"), "entity_features"),
}


class Hypertrees(Data):
    """Some states of one problem, with the arrays of `to_arrays` as attributes."""

    def __inc__(self, key: str, value: Any, *args: Any, **kwargs: Any) -> int:
        return len(self[_COUNTS[key]]) if key in _COUNTS else 0


def to_tensors(arrays: Arrays) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(array.astype("int64")) for name, array in arrays.items()}


def collate(groups: Sequence[Arrays]) -> Hypertrees:
    parts = [Hypertrees(num_nodes=len(arrays["node_place"]), **to_tensors(arrays)) for arrays in groups]
    return parts[0] if len(parts) == 1 else Batch.from_data_list(parts)


def to_graph(tree: Hypertree, nodes: torch.Tensor) -> HeteroData:
    """The state for other people's models: statements, their points and quantities, and the hypertree's edges."""
    graph = HeteroData()
    graph["statement"].x = nodes
    graph["entity"].x = torch.tensor(tree.entity_features, dtype=torch.float)
    links = torch.tensor(tree.incidence, dtype=torch.long).reshape(-1, 3).T
    graph["statement", "mentions", "entity"].edge_index = links[:2].contiguous()
    graph["statement", "mentions", "entity"].role = links[2].contiguous()
    uses = [(premise, conclusion) for premise, row in enumerate(tree.structure) for conclusion in row[1:]]
    graph["statement", "supports", "statement"].edge_index = torch.tensor(uses, dtype=torch.long).reshape(-1, 2).T
    graph["statement", "supports", "statement"].theorem = [theorem for row in tree.edges for theorem in row[1:]]
    return graph
