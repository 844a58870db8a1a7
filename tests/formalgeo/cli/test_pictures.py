import json
from xml.etree import ElementTree

import pytest

from formalgeo.cli import check, mark, solve
from tests.conftest import ROOT, command
from tests.support.diagrams import right_triangle, right_triangle_png


@pytest.fixture
def picture(tmp_path):
    (file := tmp_path / "legs.png").write_bytes(right_triangle_png())
    return str(file)


def test_a_picture_is_solved_shown_and_checked(picture, tmp_path):
    out, overlay, given = tmp_path / "out.jsonl", tmp_path / "seen.svg", ["--image", picture, "--text", "Find BC."]
    done = command("formalgeo", "solve", *given, "--out", out, "--overlay", overlay)
    assert done.returncode == 0 and 'Read "8" as AB = 8' in done.stdout and "Answer: 10" in done.stdout
    assert {"AB = 8", "AC = 6", "BC = x"} <= set(ElementTree.parse(overlay).getroot().itertext())
    assert check.main([*given, str(out)]) == 0
    (tmp_path / "legs.png").write_bytes(right_triangle("15").png())
    assert check.main([*given, str(out)]) == 1


def test_the_image_of_a_file_is_beside_that_file(picture, saved, capsys):
    lines = [
        {"id": 1, "image": "legs.png", "text": "Find x.", "answer_value": 10},
        {"image": "no.png", "text": "Find x."},
    ]
    assert solve.main([str(saved("\n".join(map(json.dumps, lines)), "two.jsonl")), "--json", "--workers", "1"]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first["answer"] == "10" and "no.png: no such file" in second["message"]


def test_the_other_ways_to_give_a_picture(picture, saved):
    assert solve.main([picture]) == 0
    assert solve.main([str(saved("Find BC.", "words.txt")), "--image", picture]) == 0
    assert mark.main(["--image", picture, "--text", "Find x.", str(saved("x = 14", "pupil.txt"))]) == 1


def test_words_that_are_refused_still_get_the_overlay_and_stay_text(tmp_path):
    drawn = right_triangle().label("a<b&c", 8 + 6j)
    (tmp_path / "a.png").write_bytes(drawn.png())
    arguments = ["--image", str(tmp_path / "a.png"), "--text", "Find the zeugma.", "--overlay", str(tmp_path / "a.svg")]
    assert solve.main(arguments) == 2
    assert any("was not read" in text for text in ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_what_does_not_go_with_a_picture(picture, tmp_path, capsys):
    for more, cause in (
        (["--text", "Find x.", "--text", "Find BC."], "one problem"),
        ([str(ROOT / "data" / "bisected_linear_pair.json")], "has its figure"),
        (["--overlay", str(tmp_path / "seen.png")], "SVG"),
        (["--out", picture], "legs.png"),
    ):
        assert solve.main(["--image", picture, *more]) == 2 and cause in capsys.readouterr().err
    assert (tmp_path / "legs.png").read_bytes() == right_triangle_png()
