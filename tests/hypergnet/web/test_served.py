"""The JSON API and the real screens, on one running server."""

import base64
import json
import re
import subprocess

import pytest
import requests
from playwright.sync_api import expect

import formalgeo
from tests.conftest import ROOT, command, example
from tests.support.diagrams import right_triangle_png, screenshot
from tests.support.olympiad import MORLEY

from .conftest import is_alive, searching, until

RHOMBUS = "The perimeter of a rhombus is 164 cm and one of its diagonals measures 18 cm. Find its area."
TRIANGLE = "In triangle ABC, ∠C = 90°, AC = 5 and BC = 12. Find AB."
HOSTILE = '<img src=x onerror="alert(1)"><script>alert(2)</script>'
EXAMPLES = json.loads((ROOT / "hypergnet" / "web" / "static" / "examples.json").read_text(encoding="utf-8"))
expect.set_options(timeout=120_000)


@pytest.fixture
def post(server):
    with requests.Session() as session:
        session.trust_env = False
        yield lambda name, body=None, **more: session.post(
            f"{server.address}/api/{name}", json=body, timeout=200, **more
        )


def test_a_solved_record_checks_and_becomes_documents(post):
    reply = post("solve", {"text": RHOMBUS}).json()
    assert (reply["record"]["answer"], reply["html"]) == ("720", None) and "720 cm²" in reply["text"]
    formalgeo.check(RHOMBUS, reply["record"])
    latex = post("document", {"text": RHOMBUS, "record": reply["record"], "format": "latex"}).json()["content"]
    assert r"\begin{tikzpicture}" in latex
    for forgery in ({"answer": "7"}, {"answer": "7", "steps": []}):
        refused = post("document", {"text": RHOMBUS, "record": reply["record"] | forgery})
        assert refused.status_code == 422 and "does not hold" in refused.json()["message"]


def test_the_other_calls(post):
    assert post("solve", {"problem": example("ladder")}).json()["record"]["answer"] == "6"
    verdicts = post("verify", {"text": TRIANGLE, "claims": ["AB = 14"], "answer": 13}).json()["verdicts"]
    assert [verdict["status"] for verdict in verdicts] == ["refuted", "proved"]
    assert post("mark", {"text": TRIANGLE, "solution": "AB = √(25 + 144) = 13"}).json()["record"]["reward"] == 1
    assert post("inspect", {"text": "x + 2 = 5. Find x."}).json()["picture"] is None
    first, every = (post("hint", {"text": RHOMBUS, "count": count}).json() for count in (1, None))
    assert first["hints"] == every["hints"][:1] and first["left"] == len(every["hints"]) - 1 > 0
    assert "720" not in str(every) + str(post("read", {"text": RHOMBUS}).json()["reading"])


@pytest.mark.parametrize("group", EXAMPLES)
def test_each_example_is_read_drawn_and_settled(post, group):
    for label, *problem in (entry.items() for entry in EXAMPLES[group]):
        record = post("solve", dict(problem)).json()["record"]
        assert (record["status"] == "solved") == (group != "No single answer"), label
        assert bool(post("read", dict(problem)).json()["figures"]) == (record["status"] != "contradiction"), label


