from pathlib import Path

import numpy as np
import pytest

from formalgeo.language.errors import InputError
from formalgeo.prover.pasted.figures import figures_of
from formalgeo.readers.words.pasted.reading import read_pasted
from formalgeo.realisation.survey.fitter import Fitter
from formalgeo.realisation.survey.search import Search
from formalgeo.realisation.survey.system import System

LINES = Path(__file__).with_name("olympiad.txt").read_text("utf-8").splitlines()
ROWS = [pytest.param(*line.split(" | "), id=str(n)) for n, line in enumerate(LINES, 1) if " | " in line]


def holds(question):
    """In the figures of one round of the survey, which is quicker than the whole."""
    with np.errstate(all="ignore"):
        search = Search(Fitter(System(question.cases[0]), np.random.default_rng(0)), by_pattern=False)
        search.round()
    if kinds := [kind for kind in search.tally.kinds if not kind.coincidences]:
        return all(kind.fixed for kind in kinds)
    figures = figures_of(question)
    assert figures.found
    return not figures.unfixed


@pytest.mark.parametrize(("key", "text"), ROWS)
def test_a_claim_is_read_as_it_is_meant(key, text):
    if key == "refused":
        with pytest.raises(InputError):
            read_pasted(text)
    else:
        assert all(map(holds, read_pasted(text))) == (key == "true")


def test_an_equivalence_is_two_claims():
    one, other = read_pasted("ABC is a triangle. Prove that AB = AC if and only if ∠B = ∠C.")
    assert (one.label, other.label) == ("(⇒)", "(⇐)")
    assert one.cases[0].claims[0] in [given.statement for given in other.cases[0].givens]
    assert other.cases[0].claims[0] in [given.statement for given in one.cases[0].givens]
