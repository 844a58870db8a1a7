"""The hypertrees of one problem as integer arrays. They share nearly all their sentences, so each is stored once."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .serialise import ENTITY_FEATURES, NODE_FEATURES, ROW_LENGTH, Hypertree
from .vocabulary import SENTENCE_LENGTH, Sentence, Vocabulary

Arrays = dict[str, np.ndarray[Any, Any]]


def to_arrays(trees: Sequence[Hypertree], vocabulary: Vocabulary) -> Arrays:
    sentences: dict[Sentence, int] = {}
    rows: dict[tuple[Sentence, tuple[int, ...]], int] = {}
    nodes: list[tuple[int, ...]] = []
    entities: list[list[int]] = []
    links = []
    for number, tree in enumerate(trees):
        links += [(node + len(nodes), entity + len(entities), role) for node, entity, role in tree.incidence]
        entities += tree.entity_features
        for place, (sentence, row) in enumerate(
            zip(tree.nodes, zip(tree.edges, tree.structure, strict=True), strict=True)
        ):
            nodes.append(
                (sentences.setdefault(sentence, len(sentences)), rows.setdefault(row, len(rows)), number, place)
            )
    node_columns, link_columns = _array(nodes, 4).T, _array(links, 3).T
    return {
        "sentences": _array([vocabulary.encode(sentence, SENTENCE_LENGTH) for sentence in sentences], SENTENCE_LENGTH),
        "edges": _array([vocabulary.encode(theorems, ROW_LENGTH) for theorems, _ in rows], ROW_LENGTH),
        # Place 0 is padding, so the structure counts nodes from 1.
        "structure": _array(
            [[p + 1 for p in places] + [0] * (ROW_LENGTH - len(places)) for _, places in rows], ROW_LENGTH
        ),
        **dict(zip(("node_sentence", "node_edges", "node_tree", "node_place"), node_columns, strict=True)),
        **dict(zip(("link_node", "link_entity", "link_role"), link_columns, strict=True)),
        "node_features": _array([features for tree in trees for features in tree.node_features], NODE_FEATURES),
        "node_age": np.array([age for tree in trees for age in tree.ages], dtype=np.int32),
        "entity_features": _array(entities, ENTITY_FEATURES),
        "entity_magnitude": np.array(
            [step for tree in trees for step in tree.magnitudes or [0] * len(tree.entity_features)], dtype=np.int32
        ),
        "tree_size": np.array([len(tree.nodes) for tree in trees], dtype=np.int32),
        # 1 asks for the next step of an annotator, who has only FormalGeo's theorems, and 0 for that of our solver.
        "tree_annotated": np.zeros(len(trees), dtype=np.int32),
    }


def _array(rows: Sequence[Sequence[int]], width: int) -> np.ndarray[Any, Any]:
    return np.array(rows, dtype=np.int32).reshape(-1, width)
