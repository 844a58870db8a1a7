import json
import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formalgeo.cli.mark import main
from formalgeo.grading.written import Written

TRAPEZOID = "Trapezoid ABCD has parallel sides AB = 20 and CD = 6, and legs AD = 13 and BC = 15. Find its area."
HOSTILE = '<img src=x onerror="alert(1)"></pre></form><script>alert(1)</script>'
ATTEMPTS = [
    {
        "text": TRAPEZOID,
        "solution": "Let E and F be the feet of the perpendiculars from D and C to AB. Then $EF = 6$.\n"
        "So $AE = FB = 7$.\nThen $DE = \\sqrt{13^2 - 7^2} = 2\\sqrt{30}$.\nThe area is $\\boxed{26\\sqrt{30}}$.",
    },
    {
        "student": HOSTILE,
        "text": "ABCD is a parallelogram. Its diagonals meet at E. Prove that AE = EC.",
        "solution": f"AC = BD. So AE = EC.\n\n{HOSTILE} $\\text{{{HOSTILE}}}$ {'long' * 60}",
    },
    {
        "text": "a b c = triangle a b c; m = midpoint m a b; n = midpoint n a c ? para m n b c",
        "solution": "△AMN ∼ △ABC. So ∠AMN = ∠ABC and MN ∥ BC.",
    },
    {"text": "A right triangle has legs 3 and 4. Find its hypotenuse.", "solution": "√(9 + 16) = 5"},
    {"text": "Who wrote the Elements?", "solution": "2 + 2 = 5"},
    {"text": TRAPEZOID},
]


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    (folder / "all.jsonl").write_text("\n".join(map(json.dumps, ATTEMPTS)), encoding="utf-8")
    for _ in range(2):  # its own page may be replaced
        assert main([str(folder / "all.jsonl"), "--html", str(folder / "all.html")]) == 0
    return (folder / "all.html").read_text(encoding="utf-8")


def letters(section):
    return set(re.findall(r'font-style="italic">([^<]*)</text>', section))


def test_each_attempt_has_its_verdict_and_a_figure_with_no_letters_but_its_own(document):
    sections = document.split('<section class="attempt"')[1:]
    verdicts = [re.search('class="verdict"><strong>(.*?)[.]', section)[1] for section in sections]
    assert verdicts[:4] == ["✗ Wrong", "✗ Proof not supported", "✓ Proof supported", "✓ Right and supported"]
    assert verdicts[4:] == ["Not marked"] * 2
    assert [section.count("<svg") for section in sections] == [1, 2, 1, 1, 0, 0]
    assert list(map(letters, sections[:4])) == [set("ABCDEF"), set("ABCDE"), set("ABCMN"), set()]
    assert "could not be drawn" not in document


def test_in_a_browser_a_claim_lights_its_own_figure_and_text_stays_text(browser, document):
    page = browser.new_page(viewport={"width": 375, "height": 667})
    page.set_content(document)
    assert page.locator("script, img, link, [src]").count() == 0
    assert HOSTILE in page.inner_text("#a2 h2")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator("#a1 label .tag").all_inner_texts()[1:4] == ["✓ proved", "✗ first error", "↳ follows"]
    lit = "all => all.filter(e => getComputedStyle(e).opacity == 1).map(e => [e.classList[1], e.children.length])"
    assert page.eval_on_selector_all(".lit", lit) == []
    page.click("#a1 label.first .tag")
    assert page.eval_on_selector_all(".lit", lit) == [["lit3", 2]]  # AE and FB
    page.emulate_media(media="print")
    assert page.eval_on_selector_all(".lit", lit) == []
    assert page.is_visible("#a1 .why.first")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (r"So $\angle A = 30^\circ$.", "So ∠A = 30°."),
        (r"**Answer:** \[ \boxed{\frac{3}{4}} \]", "Answer: 3/4"),
        (r"\begin{align*} x^2 &= 9 \\ x &= 3 \end{align*}", "x² = 9 x = 3"),
        ("It costs $5 and $6, and 2**3 = 2**3.", "It costs $5 and $6, and 2**3 = 2**3."),
        (r"$\unknown{x}$", r"\unknown{x}"),
    ],
)
def test_markup_is_set_and_all_else_is_kept(typed, read):
    assert Written(typed).text((0, len(typed))) == read


PIECES = [*"$${}<>&\"'x2= \n^", "\\frac", "\\boxed{", "\\text{", "**", "\\[", "\\]", "\\\\", "<script>", "\0"]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.integers(0, 20))
def test_any_part_of_any_text_gives_only_our_own_elements(text, cut):
    page = Written(text).html((min(cut, len(text)), len(text)))
    assert all(tag in ("b", "span", "wbr") or tag[0] == "m" for tag in re.findall("</?([^ />]*)", page))


@given(st.text("ABx123 =+-/<>&'\"^()\n"))
def test_plain_text_is_shown_as_it_was_typed(text):
    assert unescape(Written(text).html((0, len(text)))) == text
