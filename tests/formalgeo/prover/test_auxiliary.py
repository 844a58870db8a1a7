"""Auxiliary constructions: drawing them, checking records that use them, and making exercises."""

import json
import random
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hypergnet
from formalgeo import InputError, Problem, Rejected, Result, check, present
from formalgeo.api import as_problem
from formalgeo.constructions.drawn import Drawn
from formalgeo.constructions.kinds import KINDS, parse_construction
from formalgeo.constructions.setting import DrawnSetting
from formalgeo.coordinates.meanings import is_true
from formalgeo.coordinates.placement import Placement
from formalgeo.engine.saturation import saturate
from formalgeo.engine.state import State
from formalgeo.explain.presenting import presentation_of
from formalgeo.generator.exercises import from_problem, from_scene
from formalgeo.generator.problems import placement_of, random_scene
from formalgeo.language.deadline import Deadline
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.prover.auxiliary import ConstructionSearch, FixedOrder
from formalgeo.prover.board import Board
from formalgeo.prover.candidates import candidates, with_crossings
from formalgeo.prover.solver import WithFallback, solve_with
from formalgeo.theory.library import load_theory
from formalgeo.theory.model import Stage
from hypergnet.cli import train_constructor
from tests.conftest import ROOT, case, command, example, triangle

CLASSICS = sorted(file.stem for file in (ROOT / "data" / "auxiliary").glob("*.json"))
TRAPEZOID = example("auxiliary/trapezoid_from_its_sides")


def board_of(data):
    return Board(Interpretation(Problem.from_dict(data), load_theory()), Deadline(120))


def by_rules(data):
    return solve_with(Problem.from_dict(data), load_theory(), saturate, False, 120, rules_only=True)


def drawn(data, *texts):
    """The record of a proof after these constructions."""
    board = board_of(data)
    return board.finish(board.attempt(reduce(with_crossings, map(parse_construction, texts), board.diagram)))


@cache
def with_parallel():
    return drawn(TRAPEZOID, "Parallel(D,AB,BC)")


@cache
def network():
    return hypergnet.Network(device="cpu")


@pytest.mark.parametrize("name", CLASSICS)
def test_a_classic_needs_a_line_and_gets_it(name):
    data = example(f"auxiliary/{name}")
    assert by_rules(data).status == "unsolved"
    result = network().solve(data, search="constructions")
    assert (result.answer, result.checked) == (data["problem_answer"], True)
    check(data, json.loads(json.dumps(result.to_dict())))
    shown = present(data, result)
    assert shown.prose.lines[0].reason == "construction" and "stroke-dasharray" in shown.svg()


def test_an_order_read_from_coordinates_is_stated_and_said():
    result = with_parallel()
    assert result.constructions == ("E=Parallel(D,AB,BC)",) and "Collinear(BEC)" in result.assumptions
    assert any(step.rule == "by construction" for step in result.steps)
    assert "E lies between B and C" in presentation_of(as_problem(TRAPEZOID), result, load_theory()).text()


def test_only_the_constructions_that_the_proof_uses_remain():
    data = example("auxiliary/field_with_a_square_corner")
    assert drawn(data, "Midpoint(AD)", "Join(AC)", "Midpoint(CD)").constructions == ("Join(AC)",)


def moved(result, point):
    x, y = result.coordinates[point]
    return result.coordinates | {point: [x + 1e-3, y]}


@pytest.mark.parametrize(
    "forge",
    [
        lambda r: replace(r, constructions=()),
        lambda r: replace(r, constructions=("E=Perpendicular(D,BC)",)),
        lambda r: replace(r, constructions=("E=Parallel(D,BC,AB)",)),
        lambda r: replace(r, constructions=("A=Parallel(D,AB,BC)",)),
        lambda r: replace(r, constructions=(*r.constructions, "Join(AZ)")),
        lambda r: replace(r, constructions=(*r.constructions, "__import__('os')")),
        lambda r: replace(r, assumptions=()),
        lambda r: replace(r, assumptions=tuple(a.replace("BEC", "BCE") for a in r.assumptions)),
        lambda r: replace(r, assumptions=(*r.assumptions, "Below180(CBA)")),
        lambda r: replace(r, coordinates={}),
        lambda r: replace(r, coordinates=moved(r, "A")),
        lambda r: replace(r, coordinates={p: [x, -y] for p, (x, y) in r.coordinates.items()}),
        lambda r: replace(r, coordinates={p: [0.0, 0.0] for p in r.coordinates}),
        lambda r: replace(r, steps=tuple(replace(s, rule=s.rule.replace("by construction", "given")) for s in r.steps)),
        lambda r: replace(r, steps=tuple(replace(s, rule=s.rule.replace("given", "by construction")) for s in r.steps)),
    ],
)
def test_a_forged_construction_is_rejected(forge):
    check(TRAPEZOID, with_parallel())
    with pytest.raises(Rejected):
        check(TRAPEZOID, forge(with_parallel()))


@pytest.mark.parametrize("coordinates", [[], {"A": [1, "2"]}, {"A": [float("nan"), 0]}, {"A": 3}])
def test_coordinates_must_be_numbers(coordinates):
    with pytest.raises(InputError):
        Result.from_dict(with_parallel().to_dict() | {"coordinates": coordinates})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Join(AB)", "drawn already"),
        ("Perpendicular(A,AB)", "on the line"),
        ("Perpendicular(A,BD)", "not drawn"),
        ("Parallel(A,BC,CD)", "falls on one"),
        ("Meet(AD,BC)", "do not meet|very far"),
        ("Radius(O,A)", "circle O"),
        ("Bisect(ABC)", "one of Join"),
        ("Join(A,C)", "write it as"),
    ],
)
def test_an_impossible_construction_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        board_of(TRAPEZOID).diagram.draw(parse_construction(text))


