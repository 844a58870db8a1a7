"""Model-written solutions with model-labelled errors."""

import json

import pytest

import formalgeo
from tests.conftest import ROOT

LINES = (ROOT / "tests" / "cases" / "marking.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["id"])
def test_a_solution_is_marked_as_it_is_labelled(case):
    marking, solution, quote = formalgeo.mark(case["text"], case["solution"]), case["solution"], case["first_error"]
    if quote:
        start, end = marking.first_error
        assert start < solution.index(quote) + len(quote) and solution.index(quote) < end
    else:
        assert marking.first_error is None
    assert marking.final_right == case["final_right"]
    assert marking.supported == (not quote and case["final_right"] and case.get("supported", True))
    assert all(solution[slice(*claim.span)] == claim.claim for claim in marking.claims)
