"""The statement of a problem with a figure: its own words where they are fit to print, and every given."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from ..givens.wording import Wording, polygon_name
from ..language.errors import InputError
from ..language.phrases import POLYGONS, capitalised, series
from ..language.terms import Comparison, Fact, Statement, quantities
from ..meaning.interpretation import Interpretation
from ..proof.record import BY_COORDINATES, Result
from ..proof.steps import parse_conclusion
from .incidences import on_circles, on_lines, outline_of
from .printed import as_printed

_CENTRE = "IsCentreOfCircle"
_SHORT = 4  # clauses that one sentence can hold
_PLURALS = {
    r"(\w) is the midpoint of (\w\w)": "{} are the midpoints of {}",
    r"(\w\w) touches the circle at (\w)": "{} touch the circle at {}",
    r"(\w\w) is a diameter": "{} are diameters",
    r"(\w\w) is a diameter of the circle": "{} are diameters of the circle",
}
# The marks of a dataset's generated text, of clauses that draw, and of the problem language.
_UNFIT = re.compile(r"^As shown in the diagram,|[a-z][A-Z]\w*\(|\\|\b[A-Z] [A-Z]\b|\bline [A-Z]+ ?[,;.]|[A-Z]\([-0-9]")


def statement_of(setting: Interpretation, result: Result, wording: Wording) -> str:
    points = _points_that_matter(setting, result)
    text = as_printed(setting.problem.wording)
    if text and not _UNFIT.search(text) and (stated := _stated_in_words(setting)) is not None:
        told = set(re.findall(r"(?<![\w∠△])(?<![Aa]ngle )[A-Z]\b", text))
        circles = () if re.search("[Cc]ircle|⊙", text) else on_circles(setting, wording, points)
        clauses = [*circles, *on_lines(setting, points, told), *_givens(setting, wording, stated)]
        if not clauses:
            return text
        rest = re.sub(r"^(In the (figure|diagram)|As shown)( below| above)?, ", "", text)
        return f"In the figure, {series(_merged(clauses))}. {capitalised(rest)}"
    return _written(setting, wording, points)


def _written(setting: Interpretation, wording: Wording, points: Collection[str]) -> str:
    goal = wording.item(setting.goal)
    asked = "prove that" if isinstance(setting.goal, Fact | Comparison) else "find"
    asked += " the measure of" * bool(re.fullmatch(r"(major )?arc \w+", goal)) + f" {goal}"
    givens = list(_givens(setting, wording))
    placed = _merged([*on_circles(setting, wording, points), *on_lines(setting, points)])
    shapes = [given for given in givens if re.match(r"△?[A-Z]{3,} is ", given)]
    rest = [given for given in givens if given not in shapes]
    facts = [given for given in rest if re.search(r"(?<![a-z] )\b[A-Z]+ (is|bisects|touches) ", given)]
    rest = [given for given in rest if given not in facts]
    opening, facts = _opening(setting, shapes), _merged(facts)
    if opening.startswith("In △"):
        facts = [re.sub(rf"(?<=centre|ntroid) of △[{opening[4:]}]{{3}}$", "", fact) for fact in facts]
    first = [*shapes, *placed, *facts]
    if first and opening != "In the figure" and re.match(r"[A-Z](,| and) ", first[0]):
        first[0] = "points " + first[0]  # or they would run on from the polygon's letters
    if len(first) + len(rest) <= _SHORT or not first or not rest:
        return f"{opening}, {series(first + rest)}. {capitalised(asked)}." if first + rest else f"{opening}, {asked}."
    if len(first) > _SHORT and facts and len(first) > len(facts):
        described = f"{series(first[: -len(facts)])}. {capitalised(series(facts))}"
    else:
        described = series(first)
    return f"{opening}, {described}. Given that {series(rest)}, {asked}."


def _merged(clauses: list[str]) -> list[str]:
    """Clauses of one form as one: D and E are the midpoints of AB and AC."""
    for one, many in _PLURALS.items():
        if len(alike := [found for clause in clauses if (found := re.fullmatch(one, clause))]) > 1:
            together = many.format(*map(series, zip(*(found.groups() for found in alike), strict=True)))
            gone = [found[0] for found in alike[1:]]
            clauses = [together if clause == alike[0][0] else clause for clause in clauses if clause not in gone]
    return clauses


def _opening(setting: Interpretation, shapes: list[str]) -> str:
    outline = outline_of(setting)
    if not outline or any(len(outline) > 3 or set(outline) <= set(shape.partition(" ")[0]) for shape in shapes):
        return "In the figure"
    return f"In {polygon_name(outline)}" if len(outline) == 3 else f"In {POLYGONS[len(outline)]} {outline}"


def _givens(setting: Interpretation, wording: Wording, stated: Collection[object] = ()) -> Iterator[str]:
    """Each once, however often it is written. Those that are `stated` are left out."""
    seen, said = set(stated), []
    for text, given in setting.givens.items():
        if given[0] != _CENTRE and _key(setting, given) not in seen:
            seen.add(_key(setting, given))
            said.append(setting.said(text))
    if not stated:
        said += [wording.statement(c) for c in setting.conditions if isinstance(c, Comparison) and c.sign == "="]
    yield from dict.fromkeys(said)


def _key(setting: Interpretation, given: Statement) -> object:
    named = setting.names.statement(given) or given
    return frozenset(named[1:]) if named[0] == "=" else named


def _stated_in_words(setting: Interpretation) -> set[object] | None:
    """The givens that the problem's text states. None unless it is understood, and says nothing else."""
    problem = setting.problem
    own = {_key(setting, given) for text, given in setting.givens.items()}
    if problem.goal in dict(problem.origins):  # the problem was read from it
        forms = dict(problem.origins)
        return {_key(setting, g) for text, g in setting.givens.items() if setting.sources.get(text) in forms} | {None}
    from ..readers.words.reading import read_words  # the grammar is slow to compile

    with suppress(InputError):
        bare = type(problem)(problem.construction, (), "", sketch=problem.sketch)
        read = Interpretation(read_words({}, problem.wording, bare), setting.theory)
        stated = {_key(setting, given) for given in read.givens.values() if given[0] != _CENTRE}
        goals = [g if isinstance(g, Fact | Comparison) else Comparison("=", g, g) for g in (read.goal, setting.goal)]
        if stated <= own and _key(setting, goals[0]) == _key(setting, goals[1]):
            return stated | {None}
    return None


def _points_that_matter(setting: Interpretation, result: Result) -> set[str]:
    """Those that the problem or its proof speaks of."""
    everything = set(setting.figure.incidence.points)
    if not result.steps or result.method == BY_COORDINATES:
        return everything
    items = [
        setting.goal,
        *setting.givens.values(),
        *(s for step in result.steps for s in parse_conclusion(step.conclusion)),
    ]
    named = [item.points for item in items if isinstance(item, Fact)]
    named += [quantity.points for item in items for quantity in quantities(item)]
    named += [*(step.points for step in result.steps), *(made.partition("(")[2] for made in result.constructions)]
    return everything & set("".join(named))
