import re
import subprocess
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import formalgeo
from formalgeo.api import as_problem
from formalgeo.coordinates.relations import holds
from formalgeo.engine.saturation import saturate
from formalgeo.explain.figures.shapes import AUXILIARY
from formalgeo.explain.olympiad.presentation import ScriptPresentation
from formalgeo.explain.olympiad.reasons import likeness
from formalgeo.explain.pasted.closure import account_by_closure
from formalgeo.explain.prose import Line, Link
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.language.olympiad.relations import POINTS, parse_relation
from formalgeo.language.olympiad.wording import in_words, namer, shown
from formalgeo.meaning.bridge.witness import figure_of
from formalgeo.prover.olympiad.shortening import shortened
from formalgeo.prover.olympiad.verdicts import solve_script
from formalgeo.prover.pasted.closing import Closing
from formalgeo.prover.pasted.figures import figures_of
from formalgeo.prover.searching import WithFallback
from tests.conftest import ROOT
from tests.support.olympiad import ABC, CLASSICAL, MIDPOINTS
from tests.support.programs import needs_latex

from .displayed import Figure, chains, faults

SVG = "{http://www.w3.org/2000/svg}"
DATASETS = ROOT.parent / "shared" / "datasets" / "olympiad"
CIRCLE = ABC + "o = circle o a b c; "
FEET = ABC + "d = foot d a b c; e = foot e b c a; f = foot f c a b; "
ON_SIDES = ABC + "d = on_line d b c; e = on_line e c a; f = on_line f a b; "
PROBLEMS = {
    "orthic": FEET + "h = orthocenter h a b c ? eqangle d e d a d a d f",
    "simson": CIRCLE + "p = on_circle p o a; d = foot d p b c; e = foot e p c a; f = foot f p a b ? coll d e f",
    "miquel": ON_SIDES + "p = on_circum p a e f, on_circum p b d f ? cyclic c d e p",
    "trillium": CIRCLE + "i = incenter i a b c; m = on_line m a i, on_circle m o a ? cong m b m i",
    "excentre": ABC + "i = incenter i a b c; ia = excenter ia a b c ? cyclic b c i ia",
    "midline": MIDPOINTS + " ? para m n b c",
    "half": MIDPOINTS + " ? rconst m n b c 1/2",
    "medial": MIDPOINTS + " ? simtri l m n a b c",
    "congruent": MIDPOINTS + " ? contri a n m n b l",
    "nine points": MIDPOINTS + "; d = foot d a b c ? cyclic l m n d",
    "medians": MIDPOINTS + "; g = on_line g b m, on_line g c n ? coll a g l",
    "chords": CIRCLE + "d = on_circle d o a; p = on_line p a b, on_line p c d ? eqratio p a p c p d p b",
    "tangent": CIRCLE + "t = on_tline t a a o, on_line t b c ? eqratio t b t a t a t c",
    "bisector": ABC + "d = angle_bisector d b a c, on_line d b c ? eqratio d b d c a b a c",
    "reflection": CIRCLE + "h = orthocenter h a b c; a1 = reflect a1 h b c ? cong o a o a1",
    "antipode": CIRCLE + "h = orthocenter h a b c; m = midpoint m b c; p = mirror p a o ? midp m h p",
    "hypotenuse": "a b c = r_triangle a b c; m = midpoint m b c ? circle m a b c",
    "isosceles": ABC + "d = angle_bisector d b a c, on_line d b c; e = on_pline e d a b, on_line e a c ? cong e a e d",
    "equilateral": "a b c = ieq_triangle a b c; d = mirror d b c ? perp a b a d",
    "squares": ABC + "p q = square b a p q; r s = square a c r s ? perp c p b s",
    "twins": CIRCLE + "m = midpoint m b c; n = foot n o b c ? cong a m a n",
    "chord": "o w a = triangle o w a; b = intersection_cc b o w a; c = mirror c a o; d = mirror d a w ? coll b c d",
    "given": "a b c = iso_triangle a b c ? cong a c a b",
    "contact": ABC + "d e f i = incenter2 d e f i a b c; p = on_line p b i, on_line p e f ? perp p b p c",
    "offered": CIRCLE + "h = orthocenter h a b c; m = midpoint m b c | p = mirror p a o ? rconst o m a h 1/2",
    "euler": MIDPOINTS + "; o = circle o a b c; h = orthocenter h a b c; g = on_line g b m, on_line g c n ? coll o g h",
}
IDENTIFIERS = re.compile(
    rf"\b({'|'.join({*POINTS, 'ncoll', 'diff', 'sameclock', 'samekind'} - {'circle', 'cyclic'})})\b"
)


