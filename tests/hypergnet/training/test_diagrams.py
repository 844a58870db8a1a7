import json
import random
import shutil

import numpy as np
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from formalgeo.readers.picture.maps import Map
from formalgeo.readers.picture.networks import SHIPPED, network_in, networks_in
from formalgeo.readers.picture.pixels import darkest
from hypergnet.cli import train_diagrams
from hypergnet.cli.jobs import train_diagrams as job
from hypergnet.model.checkpoint import read_tensors
from hypergnet.model.diagram import DiagramNet
from hypergnet.training.diagrams.annotated import annotated_example
from hypergnet.training.diagrams.crops import crop_of
from hypergnet.training.diagrams.labelling import painted_example
from hypergnet.training.diagrams.owning import lessons_in
from tests.support.diagrams import right_triangle


@settings(max_examples=25)
@given(st.integers(0, 10**9))
def test_a_painted_picture_has_ink_where_its_labels_say(seed):
    example = painted_example(seed)
    assert np.array_equal(example.picture, painted_example(seed).picture)
    grey = darkest(example.picture).astype(int)
    for place in example.points:
        near = grey[round(place.imag) - 12 : round(place.imag) + 13, round(place.real) - 12 : round(place.real) + 13]
        assert near.min() < np.median(grey) - 30
    picture, maps, _ = crop_of(example, random.Random(seed))
    assert 0 <= maps.min() <= maps.max() <= 1 and 0 <= picture.min() <= picture.max() <= 1


def annotation(folder):
    drawn = right_triangle()
    (folder / "one.png").write_bytes(drawn.png())
    middles = [drawn.pixel(place) for place in (4 - 0.55j, -0.55 + 3j)]
    return {
        "image": "one.png",
        "symbols": [{"kind": "text", "box": [x - 15, y - 16, x + 15, y + 16]} for x, y in middles],
        "point_positions": {name: drawn.pixel(name) for name in "ABC"},
        "line_instances": ["AB", "BC", "CA"],
        "diagram_logic_forms": ["Equals(LengthOf(Line(A, B)), 8)"],
    }


def test_the_shipped_networks_see_what_an_annotation_says(tmp_path):
    example = annotated_example(str(tmp_path / "one.png"), annotation(tmp_path))
    picture, maps, _ = crop_of(example, random.Random(3))
    seen = networks_in().diagram(picture[None])[0]
    assert (seen[Map.LINE][maps[Map.LINE] > 0.8] > 0).mean() > 0.8
    lessons = list(lessons_in(example, networks_in().diagram))
    assert len(lessons) == 4  # three letters and one length
    assert all(lesson.right[networks_in().owners(lesson.features).argmax()] for lesson in lessons)


def test_a_run_exports_what_it_trained(tmp_path, monkeypatch, capsys):
    (file := tmp_path / "pictures.jsonl").write_text(json.dumps(annotation(tmp_path)))
    out = tmp_path / "run"
    arguments = [str(file), "--out", str(out), *"--epochs 1 --steps 2 --painted 2 --device cpu".split()]
    assert train_diagrams.main(arguments) == 2 and "reads no label yet" in capsys.readouterr().err
    (model := DiagramNet()).load_state_dict(read_tensors(out / "diagram.safetensors", "diagram", 1)[0])
    picture = torch.rand(1, 3, 64, 96)
    assert np.allclose(network_in(out / "diagram.onnx")(picture.numpy()), model.eval()(picture).detach(), atol=1e-3)
    assert train_diagrams.main([*arguments, "--seed", "1"]) == 2 and "another run" in capsys.readouterr().err
    shutil.copy(SHIPPED / "diagram.onnx", out)
    monkeypatch.setattr(job, "_OWNERS_EPOCHS", 1)
    job.train_owners(out, [], [], 4, 0)
    assert networks_in(out).owners(np.zeros((3, job.FEATURES), np.float32)).shape == (3, 1)


def test_the_shipped_weights_are_small():
    assert 0 < sum(file.stat().st_size for file in SHIPPED.iterdir()) < 20_000_000