def test_coordinates_never_put_a_point_on_a_line():
    diagram = board_of(example("auxiliary/varignon")).diagram
    for text in ("Join(EG)", "Join(FH)", "Midpoint(EF)", "Midpoint(GH)", "Join(MN)"):
        diagram = with_crossings(diagram, parse_construction(text))
    # MN goes through the crossing of EG and FH, but nothing has proved that.
    assert diagram.line("MN") == "MN"


def with_fixed_order(data):
    search = WithFallback(saturate, ConstructionSearch(FixedOrder(dict.fromkeys(KINDS, 1.0), 1.0)))
    return solve_with(Problem.from_dict(data), load_theory(), search, False, 120)


def test_no_line_is_tried_where_the_givens_do_not_fix_the_goal():
    result = with_fixed_order(case("under_two_sides"))
    assert (result.status, result.constructions_tried) == ("unsolved", 0) and "in another" in result.message
    assert "false in a figure" in with_fixed_order(triangle(goal="Relation(IsoscelesTriangle(ABC))")).message


def test_a_side_that_the_givens_leave_open_gives_no_answer():
    # Nothing says on which side of BC the point D lies, and AD differs between the two.
    figure = ["Shape(AB,BC,CA)", "Shape(BD)", "Shape(CD)", "Shape(AD)"]
    lengths = {"AB": 13, "AC": 13, "BC": 10, "BD": 6, "CD": 6}
    givens = [f"Equal(LengthOfLine({segment}),{value})" for segment, value in lengths.items()]
    result = with_fixed_order({"construction_cdl": figure, "text_cdl": givens, "goal_cdl": "Value(LengthOfLine(AD))"})
    assert result.status in ("unsolved", "ambiguous")


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_all_that_follows_from_random_constructions_is_true_of_their_coordinates(seed):
    chance = random.Random(seed)
    sketch, facts = random_scene(chance, 0)
    try:
        setting = Interpretation(
            Problem.from_dict({"sketch": sketch, "text_cdl": facts, "goal_cdl": "Value(x)"}), load_theory()
        )
    except InputError:
        return
    diagram = Drawn(setting, placement_of(setting))
    for _ in range(2 if len(diagram.at) < 7 else 0):
        found = candidates(diagram)
        kind = chance.choice(sorted({construction.kind for construction in found}))
        with suppress(InputError):
            diagram = with_crossings(diagram, chance.choice([c for c in found if c.kind == kind]))
    state = State(DrawnSetting(diagram, diagram.all_sides(), with_faces=True))
    for _ in saturate(state, Deadline(120), Stage.AREAS):
        if len(state.nodes) > 600:
            break
    placement = Placement(state.setting.figure, diagram.at, dict(diagram.circles))
    named = [state.setting.names.statement(node.statement) for node in state.nodes]
    assert state.algebra.conflict is None and all(is_true(placement, statement, 1e-6) for statement in named)


def test_erasing_a_diagonal_makes_an_exercise():
    whole = example("auxiliary/field_with_a_square_corner") | {
        "construction_cdl": ["Shape(AB,BC,CA)", "Shape(AC,CD,DA)"]
    }
    (exercise,) = from_problem(Problem.from_dict(whole), load_theory())
    assert (exercise["helpers"], exercise["problem_answer"]) == ([["Join(AC)"]], "114")
    assert by_rules(exercise).status == "unsolved"


def test_a_constructor_trains_on_exercises_from_scenes_and_serves(saved, tmp_path):
    exercises = [found for number in range(12) for found in from_scene(f"tiny-{number}", load_theory())]
    assert exercises and all(drawn(e, *e["helpers"][0]).answer == e["problem_answer"] for e in exercises[:2])
    file = saved("".join(json.dumps(exercise) + "\n" for exercise in exercises), "exercises.jsonl")
    options = ["--out", str(tmp_path / "out"), "--epochs", "1", "--workers", "1", "--device", "cpu"]
    assert train_constructor.main([str(file), *options]) == 0
    trained = "--constructor", tmp_path / "out" / "constructor.safetensors"
    done = command("hypergnet.solve", "data/auxiliary/field_with_a_square_corner.json", *trained, "--json")
    assert json.loads(done.stdout)["answer"] == "114"
    assert train_constructor.main([str(ROOT / "data" / "ladder.json"), *options]) == 2


def test_the_default_search_draws_unless_told_not_to_and_loads_torch_only_then():
    file = "data/auxiliary/varignon.json"
    assert "1.  Draw" in command("hypergnet.solve", file).stdout
    assert (
        json.loads(command("hypergnet.solve", file, "--no-constructions", "--json").stdout)["method"] == "coordinates"
    )
    script = "import sys, hypergnet.solve as s; sys.modules['torch'] = None; sys.exit(s.main(['data/ladder.json']))"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, capture_output=True)


def test_a_stored_record_with_constructions_still_holds():
    record = json.loads((ROOT / "tests" / "stored" / "constructions-format1.jsonl").read_text())
    assert Result.from_dict(record).to_dict().items() >= record.items()
    check(TRAPEZOID, record)
