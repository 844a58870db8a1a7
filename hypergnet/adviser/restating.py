"""Words that the reader refuses. The model says them again in plain sentences, and the reader talks back."""

from contextlib import suppress
from typing import NamedTuple

from formalgeo.engine.saturation import saturate
from formalgeo.language.deadline import Deadline
from formalgeo.language.errors import InputError
from formalgeo.proof.record import Result
from formalgeo.prover.solver import solve_with
from formalgeo.readers.problem import Problem
from formalgeo.readers.words.pasted.discourse import unknown_words
from formalgeo.readers.words.pasted.layout import without_choices
from formalgeo.theory.library import Theory

from . import prompts, schemas
from .conversation import Conversation, Malformed
from .fidelity import departures, states_its_answer
from .record import Advice, conditional
from .wording import sentences_of


class _Request(NamedTuple):
    text: str  # the user's, or a restatement of it
    phrase: str  # the part of that to restate
    objection: str
    last: str = ""  # the try that the objection is to, unless it is to the phrase


class Restater:
    def __init__(self, conversation: Conversation, advice: Advice, theory: Theory, timeout: float) -> None:
        self.conversation, self.advice, self.theory, self.timeout = conversation, advice, theory, timeout

    def run(self, name: str, text: str, refusal: InputError, rounds: int) -> bool:
        """Whether a restatement was answered.

        One that keeps to the text, but is refused too, is restated in its turn. After any other fault the model starts
        again from the whole text. Each try is a conversation of its own, since a small model repeats what it has said.
        """
        stem = without_choices(text)[0]
        choices, request = text[len(stem) :], _after_refusal(stem, refusal)
        while True:
            self.conversation.begin(prompts.RESTATING, prompts.restating_examples())
            entry = {"round": self.advice.rounds, "phrase": request.phrase, "restated": None, "refusal": None}
            self.advice.restatements.append(entry)
            restated = ""
            try:
                entry["restated"] = said = self._ask(stem, request)
                restated = _spliced(request.text, request.phrase, said)
                result = self._answer(name, stem, restated, choices)
            except InputError as error:
                request = _after_refusal(restated, error)
            except Malformed as error:
                request = _Request(stem, stem, str(error), restated)
            else:
                self.advice.formal_problem = {"text": restated + choices}
                self.advice.conditional = conditional(result, self.advice.formal_problem, on_reading=True)
                return True
            entry["refusal"] = request.objection
            if not self.advice.next_round(rounds):
                return False

    def _ask(self, problem: str, request: _Request) -> str:
        prompt = prompts.restate(problem, request.phrase, request.objection, request.last)
        said = self.conversation.ask(prompt, schemas.RESTATE)["restated"]
        if not isinstance(said, str) or not said.strip():
            raise Malformed('"restated" must be a string of sentences')
        return said.strip()

    def _answer(self, name: str, text: str, restated: str, choices: str) -> Result:
        if faults := departures(text, restated):
            raise Malformed(" ".join(faults))
        with Deadline(self.timeout).running():
            problem = Problem.from_text(restated + choices, name)
        if not problem.questions:
            raise Malformed("It is not in plain sentences.")
        if states_its_answer(problem.questions):
            raise Malformed("It states the answer, which is the solver's to find.")
        result = solve_with(problem, self.theory, saturate, False, self.timeout)
        if result.status not in ("solved", "ambiguous"):
            raise Malformed(result.message)
        return result


def _after_refusal(text: str, refusal: InputError) -> _Request:
    """The like problem that a refusal offers is left out: a small model gives that back in place of the user's."""
    phrase, objection = text, refusal.cause
    with suppress(InputError):
        phrase = _refused_sentence(text, refusal) or text
        if len(unknown := dict.fromkeys(unknown_words(text))) > 1:
            objection += f". Do without: {', '.join(unknown)}"
    return _Request(text, phrase, objection)


def _spliced(text: str, phrase: str, said: str) -> str:
    """A model that is asked for one sentence often says the others again too."""
    before, _, after = text.partition(phrase)
    others = {*sentences_of(before), *sentences_of(after)}
    return before + " ".join(sentence for sentence in sentences_of(said) if sentence not in others) + after


def _refused_sentence(text: str, refusal: InputError) -> str | None:
    """The sentence with the refused phrase, if the reader knows every word of the others."""
    sentences = sentences_of(text)
    found = [s for s in sentences if refusal.statement and refusal.statement in " ".join(s.split())]
    return found[0] if len(found) == 1 and not unknown_words(text.replace(found[0], " ", 1)) else None
