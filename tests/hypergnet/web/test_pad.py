"""The drawing pad in a real browser, by mouse and by touch."""

import json
import math
from urllib.parse import urlsplit

import pytest

import formalgeo
from tests.conftest import ROOT

STATIC = ROOT / "hypergnet" / "web" / "static"
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
HOST = {
    "/": """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
        <link rel="stylesheet" href="pad/pad.css"><script type="module" src="host.js"></script>
        <body style="font-family: sans-serif; margin: 16px; height: 200vh">
        <div id="here" style="max-width: 720px" hidden></div><textarea></textarea>""",
    "/host.js": """import { Pad } from "./pad/pad.js";
        window.changes = [];
        window.pad = new Pad(here, { onChange: (sketch) => changes.push(sketch) });
        window.fresh = pad.state;
        here.hidden = false;""",
}
CENTRES = "all => all.map(e => e.getBoundingClientRect()).map(b => [b.x + b.width / 2, b.y + b.height / 2])"


class User:
    """Someone at the pad. A place is a point's letter, or [x, y] on the blank pad's grid of 16 by 16."""

    def __init__(self, browser, touch):
        size = {"width": 375, "height": 667} if touch else {"width": 1280, "height": 800}
        self.page = browser.new_page(viewport=size, has_touch=touch, is_mobile=touch)
        self.touch = touch and self.page.context.new_cdp_session(self.page)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        self.page.route("**/*", self._serve)
        self.page.goto("http://localhost/")
        self.page.wait_for_selector(".pad-board svg")

    def _serve(self, route):
        path, headers = urlsplit(route.request.url).path, {"Content-Security-Policy": POLICY}
        kind = "text/html" if path == "/" else "text/css" if path.endswith(".css") else "text/javascript"
        route.fulfill(body=HOST.get(path) or (STATIC / path[1:]).read_bytes(), content_type=kind, headers=headers)

    @property
    def sketch(self):
        return self.page.evaluate("pad.sketch")

    @property
    def hint(self):
        return self.page.inner_text("[aria-live]")

    @property
    def board(self):
        return self.page.evaluate("document.querySelector('.pad-board').getBoundingClientRect().toJSON()")

    def load(self, sketch):
        self.page.evaluate("text => { pad.sketch = JSON.parse(text) }", json.dumps(sketch))

    def seen(self, selector):
        return self.page.eval_on_selector_all(selector, CENTRES)

    def pixel(self, place):
        if isinstance(place, str):
            return self.seen(".pad-dot")[list(self.sketch["points"]).index(place)]
        box = self.board
        cell = min(box["width"], box["height"]) / 16
        return box["x"] + box["width"] / 2 + (place[0] - 8) * cell, box["y"] + box["height"] / 2 - (place[1] - 8) * cell

    def press(self, name):
        at = self.page.evaluate(
            f"name => ({CENTRES})([...document.querySelectorAll('button')].filter(b => b.textContent == name))[0]", name
        )
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*at)

    def tap(self, *places):
        for place in places:
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.pixel(place))

    def drag(self, start, end):
        start, end = self.pixel(start), self.pixel(end)
        if self.touch:
            for kind, places in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
                points = [{"x": x, "y": y} for x, y in places]
                self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end)
            self.page.mouse.up()

    def triangle(self):
        self.drag((6, 14), (2, 3))
        self.tap("B", (14, 3))
        self.drag("C", "A")

    def answer(self, text):
        """The answer to a problem about the drawing, which the solver must take as it is."""
        result = formalgeo.solve({"sketch": self.sketch, "text": text})
        assert result.status == "solved", result.message
        assert not [warning for warning in result.warnings if "drawn a little off" in warning]
        return str(result.answer)


@pytest.fixture(scope="module")
def users(browser):
    return {"mouse": User(browser, touch=False), "touch": User(browser, touch=True)}


@pytest.fixture
def user(users, request):
    one = users[getattr(request, "param", "mouse")]
    one.page.evaluate("pad.state = fresh; changes.length = 0; document.querySelector('button').click()")
    one.faults, earlier = [], one.faults
    yield one
    assert not earlier + one.faults


both_ways = pytest.mark.parametrize("user", ["mouse", "touch"], indirect=True)


def length(sketch, ends):
    return math.dist(*(sketch["points"][letter] for letter in ends))


def is_straight(sketch, letters):
    return length(sketch, letters[:2]) + length(sketch, letters[1:]) == pytest.approx(length(sketch, letters[::2]))


@both_ways
def test_a_triangle_with_a_cevian_is_solved_and_its_foot_stays_on_the_side(user):
    user.triangle()
    user.drag("A", (8.2, 3.2))
    sketch = user.sketch
    assert sketch["points"] == {"A": [6, 14], "B": [2, 3], "C": [14, 3], "D": [8, 3]}
    assert sketch["segments"] == ["AB", "BDC", "CA", "AD"]
    assert user.page.evaluate("[changes.length, changes.at(-1), scrollY]") == [4, sketch, 0]
    user.press("Move")
    user.drag("C", (15, 5))
    assert user.sketch["points"] == sketch["points"] | {"C": [15, 5], "D": [8.5, 4]}
    user.drag("D", (10, 2))
    assert is_straight(user.sketch, "BDC") and user.sketch["points"]["D"][0] > 9
    assert user.answer("∠ADB = 70°, ∠ACD = 40°. Find ∠DAC.") == "30"


