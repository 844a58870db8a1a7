"""An olympiad exercise as lessons: a closure, and its helpers' sites among others that the heuristic would draw."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from formalgeo.generator.olympiad.families import FORMAT
from formalgeo.language.errors import InputError
from formalgeo.language.olympiad.parsing import parse_clause, parse_script
from formalgeo.language.storage import digest
from formalgeo.olympiad.candidates import Candidates
from formalgeo.olympiad.closure import Closure
from formalgeo.olympiad.equations import Statement
from formalgeo.olympiad.extension import Auxiliary, Extension
from formalgeo.olympiad.loci import Chart
from formalgeo.olympiad.promise import promise
from formalgeo.olympiad.sorting import SAME
from formalgeo.prover.olympiad.checking import Conjecture
from formalgeo.prover.olympiad.naming import Naming

from ..hypertree.arrays import Arrays
from ..hypertree.sites import to_figure, to_sites
from ..hypertree.vocabulary import Vocabulary

SITES = 64  # in one lesson
LOST = 9  # stands for the number of points that are missing, where a search found none that would do
_MOST_HELPING = 8


class Posed(NamedTuple):
    start: Extension
    goals: list[Statement]
    helpers: list[list[Auxiliary]]  # each list is enough for a proof


def posed(exercise: Mapping[str, Any]) -> Posed:
    if exercise.get("format", FORMAT) != FORMAT:
        raise InputError(f"this release reads olympiad exercises of format {FORMAT}, not {exercise['format']!r}")
    try:
        conjecture = Conjecture.of(parse_script(exercise["text"]))
        points = {name: complex(*numbers) for name, numbers in exercise["coordinates"].items()}
        naming = Naming(conjecture.points)
        closure = Closure([points[name] for name in naming.names], naming.stated(conjecture.givens))
        helpers = [list(_helpers(texts, naming.names, points)) for texts in exercise["helpers"]]
    except (AttributeError, KeyError, TypeError):
        raise InputError("an exercise needs the helpers and coordinates that `formalgeo exercises` writes") from None
    closure.run()
    return Posed(Extension(closure), naming.stated(conjecture.goals), helpers)


def _helpers(texts: Sequence[str], own: Sequence[str], points: Mapping[str, complex]) -> Iterator[Auxiliary]:
    known: dict[str, int | Auxiliary] = {name: place for place, name in enumerate(own)}
    for text in texts:
        clause = parse_clause(text, known)
        if len(clause.new) > 1 or any(use.numbers for use in clause.uses):
            raise InputError("a helper is one point, made with no number", text)
        uses = tuple((use.name, tuple(known[p] for p in use.points if p not in clause.new)) for use in clause.uses)
        known[clause.new[0]] = helper = Auxiliary(uses, points[clause.new[0]])
        yield helper


def site_lessons(exercise: Mapping[str, Any], vocabulary: Vocabulary) -> list[Arrays]:
    """One for the figure as it is given. If several points are missing, another once the first is there."""
    start, goals, helpers = posed(exercise)
    chance = np.random.default_rng(int(digest(exercise["text"].encode()), 16))
    fewest = min(filter(None, helpers), key=len, default=[])
    every = [point for points in helpers for point in points]
    lessons = [_lesson(start, goals, every, len(fewest) or LOST, vocabulary, chance)]
    if len(fewest) > 1 and not (begun := start.adding(fewest[:1])).closure.run(goals):
        lessons.append(_lesson(begun, goals, fewest[1:], len(fewest) - 1, vocabulary, chance))
    return [lesson for lesson in lessons if lesson]


def _lesson(
    on: Extension,
    goals: list[Statement],
    helpers: list[Auxiliary],
    missing: int,
    vocabulary: Vocabulary,
    chance: np.random.Generator,
) -> Arrays:
    candidates = Candidates(chart := Chart(on.closure, goals))
    if not len(candidates.sites):
        return {}
    promised = promise(candidates, goals)
    wanted = (np.array([helper.position for helper in helpers]) - chart.middle) / chart.truths.size
    helping = (np.abs(candidates.sites[promised.shortlist, None] - wanted) < SAME).any(1).nonzero()[0][:_MOST_HELPING]
    # The rivals are drawn at the heuristic's odds, so the network learns just what to add to those.
    odds = np.exp(promised.ranks[promised.shortlist] - promised.ranks.max())
    chosen = np.concatenate((helping, chance.choice(len(odds), SITES - len(helping), p=odds / odds.sum())))
    arrays = to_figure(on, goals, vocabulary) | to_sites(candidates, promised, chosen)
    arrays |= {"site_label": np.arange(SITES) < len(helping), "missing": np.array([missing])}
    return {name: array.astype(np.int16) for name, array in arrays.items()}
