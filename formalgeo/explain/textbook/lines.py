"""A proof as numbered sentences, with the bookkeeping folded away."""

from collections.abc import Iterator, Sequence

from ...constructions.kinds import parse_construction, sentence
from ...givens.setting import Setting
from ...language.terms import Comparison, Fact, Quantity, Statement, Term, is_constant, quantities, substitute
from ...proof.record import Result
from ...proof.steps import ALGEBRA, BY_CASES, CASE, CASES, DRAWN, GIVEN, SKETCH, Conclusion, Step, parse_conclusion
from ...theory.model import Stage
from ..notation import Notation, fill
from ..prose import Line

_REASONS = {
    GIVEN: "given",
    SKETCH: "read from the sketch, to choose between roots",
    CASE: "suppose this case",
    BY_CASES: "all cases together",
}


def proof_lines(setting: Setting, result: Result, named: Sequence[str] = ()) -> list[Line]:
    """`named` are sentences that name points, and come first."""
    writer = _Writer(setting)
    writer.lines += [Line(number, said, "a name", (), (), "") for number, said in enumerate(named, 1)]
    return writer.write(result)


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