@both_ways
def test_two_chords_cross_at_a_point_that_follows_them(user):
    user.press("Circle")
    user.tap((8, 8), (2, 8))
    user.press("Segment")
    user.drag("A", (11.7, 12.9))
    user.drag((6.2, 13.9), (12.9, 4.5))
    user.press("Point")
    user.tap((8.2, 11.1))
    assert user.sketch["segments"] == ["AEB", "CED"]
    assert user.sketch["circles"] == [{"centre": "O", "points": "ABCD"}]
    user.press("Move")
    user.drag("A", (3, 7))
    user.drag("E", (5, 5))
    assert "E is at a crossing" in user.hint
    sketch = user.sketch
    assert [length(sketch, "O" + letter) for letter in "ABCD"] == pytest.approx([math.sqrt(26)] * 4)
    assert is_straight(sketch, "AEB") and is_straight(sketch, "CED")
    assert user.answer("AE = 6, EB = 4, CE = 3. Find ED.") == "8"


@both_ways
def test_a_tangent_and_a_secant_through_the_centre(user):
    user.press("Circle")
    user.drag((6, 8), (6, 4))
    user.press("Segment")
    user.drag((15, 8), (7.9, 11.7))
    user.drag("B", (2, 8.1))
    sketch = user.sketch
    assert sketch["segments"] == ["BC", "BOD"] and sketch["circles"] == [{"centre": "O", "points": "ACD"}]
    assert length(sketch, "BC") ** 2 + length(sketch, "CO") ** 2 == pytest.approx(length(sketch, "BO") ** 2)
    user.drag("O", "C")
    assert user.answer("BC is tangent to circle O at C, BC = 12, OC = 5. Find BD.") == "18"


def test_a_side_that_is_produced_is_one_line_and_a_near_miss_is_not(user):
    user.drag((4, 13), (1, 3))
    user.tap("B", (9, 5), "C", "A", "C", (15, 6.4))
    assert user.sketch["segments"] == ["AB", "BCD", "CA"]
    assert user.answer("∠BAC = 50°, ∠ABC = 60°. Find ∠ACD.") == "110"
    user.load(None)
    user.tap((-2, 3), (18, 4))
    user.press("Point")
    user.tap((9, 4.2))
    assert user.sketch["points"]["C"] == [9, 4]
    assert formalgeo.solve({"sketch": user.sketch, "text": "AC = 3, CB = 4. Find AB."}).status != "solved"


def test_two_segments_of_a_thin_wedge_stay_two(user):
    user.tap((2, 3), (16, 3))
    user.press("Point")
    user.tap((2.7, 3))
    user.press("Segment")
    user.tap("A", (16, 4))
    assert user.sketch["segments"] == ["ACB", "AD"]


def test_snapping_is_shown_before_the_press(user):
    user.triangle()
    for place, note in ((8.1, 3.1), ["midpoint"]), ((11, 3.2), ["on BC"]), ((13, 13), []):
        user.page.mouse.move(*user.pixel(place))
        assert user.page.locator(".pad-note").all_text_contents() == note
    assert user.seen(".pad-ring") == [pytest.approx(user.pixel((13, 13)), abs=1)]


def test_a_point_dropped_on_a_circle_joins_it_and_no_drag_breaks_the_figure(user):
    user.triangle()
    user.press("Circle")
    user.tap((8, 8), "A")
    user.press("Move")
    user.drag("B", (3.2, 3.9))
    user.drag("O", (8, 9))
    sketch = user.sketch
    assert sketch["circles"] == [{"centre": "O", "points": "AB"}]
    assert length(sketch, "OB") == pytest.approx(math.sqrt(29))
    user.drag("C", "A")
    assert user.sketch == sketch


@both_ways
def test_renaming_refuses_a_clash_and_markup(user):
    user.press("Circle")
    user.tap((8, 8), (4, 8), "O", (14, 8))
    user.press("Rename")
    user.tap("O")
    for key, refusal in ("a", "A is taken"), ("z", "Z is taken"), ("<", "one letter"):
        user.page.keyboard.type(key)
        assert refusal in user.hint
    user.page.keyboard.type("m")
    assert user.sketch["circles"] == [{"centre": "M", "points": "A"}, {"name": "Z", "centre": "M", "points": "B"}]
    assert user.page.locator(".pad-label").all_text_contents() == ["M", "A", "B"]


@both_ways
def test_erasing_and_clearing_are_undone(user):
    user.triangle()
    user.tap("A", (8, 3))
    whole = user.sketch
    user.press("Erase")
    user.tap((11, 3))
    assert user.sketch["segments"] == ["AB", "BD", "CA", "AD"]
    user.tap("A")
    assert user.sketch["segments"] == ["BD"]
    user.press("Clear")
    assert user.sketch is None and not user.seen(".pad-dot")
    for name in "Undo", "Undo", "Undo", "Undo", "Redo":
        user.press(name)
    assert user.sketch == whole


