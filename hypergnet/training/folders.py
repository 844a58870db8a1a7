"""An output folder holds one run: what may be written there, and what may resume it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from formalgeo.language import limits
from formalgeo.language.errors import InputError
from formalgeo.language.storage import parse_json, read_text
from formalgeo.runs.outputs import Kind, matching, protect
from formalgeo.runs.settings import differences

from ..model.checkpoint import shipped

RESUME = "resume.safetensors"
ANYTHING = matching("anything", b"")
PNG = matching("a PNG picture", b"\x89PNG")


def tensors_of(kind: str) -> Kind:
    return matching(f"a HyperGNet {kind} file", rb'.{8}\{.*?\\"kind\\": \\"%b\\"' % kind.encode())


def spare_shipped(out: Path) -> None:
    if out.resolve() == shipped().parent.resolve():
        raise InputError("training never writes into the shipped checkpoints; choose another --out")


def network_file(out: Path, kind: str, inputs: Iterable[Path | None] = ()) -> Path:
    """Where a run in this folder will write its network. Raises InputError if that would lose anything."""
    spare_shipped(out)
    file, log = out / f"{kind}.safetensors", out / "logs" / "version_0" / "metrics.csv"
    protect([(file, tensors_of(kind)), (out / RESUME, tensors_of("resume")), (log, ANYTHING)], inputs)
    if file.exists() and not (out / RESUME).exists():
        raise InputError("this network is from another run; choose another --out, or delete it", source=str(file))
    return file


def require_same_run(out: Path, earlier: Mapping[str, Any], settings: Mapping[str, Any]) -> None:
    before, now = ({**each, **each.get("config", {}), "config": None} for each in (earlier, settings))
    if found := differences({name: before.get(name) for name in now}, now):
        raise InputError(
            f"it holds another run: {'; '.join(found)}. Choose another --out, or delete it", source=str(out)
        )


def claim_for_rounds(out: Path, network: str, settings: Mapping[str, Any], inputs: Iterable[Path]) -> None:
    """A folder holds one run. More rounds may be added to it, and nothing else may change."""
    spare_shipped(out)
    outputs = {"settings.json": matching("the settings of improve", rb'\s*\{\s*"method"'), "curve.png": PNG}
    outputs |= {"curve.csv": matching("a curve", b"round,"), f"{network}.safetensors": tensors_of(network)}
    protect([(out / name, kind) for name, kind in outputs.items()], inputs)
    if (file := out / "settings.json").exists():
        earlier = parse_json(read_text(file, limits.PROBLEM_BYTES), str(file))
        require_same_run(out, earlier if isinstance(earlier, dict) else {}, settings)
    elif out.exists() and any(out.iterdir()):
        raise InputError("it holds something else; choose another --out", source=str(out))
