"""A large figure takes less work, and gives the same verdicts. Work past a limit ends by naming the limit."""

import math
import random
import time
from dataclasses import replace
from itertools import combinations, count, pairwise
from types import SimpleNamespace

import pytest

from benchmarks import growth
from benchmarks.growth import LETTERS, problem, shape
from formalgeo import Problem, check, solve, verify
from formalgeo.engine.saturation import saturate
from formalgeo.engine.state import State
from formalgeo.figure.relations import RELATIONS
from formalgeo.generator.problems import random_scene
from formalgeo.generator.special import SPECIAL_SCENES
from formalgeo.language.deadline import Deadline, OutOfTime
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.theory.library import load_theory

SUMS = ("segment_addition", "angle_addition", "arc_addition", "arc_length_addition")
TRIANGLE = [shape("ABC")]


@pytest.fixture
def always_large(monkeypatch):
    for name, value in (("state._LARGE", -1), ("state._MOST_PAIRS", 0), ("table._MOST_TO_SCAN", 0)):
        monkeypatch.setattr(f"formalgeo.engine.{name}", value)


def start(stated):
    return State(Interpretation(stated, load_theory()))


def scenes():
    chance = random.Random(3)
    for sketch in (*SPECIAL_SCENES, *(random_scene(chance, 2)[0] for _ in range(20))):
        setting = Interpretation(Problem.from_dict({"sketch": sketch, "goal_cdl": "Value(x)"}), load_theory())
        yield setting
        # Faces alone leave the order of some rays open.
        yield Interpretation(Problem(setting.tracing.construction, (), "Value(x)"), load_theory())


def test_the_few_sums_imply_all_the_others(always_large):
    for setting in scenes():
        state = State(setting)
        for name in SUMS:
            state.apply(name)
        state.is_large = False
        state.matcher._fixed, state._seen_at, state._done = {}, {}, {}
        assert [name for name in SUMS if state.apply(name)] == []


@pytest.mark.parametrize("name, size", [("Corner", 3), ("Unordered", 7), ("BesideFirstRay", 7), ("ThroughStart", 5)])
def test_a_relation_holds_of_what_it_lists(name, size):
    relation = RELATIONS[name]
    listed = [(setting.figure, member) for setting in scenes() for member in relation.members(setting.figure, size)]
    assert listed and all(relation.holds(*pair) for pair in listed)


def test_sums_on_a_line_grow_as_the_square():
    state = start(growth.row(60)[0])
    state.apply("segment_addition")
    assert state.matcher.applications == 1 and len(state.nodes) == 59 + 59 * 58 // 2


def test_a_rule_applies_at_any_named_points_of_a_large_figure():
    state = start(growth.row(30)[0])
    assert state.apply("segment_addition", "EH,HK") and state.nodes[-1].reason.points == "EH,HK"


@pytest.mark.parametrize("figure", [growth.row, growth.grid, growth.fan, growth.circle])
def test_the_hints_change_no_answer(always_large, figure):
    stated, expected = figure(6)
    result = solve(stated)
    check(stated, result)
    assert result.value == expected


def test_a_conflict_in_the_middle_of_a_long_row_is_found():
    givens = [f"Equal(LengthOfLine({segment}),{length})" for segment, length in (("HK", 5), ("KM", 2), ("HM", 6))]
    result = solve(problem([f"Collinear({LETTERS[:40]})"], givens, "LengthOfLine(HK)"))
    assert (result.status, result.checked) == ("contradiction", True)


def wheel(goal):
    rim = LETTERS[1:9]
    construction = [f"Cocircular(A,{rim})", *(shape("A" + a + b) for a, b in pairwise(rim + rim[0]))]
    givens = ["IsCentreOfCircle(A,A)", *(f"Equal(MeasureOfAngle({b}A{a}),40)" for a, b in pairwise(rim))]
    return replace(problem(construction, givens, "x"), goal=goal)


def test_pairs_that_others_link_are_left_out(always_large):
    *_, state = saturate(start(wheel("Value(x)")), Deadline(600))
    assert 6 <= len(set(state.facts["CongruentBetweenTriangle"].values())) < 7 * 6 // 2


@pytest.mark.parametrize(
    "goal",
    [
        "Relation(CongruentBetweenTriangle(AGH,AEF))",
        "Relation(CongruentBetweenArc(ACE,AFH))",
        "Value(RatioOfSimilarTriangle(AGH,AEF))",
    ],
)
def test_a_pair_that_is_asked_for_is_not_left_out(always_large, goal):
    assert solve(wheel(goal)).status == "solved"


