"""What a proof really rests on, and so whether its problem counts as solved."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from formalgeo.language.parser import parse_goal, parse_statement
from formalgeo.language.terms import Statement, Term
from formalgeo.proof.record import Result
from formalgeo.proof.steps import SKETCH
from formalgeo.theory.library import Theory

from .formal import Formal, is_restatement
from .hypotheses import Hypothesis, with_lemmas
from .question import Question
from .record import ON_READING, Advice, conditional, unconfirmed
from .wording import has_foreign_number, has_foreign_variable, measures_left_out, speaks_of, uses_every_number


class Settler:
    def __init__(self, question: Question, theory: Theory, solve: Callable[[Formal], Result], advice: Advice) -> None:
        self.question, self.theory, self.solve, self.advice = question, theory, solve, advice
        self._dropped: list[str] = []  # from the model's reading, although the text speaks of them
        self.amendments: list[tuple[str, str | None]] = []  # each given of a conflict, and what took its place

    def reread(self, before: Formal, after: Formal) -> None:
        """The model wrote its reading anew, after the filter's objections."""
        added = after.less(before.givens).givens
        for given in before.less(after.givens).givens:
            if speaks_of(self.question.text, given) and not any(is_restatement(given, new) for new in added):
                self._dropped.append(given)

    def proved(self, result: Result, formal: Formal, kept: Sequence[Hypothesis]) -> Result:
        """The verdict, when the givens and the kept hypotheses together gave this solved result."""
        stated = self.question.stated
        withdrawn = self._withdrawn(formal)
        # Lemmas are let go first, so that a doubtful given behind one is named itself.
        doubts = {h.statement: h.why for h in sorted(kept, key=lambda h: h.standing != "proved")}
        doubts |= self._doubtful_givens(formal)
        working = formal.plus(list(doubts))
        for statement in list(doubts):
            if (simpler := self.solve(working.less([statement]))).status == "solved":
                working, result = working.less([statement]), simpler
                del doubts[statement]
        lemmas = [h for h in kept if h.standing == "proved" and h.statement in doubts]
        if lemmas:
            bare = working.less([lemma.statement for lemma in lemmas])
            if whole := with_lemmas(result, working.problem(), bare.problem(), lemmas, self.theory):
                working, result, doubts = bare, whole, {s: why for s, why in doubts.items() if s in bare.givens}
        if not stated.goal and self._is_foreign(parse_goal(formal.goal), is_goal=True):
            doubts[formal.goal] = "The model wrote it as the goal, but it has a number or a letter that the text lacks."
        if not stated.figure:
            why = "The givens allow several answers, and this is read from the sketch that the model drew."
            doubts |= {step.conclusion: why for step in result.steps if step.rule == SKETCH}
        if stated.goal and not doubts and not withdrawn:
            self.advice.formal_problem = working.saved(self.theory)
            return self._with_warnings(result)
        self.advice.conditional = conditional(result, working.saved(self.theory), not stated.goal, doubts, withdrawn)
        if withdrawn and stated.goal:
            return self.unproved(formal)
        message = "An answer was proved only from hypotheses, or without a given of your problem."
        message = message if stated.goal else ON_READING
        return self._with_warnings(Result(problem=result.problem, status="unsolved", message=message))

    def unproved(self, formal: Formal) -> Result:
        """The solver's verdict with no hypothesis. A formal problem of the user's is judged as they wrote it."""
        formal = self.question.stated if self.question.stated.goal else formal
        self.advice.formal_problem = formal.saved(self.theory)
        result = self.solve(formal)
        if result.status == "solved":  # an earlier run was out of time
            return self.proved(result, formal, ())
        if result.status == "ambiguous" and (doubts := [*self._withdrawn(formal), *self._doubtful_givens(formal)]):
            answers = " or ".join(result.answers)
            message = f"The model's reading allows {answers}, but it departs from the text in: {', '.join(doubts)}."
            result = Result(problem=result.problem, status="unsolved", message=message)
        elif result.status == "ambiguous" and not self.question.stated.goal:
            self.advice.conditional = conditional(result, self.advice.formal_problem, on_reading=True)
            result = Result(problem=result.problem, status="unsolved", message=ON_READING)
        elif not self.question.stated.goal:
            result = unconfirmed(result)
        return self._with_warnings(result)

    def _withdrawn(self, formal: Formal) -> list[str]:
        """What the user gave, or may have, that the formal problem lacks."""
        stated = self.question.stated
        given = stated.sources(self.theory)
        given |= {text: text for text in (*self._dropped, *self._overruled(formal)[0]) if text not in stated.givens}
        gone = [text for text, source in given.items() if source not in formal.givens]
        if stated.goal:
            return gone
        return gone + measures_left_out(self.question.text, (*formal.givens, formal.goal, *gone))

    def _overruled(self, formal: Formal) -> tuple[list[str], list[str]]:
        """The givens that were amended and may be the user's, and the statements that took their place.

        A given was surely misread only if it has a number that the text lacks, and the text's own are all in use.
        """
        in_use = uses_every_number(self.question.text, (*formal.givens, formal.goal))
        overruled, stand_ins = list[str](), list[str]()
        for old, new in self.amendments:
            if old not in stand_ins:
                if old not in self.question.stated.givens and in_use and self._is_foreign(parse_statement(old)):
                    continue
                overruled.append(old)
            if new and new not in overruled:
                stand_ins.append(new)
        return overruled, stand_ins

    def _doubtful_givens(self, formal: Formal) -> dict[str, str]:
        doubts, stand_ins = {}, self._overruled(formal)[1]
        for given in formal.less(self.question.stated.givens).givens:
            if given in stand_ins:
                doubts[given] = "The model put it in the place of a given of your problem."
            elif self._is_foreign(parse_statement(given)):
                doubts[given] = "The model wrote it as a given, but it has a number that the text lacks."
        return doubts

    def _is_foreign(self, item: Term | Statement, is_goal: bool = False) -> bool:
        """A diagram may hold any number. A given may bring in a letter, as for a ratio, but a goal may not."""
        text = self.question.text
        foreign = has_foreign_number(item, text) or (is_goal and has_foreign_variable(item, text))
        return foreign and not self.question.diagram

    def _with_warnings(self, result: Result) -> Result:
        warnings = ["the model changed givens on the way"] * bool(self.advice.changes)
        return replace(result, warnings=(*result.warnings, *warnings))
