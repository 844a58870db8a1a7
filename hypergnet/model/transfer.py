"""Starting a network from pretrained weights."""

from pathlib import Path

import torch
from torch import Tensor

from formalgeo.language.errors import InputError

from .checkpoint import FORMAT, read_tensors
from .predictor import Predictor

_SHAPE = ("width", "heads", "sentence_layers", "sentence_residuals")
_BY_THEOREM = ("theorem.", "vote.")


def start_from(model: Predictor, file: Path, kind: str = "encoder") -> None:
    """Copy each weight that a pretrained encoder, or a predictor, has and the model has too. The rest stay as they are.

    Tokens and theorems are matched by name, so added rules do not call for new pretraining.
    """
    tensors, header = read_tensors(file, kind, FORMAT)
    weights = model.state_dict()
    try:
        if any(header["config"][name] != getattr(model.config, name) for name in _SHAPE):
            raise InputError("it was pretrained with another --preset or --set", source=str(file))
        for name in weights.keys() & tensors.keys():
            if name.endswith("_encoder.token.weight"):
                weights[name] = _by_name(weights[name], model.vocabulary.tokens, tensors[name], header["tokens"])
            elif name.startswith(_BY_THEOREM):
                weights[name] = _by_name(weights[name], model.vocabulary.theorems, tensors[name], header["theorems"])
            else:
                weights[name] = tensors[name]
        model.load_state_dict(weights)
    except (KeyError, IndexError, TypeError, RuntimeError) as error:
        raise InputError(f"its header does not describe its weights ({error})", source=str(file)) from None


def _by_name(mine: Tensor, names: list[str], theirs: Tensor, their_names: list[str]) -> Tensor:
    rows = dict(zip(their_names, theirs.to(mine), strict=False))
    return torch.stack([rows.get(name, row) for name, row in zip(names, mine, strict=True)])
