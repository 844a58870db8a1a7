"""Keeps generated problems apart from each other, and from those that a solver is to be measured on."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ...language.errors import InputError
from ...language.olympiad.script import Script
from ...readers.files import Unreadable, read_problems
from .canonical import forms_in
from .families import Exercise


def _figure(form: str) -> str:
    return form.split("-")[1]


class Sieve:
    """A problem is barred if it has the figure of one that is to be measured on, whatever its goal."""

    def __init__(self, barred: Iterable[Script]) -> None:
        self._barred, self._seen, self.counts = set[str](), set[str](), Counter[str]()
        for script in barred:
            with suppress(InputError):  # one with no figure is like no generated problem
                self._barred.update(map(_figure, forms_in(script)))

    @classmethod
    def barring(cls, paths: Iterable[Path]) -> "Sieve":
        scripts = []
        for problem in (problem for path in paths for problem in read_problems(path)):
            if isinstance(problem, Unreadable):
                raise InputError(problem.message)
            if not problem.script:
                raise InputError("only a problem in clauses can be excluded", problem.name, problem.source)
            scripts.append(problem.script)
        return cls(scripts)

    def bars(self, form: str) -> bool:
        return _figure(form) in self._barred

    def passed(self, family: list[Exercise]) -> list[Exercise]:
        """The others of a family hold its founder's idea, so they go with it."""
        if self.bars(family[0]["form"]):
            self.counts["barred"] += len(family)
            return []
        kept = []
        for exercise in family:
            form = exercise["form"]
            outcome = "barred" if self.bars(form) else "repeated" if form in self._seen else "kept"
            self.counts[outcome] += 1
            self._seen.add(form)
            kept += [exercise] * (outcome == "kept")
        return kept
