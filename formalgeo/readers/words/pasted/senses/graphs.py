"""Coordinates: the axes, and lines and circles that are given by equations."""

from fractions import Fraction
from functools import partial

from .....language.description import X, Y, measure
from .....language.terms import Comparison, Operation, Quantity, Term, is_constant, quantities
from ..arithmetic import add, over, squared, subtract, times
from ..frames import FORMS, Frame, link, noun
from ..incidence import as_circle, as_line, coordinates, cross, letter, name_of, point_at, radius
from ..mensuration import named
from ..reference import of_owner
from ..scene import Scene
from ..sense import resolve
from ..sizes import amount_of
from ..syntax import EQUATION, Phrase
from ..things import WHOLE_LINE, Amount, Angle, Circle, Group, Line, Misfit, Point, Thing, expect

_Polynomial = dict[tuple[int, int], Term]  # the coefficient of each x^i y^j
_ZERO, _ONE = Fraction(0), Fraction(1)


def _expanded(term: Term) -> _Polynomial:
    if not any(q in (letter("x"), letter("y")) for q in quantities(term)):
        return {(0, 0): term}
    if isinstance(term, Quantity):
        return {(1, 0) if term.points == "x" else (0, 1): _ONE}
    assert isinstance(term, Operation)
    parts = [_expanded(operand) for operand in term.operands]
    match term.operator, term.operands:
        case "Add", _:
            return _sum(parts)
        case "Sub" | "Neg", _:
            return _sum([*parts[:-1], _product(parts[-1], {(0, 0): -_ONE})])
        case "Div", (_, below) if parts[1].keys() == {(0, 0)}:
            return _product(parts[0], {(0, 0): over(_ONE, below)})
        case "Pow", (_, index) if index == 2:
            return _product(parts[0], parts[0])
        case "Mul", _:
            for part in parts[1:]:
                parts[0] = _product(parts[0], part)
            return parts[0]
    raise Misfit("only the equations of lines and circles are understood")


def _sum(parts: list[_Polynomial]) -> _Polynomial:
    return {power: add(*(part.get(power, _ZERO) for part in parts)) for part in parts for power in part}


def _product(a: _Polynomial, b: _Polynomial) -> _Polynomial:
    return _sum([{(i + k, j + m): times(c, d)} for (i, j), c in a.items() for (k, m), d in b.items()])


@link("#graph")
def graph(s: Scene, thing: Thing | None, phrase: Phrase) -> Thing:
    """Makes the thing the graph of the equation, or else draws one."""
    left, right = (amount_of(s, resolve(s, side)).term for side in phrase.items)
    found = {power: value for power, value in _expanded(subtract(left, right)).items() if value != 0}
    a, b, c, square = (found.pop(power, _ZERO) for power in ((1, 0), (0, 1), (0, 0), (2, 0)))
    if found.pop((0, 2), _ZERO) != square or found or a == b == square == 0:
        raise Misfit("only the equations of lines and circles are understood")
    if square != 0:
        circle = s.circle() if thing is None else expect(thing, Circle)
        x, y = over(times(-1, a), times(2, square)), over(times(-1, b), times(2, square))
        size = subtract(add(squared(x), squared(y)), over(c, square))
        for measured, value in (
            (measure(X, s.centre(circle)), x),
            (measure(Y, s.centre(circle)), y),
            (squared(radius(circle)), size),
        ):
            s.equate(measured, value, _standard_form(x, y, size))
        s.mention("circle", circle)
        return circle
    equation = Comparison("=", left, right)
    line = _line(s, equation, (a, b, c), None if thing is None else as_line(s, thing))
    s.mention("line", line)
    return line


def _standard_form(x: Term, y: Term, size: Term) -> str:
    if not (isinstance(x, Fraction) and isinstance(y, Fraction) and isinstance(size, Fraction)):
        return "completing the squares in the equation of the circle"
    squares = (f"({v} {'−+'[at < 0]} {abs(at)})²" if at else f"{v}²" for v, at in (("x", x), ("y", y)))
    return f"the equation of the circle is {' + '.join(squares)} = {size}"


def _line(s: Scene, equation: Comparison, coefficients: tuple[Term, Term, Term], line: Line | None) -> Line:
    a, b, c = coefficients
    line = line or Line(s.point(loose=True), s.point(loose=True), WHOLE_LINE)
    for step, end in enumerate(line.ends):
        s.equate(add(times(a, measure(X, end)), times(b, measure(Y, end)), c), _ZERO)
        if end in s.loose:  # any two of its points will do, so they are put where others seldom are
            s.equate(
                measure(Y if b == 0 or (not is_constant(b) and is_constant(a) and a != 0) else X, end),
                Fraction(23 * step - 11, 7),
            )
            s.loose -= {end}
    s.remember(("graph", line.ends), equation)
    return line


