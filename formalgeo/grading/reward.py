"""The reward of `mark`, for a batch of completions, as TRL's GRPOTrainer asks for it."""

import json
import re
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from ..api import RuleFiles, as_theory, mark
from ..language.errors import InputError
from ..language.storage import parse_json

_COLUMN = "problem"
_LOADING = 60.0  # seconds for a problem


class Reward:
    """A reward function: `GRPOTrainer(model, reward_funcs=formalgeo.Reward(), ...)`.

    The problem is in the dataset's `column`. By default that is `problem`, and without one the prompt is the problem.
    With `after`, such as "</think>", only what follows the last of these is marked, and a completion with none gets 0.
    So does one that is not marked within `timeout` seconds. A problem with no known answer gives None.
    """

    def __init__(
        self, column: str | None = None, *, after: str = "", timeout: float = 10, rules: RuleFiles = ()
    ) -> None:
        if not timeout > 0:
            raise InputError("timeout is a number of seconds above 0")
        self.column, self.after, self.timeout = column, after, timeout
        self.rules = [rules] if isinstance(rules, str | PathLike) else list(rules)
        self.__name__ = "formalgeo"  # in the trainer's logs
        as_theory(self.rules)  # a faulty rule file is told now, and not in the first step

    def __call__(
        self, prompts: Sequence[Any] | None = None, completions: Sequence[Any] = (), **columns: Any
    ) -> list[float | None]:
        groups: dict[str, tuple[Any, list[int]]] = {}
        for place, problem in enumerate(self._problems(prompts, columns, len(completions))):
            groups.setdefault(json.dumps(problem, default=repr), (problem, []))[1].append(place)
        rewards: list[float | None] = [None] * len(completions)
        for problem, places in groups.values():  # by problem, so that each is loaded once however large the batch
            if self._can_judge(problem):
                for place in places:
                    solution = self._solution(completions[place])
                    rewards[place] = mark(problem, solution, timeout=self.timeout, rules=self.rules).reward
        return rewards

    def _problems(self, prompts: Sequence[Any] | None, columns: Mapping[str, Any], count: int) -> list[Any]:
        column = self.column or (_COLUMN if _COLUMN in columns else "prompt")
        cells = prompts if column == "prompt" else columns.get(column)
        if cells is None:
            raise InputError(f"the dataset has no column '{column}' to take the problems from")
        if isinstance(cells, str | Mapping) or len(cells) != count:
            raise InputError(f"'{column}' must be a list with one problem for each completion")
        return list(map(_problem_in, cells))

    def _can_judge(self, problem: Any) -> bool:
        blank = mark(problem, "", timeout=max(self.timeout, _LOADING), rules=self.rules)
        return blank.status == "marked" and blank.answer is not None

    def _solution(self, completion: Any) -> str:
        text = "\n\n".join(_said_by("assistant", completion))
        if not self.after:
            return text
        _, found, rest = text.rpartition(self.after)
        return rest if found else ""


def _problem_in(cell: Any) -> Any:
    """A string is the problem's words or its JSON, and never the name of a file."""
    if isinstance(cell, str) and re.match(r'\s*\{\s*"', cell):
        try:
            cell = parse_json(cell, "")
        except InputError:
            return {}
    if isinstance(cell, Mapping):  # a dataset gives every row the keys of all rows
        return {key: value for key, value in cell.items() if value is not None}
    if isinstance(cell, str | list | tuple):
        return {"text": "".join(_said_by("user", cell)[-1:])}  # earlier turns are worked examples
    return {}


def _said_by(role: str, conversation: Any) -> list[str]:
    if isinstance(conversation, str):
        return [conversation]
    messages = conversation if isinstance(conversation, list | tuple) else [conversation]
    return [_text_of(m.get("content")) for m in messages if isinstance(m, Mapping) and m.get("role", role) == role]


def _text_of(content: Any) -> str:
    """A message's content is text, or a list of parts, of which some are pictures."""
    if isinstance(content, list | tuple):
        return "\n".join(_text_of(part.get("text")) for part in content if isinstance(part, Mapping)).strip()
    return content if isinstance(content, str) else ""
