"""The trained networks, as functions on arrays."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import onnxruntime

from ...language.errors import InputError
from .pixels import Floats

Network = Callable[[Floats], Floats]
FORMAT = 1
SHIPPED = Path(__file__).with_name("weights")


class Networks(NamedTuple):
    diagram: Network  # from colours to maps
    owners: Network  # from the features of each thing that a label may be about, to its score


@cache
def networks_in(folder: Path = SHIPPED) -> Networks:
    return Networks(*(network_in(folder / f"{kind}.onnx") for kind in Networks._fields))


def network_in(file: Path) -> Network:
    session = session_of(file)
    if (found := session.get_modelmeta().custom_metadata_map.get("format")) != str(FORMAT):
        raise InputError(f"this release reads picture networks of format {FORMAT}, not {found}", source=str(file))
    return lambda values: session.run(None, {"input": values})[0]


def session_of(file: Path) -> onnxruntime.InferenceSession:
    """It has no threads of its own, so it survives a fork."""
    if not file.is_file():
        raise InputError("there is no such network", source=str(file))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena, options.log_severity_level = False, 3
    return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
