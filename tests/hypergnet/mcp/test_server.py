"""`hypergnet mcp`, with the SDK's own client over standard input and output."""

import json
import re
import sys
from base64 import b64decode
from contextlib import ExitStack
from functools import partial
from io import BytesIO

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from PIL import Image

import formalgeo
from hypergnet.mcp import server, teaching
from tests.conftest import ROOT
from tests.support.olympiad import MORLEY

TRIANGLE = "In triangle ABC, ∠C = 90°, AC = 5 and BC = 12. Find its perimeter."


@pytest.fixture(scope="module")
def connected():
    line, environment = ["-m", "hypergnet", "mcp", "--timeout", "5"], {"PYTHONPATH": str(ROOT)}
    with ExitStack() as stack:
        portal = stack.enter_context(start_blocking_portal())
        client = Client(StdioServerParameters(command=sys.executable, args=line, env=environment))
        yield portal, stack.enter_context(portal.wrap_async_context_manager(client))


@pytest.fixture
def call(connected):
    portal, client = connected
    return lambda tool, watch=None, **given: portal.call(
        partial(client.call_tool, tool, given, progress_callback=watch)
    )


def test_the_tools_and_the_examples_in_their_descriptions(connected, call):
    portal, client = connected
    tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}
    assert tools.keys() == {"solve", "verify", "mark", "hint", "draw"}
    assert tools["solve"].input_schema["required"] == ["text"]
    assert formalgeo.solve(re.search('"(In triangle.*?)"', teaching.TEXT)[1]).answer == "4"
    sketch = json.JSONDecoder().raw_decode(teaching.SKETCH, teaching.SKETCH.index("{"))[0]
    drawn = call("solve", text="∠ADB = 70°, ∠ACD = 40°. Find ∠DAC.", sketch=sketch)
    assert drawn.structured_content["answer"] == "30"


def test_solve_gives_the_reading_the_proof_and_the_answer(call):
    result = call("solve", text=TRIANGLE)
    assert not result.is_error and (result.structured_content["answer"], result.structured_content["checked"]) == (
        "30",
        True,
    )
    assert all(words in result.content[0].text for words in ('Read "AC = 5"', "Pythagoras", "30"))
    assert call("solve", text="In triangle ABC, AB = 6. Find BC.").structured_content["status"] == "unsolved"


@pytest.mark.parametrize("tool", ["solve", "verify", "mark", "hint", "draw"])
def test_a_refusal_teaches_a_wording(call, tool):
    more = {"verify": {"answer": "3"}, "mark": {"solution": "It is 3."}}.get(tool, {})
    result = call(tool, text="In triangle ABC, angle A is vaguely 30°. Find BC.", **more)
    assert result.is_error
    assert all(words in result.content[0].text for words in ("'vaguely'", "wording that works", "one fact a sentence"))


def test_verify_mark_and_hint(call):
    verdicts = call("verify", text=TRIANGLE, claims=["AB = 13", "AB = 17"], answer="30").structured_content["verdicts"]
    assert [verdict["status"] for verdict in verdicts] == ["proved", "refuted", "proved"]
    marked = call("mark", text=TRIANGLE, solution="AB = 5 + 12 = 17. So the perimeter is 34.")
    assert 'first error: "AB = 5 + 12 = 17"' in marked.content[0].text and not marked.structured_content["final_right"]
    hints = call("hint", text=TRIANGLE, count=9).content[0].text
    assert "Pythagoras" in hints and "30" not in hints and "13" not in hints


def test_draw_gives_a_picture_with_its_labels(call):
    result = call("draw", text=TRIANGLE)
    (words, picture), (svg,) = result.content, result.structured_content["figures"]
    assert Image.open(BytesIO(b64decode(picture.data))).get_format_mimetype() == picture.mime_type == "image/png"
    assert "ABC is a triangle" in words.text and picture.data != server._png(re.sub("<text.*", "", svg))


def test_a_long_search_reports_progress_and_ends(call):
    stages = []

    async def watch(progress, total, message):
        stages.append(message)

    assert call("solve", watch, text=MORLEY).structured_content["status"] == "timeout"
    assert any("auxiliary points" in stage for stage in stages)
