"""A solution as sentences, each with the mood that its words give it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from ....language import limits
from .syntax import Name, Said, Span
from .tokens import IS, UNKNOWN, Word

_HANGING = ("+", "-", "*", "/", "=", "≈")


def _any_of(patterns: str) -> re.Pattern[str]:
    """The patterns are parted by semicolons. One may run on to a line that begins with |."""
    choices = (pattern.strip() for pattern in re.sub(r"\n\s*\|", "|", patterns).split(";"))
    return re.compile(rf"(?<!\S)(?:{'|'.join(choices)})(?!\S)")


# These are sought in a sentence's tokens, parted by spaces. ¬ stands for "not".
_SUPPOSES = _any_of(
    "suppose; supposing; assume; assuming; case; cases; try; trying; guess; option; possibility; imagine"
)
_CONDITIONAL = _any_of(
    "if; when; whenever; were; unless; otherwise; either; for [a-z] =; with [a-z] =; taking; test; testing"
)
_SPECIALISES = _any_of(
    """wlog; instance; example; generality; convenience; simplicity; special; we may;
    we can (?:take|choose|set|assume|pick)"""
)
_DENIES = _any_of(
    """contradict\\w*; impossible; absurd; false; reject\\w*; discard\\w*; extraneous; invalid; fails?; violat\\w*;
    nope;
    ¬ (?:\\w+ )?(?:possible|work|valid|true|allowed|exist|hold|happen|fit|satisfy|match|right|correct|so
    |the case|form|make|be|is|ok)\\b.*; no such; no good; no triangle; no solution; ruled? out;
    rules (?:\\w+ )?out; too \\w+; ✗; ❌; ✘;
    degenerate; inadmissible; nonsense; no [,.]; no$; exclude\\w*; ignore\\w*; negative"""
)
_HEDGES = _any_of(
    """¬; ≠; \\?; whether; might; could; would; maybe; perhaps; tempt\\w*; seems?; looks?; instead; rather; naive\\w*;
    mistake\\w*; wrong\\w*; incorrect\\w*; trap; estimate; roughly; e \\. g; example; general; generally; always; any;
    (?:in|for) an? (?:\\w+ )?triangle [A-Z]{3}"""
)
_CORRECTS = _any_of(
    """wait; oops; whoops; hmm+; hold on; scratch that; sorry; correction; redo; mistake; wrong; incorrect; error;
    misread; slip; actually; re(?:compute|calculate|consider|check|think); ¬ (?:be |is )?(?:right|correct);
    start (?:again|over); ^no ,; crossed out; i meant?; silly; forgot"""
)
_CHECKS = _any_of(
    "check\\w*; verif\\w*; confirm\\w*; sanity; ✓; indeed; consistent; as expected; makes sense; note; remark"
)


@dataclass(eq=False)
class Sentence:
    words: list[Word]  # the last is of no kind
    paragraph: int
    said: list[Said] = field(default_factory=list)
    hints: dict[Name, Name] = field(default_factory=dict)  # the label of each letter that has one here

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words[:-1])

    @cached_property
    def opening(self) -> int:
        """How many of its words are only the label of a part, such as (b)."""
        label = re.match(r"(?:\( )?(?:[a-h]|[iv]{1,3}) \) (?![-+*/^=])", self.text)
        return len(label[0].split()) if label else 0

    @property
    def span(self) -> Span:
        return self.words[0].start, self.words[-2].end

    @cached_property
    def supposes(self) -> bool:
        """Whether what follows may rest on something that is not so."""
        return bool(_SUPPOSES.search(re.sub("in (?:this|our|any|either) case", "", self.text)))

    @cached_property
    def is_conditional(self) -> bool:
        return bool(_CONDITIONAL.search(self.text))

    @cached_property
    def specialises(self) -> bool:
        return bool(_SPECIALISES.search(self.text))

    @cached_property
    def denies(self) -> bool:
        """Whether it turns something down, such as a supposition or a root."""
        return bool(_DENIES.search(self.text))

    @cached_property
    def hedges(self) -> bool:
        return bool(_HEDGES.search(self.text))

    @cached_property
    def corrects(self) -> bool:
        return bool(_CORRECTS.search(self.text))

    @cached_property
    def checks(self) -> bool:
        return bool(_CHECKS.search(self.text))


def sentences_of(words: list[Word]) -> Iterator[Sentence]:
    current, paragraph = list[Word](), 0
    for index, word in enumerate(words):
        after = words[index + 1] if index + 1 < len(words) else None
        if word.kind == "\n":
            hangs = bool(current) and current[-1].kind in (*_HANGING, IS, ",") and after is not None
            hangs &= bool(current) and (
                current[-1].end - current[-1].start == 1 or bool(current[-1].zone or (after and after.zone))
            )
            hangs |= bool(current and after and after.kind in ("+", "*") and after.zone)
            if hangs and (word.text != "¶" or (after and after.zone)):
                continue
        else:
            current.append(word)
        if current and word.kind in ("\n", ".", "?"):
            yield _sentence(current, paragraph)
            current = []
        paragraph += word.text == "¶"
    if current:
        yield _sentence(current, paragraph)


def _sentence(words: list[Word], paragraph: int) -> Sentence:
    """One that is too long, or too deeply nested, is left unread."""
    depths = accumulate((word.kind == "(") - (word.kind == ")") for word in words)
    if len(words) > limits.SENTENCE_TOKENS or max(depths) > limits.NESTING:
        words = [Word(UNKNOWN, "…", words[0].start, words[-1].end)] * 3
    return Sentence([*words, Word("", "", words[-1].end, words[-1].end)], paragraph)
