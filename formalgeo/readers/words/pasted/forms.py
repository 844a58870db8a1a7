"""A contest's way to ask for a whole number: "AB can be written as m/n, where …. What is m + n?"."""

import re
from typing import NamedTuple

_FORM = re.compile(
    r"""(?ix)(?:\bcan\s+be\s+(?:written|expressed)\s+(?:uniquely\s+)?(?:as|in\s+the\s+form)|\b(?:is\s+of|has)\s+the\s+form
    |\bis\s+equal\s+to|\bis|\bequals|=)(?P<form>(?:(?!\bis\b|=|\.\s)[^?]){3,60}?)[,$\s]*\b(?P<letters>
    (?:where|for|with)\b[^.?]*\bintegers\b[^.?]*|in\s+(?:lowest\s+terms|simplest\s+(?:radical\s+)?form))[.,;$\s]+(?:then\s+)?(?:find|what\s+is|compute|determine)(?:\s+the\s+(?:value|sum)(?:\s+of)?)?
    (?P<asked>[^.?]{1,40})[.?$\s]*\Z"""
)
_CONDITIONS = frozenset(
    """and are is a an the of any by not no all with in has have positive integers integer relatively prime coprime
    divisible square squares squarefree free perfect lowest simplest terms form fraction common factor factors greater
    than where for radical other gcd divisor greatest""".split()
)
_REDUCED = r"(?i)relatively prime|coprime|lowest|simplest|common (?:factor|divisor)|gcd"
_SQUAREFREE = r"(?i)square|simplest"


class Written(NamedTuple):
    form: str
    asked: str


def without_form(text: str) -> tuple[str, Written | None]:
    """The text, now asking for the quantity itself."""
    found = _FORM.search(text)
    if not found or not {*re.findall(r"[a-z]{2,}", found["letters"].lower())} <= _CONDITIONS:
        return text, None
    for sign, condition in ((r"frac|/|:", _REDUCED), (r"(?:sqrt|√)\s*[({]?\s*[a-z]", _SQUAREFREE)):
        if re.search(sign, found["form"]) and not re.search(condition, found["letters"]):
            return text, None  # then the letters may have many values
    before = text[: found.start()]
    return before + "$" * (before.count("$") % 2) + " is ____.", Written(found["form"], found["asked"])