def shown_for(text, seed=0, timeout=20):
    script = parse_script(text)
    search = saturate if seed is None else WithFallback(saturate, None, seed)
    return ScriptPresentation(script, solve_script("problem", script, search, timeout), 60)


@cache
def shortest_for(name):
    script = parse_script(PROBLEMS[name])
    return ScriptPresentation(script, shortened(script, shown_for(PROBLEMS[name]).result), 60)


def words_of(lines):
    return " ".join(f"{row.statement} {row.reason}" for line in lines for row in (line, *line.links))


def check_what_is_displayed(presentation):
    result, lines = presentation.result, presentation.prose.lines
    figure = Figure({shown(name): complex(*place) for name, place in result.coordinates.items()})
    assert [line.number for line in lines] == list(range(1, len(lines) + 1)) and lines
    for line in lines:
        assert all(0 < number < line.number for number in line.premises)
        assert all(set(link.premises) <= set(line.premises) for link in line.links)
        assert len(line.premises) <= 4
        for link in line.links:
            assert link.why or link.statement.endswith(" is common"), link.statement
    assert not list(faults(lines, figure))
    assert not IDENTIFIERS.search(presentation.text())


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", PROBLEMS)
def test_all_that_a_proof_displays_is_true_in_its_figure(name, seed):
    check_what_is_displayed(shown_for(PROBLEMS[name], seed))


@pytest.mark.parametrize("name", PROBLEMS)
def test_all_that_a_shortened_proof_displays_is_true_in_its_figure(name):
    check_what_is_displayed(shortest_for(name))


@pytest.mark.parametrize("dataset", ["jgex_ag_231", "imo_even_years"])
def test_all_that_is_displayed_for_a_dataset_is_true(dataset):
    if not (file := DATASETS / f"{dataset}.txt").is_file():
        pytest.skip("the olympiad datasets are not here")
    proofs = [shown_for(text, None) for text in file.read_text("utf-8").strip().splitlines()[1::20]]
    for presentation in (proofs := [proof for proof in proofs if proof.result.status == "solved"]):
        check_what_is_displayed(presentation)
    assert len(proofs) > 3


def test_the_reader_of_these_tests_tells_false_from_true():
    figure = Figure({"A": 0j, "B": 4 + 0j, "C": 3j})
    assert all(map(figure.is_true, ["∡BAC = 90°", "∡CBA = 90° − ∡ACB", "AB² + AC² = BC²", "AB/AC = 4/3", "AB ⊥ AC"]))
    assert not any(map(figure.is_true, ["∡ABC = 90° − ∡ACB", "AB + AC = BC", "AB/AC = 3/4", "AB ∥ AC", "△ABC ∼ △ACB"]))
    assert figure.is_true("∠ABC = 90° − ∠ACB = ∠CBA") and not figure.is_true("∠BAC = 270°")
    false = Line(1, "AB ⊥ AC", "base angles, as AB = AC", (), (), "", (Link("BC² = AB² − AC²", "AB ∥ BC: given"),))
    assert list(faults([false], figure)) == ["BC² = AB² − AC²", "AB = AC", "AB ∥ BC"]


def test_a_proof_is_a_chain_of_angles_with_a_reason_for_each_link():
    presentation = shortest_for("miquel")
    (line,) = presentation.prose.lines
    assert sum("inscribed angles" in link.reason or "cyclic" in link.reason for link in line.links) == 2
    assert len(chains(line)) == 1
    assert presentation.prose.question.startswith("Let ABC be a triangle. D lies on the line BC.")
    assert presentation.prose.verdict == "So C, D, E, P are concyclic."


