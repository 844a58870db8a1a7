"""A trained network as ONNX, which runs without torch."""

import io
import warnings
from pathlib import Path

import onnx
import torch

from formalgeo.language.storage import write_whole
from formalgeo.readers.picture.networks import FORMAT
from formalgeo.runs.outputs import matching

ONNX = matching("a network in ONNX", rb"\x08.\x12.pytorch")


def export(model: torch.nn.Module, example: torch.Tensor, free: dict[int, str], file: Path) -> None:
    """`free` names the axes of the input that may have any size."""
    with warnings.catch_warnings(action="ignore"):  # the newer exporter needs one more package, and gains nothing here
        axes = {"input": free}
        torch.onnx.export(
            model.cpu().eval(),
            (example,),
            buffer := io.BytesIO(),
            input_names=["input"],
            dynamic_axes=axes,
            dynamo=False,
        )
    graph = onnx.load_from_string(buffer.getvalue())
    onnx.helper.set_model_props(graph, {"format": str(FORMAT)})
    write_whole(file, graph.SerializeToString())
