"""A problem's words as a book prints them, however their mathematics was typed."""

import re
from collections.abc import Callable
from unicodedata import normalize

from ..language.formulas import SUPERSCRIPTS
from ..language.ordinary import shown
from ..readers.notation import without_emphasis
from .typesetting.source import plain

_TYPED: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"[Δ∆] ?(?=[A-Z]{3}\b)", "△"),
    (r"\bsqrt ?\((?:([0-9.]+|[a-z])\))?", lambda found: "√" + (found[1] or "(")),
    (r"\^([0-9]+)(?!\.?[0-9])", lambda found: found[1].translate(SUPERSCRIPTS)),
    (r"(?<=[0-9]) ?\* ?(?=[a-z√π]\b|√)", ""),
    (r"(?<=[A-Z]{2}) ?(?://|\|\|) ?(?=[A-Z]{2})", " ∥ "),
    (r"(?<=[A-Z]{2}) ?_\|_ ?(?=[A-Z]{2})", " ⊥ "),
    (r"(?<=[\w°)|]) ?([=⊥∥]) ?(?=[\w(∠△√|-])", r" \1 "),
    (r"([∠△⊙]) (?=[A-Z0-9])", r"\1"),
    (r"√\{([0-9.]+)\}", r"√\1"),
    (r"(?<![^\W0-9])[A-Z](?: [A-Z](?!\w))+", lambda found: found[0].replace(" ", "")),
    (r"(?<=[0-9]) (?=[w-z]\b(?!-))|(?<=(?<![0-9]) m) (?=∠)| (?=[.,?](?: |$))", ""),
    (r"(?<= [A-E]:)(?=[0-9√(])|(?<=[\w°],)(?=[A-Za-z∠△])", " "),
]


def as_printed(text: str) -> str:
    """On one line. LaTeX that is not understood is left as it was typed."""
    spaced = re.sub("[，．；：？](?![0-9])", lambda found: normalize("NFKC", found[0]) + " ", text)
    printed = plain(without_emphasis(" ".join(spaced.split())))
    for pattern, replacement in _TYPED:
        printed = re.sub(pattern, replacement, printed)
    return " ".join(shown(printed).split())


def as_spelt(words: str, text: str) -> str:
    """With each segment and angle the way round that the text has it."""
    written = set(re.findall("[A-Z]+", text))

    def spelt(found: re.Match[str]) -> str:
        return found[0][::-1] if found[0] not in written and found[0][::-1] in written else found[0]

    return re.sub(r"(?<=∠)[A-Z]{3}(?![\w′'])|(?<![\w′'])(?<!arc )[A-Z]{2}(?![\w′'])", spelt, words)
