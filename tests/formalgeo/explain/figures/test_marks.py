import cmath
import math

import pytest

import formalgeo
from formalgeo.coordinates.plane import angle, cross, encloses, signed_area
from formalgeo.explain.figures.shapes import ASKED, AUXILIARY, FAINT, GIVEN, INK
from formalgeo.explain.figures.stated import draw_stated
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.readers.problem import Problem
from formalgeo.realisation.fitting import Fitter
from formalgeo.theory.library import load_theory
from tests.conftest import case, example

from .seeing import arcs, figure, fills, labels, point, shown, strokes

LADDER = "A ladder 25 m long leans against a wall. Its foot is 7 m from the wall. How high up the wall does it reach?"


def height(drawing):
    ys = [place.imag for curve in (*strokes(drawing, INK), *arcs(drawing, INK)) for place in curve.places]
    return max(ys) - min(ys)


def test_an_angle_that_a_line_divides_has_its_own_arc_and_is_named():
    drawing = figure("incentre_angle")
    at_a = [arc for arc in arcs(drawing, GIVEN) if arc.centre == point(drawing, "A")]
    whole = max(at_a, key=lambda arc: arc.radius)
    assert sorted(round(arc.sweep) for arc in at_a) == [38, 38, 76] and round(whole.sweep) == 76
    assert "∠CAB = 76°" in labels(drawing) and "76°" not in labels(drawing)


@pytest.mark.parametrize("size", [4, 20, 75, 150])
def test_a_value_is_inside_its_angle_or_a_leader_points_there(size):
    drawing = figure(f"In triangle ABC, angle A = {size}° and angle B = {(180 - size) // 3}°. Find angle C.")
    corners, place = [point(drawing, name) for name in "ABC"], labels(drawing)[f"{size}°"]
    led_to = [stroke.places[-1] for stroke in strokes(drawing, GIVEN) if abs(stroke.places[0] - place) < 25]
    (read_at,) = led_to or [place]
    assert encloses(corners, read_at) and min(corners, key=lambda corner: abs(corner - read_at)) == corners[0]


def test_a_length_in_pieces_has_a_dimension_line():
    drawing = figure("bisector_divides_side")
    b, c = point(drawing, "B"), point(drawing, "C")
    (line,) = (s for s in strokes(drawing, GIVEN) if abs(abs(s.places[0] - s.places[-1]) - abs(b - c)) < 0.01)
    assert abs(labels(drawing)["24"] - sum(line.places) / 2) < 20 and b.imag == pytest.approx(c.imag)


@pytest.mark.parametrize(
    ("text", "high", "area"),
    [
        ("A circle is inscribed in a 6 by 6 square. Find the area in the square but outside the circle.", 6, None),
        ("Two concentric circles have radii 4 and 7. Find the area of the ring between them.", 14, None),
        ("A chord of a circle of radius 2 subtends 90° at the centre. Find the area of the minor segment.", 4, None),
        ("A square has side 2 m. Find its area in cm².", 2, 4),
        ("A circle has radius 2. Find its circumference.", 4, 0),
        ("ABCD is a square of side 4. Find the ratio of the area of ABCD to its perimeter.", 4, 0),
        ("circular_segment", 12, None),
        ("square_less_quarter_circle", 8, None),
    ],
)
def test_as_much_is_shaded_as_the_goal_measures(text, high, area):
    drawing = figure(text)
    shaded = (
        sum(signed_area(loop) for fill in fills(drawing, ASKED) for loop in fill.loops) * (high / height(drawing)) ** 2
    )
    assert shaded == pytest.approx(shown(text).result.value if area is None else area, rel=0.02)


@pytest.mark.parametrize(
    ("text", "sweep"),
    [
        ("A sector has radius 3 and central angle 240°. Find the length of its arc.", 240),
        ("A semicircle has diameter 30. Find its perimeter.", 180),
        ("A quarter circle has radius 6. Find its perimeter.", 90),
        ("square_less_quarter_circle", 90),
        ("circular_segment", 360),
    ],
)
def test_as_much_of_a_circle_is_drawn_as_the_problem_has(text, sweep):
    assert [round(arc.sweep) for arc in arcs(figure(text), INK)] == [sweep]


def test_a_circle_is_whole_though_its_faces_leave_a_gap():
    strokes = ["Shape(OAB,BA)", "Shape(AB,BC,CA)", "Shape(OBC,CB)", "Cocircular(O,ABC)"]
    problem = {"construction_cdl": strokes, "text_cdl": [], "goal_cdl": "Value(MeasureOfAngle(ABC))"}
    assert [arc.sweep for arc in arcs(formalgeo.present(problem).figure(), INK)] == [360]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("A circle has diameter 10 cm. Find its area.", "diameter 10 cm"),
        ("A circle has area 9π. Find its radius.", "?"),
        ("Rectangle ABCD has an area of 48 cm², and AB = 8 cm. Find AC.", "Area of ABCD = 48 cm²"),
        ("Rectangle ABCD has perimeter 30 and AB = 4. Find BC.", "Perimeter of ABCD = 30"),
        ("In triangle ABC, D is on BC with BD : DC = 2 : 3 and BC = 10. Find BD.", "BD : CD = 2 : 3"),
        ("similar_areas", "Area 27"),
        ("circular_segment", "6"),
    ],
)
def test_what_is_given_is_shown(text, said):
    assert said in labels(figure(text))


