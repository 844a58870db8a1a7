"""What a record of the closure has to tell, whether its problem came as clauses or in words."""

from collections.abc import Mapping
from contextlib import suppress

from ...checker.verdicts import TRUE
from ...language.olympiad.parsing import parse_clauses
from ...language.olympiad.relations import parse_relation
from ...language.olympiad.wording import Namer
from ...proof.record import Result
from .angles import AnyOrdinary, Directed, NeedsDirected, Ordinary
from .claims import under_claims
from .draft import Draft
from .givens import Givens
from .proof import write_steps
from .scribe import Scribe
from .statement import DIRECTED, claim, read_from_figure

_MOST_ORDINARY = 14  # rows of angles. A longer chase would depend on its figure at too many places
_MOST_STEPS = 80


class Account:
    """`lines` are the proof, and `about` has what each of them lights."""

    def __init__(
        self, result: Result, points: Mapping[str, complex], givens: Givens, name: Namer, directed: bool = False
    ) -> None:
        """Angles are ordinary ones where a short proof allows it, unless the problem's own are `directed`."""
        self._result, self._givens, self.name = result, givens, name
        added = {point for text in result.constructions for point in text.partition(" = ")[0].split()}
        self.auxiliary = parse_clauses(result.constructions, [point for point in points if point not in added])
        givens.add_clauses(self.auxiliary, name)
        self.figure = givens.figure(points)
        draft = None if directed or len(result.steps) > _MOST_STEPS else self._in_ordinary_angles()
        lines, self.about = (draft or self._draft(Directed)).finished()
        self.lines = under_claims(lines)

    def _in_ordinary_angles(self) -> Draft | None:
        is_value = self._result.answer != TRUE
        halves = any(text.startswith("root ") for text in self._result.assumptions)  # which directed angles do badly
        with suppress(NeedsDirected):
            draft = self._draft(AnyOrdinary if is_value else Ordinary)
            return draft if is_value or halves or draft.count("∠") <= _MOST_ORDINARY else None
        return None

    def _draft(self, angles: type[Directed]) -> Draft:
        scribe = Scribe(self._givens, self.auxiliary, self.figure, self.name, angles)
        write_steps(self._result.steps, self._givens, scribe)
        return scribe.draft

    def notes(self, question: str = "") -> tuple[str, ...]:
        result = self._result
        rows = "".join(line.statement + "".join(link.statement for link in line.links) for line in self.lines)
        notes = [read_from_figure(result.assumptions, "∠" in rows and "∡" not in rows) * (result.answer == TRUE)]
        for title, texts in (("Proved", result.proved), ("True in the figure and not proved", result.unproved)):
            said = (claim(parse_relation(text), self.figure, self.name) for text in texts)
            notes.append(f"{title}: {'; '.join(said)}." * bool(texts))
        words = question + rows + "".join(notes)
        between_lines = ", and ∡(AB, CD) the one from AB to CD" * ("∡(" in words)
        return tuple(filter(None, [DIRECTED.format(between_lines) * ("∡" in words), *notes]))
