"""Proofs by coordinates for problems that come with a figure."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest

from formalgeo import InputError, Problem, Rejected, check, solve, verify
from formalgeo.api import solve_by
from formalgeo.coordinates.describing import described
from formalgeo.engine.matching import Matcher
from formalgeo.engine.saturation import saturate
from formalgeo.explain.presenting import presentation_of
from formalgeo.generator.oracle import places_of, true_facts
from formalgeo.generator.problems import placement_of, random_scene
from formalgeo.generator.special import SPECIAL_SCENES
from formalgeo.language.terms import Fact, Quantity
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.prover.last_resort import by_coordinates, confirm_coordinates
from formalgeo.prover.solver import WithFallback
from formalgeo.theory.library import load_theory
from tests.conftest import case, example, triangle
from tests.formalgeo.prover.test_referee import quadrilateral

TRAPEZOID = example("auxiliary/trapezoid_from_its_sides")
PROJECTIONS = (
    "Equal(LengthOfLine(BC),LengthOfLine(AB)*Cos(MeasureOfAngle(ABC))+LengthOfLine(AC)*Cos(MeasureOfAngle(BCA)))"
)


@cache
def proof():
    return solve(TRAPEZOID)


def test_a_fixed_goal_that_the_rules_miss_is_proved_checked_and_shown():
    result = proof()
    assert (result.answer, result.method, result.estimate) == ("156", "coordinates", None)
    check(TRAPEZOID, json.loads(json.dumps(result.to_dict())))
    shown = presentation_of(Problem.from_dict(TRAPEZOID), result, load_theory())  # with no search for a better proof
    assert "at the origin" in shown.text() and "<svg" in shown.html() and "156" in shown.latex()


@pytest.mark.parametrize(
    "forge",
    [
        lambda r: replace(r, answer="157", value=157.0),
        lambda r: replace(r, value=157.0),
        lambda r: replace(r, answer="true", value=None),
        lambda r: replace(r, answer="x"),
        lambda r: replace(r, status="ambiguous", answers=("156", "1")),
        lambda r: replace(r, steps=r.steps[1:]),
        lambda r: replace(r, method=None),
        lambda r: replace(r, coordinates={}),
        lambda r: replace(r, coordinates={p: [x, -y] for p, (x, y) in r.coordinates.items()}),
    ],
)
def test_a_forged_record_is_rejected(forge):
    with pytest.raises(Rejected):
        check(TRAPEZOID, forge(proof()))


def test_one_of_two_answers_is_neither_given_nor_accepted():
    data = quadrilateral((18, 24, 17, 17), "Equal(MeasureOfAngle(ABC),90)")
    assert solve(data).status == "unsolved"
    setting = Interpretation(Problem.from_dict(data), load_theory())
    setting.referee.only_figure = setting.referee.figure
    record = by_coordinates(setting)
    assert record.answer in ("96", "336")
    with pytest.raises(Rejected, match="every figure"):
        confirm_coordinates(Interpretation(Problem.from_dict(data), load_theory()), record)


def test_a_free_goal_a_lenient_run_and_another_search_get_no_such_proof():
    assert solve(case("under_two_sides")).status == solve(TRAPEZOID, lenient=True).status == "unsolved"
    assert solve_by(lambda state, _: iter([state]), TRAPEZOID, False, 60, ()).estimate == pytest.approx(156)


def test_claims_and_answers_are_judged_by_coordinates_too():
    assert solve(triangle(goal=PROJECTIONS)).answer == "true"
    assert verify(triangle(), PROJECTIONS)[0].status == "proved"
    claims = [f"Equal(AreaOfQuadrilateral(ABCD),{area})" for area in (156, 150)]
    assert [verdict.status for verdict in verify(TRAPEZOID, claims, answer=156)] == ["proved", "refuted", "proved"]
    assert verify(TRAPEZOID, answer=150)[0].status == "refuted"


def test_a_description_measures_and_holds_as_its_figure_does():
    theory, chance, seen = load_theory(), random.Random(3), set()
    for sketch in [*SPECIAL_SCENES, *(random_scene(chance, 1)[0] for _ in range(40))]:
        try:
            setting = Interpretation(Problem.from_dict({"sketch": sketch, "goal_cdl": "Value(x)"}), theory)
        except InputError:
            continue
        placement, matcher = placement_of(setting), Matcher(setting)
        for name, spellings in true_facts(matcher, placement, chance).items():
            setting.givens |= {f"{name}({points})": Fact(name, points) for points in list(spellings)[:2]}
        setting.goal = Quantity("LengthOfLine", setting.figure.incidence.lines()[0][:2])
        instance = described(setting, placement)
        assert [given for given in instance.description.givens if not instance.holds(given.statement)] == []
        setting.givens = {text: given for text, given in setting.givens.items() if text.startswith("IsCentre")}
        for name, shapes in theory.quantities.items():
            for notion in () if name.startswith(("FacesIn", "RatioOf")) else shapes.values():
                for points in places_of(matcher, notion)[:2]:
                    setting.goal = Quantity(name, points)
                    instance = described(setting, placement)
                    measured = abs(placement.value(setting.goal))
                    assert instance.measure(instance.description.wanted) == pytest.approx(measured), setting.goal
                    seen.add(name)
    assert len(seen) > 15


def test_after_a_rejected_proof_coordinates_come_before_auxiliary_lines(monkeypatch):
    def reject(*_):
        raise Rejected("too hard")

    monkeypatch.setattr("formalgeo.prover.attempt.certify", reject)
    search = WithFallback(saturate, lambda *_: pytest.fail("no line is needed"))
    assert solve_by(search, case("trig_cosine_rule"), False, 60, ()).method == "coordinates"
