from functools import cache
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from benchmarks.olympiad_audit import System, follow
from formalgeo import InputError, Rejected
from formalgeo.checker.olympiad.conditions import Conditions
from formalgeo.checker.olympiad.theorems import THEOREMS
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.language.olympiad.table import CONSTRUCTIONS, defining, facts_of
from formalgeo.realisation.compass import draw

from .numerically import CLEAR, equation, figures_meeting, room

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # degenerate figures divide by 0
ALL = {f"{name} {number}": theorem for name in THEOREMS for number, theorem in enumerate(THEOREMS[name], 1)}
figures = cache(figures_meeting)


def truths(theorem, conditions):
    """Whether the conclusion holds, in each figure that meets the premises and these conditions."""
    at = figures(theorem)
    misses, meaning = equation(theorem.conclusion, at)
    true, met = (np.max(np.abs(misses), 0) < 1e-4) & (meaning > 1e-9), np.ones(len(misses[0]), bool)
    for condition in conditions:
        met &= room(condition, at) > CLEAR
    return true[met]


def test_every_line_of_the_file_is_read():
    lines = files("formalgeo.checker.olympiad").joinpath("theorems.txt").read_text("utf-8").splitlines()
    assert len(ALL) == sum(bool(line) and not line.startswith("#") for line in lines)


@pytest.mark.parametrize("name", ALL)
def test_a_theorem_is_true_under_just_its_conditions(name):
    found = truths(ALL[name], ALL[name].conditions)
    assert len(found) >= 20 and found.all()


def test_dropping_a_condition_is_caught():
    """A few are needless, as the premises cannot be met where they fail."""
    listed = [(name, condition) for name, theorem in ALL.items() for condition in theorem.conditions]
    needless = [(name, one) for name, one in listed if truths(ALL[name], set(ALL[name].conditions) - {one}).all()]
    assert len(needless) < len(listed) / 5, needless


def test_two_sides_and_another_angle_are_not_enough_alone():
    for theorem in THEOREMS["similar by two sides and another angle"]:
        assert not truths(theorem, theorem.conditions[:1]).all()


@pytest.mark.parametrize("name", [name for name in ALL if ALL[name].conditions])
def test_the_checker_reads_a_condition_as_it_is_meant(name):
    at = figures(ALL[name])
    for condition in ALL[name].conditions:
        for index, margin in enumerate(room(condition, at)[:60]):
            reader = Conditions({name: complex(places[index]) for name, places in at.items()}, 1e-6)
            if not margin > 1e-9:
                with pytest.raises(Rejected):
                    reader.require(condition)
            elif margin > CLEAR and len({np.round(at[name][index], 6) for name in at}) == len(at):
                reader.require(condition)


@pytest.mark.parametrize("name", [name for name, entry in CONSTRUCTIONS.items() if entry.facts != entry.defined])
def test_what_a_construction_also_gives_follows_from_its_definition(name):
    entry = CONSTRUCTIONS[name]
    old = "".join(f"{point} = free; " for place, point in enumerate(entry.points) if place not in entry.new)
    try:
        script = parse_script(f"{old}{entry.usage} ? cong {' '.join(entry.points[:2] * 2)}")
        drawn = draw(script, Random(0)).points
    except InputError:
        pytest.skip("it cannot be drawn on free points")
    premises, facts = (System(list(drawn), part(script.clauses[-1])) for part in (defining, facts_of))
    assert all(follow(premises, facts, np.array(list(drawn.values())), Random(0)))
