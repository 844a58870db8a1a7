"""Turning problems into labelled hypertrees, in parallel, with a cache on disk."""

import random
import zlib
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from formalgeo.datasets.keys import Key
from formalgeo.datasets.splits import Item
from formalgeo.engine.state import State
from formalgeo.language.errors import InputError
from formalgeo.language.problem import Problem
from formalgeo.language.storage import digest
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.runs.outputs import protect
from formalgeo.runs.records import fingerprint
from formalgeo.runs.release import release_digest
from formalgeo.runs.workers import Cluster, map_all
from formalgeo.theory.library import load_theory

from ..hypertree.arrays import Arrays
from ..hypertree.serialise import Serialiser
from ..hypertree.vocabulary import Vocabulary
from ..model.checkpoint import file_digest, read_tensors, write_tensors
from .closure import closure_of
from .folders import ANYTHING
from .lessons import Lesson, worth
from .status import say, tracked
from .walks import graph_of_own_proof, walk

FORMAT = 1
_MOST_STATES = 40  # of one walk


class Recipe(NamedTuple):
    walks: int = 1
    seed: int = 0
    rules: tuple[Path, ...] = ()
    everywhere: bool | None = None  # None takes turns: one walk at the annotated points, the next everywhere
    annotated_only: bool = False
    with_mask: bool = False  # adds `applies`: for each state, which theorems would bring news
    drilled: bool = False  # the keys hold the solver's proofs, and no annotations
    unlabelled: bool = False  # no annotation is read, and the lessons also say what the closure reaches


class Prepared(NamedTuple):
    """The walks of each problem that gave any. A walk is the arrays of a `Lesson`."""

    walks: list[list[Arrays]]
    places: list[int]  # of those problems among the items

    def turn(self, number: int) -> list[Arrays]:
        """One walk of each problem, and another in the next turn."""
        return [walks[(number + index) % len(walks)] for index, walks in enumerate(self.walks)]

    def share(self, share: float, seed: int) -> "Prepared":
        """That share of the problems, and at least one. For one seed, a larger share holds a smaller one."""
        order = random.Random(seed).sample(range(len(self.walks)), len(self.walks))
        kept = sorted(order[: max(1, round(share * len(order)))])
        return Prepared([self.walks[index] for index in kept], [self.places[index] for index in kept])


class NothingToLearn(InputError):
    pass


def prepare(
    items: Sequence[Item], vocabulary: Vocabulary, recipe: Recipe, cluster: Cluster, cache: Path | None
) -> Prepared:
    load_theory(*recipe.rules)  # a faulty rule file is reported here, and not from inside a worker
    if recipe.unlabelled:
        items = [Item(problem, Key(None, None, {})) for problem, _ in items]
    file = cache and cache / f"{_cache_name(items, vocabulary, recipe)}.safetensors"
    if file and (cached := read_prepared(file)):
        return cached
    protect([(file, ANYTHING)])
    results = map_all(partial(_walks_of, vocabulary=vocabulary, recipe=recipe), items, cluster)
    found = list(tracked(results, "Preparing problems, read leniently", len(items)))
    places = [place for place, walks in enumerate(found) if walks]
    if not places:
        raise NothingToLearn("none of the problems has an annotation or a proof with a theorem in it")
    prepared = Prepared([found[place] for place in places], places)
    if file:
        write_prepared(file, prepared)
    return prepared


