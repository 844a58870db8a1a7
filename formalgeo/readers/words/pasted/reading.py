"""A text with no figure, as the questions that it asks."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice, pairwise, takewhile

from ....language import limits
from ....language.description import Description, Question, Rounding
from ....language.errors import InputError, LimitError
from ....language.terms import Term, quantities
from ....language.writer import write_term
from ...notation import NUMBER, UNIT
from . import vocabulary  # noqa: F401
from .analogies import spelt_out
from .arithmetic import over, times
from .chart import Chart, Word
from .claiming import each_way
from .discourse import Discourse, unknown_words
from .finishing import complete, described
from .forms import Written, without_form
from .instructions import Instructions, instructions_in, refuse_solids
from .layout import parts_of, without_choices
from .lexing import unit_of, words_of
from .mensuration import formula
from .saying import Passage, say
from .scene import Goal, Scene
from .sense import resolve
from .senses.shapes import SIDES
from .sizes import amount_of
from .spelling import mended
from .stories.telling import told_as_a_story
from .things import DEGREES, Amount, Impossible, Misfit, Misnamed, members
from .tidying import tidied, without_remarks
from .values import unit_size
from .wordings import wording_for

MOST_CASES = 64
_TOO_MANY_CASES = f"the text leaves more than {MOST_CASES} cases open; name the points, and say which is which"
_NO_FIGURE = "no figure can be as the text says"
_MOST_RIVALS = 10
_NEEDS_ITS_PICTURE = "the text needs its picture, which is missing; add it, or say in words what it shows"


def read_pasted(text: str) -> tuple[Question, ...]:
    """The text is read as it stands. Only if that fails are remarks passed over and slips mended, each with a note."""
    if len(text) > limits.TEXT_CHARACTERS:
        raise LimitError(f"the text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters")
    refuse_solids(text)
    text = spelt_out(tidied(text))
    try:
        return _read(text, ())
    except LimitError:
        raise
    except InputError:
        problem, remarks = without_remarks(text)
        slips = {word: meant for word in unknown_words(problem) if (meant := mended(word.lower())) != word.lower()}
        if not (remarks or slips):
            raise
    notes = [f'"{remark}" is passed over, as no part of the problem' for remark in remarks]
    notes += [f'"{word}" is taken for "{meant}"' for word, meant in slips.items()]
    return _read(re.sub("[A-Za-z]+", lambda word: slips.get(word[0], word[0]), problem), tuple(notes))


def _read(text: str, notes: tuple[str, ...]) -> tuple[Question, ...]:
    stem, choices = without_choices(text)
    stem, written = without_form(stem)
    questions: list[Question] = []
    for label, part in (way for whole in parts_of(stem) for way in each_way(*whole)):
        told = instructions_in(part)
        try:
            questions += _questions(told, label, choices, notes)
        except LimitError:
            raise
        except InputError as error:
            raise _with_advice(error, told) from None
    if written and len(questions) > 1:
        raise InputError("only one answer can be written in that form", written.form)
    return (replace(questions[0], form=_form(written)),) if written else tuple(questions)


def _with_advice(error: InputError, told: Instructions) -> InputError:
    if told.pictured:
        return InputError(f"{error.cause}. Perhaps {_NEEDS_ITS_PICTURE}", error.statement, wording=error.wording)
    return InputError(error.cause, error.statement, wording=error.wording or wording_for(error.statement, told.text))


def _form(written: Written) -> tuple[Term, Term]:
    form, asked = (_formula(Scene(), text) for text in written)
    if form is None or asked is None or not {*quantities(asked.term)} <= {*quantities(form.term)}:
        raise InputError("this form of the answer is not understood; ask for the value itself", written.form.strip())
    return form.term, asked.term


def _questions(told: Instructions, label: str, choices: dict[str, str], notes: tuple[str, ...]) -> Iterator[Question]:
    try:
        words = words_of(told.text)
        passages, doubtful = _passages(words, told)
        if not (scenes := list(_cases(passages, words, told))):
            raise InputError(_NO_FIGURE)
    except InputError as refusal:
        scenes, doubtful = _story(told, refusal), False
    if len(scenes) > MOST_CASES:
        raise LimitError(_TOO_MANY_CASES)
    if not scenes:
        raise InputError(_NO_FIGURE)
    goals, first = [_goals(s) for s in scenes], scenes[0]
    if not goals[0]:
        raise InputError("the text asks for nothing; end it with a question such as 'Find AB' or 'Prove that AB = CD'")
    for s in scenes:
        s.conventions = (*notes, *s.conventions)
        if told.quotes:
            s.assume("roots and trigonometric ratios are kept exact")
    for alike in zip(*goals, strict=True):
        wanted, words_asking = alike[0].thing, alike[0].words
        unit = _unit(first, wanted, told) if isinstance(wanted, Amount) else ""
        try:
            cases = [_description(s, goal, unit, told) for s, goal in zip(scenes, alike, strict=True)]
        except Misfit as misfit:
            raise InputError(str(misfit), words_asking) from None
        unit = first.recall(("unit", wanted)) or unit  # of a story's time or speed
        yield Question(
            tuple(dict.fromkeys(cases)),
            words_asking,
            label=label,
            unit=unit,
            rounding=_rounding(first, told, unit) if wanted else None,
            choices=_choices(first, choices, unit) if len(goals[0]) == 1 and wanted else (),
            pictured=told.pictured,
            doubtful=doubtful or any(map(_is_doubtful, scenes)),
            loosely_matched=bool(re.search("(?i)similar|congruent", told.text)),
        )


def _is_doubtful(s: Scene) -> bool:
    """Whether the reading rests on more than the plain words and the order of a polygon's vertices."""
    is_assumed = any(not convention.startswith(("the vertices of", "the ground")) for convention in s.conventions)
    return is_assumed or bool(s.recall("doubtful")) or len({goal.words for goal in s.goals}) > 1


