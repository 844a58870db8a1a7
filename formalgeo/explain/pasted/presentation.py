"""The text, how it was read, and a proof and a figure for each part and configuration."""

import math
from collections.abc import Iterator

from ...checker.verdicts import TRUE
from ...constructions.witness import redraw
from ...givens.setting import Setting
from ...language.answers import parse_formula
from ...language.deadline import at_most
from ...language.description import Description, Question, names_in, variables_of
from ...language.ordinary import Ordinary
from ...language.problem import Problem
from ...language.terms import Quantity, evaluate, has_pi, is_constant
from ...meaning.bridge.witness import figure_of, on_bridge
from ...proof.record import BY_CLOSURE, BY_RULES, Result
from ...theory.library import Theory
from ..analytic import lines_by_coordinates
from ..figures.described import draw_described
from ..figures.drawing import Drawing
from ..olympiad.account import Account
from ..presentation import Presentation
from ..printed import as_printed
from ..prose import Prose
from .proofs import account_by_closure, crossings_in, lines_by_rules, quotations

_ANSWER_IS = "The answer is "


class TextPresentation(Presentation):
    def __init__(self, problem: Problem, result: Result, theory: Theory, timeout: float = math.inf) -> None:
        self.result, self._timeout = result, timeout
        question = None if result.parts else problem.questions[0]
        self._whole = _Section(problem, question, result, theory, "", ())
        self.prose = self._whole.prose._replace(question=as_printed(problem.text))

    def figure(self, bare: bool = False) -> Drawing:
        with at_most(self._timeout):
            return next((leaf for leaf in self._whole.leaves() if leaf.instance), self._whole).figure(bare)

    def figures(self, bare: bool = False) -> list[Drawing]:
        with at_most(self._timeout):
            return [leaf.figure(bare) for leaf in self._whole.leaves()]


class _Section:
    """The whole, a part or a configuration. `told` is the reading that stands above it."""

    prose: Prose

    def __init__(
        self,
        problem: Problem,
        question: Question | None,
        result: Result,
        theory: Theory,
        title: str,
        told: tuple[str, ...],
    ) -> None:
        self.unit = question.unit if question else ""
        self.result, self.instance = result, question and figure_of(question, result)
        reading = tuple(line for line in result.reading if line not in told)
        inner = _inner(problem, question, result)
        self.sections = [_Section(problem, q, part, theory, name, (*told, *reading)) for q, part, name in inner]
        self.setting: Setting | None = None
        self.account: Account | None = None
        self.crossings, lines = "", []
        if result.method == BY_RULES and self.instance:
            bridged, proof = on_bridge(self.instance, result, theory)
            self.setting = redraw(bridged, proof) if result.constructions else bridged
            lines, self.crossings = (
                lines_by_rules(bridged, self.setting, result, problem.text),
                crossings_in(bridged, result),
            )
        elif result.method == BY_CLOSURE and self.instance:
            self.account = account_by_closure(self.instance, result)
            lines = self.account.lines
        elif result.steps:
            lines = lines_by_coordinates(result, quotations(question.cases if question else ()))
        sections = tuple(section.prose for section in self.sections)
        notes = self.account.notes() if self.account else ()
        alike = bool(sections) and result.answer == TRUE
        self.prose = Prose("", lines, self._verdict(question), reading, title, sections, alike, notes)

    def leaves(self) -> Iterator["_Section"]:
        yield from (leaf for section in self.sections for leaf in section.leaves()) if self.sections else [self]

    def figure(self, bare: bool = False) -> Drawing:
        if not self.instance:
            return Drawing.missing("No figure was found that meets the text.", self.result.problem)
        proof = self.prose.lines, self.setting, self.crossings, self.account
        return draw_described(self.instance, self.result.problem, *proof, bare=bare, unit=self.unit)

    def _verdict(self, question: Question | None) -> str:
        result = self.result
        if question is None:
            outcomes = (s.prose.verdict if s.result.status == "solved" else s.result.status for s in self.sections)
            short = (told.removeprefix(_ANSWER_IS).rstrip(".") for told in outcomes)
            return "; ".join(f"{s.prose.title} {told}" for s, told in zip(self.sections, short, strict=True))
        if result.status not in ("solved", "ambiguous") or (question.form and result.configurations):
            return result.message
        case = self.instance.description if self.instance else question.cases[0]
        if result.answer == TRUE:
            return f"So {Ordinary(case).goal()}."
        asked = question.asked or _name_of_goal(case)
        if result.status == "solved":
            opening = f"{_capitalised(asked)} = " if asked else _ANSWER_IS
            return opening + _answer(result, case) + f": choice {result.choice}" * bool(result.choice)
        answers = " or ".join(_answer(configuration, case) for configuration in result.configurations)
        is_one_goal = question.asked or len({Ordinary(other).goal() for other in question.cases}) == 1
        return "The text allows more than one answer: " + f"{asked} = " * bool(asked and is_one_goal) + answers


def _inner(problem: Problem, question: Question | None, result: Result) -> list[tuple[Question, Result, str]]:
    """The parts of the whole, or the configurations of a question, each with its title."""
    if question is None:
        parts = enumerate(zip(problem.questions, result.parts, strict=False), 1)
        return [(asked, part, asked.label or f"({number})") for number, (asked, part) in parts]
    kind = "Case" if result.status == "contradiction" else "Figure"
    return [(question, each, f"{kind} {number}") for number, each in enumerate(result.configurations, 1)]


def _name_of_goal(case: Description) -> str:
    """A formula that the reader made up, such as that of a sector's area, is no name."""
    wanted = case.wanted
    is_made_up = wanted is None or is_constant(wanted) or has_pi(wanted) or not case.hidden.isdisjoint(names_in(wanted))
    return Ordinary(case).goal() if isinstance(wanted, Quantity) or not is_made_up else ""


def _capitalised(asked: str) -> str:
    return "The" + asked[3:] if asked.startswith("the ") else asked


def _answer(result: Result, case: Description) -> str:
    """Exactly, and then as a decimal."""
    notation, unit = Ordinary(case), result.unit or ""
    degrees = unit == "°" or (not unit and case.wanted is not None and notation.is_angle(case.wanted))
    exact = notation.term(parse_formula(result.answer or "", variables_of(case)), degrees and result.value is not None)
    if result.answer and "CRootOf" in result.answer:
        exact = result.answer + "°" * degrees  # it has no notation of its own
    suffix = "°" if degrees else f" {unit}".rstrip()
    if not degrees or result.value is None:
        exact = (f"({exact})" if " " in exact and suffix else exact) + suffix
    if result.rounded and result.rounded != result.answer:
        is_exact = evaluate(parse_formula(result.rounded)) == result.value
        return f"{exact} {'=' if is_exact else '≈'} {result.rounded}{suffix}"
    if result.value is None or float(result.value).is_integer():
        return exact
    sign = "=" if float(f"{result.value:.6g}") == result.value else "≈"
    return f"{exact} {sign} {result.value:.6g}{suffix}"
