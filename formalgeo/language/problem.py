"""A problem as it was stated. It has no place for an answer, so the solver cannot see one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from .description import Question
from .olympiad.script import Script
from .picture import Picture
from .sketch import Sketch

ECHO = "read "  # begins each note that quotes a clause in words, and says how it was read

_TAKING = "only `solve`, `check`, `hint`, `verify` and `mark` take"
NEEDS_FIGURE = f"{_TAKING} a problem in words alone. For this, give it a sketch"
NEEDS_STATEMENTS = f"{_TAKING} an olympiad problem in clauses. For this, give a sketch and statements"


class Appearance(NamedTuple):
    """What looks so in a diagram, though nothing states it."""

    statement: str
    words: str


@dataclass(frozen=True)
class Problem:
    """The figure's statements, the givens and the goal, as text."""

    construction: tuple[str, ...]
    givens: tuple[str, ...]
    goal: str
    name: str = "problem"
    source: str = ""
    sketch: Sketch | None = None  # stands in place of `construction`
    # For a problem translated from logic forms or words, whose names may carry the marks of `marks.py`:
    faults: tuple[tuple[str, str], ...] = ()  # each form that was not understood, and why
    notes: tuple[str, ...] = ()  # what the reader took an open form to mean
    origins: tuple[tuple[str, str], ...] = ()  # each statement, and the form that it came from
    guesses: tuple[tuple[str, str], ...] = ()  # each form whose reading only a lenient run accepts, and why
    unit: str = ""  # of its lengths, if the text names one
    wording: str = ""  # the words that came with a figure, for its documents
    directed: bool = False  # whether the order of its letters has the meaning that FormalGeo gives it
    leniently: Problem | None = None  # what a lenient run reads in its place
    appearances: tuple[tuple[Appearance, ...], ...] = ()  # sets that a lenient run may assume, the likeliest first
    picture: Picture | None = None  # that it was read from
    rivals: tuple[Problem, ...] = ()  # the less likely readings of that picture, in order
    # For a problem in words alone, which has none of the above but its name and source:
    text: str = ""
    questions: tuple[Question, ...] = ()
    script: Script | None = None  # of an olympiad problem in clauses, which `text` holds as they were written

    @property
    def refusal(self) -> str:
        """Why whatever works on a figure's statements cannot take this problem, if it cannot."""
        return NEEDS_FIGURE if self.questions else NEEDS_STATEMENTS if self.script else ""
