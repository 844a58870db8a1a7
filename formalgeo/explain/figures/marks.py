"""What the givens put on a figure, and which parts of it a statement is about."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ...givens.setting import Setting
from ...language.terms import ANGLE, ARC, LENGTH, VARIABLE, Comparison, Fact, Quantity, Statement, Term, quantities
from ...theory.model import bind, place
from ..notation import Notation

_PARTS = {"Line": "segment", "Collinear": "segment", "Angle": "angle", "Polygon": "polygon", "Arc": "arc"}
_PARTS |= {"Circle": "circle", "Cocircular": "circle", "Point": "point"}
_DRAWN = (LENGTH, ANGLE, ARC)
Item = TypeVar("Item")


class Part(NamedTuple):
    kind: str
    points: str


@dataclass
class Marks:
    labels: dict[Quantity, str] = field(default_factory=dict)
    right_angles: list[str] = field(default_factory=list)
    equal: list[list[Quantity]] = field(default_factory=list)  # classes of lengths, or of angles
    parallel: list[list[str]] = field(default_factory=list)
    asked: Quantity | None = None


def parts_of(setting: Setting, item: Statement | Term) -> Iterator[Part]:
    if isinstance(item, Fact):
        named = [(setting.theory.predicate(item), item.points)]
    else:
        whole = setting.names.comparison(item) if isinstance(item, Comparison) else setting.names.term(item)
        measures = [q for q in quantities(whole or item) if q.attribute != VARIABLE]
        yield from (Part("face", q.points) for q in measures if q.attribute == "AreaOfShape")
        named = [(setting.theory.quantity(q), q.points) for q in measures if q.attribute != "AreaOfShape"]
    for notion, points in named:
        for atom in notion.figure:
            if atom.predicate in _PARTS:
                yield Part(_PARTS[atom.predicate], atom.points.translate(bind(notion.parameters, points) or {}))


def marks_of(setting: Setting) -> Marks:
    marks, notation = Marks(), Notation(setting.names)
    for given in setting.givens.values():
        for statement in _unfolded(setting, given):
            if isinstance(statement, Comparison):
                _mark_equation(setting, notation, marks, statement)
            elif statement.predicate == "ParallelBetweenLine":
                join(
                    marks.parallel,
                    statement.points.split(","),
                    lambda segment: setting.figure.incidence.line_of[segment],
                )
    if isinstance(setting.goal, Quantity) and setting.goal.attribute in _DRAWN:
        asked = setting.goal if setting.goal.attribute == LENGTH else setting.names.quantity(setting.goal)
        marks.asked = asked if isinstance(asked, Quantity) else None
    return marks


def _unfolded(setting: Setting, statement: Statement, depth: int = 0) -> Iterator[Statement]:
    if setting.names.statement(statement) is None or depth > 4:
        return
    yield statement
    if isinstance(statement, Fact):
        notion = setting.theory.predicate(statement)
        means = notion.means
        if statement.predicate in ("Rectangle", "Rhombus"):
            means = means[1:]  # arrows on every side would only add clutter
        for spelling in notion.spellings(statement.points):
            for meaning in means:
                yield from _unfolded(setting, place(meaning, bind(notion.parameters, spelling) or {}), depth + 1)


def _mark_equation(setting: Setting, notation: Notation, marks: Marks, equation: Comparison) -> None:
    named = setting.names.comparison(equation) or equation
    for measured, measure in (named[1:], named[:0:-1]):
        if not isinstance(measured, Quantity) or measured.attribute not in _DRAWN:
            continue
        if isinstance(measure, Quantity) and measure.attribute == measured.attribute != ARC:
            join(marks.equal, [measured, measure], lambda quantity: quantity)
        elif measured.attribute == ANGLE and measure == 90:
            marks.right_angles += [measured.points] * (measured.points not in marks.right_angles)
        elif all(quantity.attribute == VARIABLE for quantity in quantities(measure)):
            words = notation.term(measure)
            degrees = f"({words})°" if " " in words else f"{words}°"
            marks.labels.setdefault(measured, words if measured.attribute == LENGTH else degrees)


def join(classes: list[list[Item]], items: list[Item], key: Callable[[Item], object]) -> None:
    keys = set(map(key, items))
    touching = [group for group in classes if not keys.isdisjoint(map(key, group))]
    joined = {key(item): item for group in (items, *touching) for item in group}
    classes[:] = [group for group in classes if group not in touching] + [list(joined.values())]