def test_a_short_proof_has_ordinary_angles_unless_the_problem_has_directed_ones():
    plain, directed = shortest_for("trillium").text(), shortest_for("orthic").text()
    assert "∠" in plain and "∡" not in plain and plain.count("as in the figure") == 1
    assert "∡EDA" in directed and directed.count("modulo 180°") == 1


@pytest.mark.parametrize(
    ("name", "words", "most"),
    [
        ("isosceles", "equal base angles", 1),
        ("congruent", "≅", 1),
        ("offered", "midline", 5),
        ("tangent", "between the tangent", 2),
        ("nine points", "median to the hypotenuse", 2),
        ("squares", "SAS", 2),
        ("antipode", "parallelogram", 3),
    ],
)
def test_a_shortened_proof_is_the_classical_one(name, words, most):
    lines = shortest_for(name).prose.lines
    assert words in words_of(lines) and len(lines) <= most, words_of(lines)


@pytest.mark.parametrize(("name", "lemma"), [("midline", "midline"), ("chords", "power"), ("medians", "medians of")])
def test_a_lemma_is_not_proved_by_citing_it(name, lemma):
    assert lemma not in words_of(shortest_for(name).prose.lines)


def test_a_long_proof_is_parted_into_claims_in_every_document():
    presentation = shown_for(CLASSICAL["butterfly"])
    lines = presentation.prose.lines
    *claims, last = [line for line in lines if line.heading]
    assert last.heading == "Conclusion."
    for number, (first, after) in enumerate(pairwise([*claims, last]), 1):
        assert first.heading == f"Claim {number}. {lines[after.number - 2].statement}."
    assert all(
        "Claim 1." in text
        for text in (presentation.html(), presentation.markdown(), presentation.latex(), presentation.text())
    )
    check_what_is_displayed(presentation)


def test_a_point_that_the_text_does_not_name_is_introduced_only_if_it_is_used():
    triangle = "Let ABC be an acute triangle with altitudes BE and CF. "
    question = as_problem(triangle + "Prove that the tangent at A to the circle (AEF) is parallel to BC.").questions[0]
    instance = figures_of(question).found[0].instance
    used = account_by_closure(instance, Closing.of("tangent", instance).prove())
    assert re.match("Let . be the circumcentre of △AEF", used.lines[0].statement)
    idle = formalgeo.present(triangle + "The line BE meets the circumcircle again at P. Prove that ∠PAC = ∠EBC.")
    assert "Let" not in words_of(idle.prose.lines)


def test_a_triangle_that_is_directly_similar_on_the_same_side_is_the_same_triangle():
    assert likeness(parse_relation("direct a b x a b p"), shown) == "X and P are one point"
    assert likeness(parse_relation("simtrir a b x a b p"), shown) == "△ABX ≅ △ABP"
    assert likeness(parse_relation("direct a b c b c a"), shown) == "△ABC is equilateral"


def test_an_unknown_theorem_goes_by_its_own_name():
    known = shown_for(PROBLEMS["chords"])
    steps = [replace(s, rule="Brocard's lemma") if s.rule.startswith("similar by") else s for s in known.result.steps]
    presentation = ScriptPresentation(parse_script(PROBLEMS["chords"]), replace(known.result, steps=tuple(steps)), 60)
    assert "Brocard's lemma" in presentation.text()
    check_what_is_displayed(presentation)


@given(st.sets(st.builds(str.__add__, st.sampled_from("aA"), st.text("_aA1'′₁", max_size=2)), max_size=8))
def test_two_names_never_look_the_same(names):
    assert len(set(map(namer(names), names))) == len(names)


def test_names_are_typeset():
    assert list(map(shown, ["a", "a1", "A_12", "b'", "ia", "I_a"])) == ["A", "A₁", "A₁₂", "B′", "I_a", "I_a"]
    presentation = shown_for(PROBLEMS["excentre"])
    assert "<msub><mi>I</mi><mi>a</mi></msub>" in presentation.html() and "I_{a}" in presentation.latex()


PLACES = {"a": 0j, "b": 4 + 0j, "c": 3j, "d": 4 + 3j, "m": 2 + 1.5j}


