"""Words that lean on a figure: beside a reading of a picture that is written out, or beside a sketch."""

import pytest

import formalgeo
from formalgeo import InputError
from formalgeo.figure.faces import Edge
from formalgeo.language.picture import Overlay, Picture
from formalgeo.language.problem import Problem
from formalgeo.readers.shown import Shown
from formalgeo.readers.sketches import read_sketch
from formalgeo.readers.words.beside import read_beside


def outline(corners):
    return tuple(Edge(a, b) for a, b in zip(corners, corners[1:] + corners[0], strict=True))


def shown(points, segments, clauses, circles=(), names=(), **regions):
    sketch = read_sketch({"points": points, "segments": segments.split(), "circles": list(circles), "complete": True})
    said = {clause: clause for clause in clauses.split("; ")}
    return Shown(sketch, said, dict(names), {"figure": (), **regions}, (), Overlay((), (), ()), 0)


TWO = {"A": [0, 0], "B": [4, 0], "C": [1, 3], "D": [6, 0], "E": [14, 0], "F": [8, 6]}
PAIR = shown(
    TWO,
    "AB BC CA DE EF FD",
    "AB = 4; BC = 5; DE = 6; EF = x",
    figure=(outline("ABC"), outline("DEF")),
    blue=(outline("ABC"),),
    green=(outline("DEF"),),
)
SQUARE = {"A": [0, 0], "B": [6, 0], "C": [6, 6], "D": [0, 6], "O": [3, 3]}
RING = shown(
    SQUARE,
    "AB BC CD DA",
    "AB = 6",
    [{"centre": "O", "points": "ABCD"}],
    figure=((Edge("", "", "O"),), outline("DCBA")),
    shaded=((Edge("", "", "O"),), outline("DCBA")),
)
SLICE = shown(
    {"O": [0, 0], "A": [6, 0], "B": [3, 5.2]},
    "OA OB",
    "OA = 6; ∠AOB = 60°",
    [{"centre": "O", "points": "AB"}],
    figure=((Edge("O", "A"), Edge("A", "B", "O"), Edge("B", "O")),),
)
TOUCHING = shown(
    {"O": [0, 0], "T": [0, 3], "P": [4, 3]}, "OT TP PO", "OT = 3; PT = 4; OP = x", [{"centre": "O", "points": "T"}]
)
CUT = shown(
    {"A": [0, 4], "P": [5, 4], "B": [9, 4], "C": [0, 0], "Q": [3, 0], "D": [9, 0]},
    "APB CQD PQ",
    "∠APQ = 63°",
    names={"a": "AB", "b": "CD", "7": "DQP"},
)
HEIGHT = shown(
    {"A": [0, 0], "H": [2, 0], "B": [9, 0], "C": [11, 4], "D": [2, 4]},
    "AHB BC CD DA DH",
    "AB = x + 5; DH = x; DH ⊥ HB",
    figure=(outline("AHBCD"),),
)


def answer(text, reading):
    return formalgeo.solve(read_beside(text, reading, Problem((), (), "")), timeout=30).answer


@pytest.mark.parametrize(
    ("reading", "text", "expected"),
    [
        (PAIR, "Each pair of polygons is similar. Find x.", "15/2"),
        (PAIR, "The two triangles are similar. Find the scale factor of the blue to the green figure.", "2/3"),
        (PAIR, "The triangles are similar. Find the scale factor of the green figure to the blue figure.", "3/2"),
        (
            RING,
            "Find the area of the shaded region. Assume that polygons that appear regular are regular.",
            "18*pi - 36",
        ),
        (SLICE, "Work out the area of the sector. Give your answer to 1 decimal place.", "6*pi"),
        (SLICE, "Find the perimeter of the figure.", "2*pi + 12"),
        (SLICE, r"Find the length of \widehat A B.", "2*pi"),
        (TOUCHING, "Find x. Assume that segments that appear to be tangent are tangent.", "5"),
        (TOUCHING, "Find x.", None),
        (CUT, "If a ∥ b, what is the measure of ∠7?", "63"),
        (CUT, "Two lines are cut by a transversal. Find m∠7.", None),
        (HEIGHT, "The area of the parallelogram is 36. Find its height.", "4"),
        (HEIGHT, "Use parallelogram ABCD to find the base if x = 2.", "7"),
    ],
)
def test_a_phrase_that_leans_on_the_picture(reading, text, expected):
    assert answer(text, reading) == expected


@pytest.mark.parametrize(
    ("reading", "text", "cause"),
    [
        (CUT, "Find m∠8.", "number 8"),
        (SLICE, "Find the area of the shaded region.", "no shaded region"),
        (SLICE, "Find the area of the sector. Use π = 3.14.", "exact"),
        (HEIGHT, "Find the missing angle.", "say what is asked"),
        (CUT, "Find y.", "no label with y"),
        (SLICE, "Find the volume of the cone.", "solids"),
    ],
)
def test_what_the_picture_lacks_is_refused(reading, text, cause):
    with pytest.raises(InputError, match=cause):
        read_beside(text, reading, Problem((), (), ""))


@pytest.mark.parametrize(
    ("asked", "unit"),
    [("DE", "cm"), ("the area of the blue region", "cm²"), ("∠A", "°"), ("the ratio of AB to DE", ""), ("x", "")],
)
def test_only_a_measure_has_a_unit(asked, unit):
    stated = Problem((), (), "", picture=Picture(b"", 1 + 1j, PAIR.overlay, ""))
    assert read_beside(f"AC = 3 cm. Find {asked}.", PAIR, stated).picture.unit == unit


def test_figures_that_go_by_colour_are_matched_by_look_though_one_is_named():
    turned = PAIR._replace(regions=PAIR.regions | {"green": (outline("EFD"),)})
    text = "Triangle ABC is similar to triangle DEF. Find the scale factor of the blue to the green figure."
    assert answer(text, turned) == "2/3"


def test_a_sentence_that_may_matter_is_not_passed_over():
    assert read_beside("The sector is folded. Find OB.", SLICE, Problem((), (), "")).faults


def test_polygons_that_share_a_verb_are_one_clause():
    sketch = {
        "points": {"A": [0, 0], "B": [6, 0], "C": [3, 8], "D": [3, -2]},
        "segments": ["AB", "BC", "CA", "AD", "DB"],
    }
    text = "△ABC and △ABD are isosceles, ∠ACB = 40° and ∠ADB = 110°. Find ∠CAD."
    assert formalgeo.solve({"sketch": sketch, "text": text}).answer == "105"


def test_the_number_of_an_angle_is_not_its_measure():
    assert formalgeo.solve("m∠1 = 123. Find the measure of ∠16.").status == "invalid"
