"""Checkpoints: one safetensors file, with the config, the vocabulary and the format version in its header."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save as to_bytes

from formalgeo.language.errors import InputError
from formalgeo.language.storage import digest, write_whole

from ..hypertree.vocabulary import Vocabulary
from .config import ABSENT, Config
from .predictor import Predictor
from .sentence_decoder import AutoEncoder

FORMAT = 1
Model = TypeVar("Model", bound=AutoEncoder | Predictor)


def shipped(kind: str = "predictor") -> Path:
    # An installed wheel has the folder inside the package; a clone has it at the top.
    package = Path(__file__).parents[1]
    return (package if (package / "checkpoints").is_dir() else package.parent) / "checkpoints" / f"{kind}.safetensors"


def file_digest(path: Path) -> str:
    return digest(path.read_bytes(), 20)


def write_tensors(path: Path, tensors: dict[str, torch.Tensor], header: dict[str, Any]) -> None:
    plain = {name: tensor.detach().cpu().contiguous().clone() for name, tensor in tensors.items()}
    if name := _not_finite(plain):
        raise InputError(f"not written, because training has diverged: {name} is not finite", source=str(path))
    write_whole(path, to_bytes(plain, {"hypergnet": json.dumps(header)}))


def read_tensors(path: Path, kind: str, version: int) -> tuple[dict[str, torch.Tensor], dict[str, Any]]:
    if not path.is_file():
        raise InputError(f"there is no such {kind} file", source=str(path))
    try:
        with safe_open(path, "pt") as file:
            header = json.loads(file.metadata()["hypergnet"])
            found = header["kind"], header["format"]
            tensors = {name: file.get_tensor(name) for name in file.keys()}
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"not a HyperGNet {kind} file in safetensors form ({error})", source=str(path)) from None
    if found != (kind, version):
        raise InputError(f"expected {kind} format {version}, found {found[0]} format {found[1]}", source=str(path))
    if name := _not_finite(tensors):
        raise InputError(f"it is damaged: {name} holds numbers that are not finite", source=str(path))
    return tensors, header


def _not_finite(tensors: dict[str, torch.Tensor]) -> str | None:
    """The first tensor that is not finite in the precision that a network runs in."""
    floats = ((name, tensor.float()) for name, tensor in tensors.items() if tensor.is_floating_point())
    return next((f"tensor {name}" for name, tensor in floats if not tensor.isfinite().all()), None)


def save(
    model: AutoEncoder | Predictor, path: Path, training: dict[str, Any] | None = None, whole: Predictor | None = None
) -> None:
    """`whole` is the rest of a network that was pretrained around an autoencoder's sentence encoders."""
    header = {"kind": model.KIND, "format": FORMAT, "config": asdict(model.config), "tokens": model.vocabulary.tokens}
    header |= {"theorems": model.vocabulary.theorems, "training": training or {}}
    # A tensor that is too large for half precision keeps its own.
    named = model.state_dict() | (whole.state_dict() if whole else {})
    weights = {name: w.half() if w.half().isfinite().all() else w for name, w in named.items()}
    write_tensors(path, weights, header)


def load(kind: type[Model], path: Path) -> Model:
    tensors, header = read_tensors(path, kind.KIND, FORMAT)
    try:
        config = Config(**ABSENT | header["config"])
        # The header's sizes must be those of the weights before any memory is given to them.
        if tensors["node_encoder.token.weight"].shape != (len(header["tokens"]), config.width):
            raise ValueError("the width or the vocabulary differs")
        if config.sentence_layers + config.graph_layers > len(tensors):
            raise ValueError("the layers differ")
        with torch.random.fork_rng(devices=[]):
            model = kind(config, Vocabulary(header["tokens"], header["theorems"]))
        if kind is AutoEncoder:  # the rest is for `start_from`
            tensors = {name: tensors[name] for name in model.state_dict()}
        model.load_state_dict(tensors)
    except (KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"its header does not describe its weights ({error})", source=str(path)) from None
    return model.eval()


def training_notes(path: Path) -> dict[str, Any]:
    """How a predictor was trained, and under `counts` how often each theorem was a label."""
    return dict(read_tensors(path, "predictor", FORMAT)[1].get("training", {}))
