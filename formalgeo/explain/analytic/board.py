"""The lines so far, and what they have said of each point. A point is introduced just before it is needed."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from ...cartesian.polynomials import Ratio
from ...cartesian.symbols import Kind, Symbol
from ...language import description as basic
from ...language.ordinary import shown
from ...language.terms import Comparison, Quantity, Statement, Term, is_constant, quantities
from ..prose import Line, Link
from .sheet import Sheet
from .terms import place

GIVEN = "given"
_MOST_CITED = 4


class Board:
    def __init__(self, sheet: Sheet, axis: Sequence[str]) -> None:
        self.sheet, self.axis = sheet, list(axis[:2])
        self.lines: list[Line] = []
        self.values: dict[Symbol, Ratio] = {}  # numbers, and coordinates that plainly are others
        self.stated: dict[Symbol, int] = {}  # the line that has each value, if one has
        self._reasons: dict[str, list[str]] = {}  # for what is known of a point, and has not been said
        self._workings: dict[Symbol, Term] = {}
        self._introduced: dict[str, int] = {}
        self._finished: set[str] = set()

    def write(
        self,
        statement: str,
        reason: str,
        cited: Iterable[int] = (),
        rows: Sequence[Link] = (),
        about: tuple[Statement, ...] = (),
        values: Iterable[int] = (),
        points: str = "",
    ) -> int:
        """`values` are lines that it need not cite, since its working shows what it takes from them."""
        needed = sorted(set(cited))
        premises = tuple(sorted({*needed, *values}))
        shown = premises if len(premises) <= _MOST_CITED else needed[-_MOST_CITED:]
        tacit = tuple(n for n in premises if n not in shown)
        number = len(self.lines) + 1
        self.lines.append(Line(number, statement, reason, premises, about, points, tuple(rows), (), tacit))
        return number

    def learn(self, symbol: Symbol, value: Ratio, reason: str = "", working: Term | None = None) -> None:
        self.values = {other: self.sheet.composed(old, symbol, value) for other, old in self.values.items()}
        self.values[symbol] = value
        if reason and (point := self.sheet.frame.coordinates.get(symbol)):
            self._reasons.setdefault(point, []).append(reason)
        if working is not None:
            self._workings[symbol] = working

    def take_given(self, points: Collection[str]) -> None:
        """The coordinates that the text gives these points, whether or not the proof needs both."""
        for stated, _, reason, _ in self.sheet.description.givens:
            if isinstance(stated, Comparison) and stated.sign == "=" and is_constant(stated.right):
                symbol = self.sheet.symbol(stated.left) if isinstance(stated.left, Quantity) else None
                if symbol and self.sheet.frame.coordinates.get(symbol) in points:
                    self.learn(symbol, self.sheet.frame.term(stated.right), reason or GIVEN)

    def is_open(self, point: str) -> bool:
        """Whether its coordinates have letters already."""
        return point in self._introduced

    def is_known(self, point: str) -> bool:
        return not any(self._unknowns(self.sheet.put(part, self.values)) for part in place(point))

    def _unknowns(self, term: Term) -> list[Symbol]:
        symbols = (self.sheet.symbol(quantity) for quantity in quantities(term))
        return [symbol for symbol in symbols if symbol and symbol.kind == Kind.UNKNOWN]

    def at(self, point: str) -> str:
        return self._pair([self.sheet.put(part, self.values) for part in place(point)])

    def _pair(self, parts: Iterable[Term]) -> str:
        return "({}, {})".format(*map(self.sheet.term, parts))

    def finish(self, point: str) -> str:
        """For the line that has found the last of its coordinates."""
        said = f"{shown(point)} = {self.at(point)}"
        self._finished.add(point)
        self._introduced[point] = len(self.lines) + 1
        return said

    def tidy(self) -> None:
        if all(map(self.is_known, self._introduced)):
            for point in self._introduced:
                self.sheet.release(point)

    def introduce(self, terms: Iterable[Term]) -> list[int]:
        """It returns the lines that give the points and the values in these terms."""
        for point in self.sheet.description.points:  # those that are given share the first line
            if set(self._reasons.get(point, ())) == {GIVEN} and self.is_known(point):
                self._point(point)
        return self._introduce(terms)

    def _introduce(self, terms: Iterable[Term]) -> list[int]:
        found = [quantity for term in terms for quantity in quantities(term)]
        points = dict.fromkeys(q.points for q in found if q.attribute in (basic.X, basic.Y))
        if points and self.axis:
            self._place_axes()
        numbers = [self._point(point) for point in sorted(points, key=lambda point: not self.is_known(point))]
        return [*numbers, *(self.stated[s] for q in found if (s := self.sheet.symbol(q)) in self.stated and s)]

    def _place_axes(self) -> None:
        axis, self.axis = self.axis, []
        self._introduced |= dict.fromkeys(axis, len(self.lines) + 1)
        self._finished |= {point for point in axis if self.is_known(point)}
        said = [f"{shown(axis[0])} at the origin", *(f"{shown(point)} at {self.at(point)}" for point in axis[1:])]
        reasons = [reason for point in axis for reason in self._reasons.pop(point, ())]
        self.write("Put " + " and ".join(said), "; ".join(dict.fromkeys(reasons)), points="".join(axis))

    def _point(self, point: str) -> int:
        is_known = self.is_known(point)
        if point in self._finished or self._introduced.get(point) == 0 or (point in self._introduced and not is_known):
            return self._introduced[point]
        earlier = [self._introduced[point]] if point in self._introduced else []
        self._introduced[point] = 0  # it is on its way
        symbols = [self.sheet.symbol(part) for part in place(point)]  # type: ignore[arg-type]
        workings = [self._workings.get(s, part) if s else part for s, part in zip(symbols, place(point), strict=True)]
        values = [self.sheet.put(part, self.values) for part in place(point)]
        cited = [number for number in self._introduce([*workings, *values]) if number]
        steps = [self._pair(self.sheet.put(part, self.values) for part in workings), self.at(point)]
        said = f"{shown(point)} = {' = '.join(dict.fromkeys(steps))}"
        reason = "; ".join(dict.fromkeys(self._reasons.pop(point, ()))) or "putting in the values" * bool(earlier)
        self._finished |= {point} if is_known else set()
        if reason == GIVEN and not is_known and 0 in values:
            reason = f"{shown(point)} is on the {'yx'[values.index(Fraction(0))]}-axis"
        if reason == GIVEN and self.lines and self.lines[-1].reason == GIVEN and self.lines[-1].points and is_known:
            last = self.lines.pop()
            self.lines.append(last._replace(statement=f"{last.statement}, {said}", points=last.points + point))
        else:
            self.write(said if is_known else f"Let {said}", reason, earlier, values=cited, points=point)
        self._introduced[point] = len(self.lines)
        return len(self.lines)
