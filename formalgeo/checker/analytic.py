"""Checking a proof by coordinates: the description is translated anew, and each step is made again by its rule."""

from collections.abc import Sequence

from ..cartesian import equations as named
from ..cartesian.equations import WHERE, Equation, write, write_steps
from ..cartesian.inequalities import add_up, by_factors, contradiction, opposite, whole_number
from ..cartesian.placing import stand_in
from ..cartesian.polynomials import Unsound
from ..cartesian.rules import Rules
from ..cartesian.symbols import Symbol
from ..cartesian.translation import Translation
from ..coordinates.instance import Instance
from ..exact.numbers import Rejected
from ..language.deadline import check_time
from ..language.description import Description
from ..proof.steps import Step

_NEED_NO_FIGURE = (named.SUBSTITUTION, named.ROOT, named.TANGENTS, named.SUM)


def check_by_coordinates(instance: Instance, answer: str, steps: Sequence[Step]) -> None:
    """Raises Rejected unless the steps prove the answer, and read from the figure only what is so there."""
    if not instance.meets_givens():
        raise Rejected("the figure does not meet the givens")
    if not replayed(instance, answer, steps)[0].is_borne_out(answer):
        raise Rejected("the answer is not so in the figure")


def check_refutation(description: Description, conflict: Sequence[str], steps: Sequence[Step]) -> None:
    """Raises Rejected unless the steps prove that no figure meets the givens that have these words."""
    if not {*conflict} <= {given.words for given in description.givens}:
        raise Rejected("its conflict is not among the givens")
    replayed(stand_in(description, conflict), None, steps)


def replayed(instance: Instance, answer: str | None, steps: Sequence[Step]) -> tuple[Rules, dict[int, Equation]]:
    """With the equation that each step makes. With no answer, the steps are to end in a contradiction."""
    if not steps or steps[-1].rule != named.CONCLUSION:
        raise Rejected("the proof has no conclusion")
    axis = next((step.points.split() for step in steps if step.rule == named.PLACING), [])
    step = steps[0]
    try:
        replay = _Replay(Rules(Translation(instance, tuple(axis), blind=answer is None)), answer)
        for step in steps:
            check_time()
            replay.made[step.id] = replay.make(step)
        again = write_steps(replay.rules.ring, replay.made[step.id])
    except Unsound as error:
        raise Rejected(f"step {step.id}: {error}") from None
    for place, step in enumerate(steps):
        if place >= len(again) or step != again[place]:
            raise Rejected(f"step {step.id} is not what its rule gives")
    return replay.rules, replay.made


class _Replay:
    def __init__(self, rules: Rules, answer: str | None) -> None:
        self.rules, self.answer = rules, answer
        self.made: dict[int, Equation] = {}
        self.starts: dict[tuple[str, str], list[Equation]] = {}
        for equation in rules.translation.equations:
            self.starts.setdefault((equation.rule, equation.points), []).append(equation)

    def make(self, step: Step) -> Equation:
        rules, text = self.rules, step.conclusion.partition(WHERE)[0]
        if any(premise not in self.made for premise in step.premises):
            raise Unsound("it rests on a step that is not before it")
        premises = [self.made[premise] for premise in step.premises]
        if step.rule in named.STARTS:
            return self.start(step, text, premises)
        if step.rule == named.CONCLUSION:
            return contradiction(rules, premises) if self.answer is None else rules.conclude(premises, self.answer)
        if self.answer is None and step.rule not in _NEED_NO_FIGURE:
            raise Unsound("that rule needs a figure")
        symbols = list(map(self.symbol, step.points.split())) if step.rule in (named.SUBSTITUTION, named.ROOT) else []
        match step.rule, premises:
            case named.LET, _:
                return rules.let(step.points, text.partition(" = ")[2])
            case named.SUM, _:
                return add_up(rules, premises, step.points, text)
            case named.SIGN, _:
                return by_factors(rules, premises, text)
            case named.OPPOSITE, [premise]:
                return opposite(rules, premise, step.points)
            case named.WHOLE_NUMBER, _:
                return whole_number(rules, premises)
            case named.SUBSTITUTION, [into, *others] if len(others) == len(symbols) > 0:
                for used, symbol in zip(others, symbols, strict=True):
                    into = rules.substitute(into, used, symbol)
                return into
            case named.ROOT, [equation, *others] if len(premises) == len(symbols):
                pairs = list(zip(others, symbols[1:], strict=True))
                return rules.root(equation, symbols[0], text.partition(" = ")[2], pairs)
            case named.TANGENTS, [equation, _]:
                return rules.tangents(equation)
            case named.ANGLE, [naming, solved]:
                return rules.angle(naming, solved, text)
        raise Unsound("there is no such rule, or it has the wrong premises")

    def start(self, step: Step, text: str, premises: list[Equation]) -> Equation:
        unused = self.starts.get((step.rule, step.points), [])
        for equation in unused:
            if write(self.rules.ring, equation)[0] == text and list(equation.premises) == premises:
                unused.remove(equation)
                return equation
        raise Unsound("the description does not say that")

    def symbol(self, name: str) -> Symbol:
        if name not in self.rules.ring.named:
            raise Unsound(f"{name[:40]} has no meaning")
        return self.rules.ring.named[name]