def _story(told: Instructions, refusal: InputError) -> list[Scene]:
    """A text that has only words of geometry is no story, unless it can be read as one."""
    try:
        return told_as_a_story(told, refusal)
    except InputError as error:
        raise (error if unknown_words(told.text) or isinstance(error, LimitError) else refusal) from None


def _goals(s: Scene) -> list[Goal]:
    return [goal._replace(thing=item) for goal in s.goals for item in (members(goal.thing) if goal.thing else [None])]


def _description(s: Scene, goal: Goal, unit: str, told: Instructions) -> Description:
    wanted = None
    if isinstance(goal.thing, Amount):
        size, dimension = unit_size(s, unit).term if unit else Fraction(1), goal.thing.dimension
        wanted = over(goal.thing.term, size)
        if isinstance(size, Fraction) and size != 1 and dimension in (1, 2):
            own, name = s.unit + "²" * (dimension == 2), ("length", "area")[dimension - 1]
            law = f"1 {unit} = {write_term(size)} {own}" if size > 1 else f"1 {own} = {write_term(1 / size)} {unit}"
            name = next((f.name for key, f in s.memory if key == "formula" and f.term == goal.thing.term), name)
            term = wanted if size > 1 else times(1 / size, goal.thing.term)
            formula(s, f"{name} in {unit}", 0, law, lambda: term, term=wanted)
    return described(s, wanted, goal.claims, told.parameters)


def _scene(words: list[Word], told: Instructions, plan: tuple[int, ...]) -> Scene:
    units = [unit_of(word) for before, word in pairwise(words) if UNIT in word.kinds and _is_a_unit(before, word)]
    units = [unit for unit in units if unit not in ("unit", "units")]
    asked = (told.unit or told.step_unit).removesuffix("²")
    unit = (
        asked
        if units and asked in units
        else units[0]
        if units
        else asked
        if asked not in ("°", "rad", "hectare")
        else ""
    )
    s = Scene(plan, unit, len(set(units)) > 1, told.pi)
    counts = Counter(point for word in words for point in word.points)
    s.once_named = frozenset(point for point, count in counts.items() if count == 1)
    s.centres = frozenset(p for a, b in pairwise(words) if "centre" in a.kinds for p in b.points)
    s.kinds = frozenset().union(*(word.kinds for word in words))
    s.contacts = frozenset(_named_after(words, "contact"))
    s.ahead = tuple(b.points for a, b in pairwise(words) if len(b.points) > 2 and not a.kinds.isdisjoint(SIDES))
    s.labels = frozenset(
        b.points[0]
        for a, b, c in zip(words, words[1:], words[2:], strict=False)
        if "circle" in a.kinds and b.points and c.text in ("has", ":")
    )
    s.labels -= {point for word in words if len(word.points) > 1 for point in word.points}
    return s


