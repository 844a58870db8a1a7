"""Model-written solutions with model-labelled errors."""

import json

import pytest

import formalgeo
from benchmarks.marking import faults_of
from tests.conftest import ROOT, command
from tests.support.runs import lines_of


def cases_in(*path):
    return list(map(json.loads, ROOT.joinpath(*path).read_text(encoding="utf-8").splitlines()))


# Loading a problem takes most of the time, so the benchmark has the other half.
CASES = cases_in("benchmarks", "solutions", "cases.jsonl") + cases_in("benchmarks", "solutions", "styles.jsonl")[::2]
KINDS = {"dev3_similarity_6", "dev3_tangents_2", "dev4_coordinates_2", "dev5_coord_4", "dev6_quad_3", "dev8_trig_4"}
CASES += [
    case
    for n in (3, 4, 5, 6, 8)
    for case in cases_in("benchmarks", "solutions", f"dev{n}.jsonl")
    if case["id"] in KINDS
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_solution_is_marked_as_it_is_labelled(case):
    marking = formalgeo.mark(case["text"], case["solution"])
    assert not faults_of(case, marking)
    assert all(case["solution"][slice(*claim.span)] == claim.claim for claim in marking.claims)


def test_the_benchmark_counts_misses_and_accusations_apart(tmp_path):
    square = {"text": "A square has side 3. Find its area.", "final_right": True}
    labels = [("3 × 3 = 9", None), ("3 + 3 = 7, so 9", None), ("3 + 3 = 7, so 9", "3 + 3 = 7"), ("3 × 3 = 9", "3 × 3")]
    cases = (square | {"solution": solution, "first_error": quote} for solution, quote in labels)
    done = command("benchmarks.marking", lines_of(tmp_path / "cases.jsonl", *cases))
    assert "1 of 2 first errors; 1 of 2 right accused" in done.stdout