@pytest.mark.parametrize(
    "text",
    [
        "angles a b a c b c m a 1 1 -1 -1 90",
        "angles a b a d b c 2 -1 -1 0",
        "ratios a b a c a d a m 1 -1 1 -1 8/3",
        "ratios a b a c 2 -2 16/9",
        "lengths a m m d a d 1 1 -1 0",
        "lengths a m a d 1 -1/2 0",
        "squares a c b a a a b c 1 1 -1 -1 0",
    ],
)
def test_a_sum_reads_as_an_equation(text):
    relation = parse_relation(text)
    assert holds(relation, PLACES)
    assert Figure({shown(name): place for name, place in PLACES.items()}).is_true(in_words(relation))


def test_a_false_goal_is_shown_with_the_figure_that_refutes_it():
    presentation = formalgeo.present(CIRCLE + "h = orthocenter h a b c ? cyclic b c o h")
    assert presentation.prose.verdict.startswith("It is false that B, C, O, H are concyclic")
    assert set(labels(presentation.svg())) == set("ABCOH") and presentation.prose.verdict in presentation.text()


@pytest.mark.parametrize("status", ["unsolved", "timeout"])
def test_a_failure_lists_all_that_it_found(status):
    known = shown_for(PROBLEMS["midline"]).result
    found = {"proved": ("para m n b c",) * 5 + ("para l n a c",), "unproved": ("cong m n b l",)}
    result = replace(known, status=status, steps=(), assumptions=(), message="No proof. Proved: and 2 more.", **found)
    presentation = ScriptPresentation(parse_script(PROBLEMS["midline"]), result, 60)
    document = presentation.text()
    assert "LN ∥ AC" in document and "not proved: MN = BL" in document and "2 more" not in document


def labels(svg):
    nodes = ElementTree.fromstring(svg).iter(SVG + "text")
    return {"".join(node.itertext()): complex(float(node.get("x")), float(node.get("y"))) for node in nodes}


def test_twins_are_labelled_together():
    assert "M, N" in labels(shown_for(PROBLEMS["twins"]).svg())


@pytest.mark.parametrize("name", PROBLEMS)
def test_labels_are_apart_and_every_line_lights_something(name):
    presentation = shown_for(PROBLEMS[name])
    assert all(abs(a - b) > 11 for a, b in combinations(labels(presentation.svg()).values(), 2))
    layers = list(ElementTree.fromstring(presentation.figure().svg(with_steps=True)).iter(SVG + "g"))
    assert len(layers) == len(presentation.prose.lines) and all(map(len, layers))
    assert (AUXILIARY in presentation.svg()) == bool(presentation.result.constructions)
    ElementTree.fromstring(presentation.hypertree())


@needs_latex
def test_the_latex_compiles(tmp_path):
    for name in ("excentre", "chords", "reflection"):
        source = shown_for(PROBLEMS[name]).latex()
        (tmp_path / "proof.tex").write_text(source)
        subprocess.run(["pdflatex", "-halt-on-error", "proof.tex"], cwd=tmp_path, check=True, capture_output=True)
        assert "[U+" not in source


def test_a_problem_in_words_is_shown_with_its_chases():
    presentation = formalgeo.present(
        "Let ABC be an acute triangle with incentre I and A-excentre J. Line AI meets the circumcircle of ABC again "
        "at A_1. Prove that A_1B = A_1J."
    )
    assert any(line.links for line in presentation.prose.lines) and "A₁" in labels(presentation.svg())
    assert 'class="lit lit1"' in presentation.html() and not IDENTIFIERS.search(presentation.text())


def test_a_length_by_the_closure_ends_with_its_calculation():
    problem = as_problem("Chords AB and CD of a circle meet at P. PA = 4 cm, PB = 6 cm and PC = 3 cm. Find PD.")
    instance = figure_of(problem.questions[0], formalgeo.solve(problem))
    closing = Closing.of("chords", instance)
    lines = account_by_closure(instance, next(closing.shorter(closing.prove())), "cm").lines
    assert "power of the point P" in words_of(lines) and "= 6" in words_of(lines)
    assert re.fullmatch("(PD|DP) = 8 cm", lines[-1].statement) and lines[-1].premises == (len(lines) - 1,)
