"""Generic figures for olympiad problems."""

from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formalgeo.coordinates.plane import angle, cross, encloses, is_between
from formalgeo.coordinates.relations import holds, miss
from formalgeo.language.deadline import Deadline, OutOfTime
from formalgeo.language.errors import InputError
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.language.olympiad.table import CONSTRUCTIONS, defining, facts_of
from formalgeo.readers.files import read_problems
from formalgeo.realisation.compass import draw, extend, nearby
from tests.conftest import ROOT

SEEDS = st.integers(0, 10**6)
LOCI = [name for name, entry in CONSTRUCTIONS.items() if entry.is_locus]
BEFORE = {
    "2l1c": "a b c = triangle; o = on_bline a b; ",
    "e5128": "b c = segment; a = on_tline b b c; d = on_circle c b; ",
}
ANY_GOAL = "; P Q = segment ? cong P Q Q P"


def drawn(text, seed=0):
    return draw(parse_script(text), Random(seed))


def use_of(name, mark=""):
    """Clauses for free points, and the construction on them. `mark` is added to the names of those points."""
    entry = CONSTRUCTIONS[name]
    points = [point + mark * (place not in entry.new) for place, point in enumerate(entry.points)]
    free = "".join(f"{point} = free; " for place, point in enumerate(points) if place not in entry.new)
    number = {"degrees": "-25", "ratio": "2/3", "": ""}[entry.number]
    return BEFORE.get(name, free), " ".join(points[place] for place in entry.new), " ".join((name, *points, number))


def script_of(name):
    return parse_script("{}{} = {}".format(*use_of(name)) + ANY_GOAL)


@pytest.mark.parametrize("name", CONSTRUCTIONS)
@settings(max_examples=10)
@given(SEEDS)
def test_every_fact_is_true_in_the_figure_and_in_one_nearby(name, seed):
    script, rng = script_of(name), Random(seed)
    points = draw(script, rng).points
    assert list(points) == [point for clause in script.clauses for point in clause.new]
    for figure in (points, nearby(script, points, rng)):
        assert all(miss(fact, figure) < 1e-12 for clause in script.clauses for fact in facts_of(clause))


@pytest.mark.parametrize("name", [name for name, entry in CONSTRUCTIONS.items() if entry.defined])
def test_defining_facts_are_independent(name):
    script = script_of(name)
    clause, points = script.clauses[-2], draw(script, Random(1)).points
    # A miss has no sign, so each slope is taken a little way off the figure, to one side of every fact.
    rng = Random(2)
    off = points | {point: points[point] + 1e-4 * complex(rng.gauss(0, 1), rng.gauss(0, 1)) for point in clause.new}
    nudged = [off | {point: off[point] + by} for point in clause.new for by in (1e-9, 1e-9j)]
    slopes = [[(miss(fact, other) - miss(fact, off)) * 1e9 for other in nudged] for fact in defining(clause)]
    assert np.linalg.svd(slopes, compute_uv=False).min() > 0.01


@settings(max_examples=60)
@given(st.sampled_from(LOCI), st.sampled_from(LOCI), SEEDS)
def test_any_two_loci_meet_on_both(one, other, seed):
    (first_free, _, first), (second_free, _, second) = use_of(one, "1"), use_of(other, "2")
    script = parse_script(f"{first_free}{second_free}x = {first}, {second}{ANY_GOAL}")
    points = draw(script, Random(seed)).points
    assert all(miss(fact, points) < 1e-11 for fact in facts_of(script.clauses[-2]))


@given(SEEDS)
@settings(max_examples=20)
def test_what_the_facts_leave_open_is_drawn_as_it_is_named(seed):
    text = """a b c = acute_triangle; i = incenter a b c; j = excenter a b c; k = between_bound a b; l = on_opline a b;
        x y = square b a; p = psquare a c; s = s_angle b c 20 ? cong a b b a"""
    a, b, c, i, j, k, beyond, x, _, p, s = drawn(text, seed).points.values()
    assert all(min(turn, 360 - turn) < 90 for turn in (angle(a, b, c), angle(b, c, a), angle(c, a, b)))
    assert encloses((a, b, c), i) and is_between(i, a, j) and not encloses((a, b, c), j)
    assert is_between(k, a, b) and is_between(a, beyond, b)
    assert cross(a - b, x - a) > 0 and cross(c - a, p - a) > 0
    assert angle(s, c, b) == pytest.approx(20)


def test_common_tangents_are_the_outer_ones():
    points = drawn("o a = segment; w b = segment; x y z i = cc_tangent o a w b ? cong x y z i").points
    x, y, o, w = map(points.get, "xyow")
    assert cross(y - x, o - x) * cross(y - x, w - x) > 0


