"""A problem in words as a `Problem`, with an account of every clause."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from ...language.errors import InputError
from ...language.marks import LOOSE, SIZE_OF_ARC
from ...language.problem import ECHO, Problem
from ...language.terms import ARC, Comparison, Quantity
from ...language.writer import write, write_goal
from ...meaning.interpretation import Interpretation
from ...meaning.naming import CORNER, INTERIOR
from ...theory.library import load_theory
from ..notation import Token
from . import structure
from .clauses import ASIDE, FINDS, PROVES, Clause, clauses_of
from .equations import ROUGHLY, suit, with_arcs_as
from .remarks import DEGREES, Fault, Guess, Item, Note, Remark, Unit
from .scene import Scene
from .template import is_template
from .tokens import tokens_of

NO_GOAL = "Value(0)"
_NEEDS_FIGURE = "such a problem needs a figure: a sketch, construction_cdl, or clauses like 'line A B C'"


def read_words(data: Mapping[object, object], text: str, stated: Problem) -> Problem:
    """`stated` holds the figure, and any givens that are in the problem language."""
    tokens = tokens_of(text)
    problem = _with_figure(data, tokens, replace(stated, goal=NO_GOAL))
    # Lenient, since the faults of the figure are for the run itself to report.
    figure = Interpretation(problem, load_theory(), lenient=True)
    if not (stated.construction and data.get("problem_text_en") and is_template(text)):
        return read_in(text, Scene(figure, tokens))
    try:
        directed = replace(read_in(text, Scene(figure, tokens, template=True)), directed=True)
    except InputError:
        return read_in(text, Scene(figure, tokens))
    try:
        return replace(read_in(text, Scene(figure, tokens)), leniently=directed)
    except InputError as error:
        return replace(problem, faults=((error.statement, error.cause),), leniently=directed)


def read_in(text: str, scene: Scene) -> Problem:
    problem = scene.setting.problem
    clauses = [_as_given(clause, scene.template) for clause in clauses_of(text, scene.tokens, scene)]
    unit = _unit(clauses)
    goal, asking = _goal(clauses)
    used = [clause for clause in clauses if not clause.fault]

    def written(text: str) -> str:
        return re.sub(f"{LOOSE}(?!{SIZE_OF_ARC})", "", text) if problem.sketch else text

    origins = {written(write(given)): clause.text for clause in reversed(used) for given in clause.givens}
    givens = [written(write(given)) for clause in used for given in clause.givens]
    return replace(
        problem,
        givens=tuple(dict.fromkeys((*givens, *problem.givens))),
        goal=written(goal),
        faults=tuple((clause.text, clause.fault) for clause in clauses if clause.fault),
        guesses=tuple((clause.text, item.text) for clause in used for item in clause.items if isinstance(item, Guess)),
        notes=tuple(dict.fromkeys(note for clause in used for note in _account(clause, goal, written))),
        origins=(*origins.items(), (written(goal), asking.text)),
        unit=unit,
    )


def _account(clause: Clause, goal: str, written: Callable[[str], str]) -> Iterator[str]:
    meanings = [write(given) for given in clause.givens if given[0] not in (CORNER, INTERIOR)]
    meanings += [f"the goal {goal}"] * (clause.kind in (FINDS, PROVES))
    nothing = "no condition" if clause.kind == ASIDE else "what the figure shows"
    yield f'{ECHO}"{clause.text}" as {written(", ".join(dict.fromkeys(meanings))) or nothing}'
    yield from (item.text for item in clause.items if isinstance(item, Note))


def _with_figure(data: Mapping[object, object], tokens: Sequence[Token], problem: Problem) -> Problem:
    if problem.construction or (problem.sketch and (problem.sketch.segments or problem.sketch.circles)):
        return problem
    lines, circles = structure.strokes_in(tokens)
    if not (lines or circles):
        raise InputError(f"{_NEEDS_FIGURE}. Or else put all of the problem in its text, and give nothing beside it")
    sketched = problem.sketch and {name: [place.real, place.imag] for name, place in problem.sketch.points}
    positions = sketched or data.get("positions") or data.get("point_positions") or structure.positions_in(tokens)
    if positions:
        return replace(problem, sketch=structure.sketch_of(positions, lines, circles))
    speaks_of_arcs = any(token.kind in ("arc", "sector") for token in tokens)
    return replace(problem, construction=structure.construction_of(lines, circles, speaks_of_arcs))


def _as_given(clause: Clause, template: bool) -> Clause:
    def given(item: Item) -> Item:
        if isinstance(item, Comparison) and item.sign == ROUGHLY:
            return Fault("the solver is exact; write = if that is meant")
        if isinstance(item, Comparison) and item.sign == ">" and clause.kind == PROVES and item in clause.said:
            return Fault("a goal cannot be an inequality")
        return Fault(item.text.partition(", but")[0]) if isinstance(item, Guess) and not template else item

    said, implied = (tuple(map(given, items)) for items in (clause.said, clause.implied))
    return clause._replace(said=said, implied=implied)


def _unit(clauses: Sequence[Clause]) -> str:
    units = {item.text for c in clauses for item in c.items if isinstance(item, Unit) and item != DEGREES} - {"units"}
    if len(units) > 1:
        raise InputError(f"the text mixes the units {' and '.join(sorted(units))}; write every length in one of them")
    return "".join(units)


def _goal(clauses: Sequence[Clause]) -> tuple[str, Clause]:
    asking = [clause for clause in clauses if clause.kind in (FINDS, PROVES)]
    if len(asking) > 1:
        raise InputError("a problem has one goal; ask for each in a problem of its own", asking[1].text)
    faulty = [clause for clause in asking or clauses if clause.fault]
    if faulty:
        others = "".join(f". Also {clause.text}: {clause.fault}" for clause in faulty[:-1][:19])
        raise InputError(faulty[-1].fault + others, faulty[-1].text)
    if not asking:
        raise InputError("the text asks for nothing; end it with a goal such as 'Find AB' or 'Prove that AB = CD'")
    (clause,) = asking
    if clause.wanted is not None:
        # "Give your answer in cm" says what "Find arc AB" asks for.
        units = [item for aside in clauses if aside.kind == ASIDE for item in aside.items if isinstance(item, Unit)]
        if isinstance(clause.wanted, Quantity):
            suit(clause.wanted, units, strictly=False)
        size = SIZE_OF_ARC if not units else ARC if DEGREES in units else "LengthOfArc"
        return write_goal(with_arcs_as(size, clause.wanted)), clause
    if len(clause.said) != 1 or isinstance(claim := clause.said[0], Remark):
        raise InputError("what is to be proved must be one equation or one relation", clause.text)
    return write_goal(claim), clause
