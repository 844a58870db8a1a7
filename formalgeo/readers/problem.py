"""The keys of a problem, handed to the reader that they call for."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from ..language import limits
from ..language import problem as language
from ..language.errors import InputError, LimitError
from ..language.parser import suggest
from .alphageometry import ScriptLine, holds_scripts, read_script
from .fields import name_of, strings_under
from .geometry3k.reading import read_logic_forms
from .illustrated import read_illustrated
from .sketches import read_sketch
from .wrapping import unwrapped

_KEYS = ("construction_cdl", "text_cdl", "image_cdl", "goal_cdl")
_FORMS = 'its words under "text", or construction_cdl, text_cdl and goal_cdl'
# What JSON and Python make of \frac, \beta, \angle or \triangle with one backslash.
_LOST_BACKSLASH = re.compile(r"[\a\x08\f][a-z]{2}|\t(?:imes|riangle|ext|heta|frac)")
_FIGURE_KEYS = ("clauses", "positions", "point_positions")
# A whole clause that draws, as in GNS's texts. Ordinary words may have one "line AB," too, so it takes two of those.
_STROKE = r"(?:^|[,;.:])\s*(?:and )?{}\s*(?=[,;.:]|and\b|$)"
_DRAWS = re.compile(
    _STROKE.format(r"(?:[Ll]ine [A-Z](?: [A-Z])+|(?:[Ll]ine |[Cc]ircle |⊙ ?|\\odot )\w lies on [A-Z ]+)")
)
_MAY_DRAW = re.compile(_STROKE.format("[Ll]ine [A-Z]{2,}"))


class Problem(language.Problem):
    """The figure's statements, the givens and the goal, as text."""

    @classmethod
    def from_dict(cls, data: object, name: str = "problem", source: str = "") -> Self:
        """Read the keys of a FormalGeo or Geometry3K problem. `name` serves when there is no `problem_id` or `id`."""
        try:
            if not isinstance(data, Mapping):
                several = "; several belong in a .jsonl file, one a line" * isinstance(data, list)
                raise InputError(f"a problem is one JSON object, with {_FORMS}{several}")
            if isinstance(data, ScriptLine):
                return cls(**vars(read_script(data["text"], name, source)))
            read = read_logic_forms if has_logic_forms(data) else _read_statements
            return cls(**vars(read(data, name_of(data, name), source)))
        except InputError as error:
            raise error.within(source=source) from None

    @classmethod
    def from_text(cls, text: str, name: str = "problem") -> Self:
        """Read a problem in words alone, as it is printed."""
        return cls.from_dict({"text": text}, name)


def _read_statements(data: Mapping[object, object], name: str, source: str) -> language.Problem:
    _check_keys(data)
    goals = strings_under(data, "goal_cdl")
    if has_picture(data):
        problem = language.Problem((), _givens(data), "", name, source)
        return read_illustrated(data, _text_of(data) or ". ".join(strings_under(data, "problem_text")), problem)
    text = "" if goals else _text_of(data)
    if not (goals or text) and set(data) <= {"text", "id", "problem_id"} and "text" in data:
        raise InputError("the text is empty")
    if not (text or set(data) & {*_KEYS, "sketch"}):
        raise InputError(f"a problem needs {_FORMS}")
    if len(goals) != 1 and not text:
        raise InputError("goal_cdl must hold one goal, such as Value(LengthOfLine(AB)), or text a problem in words")
    givens = _givens(data)
    construction = strings_under(data, "construction_cdl")
    sketch = None if data.get("sketch") is None else read_sketch(data["sketch"])
    if sketch and construction:
        raise InputError("give the figure as construction_cdl or as a sketch, not both")
    problem = language.Problem(construction, givens, "".join(goals), name, source, sketch)
    if not text:
        return replace(problem, origins=_origins(data), wording=_wording(data))
    if holds_scripts(text):
        if construction or sketch or givens:
            raise InputError("an olympiad problem in clauses is whole; give no sketch or statements beside it")
        return read_script(text, name, source)
    if not (construction or sketch or givens or _draws(data, text)):
        return _read_text_alone(text, problem)
    from .words.reading import read_words  # the grammar is slow to compile, and most problems do without it

    return read_words(data, text, replace(problem, wording=_wording(data)))


def _givens(data: Mapping[object, object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(strings_under(data, "text_cdl") + strings_under(data, "image_cdl")))


def _draws(data: Mapping[object, object], text: str) -> bool:
    return bool(any(map(data.get, _FIGURE_KEYS)) or _DRAWS.search(text) or len(_MAY_DRAW.findall(text)) > 1)


def _read_text_alone(text: str, problem: language.Problem) -> language.Problem:
    from .words.pasted.reading import read_pasted  # as slow to compile

    if len(text) > limits.TEXT_CHARACTERS:
        raise LimitError(f"the text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters")
    if lost := _LOST_BACKSLASH.search(text):
        raise InputError(r"a backslash was lost; in JSON and in Python, write \\frac for \frac", ascii(lost[0])[1:-1])
    text = text.replace("\r\n", "\n")
    return replace(problem, text=text, questions=read_pasted(unwrapped(text)))


def _origins(data: Mapping[object, object]) -> tuple[tuple[str, str], ...]:
    """A problem that was read from words and then saved says which words each statement came from."""
    origins = data.get("read_from", {})
    if not isinstance(origins, Mapping) or not all(isinstance(form, str) for form in origins.values()):
        raise InputError("read_from gives each statement the words that it was read from")
    return tuple(origins.items())


def has_picture(data: Mapping[Any, object]) -> bool:
    """Beside a figure in another form, or a goal in the problem language, a picture is not read."""
    figures = (*_FIGURE_KEYS, "sketch", "construction_cdl", "goal_cdl")
    return bool(data.get("image")) and not (has_logic_forms(data) or any(map(data.get, figures)))


def has_logic_forms(data: Mapping[object, object]) -> bool:
    return "goal_cdl" not in data and any("logic_form" in str(key).lower() for key in data)


def _text_of(data: Mapping[object, object]) -> str:
    """The problem in words. Each entry of a list is a sentence."""
    text = strings_under(data, "problem_text_en") or strings_under(data, "text")
    return ". ".join((*text, *strings_under(data, "clauses")))


def _wording(data: Mapping[object, object]) -> str:
    """Beside a goal in the problem language the text is not read, so it need not be well formed."""
    with suppress(InputError):
        sentences = strings_under(data, "problem_text_en") or strings_under(data, "text")
        text = " ".join(s if s.rstrip()[-1:] in ".?!" else f"{s.rstrip()}." for s in sentences)
        return text if len(text) <= limits.TEXT_CHARACTERS else ""
    return ""


def _check_keys(data: Mapping[object, object]) -> None:
    """A misspelt key would silently lose its statements."""
    for key in map(str, data):
        if key not in _KEYS and key.lower().strip().endswith("cdl"):
            raise InputError(f"unknown key '{key}'" + suggest(key, _KEYS))
