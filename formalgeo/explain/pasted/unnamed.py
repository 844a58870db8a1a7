"""The sentence that names a point which a text speaks of and has no letter for."""

from collections.abc import Iterator
from dataclasses import replace

from ...language import definitions as defined
from ...language.description import BETWEEN, BISECTS, COLLINEAR, MIDPOINT, ON_RAY, PERPENDICULAR, Description, names_in
from ...language.ordinary import Ordinary, shown
from ...language.terms import Comparison, Fact
from ..prose import Line
from .opening import with_opening

_CENTRES = (defined.INCENTRE, defined.CIRCUMCENTRE, defined.ORTHOCENTRE)


def introduction(point: str, case: Description) -> str:
    """From what is said of it and of no later unnamed point."""
    said = _Said(point, case)
    if words := next(said.sentences(), ""):
        return shown(words)
    if opening := with_opening([Line(1, shown(point), "", (), (), "")], replace(case, conversions=()))[:-1]:
        return opening[0].statement
    exact = [s for s in said.statements if not isinstance(s, Comparison) or s.sign == "="]
    return f"Let {shown(point)} be a point such that {' and '.join(map(Ordinary(case).statement, exact[:2]))}"


class _Said:
    def __init__(self, point: str, case: Description) -> None:
        self._point, self._case, self._centres = point, case, dict(case.circles)
        own = {point, *(circle for circle, centre in case.circles if centre == point)}
        later = case.hidden.intersection(case.points[case.points.index(point) + 1 :]) - {*self._centres.values()}
        names = ((given.statement, set(names_in(given.statement))) for given in case.givens)
        self.statements = [statement for statement, used in names if own & used and not later & used]
        self._lines = self._lines_through(point)

    def _facts(self, *predicates: str, anywhere: bool = False) -> list[list[str]]:
        statements = [given.statement for given in self._case.givens] if anywhere else self.statements
        return [s.points.split() for s in statements if isinstance(s, Fact) and s.predicate in predicates]

    def _lines_through(self, point: str) -> list[str]:
        lines = (names for names in self._facts(COLLINEAR, BETWEEN, ON_RAY) if point in names)
        return list(
            {frozenset(names): "".join(n for n in names if n != point) for names in reversed(list(lines))}.values()
        )[::-1]

    def sentences(self) -> Iterator[str]:
        """The plainest first."""
        point, lines = self._point, self._lines
        for kind in _CENTRES:
            yield from (
                f"Let {point} be the {kind.lower()} of △{''.join(n[1:])}" for n in self._facts(kind) if n[0] == point
            )
        yield from (
            f"Let {point} be the midpoint of {a}{b}"
            for m, a, b in self._facts(MIDPOINT)
            if m == point
            and (
                point not in self._centres.values()
                or len(self._on_its_circle()) < 3
                or {a, b} == {*self._on_its_circle()[:2]}
            )
        )
        if point in self._centres.values():
            yield f"Let {point} be {self._as_a_centre()}"
        for at, other, circle in self._facts(defined.TANGENT):
            if at == point and lines:
                yield f"Let {self._circle(circle)} touch {lines[0]} at {point}"
            elif other == point and not lines:
                yield f"Let {point} be a point on the tangent at {at} to {self._circle(circle)}"
        for image, other, a, b in (names for n in self._facts(defined.MIRRORED) for names in (n, [n[1], n[0], *n[2:]])):
            if image == point:
                yield f"Let {point} be the reflection of {other} in {a}{b}"
        for middle, *ends in self._facts(MIDPOINT):
            if point in ends:
                yield f"Let {point} be the reflection of {ends[ends[0] == point]} in the point {middle}"
        for a, b, c, d in self._facts(PERPENDICULAR):
            if point in (a, b) and lines and set(lines[0]) == set(c + d):
                yield f"Let {point} be the foot of the perpendicular from {a if b == point else b} to {c}{d}"
        for a, vertex, b in (names[:3] for names in self._facts(BISECTS) if names[3] == point):
            bisector = f"the bisector of ∠{a}{vertex}{b}"
            yield f"Let {bisector} meet {lines[0]} at {point}" if lines else f"Let {point} be a point on {bisector}"
        if len(lines) > 1:
            yield f"Let the lines {lines[0]} and {lines[1]} meet at {point}"

    def _on_its_circle(self) -> list[str]:
        return list(
            dict.fromkeys(p for p, circle in self._facts(defined.ON_CIRCLE) if self._centres[circle] == self._point)
        )

    def _as_a_centre(self) -> str:
        on_it = self._on_its_circle()
        if len(on_it) > 2:
            return f"the circumcentre of △{''.join(on_it[:3])}"
        touches = [names for names in self._facts(defined.TANGENT) if self._centres[names[2]] == self._point]
        kind = self._kind(next(circle for circle, centre in self._centres.items() if centre == self._point))
        if touches:
            at, other, _ = touches[0]
            return f"the centre of the {kind} that touches {(*self._lines_through_any(at), other + at)[0]} at {at}"
        return f"the centre of the {kind}" + f" through {' and '.join(on_it)}" * bool(on_it)

    def _lines_through_any(self, point: str) -> list[str]:
        return ["".join(names[:2]) for names in self._facts(COLLINEAR, anywhere=True) if names[2] == point]

    def _kind(self, circle: str) -> str:
        words = (given.words for given in self._case.givens if circle in names_in(given.statement))
        return "excircle" if "excircle" in next(words, "") else "circle"

    def _circle(self, circle: str) -> str:
        centre = self._centres[circle]
        inscribed = (names[1:] for names in self._facts(defined.INCENTRE, anywhere=True) if names[0] == centre)
        return next((f"the incircle of △{''.join(n)}" for n in inscribed), f"the {self._kind(circle)} about {centre}")
