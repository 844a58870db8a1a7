"""Files that are opened, and the places of refusals."""

import json
from base64 import b64encode

import pytest
from hypothesis import given, strategies

import formalgeo
from formalgeo import InputError, Problem
from hypergnet.service.files import keys_of, opened
from hypergnet.service.messages import Open, Posed
from hypergnet.service.refusals import refusal
from tests.conftest import ROOT
from tests.support.olympiad import EULER

WORDS = "A square has side 5. Find its área."
SKETCH = {"points": {"A": [0, 0], "B": [3, 0], "C": [0, 4]}, "segments": ["AB", "BC", "CA"]}
DRAWN = {"id": "mine", "text": "∠A = 90°, AB = 3, AC = 4. Find BC.", "sketch": SKETCH}


def open_(name, content):
    return opened(Open(name=name, content=b64encode(content if isinstance(content, bytes) else content.encode())))


@pytest.mark.parametrize("path", sorted((ROOT / "data").glob("[a-c]*.json")), ids=lambda path: path.stem)
def test_an_opened_file_is_the_problem_that_the_commands_read(path):
    (posed,) = open_(path.name, path.read_bytes()).problems
    assert vars(Problem.from_dict(keys_of(posed))) == vars(formalgeo.read_problem(path)) | {"source": ""}


def test_words_a_sketch_and_lists():
    assert open_("a.TXT", f"\ufeff{WORDS}\r\n").problems == [Posed(text=WORDS, title="a")]
    assert keys_of(open_("b.json", json.dumps(DRAWN)).problems[0]) == DRAWN
    assert [(p.title, p.text) for p in open_("c.txt", f"one\n{EULER}\ntwo\n{EULER}\n").problems] == [
        ("one", EULER),
        ("two", EULER),
    ]
    several = open_("d.jsonl", f"{json.dumps(DRAWN)}\n{{\n")
    assert len(several.problems) == 1 and several.faults[0].startswith("d.jsonl:2: not valid JSON")
    with pytest.raises(InputError, match=r"^e\.txt: the file is not UTF-8"):
        open_("e.txt", WORDS.encode("utf-16"))


@pytest.mark.parametrize(
    ("text", "phrase", "words"),
    [
        ("AB = 3. An ellipse has\naxes 6 and 10. Find its area.", "An ellipse has\naxes 6 and 10", "ellipse"),
        ("In triangle ABC, AB = 3, BC = 4 or 5. Find AC.", "In triangle ABC, AB = 3, BC = 4 or 5", "BC = 4"),
        ("AB = 3. It’s a “wobbly” line **AB**. Find AB.", "It’s a “wobbly” line **AB", "wobbly"),
    ],
)
def test_a_refusal_points_into_the_text_as_it_was_typed(text, phrase, words):
    with pytest.raises(InputError) as raised:
        Problem.from_text(text)
    failure = refusal(raised.value, Posed(text=text))
    assert (text[slice(*failure.span)], text[slice(*failure.focus)]) == (phrase, words)
    assert formalgeo.solve(failure.wording).checked and failure.wording not in failure.message


@given(*[strategies.text("ab '.\n(𝐴", max_size=20)] * 3)
def test_the_focus_lies_in_the_span_and_that_in_the_text(cause, phrase, text):
    failure = refusal(InputError(cause, phrase), Posed(text=text))
    start, end = failure.span or (0, 0)
    left, right = failure.focus or (start, end)
    assert 0 <= start <= left <= right <= end <= len(text)
