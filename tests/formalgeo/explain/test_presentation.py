import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from formalgeo import Problem, present, solve
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.realisation.audit import false_steps
from formalgeo.realisation.fitting import fit
from formalgeo.theory.library import load_theory
from tests.conftest import ROOT, case, command, example
from tests.formalgeo.prover.test_verdicts import EXAMPLES

HOSTILE = "</title><script>alert(1)</script> $\\input{x}_*& [a](b) 三"


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_step_holds_on_fitted_coordinates(name):
    setting = Interpretation(Problem.from_dict(example(name)), load_theory())
    placement, to_scale = fit(setting)
    assert to_scale and false_steps(setting, placement, solve(example(name)).steps) == []


def test_the_audit_notices_a_false_step():
    setting = Interpretation(Problem.from_dict(example("ladder")), load_theory())
    false = replace(solve(example("ladder")).steps[-1], conclusion="Equal(LengthOfLine(AB),6.01)")
    assert false_steps(setting, fit(setting).placement, [false]) == [false]


def test_givens_that_do_not_fit_are_drawn_not_to_scale():
    assert "Not to scale" in present(case("contra_sides_1_2_10")).svg()
    assert "Not to scale" not in present(example("heron")).svg()


def test_a_figure_that_cannot_be_placed_is_not_drawn():
    # BD lies inside the triangle ACE, so it cannot cross the side CE.
    figure = ["Collinear(ABC)", "Collinear(ADE)", "Collinear(BFD)", "Collinear(CFE)"]
    shown = present({"construction_cdl": figure, "text_cdl": [], "goal_cdl": "Value(LengthOfLine(AB))"})
    assert "No figure was found" in shown.svg() and "polyline" not in shown.svg()
    assert "No figure was found" in shown.html()


def test_a_proof_in_ordinary_notation():
    text = present(example("ladder")).markdown()
    assert "AB ⊥ CB" in text and "Pythagoras" in text
    assert "∠ABC = 90°" not in text  # folded into the perpendicular


@pytest.mark.parametrize(
    "problem",
    [*map(example, EXAMPLES[::4]), case("ssa_ambiguous_side"), case("under_two_sides"), {"goal_cdl": "Value(α)"}],
)
def test_drawings_are_well_formed_and_name_every_point(problem):
    shown = present(problem | {"id": HOSTILE})
    labels = {node.text for node in ElementTree.fromstring(shown.svg()).iter("{http://www.w3.org/2000/svg}text")}
    assert set(shown._setting.figure.incidence.points) <= labels
    assert len(list(ElementTree.fromstring(shown.hypertree()).iter("{http://www.w3.org/2000/svg}rect"))) == 1 + len(
        shown.prose.lines
    )
    assert "<script" not in shown.html() and "<script" not in shown.markdown().replace("\\<", "")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("name", ["rectangle_diagonals", "two_tangents", "ramp", "prove_congruent", "circular_segment"])
def test_latex_compiles(name, tmp_path):
    (tmp_path / "proof.tex").write_text(present(example(name) | {"id": HOSTILE}).latex(), encoding="utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "-no-shell-escape", "proof.tex"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout[-600:]


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
def test_choosing_a_step_lights_its_parts_and_premises(tmp_path):
    from playwright.sync_api import sync_playwright

    file = tmp_path / "proof.html"
    assert command("formalgeo", "solve", ROOT / "data" / "kite_area.json", "--html", file).returncode == 0
    line = next(line for line in present(example("kite_area")).prose.lines if "Pythagoras" in line.reason)
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())

        def those(selector, style, unless):
            script = f"all => all.flatMap((e, i) => getComputedStyle(e).{style} == '{unless}' ? [] : [i + 1])"
            return page.eval_on_selector_all(selector, script)

        assert those(".lit", "opacity", "0") == []
        page.click(f".step{line.number}")
        assert those(".lit", "opacity", "0") == [line.number]
        assert page.locator(f".lit{line.number} polyline").count() == 3
        assert those("label", "backgroundColor", "rgba(0, 0, 0, 0)") == [*line.premises, line.number]
        page.keyboard.press("ArrowDown")
        assert those(".lit", "opacity", "0") == [line.number + 1]
        assert requests == [file.as_uri()]
