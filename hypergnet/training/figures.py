"""Hypertrees of random olympiad figures, so that a pretrained encoder reads their language too."""

from itertools import islice
from random import Random

from formalgeo.generator.olympiad.figures import RandomFigure
from formalgeo.language.olympiad.script import Script
from formalgeo.olympiad.closure import Closure
from formalgeo.olympiad.extension import Extension
from formalgeo.olympiad.findings import true_and
from formalgeo.prover.olympiad.checking import Conjecture
from formalgeo.prover.olympiad.naming import Naming

from ..hypertree.arrays import Arrays, to_arrays
from ..hypertree.olympiad import olympiad_hypertree
from ..hypertree.vocabulary import Vocabulary

_SIZES = (8, 14)
_MOST_GOALS = 200


def random_hypertree(number: int, vocabulary: Vocabulary) -> Arrays:
    """Its goal is true of the figure, and if possible not proved."""
    chance = Random(f"pretraining {number}")
    while True:
        figure = RandomFigure(chance)
        figure.grow_to(chance.randint(*_SIZES))
        givens = Conjecture.of(Script(tuple(figure.clauses), ())).givens
        closure = Closure(list(figure.points.values()), Naming(figure.points).stated(givens))
        closure.run(elementary=True)
        for proved in (False, True):
            if goals := list(islice(true_and(proved, closure), _MOST_GOALS)):
                return to_arrays([olympiad_hypertree(Extension(closure), [chance.choice(goals)])], vocabulary)
