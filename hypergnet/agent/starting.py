"""Where each kind of problem starts: a setting for the engine, or an olympiad closure."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from formalgeo import InputError
from formalgeo.givens.setting import Setting
from formalgeo.language.olympiad.script import Script
from formalgeo.language.problem import Problem
from formalgeo.meaning.realising import interpret
from formalgeo.theory.library import Theory

if TYPE_CHECKING:
    from formalgeo.olympiad.equations import Statement
    from formalgeo.olympiad.extension import Extension
    from formalgeo.prover.olympiad.naming import Naming

# What only one kind of problem needs is imported when that kind comes.


def setting_of(problem: Problem, theory: Theory, lenient: bool) -> Setting:
    """For words alone, that of their first question, on the first figure that meets them."""
    if problem.script:
        raise InputError("an olympiad problem in clauses takes no school theorems; its steps are those of its hints")
    if not problem.questions:
        return interpret(problem, theory, lenient)
    from formalgeo.meaning.bridge.setting import Bridged
    from formalgeo.prover.pasted.figures import figures_of

    if not (found := figures_of(problem.questions[0]).found):
        raise InputError("no figure was found that meets the text", source=problem.source)
    return Bridged(found[0].instance, theory, problem.name, None)


def with_own_names(setting: Setting, words: str) -> str:
    """The engine has one letter for each point, and a text may have longer names."""
    letters = getattr(setting, "letters", None)
    return letters.restored(words) if letters else words


class Closed(NamedTuple):
    """An olympiad figure, with all that follows on its own points."""

    on: Extension
    goals: list[Statement]
    naming: Naming


def closed(script: Script, seed: int = 0) -> Closed:
    from formalgeo.olympiad.closure import Closure
    from formalgeo.olympiad.extension import Extension
    from formalgeo.prover.olympiad.checking import Conjecture
    from formalgeo.prover.olympiad.naming import Naming
    from formalgeo.realisation.compass.drawing import draw

    conjecture, drawing = Conjecture.of(script), draw(script, Random(seed))
    if not drawing.holds:
        raise InputError("the goal is false in the figure of these clauses")
    naming = Naming(conjecture.points)
    closure = Closure([drawing.points[name] for name in naming.names], naming.stated(conjecture.givens))
    closure.run()
    return Closed(Extension(closure), naming.stated(conjecture.goals), naming)
