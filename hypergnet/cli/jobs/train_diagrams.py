"""Training the two networks that read pictures, one after the other."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import torch

from formalgeo.language.errors import InputError
from formalgeo.language.storage import digest
from formalgeo.readers.picture.maps import MULTIPLE
from formalgeo.readers.picture.networks import FORMAT, SHIPPED, network_in
from formalgeo.readers.picture.owners import FEATURES
from formalgeo.runs.outputs import protect

from ...model.checkpoint import file_digest, write_tensors
from ...model.diagram import DiagramNet
from ...model.owners import OwnerNet
from ...training.diagrams.annotated import annotated_example, annotations, is_held_out
from ...training.diagrams.example import Example
from ...training.diagrams.export import ONNX, export
from ...training.diagrams.labelling import painted_example
from ...training.diagrams.learning import Looking
from ...training.diagrams.owning import Owning, lessons_in
from ...training.folders import network_file
from ...training.hardware import Hardware
from ...training.runs import fit
from ...training.status import tracked
from .data import hold_out

_OWNERS_EPOCHS = 25


def run(options: argparse.Namespace) -> None:
    hardware, out = Hardware(options.device), options.out
    if out.resolve() == SHIPPED.resolve():
        raise InputError("training never writes into the shipped weights; choose another --out")
    file = network_file(out, DiagramNet.KIND, [options.annotations])
    protect([(out / f"{kind}.onnx", ONNX) for kind in (DiagramNet.KIND, OwnerNet.KIND)], [])
    entries = annotations(options.annotations) if options.annotations else {}
    found = {
        image: annotated_example(image, entry) for image, entry in tracked(entries.items(), "Pictures", len(entries))
    }
    train, held_out = ([e for image, e in found.items() if e and is_held_out(image) == held] for held in (False, True))
    settings = {"data": digest(repr(list(entries.values())).encode(), 20), "seed": options.seed}
    settings["steps"] = options.steps
    torch.manual_seed(options.seed)
    model = DiagramNet()
    fit(Looking(model, train, held_out, options.steps, options.seed), out, options.epochs, hardware, settings)
    write_tensors(file, model.state_dict(), {"kind": DiagramNet.KIND, "format": FORMAT, "training": settings})
    export(model, torch.zeros(1, 3, MULTIPLE, MULTIPLE), {2: "height", 3: "width"}, out / "diagram.onnx")
    train_owners(out, train, held_out, options.painted, options.seed)
    print(f"The networks are {out / 'diagram.onnx'} and {out / 'owners.onnx'}")


def train_owners(out: Path, train: Sequence[Example], held_out: Sequence[Example], painted: int, seed: int) -> None:
    network = network_in(out / "diagram.onnx")
    drawn = [
        list(lessons_in(painted_example(seed * painted + n), network))
        for n in tracked(range(painted), "Painted", painted)
    ]
    lessons = [[lesson for each in part for lesson in each] for part in hold_out(drawn)]
    for part, examples in zip(lessons, (train, held_out), strict=True):
        part += [
            lesson for each in tracked(examples, "Annotated", len(examples)) for lesson in lessons_in(each, network)
        ]
    if not lessons[0]:
        raise InputError("the diagram network reads no label yet; train it for longer, in another --out")
    torch.manual_seed(seed)
    model, settings = OwnerNet(), {"diagram": file_digest(out / "diagram.onnx"), "painted": painted}
    fit(Owning(model, lessons[0], lessons[1], seed), out / OwnerNet.KIND, _OWNERS_EPOCHS, Hardware("cpu"), settings)
    export(model, torch.zeros(1, FEATURES), {0: "candidates"}, out / "owners.onnx")
