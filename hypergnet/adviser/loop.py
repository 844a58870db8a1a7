"""The rounds between the model and the solver, after BiNSGPS (Wang et al.)."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from formalgeo.engine.saturation import saturate
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.proof.record import Result
from formalgeo.prover.solver import WithFallback, solve_with
from formalgeo.readers.words.pasted.layout import without_choices
from formalgeo.theory.library import Theory

from . import prompts, schemas
from .conversation import Conversation, Malformed, rationale, strings
from .drawing import Drawing
from .endpoint import Endpoint
from .fallback import unverified
from .formal import FIGURE_KEYS, Formal, Rejection, asks_nothing, is_amendment, rejections
from .hypotheses import KEPT, Hypothesis, Judge
from .question import Question
from .record import Advice
from .settling import Settler


class Limits(NamedTuple):
    rounds: int
    timeout: float  # for each task of the solver
    formalise: bool  # whether refused words are asked for as statements, and not as plain sentences
    fallback: bool  # whether the model's own answer is asked for when there is no proof


class Loop:
    def __init__(self, question: Question, endpoint: Endpoint, theory: Theory, limits: Limits) -> None:
        self.question, self.theory, self.limits = question, theory, limits
        self.rounds, self.timeout = limits.rounds, limits.timeout
        self.conversation = Conversation(endpoint, prompts.SYSTEM, question.diagram)
        self.advice = Advice(endpoint.model, "user" if question.stated.goal else "model")
        self.formal = question.stated
        self.kept: list[Hypothesis] = []
        self.drawing = Drawing()
        self.settler = Settler(question, theory, self._solve, self.advice)
        self._notes: list[tuple[str, str]] = []  # for the next prompt

    def run(self) -> Result:
        if not self.question.stated.goal and not self._formalised():
            self._fall_back()
            return Result(
                problem=self.question.name,
                status="unsolved",
                message="The model gave no formal problem that the solver could read.",
            )
        while True:
            self.advice.formal_problem = self.formal.saved(self.theory)
            result = self._solve(self._working())
            if result.status == "solved":
                return self.settler.proved(result, self.formal, self.kept)
            if self._dropped_hypotheses(result):
                continue
            if result.status == "ambiguous" and not self.kept:
                return self.settler.unproved(self.formal)
            # With no given in the conflict, the fault is in the figure, which the model may not change.
            if (result.status == "contradiction" and not result.conflict) or not self.advice.next_round(self.rounds):
                self._fall_back()
                return self.settler.unproved(self.formal)
            if result.status == "contradiction":
                prompt = prompts.conflict(self.formal.plainly(self.theory), result.conflict)
                self._exchange(prompt, schemas.conflict(result.conflict), partial(self._repair, result.conflict))
            else:
                prompt = prompts.deadlock(self._working().plainly(self.theory), result.message)
                self._exchange(prompt, schemas.DEADLOCK, self._suggest)

    def _working(self) -> Formal:
        return self.formal.plus([hypothesis.statement for hypothesis in self.kept])

    def _solve(self, formal: Formal) -> Result:
        search = WithFallback(saturate, self.drawing)
        return solve_with(formal.problem(self.question.name), self.theory, search, False, self.timeout, rules_only=True)

    def _exchange(self, prompt: str, form: schemas.Form, use: Callable[[dict[str, Any]], bool]) -> bool:
        """Ask, and give the reply to `use`. What was wrong with it goes into the next prompt."""
        if not self.conversation.transcript:
            self._predict_knowledge()
            faces = "construction_cdl" in self.question.stated.figure
            lead = [prompts.language(self.theory, faces)] * (form is not schemas.FALLBACK)
            lead += [prompts.topics(self.advice.knowledge)] * bool(self.advice.knowledge)
        else:
            lead = [prompts.feedback(self._notes)] * bool(self._notes)
        self._notes = []
        try:
            return use(self.conversation.ask("\n\n".join([*lead, prompt]), form))
        except Malformed as error:
            self._reject("the reply", str(error))
            return False

    def _predict_knowledge(self) -> None:
        with suppress(Malformed):  # it only guides the model, so it is not worth a round
            prompt = prompts.knowledge(self.question.text, self.question.stated.plainly(self.theory))
            reply = self.conversation.ask(prompt, schemas.KNOWLEDGE)
            self.advice.knowledge = strings(reply, "knowledge")

    def _reject(self, statement: str, why: str) -> None:
        self._notes.append((statement, why))
        self.advice.rejected.append({"round": self.advice.rounds, "statement": statement, "why": why})

    def _changed(self, old: str | None, new: str | None, reason: str) -> None:
        self.advice.changes.append({"round": self.advice.rounds, "old": old, "new": new, "rationale": reason})

    def _formalised(self) -> bool:
        prompt, form = prompts.formalise(self.question.stated), schemas.formalise(bool(self.question.stated.figure))
        while not self._exchange(prompt, form, self._take_formalisation):
            if not self.advice.next_round(self.rounds):
                return False
        return True

    def _take_formalisation(self, reply: dict[str, Any]) -> bool:
        stated, goals = self.question.stated, strings(reply, "goal_cdl", 1)
        if not goals:
            raise Malformed('it has no "goal_cdl"')
        drawn = {key: reply[key] for key in FIGURE_KEYS if reply.get(key)}
        if stated.figure and drawn and drawn != stated.figure:
            self._reject("the figure", "the figure is the user's, and stays as it is")
        givens = [*strings(reply, "text_cdl"), *strings(reply, "image_cdl")]
        before, self.formal = self.formal, replace(stated, figure=stated.figure or drawn, goal=goals[0]).plus(givens)
        if before.goal:
            old, new = (*before.givens, before.goal), (*self.formal.givens, self.formal.goal)
            for statement in dict.fromkeys((*old, *new)):
                if (statement in old) != (statement in new):
                    gone, come = (statement, None) if statement in old else (None, statement)
                    self._changed(gone, come, "after the filter's objections")
            self.settler.reread(before, self.formal)
        faults = rejections(self.formal, self.theory, self.timeout, exempt=stated.givens)
        if not self.formal.figure:
            faults.append(Rejection("the figure", 'there is none; give a "sketch"'))
        if asks_nothing(self.formal.goal):
            faults.append(Rejection(self.formal.goal, "the goal must name a quantity or a variable"))
        for fault in faults:
            self._reject(*fault)
        return not faults

    def _repair(self, conflict: Sequence[str], reply: dict[str, Any]) -> bool:
        reason, changes = rationale(reply), reply["changes"]
        if not isinstance(changes, list) or not all(_is_change(change) for change in changes):
            raise Malformed('"changes" must be a list of objects, each with "old" and "new"')
        if not 0 < len(changes) <= len(conflict):
            raise Malformed(f'"changes" must hold from 1 to {len(conflict)} changes')
        for key in (*FIGURE_KEYS, "text_cdl", "image_cdl", "goal_cdl", "hypotheses"):
            if key in reply:
                self._reject(key, "in a conflict, statements can only be changed or deleted")
        sources = self.formal.sources(self.theory)
        for change in changes:
            seen = next((s for s in conflict if s.replace(" ", "") == change["old"].replace(" ", "")), None)
            if seen is None or sources.get(seen) not in self.formal.givens:
                self._reject(change["old"], "it is not a statement of the conflict")
            else:
                self._amend(sources[seen], seen, (change["new"] or "").strip() or None, reason)
        return True

    def _amend(self, old: str, seen: str, new: str | None, reason: str) -> None:
        rest = self.formal.less([old])
        amended = rest.plus([new] if new else [])
        faults = rejections(amended, self.theory, self.timeout, exempt=rest.givens)
        if faults or new in (old, seen):
            self._reject(new or seen, faults[0].why if faults else "it is no change")
        elif new and not is_amendment(seen, new):
            self._reject(new, "it keeps nothing of the old statement, and so would be an addition")
        else:
            self.formal, self.kept, self.drawing = amended, [], Drawing()
            self._changed(seen, new, reason)
            self.settler.amendments.append((old, new))

    def _suggest(self, reply: dict[str, Any]) -> bool:
        reason = rationale(reply)
        hypotheses, lines = (strings(reply, key, schemas.MOST_SUGGESTIONS) for key in ("hypotheses", "constructions"))
        if not hypotheses and not lines:
            raise Malformed("it suggests nothing")
        if hypotheses:
            self._suppose(hypotheses, reason)
        if lines:
            self._draw(lines)
        return True

    def _draw(self, texts: Sequence[str]) -> None:
        before = len(self.drawing.drawn)
        for fault in self.drawing.add(texts, Interpretation(self._working().problem(), self.theory), self.timeout):
            self._reject(*fault)
        self.advice.constructions += map(str, self.drawing.drawn[before:])

    def _suppose(self, texts: Sequence[str], reason: str) -> None:
        judge, givens = Judge(self.formal, self.theory, self.timeout), self.formal.sources(self.theory)
        for text in texts:
            kept = [hypothesis.statement for hypothesis in self.kept]
            if text in (*kept, *givens):
                self._notes.append((text, "The solver has it already."))
                continue
            hypothesis = judge.judge(text, kept)
            self.kept += [hypothesis] * (hypothesis.standing in KEPT)
            self._note_hypothesis(hypothesis, reason)

    def _note_hypothesis(self, hypothesis: Hypothesis, reason: str) -> None:
        statement, standing, why, _ = hypothesis
        self._notes.append((statement, why))
        entry = {"round": self.advice.rounds, "statement": statement, "standing": standing, "why": why}
        self.advice.hypotheses.append(entry | {"rationale": reason})

    def _dropped_hypotheses(self, result: Result) -> bool:
        """A conflict that needs a hypothesis is no reason to change a given."""
        guilty = [h for h in self.kept if h.statement in result.conflict]
        for hypothesis in guilty:
            self.kept.remove(hypothesis)
            self._note_hypothesis(hypothesis._replace(standing="refuted", why=result.message), "")
        return bool(guilty)

    def fall_back_on_words(self) -> None:
        self.conversation.begin(prompts.SYSTEM)
        self._fall_back(without_choices(self.question.text)[0])

    def _fall_back(self, text: str = "") -> None:
        for prompt in (prompts.fallback(text), prompts.ANSWER) if self.limits.fallback else ():
            if self._exchange(prompt, schemas.FALLBACK, self._take_answer):
                return

    def _take_answer(self, reply: dict[str, Any]) -> bool:
        self.advice.unverified = unverified(reply)
        return True


def _is_change(change: object) -> bool:
    return (
        isinstance(change, dict) and isinstance(change.get("old"), str) and isinstance(change.get("new", 0), str | None)
    )
