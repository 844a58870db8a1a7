"""Batches of hypertrees, made by torch-geometric."""

from collections.abc import Sequence
from typing import Any

import torch
from torch_geometric.data import Batch, Data

from .arrays import Arrays

# An index array, and the array whose rows it counts.
_COUNTS = {
    "node_sentence": "sentences",
    "node_edges": "edges",
    "node_tree": "tree_size",
    "link_node": "node_place",
    "link_entity": "entity_features",
    "label_tree": "tree_size",
}


class Hypertrees(Data):
    """Some states of one problem, with the arrays of `to_arrays` as attributes."""

    def __inc__(self, key: str, value: Any, *args: Any, **kwargs: Any) -> int:
        return len(self[_COUNTS[key]]) if key in _COUNTS else 0


def to_data(arrays: Arrays) -> Hypertrees:
    tensors = {name: torch.from_numpy(array.astype("int64")) for name, array in arrays.items()}
    return Hypertrees(num_nodes=len(arrays["node_place"]), **tensors)


def collate(groups: Sequence[Arrays]) -> Hypertrees:
    return to_data(groups[0]) if len(groups) == 1 else Batch.from_data_list([to_data(group) for group in groups])
