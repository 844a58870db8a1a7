"""Hints: the steps of a short checked proof that can be taken now, in the order that a policy likes them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from formalgeo.checker.verdicts import TRUE
from formalgeo.constructions.kinds import parse_construction, sentence
from formalgeo.constructions.setting import DrawnSetting
from formalgeo.coordinates.meanings import is_true
from formalgeo.coordinates.placement import Placement
from formalgeo.engine.saturation import saturate
from formalgeo.engine.state import State
from formalgeo.givens.setting import Setting
from formalgeo.givens.wording import Wording, fill
from formalgeo.language.deadline import Deadline, OutOfTime
from formalgeo.language.terms import Comparison, Fact, Quantity, Statement, evaluate, is_constant
from formalgeo.meaning.bridge.setting import Bridged
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.proof.record import BY_COORDINATES, Result
from formalgeo.prover.attempt import prove
from formalgeo.prover.searching import Fallback
from formalgeo.prover.solver import WithFallback, solve_with
from formalgeo.realisation.referee import TOLERANCE, agree

from ..search.policy import Policy
from .outline import STEP, as_hint, is_answered
from .planning import Move, moves_of, shortened
from .progress import Progress

_SHORTENING = 0.25  # of the time limit
_ALGEBRA = "No more theorems are needed: the rest is algebra."
_PROVED = "No more theorems are needed: that proves it."
_NO_PROOF = "There is no hint, since no proof was found. Solving the problem says why."
_ANGLE = re.compile(r"∠(\w{3})")


@dataclass(frozen=True)
class Hint:
    """`sentence` says what to show or draw, and why. It gives no value, so it cannot give the answer away.

    Where the network has no say, `theorem` is empty and `probability` is 1.
    """

    theorem: str
    rule: str
    points: str
    probability: float
    sentence: str
    step: str  # what `Progress.apply` and `hypergnet hint --after` take


class Hinter(NamedTuple):
    policy: Policy
    draughtsman: Fallback
    timeout: float = 60

    def __call__(self, progress: Progress) -> list[Hint]:
        """Each takes one of the proof's steps, so following them ends."""
        if progress.reached_goal:
            return []
        if progress.problem.refusal or (proof := self.proof(progress)).method == BY_COORDINATES or proof.configurations:
            told, sentences = progress._told, progress._outline(self.timeout).sentences
            return [Hint("", STEP, "", 1.0, said, f"{STEP}({told + 1})") for said in sentences[told : told + 1]]
        if not is_answered(proof):
            return []
        if proof.constructions:
            return list(_drawings(proof, progress._state.setting))[:1]
        return self._ready(progress._state, proof)

    def ending(self, progress: Progress) -> str:
        """What to say where there is no hint."""
        proof = progress._outline(self.timeout).result if progress.problem.refusal else self.proof(progress)
        if not (progress.reached_goal or is_answered(proof)):
            return _NO_PROOF
        return _PROVED if proof.answer == TRUE and progress.reached_goal else _ALGEBRA

    def proof(self, progress: Progress) -> Result:
        """On the figure as it is drawn by now, or else with the constructions that the problem needs."""
        setting, found = progress._state.setting, progress._shared
        if None not in found:
            search = WithFallback(saturate, self.draughtsman)
            found[None] = solve_with(progress.problem, setting.theory, search, progress._lenient, self.timeout)
        if (key := (setting, self.draughtsman)) not in found:  # each network has its own draughtsman
            proof = found[None]
            if isinstance(setting, DrawnSetting):
                with suppress(OutOfTime), (deadline := Deadline(self.timeout)).running():
                    proof = prove(setting, deadline)[1] or proof
            if proof.status == "solved" and not proof.constructions and proof.method != BY_COORDINATES:
                proof = shortened(proof, setting, self.policy, _SHORTENING * self.timeout)
            found[key] = proof
        return found[key]

    def _ready(self, state: State, proof: Result) -> list[Hint]:
        setting, ranking, found = state.setting, self.policy([state])[0], []
        figure = figure_of(setting)
        for move in moves_of(proof, setting.theory):
            rule, points, _ = move
            if state.fork().apply_at(rule, points) and _holds(move, setting, figure):
                likeliest = (pair for pair in ranking if rule in setting.theory.theorems[pair[0]])
                theorem, probability = next(likeliest, (rule.name, 0.0))
                said = _sentence(move, setting, figure, proof.values or (proof.value,))
                found.append(Hint(theorem, rule.name, points, probability, said, f"{rule.name}({points})"))
        return sorted(found, key=lambda hint: -hint.probability)


def figure_of(setting: Setting) -> Placement | None:
    """Coordinates that meet the givens. Lenient ones need not hold together, so they get none."""
    if isinstance(setting, DrawnSetting):
        return replace(setting.diagram.placement, figure=setting.figure, at=setting.diagram.at)
    if isinstance(setting, Bridged):
        return setting.placement
    return setting.referee.figure if isinstance(setting, Interpretation) and not setting.lenient else None


def _holds(move: Move, setting: Setting, figure: Placement | None) -> bool:
    with suppress(KeyError, ArithmeticError):  # a user's predicate has no meaning on coordinates
        named = filter(None, map(setting.names.statement, move.conclusions))
        return figure is None or all(is_true(figure, statement, TOLERANCE) for statement in named)
    return True


def _sentence(move: Move, setting: Setting, figure: Placement | None, answers: Sequence[float | None]) -> str:
    def gives_value(statement: Statement) -> bool:
        """An angle sum's 180° is told, unless that is the answer."""
        if not isinstance(statement, Comparison) or statement.sign != "=" or not is_constant(statement.right):
            return False
        value = evaluate(statement.right)
        return isinstance(statement.left, Quantity) or any(agree(value, answer or 0.0) for answer in answers)

    wording, reason = Wording(setting, directed=False), fill(move.rule.says, move.rule.parameters, move.points)
    told = [statement for statement in move.conclusions if not gives_value(statement)] or move.conclusions[:1]
    verb = "Show that" if isinstance(told[0], Fact) else "Write"
    written = (wording.statement(s) if isinstance(s, Fact) else wording.comparison(s) for s in told)
    said = as_hint(" and ".join(written), reason, gives_value(told[0]), verb)
    # The engine's angles are directed, and a person reads three letters as the smaller angle.
    return _ANGLE.sub(lambda angle: "reflex " * _is_reflex(angle[1], figure) + angle[0], said)


def _is_reflex(angle: str, figure: Placement | None) -> bool:
    return figure is not None and set(angle) <= figure.at.keys() and bool(figure.angle(angle) > 180.01)


def _drawings(proof: Result, setting: Setting) -> Iterator[Hint]:
    drawn = [made[:2] for made in setting.diagram.drawn] if isinstance(setting, DrawnSetting) else []
    for made in map(parse_construction, proof.constructions):
        if made[:2] not in drawn:
            said = sentence(made, setting.centres().get(made.points[0], ""))
            yield Hint("", made.kind, made.points, 1.0, f"{said}.", str(made))
