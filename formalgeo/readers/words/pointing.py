"""The ways in which words point to a picture, each put as the grammar takes it."""

import re

from ...language.errors import InputError
from ..shown import SHADED, UNSHADED, Shown

_LETTER = r"([a-zα-ω])\b°?"
_THINGS = (
    "floor|garden|field|lawn|plot|patio|room|park|window|wall|tile|logo|design|plan|card|sign|pond|playground|stage"
)
# A sentence of these words alone says only where things lie, which the picture shows.
_INCIDENCE = re.compile(
    rf"""(?ix) (?:^|(?<=[.?]))\s* (?:(?:a|an|the|this|here|there|is|are|of|in|inside|outside|on|at|and|with|some|two|three
    |lines?|straight|segments?|chords?|secants?|circles?|circumference|points?|triangles?|quadrilateral|polygon|shape
    |sector|meet|meets|intersect|intersects|intersecting|cross|crossing|drawn|transversal|cut|by|{_THINGS})[ ,]*\b)+ \."""
)
_REWORDED = [
    (re.compile(pattern, re.VERBOSE), replacement)
    for pattern, replacement in (
        # What is left of a sentence once the instruction in it is taken out, and words that only point.
        (
            r"(?i) \b(?:round|rounded) (?:\s+(?:the|your))? (?:\s+(?:side|angle))? (?:\s+(?:measure|answer)s?)? (?=\s{4})",
            "",
        ),
        (r"\s*\n\s*(?=[A-Z][a-z])", ". "),
        (r"\s+", " "),
        (r"(?i) ^\ ?(?:q(?:uestion)?|problem|exercise)\ ?[0-9]+\b | \(hint\b[^)]*\)", ""),
        (r"(?i) ,?\ \b(?:if|when|where)\ (?:necessary|needed) | \b(?:at|on|to)\ the\ (?:right|left)\b(?!\ [at])", ""),
        (
            r"(?i) \bto\ find\ the\ indicated\ [a-z]+(?=\.) | \bfor\ the\ given\ information | \bto\ solve\ the\ problem",
            "",
        ),
        (
            r"(?i) \buse\ (?:a\ (?:calculator|proportion|pythagorean\ triple)|the\ given\ areas|trigonometry)\ to(?=\ find)",
            "",
        ),
        (
            r"(?i) \b(?:all\ )?(?:the\ )?(?:lengths|measurements|dimensions|angles)\ are\ (?:given\ )?(?:in\ degrees)?\ ?\.",
            "",
        ),
        # Datasets write LaTeX with no braces.
        (r"(\\(?:widehat|over[a-z]+))\ ((?:[A-Z]\b\ ?)+)", r"\1{\2} "),
        (r"(?<![A-Z]\ )\bA\ ?=(?=\ ?[0-9.]+\ ?[a-z]+\ ?(?:²|\^\W*2))", "the area of the figure ="),
        (r"(?i) (\b(?:what|how)\b[^.?]*\bif\b[^.?]*[^.?=\ ])\ ?\?", r"\1."),
        (
            r"(?:(?:the\ )?(?:size|value|length|measure)\ of\ )?(?:the\ )?(?:(?:missing|unknown|marked)\ )?"
            rf"(?:angle|side|length|distance|height)(?:\ length)?,?\ (?:(?:marked|labell?ed)\ (?:as\ |with\ )?)?{_LETTER}(?=\ ?[.,?]|$)",
            r"\1",
        ),
        (
            r"is\ drawn\ inside\ (an?\ \w+)\ (?:so\ that\ it|and)\ touch(?:es|ing)\ all\ (?:\w+\ |of\ its\ )?sides",
            r"is inscribed in \1",
        ),
        (r"(?i) \bthe\ area\ A\ of\ the\ (?:shaded\ region|figure)\ is\ given\.", ""),
        (
            r"(?i) \bfor\ (?:what|which)\ value\ of\ ([a-z])\ is\ ([A-Z\ ]+?)\ (an?\ \w+)[.?]",
            r"Find \1 so that \2 is \3.",
        ),
        (r"\b[A-Z]{3}\ is\ a\ sector\ of\ (?:a|the)\ circle\b", "The circle"),
        (r"(?<=circle),?\ (?=cent(?:re|er)\ [A-Z]\b)", " with "),
        (r"(?<=sector)\ of\ (?:a|the)\ (?=circle\b)", " in the "),
    )
]
_UNKNOWN = re.compile(
    r"(?:(?:the )?(?:size|value|length|measure) of )?the (?:missing|unknown|marked|indicated) (?:side length|angle measure|\w+)"
)


def with_symbols_mended(text: str, shown: Shown) -> str:
    """Text that is read from a screenshot may have L or Z for ∠, and A for △."""
    points = dict(shown.sketch.points)

    def mended(found: re.Match[str]) -> str:
        sign, name = found.groups()
        is_sign = set(name) <= points.keys() and (sign in name or sign not in points)
        return ("△" if sign == "A" else "∠") + name if is_sign else found[0]

    return re.sub(r"(?:\b|(?<=\bm))([ALZ])([A-Z]{3})\b", mended, text)


def reworded(text: str, shown: Shown) -> str:
    """`text` has spaces in place of its instructions. If nothing else is left, it asks for the picture's unknown."""
    for pattern, replacement in _REWORDED:
        text = pattern.sub(replacement, text)
    for name in sorted(shown.names, key=len, reverse=True):
        text = re.sub(name.replace("'", " ?['′’]"), shown.names[name], text) if "'" in name else text
    # "The floor" is the figure, unless there is a pond in it or a part of it is shaded.
    things = {thing.lower() for thing in re.findall(rf"(?i)\b(?:{_THINGS})\b", text)} - {"plan"}
    if len(things) == 1 and UNSHADED not in shown.regions and SHADED not in text:
        text = re.sub(rf"(?<=area of the )(?:{_THINGS})|(?<=perimeter of the )(?:{_THINGS})", "figure", text)
    text = re.sub(r"(?:^|(?<=[.?]))(?:\s*[,.])+|\s*,(?=\s*[.,?])", "", _INCIDENCE.sub("", text)).strip()
    return _UNKNOWN.sub(lambda _: _unknown(shown), text) if text else f"Find {_unknown(shown)}"


def _unknown(shown: Shown) -> str:
    letters = sorted(
        {found for clause in shown.clauses for found in re.findall(r"(?<![a-z])[a-zα-ω](?![a-z])", clause)}
    )
    if len(letters) != 1:
        raise InputError(f"say what is asked, such as 'Find {(letters or ['AB'])[0]}'; the picture does not")
    return letters[0]
