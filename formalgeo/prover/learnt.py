"""What to tell a user whose problem has no answer: what figures show of the goal, and how far the theorems got."""

from dataclasses import replace
from fractions import Fraction

from ..engine.state import State
from ..engine.table import ONE, Form
from ..givens.wording import Wording
from ..language.phrases import is_said, measured, series
from ..language.terms import ANGLE, LENGTH, VARIABLE, Comparison, Fact, Quantity, is_constant
from ..meaning.interpretation import Interpretation
from ..proof.record import Result

_MOST_LISTED = 6


def with_measurement(result: Result, setting: Interpretation) -> Result:
    """A result with no answer, and what figures that meet the givens show of its goal."""
    from .unfixed import false_claim, left_open  # it brings in scipy, which lenient runs do without

    referee, goal, wording = setting.referee, setting.goal, setting.wording
    values, estimate = [each.value for each in referee.survey.found], None
    if referee.figure is None:
        seen = "No figure was found that meets the givens, so they may not hold together."
    elif not values:
        return result
    elif isinstance(goal, Fact | Comparison):
        if not all(values):
            return _with_limit(false_claim(result, setting, goal), result)
        seen = "It is true in each figure that was tried, but that is no proof."
    elif values[1:]:
        return _with_limit(left_open(result, setting, goal), result)
    elif not referee.survey.steady:
        return result
    else:
        estimate = round(float(f"{values[0]:.9g}"), 15) + 0.0
        size = measured(estimate, wording.unit_of(goal)).removeprefix("about ")
        seen = f"The givens appear to fix {wording.name(goal)}: it measures about {size}, which is not proved."
    return replace(result, message=f"{seen} {result.message}", estimate=estimate)


def _with_limit(explained: Result, search: Result) -> Result:
    """A search that was stopped still says what stopped it."""
    return (
        replace(explained, message=f"{explained.message} {search.message}") if search.status == "timeout" else explained
    )


def what_was_learnt(state: State) -> str:
    goal, table, wording = state.setting.goal, state.algebra.linear, Wording(state.setting)
    if isinstance(goal, Comparison) and goal.sign == "=" and (difference := table.value(state.goal.unknown)):
        gap = measured(abs(difference), wording.unit_of(goal.left))
        return f"It is false that {wording.statement(goal)}: the two sides differ by {gap}."
    if isinstance(goal, Fact | Comparison):
        sentences = [f"The known theorems do not prove that {wording.statement(goal)}."]
    else:
        sentences = [f"The known theorems give no value for {wording.name(goal)}."]
        if state.goal.unknown in table.open:
            sentences.append(f"It equals {_form(state, table.open[state.goal.unknown], wording)}.")
    if found := _found(state, wording):
        more = len(found) - _MOST_LISTED
        listed = series(found[:_MOST_LISTED] + [f"{more} more"] * (more > 0))
        sentences.append(f"They give {listed}.")
    return " ".join(sentences)


def _found(state: State, wording: Wording) -> list[str]:
    """The lengths, angles and variables that have a value, and were not given one."""
    stated = (s for s in state.setting.givens.values() if isinstance(s, Comparison) and is_constant(s.right))
    given, found = {state.setting.names.term(statement.left) for statement in stated}, []
    for unknown, term in enumerate(state.symbols.meaning):
        if isinstance(term, Quantity) and term.attribute in (LENGTH, ANGLE, VARIABLE) and term not in given:
            value = state.algebra.linear.value(unknown)
            if value is not None and not (term.attribute == ANGLE and value > 179.999) and "_" not in term.points:
                found.append(is_said(wording.name(term), measured(value, wording.unit_of(term))))
    return found


def _form(state: State, form: Form, wording: Wording) -> str:
    text = ""
    for unknown, value in sorted(form.items()):
        simple = Fraction(abs(value)).limit_denominator(100)
        size = str(simple) if abs(simple - abs(value)) <= 1e-9 * abs(value) else f"{abs(value):.6g}…"
        name = "" if unknown == ONE else wording.term(state.symbols.meaning[unknown])
        name = f"({name})" if " " in name and size != "1" else name
        text += (" − " if value < 0 else " + ") + (size if not name else name if size == "1" else f"{size}·{name}")
    return text[3:] if text[1] == "+" else "−" + text[3:]
