"""A problem's words as a book prints them, however their mathematics was typed."""

import re
from collections.abc import Callable
from unicodedata import normalize

from ..language.formulas import SUPERSCRIPTS
from ..language.ordinary import shown
from ..readers.notation import table, without_emphasis

_SIGNS = table(
    r"""∠: \angle \measuredangle; △: \triangle \Delta \bigtriangleup \vartriangle; ⊙: \odot \bigodot; ▱: \parallelogram;
    π: \pi; α: \alpha; β: \beta; γ: \gamma; θ: \theta; φ: \phi \varphi; ω: \omega; Ω: \Omega; Γ: \Gamma; ℓ: \ell;
    °: \degree; %: \%; …: \ldots \dots \cdots; sin_: \sin; cos_: \cos; tan_: \tan;
    _∥_: \parallel; _⊥_: \perp \bot; _∼_: \sim \backsim; _≅_: \cong; _≈_: \approx; _>_: \gt; _<_: \lt; _×_: \times;
    ·: \cdot; _÷_: \div; _≠_: \ne \neq; _≤_: \le \leq; _≥_: \ge \geq; _∩_: \cap; _∈_: \in; _: \quad \qquad"""
)
_GROUP = r"\s*(?:\{([^{}]*)\}|(\w))"


def _atom(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[0-9.]+|[^\W\d]|[A-Z]+|√[0-9]+|\([^()]*\)", text) else f"({text})"


def _fraction(found: re.Match[str]) -> str:
    top, bottom = (found[2] or found[3] or "").strip(), found[4] or found[5] or ""
    fraction = (top if re.fullmatch(r"[\w.√]+", top) else _atom(top)) + "/" + _atom(bottom)
    # 3\frac{1}{2} is a mixed number, and \frac{1}{2}x is not 1/(2x).
    is_factor = re.match(r"[\w(√\\°]", found.string[found.end() :])
    return found[1] + (f"({fraction})" if is_factor else " " * bool(found[1]) + fraction)


_TYPED: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    ("[，．；：？](?![0-9])", lambda found: normalize("NFKC", found[0]) + " "),
    ("[\uff01-\uff5e]", lambda found: normalize("NFKC", found[0])),
    (r"[Δ∆] ?(?=[A-Z]{3}\b)", "△"),
    (r"\^\s*(?:\{\s*(?:\\circ|°)\s*\}|\\circ)", "°"),
    (r"\\(?:left|right|displaystyle)(?![a-z])|\\[()\[\]!]|\[/?tex\]", ""),
    (r"\\[,;: ]", " "),
    (r"(\\[A-Za-z]+|\\%)( ?)", lambda found: _SIGNS.get(found[1], found[1]) + found[2] * (found[1] not in _SIGNS)),
    (r"\\(?:text|mathrm|textrm|mathit|mathbf|textbf|textit|emph|overline|operatorname)\s*\{([^{}]*)\}", r"\1"),
    (r"\\(?:arc|overarc|overparen|wideparen|(?:overset|stackrel)\s*\{\s*\\frown\s*\})\s*\{([A-Z ]+)\}", r"arc \1"),
    (rf"\\sqrt{_GROUP}", lambda found: "√" + _atom(found[1] or found[2] or "")),
    (r"\bsqrt ?\(([^()]*)\)", lambda found: "√" + _atom(found[1])),
    (r"\^(?:\{([0-9]+)\}|([0-9]+)(?![.0-9][0-9]))", lambda found: (found[1] or found[2]).translate(SUPERSCRIPTS)),
    (r"_\{([0-9]+)\}", r"_\1"),
    (rf"([0-9]?)\\[dt]?frac{_GROUP}{_GROUP}", _fraction),
    (r"(?<=[0-9]) ?\* ?(?=[a-z√π]\b|√)", ""),
    (r"(?<=[A-Z]{2}) ?(?://|\|\|) ?(?=[A-Z]{2})", " ∥ "),
    (r"(?<=[A-Z]{2}) ?_\|_ ?(?=[A-Z]{2})", " ⊥ "),
    (r"(?<=[\w°)|]) ?([=⊥∥]) ?(?=[\w(∠△√|-])", r" \1 "),
    (r"([∠△⊙]) (?=[A-Z0-9])", r"\1"),
]
_DEEPEST = 3  # of fractions and roots inside each other


def as_printed(text: str) -> str:
    """The text itself, on one line, if it has LaTeX that is not known here."""
    plain = " ".join(text.split())
    printed = without_emphasis(plain)
    for _ in range(_DEEPEST):
        for pattern, replacement in _TYPED:
            printed = re.sub(pattern, replacement, printed)
    if "\\" in printed:
        return plain
    # A dollar sign with no partner, or one before a price, is money.
    printed = re.sub(r"\$\$?(?=[^$]*[^$\s]\$)(?![0-9][0-9.,]* [a-z]{3,} )([^$]*)\$\$?", r"\1", printed)
    return " ".join(shown(printed).split())


def as_spelt(words: str, text: str) -> str:
    """With each segment and angle the way round that the text has it."""
    written = set(re.findall("[A-Z]+", text))

    def spelt(found: re.Match[str]) -> str:
        return found[0][::-1] if found[0] not in written and found[0][::-1] in written else found[0]

    return re.sub(r"(?<=∠)[A-Z]{3}(?![\w′'])|(?<![\w′'])(?<!arc )[A-Z]{2}(?![\w′'])", spelt, words)
