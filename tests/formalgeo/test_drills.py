from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formalgeo.generator.drills import FIXED_SCENES, drills, occasions
from formalgeo.generator.special import SPECIAL_SCENES
from formalgeo.theory.library import load_theory

THEORY = load_theory()


@cache
def on_special_scenes(*numbers):
    found = {}
    for number in numbers:
        for name, some in occasions(THEORY, number).items():
            found.setdefault(name, []).extend(some)
    return found


def regular(corners):
    return next(n for n, s in reversed(list(enumerate(SPECIAL_SCENES))) if len(s["points"]) == corners)


@pytest.mark.parametrize("name", ["stewart", "ceva", "heron", "angle_sum_of_9_gon", "orthocentre_by_altitudes"])
def test_a_rare_rule_gets_different_problems_whose_checked_proofs_use_it(name):
    found = on_special_scenes(1, regular(9))[name]
    made = drills(THEORY, name, found, 2)
    assert made and len({(problem.givens, problem.goal) for problem, _ in made}) == len(made) <= 2
    assert all(proof.checked and name in {step.rule for step in proof.steps} for _, proof in made)
    assert [drill.problem for drill in drills(THEORY, name, found, 2)] == [drill.problem for drill in made]


def test_a_rule_with_no_occasion_gets_no_drill():
    assert drills(THEORY, "ptolemy", on_special_scenes(1).get("ptolemy", []), 2) == []


@settings(max_examples=4, deadline=None, derandomize=True)
@given(st.integers(len(FIXED_SCENES), 10_000), st.randoms(use_true_random=False))
def test_any_occasion_of_a_random_scene_can_be_posed(number, chance):
    found = {name: some for name, some in occasions(THEORY, number).items() if some}
    for name in chance.sample(sorted(found), min(len(found), 3)):
        assert all(name in {step.rule for step in proof.steps} for _, proof in drills(THEORY, name, found[name], 1))
