"""Where in a user's own text a refusal points."""

import re
from difflib import SequenceMatcher

from formalgeo import InputError
from formalgeo.language import limits
from formalgeo.language.letters import unstyled

from .messages import Failure, Posed, Span

_QUOTED = re.compile(r"(?<!\w)'(.+?)'(?!\w)")
_LIKE = 0.6  # of a phrase's characters; the reader quotes it after its own tidying
_WITH_A_SKETCH = "AB = AC. ∠BAC = 38°. D is the midpoint of BC. Find ∠ADB."


def refusal(error: InputError, posed: Posed) -> Failure:
    text = unstyled(posed.text)
    span = _found(unstyled(error.statement), text)
    focus = None
    if span and (quoted := _QUOTED.search(error.cause)) and (within := _found(quoted[1], text[slice(*span)])):
        focus = span[0] + within[0], span[0] + within[1]
    wording = error.wording or (_WITH_A_SKETCH if span and posed.sketch else None)
    return Failure(message=str(InputError(error.cause, error.statement)), span=span, focus=focus, wording=wording)


def _found(phrase: str, text: str) -> Span | None:
    if not phrase or len(text) > limits.TEXT_CHARACTERS:
        return None
    if whole := re.search(r"(?<!\w)" + r"\s+".join(map(re.escape, phrase.split())) + r"(?!\w)", text, re.IGNORECASE):
        return whole.span()
    anchor = SequenceMatcher(None, phrase, text, autojunk=False).find_longest_match()
    start = max(0, anchor.b - 2 * anchor.a)
    near = text[start : anchor.b + 2 * (len(phrase) - anchor.a)]
    blocks = [b for b in SequenceMatcher(None, phrase, near, autojunk=False).get_matching_blocks() if b.size > 1]
    if sum(block.size for block in blocks) < _LIKE * len(phrase):
        return None
    return start + blocks[0].b, start + blocks[-1].b + blocks[-1].size
