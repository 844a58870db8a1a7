"""The Geometry3K reader, on problems written for these tests."""

import json
import math
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import formalgeo
from formalgeo.datasets.keys import key_of
from formalgeo.datasets.splits import load_files
from formalgeo.language.errors import InputError, LimitError
from formalgeo.language.parser import parse_term
from formalgeo.language.terms import evaluate
from formalgeo.proof.record import Result
from formalgeo.readers.files import Unreadable, read_problem, read_problems
from formalgeo.readers.notation import expression
from formalgeo.readers.problem import Problem
from tests.conftest import ROOT

DATASET = ROOT.parent / "shared" / "datasets" / "geometry3k"
UNKNOWN = (-1, -1)


def problem(places, lines, *forms, circles=""):
    return {
        "text_logic_form": [form for form in forms if not form.startswith("PointLies")],
        "diagram_logic_form": [form for form in forms if form.startswith("PointLies")],
        "line_instances": lines.split(),
        "point_positions": {name: list(place) for name, place in places.items()},
        "circle_instances": list(circles) or [""],
    }


def length(segment, value):
    return f"Equals(LengthOf(Line({', '.join(segment)})), {value})"


def angle(points, value):
    return f"Equals(MeasureOf(Angle({', '.join(points)})), {value})"


def on_circle(points, centre="O"):
    return [f"PointLiesOnCircle({point}, Circle({centre}, radius_0_0))" for point in points]


def ring(**bearings):
    turns = {name: math.radians(degrees) for name, degrees in bearings.items()}
    return {name: (round(100 + 100 * math.cos(t)), round(100 - 100 * math.sin(t))) for name, t in turns.items()}


RIGHT = {"A": (0, 0), "B": (0, 90), "C": (120, 90)}
SIDES, LEGS = "AB BC CA", ("Perpendicular(Line(A, B), Line(C, B))", length("AB", 3), length("BC", 4))
HYPOTENUSE = problem(RIGHT, SIDES, *LEGS, "Find(LengthOf(Line(A,C)))")
SLANTED = {"A": (40, 0), "B": (0, 80), "C": (160, 80), "D": (200, 0)}
CROSSED = {"A": (0, 40), "B": (200, 40), "C": (0, 120), "D": (200, 120), "E": (130, 0), "F": (50, 160)}
CROSSED |= {"P": (110, 40), "Q": (70, 120)}
CENTRE = {"O": (100, 100)}
HEXAGON, HEXAGON_SIDES = ring(A=0, B=60, C=120, D=180, E=240, F=300), "AB BC CD DE EF FA"
HOUSE = {"A": (0, 40), "B": (0, 100), "C": (80, 100), "D": (80, 40), "E": (30, 0)}
TWO_HOUSES = HOUSE | {name: (2 * x + 150, 2 * y) for name, (x, y) in zip("FGHJK", HOUSE.values(), strict=True)}

