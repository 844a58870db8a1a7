"""The network's view of problems of any kind, from one batched pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch_geometric.data import HeteroData

from formalgeo.language.olympiad.wording import in_words, namer

from ..hypertree.arrays import to_arrays
from ..hypertree.olympiad import olympiad_hypertree
from ..hypertree.serialise import Hypertree, Serialiser
from ..hypertree.vocabulary import Vocabulary
from ..model.batches import collate, to_graph
from .progress import Progress, describe
from .scoring import Scorer
from .starting import closed


@dataclass(frozen=True)
class Encoding:
    """One state as the network reads it. Row 0 of each list, and of `nodes`, is the goal."""

    statements: list[str]
    node_sequences: list[tuple[str, ...]]
    edge_sequences: list[tuple[str, ...]]
    structure_sequences: list[tuple[int, ...]]
    sentences: Tensor  # [node, width]: each sentence alone, from the residual-free encoder
    nodes: Tensor  # [node, width]: after the graph layers
    goal: Tensor  # [width]
    state: Tensor  # [width]: what the theorem logits are read from
    attention: Tensor  # [node]: the goal's task-specific attention, averaged over the heads
    graph: HeteroData
    terms: list[Any]  # the statements as the engine or the closure holds them


@torch.no_grad()
def encodings(scorer: Scorer, problems: Sequence[Progress]) -> list[Encoding]:
    if not problems:
        return []
    model, found = scorer.predictor, []
    read = [hypertree_of(progress, model.vocabulary) for progress in problems]
    trees = collate([to_arrays([tree for tree, _ in read], model.vocabulary)]).to(scorer.device)
    alone = model.node_encoder(trees.sentences)
    said = model(trees, alone, model.encode_edges(trees.edges, trees.structure))
    attention = model.task.task_attention.weigh(said.nodes[:, :1], said.nodes, said.real)[0][:, :, 0].mean(1).cpu()
    sentences = alone[trees.node_sentence].cpu().split([len(tree.nodes) for tree, _ in read])
    for (tree, words), own, padded, state, weights in zip(
        read, sentences, said.nodes.cpu(), said.state.cpu(), attention, strict=True
    ):
        nodes = padded[: len(own)].clone()
        vectors = own.clone(), nodes, nodes[0], state.clone(), weights[: len(own)].clone()
        sequences = tree.nodes, tree.edges, tree.structure
        found.append(Encoding(words, *sequences, *vectors, to_graph(tree, nodes), tree.statements))
    return found


def hypertree_of(progress: Progress, vocabulary: Vocabulary) -> tuple[Hypertree, list[str]]:
    """Also each node in ordinary notation."""
    if script := progress.problem.script:
        on, goals, naming = closed(script)
        tree, name = olympiad_hypertree(on, goals), namer(naming.names)
        stated: list[Any] = tree.statements
        return tree, [in_words(naming.written(statement), name) for statement in stated]
    tree = Serialiser(state := progress._state, vocabulary)(state)
    return tree, describe(state, tree.statements)