@pytest.mark.parametrize(
    "text",
    [
        "a b c = triangle; o = circle a b c; d = on_circle o a, angle_bisector b a c ? cong d b d c",
        "a b c = triangle; x = eqratio6 a b a c c a ? cong x a x b",  # the locus is a line
        "a b c = triangle a b c, on_dia c a b ? perp c a c b",
        "a b = segment; t = on_line a b; x = on_circle a t, on_circle b t ? coll x a b",  # the circles touch
        "a b c = triangle; m = midpoint a b; n = on_line a b, on_bline a b ? midp n a b",  # twins
        "a b c = triangle; d = on_line b c; e = on_line b c, on_circle d b; f = mirror b d ? coll e f a",
    ],
)
def test_true_goals_hold_in_the_first_figure(text):
    assert all(drawn(text, seed)[1:4] == (True, 1, 0) for seed in range(5))


@pytest.mark.parametrize("seed", range(5))
def test_a_goal_that_holds_in_one_figure_of_256_is_found(seed):
    clauses = "".join(f"p{n} = free; q{n} = eq_triangle a p{n}; " for n in range(8))
    drawing = drawn(f"a = free; {clauses} ? " + ";".join(f"aconst a p{n} a q{n} 60" for n in range(8)), seed)
    assert drawing.holds and drawing.false_in == drawing.tried - 1


def test_a_false_goal_comes_with_a_clear_figure_that_the_seed_decides():
    text = "a b c = triangle; m = midpoint b c ? perp a m b c"
    drawing = drawn(text)
    assert not drawing.holds and drawing.false_in == drawing.tried > 1_000
    distances = [abs(p - q) for p, q in combinations(drawing.points.values(), 2)]
    assert min(distances) > 0.05 * max(distances)
    assert drawing == drawn(text) != drawn(text, 1)


@pytest.mark.parametrize(
    ("clauses", "cause"),
    [
        ("d = on_pline a b c; x = intersection_ll a d b c", "a d and b c do not cross"),
        ("d = on_line a b; x = circle a b d", "lie on one line"),
        ("m = midpoint a b; t = mirror a b; x = on_circle a m, on_circle t b", "do not meet"),
        ("x = on_line a a", "same point"),
        ("x = on_line a b, on_line b a", "the same line or circle"),
        ("o = circle a b c; x = on_circle o a, on_circum a b c", "the same line or circle"),
        ("x = on_line a b, on_pline c a b", "do not meet"),
        ("x = on_line a b, on_tline a a b", "falls on a point"),
    ],
)
def test_a_figure_that_cannot_be_built_names_the_clause(clauses, cause):
    with pytest.raises(InputError, match=cause) as caught:
        drawn(f"a b c = triangle; {clauses} ? coll a b c")
    assert caught.value.statement.startswith("x = ")


def test_drawing_keeps_to_the_deadline():
    with pytest.raises(OutOfTime), Deadline(-1).running():
        drawn("a b c = triangle ? coll a b c")


def test_pins_place_project_and_choose():
    start = "a@0_0 b@4_0 = segment; c@1_0.01 = on_line a b; "
    drawing = drawn(start + "d@2_-9 = eq_triangle a b; e@4_1e-5 = free ? coll a b c")
    assert drawing.points == pytest.approx({"a": 0, "b": 4, "c": 1, "d": 2 - 12**0.5 * 1j, "e": 4 + 1e-5j})
    assert drawn("a@7_7 b c = iso_triangle ? cong a b a c").points["a"] == 7 + 7j
    with pytest.raises(InputError, match="d is pinned far"):
        drawn(start + "d@1_2 = on_line a b ? coll a b c")


def test_what_is_true_only_at_the_pins_is_false_nearby():
    script = parse_script("a@0_3 b@-2_0 c@2_0 = triangle; m = midpoint b c ? perp a m b c")
    drawing = draw(script, Random(0))
    near = nearby(script, drawing.points, Random(0))
    assert drawing.holds and not holds(script.goals[0], near)
    assert all(0 < abs(near[name] - place) < 0.05 for name, place in drawing.points.items())


def test_offered_points_are_added_in_every_way_or_in_none():
    script = parse_script("a b = segment | c = eq_triangle a b; o = circle a b c ? cong a b b a")
    points = draw(script, Random(0)).points
    ways = list(extend(points, script.offered, Random(0)))
    assert list(points) == ["a", "b"] and all(way.items() > points.items() for way in ways)
    assert sorted(round(angle(way["c"], way["a"], way["b"])) for way in ways) == [60, 300]
    flat = parse_script("a b = segment | c = mirror a b; o = circle a b c ? cong a b b a")
    assert not list(extend(points, flat.offered, Random(0)))


@pytest.mark.parametrize("name", ["jgex_ag_231", "imo_even_years", "weakened"])
def test_published_problems_are_drawn_with_their_goals_true(name):
    file = ROOT.parent / "shared" / "datasets" / "olympiad" / f"{name}.txt"
    if not file.exists():
        pytest.skip(f"{file.name} is not here")
    assert [problem.name for problem in read_problems(file) if not draw(problem.script, Random(0)).holds] == []