def test_a_ladder_stands_on_the_ground():
    (wall,), (ground,) = strokes(figure(LADDER), ASKED), strokes(figure(LADDER), FAINT)
    foot, top = sorted(wall.places, key=lambda end: end.imag)
    assert (
        top.real == pytest.approx(foot.real) and [end.imag for end in ground.places] == [pytest.approx(foot.imag)] * 2
    )


@pytest.mark.parametrize("second", [95, 310])
def test_north_is_up(second):
    legs = f"16 km on a bearing of 035°, then 10 km on a bearing of {second:03}°"
    drawing = figure(f"A ship sails {legs}. How far is it from its start?")
    a, b, c = (point(drawing, name) for name in "ABC")
    assert [(90 - math.degrees(cmath.phase(leg))) % 360 for leg in (b - a, c - b)] == pytest.approx([35, second])
    assert {"N", "035°", f"{second:03}°", "16 km"} <= labels(drawing).keys()


@pytest.mark.parametrize("problem", ["prove_parallel", "ABCD is a parallelogram. Prove that angle A = angle C."])
def test_a_parallelogram_looks_like_no_rectangle_or_rhombus(problem):
    a, b, c = (point(figure(problem), name) for name in "ABC")
    assert 8 < abs(angle(a, b, c) % 180 - 90) < 50 and 0.1 < abs(math.log(abs(a - b) / abs(b - c))) < 1


def test_an_olympiad_figure_has_its_circle_its_right_angles_and_its_goal():
    feet = "d = foot d p b c; e = foot e p c a; f = foot f p a b"
    drawing = figure(f"a b c = triangle a b c; o = circle o a b c; p = on_circle p o a; {feet} ? coll d e f")
    a, b, c = (point(drawing, name) for name in "ABC")
    assert [arc.sweep for arc in arcs(drawing)] == [360] and len(strokes(drawing, GIVEN)) == 3
    assert strokes(drawing, ASKED) and b.imag == pytest.approx(c.imag) and cross(c - b, a - b) > 0


def test_a_bare_figure_has_nothing_that_the_proof_adds():
    presentation = shown("ABCD is a quadrilateral with AB = AD and CB = CD. Prove that angle B = angle D.")
    full, bare = presentation.figure(), presentation.figure(bare=True)
    assert strokes(full, AUXILIARY) and not strokes(bare, AUXILIARY) and not bare.lights
    assert [stroke.places for stroke in strokes(bare, INK)] == [stroke.places for stroke in strokes(full, INK)]


def test_a_story_stands_upright_before_it_is_solved():
    ladder = "A ladder 13 m long leans against a wall. Its foot is 5 m from the wall. How high does it reach?"
    foot, top, corner = (point(formalgeo.preview(ladder).figure(bare=True), name) for name in "ABC")
    assert (top - corner) / abs(foot - corner) == pytest.approx(12j / 5)


def test_each_answer_is_drawn_on_its_own_placement():
    setting = Interpretation(Problem.from_dict(case("ssa_ambiguous_side")), load_theory())
    shapes = set()
    for placement in Fitter(setting).figures(2):
        answer = f"{placement.value(setting.goal):.2f}"
        drawing = draw_stated(setting, formalgeo.solve(example("ladder")), placement=placement, answer=answer)
        assert answer in labels(drawing) and "?" not in labels(drawing)
        shapes.add(round(angle(*(point(drawing, name) for name in sorted(placement.at)[:3]))))
    assert len(shapes) == 2


def test_what_is_too_small_to_see_is_drawn_larger_and_says_so():
    drawing = figure("In triangle ABC, angle B = 90°, AB = 1 and BC = 80. Find AC.")
    a, b, c = (point(drawing, name) for name in "ABC")
    assert abs(a - b) > abs(b - c) / 10 and {"1", "80", "Not to scale"} <= labels(drawing).keys()


def test_two_things_and_their_shadows_stand_on_one_ground():
    pole = "A pole 6 m tall casts a shadow 4 m long."
    drawing = figure(f"{pole} At the same time a tree casts a shadow 10 m long. How tall is the tree?")
    (ground,) = strokes(drawing, FAINT)
    assert sum(abs(point(drawing, name).imag - ground.places[0].imag) < 0.01 for name in "ABCDEF") == 4


def test_water_lies_at_the_bottom_of_its_pipe():
    drawing = figure("Water lies 10 cm deep in a pipe of radius 25 cm. How wide is the surface of the water?")
    (surface,), (pipe,) = (s for s in strokes(drawing, ASKED) if s.width > 2), arcs(drawing, INK)
    assert [(pipe.centre - end).imag / pipe.radius for end in surface.places] == pytest.approx([0.6, 0.6])
