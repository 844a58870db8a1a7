"""A problem in clauses: its figure is drawn, and then closed."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ...coordinates.relations import holds
from ...engine.saturation import saturate
from ...language.deadline import Deadline, OutOfTime
from ...language.errors import InputError
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Script
from ...language.olympiad.wording import Namer, in_words, namer, way_round
from ...proof.record import Result, Status
from ...realisation.compass.drawing import Drawing, draw, extend, nearby
from ..searching import Search, WithFallback
from .checking import Conjecture
from .naming import coordinates_of
from .proving import Attempt

_NO_BEAM = "A beam chooses among school theorems, and takes no olympiad problem. The other searches do."
_NOT_OFFERED = "the points after the '|' cannot all be drawn in this figure, so none of them was used"
_ONLY_SOME = "the goal is false in some figures of these clauses; it is proved for those with the listed conditions"
_FIGURES = 3  # a proof may be turned down because its figure is nearly degenerate
_WAYS_OFFERED = 4
_MOST_QUOTED = 4


def solve_script(name: str, script: Script, search: Search, timeout: float) -> Result:
    if search is not saturate and not isinstance(search, WithFallback):
        return Result(problem=name, status="invalid", message=_NO_BEAM)
    inquiry = _Inquiry(name, script, search if isinstance(search, WithFallback) else None)
    # The search stops a little early, to leave time to say how far it got.
    with Deadline(timeout).running():
        try:
            with Deadline(max(0.9 * timeout, timeout - 1)).running():
                return inquiry.verdict()
        except InputError as error:
            return Result(problem=name, status="invalid", message=str(error))
        except OutOfTime:
            return inquiry.unproved("timeout", f"No proof was found within {timeout:g} seconds.")


class _Inquiry:
    def __init__(self, name: str, script: Script, search: WithFallback | None) -> None:
        """With no search, it adds no points but those that are offered."""
        self.name, self.script, self.search = name, script, search
        self.conjecture, self.chance = Conjecture.of(script), random.Random(search.seed if search else 0)
        self.attempts: list[Attempt] = []
        self.drawing: Drawing | None = None
        self.warnings: list[str] = []

    def verdict(self) -> Result:
        for _ in range(_FIGURES):
            self.drawing = drawing = draw(self.script, self.chance)
            if not drawing.holds:
                return self._false(drawing.points, _everywhere(self.script, drawing), drawing.never_true)
            if proof := self._attempt(drawing.points).by_closure():
                return self._solved(proof, drawing)
            if not self.attempts[-1].refusal:
                break
        near = nearby(self.script, drawing.points, self.chance)
        if near and not all(holds(goal, near) for goal in self.script.goals):
            return self._false(near, "in this figure, though it is true in a special one close by")
        attempt = self.attempts[-1]
        if self.script.offered:
            for points in islice(extend(drawing.points, self.script.offered, self.chance), _WAYS_OFFERED):
                if proof := self._attempt(points, offered=True).by_closure():
                    return self._solved(proof, drawing)
            if attempt is self.attempts[-1]:
                self.warnings.append(_NOT_OFFERED)
            attempt = self.attempts[-1]
        if not self.search:
            return self.unproved("unsolved", "The closure does not reach it. `hypergnet solve` adds auxiliary points.")
        if proof := attempt.by_auxiliary_points(self.search.seed, guide=self.search.guide):
            return self._solved(proof, drawing)
        return self.unproved("unsolved", "The closure does not reach it, and no auxiliary point can be added.")

    def _attempt(self, points: Mapping[str, complex], offered: bool = False) -> Attempt:
        self.attempts.append(Attempt(self.name, self.conjecture, points, self.script.offered if offered else ()))
        return self.attempts[-1]

    def _counted(self, result: Result) -> Result:
        closures = sum(attempt.closures for attempt in self.attempts)
        points = sum(attempt.points_tried for attempt in self.attempts)
        return replace(result, constructions_tried=closures, points_tried=points)

    def _solved(self, proof: Result, drawing: Drawing) -> Result:
        if warnings := [*self.warnings, *[_ONLY_SOME] * bool(drawing.false_in)]:
            proof = replace(proof, warnings=tuple(warnings))
        return proof if len(self.attempts) == 1 else self._counted(proof)

    def _false(self, points: Mapping[str, complex], where: str, never_true: Sequence[Relation] = ()) -> Result:
        goal = next(goal for goal in never_true or self.script.goals if not holds(goal, points))
        words = in_words(goal, namer(points)) + way_round(goal)
        message = f"It is false that {words} {where}, so that cannot be proved."
        return self._counted(
            Result(problem=self.name, status="unsolved", message=message, coordinates=coordinates_of(points))
        )

    def unproved(self, status: Status, cause: str) -> Result:
        result = self._counted(Result(problem=self.name, status=status, message=cause, warnings=tuple(self.warnings)))
        if not (self.drawing and self.attempts):
            return result
        result = replace(result, message=f"The goal is true in the figure. {cause}")
        return replace(with_findings(result, self.attempts[-1]), coordinates=coordinates_of(self.drawing.points))


def with_findings(result: Result, attempt: Attempt) -> Result:
    """A record with no proof, and how far the attempt got."""
    message, proved, unproved = [result.message], list[Relation](), list[Relation]()
    if attempt.refusal:
        message.append(f"The checker turned down a proof: {attempt.refusal}.")
    with suppress(OutOfTime):
        proved, unproved = attempt.findings()
    if result.points_tried:
        message.append(f"It tried {result.points_tried:,} auxiliary points in {result.constructions_tried:,} closures.")
    name = namer(attempt.conjecture.points)
    message += [*_quoted("Proved", proved, name), *_quoted("True in the figure and not proved", unproved, name)]
    return replace(
        result, message=" ".join(message), proved=tuple(map(str, proved)), unproved=tuple(map(str, unproved))
    )


def _everywhere(script: Script, drawing: Drawing) -> str:
    if not drawing.never_true:
        return f"in this figure, and none of the {drawing.tried:,} that were drawn has all the goals true at once"
    if any(clause.pins for clause in script.clauses):
        return "with the points where they are pinned"
    return f"in each of the {drawing.false_in:,} figures that were drawn" if drawing.false_in > 1 else "in its figure"


def _quoted(title: str, relations: list[Relation], name: Namer) -> list[str]:
    more = f"; and {len(relations) - _MOST_QUOTED} more" * (len(relations) > _MOST_QUOTED)
    return [f"{title}: {'; '.join(in_words(relation, name) for relation in relations[:_MOST_QUOTED])}{more}."] * bool(
        relations
    )
