"""One verdict from those on the parts of a claim."""

from collections.abc import Callable
from dataclasses import replace

from ..proof.steps import Step
from .verdict import Status, Verdict

NOT_DERIVABLE = Verdict(
    status="not_derivable", message="The givens and the known theorems neither prove nor refute it."
)


def any_of(options: list[Verdict]) -> Verdict:
    best = min(options, key=lambda option: ("proved", "not_derivable", "refuted").index(option.status))
    if best.status == "proved" or len(options) == 1:
        return best
    reading = (" or ".join(option.reading[0] for option in options),)
    if best.status == "not_derivable":
        return replace(NOT_DERIVABLE, reading=reading)
    conflict = tuple(dict.fromkeys(given for option in options for given in option.conflict))
    return replace(_together("refuted", options), reading=reading, conflict=conflict)


def all_of(parts: list[Verdict], in_words: Callable[[str], str] = str) -> Verdict:
    """A claim of several statements is as good as the worst of them."""
    reading = tuple(text for part in parts for text in part.reading)
    for status in ("refuted", "not_derivable"):
        for part in parts:
            if part.status == status:
                blame = f"{in_words(part.reading[0])}: " if len(parts) > 1 and part.reading else ""
                return replace(part, reading=reading, message=blame + part.message)
    return parts[0] if len(parts) == 1 else replace(_together("proved", parts), reading=reading)


def _together(status: Status, parts: list[Verdict]) -> Verdict:
    steps: list[Step] = []
    for part in parts:
        shift = len(steps)
        steps += [replace(s, id=s.id + shift, premises=tuple(p + shift for p in s.premises)) for s in part.steps]
    return Verdict(
        status=status,
        message=" ".join(part.message for part in parts if part.message),
        rounded=any(part.rounded for part in parts),
        arithmetic="exact" if all(part.arithmetic == "exact" for part in parts) else "50-digit",
        steps=tuple(steps),
        assumed_rules=tuple(sorted({rule for part in parts for rule in part.assumed_rules})),
    )
