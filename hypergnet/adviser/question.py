"""What the user asks. It has no place for an answer key, so the model cannot be shown one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from formalgeo.language.errors import InputError, LimitError
from formalgeo.language.problem import NEEDS_STATEMENTS
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.readers.alphageometry import ScriptLine, holds_scripts
from formalgeo.readers.fields import name_of, strings_under
from formalgeo.readers.files import Entry
from formalgeo.readers.problem import Problem, has_logic_forms
from formalgeo.theory.library import Theory

from .formal import ANY_GOAL, Formal
from .picture import Picture

MOST_CHARACTERS = 10_000
MOST_CHOICES = 26
_TEXT_KEYS = ("problem_text_en", "text", "problem_text")
_ANY_QUESTION = "Find x."  # stands in while the figure is read from clauses

_Keys = Mapping[object, object]


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    stated: Formal  # what the solver read by itself. Without a goal, the rest is for the model to read
    choices: tuple[str, ...] = ()
    diagram: Picture | None = None

    def __post_init__(self) -> None:
        if len(self.text) > MOST_CHARACTERS:
            raise LimitError(f"the text is longer than the limit of {MOST_CHARACTERS:,} characters")
        if len(self.choices) > MOST_CHOICES:
            raise LimitError(f"there are more than the limit of {MOST_CHOICES} choices")
        if not self.text and not self.stated.goal:
            raise InputError("there is no question: give its words, or in JSON its text, goal_cdl or logic forms")

    @property
    def is_words_alone(self) -> bool:
        return not (self.stated.figure or self.stated.givens or self.stated.goal or self.diagram)


def question_of(entry: Entry, theory: Theory, diagram: Picture | None = None) -> Question:
    """Raises InputError for a fault in what the user wrote formally, which is not the model's to mend."""
    data = entry.data
    try:
        if not isinstance(data, Mapping):
            raise data if isinstance(data, InputError) else InputError("a problem is one JSON object")
        choices = data.get("choices") or []
        if not isinstance(choices, list) or not all(isinstance(choice, str | int | float) for choice in choices):
            raise InputError("choices must be a list of strings or numbers")
        sentences = next(filter(None, (strings_under(data, key) for key in _TEXT_KEYS)), ())
        text = ". ".join((*sentences, *strings_under(data, "clauses")))
        if isinstance(data, ScriptLine) or holds_scripts(text):
            raise InputError(NEEDS_STATEMENTS)
        stated = _whole(data, theory, bool(diagram and text)) or _part(data, theory)
        return Question(name_of(data, entry.name), text, stated, tuple(map(str, choices)), diagram)
    except InputError as error:
        raise error.within(source=entry.source) from None


def _whole(data: _Keys, theory: Theory, pictured: bool) -> Formal | None:
    """The statements that `solve` reads. Words have none if they lack a figure, are refused, or have a picture."""
    has_goal, has_forms = bool(strings_under(data, "goal_cdl")), has_logic_forms(data)
    if pictured and not (has_goal or has_forms):
        return None
    try:
        return Formal.of(Interpretation(Problem.from_dict(data), theory).problem)
    except InputError:
        if has_goal or (has_forms and not pictured):
            raise
        return None


def _part(data: _Keys, theory: Theory) -> Formal:
    """The figure and the formal givens that come with the words."""
    formal = {key: value for key, value in data.items() if key == "sketch" or str(key).lower().strip().endswith("cdl")}
    problem = Problem.from_dict(formal | {"goal_cdl": ANY_GOAL})
    for words in () if has_logic_forms(data) else (data, {**data, "problem_text_en": _ANY_QUESTION}):
        with suppress(InputError):
            drawn = Problem.from_dict(words)
            problem = replace(problem, construction=drawn.construction, sketch=drawn.sketch)
            break
    if not (problem.construction or problem.sketch):
        return Formal({}, problem.givens, "")
    return replace(Formal.of(Interpretation(problem, theory).problem), goal="")