def test_the_keys_undo_only_in_the_pad_and_a_reload_keeps_the_history(user):
    user.triangle()
    whole, keys = user.sketch, user.page.keyboard
    user.tap((14, 14))
    keys.press("Escape")
    keys.press("Control+z")
    user.page.focus("textarea")
    keys.press("Control+z")
    assert user.sketch["segments"] == ["AB", "BC"]
    saved = user.page.evaluate("JSON.stringify(pad.state)")
    user.page.reload()
    user.page.evaluate("text => { pad.state = JSON.parse(text) }", saved)
    user.press("Move")
    keys.press("Control+Shift+Z")
    assert user.page.evaluate("changes") == [whole]
    for damaged in "null", "{}", "{...pad.state, past: [7]}", "{...fresh, figure: {...pad.state.figure, order: 'Q'}}":
        with pytest.raises(Exception, match="damaged"):
            user.page.evaluate(f"pad.state = {damaged}")
    assert user.sketch == whole


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-12, 0), (1e20, 3e21), (0.01, -1e6)])
def test_a_loaded_sketch_is_fitted_and_loses_nothing(user, scale, offset):
    places = {"A": (0, 0), "B": (8, 0), "C": (2, 6), "D": (3, 0), "Ω": (12, 5)}
    sketch = {
        "points": {name: [offset + scale * value for value in place] for name, place in places.items()},
        "segments": ["ADB", "BC"],
        "circles": [{"name": "K", "points": "ABC"}, {"centre": "Ω", "points": "", "radius": 2 * scale}],
        "complete": True,
        "tolerance": 0.001,
    }
    user.load(sketch)
    assert user.sketch == sketch and user.page.evaluate("changes") == []
    box, (xs, ys) = user.board, zip(*user.seen(".pad-dot"), strict=True)
    assert box["left"] < min(xs) < max(xs) - 250 < box["right"] - 250 and box["top"] < min(ys) < max(ys) < box["bottom"]
    user.tap("C", "D")
    assert user.sketch == sketch | {"segments": ["ADB", "BC", "CD"]}


def test_an_unlisted_point_of_a_loaded_sketch_stays_on_its_segment(user):
    sketch = {"points": {"D": [5, 0], "A": [3, 7], "B": [0, 0], "C": [10, 0]}, "segments": [["A", "B"], "B C", "AD"]}
    user.load(sketch)
    assert user.sketch == sketch
    user.press("Move")
    user.drag("C", (15, 8))
    assert user.sketch["segments"] == ["AB", "BDC", "AD"]
    assert is_straight(user.sketch, "BDC") and user.sketch["points"]["D"][1] > 1


def test_the_pad_refuses_the_sketches_that_the_solver_does_and_stays_as_it_was(user):
    points = {"A": [0, 0], "B": [1, 0], "C": [2, 0]}
    user.load({"points": points})
    state = user.page.evaluate("pad.state")
    for fault, message in [
        ({"points": {"<b>": [0, 0]}}, "one capital letter"),
        ({"points": {"A": [0, "1+1"]}}, "position of A"),
        ({"segments": ["AZ"]}, "'Z', which has no position"),
        ({"segments": "AB"}, "must be a list"),
        ({"circles": [{"centre": "A"}]}, "circle A needs"),
        ({"circles": [{"points": "ABC"}]}, "lie on one line"),
        ({"tolerance": 1}, "tolerance is a share"),
        ({"lines": []}, "unknown key 'lines'"),
    ]:
        sketch = {"points": points} | fault
        assert formalgeo.solve({"sketch": sketch, "text": "AB = 1. Find AB."}).status == "invalid"
        with pytest.raises(Exception, match=message):
            user.load(sketch)
    assert user.page.evaluate("pad.state") == state


def test_a_wide_drawing_stays_in_view_when_the_pad_narrows(user):
    user.tap((-2, 2), (18, 14))
    user.page.evaluate("here.style.width = '300px'")
    user.page.wait_for_selector(".pad-board svg[width='298']")
    box, dots = user.board, user.seen(".pad-dot")
    user.page.evaluate("here.style.width = ''")
    user.page.wait_for_selector(".pad-board svg[width='718']")
    assert len(dots) == 2 and all(box["left"] < x < box["right"] for x, _ in dots)


@pytest.mark.parametrize("user", ["touch"], indirect=True)
def test_on_a_phone_the_buttons_are_large_and_letters_are_off_the_strokes(user):
    user.triangle()
    user.drag("A", (8, 3))
    boxes = user.page.eval_on_selector_all("button", "all => all.map(e => e.getBoundingClientRect().toJSON())")
    assert len(boxes) == 9 and all(min(box["width"], box["height"]) >= 44 and box["right"] < 375 for box in boxes)
    for ends in "AB", "BC", "CA", "AD":
        a, b = (complex(*user.pixel(letter)) for letter in ends)
        stroke = [a + (b - a) * step / 200 for step in range(201)]
        assert min(abs(complex(*label) - place) for label in user.seen(".pad-label") for place in stroke) > 10
