"""The text, how it was read, and a proof and a figure for each part and configuration."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ...cartesian.placing import stand_in
from ...checker.verdicts import TRUE
from ...constructions.witness import redraw
from ...givens.setting import Setting
from ...language.answers import parse_formula
from ...language.deadline import at_most
from ...language.description import Description, Question, variables_of
from ...language.ordinary import Ordinary, reading_of
from ...language.phrases import amount, capitalised, closing, is_said, told_apart
from ...language.problem import Problem
from ...meaning.bridge.witness import figure_of, instances_at, on_bridge
from ...proof.record import BY_CLOSURE, BY_RULES, Result
from ...prover.pasted.answers import conflict_message
from ...theory.library import Theory
from ..analytic.lines import lines_by_coordinates
from ..answers import as_arrived_at
from ..figures.described import draw_described
from ..figures.drawing import Drawing
from ..olympiad.account import Account
from ..outcomes import at_one_scale, briefly, captioned, impossible_figure, on_figure
from ..presentation import Presentation
from ..printed import as_printed
from ..prose import Line, Prose
from .closure import account_by_closure
from .formulas import with_currency, with_formulas
from .goals import THE_ANSWER, claim_of, name_of_goal
from .opening import with_opening
from .pairs import as_one, point_asked
from .parts import building_on
from .proofs import crossings_in, lines_by_rules

_ELSEWHERE = (
    "The points are taken to lie as in the figure. The other arrangements have checked proofs too, in the record."
)


class TextPresentation(Presentation):
    def __init__(self, problem: Problem, result: Result, theory: Theory, timeout: float = math.inf) -> None:
        self.result, self._timeout = result, timeout
        question = None if result.parts else problem.questions[0]
        self._whole = _Section(problem, question, result, theory, "", ())
        if question is None and len(self._whole.sections) == 1:  # its parts are one point
            reading, (self._whole,) = self._whole.prose.reading, self._whole.sections
            self._whole.prose = self._whole.prose._replace(title="", reading=(*reading, *self._whole.prose.reading))
        self.prose = self._whole.prose._replace(question=as_printed(problem.text))

    def figure(self, bare: bool = False) -> Drawing:
        with at_most(self._timeout):
            return next((leaf for leaf in self._whole.leaves() if leaf.instance), self._whole).figure(bare)

    def figures(self, bare: bool = False) -> list[Drawing]:
        with at_most(self._timeout):
            if self._whole.sections:
                return [leaf.figure(bare) for leaf in self._whole.leaves()]
            return self._whole.figures(bare)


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
        self.question, self.unit = question, question.unit if question else ""
        self._text = problem.text
        self.is_case = False  # whether it has one of several answers
        result, left_out = _as_shown(result)
        self.result, self.instance = result, figure_of(question, result) if question else None
        reading = tuple(line for line in result.reading if line not in told)
        inner = _inner(problem, question, result)
        self.sections = [_Section(problem, q, part, theory, name, (*told, *reading)) for q, part, name in inner]
        for section in self.sections:
            section.is_case = bool(question) and result.status == "ambiguous"
        self.setting: Setting | None = None
        self.account: Account | None = None
        self.crossings, lines, case = "", [], self.instance and self.instance.description
        if result.method == BY_RULES and self.instance:
            bridged, proof = on_bridge(self.instance, result, theory)
            self.setting = redraw(bridged, proof) if result.constructions else bridged
            case = bridged.instance.description if bridged.ending else case
            lines, self.crossings = (
                lines_by_rules(bridged, self.setting, result, problem.text),
                crossings_in(bridged, result),
            )
        elif result.method == BY_CLOSURE and self.instance:
            self.account = account_by_closure(self.instance, result, self.unit)
            lines = self.account.lines
        elif question and result.steps and not _has_its_reason(result):
            is_impossible = result.status == "contradiction"
            figure = stand_in(_impossible_case(question, result), result.conflict) if is_impossible else self.instance
            lines = lines_by_coordinates(figure, result)
        if case and not self.account:
            lines = with_opening(with_formulas(lines, case), case)
        lines = [line._replace(statement=capitalised(line.statement)) for line in lines]
        first, *others = [section.prose.lines for section in self.sections] or [lines]
        if result.status == "ambiguous" and all(other == first for other in others):
            # One proof gives every answer. It stands in the first case, and the others only have their figures.
            for section in self.sections:
                said = "In this figure, " + re.sub("^So ", "", re.sub("^The ", "the ", section.prose.verdict))
                section.prose = section.prose._replace(lines=first * (section is self.sections[0]), verdict=said)
        if question is None:
            self._join_parts()
        sections = tuple(section.prose for section in self.sections)
        notes = (*(self.account.notes() if self.account else ()), *[_ELSEWHERE] * left_out)
        alike = bool(sections) and result.answer == TRUE
        lines, verdict = with_currency(lines, as_arrived_at(self._verdict(question), lines), problem.text)
        self.prose = Prose("", lines, verdict, reading, title, sections, alike, notes)

    def _join_parts(self) -> None:
        for across, up in list(pairwise(self.sections)):
            is_answered = all(part.instance and part.result.answer for part in (across, up))
            if is_answered and across.question and up.question and (point := point_asked(across.question, up.question)):
                across.prose = as_one(point, across.prose, up.prose, [across.exact, up.exact])
                self.sections.remove(up)
        for number, part in enumerate(self.sections, 1):
            part.prose = part.prose._replace(title=(part.question and part.question.label) or f"({number})")
        earlier: dict[str, list[Line]] = {}
        for part in (part for part in self.sections if part.result.status == "solved" and not part.account):
            lines = part.prose.lines
            part.prose = part.prose._replace(lines=building_on(earlier, lines))
            earlier[part.prose.title] = lines

    @property
    def exact(self) -> str:
        assert self.instance is not None
        return Ordinary(self.instance.description).term(parse_formula(self.result.answer or ""))

    def leaves(self) -> Iterator["_Section"]:
        yield from (leaf for section in self.sections for leaf in section.leaves()) if self.sections else [self]

    def figure(self, bare: bool = False) -> Drawing:
        return self.figures(bare)[0]

    def figures(self, bare: bool = False) -> list[Drawing]:
        """Its one figure, or those that show why it has no answer."""
        if self.question and self.result.status == "contradiction":
            if rough := impossible_figure(_impossible_case(self.question, self.result), self.result.conflict):
                return [draw_described(rough, self.result.problem, bare=bare)]
        if not (self.instance and self.question):
            return [Drawing.missing("No figure was found that meets the text.", self.result.problem)]
        result, case = self.result, self.instance.description
        draw = partial(draw_described, title=result.problem, bare=bare)
        name = "" if case.wanted is None else name_of_goal(self.question, case, self._text)[0]
        witnesses = [] if bare else [figure for at in result.witnesses for figure in instances_at([case], at)]
        if witnesses and case.wanted is None:
            return [captioned(draw(witnesses[0], as_placed=True), "", "")]
        if witnesses[1:] and case.wanted is not None:
            values = told_apart([figure.measure(case.wanted) for figure in witnesses], _unit(self.unit, case))
            drawings = [draw(figure, answer=on_figure(value)) for figure, value in zip(witnesses, values, strict=True)]
            drawings = at_one_scale(drawings, [figure.points.values() for figure in witnesses])
            return [captioned(drawing, name, value) for drawing, value in zip(drawings, values, strict=True)]
        value = briefly(_answer(result, case)) if self.is_case and not bare else ""
        proof = self.prose.lines, self.setting, self.crossings, self.account
        own = draw_described(self.instance, result.problem, *proof, bare=bare, answer=on_figure(value))
        return [captioned(own, name, value) if value else own]

    def _verdict(self, question: Question | None) -> str:
        result = self.result
        if question is None:
            outcomes = (s.prose.verdict if s.result.status == "solved" else s.result.status for s in self.sections)
            short = (re.sub("^(The answer is|So) ", "", told).rstrip(".") for told in outcomes)
            return " ".join(f"{s.prose.title} {told}." for s, told in zip(self.sections, short, strict=True))
        if result.status not in ("solved", "ambiguous") or (question.form and result.configurations):
            return result.message
        case = self.instance.description if self.instance else question.cases[0]
        if result.answer == TRUE:
            return f"So {claim_of(question, case, self._text)}."
        name, own = name_of_goal(question, case, self._text)
        if result.status == "solved":
            value = _answer(result, case)
            return closing(name, [is_said(own, value) if own else value], result.choice or "")
        is_one_goal = len({name_of_goal(question, other, self._text)[0] for other in question.cases}) == 1
        return closing(name if is_one_goal else THE_ANSWER, [_answer(each, case) for each in result.configurations])


def _as_shown(result: Result) -> tuple[Result, bool]:
    """A claim with a school proof for its usual figure, without the chases for others. It says if there are any."""
    proofs = result.configurations
    if result.answer != TRUE or not proofs or proofs[0].method != BY_RULES:
        return result, False
    kept = tuple(proof for proof in proofs if proof.method == BY_RULES and proof.reading != proofs[0].reading)
    return (replace(result, configurations=(proofs[0], *kept)) if kept else proofs[0]), len(kept) + 1 < len(proofs)


def _has_its_reason(result: Result) -> bool:
    """A verdict that opens with why the givens are impossible is the whole argument."""
    return result.status == "contradiction" and result.message.endswith(". " + conflict_message(result.conflict))


def _impossible_case(question: Question, result: Result) -> Description:
    return {reading_of(question, case): case for case in question.cases}.get(result.reading, question.cases[0])


def _inner(problem: Problem, question: Question | None, result: Result) -> list[tuple[Question, Result, str]]:
    """The parts of the whole, or the configurations of a question, each with its title."""
    if question is None:
        return [(asked, part, "") for asked, part in zip(problem.questions, result.parts, strict=False)]
    kind = "Figure" if result.status == "solved" else "Case"
    cases = [
        next((f": {line[6:]}" for line in c.reading if line.startswith("Case: ")), "") for c in result.configurations
    ]
    cases = cases if len(set(cases)) > 1 else [""] * len(cases)
    titles = (f"{kind} {number}{case}" * (len(cases) > 1) for number, case in enumerate(cases, 1))
    return [(question, each, title) for each, title in zip(result.configurations, titles, strict=True)]


def _unit(unit: str | None, case: Description) -> str:
    return unit or "°" * (case.wanted is not None and Ordinary.is_angle(case.wanted))


def _answer(result: Result, case: Description) -> str:
    exact = parse_formula(result.answer or "", variables_of(case))
    return amount(Ordinary(case), exact, result.value, _unit(result.unit, case), result.rounded or "")