def test_the_description_has_every_call(server):
    described = requests.get(f"{server.address}/openapi.json", timeout=60, proxies={"http": ""}).json()
    assert {"/api/solve", "/api/mark", "/api/hint", "/api/verify", "/api/read"} <= described["paths"].keys()
    assert "text" in described["components"]["schemas"]["Solve"]["properties"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_site_is_refused(post, server, headers):
    assert post("read", {"text": TRIANGLE}, headers=headers).status_code == 403
    assert post("read", {"text": TRIANGLE}, headers={"Origin": server.address}).status_code == 200


def test_it_listens_on_loopback_alone(server):
    assert {c.laddr.ip for c in server.process.net_connections() if c.status == "LISTEN"} == {"127.0.0.1"}


def test_no_path_is_read(post, server):
    for name in ("secret.txt", str(server.folder / "secret.txt")):
        for call, more in (("solve", {}), ("hint", {}), ("verify", {"answer": 1}), ("mark", {"solution": "1"})):
            assert "5929" not in (reply := post(call, {"text": name} | more)).text and "understood" in reply.text
        opened = post("open", {"name": name, "content": "QUI="}).json()
        assert [problem["text"] for problem in opened["problems"]] == ["AB"]


def test_bad_requests_get_a_cause(post):
    as_json = {"Content-Type": "application/json"}
    deep = '{"text": "Find AB", "sketch": {"a": %s}}' % ("[" * 900 + "]" * 900)
    for data, headers, cause in [
        ("{", as_json, "JSON"),
        ('{"txt": "a"}', as_json, "txt"),
        ("{}", as_json, "say in words"),
        ('{"text": "AB = 3. Find AB.", "timeout": -1}', as_json, "timeout"),
        (r'{"problem": {"text": "Find \ud800 AB"}}', as_json, "not understood"),
        (deep, as_json, ""),
        (json.dumps({"text": "AB = 3. " * 2000}), as_json, "limit"),
        (json.dumps({"text": TRIANGLE}), {"Content-Type": "text/plain"}, "Content-Type"),
    ]:
        reply = post("solve", data=data, headers=headers)
        assert reply.status_code == 422 and cause in reply.json()["message"], data[:50]
    assert post("solve", {"text": "x" * 2_000_001}).status_code == 413


def test_the_answer_is_told_before_its_proof_is_written_up(post):
    text = "A rhombus has perimeter 164 cm and a diagonal of 18 cm. Find its area."
    heard = post("solve", {"text": text, "layout": "textbook"}, headers={"Accept": "application/x-ndjson"})
    *progress, last = map(json.loads, heard.text.splitlines())
    assert "The answer is 720 cm². Writing up its proof" in [line["progress"]["stage"] for line in progress]
    assert last["reply"]["record"]["answer"] == "720"


def test_long_searches_report_block_nobody_and_end_with_their_connection(post, server):
    lines = {"Accept": "application/x-ndjson"}
    slow = [post("solve", {"text": MORLEY}, headers=lines, stream=True) for _ in range(3)]
    heard = slow[0].iter_lines(1)
    assert any("auxiliary points" in json.loads(line)["progress"]["stage"] for line in heard)
    workers = until(lambda: len(searching(server)) == 3 and searching(server))
    assert post("solve", {"text": TRIANGLE}).json()["record"]["answer"] == "13"
    assert all(map(is_alive, workers))
    for response in slow:
        response.close()
    until(lambda: not any(map(is_alive, workers)))
    assert post("solve", {"text": MORLEY, "timeout": 1}).json()["record"]["status"] == "timeout"


def test_a_taken_port_is_named(server):
    done = command("hypergnet", "serve", "--port", server.address.rpartition(":")[2])
    assert done.returncode == 2 and "--port" in done.stderr


@pytest.fixture
def page(browser, server, request):
    is_phone = getattr(request, "param", "") == "phone"
    size = {"width": 375, "height": 667} if is_phone else {"width": 1280, "height": 800}
    page, faults = browser.new_page(viewport=size, has_touch=is_phone, is_mobile=is_phone), []
    page.set_default_timeout(120_000)
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda asked: asked.url.startswith((server.address, "data:", "blob:")) or faults.append(asked))
    page.goto(server.address)
    yield page
    page.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name).click()


def downloaded(page, act, folder):
    with page.expect_download() as coming:
        act()
    coming.value.save_as(path := folder / coming.value.suggested_filename)
    return path


@pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)
def test_from_pasting_through_hints_to_the_proof_and_a_reload(page):
    def fits():
        return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    page.fill("#text", RHOMBUS)
    expect(page.locator(".reading")).to_contain_text("ABCD is a rhombus")
    assert page.eval_on_selector(".figures img", "img => img.decode().then(() => img.naturalWidth)") > 100
    press(page, "Hints")
    expect(page.locator(".hints li")).to_have_count(1)
    press(page, "Next hint")
    page.reload()
    expect(page.locator(".hints li")).to_have_count(2)
    assert page.input_value("#text") == RHOMBUS and "720" not in page.inner_text("body") and fits()
    press(page, "Answer and proof")
    expect(page.locator(".verdict")).to_contain_text("720")
    expect(page.locator("#proof .statement")).to_be_in_viewport()
    assert fits()
    press(page, "The network")
    expect(page.locator(".shares").first).to_contain_text("%")
    assert fits() and page.is_visible(".insight img") and "Polygon(" not in page.inner_text("#network")
    page.fill("#text", TRIANGLE)
    assert not page.is_visible(".view:not([hidden])")


def test_a_refused_phrase_is_marked_in_place_with_a_wording_that_works(page):
    page.fill("#text", "In triangle 𝐴𝐵𝐶, AB = 3.\n$\\angle A$ is vaguely $30^\\circ$. Find BC.")
    expect(page.locator("#marks .focus")).to_have_text("vaguely")
    assert formalgeo.solve(page.inner_text("#refusal q")).status == "solved"
    page.fill("#text", TRIANGLE)
    expect(page.locator(".reading")).to_be_visible()
    assert not page.is_visible("#refusal") and not page.locator("#marks mark").count()


def test_the_proof_prints_alone_and_downloads(page, tmp_path):
    page.fill("#title", "Week 3/4")
    page.fill("#text", TRIANGLE)
    press(page, "Answer and proof")
    expect(page.locator(".verdict")).to_contain_text("13")
    page.select_option("#layout", "two-column")
    expect(page.locator(".two-column")).to_be_visible()
    latex = downloaded(page, lambda: page.select_option("#download", "latex"), tmp_path)
    assert latex.name == "Week-3-4.tex" and "Reasons" in latex.read_text()
    record = downloaded(page, lambda: page.select_option("#download", "record"), tmp_path)
    problem = downloaded(page, lambda: press(page, "Save"), tmp_path)
    assert command("formalgeo", "check", problem, record).returncode == 0
    page.pdf(path=tmp_path / "printed.pdf")
    printed = subprocess.run(["pdftotext", tmp_path / "printed.pdf", "-"], capture_output=True, text=True).stdout
    assert "Pythagoras" in printed and not any(word in printed for word in ("Examples", "How it is read", "Download"))


def hand_over(page, content, event):
    """As a file that is dropped on the page, or pasted into it."""
    script = """([content, event]) => {
        const files = new DataTransfer();
        const bytes = Uint8Array.from(atob(content), (c) => c.charCodeAt());
        files.items.add(new File([bytes], "a.png", { type: "image/png" }));
        const Kind = event === "drop" ? DragEvent : ClipboardEvent;
        const made = new Kind(event, { dataTransfer: files, clipboardData: files });
        document.dispatchEvent(made);
    }"""
    page.evaluate(script, [base64.b64encode(content).decode(), event])


def test_a_picture_is_dropped_corrected_kept_and_saved(page, tmp_path):
    page.fill("#text", "Find BC.")
    hand_over(page, right_triangle_png(), "drop")
    expect(page.locator(".reading")).to_contain_text("AC = 6")
    press(page, "Correct 6: AC = 6")
    page.keyboard.type("15\n")
    expect(page.locator(".reading")).to_contain_text("AC = 15")
    page.reload()
    press(page, "Answer and proof")
    expect(page.locator(".verdict")).to_contain_text("17")
    problem = downloaded(page, lambda: press(page, "Save"), tmp_path)
    assert formalgeo.solve(problem).answer == "17"
    hand_over(page, screenshot(), "paste")
    expect(page.locator("#text")).to_have_value(re.compile("Find the size of angle BAC"))
    expect(page.locator(".reading")).to_contain_text("AB = AC")
    page.set_input_files("#file", problem)
    expect(page.locator(".reading")).to_contain_text("AC = 15")
    hand_over(page, b"no picture", "drop")
    expect(page.locator("#refusal")).to_contain_text("damaged")