def test_a_pair_that_is_claimed_is_not_left_out(always_large):
    claims = ["CongruentBetweenTriangle(AGH,AEF)", "CongruentBetweenArc(ACE,AFH)"]
    assert [verdict.status for verdict in verify(wheel("Value(y)"), claims)] == ["proved", "proved"]


@pytest.mark.parametrize("limit, value", [("STATE_NODES", 1_200), ("MATCHES", 1_100)])
def test_work_past_a_limit_ends_by_naming_it(monkeypatch, limit, value):
    monkeypatch.setattr(f"formalgeo.language.limits.{limit}", value)
    result = solve(replace(growth.fan(20)[0], goal="Value(LengthOfLine(AB))"))
    assert result.status == "timeout" and f"limit of {value:,}" in result.message


def test_a_step_with_too_many_equations_is_given_up(monkeypatch):
    monkeypatch.setattr("formalgeo.language.limits.STEP_EQUATIONS", 10)
    # A strict run would go on to a proof by coordinates.
    assert "limit of 10 equations" in solve(growth.row(12)[0], lenient=True).message


def test_parallels_to_a_parallel_are_parallel_in_every_part(always_large):
    lines = ["Collinear(ABC)", "Collinear(DEF)", "Collinear(GHI)"]
    givens = ("ParallelBetweenLine(AB,EF)", "ParallelBetweenLine(DE,GH)")
    assert solve(Problem(tuple(lines), givens, "Relation(ParallelBetweenLine(BC,HI))")).status == "solved"


def test_a_fork_that_runs_out_of_time_spoils_nothing_that_it_shares(monkeypatch):
    def facts(state):
        for _ in saturate(state, Deadline(math.inf)):
            pass
        return state.facts.keys(), len(state.nodes), state.algebra.conflict

    expected, shared = facts(start(growth.grid(6)[0])), start(growth.grid(6)[0])
    monkeypatch.setattr("formalgeo.language.deadline.time", SimpleNamespace(monotonic=count().__next__))
    for looks in range(1, 400, 13):
        with pytest.raises(OutOfTime), Deadline(looks).running():
            facts(shared.fork())
    assert facts(shared.fork()) == expected


def chords(points):
    lines = [f"Shape({a}{b})" for a, b in combinations(points, 2)]
    return problem([f"Cocircular(Я,{points})", *lines], [], "LengthOfLine(AB)")


def fractions(parts):
    return problem(TRIANGLE, ["Equal(" + "+".join(f"1/(a+b+c+d+x+y+{k})" for k in range(parts)) + ",1)"], "x")


@pytest.mark.parametrize(
    "stated",
    [growth.fan(60)[0], growth.circle(60)[0], growth.grid(60)[0], chords(LETTERS[:59]), fractions(30)],
    ids=["fan", "circle", "grid", "chords", "fractions"],
)
def test_a_timeout_is_kept(stated):
    started = time.process_time()
    assert solve(stated, timeout=0.3).status == "timeout"
    assert time.process_time() - started < 2


@pytest.mark.parametrize(
    "givens, status",
    [
        (["Equal(x^5+Sqrt(2)*x^3+Sqrt(3)*x+Sqrt(5)*x^2+Sqrt(7)*x^4,Sqrt(11)+Sqrt(13))"], "unsolved"),
        (["Equal(Cos(MeasureOfAngle(ABC)),1/3)", "Equal(x,Sin(1000000*MeasureOfAngle(ABC)))"], "solved"),
        (["Equal(a,1+1/10^12)", *(f"Equal({b},{a}^12)" for a, b in pairwise("abcdfghjx"))], "unsolved"),
        (["Equal(x,Sqrt(1234567890123456789012345677/1234567890123456789012345601))"], "unsolved"),
        (["Equal(a,10^12*10^12)", "Equal(b,a^12)", "Equal(x^12+b*x^11,1)"], "invalid"),
        (["Equal(a,10^12*10^12)", "Equal(b,a^12*a^2)", "Equal(Sin(b),x)"], "invalid"),
    ],
)
def test_numbers_that_grow_without_end_are_given_up(givens, status):
    assert solve(problem(TRIANGLE, givens, "x"), lenient=True, timeout=60).status == status


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize("given, goal", [("RegularPolygon({})", "x"), ("Equal(x,1)", "AreaOfPolygon({})")])
def test_a_polygon_of_thirteen_sides_is_refused_by_naming_the_limit(given, goal, lenient):
    corners = LETTERS[:13]
    result = solve(problem([shape(corners)], [given.format(corners)], goal.format(corners)), lenient=lenient)
    assert result.status == "invalid" and "limit of 12 sides" in result.message
