"""The page in a real browser."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from formalgeo.explain.documents import page as pages

from .samples import long_handout, shown

SIZES = [(667, 375), (375, 667), (1280, 800)]
BOXES = (
    "all => all.map(e => e.getBoundingClientRect()).filter(b => b.width).map(b => [b.left, b.top, b.right, b.bottom])"
)


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def opened(tab):
    def open_(document, size=SIZES[2]):
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        tab.set_content(document)
        return tab

    return open_


def overlap(one, other):
    return min(one[2], other[2]) - max(one[0], other[0]) > 1 and min(one[3], other[3]) - max(one[1], other[1]) > 1


def those(page, selector, style, unless):
    script = f"all => all.filter(e => getComputedStyle(e).{style} != '{unless}').map(e => e.getAttribute('class'))"
    return [int(re.search("[0-9]+", kind)[0]) for kind in page.eval_on_selector_all(selector, script)]


def test_choosing_a_step_lights_its_parts_and_premises_in_one_proof_of_a_notebook(opened):
    problem = shown("figure")
    line = next(line for line in reversed(problem.prose.lines) if problem.figure().lights.get(line.number))
    cells = f'<h1 id="own">Notes</h1><div style="width: 400px">{problem._repr_html_()}</div>'
    page = opened(cells + shown("clauses")._repr_html_())
    assert those(page, ".lit", "opacity", "0") == []
    page.locator(f".step{line.number}").first.click()
    assert those(page, ".lit", "opacity", "0") == [line.number]
    assert those(page, "label", "backgroundColor", "rgba(0, 0, 0, 0)") == sorted([*line.premises, line.number])
    assert page.locator(".near").first.is_visible()  # the cell is narrow, although the window is not
    assert page.eval_on_selector("#own", "e => getComputedStyle(e).fontSize") == "32px"
    assert not re.search(r'<script|<link|src=|url\(|href="[^#]', problem.html())


@pytest.mark.parametrize(("size", "layout"), [*((size, "textbook") for size in SIZES), (SIZES[1], "two-column")])
def test_the_figure_hides_no_step_and_the_chosen_step_is_in_view(opened, size, layout):
    page = opened(pages.document(long_handout(layout, 16), layout), size)
    page.keyboard.press("Tab")
    chosen = 1
    for key in ["ArrowDown"] * 9 + ["ArrowUp"] * 7:
        page.keyboard.press(key)
        chosen += 1 if key == "ArrowDown" else -1
        steps, figures = (page.eval_on_selector_all(kind, BOXES) for kind in ("label", ".figure svg, .near"))
        assert not any(overlap(step, figure) for step in steps for figure in figures)
        assert -1 <= steps[chosen - 1][1] < size[1] - 20, (key, chosen)
        assert size[0] < 500 or overlap(figures[0], (0, 0, *size))
    assert those(page, "label:has(:checked)", "display", "none") == [chosen]
    assert all(box[2] <= size[0] for box in page.eval_on_selector_all("math", BOXES))
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    for statement, reason in zip(
        *(page.eval_on_selector_all(f"label .row > :{n}-child", BOXES) for n in ("first", "last")), strict=False
    ):
        assert not overlap(statement, reason)


def test_the_hypertree_keeps_its_size_and_its_words_fit(opened):
    page = opened(pages.document(long_handout(), "textbook"), SIZES[1])
    page.click("text=Solution hypertree")
    rects, words = (page.eval_on_selector_all(f".tree {kind}", BOXES) for kind in ("rect[class]", "text"))
    assert min(box[3] - box[1] for box in words) >= 12
    assert all(any(r[0] <= w[0] and r[1] <= w[1] and w[2] <= r[2] and w[3] <= r[3] for r in rects) for w in words)
    assert page.evaluate("document.documentElement.scrollWidth") <= SIZES[1][0]


def test_all_words_have_good_contrast(opened):
    def lightness(colour):
        shares = [int(part) / 255 for part in re.findall("[0-9]+", colour)[:3]]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    page = opened(pages.document(long_handout()._replace(warnings=["Mind"]), "textbook", has_index=True))
    page.click(".step3")
    colours = "(all, key) => [...new Set(all.map(e => getComputedStyle(e)[key]))].filter(c => !c.startsWith('rgba'))"
    inks = page.eval_on_selector_all("p, span, a, summary, h1", colours, "color")
    papers = page.eval_on_selector_all(".formalgeo, label", colours, "backgroundColor")
    assert len(papers) == 3 and min(map(lightness, papers)) / max(map(lightness, inks)) >= 4.5


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
@pytest.mark.parametrize("layout", ["textbook", "worksheet"])
def test_printing_after_scrolling_gives_a_whole_figure_and_whole_steps(opened, layout):
    handout = long_handout(layout)
    page = opened(pages.document(handout, layout))
    page.click(".step33")
    found = subprocess.run(["pdftotext", "-bbox", "-", "-"], input=page.pdf(), capture_output=True, check=True).stdout
    sheets = [
        [(word.text, *(float(word.get(key)) for key in ("xMin", "yMin", "xMax", "yMax"))) for word in sheet]
        for sheet in ElementTree.fromstring(found).iterfind(".//{*}page")
    ]

    def place(pattern):
        [only] = [(n, *word[1:]) for n, sheet in enumerate(sheets) for word in sheet if re.fullmatch(pattern, word[0])]
        return only

    first = place(r"1\.")
    assert len(sheets) > 1 and first[0] == (layout == "worksheet")
    names = {word.text for word in ElementTree.fromstring(shown("figure").svg()).iterfind(".//{*}text")} & set("ABCDE")
    assert len(names) >= 4 and names <= {word[0] for word in sheets[first[0]] if word[4] < first[2]}
    for line in handout.blocks[0].lines[1:]:
        assert place(rf"{line.number}\.")[0] == place(rf"\(reason{line.number}end.*")[0]
    assert not any(word[0] == "hypertree" for sheet in sheets for word in sheet)
