import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import formalgeo
from benchmarks.olympiad_audit import read_scripts
from formalgeo import Result
from formalgeo.coordinates.relations import holds
from formalgeo.engine.saturation import saturate
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.language.olympiad.relations import parse_relation
from formalgeo.prover.olympiad.checking import Conjecture, check_script
from formalgeo.prover.olympiad.proving import Attempt
from formalgeo.prover.olympiad.verdicts import solve_script
from formalgeo.realisation.compass import draw
from tests.support.olympiad import ABC, CLASSICAL, CLOSED, EULER, MIDPOINTS, MORLEY, dataset_file, proof_of, searched


def points_of(result):
    return {name: complex(*place) for name, place in result.coordinates.items()}


@pytest.mark.parametrize("name", CLASSICAL)
def test_a_classical_theorem_is_proved_and_its_record_holds_after_json(name):
    proof = proof_of(CLASSICAL[name])
    assert (proof.answer, proof.checked, proof.method) == ("true", True, "closure")
    record = json.loads(json.dumps(proof.to_dict()))
    assert Result.from_dict(record) == proof
    formalgeo.check(CLASSICAL[name], record)
    for step in proof.steps:
        assert holds(parse_relation(step.conclusion), points_of(proof)), step


@pytest.mark.parametrize(("name", "seed"), list(product(CLOSED, (1, 2))))
def test_the_closure_needs_no_point_in_any_figure(name, seed):
    result = searched(CLOSED[name], seed)
    assert (result.status, result.constructions, result.points_tried) == ("solved", (), 0)


def test_each_step_is_needed_for_the_goal():
    steps = proof_of(CLASSICAL["butterfly"]).steps
    assert {premise for step in steps for premise in step.premises} == {step.id for step in steps[:-1]}


def test_the_closure_alone_says_that_a_point_may_help():
    result = formalgeo.solve(CLASSICAL["Pappus"])
    assert result.status == "unsolved" and "true in the figure" in result.message and "auxiliary" in result.message
    assert proof_of(CLASSICAL["Pappus"]).constructions


def test_only_the_offered_points_that_help_are_kept():
    text = EULER.replace(" ?", " | k = free k; x = on_line x a b, on_line x c h ?")
    result = formalgeo.solve(text)
    assert result.constructions == ("x = on_line x a b, on_line x c h",) and "k" not in result.coordinates
    formalgeo.check(text, result)
    formalgeo.check(EULER, result)


def test_offered_points_that_cannot_be_drawn_are_left_out_with_a_warning():
    text = EULER.replace(" ?", " | x = intersection_ll x o m a h ?")
    alone, helped = formalgeo.solve(text), searched(text)
    assert (alone.status, helped.status) == ("unsolved", "solved")
    assert alone.warnings == helped.warnings and "none of them was used" in alone.warnings[0]
    formalgeo.check(text, helped)
    assert not formalgeo.solve(EULER.replace(" ?", " | k = free k ?")).warnings


def test_an_offered_point_that_exists_only_in_a_special_figure_proves_nothing():
    special = "a@1_0 b@0_0 c@3_0 = between a b c; d@5_0 = free d | x = on_line x b c, on_line x b d ? coll b c d"
    assert formalgeo.solve(special).status == "unsolved"


@pytest.mark.parametrize(
    "goal",
    [
        *("cong a b a c", "coll l m n", "rconst m n b c 1/3", "aconst m n b c 90", "simtrir a b c l m n"),
        *("contri a b c l m n", "para m n b c; perp a l b c"),
    ],
)
def test_a_false_goal_is_said_to_be_false_with_a_figure_that_shows_it(goal):
    result = searched(f"{MIDPOINTS} ? {goal}")
    assert (result.status, result.answer, result.steps) == ("unsolved", None, ()) and "false" in result.message
    assert not holds(parse_relation(goal.split("; ")[-1]), points_of(result))


def test_of_several_goals_only_one_that_was_never_true_is_called_false_in_every_figure():
    start = ABC + "o = circle o a b c; i = incenter i a b c; m = on_bline m b c, on_circle m o a ? "
    apart = searched(start + "coll a i m; perp a i a m").message
    assert "all the goals true at once" in apart and "in each of" not in apart
    for sometimes in ("coll a i m", "perp a i a m"):
        assert searched(f"{start}{sometimes}; cong a b a c").message.startswith("It is false that AB = AC in each of")


def test_congruent_triangles_that_are_no_reflection_are_not_said_to_differ():
    text = ABC + "d = parallelogram a b c d ? contrir a b c c d a"
    result = searched(text)
    assert "△ABC ≅ △CDA with a reflection in each of" in result.message
    assert "Prove that △ABC ≅ △CDA with a reflection" in formalgeo.present(text, result).text()


def test_a_fact_that_a_record_lists_as_direct_can_be_asked_for():
    assert searched(ABC + "d = parallelogram a b c d ? direct a b c c d a").status == "solved"


def test_a_locus_that_is_listed_twice_counts_once():
    result = searched(
        ABC + "d = on_line d b c, on_line d b c; e = on_dia e a b, on_line e b d, on_dia e a b ? perp a e b c"
    )
    assert result.status == "solved"


def test_the_ends_of_a_segment_cannot_be_pinned_in_one_place():
    result = searched("a@1_1 b@1_1 = segment a b ? cong a b a b")
    assert result.status == "invalid" and "a and b are the same point" in result.message


def test_a_proof_that_needs_none_of_the_added_points_is_kept():
    script = parse_script(CLOSED["midline"])
    attempt = Attempt("midline", Conjecture.of(script), draw(script, Random(0)).points)
    assert attempt.by_closure()
    proof = attempt.by_auxiliary_points(most=3)
    assert proof and not proof.constructions, attempt.refusal
    check_script(script, proof)


def test_a_goal_that_is_true_only_where_the_points_are_pinned_is_not_proved():
    result = searched("a@0_3 b@-1_0 c@1_0 = iso_triangle a b c; d@0_0 = on_line d b c ? cong d b d c")
    assert result.status == "unsolved" and "special" in result.message


def test_a_goal_that_holds_in_only_some_configurations_carries_a_warning():
    text = ABC + "x = eq_triangle x b c; y = eq_triangle y c a ? cong a x b y"
    results = [searched(text, seed) for seed in range(8)]
    assert all(result.status == "solved" for result in results)
    assert any("false in some figures" in " ".join(result.warnings) for result in results)


def test_a_timeout_says_how_far_it_got():
    result = searched(MORLEY, timeout=3)
    assert result.status == "timeout" and not result.steps
    assert "true in the figure" in result.message and "within 3 seconds" in result.message
    assert all(holds(parse_relation(text), points_of(result)) for text in (*result.proved, *result.unproved))


def test_a_seed_decides_the_whole_record():
    first, again, other = (replace(searched(EULER, seed), seconds=0) for seed in (5, 5, 6))
    assert first == again and first.coordinates != other.coordinates


def solved_in(name):
    scripts = read_scripts(dataset_file(name))
    results = [(script, solve_script(title, script, saturate, 60)) for title, script in scripts]
    return [(script, result) for script, result in results if result.status == "solved"]


def test_the_closure_alone_proves_most_of_jgex():
    solved = solved_in("jgex_ag_231")
    assert len(solved) >= 205
    for script, result in solved:
        check_script(script, result)


def test_no_weakened_problem_is_proved():
    assert not solved_in("weakened")
