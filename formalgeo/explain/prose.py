"""A proof as numbered sentences, with the bookkeeping folded away."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..constructions.kinds import parse_construction, sentence
from ..givens.setting import Setting
from ..language.parser import Dialect, parse_term
from ..language.terms import Comparison, Fact, Quantity, Statement, Term, is_constant, quantities, substitute
from ..proof.record import Result
from ..proof.steps import ALGEBRA, BY_CASES, CASE, CASES, DRAWN, GIVEN, SKETCH, Conclusion, Step, parse_conclusion
from ..theory.model import Stage
from .notation import Notation, fill

_REASONS = {
    GIVEN: "given",
    SKETCH: "read from the sketch, to choose between roots",
    CASE: "suppose this case",
    BY_CASES: "all cases together",
}


class Link(NamedTuple):
    """A row under a line, such as one equality of a chain."""

    statement: str
    reason: str
    premises: tuple[int, ...] = ()

    @property
    def why(self) -> str:
        return (self.reason + _cited(self.premises)).strip()


class Line(NamedTuple):
    number: int
    statement: str
    reason: str
    premises: tuple[int, ...]
    conclusion: Conclusion
    points: str  # those that the rule was applied to
    links: tuple[Link, ...] = ()  # their premises are among the line's own

    @property
    def cites(self) -> str:
        return _cited([n for n in self.premises if not any(n in link.premises for link in self.links)])


def _cited(numbers: Sequence[int]) -> str:
    return f" ({', '.join(map(str, numbers))})" if numbers else ""


class Prose(NamedTuple):
    question: str
    lines: list[Line]
    verdict: str
    # For a problem in words alone:
    reading: tuple[str, ...] = ()
    title: str = ""
    sections: tuple["Prose", ...] = ()  # its parts, or its configurations
    alike: bool = False  # whether the sections prove one claim, each for another arrangement of the points
    notes: tuple[str, ...] = ()  # said after the verdict


def prose(setting: Setting, result: Result) -> Prose:
    writer = _Writer(setting)
    goal = setting.goal
    if isinstance(goal, Fact | Comparison):
        question = f"Prove that {writer.notation.statement(goal)}."
    else:
        question = f"Find {writer.notation.term(goal)}."
    return Prose(question, writer.write(result), writer.verdict(result))


def proof_lines(setting: Setting, result: Result, named: Sequence[str]) -> list[Line]:
    """`named` are sentences that name points, and come first."""
    writer = _Writer(setting)
    writer.lines += [Line(number, said, "a name", (), (), "") for number, said in enumerate(named, 1)]
    return writer.write(result)


def in_turn(whole: Prose, cases: Sequence[Prose]) -> Prose:
    """The proofs for several configurations as one list of lines."""
    lines = list(whole.lines)
    for number, case in enumerate(cases, 1):
        reason = "" if case.title else "one of those that the givens allow"
        lines.append(Line(len(lines) + 1, case.title or f"Figure {number}", reason, (), (), ""))
        shift = len(lines)
        for line in case.lines:
            links = tuple(link._replace(premises=tuple(n + shift for n in link.premises)) for link in line.links)
            premises = tuple(premise + shift for premise in line.premises)
            lines.append(line._replace(number=line.number + shift, premises=premises, links=links))
    return whole._replace(lines=lines)


class _Writer:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.notation = Notation(setting.names)
        self.lines: list[Line] = []
        self._stands_for: dict[int, tuple[int, ...]] = {}  # from a step to the lines that say it
        self._conclusions: dict[int, Conclusion] = {}

    def write(self, result: Result) -> list[Line]:
        self.draw(result)
        for step in result.steps:
            self.add(step, is_last=step is result.steps[-1])
        return self.lines

    def draw(self, result: Result) -> None:
        """A line for each construction, and one for the positions that were read from the figure."""
        for construction in map(parse_construction, result.constructions):
            said = sentence(construction, self.setting.centres().get(construction.points[0], ""))
            self.lines.append(Line(len(self.lines) + 1, said, "construction", (), (), construction.names))
        if result.constructions and result.assumptions:
            said, reason = "; ".join(_positions(result.assumptions)), "assumed, as in a figure that fits the givens"
            self.lines.append(Line(len(self.lines) + 1, said[:1].upper() + said[1:], reason, (), (), ""))

    def add(self, step: Step, is_last: bool) -> None:
        self._conclusions[step.id] = conclusion = parse_conclusion(step.conclusion)
        premises = tuple(sorted({line for premise in step.premises for line in self._stands_for[premise]}))
        if step.rule == DRAWN and isinstance(conclusion[0], Fact):
            # The construction that made it is the last one to name a point of it.
            made = [line.number for line in self.lines if set(line.points) & set(conclusion[0].points)]
            self._stands_for[step.id] = (max(n for n in made if self.lines[n - 1].reason == "construction"),)
            return
        if not is_last and self._is_bookkeeping(step, conclusion):
            self._stands_for[step.id] = premises
            return
        statement = " or ".join(map(self.notation.statement, conclusion)) or "This is impossible"
        if len(premises) == 1 and self.lines[premises[0] - 1].statement == statement:
            self._stands_for[step.id] = premises
            return
        self._stands_for[step.id] = (len(self.lines) + 1,)
        self.lines.append(Line(len(self.lines) + 1, statement, self._reason(step), premises, conclusion, step.points))

    def verdict(self, result: Result) -> str:
        goal = self.setting.goal
        if result.status not in ("solved", "ambiguous"):
            return result.message
        if isinstance(goal, Fact | Comparison):
            return f"So {self.notation.statement(goal)}."
        texts = (result.answer or "",) if result.status == "solved" else result.answers
        written = []
        for text, value in zip(texts, result.values or (result.value,), strict=True):
            exact = self.notation.term(parse_term(text, Dialect.PROOF), Notation.is_angle(goal))
            written.append(
                exact if text.lstrip("-").isdigit() else f"{exact} ≈ {value:.6g}" + "°" * Notation.is_angle(goal)
            )
        answer = f"{self.notation.term(goal)} = {' or '.join(written)}"
        return answer if result.status == "solved" else f"The givens allow more than one answer: {answer}"

    def _is_bookkeeping(self, step: Step, conclusion: Conclusion) -> bool:
        rule = self.setting.theory.rules.get(step.rule)
        if rule is None or rule.user:
            return False
        unfolds = rule.stage is Stage.DEFINITION and isinstance(conclusion[0], Fact)
        return rule.quiet or unfolds or step.rule == "meaning_of_PerpendicularBetweenLine"

    def _reason(self, step: Step) -> str:
        if step.rule in (ALGEBRA, CASES):
            return self._algebra(step)
        if step.rule in _REASONS:
            return _REASONS[step.rule]
        rule = self.setting.theory.rules[step.rule]
        return fill(rule.says, rule.parameters, step.points) + ", by your rule " * rule.user + rule.name * rule.user

    def _algebra(self, step: Step) -> str:
        """The cited equations with the cited values put in."""
        cited = [statement for premise in step.premises for statement in self._conclusions[premise]]
        comparisons = [statement for statement in cited if isinstance(statement, Comparison)]
        name = self.setting.names.quantity
        values = {name(c.left): c.right for c in comparisons if isinstance(c.left, Quantity) and _is_value(c)}
        others = [comparison for comparison in comparisons if not _is_value(comparison)]

        def put_in(term: Term) -> Term:
            return substitute(term, lambda quantity: values.get(name(quantity), quantity))

        if not 0 < len(others) <= 3 or not any(name(q) in values for other in others for q in quantities(other)):
            return "solving together" if len(others) > 1 else "substituting"
        shown = [Comparison(other.sign, put_in(other.left), put_in(other.right)) for other in others]
        return "from " + " and ".join(self.notation.statement(statement).replace("°", "") for statement in shown)


def _positions(assumptions: Sequence[str]) -> Iterator[str]:
    sides, regions = [], []
    for kind, _, points in (assumption[:-1].partition("(") for assumption in assumptions):
        if kind == "Collinear":
            yield f"{points[1]} lies between {points[0]} and {points[2]}"
        elif kind == "Cocircular":
            yield f"{points[3]} lies on the arc from {points[2]} to {points[4]}"
        elif kind == "Shape":
            regions.append("".join(dict.fromkeys(point for edge in points.split(",") for point in edge[-2:])))
        else:
            sides.append(points)
    if sides:
        yield f"{', '.join(sides)} run{'s' * (len(sides) == 1)} counter-clockwise"
    if regions:
        yield f"the lines enclose the region{'s' * (len(regions) > 1)} {', '.join(regions)}"


def _is_value(statement: Statement) -> bool:
    if not isinstance(statement, Comparison):
        return False
    return statement.sign == "=" and isinstance(statement.left, Quantity) and is_constant(statement.right)