def _named_after(words: list[Word], noun: str) -> Iterator[str]:
    """The P and Q of "the points of contact are P and Q"."""
    for index in (index for index, word in enumerate(words) if noun in word.kinds):
        for word in takewhile(lambda w: len(w.points) == 1 or w.kinds & {"be", ",", "and"}, words[index + 1 :]):
            yield from word.points


def _is_a_unit(before: Word, word: Word) -> bool:
    return len(word.kinds) == 1 or (not before.kinds.isdisjoint((NUMBER, ")", "-")) and word.text != "in")


def _passages(words: list[Word], told: Instructions) -> tuple[list[Passage], bool]:
    """The likeliest reading, and whether another says something else."""
    try:
        return _likeliest(words, told, unstopped=False)
    except InputError as refusal:
        if isinstance(refusal, LimitError):
            raise
        with suppress(InputError):  # a stop or a comma may be missing
            return _likeliest(words, told, unstopped=True)[0], True
        raise


def _likeliest(words: list[Word], told: Instructions, unstopped: bool) -> tuple[list[Passage], bool]:
    trial = _scene(words, told, ())
    trial.pruning = False
    readings = Discourse(words, told.text, unstopped).readings(trial)
    passages, said = next(readings), _gist(trial)
    return passages, any(_gist(trial) != said for _ in islice(readings, _MOST_RIVALS))


def _gist(s: Scene) -> set[str]:
    return {re.sub(r"#\w+", "#", repr(given.statement)) for given in s.givens}


def _cases(passages: list[Passage], words: list[Word], told: Instructions) -> Iterator[Scene]:
    """The scene, once for each way to make the choices that the text leaves open."""
    plan: tuple[int, ...] = ()
    for _ in range(8 * MOST_CASES):
        s = _scene(words, told, plan)
        try:
            for passage in passages:
                say(s, passage)
            complete(s)
            yield s
        except Impossible:
            pass
        except Misnamed as misnamed:
            s.choices = misnamed.choices
        except Misfit as misfit:
            raise InputError(str(misfit), s.words) from None
        if not (plan := s.next_plan(s.choices)):
            return
    raise LimitError(_TOO_MANY_CASES)


def _unit(s: Scene, amount: Amount, told: Instructions) -> str:
    asked = told.unit or told.step_unit
    if asked and amount.dimension in (None, unit_size(s, asked).dimension):
        return asked if amount.dimension is not None or not s.unit else ""
    if amount.dimension == 2 and asked and unit_size(s, asked).dimension == 1:
        return asked + "²"
    if told.unit and amount.dimension is not None:
        raise InputError(f"what is asked for is not measured in {told.unit}")
    return {DEGREES: "°", 1: s.unit, 2: s.unit and s.unit + "²"}.get(amount.dimension or 0, "")


def _rounding(s: Scene, told: Instructions, unit: str) -> Rounding | None:
    if (
        told.rounding is None
        or not (told.step_unit and unit)
        or told.step_unit.removesuffix("²") == unit.removesuffix("²")
    ):
        return told.rounding
    scale = over(unit_size(s, told.step_unit).term, unit_size(s, unit).term)
    return Rounding(told.rounding.step * scale) if isinstance(scale, Fraction) else told.rounding


def _choices(s: Scene, choices: dict[str, str], unit: str) -> tuple[tuple[str, Term], ...]:
    """Those that are numbers. The others can be no answer of ours."""
    amounts = {letter: _formula(s, re.sub(r"\\q?quad|[,;.]\s*$", " ", text)) for letter, text in choices.items()}
    return tuple(
        (letter, over(amount.term, unit_size(s, unit).term) if unit and amount.dimension else amount.term)
        for letter, amount in amounts.items()
        if amount
    )


def _formula(s: Scene, text: str) -> Amount | None:
    words = [word for word in words_of(text) if word.text]
    for end, phrase in Chart(words).read("amount", 0):
        with suppress(Misfit):
            if end == len(words):
                return amount_of(s, resolve(s, phrase))
    return None
