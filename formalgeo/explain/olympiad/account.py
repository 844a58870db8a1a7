"""What a record of the closure has to tell, whether its problem came as clauses or in words."""

from collections.abc import Iterable, Mapping

from ...language.olympiad.parsing import parse_clauses
from ...language.olympiad.relations import Relation, parse_relation
from ...language.olympiad.table import facts_of
from ...language.olympiad.wording import Namer
from ...proof.record import Result
from .incidence import Incidence
from .proof import draft_of
from .statement import DIRECTED, claim, read_from_figure


class Account:
    """`lines` are the proof, and `about` has what each of them lights."""

    def __init__(self, result: Result, points: Mapping[str, complex], givens: Iterable[Relation], name: Namer) -> None:
        self._result, self.name = result, name
        added = {point for text in result.constructions for point in text.partition(" = ")[0].split()}
        self.auxiliary = parse_clauses(result.constructions, [point for point in points if point not in added])
        facts = [*givens, *(fact for clause in self.auxiliary for fact in facts_of(clause))]
        self.figure = Incidence(points, [fact for fact in dict.fromkeys(facts) if set(fact.points) <= set(points)])
        self.lines, self.about = draft_of(result.steps, self.auxiliary, self.figure, self.name).finished()

    def notes(self, question: str = "") -> tuple[str, ...]:
        result = self._result
        notes = [read_from_figure(result.assumptions, self.figure, self.name)]
        for title, texts in (("Proved", result.proved), ("True in the figure and not proved", result.unproved)):
            said = (claim(parse_relation(text), self.figure, self.name) for text in texts)
            notes.append(f"{title}: {'; '.join(said)}." * bool(texts))
        rows = [line.statement + "".join(link.statement for link in line.links) for line in self.lines]
        return tuple(filter(None, [DIRECTED * any("∡" in words for words in (question, *notes, *rows)), *notes]))