def test_no_request_names_a_picture_to_read(post, server):
    (file := server.folder / "secret.png").write_bytes(right_triangle_png())
    keys = {"image": str(file), "text": "Find x."}
    for body in (keys, {"problem": keys}, {"text": json.dumps(keys)}):
        for name, more in (("solve", {}), ("mark", {"solution": "x = 10"})):
            refused = post(name, body | more)
            assert refused.status_code == 422 and "opens no file" in refused.json()["message"]
    opened = post("open", {"name": "a.json", "content": base64.b64encode(json.dumps(keys).encode()).decode()}).json()
    assert opened["problems"][0]["image"] is None and "secret.png" in opened["faults"][0]


def test_a_drawn_figure_is_solved_kept_saved_and_opened(page, tmp_path):
    page.check("#drawing")
    page.locator(".pad-board").scroll_into_view_if_needed()
    board = page.locator(".pad-board").bounding_box()
    shares = (0.5, 0.2), (0.2, 0.8), (0.8, 0.8)
    corners = [(board["x"] + x * board["width"], board["y"] + y * board["height"]) for x, y in shares]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()
    page.fill("#text", "∠A = 50°, ∠B = 60°. Find ∠C.")
    page.reload()
    expect(page.locator(".pad-dot")).to_have_count(3)
    saved = downloaded(page, lambda: press(page, "Save"), tmp_path)
    assert formalgeo.read_problem(saved).sketch and formalgeo.solve(saved).answer == "70"
    press(page, "New")
    assert page.input_value("#text") == "" and not page.is_visible("#pad")
    page.set_input_files("#file", saved)
    expect(page.locator(".pad-dot")).to_have_count(3)
    press(page, "Answer and proof")
    expect(page.locator(".verdict")).to_contain_text("70")


def test_examples_and_files_never_cost_what_was_typed(page, saved):
    page.fill("#text", TRIANGLE)
    page.set_input_files("#file", saved("{", "broken.json"))
    expect(page.locator("#notice")).to_contain_text("not valid JSON")
    assert page.input_value("#text") == TRIANGLE
    page.select_option("#examples", label="A rhombus")
    page.reload()
    press(page, "Previous one")
    assert page.input_value("#text") == TRIANGLE
    page.set_input_files("#file", ROOT / "data" / "ladder.json")
    expect(page.locator("#read")).to_contain_text("AC = 6.5")


def test_a_solution_is_marked_and_text_stays_text(page):
    page.fill("#title", HOSTILE)
    page.fill("#text", HOSTILE)
    expect(page.locator("#refusal")).to_be_visible()
    page.fill("#text", TRIANGLE)
    press(page, "Mark a solution")
    page.fill("#solution", f"{HOSTILE}\n\nAB = 5 + 12 = 17")
    press(page, "Mark it")
    page.reload()
    expect(page.locator("label.first")).to_contain_text("17")
    expect(page.locator("#mark h1")).to_have_text(HOSTILE)
    press(page, "Answer and proof")
    expect(page.locator("#proof h1")).to_have_text(HOSTILE)
    assert page.locator("img[src=x], main script").count() == 0


def test_a_long_search_shows_progress_and_is_cancelled(page, server):
    page.fill("#text", MORLEY)
    press(page, "Answer and proof")
    expect(page.locator("#proof .progress")).to_contain_text("Trying auxiliary points")
    (worker,) = until(lambda: searching(server))
    page.locator("#proof").get_by_role("button", name="Cancel").click()
    expect(page.locator("#proof")).to_contain_text("Cancelled")
    until(lambda: not is_alive(worker))