# fmt: off
SOLVED = {
    "legs": (HYPOTENUSE, 5),
    "latex": (problem(RIGHT, SIDES, LEGS[0], length("AB", r"2 \sqrt{3}"), length("BC", r"\frac{1}{2}x+1"),
                      length("AC", 4), "Find(x)"), 2),
    "one-letter angles": (problem(RIGHT, SIDES, angle("A", 50), angle("B", 95), "Find(MeasureOf(Angle(C)))"), 35),
    "ratio": (problem(RIGHT, SIDES, *LEGS, "Find(RatioOf(TanOf(Angle(C))))"), 0.75),
    "numbered angles and named lines": (
        problem(CROSSED, "AB CD EF", "Parallel(Line(m),Line(n))", angle("EPB", "MeasureOf(angle 1)"),
                angle("PQC", "MeasureOf(angle 2)"), angle("1", 64), "Find(MeasureOf(Angle(2)))"), 116),
    "open shape": (problem(RIGHT, SIDES, *LEGS, "Find(AreaOf(Shape($)))"), 6),
    "open parallelogram beside its height": (
        problem(SLANTED | {"E": (200, 80)}, "AB BC CD DA CE DE BE", length("AD", 9), length("DE", 4),
                "Perpendicular(Line(D,E),Line(C,E))", "Find(AreaOf(Parallelogram($)))"), 36),
    "corners out of order": (problem(SLANTED, "AB BC CD DA", "Parallelogram(A,C,B,D)", length("AD", "2x+1"),
                                     length("BC", 9), "Find(x)"), 4),
    "unknown foot": (
        problem({"A": (60, 0), "B": (0, 80), "C": (160, 80), "D": UNKNOWN}, SIDES + " AD", length("AD", 4),
                "PointLiesOnLine(D, Line(B, C))", "Perpendicular(Line(A,D),Line(C,D))", length("BC", 8),
                "Find(AreaOf(Triangle(A,B,C)))"), 16),
    "unknown triangle": (
        problem(RIGHT | dict.fromkeys("DEF", UNKNOWN), SIDES + " DE EF FD", *LEGS, length("DE", 6),
                "Similar(Triangle(A,B,C),Triangle(D,E,F))", "Find(LengthOf(Line(D,F)))"), 10),
    "primed point": (problem({"A": (0, 0), "A'": (50, 0), "B": (150, 0)}, "AA' A'B AB", length(["A", "A'"], 2),
                             length("AB", 7), "Find(LengthOf(Line(A',B)))"), 5),
    "regular polygon": (problem(HEXAGON, HEXAGON_SIDES, length("AB", 2), "Find(AreaOf(Regular(Polygon($))))"),
                        6 * math.sqrt(3)),
    "regular polygon from its radius": (
        problem(HEXAGON | CENTRE, HEXAGON_SIDES + " OA", length("OA", 2), "Find(PerimeterOf(Regular(Hexagon($))))"),
        12),
    "similar pentagons": (
        problem(TWO_HOUSES, "AB BC CD DE EA FG GH HJ JK KF", "Similar(Polygon($1),Polygon($2))", length("AB", 3),
                length("FG", 6), length("BC", 4), "Find(LengthOf(Line(G,H)))"), 8),
    "coloured sector": (problem(ring(A=0, B=60) | CENTRE, "OA OB", *on_circle("AB"), length("OA", 6), angle("AOB", 60),
                              "Find(AreaOf(Blue(Sector(O,A,B))))", circles="O"), 6 * math.pi),
    "reflex sector": (problem(ring(A=0, B=60) | CENTRE, "OA OB", *on_circle("AB"), length("OA", 6), angle("AOB", 300),
                              "Find(AreaOf(Sector(O,A,B)))", circles="O"), 30 * math.pi),
    "radii that are nearly opposite": (
        problem(ring(A=0, B=175, C=270) | CENTRE, "OA OB OC", *on_circle("ABC"), angle("AOC", 90), angle("BOC", 95),
                "Find(MeasureOf(Arc(A,B)))", circles="O"), 175),
    "shaded difference": (
        problem(ring(A=45, B=135, C=225, D=315) | CENTRE, "AB BC CD DA AC", *on_circle("ABCD"), length("AB", 2),
                "Find(Sub(AreaOf(Circle(O)),AreaOf(Square(A,B,C,D))))", circles="O"), 2 * math.pi - 4),
    "major arc": (problem(ring(A=0, B=80, C=200) | CENTRE, "CA CB", *on_circle("ABC"), angle("ACB", 40),
                          "Find(MeasureOf(Arc(A,C,B)))", circles="O"), 280),
    "apparent tangent": (
        problem(ring(A=90) | CENTRE | {"P": (240, 0)}, "PA PO OA", *on_circle("A"), "Tangent(Line($),Circle($))",
                length("OA", 3), length("PA", 4), "Find(LengthOf(Line(P,O)))", circles="O"), 5),
    "median that is not drawn": (
        problem({"A": (40, 0), "B": (0, 80), "C": (200, 80), "D": (140, 0), "M": UNKNOWN, "N": UNKNOWN},
                "AB BC CD DA", "IsMedianOf(Line(M,N),Trapezoid(A,B,C,D))", length("AD", 5), length("MN", 8),
                "Find(LengthOf(Line(B,C)))"), 11),
    "midline": (
        problem({"A": (40, 0), "B": (0, 80), "C": (200, 80), "D": (140, 0), "M": (20, 40), "N": (170, 40)},
                "AB BC CD DA MN", "IsMedianOf(Line(M,N),Trapezoid(A,B,C,D))", length("AD", 5), length("BC", 11),
                "Find(LengthOf(Line(M,N)))"), 8),
}
# fmt: on


