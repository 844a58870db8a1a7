"""Choosing among the readings of a picture, with readings that are written out."""

from dataclasses import replace

import pytest

import formalgeo
from formalgeo import InputError, Problem, Rejected
from formalgeo.language.picture import Overlay, Picture

SKETCH = {"points": {"A": [0, 0], "B": [4, 0], "C": [0, 3]}, "segments": ["AB", "BC", "CA"]}
FIVE, THIRTEEN = "AB = 4, AC = 3, AB ⊥ AC", "AB = 12, AC = 5, AB ⊥ AC"
FREE, CONFLICT = "AB = 4, AC = 3", "AB = 4, AC = 3, ∠B = 100°, AB ⊥ AC"


def read_as(*readings):
    problems = []
    for place, (givens, doubt) in enumerate(readings):
        departure = f"took a less likely reading of the picture: {givens}" * bool(place)
        problem = Problem.from_dict({"sketch": SKETCH, "text": f"{givens}. Find BC."})
        picture = Picture(b"", 1 + 1j, Overlay((), (), ()), "Find BC.", doubt, departure)
        problems.append(replace(problem, picture=picture, notes=(*problem.notes, *[departure] * bool(place))))
    return replace(problems[0], rivals=tuple(problems[1:]))


@pytest.mark.parametrize("first", [FREE, CONFLICT])
def test_a_reading_that_fails_gives_way(first):
    problem = read_as((first, 0), (THIRTEEN, 1))
    result = formalgeo.solve(problem)
    assert result.answer == "13" and any("less likely" in warning for warning in result.warnings)
    formalgeo.check(problem, result)
    assert "13" in formalgeo.present(problem, result).text()
    assert formalgeo.verify(problem, "BC = 13")[0].status == "proved"
    with pytest.raises(Rejected):
        formalgeo.check(problem, replace(result, warnings=()))


def test_two_readings_that_differ_give_no_answer():
    problem = read_as((FIVE, 0), (THIRTEEN, 0.3))
    result = formalgeo.solve(problem)
    assert (result.status, result.answer) == ("unsolved", None)
    assert "the answer is 5" in result.message and "it is 13" in result.message
    with pytest.raises(InputError, match="two ways"):
        formalgeo.verify(problem, "BC = 5")


def test_a_reading_that_agrees_or_is_unlikely_changes_nothing():
    assert formalgeo.solve(read_as((FIVE, 0), ("AB = 3, AC = 4, AB ⊥ AC", 0.1), (THIRTEEN, 3))).answer == "5"


@pytest.mark.parametrize(("first", "status"), [(FREE, "unsolved"), (CONFLICT, "contradiction")])
def test_no_answer_comes_from_a_far_fetched_reading(first, status):
    assert formalgeo.solve(read_as((first, 0), (FIVE, 3))).status == status
