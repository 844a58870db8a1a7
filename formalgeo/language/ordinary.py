"""A description in ordinary notation, and the account of how a text was read."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from . import definitions as defined
from . import description as basic
from .description import Description, Given, Question, Region, Rounding
from .formulas import PRODUCT, Formulas
from .terms import VARIABLE, Comparison, Quantity, Statement, Term
from .writer import write_term

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def shown(name: str) -> str:
    """`A_1` as A₁."""
    return re.sub(r"_([0-9]+)", lambda found: found[1].translate(_SUBSCRIPTS), name)


def _polygon(*vertices: str) -> str:
    return "△" * (len(vertices) == 3) + "".join(vertices)


def _pair(sign: str) -> Callable[..., str]:
    return lambda *names: f"{_polygon(*names[: len(names) // 2])} {sign} {_polygon(*names[len(names) // 2 :])}"


def _is(kind: str) -> Callable[..., str]:
    return lambda *names: f"{''.join(names)} is {'a triangle' if len(names) == 3 else kind}"


_FACTS: dict[str, Callable[..., str]] = {
    basic.COLLINEAR: "{2} is on the line {0}{1}".format,
    basic.BETWEEN: "{1} is between {0} and {2}".format,
    basic.ON_RAY: "{2} is on the ray {0}{1}".format,
    basic.PARALLEL: "{0}{1} ∥ {2}{3}".format,
    basic.PERPENDICULAR: "{0}{1} ⊥ {2}{3}".format,
    basic.MIDPOINT: "{0} is the midpoint of {1}{2}".format,
    basic.BISECTS: "{1}{3} bisects ∠{0}{1}{2}".format,
    basic.CONCYCLIC: "{0}, {1}, {2} and {3} are on one circle".format,
    basic.DISTINCT: "{0} is not {1}".format,
    basic.POLYGON: _is("a polygon"),
    basic.CONVEX: _is("convex"),
    basic.SAME_SIDE: "{0} and {1} are on the same side of {2}{3}".format,
    basic.OPPOSITE_SIDES: "{0} and {1} are on opposite sides of {2}{3}".format,
    basic.INSIDE: lambda point, *vertices: f"{point} is inside {_polygon(*vertices)}",
    basic.OUTSIDE: lambda point, *vertices: f"{point} is outside {_polygon(*vertices)}",
    basic.WHOLE: "{0} is a whole number".format,
    defined.ON_CIRCLE: "{0} is on ⊙{1}".format,
    defined.TANGENT: "{1}{0} touches ⊙{2} at {0}".format,
    defined.PARALLELOGRAM: _is("a parallelogram"),
    defined.RECTANGLE: _is("a rectangle"),
    defined.RHOMBUS: _is("a rhombus"),
    defined.SQUARE: _is("a square"),
    defined.REGULAR: lambda *names: f"{_polygon(*names)} is {'equilateral' if len(names) == 3 else 'regular'}",
    defined.SIMILAR: _pair("∼"),
    defined.CONGRUENT: _pair("≅"),
    defined.INCENTRE: "{0} is the incentre of △{1}{2}{3}".format,
    defined.CIRCUMCENTRE: "{0} is the circumcentre of △{1}{2}{3}".format,
    defined.ORTHOCENTRE: "{0} is the orthocentre of △{1}{2}{3}".format,
    defined.MIRRORED: "{1} is the mirror image of {0} in {2}{3}".format,
}
_QUANTITIES: dict[str, Callable[..., str]] = {
    VARIABLE: "{0}".format,
    basic.DISTANCE: "{0}{1}".format,
    basic.SIZE: "∠{0}{1}{2}".format,
    basic.TURN: "turn({1}{0} to {1}{2})".format,
    basic.AREA: lambda *vertices: f"area of {_polygon(*vertices)}",
    basic.RADIUS: "radius of ⊙{0}".format,
    basic.X: "x({0})".format,
    basic.Y: "y({0})".format,
}
_SHAPES: dict[str, Callable[..., str]] = {
    basic.FACE: _polygon,
    basic.DISC: "⊙{0}".format,
    basic.SECTOR: "sector {1}{2} of ⊙{0}".format,
    basic.CAP: "segment {1}{2} of ⊙{0}".format,
}
_NOUNS = {basic.DISC: "the circle", basic.SECTOR: "the sector", basic.CAP: "the segment"}
_JOINTS = {basic.UNION: " with ", basic.OVERLAP: " within ", basic.WITHOUT: " less "}


class Ordinary(Formulas):
    angles = (basic.SIZE, basic.TURN)

    def __init__(self, description: Description) -> None:
        self.description = description
        # A circle that the text does not name goes by its centre, unless it shares that with another.
        centres = [centre for _, centre in description.circles]
        self._circles = {
            name: centre
            for name, centre in description.circles
            if name in description.hidden and centres.count(centre) == 1 and centre not in dict(description.circles)
        }

    def statement(self, statement: Statement) -> str:
        if isinstance(statement, Comparison):
            return self.comparison(statement)
        names = statement.points.split()
        if statement.predicate in (defined.ON_CIRCLE, defined.TANGENT):
            names[-1] = self.circle(names[-1])
        says = _FACTS.get(statement.predicate)
        return says(*map(shown, names)) if says else f"{statement.predicate}({', '.join(map(shown, names))})"

    def quantity(self, quantity: Quantity) -> str:
        if quantity.attribute == basic.REGION:
            return f"area of {self._region(dict(self.description.regions)[quantity.points], True)}"
        names = [self.circle(quantity.points)] if quantity.attribute == basic.RADIUS else quantity.points.split()
        return _QUANTITIES[quantity.attribute](*map(shown, names))

    def name(self, term: Term) -> str:
        """As it stands in a sentence: the area of △ABC."""
        if not isinstance(term, Quantity):
            return self.term(term)
        if term.attribute == basic.RADIUS:
            alone = len(self.description.circles) == 1
            return "the radius" + f" of ⊙{shown(self.circle(term.points))}" * (not alone)
        if term.attribute == basic.AREA:
            return f"the {self.quantity(term)}"
        if term.attribute == basic.REGION:
            region = dict(self.description.regions)[term.points]
            is_polygon = region.kind == basic.FACE
            return f"the area of {self._region(region) if is_polygon else _NOUNS.get(region.kind, 'the region')}"
        if term.attribute in (basic.X, basic.Y):
            return f"the {'x' if term.attribute == basic.X else 'y'}-coordinate of {shown(term.points)}"
        return self.term(term)

    def _term(self, term: Term, degrees: bool) -> tuple[str, int]:
        text, binding = super()._term(term, degrees)
        return text, PRODUCT if isinstance(term, Quantity) and " of " in text else binding

    def circle(self, name: str) -> str:
        return self._circles.get(name, name.removeprefix("⊙"))

    def goal(self) -> str:
        """What is wanted, or what is claimed."""
        wanted, claims = self.description.wanted, self.description.claims
        return ", and ".join(map(self.statement, claims)) if wanted is None else self.name(wanted)

    def given(self, given: Given) -> str:
        remark = given.reason or "presumed" * given.presumed
        return self.statement(given.statement) + f" ({remark})" * bool(remark)

    def _region(self, region: Region, inner: bool = False) -> str:
        if region.kind in _JOINTS:
            text = _JOINTS[region.kind].join(self._region(p, True) for p in region.parts if isinstance(p, Region))
            return f"({text})" if inner else text
        first, *rest = map(str, region.parts)
        return _SHAPES[region.kind](*map(shown, (first if region.kind == basic.FACE else self.circle(first), *rest)))


def without(description: Description, presumed: Sequence[Given]) -> Description:
    """With these presumptions given up, and its conventions saying so."""
    said = (f"not presumed, as no figure has it: {Ordinary(description).statement(g.statement)}" for g in presumed)
    givens = tuple(given for given in description.givens if given not in presumed)
    return replace(description, givens=givens, conventions=(*description.conventions, *said))


def reading_of(question: Question, description: Description) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_reading(question, description)))


def readings_of(questions: Iterable[Question]) -> list[str]:
    """Of every case."""
    return list(
        dict.fromkeys(line for question in questions for case in question.cases for line in _reading(question, case))
    )


def _reading(question: Question, description: Description) -> Iterator[str]:
    notation, order = Ordinary(description), list(dict.fromkeys(given.words for given in description.givens))
    for words, givens in groupby(sorted(description.givens, key=lambda g: order.index(g.words)), lambda g: g.words):
        meaning = "; ".join(dict.fromkeys(map(notation.given, _without_plain(list(givens)))))
        yield f'Read "{words}" as: {meaning}' if words else f"Taken for granted: {meaning}"
    asks = f"prove that {notation.goal()}" if description.wanted is None else f"find {notation.goal()}"
    if description.parameters:
        asks += f" in terms of {', '.join(map(shown, description.parameters))}"
    asks += f", in {question.unit}" * (question.unit not in ("", "°")) + _rounding(question.rounding)
    yield f'Read "{question.words}" as: {asks}'
    for name, centre in description.circles:
        if notation.circle(name) != centre:
            yield f"⊙{shown(notation.circle(name))} has the centre {shown(centre)}"
    yield from (convention[:1].upper() + convention[1:] for convention in description.conventions)
    told = " ".join(convention for convention in description.conventions if re.search("name|call", convention))
    if unnamed := [point for point in description.points if point in description.hidden and point not in told]:
        yield f"Names for points that the text leaves unnamed: {', '.join(map(shown, unnamed))}"
    if description.case:
        yield f"Case: {description.case}"


def _without_plain(givens: list[Given]) -> Iterator[Given]:
    """It goes without saying that a rhombus is a polygon, and convex."""
    for given in givens:
        kind, names = given.statement[:2]
        stronger = {basic.POLYGON: defined.CONVEX_POLYGONS, basic.CONVEX: defined.CONVEX_POLYGONS[1:]}.get(kind, ())
        if not any(g.statement == (k, names) and not g.presumed for g in givens for k in stronger):
            yield given


def _rounding(rounding: Rounding | None) -> str:
    if rounding and rounding.figures:
        return f", to {rounding.figures} significant figure" + "s" * (rounding.figures > 1)
    return f", to the nearest {write_term(rounding.step)}" if rounding and rounding.step else ""