@pytest.mark.parametrize("name", SOLVED)
def test_solves_strictly_with_a_proof_that_checks(name):
    data, value = SOLVED[name]
    result = formalgeo.solve(data, timeout=30)
    assert (result.status, result.value) == ("solved", pytest.approx(value)), result.message
    formalgeo.check(data, result)


@pytest.mark.parametrize(
    ("latex", "value"),
    [
        (r"3\frac{1}{2}", 3.5),
        (r"\frac { 2 \sqrt { 9 } } { 4 }", 1.5),
        (r"2\pi", math.tau),
        (r"2^{3} \cdot 2", 16),
        (r"40^{\circ}", 40),
        (r"2\left(1+4\right)", 10),
    ],
)
def test_latex_values(latex, value):
    assert evaluate(parse_term(expression(latex))) == pytest.approx(value)


@pytest.mark.parametrize("latex", [r"\frac{1}", r"\int x", "1/2x", "3 4", "5mny44", "__import__", r"\sqrt[3]{8}", "{1"])
def test_unclear_values_are_refused(latex):
    with pytest.raises(InputError):
        expression(latex)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("Paralel(Line(A,B),Line(B,C))", "did you mean Parallel"),
        ("Equals(LengthOf(Line(A,Z)),2)", "no point Z"),
        ("Equals(LengthOf(Line(A,C)),2", "brackets"),
        ("PointLiesOnLine(B, Line(A, C))", "off AC"),
        ("Parallel(Line(A,B),Line(B,C))", "read as AB ∥ BC"),
    ],
)
def test_a_form_that_is_not_understood_is_never_dropped_silently(tmp_path, form, cause):
    file = tmp_path / "one.json"
    file.write_text(json.dumps(HYPOTENUSE | {"diagram_logic_form": [form]}))
    strict, lenient = formalgeo.solve(file), formalgeo.solve(file, lenient=True)
    assert strict.status == "invalid" and all(part in strict.message for part in ("one.json", form, cause))
    assert lenient.value == 5 and any(form in warning and cause in warning for warning in lenient.warnings)


def test_a_shaded_region_that_the_forms_leave_open_gets_no_answer():
    result = formalgeo.solve(problem(RIGHT, SIDES, *LEGS, "Find(AreaOf(Shaded(Shape($))))"), lenient=True)
    assert result.status == "invalid" and "which region" in result.message


def test_no_measure_is_read_from_the_positions():
    assert formalgeo.solve(problem(RIGHT, SIDES, *LEGS[1:], "Find(LengthOf(Line(A,C)))")).status == "unsolved"


def test_dissolved_forms_stand_for_the_text_forms():
    data = problem(RIGHT, SIDES, "Find(AreaOf(Shaded(Shape($))))") | {"diagram_logic_form": LEGS}
    assert formalgeo.solve(data | {"dissolved_text_logic_form": ["Find(AreaOf(Triangle(A,B,C)))"]}).value == 6


