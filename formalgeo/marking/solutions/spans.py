"""Where in a solution a claim is shown to stand."""

import math
import re

from ...readers.words.solutions.reading import Solution
from ...readers.words.solutions.syntax import names_in
from .record import Span
from .steps import FALSE, Step

_LONGEST = 240
_INFERRING = ("so", "then", "this", "that", "which", "here", "using", "substituting")


def span_of(step: Step, earlier: list[Step], solution: Solution) -> Span:
    """A false claim takes in the words that lead up to it, since they give its reason."""
    start, end = step.span
    if step.state == FALSE and not step.follows_from:
        judged = (other for other in reversed(earlier) if other.state == FALSE or (other.certain and other.points))
        valued = (other for other in reversed(earlier) if other.draws or _has_a_number(other))
        since = max(next((other.span[1] for other in steps), 0) for steps in (judged, valued))
        at, words = solution.sentences.index(step.sentence), step.sentence.words
        before = solution.sentences[at - 1] if at else None
        if before and not step.miscalculated and (before.span[0] >= since or before.words[-2].kind == ":"):
            if before.words[-2].kind != "." or words[0].text in _INFERRING:
                words = before.words + words
        words = [word for word in words if since <= word.start < start and end - word.start <= _LONGEST]
        words = words[next((i for i, word in enumerate(words) if word.text.isalpha()), len(words)) :]
        start = words[0].start if len(words) > 2 else start
    return whole((start, end), solution)


def _has_a_number(step: Step) -> bool:
    return any(math.isfinite(value.value) and not names_in(side) for side, value in step.sides)


def whole(span: Span, solution: Solution) -> Span:
    """With the boxes, braces, commands and dollar signs that it has a part of."""
    (start, end), text = span, solution.text
    for left, right in solution.plain.boxes:
        if start < right and left < end:
            start, end = min(start, left), max(end, right)
    if re.search(r"\\[a-z]*$", text[start:end]) and (rest := re.match("[a-z]+", text[end : end + 20])):
        end += rest.end()
    while text.count("{", start, end) > text.count("}", start, end) and text[end : end + 1] == "}":
        end += 1
    if text.count("}", start, end) > text.count("{", start, end):
        start -= len(opening[0]) if (opening := re.search(r"\\[a-z]+\{$", text[max(0, start - 20) : start])) else 0
    for left, right in solution.plain.zones:
        if start < left < end < right and not text[end:right].strip("$\\)]., \n"):
            end = right
        elif left < start < right < end and not text[left:start].strip("$\\([ \n"):
            start = left
    return start, end