def _walks_of(item: Item, vocabulary: Vocabulary, recipe: Recipe) -> list[Arrays]:
    problem, theory = item.problem, load_theory(*recipe.rules)
    if not isinstance(problem, Problem):
        return []
    try:
        start = State(Interpretation(problem, theory, lenient=True))
    except InputError:
        return []
    graph = item.key.graph or ({} if recipe.annotated_only else graph_of_own_proof(problem, theory))
    serialise, chance, walks = Serialiser(start, vocabulary), random.Random(f"{recipe.seed} {problem.name}"), []
    closure = closure_of(start, serialise.numbers) if recipe.unlabelled and graph else None
    for number in range(recipe.walks):
        everywhere = number % 2 == 1 if recipe.everywhere is None else recipe.everywhere
        lesson, applies = Lesson(serialise, vocabulary, closure), []
        for stop in islice(walk(start, graph, chance, everywhere), None if recipe.annotated_only else _MOST_STATES):
            lesson.add(stop.state, stop.ready, stop.left, worth(len({step.name for step in stop.left})))
            if recipe.with_mask:
                applies.append([t in theory.theorems and stop.state.fork().apply(t) for t in vocabulary.theorems])
        if lesson.labels:
            arrays = in_style(lesson.arrays(), annotated=bool(item.key.graph) and not recipe.drilled)
            walks.append(arrays | ({"applies": np.array(applies, dtype=np.uint8)} if applies else {}))
    return walks


def in_style(walk: Arrays, annotated: bool) -> Arrays:
    return walk | {"tree_annotated": np.full(len(walk["tree_size"]), annotated, np.uint8)}


def _cache_name(items: Sequence[Item], vocabulary: Vocabulary, recipe: Recipe) -> str:
    """Changes with the problems, the recipe, the rules, and any code of either package."""
    problems = [(problem.name, fingerprint(problem), key.graph) for problem, key in items]
    made_by = release_digest(), recipe._replace(rules=()), list(map(file_digest, recipe.rules))
    return digest(repr((made_by, vocabulary.tokens, vocabulary.theorems, problems)).encode(), 20)


def write_prepared(file: Path, prepared: Prepared) -> None:
    walks = [arrays for walks in prepared.walks for arrays in walks]
    tensors = {}
    for name in walks[0]:
        joined = np.concatenate([arrays[name] for arrays in walks])
        tensors[name] = torch.from_numpy(joined if joined.dtype == np.uint8 else joined.astype(np.int32))
        tensors[f"{name}.lengths"] = torch.tensor([len(arrays[name]) for arrays in walks])
    header = {"kind": "prepared", "format": FORMAT, "walks": list(map(len, prepared.walks)), "places": prepared.places}
    write_tensors(file, tensors, header | {"checksum": _checksum(tensors, header)})


def read_prepared(file: Path) -> Prepared | None:
    """None if it is missing or damaged, and so has to be made."""
    if not file.exists():
        return None
    try:
        tensors, header = read_tensors(file, "prepared", FORMAT)
        if "checksum" in header and header["checksum"] != _checksum(tensors, header):
            raise ValueError
        names = [name for name in tensors if not name.endswith(".lengths")]
        columns = [_pieces(tensors[name].numpy(), tensors[f"{name}.lengths"].tolist()) for name in names]
        walks = (dict(zip(names, parts, strict=True)) for parts in zip(*columns, strict=True))
        if "entity_magnitude" not in names:  # it was stored before there were any
            walks = (walk | {"entity_magnitude": np.zeros(len(walk["entity_features"]), np.uint8)} for walk in walks)
        if "tree_annotated" not in names:
            walks = (in_style(walk, annotated=False) for walk in walks)
        return Prepared([[next(walks) for _ in range(count)] for count in header["walks"]], header["places"])
    except (KeyError, StopIteration, TypeError, ValueError):
        say(f"{file} is damaged, so it is made again")
        return None


def _pieces(joined: np.ndarray[Any, Any], lengths: list[int]) -> list[np.ndarray[Any, Any]]:
    """As `np.split`, which takes several times as long."""
    return [joined[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]


def _checksum(tensors: dict[str, torch.Tensor], header: dict[str, Any]) -> int:
    parts = [(name, *tensor.shape, zlib.crc32(tensor.contiguous().numpy())) for name, tensor in sorted(tensors.items())]
    return zlib.crc32(repr([header["walks"], header["places"], parts]).encode())