def test_the_choices_and_the_answer_are_not_read():
    keyed = HYPOTENUSE | {"choices": ["7", "8"], "choice_values": [7, 8], "answer": "A", "answer_value": 7}
    assert Problem.from_dict(keyed) == Problem.from_dict(HYPOTENUSE)


@pytest.mark.parametrize(("value", "key", "mark"), [(100.9, 100, "right"), (101.1, 100, "wrong"), (0.55, 0.5, "right")])
def test_keys_are_rounded(value, key, mark):
    result = Result(problem="p", status="solved", value=value)
    assert key_of(HYPOTENUSE | {"answer_value": key}).mark(result) == mark


@pytest.fixture
def folders(tmp_path):
    for name in ("10", "9"):
        (tmp_path / name).mkdir()
        text = json.dumps(HYPOTENUSE, indent=1).replace("\n", "\r\n")
        (tmp_path / name / "logic_form.json").write_bytes(text.encode("utf-8-sig"))
        (tmp_path / name / "data.json").write_text(json.dumps({"precise_value": [4.0, 5.0], "answer": "B"}))
    return tmp_path


def test_folders_are_read_with_their_keys(folders):
    items = load_files([folders])
    assert [(p.name, key.mark(formalgeo.solve(p))) for p, key in items] == [("9", "right"), ("10", "right")]
    assert read_problem(folders / "9") == read_problem(folders / "9" / "logic_form.json") == items[0].problem


def test_a_broken_folder_spoils_only_itself(folders):
    (folders / "9" / "logic_form.json").write_text("[")
    broken, whole = read_problems(folders)
    assert isinstance(broken, Unreadable) and "logic_form.json" in broken.message and isinstance(whole, Problem)


def test_the_commands_solve_and_check_a_folder(folders):
    def run(*arguments):
        return subprocess.run([sys.executable, "-m", "formalgeo", *arguments], cwd=ROOT, capture_output=True, text=True)

    (folders / "record.txt").write_text(run("solve", str(folders / "9"), "--json").stdout)
    assert "9: holds (5" in run("check", str(folders / "9"), str(folders / "record.txt")).stdout


@pytest.mark.parametrize(
    "change",
    [
        {"diagram_logic_form": ["Add(" * 200 + "1" + ")" * 200]},
        {"diagram_logic_form": ["Triangle(A,B,C)"] * 3000},
        {"diagram_logic_form": [length("AB", i) for i in range(200)]},
        {"line_instances": [f"point_{i}{end}" for i in range(20) for end in "AB"]},
        {"diagram_logic_form": [length("AB", "9^{9^{9}}")]},
        {"point_positions": {f"point_{i}": [i, i * i] for i in range(5000)}},
    ],
)
def test_input_past_the_limits_is_refused_quickly(change):
    started = time.process_time()
    with pytest.raises(LimitError):
        Problem.from_dict(HYPOTENUSE | change)
    assert time.process_time() - started < 1


_HEADS = """Equals Line Angle Arc Circle Triangle Shape Polygon Regular Isosceles Right Kite Trapezoid Sector LengthOf
MeasureOf AreaOf HeightOf BaseOf SideOf Similar Congruent Tangent Parallel Perpendicular InscribedIn IsMidpointOf Major
IsMedianOf BisectsAngle IntersectAt PointLiesOnLine PointLiesOnCircle IsIncenterOf ScaleFactorOf IsAltitudeOf Point"""
_LEAVES = st.sampled_from(["A", "B", "C", "O", "A,B", "A,B,C", "A,B,C,O", "$", "1", "0", "x", r"\frac{", "angle 1"])
_FORMS = st.recursive(
    _LEAVES,
    lambda inner: st.builds(
        lambda head, parts: f"{head}({','.join(parts)})", st.sampled_from(_HEADS.split()), st.lists(inner, max_size=3)
    ),
    max_leaves=6,
)
_PLACES = st.sampled_from([(0, 0), (0, 90), (120, 90), (60, 45), (200, 7), UNKNOWN])
_JUNK = st.recursive(st.none() | st.floats() | st.text(max_size=4), lambda inner: st.lists(inner, max_size=2))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(_FORMS, max_size=4),
    _FORMS,
    st.fixed_dictionaries(dict.fromkeys("ABCO", _PLACES)),
    st.just({}) | st.dictionaries(st.sampled_from(sorted(HYPOTENUSE)), _JUNK, max_size=1),
)
def test_any_input_gives_a_record(forms, goal, places, junk):
    data = problem(places, SIDES, *forms, f"Find({goal})", circles="O") | junk
    result = formalgeo.solve(data, lenient=True, timeout=2)
    assert result.status == "solved" or result.message


