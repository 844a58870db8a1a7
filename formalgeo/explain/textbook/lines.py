"""A proof by the rules as numbered lines, each of which is tested on the figure."""

from collections.abc import Iterator, Mapping, Sequence

from ...constructions.kinds import parse_construction, sentence
from ...constructions.setting import DrawnSetting
from ...coordinates.meanings import is_true
from ...coordinates.placement import Placement
from ...givens.setting import Setting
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
    naming, drawn = Naming(setting, figure, statement, unit), dict[str, Note]()
    naming.unnamed, opening = "".join(note.points for note in crossings), []
    for construction in map(parse_construction, result.constructions):
        said = sentence(construction, setting.centres().get(construction.points[0], ""))
        opening.append(Note(said, "construction", points=construction.names + "".join(construction.groups)))
        drawn |= dict.fromkeys(construction.names, opening[-1])
    record = Record(setting, result.steps)
    last = Writer(naming, record, reasons or {}, drawn, verbatim=False).conclusion()
    if figure and any(untrue(last, naming, figure)):
        last = Writer(naming, record, reasons or {}, drawn, verbatim=True).conclusion()
    said = " ".join(line.statement + line.reason for line in numbered([*opening, last]))
    return numbered([*(note for note in crossings if note.points in said), *opening, last])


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
