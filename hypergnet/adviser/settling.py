"""What a proof really rests on, and so whether its problem counts as solved."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from formalgeo.language.parser import parse_goal, parse_statement
from formalgeo.language.terms import Statement, Term
from formalgeo.proof.record import Result
from formalgeo.proof.steps import SKETCH
from formalgeo.theory.library import Theory

from .formal import Formal, has_foreign_number, has_foreign_variable
from .hypotheses import Hypothesis, with_lemmas
from .question import Question
from .record import Advice


class Settler:
    def __init__(self, question: Question, theory: Theory, solve: Callable[[Formal], Result], advice: Advice) -> None:
        self.question, self.theory, self.solve, self.advice = question, theory, solve, advice

    def proved(self, result: Result, formal: Formal, kept: Sequence[Hypothesis]) -> Result:
        """The verdict, when the givens and the kept hypotheses together gave this solved result."""
        stated = self.question.stated
        withdrawn = [given for given in stated.givens if given not in formal.givens]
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
        if not doubts and not withdrawn:
            self.advice.formal_problem = working.to_dict()
            return self._with_warnings(result)
        self.advice.conditional = {
            "answer": result.answer,
            "value": result.value,
            "hypotheses": [{"statement": statement, "why": why} for statement, why in doubts.items()],
            "withdrawn": withdrawn,
            "formal_problem": working.to_dict(),
            "result": result.to_dict(),
        }
        if withdrawn and stated.goal:
            return self.unproved(formal)
        message = "An answer was proved only from hypotheses, or without a given that you stated."
        return self._with_warnings(Result(problem=result.problem, status="unsolved", message=message))

    def unproved(self, formal: Formal) -> Result:
        """The solver's verdict with no hypothesis. A formal problem of the user's is judged as they wrote it."""
        formal = self.question.stated if self.question.stated.goal else formal
        self.advice.formal_problem = formal.to_dict()
        result = self.solve(formal)
        if result.status == "solved":  # an earlier run was out of time
            return self.proved(result, formal, ())
        return self._with_warnings(result)

    def _doubtful_givens(self, formal: Formal) -> dict[str, str]:
        question = self.question
        models = [given for given in formal.givens if given not in question.stated.givens]
        if question.stated.goal:
            return dict.fromkeys(models, "The model put it in the place of a given that you stated.")
        foreign = [given for given in models if self._is_foreign(parse_statement(given))]
        return dict.fromkeys(foreign, "The model wrote it as a given, but it has a number that the text lacks.")

    def _is_foreign(self, item: Term | Statement, is_goal: bool = False) -> bool:
        """A diagram may hold any number. A given may bring in a letter, as for a ratio, but a goal may not."""
        text = self.question.text
        foreign = has_foreign_number(item, text) or (is_goal and has_foreign_variable(item, text))
        return foreign and not self.question.diagram

    def _with_warnings(self, result: Result) -> Result:
        warnings = ["the formal problem is the model's reading; compare it with yours"] * (
            not self.question.stated.goal
        )
        warnings += ["the model changed givens on the way"] * bool(self.advice.changes)
        return replace(result, warnings=(*result.warnings, *warnings))
