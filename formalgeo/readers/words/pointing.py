"""The ways in which words point to a picture, each put as the grammar takes it."""

import re

from ...language.errors import InputError
from ..shown import SHADED, UNSHADED, Shown

_THINGS = "floor|garden|field|lawn|plot|patio|room|park|window|wall|tile|logo|design|card|sign|pond|playground|stage"
# A sentence of these words alone says only where things lie, which the picture shows.
_PLACING = """a an the this here there is are of in inside outside on at and with some two three by plan lines? straight
    segments? chords? secants? circles? circumference points? triangles? quadrilateral polygon shape sector transversal
    meets? intersects? intersecting cross crossing drawn cut angles? tangents?""".split()
_INCIDENCE = re.compile(rf"(?i)(?:^|(?<=[.?]))\s*(?:(?:{'|'.join(_PLACING)}|{_THINGS})\b[ ,]*)+\.")
_SIZE_OF = "(?:(?:the )?(?:size|value|length|measure) of )?"
_PART = "(?:angle|side|length|distance|height)(?: length| measure)?"
_UNKNOWN = re.compile(rf"{_SIZE_OF}the (?:missing|unknown|marked|indicated) ({_PART})(?=[.,?]|$)")
_BARE = r"^[A-Z]{2} = ([a-z])(?: [a-z]+)?$", r"∠[A-Z]{3} = ([a-zα-ω])°?$"  # a length or an angle that is one letter
_IDLE = (
    r"^ ?(?:q(?:uestion)?|problem|exercise) ?[0-9]+\b",
    r"\(hint\b[^)]*\)",
    r",? \b(?:if|when|where) (?:necessary|needed)",
    r"\b(?:at|on|to) the (?:right|left)\b(?! [at])",
    r"\bto find the indicated [a-z]+(?=\.)|\bfor the given information|\bto solve the problem",
    r"\buse (?:a (?:calculator|proportion|pythagorean triple)|the given areas|trigonometry) to(?= find)",
    r"\b(?:all )?(?:the )?(?:lengths|measurements|dimensions|angles) are (?:given )?\.",
    r" with (?:one|a) side (?:extended|produced)|(?: and)? \bthe (?:two )?marked angles are equal",
    r"\baccording to the [a-z ]{1,40} theorem,",
    r"\bthe area A of the (?:shaded region|figure) is given\.",
)
_REWORDED = {
    # What is left of a sentence once the rounding in it is taken out.
    r"(?i)\b(?:round|rounded)(?: the| your)?(?: side| angle)?(?: measures?| answers?)?(?=\s{4})": "",
    r"\s*\n\s*(?=[A-Z][a-z])": ". ",
    r"\s+": " ",
    "(?i)" + "|".join(_IDLE): "",
    r"(\\(?:widehat|over[a-z]+)) ((?:[A-Z]\b ?)+)": r"\1{\2} ",  # datasets write LaTeX with no braces
    r"(?<![A-Z] )\bA ?=(?= ?[0-9.]+ ?[a-z]+ ?(?:²|\^\W*2))": "the area of the figure =",
    r"(?i)(\b(?:what|how)\b[^.?]{1,300}\bif\b[^.?]{0,300}[^.?= ]) ?\?": r"\1.",
    r"\b[Ff]or (?:what|which) value of ([a-z]) is ([A-Z ]+?) (an? \w+)[.?]": r"Find \1 so that \2 is \3.",
    rf"{_SIZE_OF}(?:the )?(?:missing |unknown |marked )?{_PART},? (?:(?:marked|labell?ed) (?:as |with )?)?"
    r"([a-zα-ω])\b°?(?= ?[.,?]|$)": r"\1",
    r"is drawn inside (an? \w+) (?:so that it|and) touch(?:es|ing) all (?:\w+ |of its )?sides": r"is inscribed in \1",
    r"\b[A-Z]{3} is a sector of (?:a|the) circle\b": "The circle",
    r"(?<=circle),? (cent(?:re|er) [A-Z]\b)(?:,(?= at))?": r" with \1",
    r"(?i)\bwrite down\b": "Find",
    r"(?<=sector) of (?:a|the) (?=circle\b)": " in the ",
}


def with_symbols_mended(text: str, shown: Shown) -> str:
    """Text that is read from a screenshot may have L or Z for ∠, A for △, and X for x."""
    points = dict(shown.sketch.points)

    def mended(found: re.Match[str]) -> str:
        sign, name = found.groups()
        is_sign = set(name) <= points.keys() and (sign in name or sign not in points)
        return ("△" if sign == "A" else "∠") + name if is_sign else found[0]

    for capital in set("CSVWXYZ") - points.keys():
        if any(re.search(rf"(?<![a-z]){capital.lower()}(?![a-z])", clause) for clause in shown.clauses):
            text = re.sub(rf"(?<=of ){capital}\b(?! [A-Z]\b)|(?<=[Ff]ind ){capital}(?=[.?,])", capital.lower(), text)
    return re.sub(r"(?:\b|(?<=\bm))([ALZ])([A-Z]{3})\b", mended, text)


def reworded(text: str, shown: Shown) -> str:
    """`text` has spaces in place of its instructions. If nothing else is left, it asks for the picture's unknown."""
    for pattern, replacement in _REWORDED.items():
        text = re.sub(pattern, replacement, text)
    for name in sorted(shown.names, key=len, reverse=True):
        text = re.sub(name.replace("'", " ?['′’]"), shown.names[name], text) if "'" in name else text
    # "The floor" is the figure, unless there is a pond in it or a part of it is shaded.
    things = {thing.lower() for thing in re.findall(rf"(?i)\b(?:{_THINGS})\b", text)}
    if len(things) == 1 and UNSHADED not in shown.regions and SHADED not in text:
        text = re.sub(rf"(?<=area of the )(?:{_THINGS})|(?<=perimeter of the )(?:{_THINGS})", "figure", text)
    text = re.sub(r"(?:^|(?<=[.?]))(?:\s*[,.])+|\s*,(?=\s*[.,?])", "", _INCIDENCE.sub("", text)).strip()
    if not text:
        return f"Find {_only_letter(shown, r'(?<![a-z])([a-zα-ω])(?![a-z])')}"
    return _UNKNOWN.sub(lambda found: _only_letter(shown, _BARE[found[1].startswith("angle")]), text)


def _only_letter(shown: Shown, pattern: str) -> str:
    letters = sorted({letter for clause in shown.clauses for letter in re.findall(pattern, clause)})
    if len(letters) != 1:
        raise InputError(f"say what is asked, such as 'Find {(letters or ['AB'])[0]}'; the picture does not")
    return letters[0]
