"""Problems that the closure proves with auxiliary points, and does not prove without them.

Few random figures hold one, so each that is found founds a family: its figure is grown on in many ways, and any new
goal that the same points unlock is a further problem.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from ...coordinates.relations import holds
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause, Script, behind
from ...olympiad.closure import Closure
from ...olympiad.equations import Statement
from ...olympiad.extension import Auxiliary, Extension
from ...olympiad.findings import true_and
from ...olympiad.search import Search
from ...olympiad.tracing import Untraceable
from ...prover.olympiad.checking import Conjecture
from ...prover.olympiad.naming import Naming, coordinates_of
from ...realisation.compass.drawing import nearby
from .canonical import forms_of
from .figures import RandomFigure

Exercise = dict[str, Any]
FORMAT = 1
_SIZES = (11, 17)
_MOST_CLOSURES = 16  # in the search for a founder's points
_MOST_GOALS = 16  # from one figure
_MOST_HELPERS = 6
_LARGEST = 20
GROWTHS = 12  # that every family is given
_FERTILE = 4  # exercises a growth; further growths go only to a family that yields as many


class _Posed(NamedTuple):
    figure: RandomFigure
    naming: Naming
    closure: Closure

    @classmethod
    def on(cls, figure: RandomFigure, start: Closure | None = None, known: int = 0) -> "_Posed":
        """`start` has closed the first `known` clauses."""
        naming, givens = Naming(figure.points), Conjecture.of(Script(tuple(figure.clauses[known:]), ())).givens
        return cls(figure, naming, Closure(list(figure.points.values()), naming.stated(givens), start))

    def unproved(self) -> list[Statement]:
        """The cheap theorems settle most figures."""
        for elementary in (True, False):
            self.closure.run(elementary=elementary)
            if not (left := list(islice(true_and(False, self.closure), 200))):
                break
        return left

    def needed_by(self, goal: Statement) -> list[Clause]:
        return behind(self.naming.written(goal).points, self.figure.clauses)


def family(seed: str, growths: int = GROWTHS) -> list[Exercise]:
    """A founder, and what comes of growing its figure up to so many times."""
    chance = Random(seed)
    while True:
        with suppress(Untraceable):
            posed, goal = _founder(chance)
            search = Search(posed.closure, [goal], chance.getrandbits(32))
            if found := next(search.successes(_MOST_CLOSURES), None):
                if len(helpers := found.needed_for([goal])[0]) > _MOST_HELPERS:
                    continue
                made = [*_exercises(posed, [goal], helpers), *_grown(posed, goal, helpers, growths)]
                return [{"id": f"{seed}-{place}", "family": seed, **each} for place, each in enumerate(made)]


def unlabelled(seed: str) -> Exercise:
    """A problem that the closure alone does not prove. Nothing is known of the points that it needs."""
    posed, goal = _founder(Random(seed))
    return {"id": seed, "family": seed, **next(_exercises(posed, [goal], []))}


def _founder(chance: Random) -> tuple[_Posed, Statement]:
    """Its figure has only the points that the goal is built on."""
    while True:
        figure = RandomFigure(chance)
        figure.grow_to(chance.randint(*_SIZES))
        if goals := (posed := _Posed.on(figure)).unproved():
            goal = chance.choice(goals)
            written, cut = posed.naming.written(goal), _Posed.on(figure.with_only(posed.needed_by(goal)))
            near = nearby(Script(tuple(cut.figure.clauses), ()), cut.figure.points, Random(0))
            if near and holds(written, near) and not cut.closure.run(stated := cut.naming.stated([written])):
                return cut, stated[0]


def _grown(founder: _Posed, goal: Statement, helpers: list[Auxiliary], growths: int) -> Iterator[Exercise]:
    """Each growth starts from the founder, or from an earlier growth that gave a problem, and builds on its goal."""
    chance, first = founder.figure.chance, founder.figure.clauses
    stock = [(founder.figure.with_only(first), founder.naming.written(goal).points)]
    count = 0
    for done in range(growths):
        if done >= GROWTHS and count < _FERTILE * done:
            return
        parent, favoured = chance.choice(stock[-4:])
        figure = parent.with_only(parent.clauses)
        figure.favoured = favoured
        figure.grow_to(min(len(parent.points) + chance.randint(3, 6), _LARGEST))
        posed = _Posed.on(figure, founder.closure, len(first))
        goals = [new for new in posed.unproved() if max(new.points) >= len(parent.points)]
        chance.shuffle(goals)
        with suppress(Untraceable):
            if goals and (made := list(_exercises(posed, goals, helpers))):
                yield from made
                count += len(made)
                needed = posed.needed_by(goals[0])
                kept = [*first, *(clause for clause in needed if clause not in first)]
                if len(kept) < _LARGEST - 6:
                    stock.append((figure.with_only(kept), posed.naming.written(goals[0]).points))


def _exercises(posed: _Posed, goals: list[Statement], helpers: list[Auxiliary]) -> Iterator[Exercise]:
    """Each is stated with only the clauses that its goal needs. Other points that its proof uses become helpers too."""
    helped = Extension(posed.closure).adding(helpers)
    if helpers:
        helped.closure.run()
        goals = list(filter(helped.closure.holds, goals))
    # One goal for each set of clauses, and each kind, so that a family is not padded with near twins.
    goals = list({(goal.predicate, *posed.needed_by(goal)): goal for goal in goals}.values())[:_MOST_GOALS]
    naming, added = posed.naming.extended(helped, helpers)
    points = dict(zip(naming.names, helped.closure.points, strict=True))
    proofs = helped.points_behind(goals) if helpers else [set()] * len(goals)
    by_figure: dict[tuple[Clause, ...], list[tuple[Relation, list[Clause]]]] = {}
    for goal, used in zip(goals, proofs, strict=True):
        stated, written = posed.needed_by(goal), naming.written(goal)
        others = behind([naming.names[point] for point in used], [*posed.figure.clauses, *added])
        written = written._replace(predicate="simtri") if goal.predicate in ("direct", "simtrir") else written
        by_figure.setdefault(tuple(stated), []).append((written, [c for c in others if c not in stated]))
    for clauses, cases in by_figure.items():
        own = _placed(clauses, points)
        for (written, others), form in zip(cases, forms_of(own, [goal for goal, _ in cases]), strict=True):
            if len(others) > _MOST_HELPERS:
                continue
            yield {
                "format": FORMAT,
                "text": f"{'; '.join(map(str, clauses))} ? {written}",
                "helpers": [list(map(str, others))],
                "coordinates": coordinates_of(own | _placed(others, points)),
                "form": form,
            }


def _placed(clauses: Sequence[Clause], points: Mapping[str, complex]) -> dict[str, complex]:
    return {name: points[name] for clause in clauses for name in clause.new}
