"""A proof by the rules as numbered lines, each of which is tested on the figure."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from ...constructions.kinds import (
    JOIN,
    MEET,
    MIDPOINT,
    PERPENDICULAR,
    RADIUS,
    Construction,
    parse_construction,
    sentence,
)
from ...constructions.setting import DrawnSetting
from ...coordinates.meanings import is_true
from ...coordinates.placement import Placement
from ...givens.setting import Setting
from ...language.phrases import series
from ...language.terms import Quantity, Statement, Term, quantities, rewrite, substitute
from ...meaning.interpretation import Interpretation
from ...proof.record import Result
from ...proof.steps import assumed_in
from ..prose import Line
from .naming import Naming
from .notes import Note, numbered
from .record import Record
from .writer import Writer


def stated_lines(original: Interpretation, setting: Setting, result: Result, statement: str) -> list[Line]:
    """For a problem with a figure. `setting` has what the proof draws."""
    figure = None
    if isinstance(setting, DrawnSetting):
        figure = Placement(setting.figure, setting.diagram.at, setting.diagram.circles)
    elif result.steps and not result.lenient and result.status != "contradiction":
        figure = original.referee.figure_with(assumed_in(result.steps))
    return proof_lines(setting, result, figure, statement, original.problem.unit)


def proof_lines(
    setting: Setting,
    result: Result,
    figure: Placement | None = None,
    statement: str = "",
    unit: str = "",
    crossings: Sequence[Note] = (),
    reasons: Mapping[Statement | None, str] | None = None,
) -> list[Line]:
    """`reasons` says why a given holds that the `statement` lacks. `crossings` name points that it lacks."""
    if not result.steps:
        return []
    naming = Naming(setting, figure, statement, unit, "".join(note.points for note in crossings))
    opening, drawn = list[Note](), dict[str, Note]()
    for _, alike in groupby(map(parse_construction, result.constructions), _kind):
        made = list(alike)
        points = "".join(construction.names + "".join(construction.groups) for construction in made)
        opening.append(Note(_drawing(made, setting.centres()), "construction", points=points))
        drawn |= dict.fromkeys("".join(construction.names for construction in made), opening[-1])
    writer = partial(Writer, naming, Record(setting, result.steps), reasons or {}, drawn, bool(result.rounded))
    last = writer(verbatim=False).conclusion()
    if figure and any(untrue(last, naming, figure)):
        last = writer(verbatim=True).conclusion()
    said = " ".join(line.statement + line.reason for line in numbered([*opening, last]))
    return numbered([*(note for note in crossings if note.points in said), *opening, last])


def _kind(construction: Construction) -> object:
    """Constructions of one kind are told in one sentence."""
    if construction.kind == PERPENDICULAR:
        return construction.groups[1]
    return construction.kind if construction.kind in (JOIN, RADIUS) and not construction.names else construction


def _drawing(made: Sequence[Construction], centres: Mapping[str, str]) -> str:
    said = [sentence(construction, centres.get(construction.points[0], "")) for construction in made]
    first, *groups = made[0].groups
    if made[0].kind == MIDPOINT:
        return f"Let {made[0].names} be the midpoint of {first}"
    if made[0].kind == MEET and len(groups[0]) > 1:
        return f"Let the lines {first} and {groups[0]} meet at {made[0].names}"
    if len(made) == 1:
        return said[0]
    if made[0].kind == PERPENDICULAR:
        heights = series(construction.groups[0] + construction.names for construction in made)
        return f"Draw {heights} perpendicular to the line {made[0].groups[1]}"
    return "Draw " + "the radii " * (made[0].kind == RADIUS) + series(each.split()[-1] for each in said)


def untrue(last: Note, naming: Naming, figure: Placement) -> Iterator[Note]:
    """The notes that the figure belies, but for those that rest on a supposition that it does not meet."""

    def meaning(quantity: Quantity) -> Term:
        return substitute(naming.meanings[quantity], meaning) if quantity in naming.meanings else quantity

    def holds(claim: Statement) -> bool:
        tolerance = 1e-4 if naming.approximate.isdisjoint(quantities(claim)) else 5e-3
        try:
            return is_true(figure, rewrite(claim, meaning), tolerance)
        except (KeyError, ArithmeticError):  # a user's own quantity cannot be measured
            return True

    for note in last.ancestry:
        if not all(any(map(holds, claims)) for claims in note.claims) and all(map(holds, note.supposed)):
            yield note