@noun("x_axis y_axis axis", takes="")
def _axis(s: Scene, frame: Frame) -> Thing:
    def make(name: str) -> Line:
        line = Line(point_at(s, 0, 0), point_at(s, *((1, 0) if name == "y" else (0, 1))), WHOLE_LINE)
        s.remember(("graph", line.ends), Comparison("=", letter(name), _ZERO))
        return line

    if frame.word == "axis" and not frame.phrase.plural:
        raise Misfit("say which axis")
    axes = [
        s.once(("axis", name), partial(make, name)) for name in {"x_axis": "y", "y_axis": "x"}.get(frame.word, "yx")
    ]
    if frame.has("positive"):
        axes = [Line(*axis.ends, "ray") for axis in axes]
        s.remember(("graph", axes[0].ends), None)
    return Group(tuple(axes)) if axes[1:] else axes[0]


@noun("origin", takes="")
def _origin(s: Scene, frame: Frame) -> Thing:
    return Point(point_at(s, 0, 0))


@noun("coordinate x_coordinate y_coordinate")
def _coordinate(s: Scene, frame: Frame) -> Thing:
    def part(point: Point) -> Thing:
        if frame.word == "coordinate":
            return (
                Group(tuple(Amount(measure(axis, point.name), 0) for axis in (X, Y))) if s.recall("summing") else point
            )
        return Amount(measure(X if frame.word[0] == "x" else Y, point.name), 0)

    return of_owner(s, frame, (Point,), part)


@noun("slope")
def _slope(s: Scene, frame: Frame) -> Thing:
    def part(line: Line) -> Thing:
        rise, run = (subtract(measure(axis, line.b), measure(axis, line.a)) for axis in (Y, X))
        return Amount(named(s, "slope", 0, over(rise, run), "the change in y over the change in x"), 0)

    return of_owner(s, frame, (Line,), part)


@noun("x_intercept y_intercept")
def _intercept(s: Scene, frame: Frame) -> Thing:
    def part(line: Line) -> Thing:
        point = cross(s, Line(*line.ends, WHOLE_LINE), _axis(s, Frame(frame.word[0] + "_axis")))
        return Point(point) if frame.name else Amount(measure(X if frame.word[0] == "x" else Y, point), 0)

    return of_owner(s, frame, (Line,), part)


@noun("equation")
def _equation(s: Scene, frame: Frame) -> Thing:
    if s.recall("asking"):
        raise Misfit("an equation is not a number; ask for its slope, intercept, centre or radius")
    return of_owner(s, frame, (Line, Circle), lambda thing: thing)


@link("horizontal vertical")
def _level(s: Scene, subject: Thing, frame: Frame) -> None:
    axis, line = Y if frame.word == "horizontal" else X, as_line(s, subject)
    s.equate(measure(axis, line.a), measure(axis, line.b))


FORMS[EQUATION] = lambda s, phrase: graph(s, None, phrase)


@noun("graph")
def _graph(s: Scene, frame: Frame) -> Thing:
    return frame.get("of") or expect(None, Line)


@noun("inclination")
def _inclination(s: Scene, frame: Frame) -> Thing:
    def part(line: Line) -> Thing:
        with s.defining():
            low, high = s.choose([line.ends, line.ends[::-1]])
            s.rank(measure(Y, high), measure(Y, low), strictly=True)
            coordinates(s, east := s.point(), add(measure(X, low), _ONE), measure(Y, low))
        s.remember("doubtful")  # a level line has no such angle
        return Angle(east, low, high)

    return of_owner(s, frame, (Line,), part)


@link("signed")
def _in_quadrant(s: Scene, subject: Thing, frame: Frame) -> None:
    """A circle that touches the axes is in the quadrant of its centre."""
    touches = isinstance(subject, Circle) and s.kinds & {"tangent", "touch"} and not s.recall("asking")
    point = s.centre(as_circle(subject)) if touches else name_of(s, subject)
    number = expect(frame.amount, Amount).term
    for axis, is_positive in ((X, number in (1, 4)), (Y, number in (1, 2))):
        s.exceed(*((measure(axis, point), _ZERO) if is_positive else (_ZERO, measure(axis, point))))
