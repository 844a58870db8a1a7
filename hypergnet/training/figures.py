"""Hypertrees of random olympiad figures, so that a pretrained encoder reads their language too."""

from itertools import islice
from random import Random

from formalgeo.generator.olympiad.canonical import form_of
from formalgeo.generator.olympiad.figures import RandomFigure
from formalgeo.generator.olympiad.sifting import Sieve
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


def random_hypertree(number: int, vocabulary: Vocabulary, sieve: Sieve | None = None) -> Arrays:
    """Its goal is true of the figure, and if possible not proved."""
    chance = Random(f"pretraining {number}")
    while True:
        figure = RandomFigure(chance)
        figure.grow_to(chance.randint(*_SIZES))
        givens = Conjecture.of(Script(tuple(figure.clauses), ())).givens
        naming = Naming(figure.points)
        closure = Closure(list(figure.points.values()), naming.stated(givens))
        closure.run(elementary=True)
        found = (list(islice(true_and(proved, closure), _MOST_GOALS)) for proved in (False, True))
        if goals := next(filter(None, found), None):
            goal = chance.choice(goals)
            if not (sieve and sieve.bars(form_of(naming.written(goal), figure.clauses, figure.points))):
                return to_arrays([olympiad_hypertree(Extension(closure), [goal])], vocabulary)