@pytest.mark.skipif(not DATASET.is_dir(), reason="Geometry3K is not in ../shared/datasets")
def test_a_sample_of_the_training_problems(tmp_path):
    (tmp_path / "sample.jsonl").write_text("\n".join((DATASET / "train.jsonl").read_text().split("\n")[:50]))
    items = load_files([tmp_path / "sample.jsonl"])
    marks = Counter(key.mark(formalgeo.solve(p, lenient=True)) for p, key in items if isinstance(p, Problem))
    assert marks["right"] >= 40 and marks["wrong"] <= 1


CORNERED = {"A": (0, 0), "B": (0, 120), "C": (160, 120), "D": (58, 43)}
ALTITUDE = (
    "PointLiesOnLine(D, Line(A, C))",
    "Perpendicular(Line(B, D), Line(C, D))",
    length("AD", 9),
    length("DC", 16),
)
AB, SIDE = "Find(LengthOf(Line(A,B)))", ("Parallelogram(A,B,C,D)", length("CD", 7))
AT_A = "Find(MeasureOf(Angle(B,A,D)))"
FOOT = ("PointLiesOnLine(E, Line(B, C))", "Perpendicular(Line(A, E), Line(E, C))", length("AE", 4), length("BC", 8))
FOUR = "AB BC CD DA"
SLIPS = {
    "another name": (problem(SLANTED | {"S": UNKNOWN}, FOUR, "Parallelogram(A,B,C,S)", length("CS", 7), AB), 7),
    "two other names, in the order drawn": (
        problem(
            SLANTED | dict.fromkeys("ST", UNKNOWN),
            FOUR,
            "Parallelogram(A,B,S,T)",
            length("BS", 7),
            length("AB", 2),
            "Find(LengthOf(Line(A,T)))",
        ),
        7,
    ),
    "marked angles in another order": (
        problem(
            RIGHT | {"D": (200, 0), "E": (200, 60), "F": (280, 60)},
            SIDES + " DE EF FD",
            *LEGS,
            length("DE", 6),
            "Similar(Triangle(A,B,C),Triangle(F,E,D))",
            "Find(LengthOf(Line(E,F)))",
            *(
                angle(one, f"MeasureOf(Angle({','.join(other)}))")
                for one, other in (("CAB", "FDE"), ("ABC", "DEF"), ("BCA", "EFD"))
            ),
        ),
        8,
    ),
    "a repeated letter": (problem(SLANTED, FOUR, "Parallelogram(A,B,C,C)", SIDE[1], AB), 7),
    "the vertex out of its place": (problem(SLANTED, FOUR, SIDE[0], angle("BAC", 65), AT_A), 115),
    "no mending that looks like its measure": (problem(SLANTED, FOUR, SIDE[0], angle("BAC", 20), AT_A), None),
    "a small letter": (problem(SLANTED, FOUR, SIDE[0], angle("aBC", 65), AT_A), 115),
    "the wrong arm": (problem(CORNERED, "AB BC CA BD", *ALTITUDE, "Perpendicular(Line(B, D), Line(B, C))", AB), 15),
    "a stray foot": (
        problem(SLANTED | {"E": (110, 80)}, FOUR + " AE", *FOOT, "Find(AreaOf(Parallelogram(A,B,C,D)))"),
        32,
    ),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_mended_only_leniently_and_only_where_one_mending_fits(name):
    data, value = SLIPS[name]
    result = formalgeo.solve(data, lenient=True)
    assert result.value == value
    assert not any("guessed at" in warning for warning in formalgeo.solve(data).warnings)
    if value:
        assert result.guessed and any("guessed at" in warning for warning in result.warnings)
        formalgeo.check(data, result)


def test_an_answer_that_hangs_on_which_form_is_believed_is_not_given():
    forms = (*LEGS, length("AB", 7.5), "Find(LengthOf(Line(A,C)))")
    result = formalgeo.solve(problem(RIGHT, SIDES, *forms), lenient=True)
    assert result.status == "unsolved" and "conflict" in result.message and "8.5" in result.message


def test_either_of_two_sectors_may_be_the_shaded_one():
    forms = (*on_circle("AB"), length("OA", 6), angle("AOB", 60), "Find(AreaOf(Shaded(Sector(O,A,B))))")
    result = formalgeo.solve(problem(CENTRE | ring(A=0, B=60), "OA OB", *forms, circles="O"), lenient=True)
    assert result.status == "invalid" and "shading" in result.message


def test_a_conflict_is_looked_for_after_a_goal_that_is_given():
    forms = ("Parallelogram(A,B,C,D)", length("AB", 6), length("CD", 7), "Find(LengthOf(Line(C,D)))")
    result = formalgeo.solve(problem(SLANTED, FOUR, *forms), lenient=True)
    assert result.status == "unsolved" and "about 7, but about 6" in result.message


ISOSCELES = {"A": (50, 0), "B": (0, 110), "C": (100, 110)}
TO_C, AT_C = "Find(LengthOf(Line(A,C)))", "Find(MeasureOf(Angle(A,C,B)))"
LOST_MARKS = {
    "AB ⊥ CB": (problem(RIGHT, SIDES, *LEGS[1:], TO_C), 5),
    "∥": (problem(CROSSED, "AB CD EF", angle("EPB", 64), "Find(MeasureOf(Angle(P,Q,D)))"), 64),
    "touches": (
        problem(
            ring(A=90, B=0) | CENTRE | {"P": (240, 0)},
            "PA AB",
            *on_circle("AB"),
            "Equals(MeasureOf(Arc(A,B)),80)",
            "Find(MeasureOf(Angle(P,A,B)))",
            circles="O",
        ),
        40,
    ),
    " = ": (problem(ISOSCELES, SIDES, angle("BAC", 50), AT_C), 65),
}


@pytest.mark.parametrize("mark", LOST_MARKS)
def test_a_lost_mark_is_guessed_only_leniently_and_the_record_says_so(mark):
    data, value = LOST_MARKS[mark]
    assert formalgeo.solve(data).status == "unsolved"
    result = formalgeo.solve(data, lenient=True)
    assert result.value == value and result.guessed
    assert [mark in warning for warning in result.warnings if "looks so" in warning] == [True]
    formalgeo.check(data, result)
    assert "looks so" in formalgeo.present(data, result).text()
    with pytest.raises(formalgeo.Rejected):
        formalgeo.check(data, replace(result, warnings=()))
    assert formalgeo.verify(data, answer=value, lenient=True)[0].status == "not_derivable"


def test_what_the_forms_settle_is_not_overruled_by_looks():
    result = formalgeo.solve(
        problem(RIGHT, SIDES, length("AB", 3), length("BC", 8), angle("ABC", 60), TO_C), lenient=True
    )
    assert result.value == 7 and not result.guessed


def test_lengths_that_look_equal_are_not_believed_in_a_diagram_out_of_scale():
    def value(base):
        return formalgeo.solve(
            problem(ISOSCELES, SIDES, length("AB", 10), length("BC", base), TO_C), lenient=True
        ).value

    assert (value(11), value(3)) == (10, None)
