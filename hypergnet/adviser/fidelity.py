"""Ways in which a restatement plainly departs from the text. They need no answer key, and cannot show it right."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from formalgeo.language.description import Question
from formalgeo.language.errors import InputError
from formalgeo.language.terms import Comparison, is_constant
from formalgeo.readers.words.pasted.instructions import Instructions, instructions_in
from formalgeo.readers.words.pasted.tidying import tidied

from .wording import numbers_added, numbers_lost, sentences_of

_ASKS = re.compile(r"(?i)\b(?:find|what|how|calculate|work out|determine|compute|prove|show that)\b")
_PROVES = re.compile(r"(?i)\b(?:prove|show that)\b")
_SUPPOSES = re.compile(r"(?i)\b(?:if|when|given|whose|with)\b")
# Each measure, by the words that ask for it.
_MEASURES = {
    "area": r"areas?|how many square",
    "perimeter": r"perimeters?|circumferences?",
    "radius": r"\w*radius|radii",
    "diameter": r"diameters?",
    "angle": r"angles?|∠|degrees",
}
_SHAPES = {
    "triangle": r"triang\w+|△",
    "square": r"squares?(?! (?:units?|\w*met(?:re|er)s?|[cmk]?m|f[oe]*t|inch|yard|mile|root))",
    "rectangle": r"rectang\w+",
    "trapezoid": r"trapez\w+",
    "semicircle": r"semi-?circ\w+",
    "circle": r"circles?|circular|⊙",
    **{name: name + r"\w*" for name in "rhombus parallelogram pentagon hexagon octagon".split()},
}
_NAME = re.compile(r"(?<![A-Za-z])[A-Z]{2,}(?![a-z])")
_NAMED_VALUE = re.compile(
    r"(?<![\w:/+*·×-])(?<![:/+*·×-] )([A-Z]{2,3}) ?(?:=|is) ?([0-9]+(?:\.[0-9]+)?)(?![0-9]| ?[:/])"
)
_LENGTH = re.compile(
    r"([0-9]+(?:\.[0-9]+)?)[ -]?(mm|cm|km|m|ft|yd|feet|foot|inch|yard|mile|(?:milli|centi|kilo)?met(?=re|er))"
    r"(?:re|er|e)?s?\b"
)
_SAME_UNIT = {"feet": "ft", "foot": "ft", "yard": "yd", "met": "m", "millimet": "mm", "centimet": "cm", "kilomet": "km"}


def departures(text: str, restated: str) -> list[str]:
    """Each is a sentence for the model."""
    before, after = _told(text), _told(restated)
    found = []
    if lost := numbers_lost(before.text, after.text):
        found.append(f"It leaves out {_listed(lost)}.")
    if added := numbers_added(text, after.text):
        found.append(f"The problem does not have {_listed(added)}.")
    if shapes := _missing(_SHAPES, before.text, after.text):
        found.append(f"It leaves out the {' and the '.join(shapes)}.")
    if before.pi != after.pi:
        found.append("It does not keep the problem's value of π.")
    found += _moved_numbers(before.text, after.text)
    return found + list(_other_question(before.text, after.text))


def states_its_answer(questions: Sequence[Question]) -> bool:
    """Whether a given is the very thing that is to be found or proved."""
    for case in (case for question in questions for case in question.cases):
        givens = [given.statement for given in case.givens]
        if case.claims and set(case.claims) <= set(givens):
            return True
        for given in (given for given in givens if isinstance(given, Comparison) and given.sign == "="):
            if case.wanted in (given.left, given.right) and is_constant(given.left) != is_constant(given.right):
                return True
    return False


def _told(text: str) -> Instructions:
    """Without a question's number, its marks and its rounding, which are no givens."""
    with suppress(InputError):
        return instructions_in(tidied(text))
    return Instructions(text)


def _listed(numbers: set[Fraction]) -> str:
    return ", ".join(f"{float(number):g}" for number in sorted(numbers))


def _moved_numbers(text: str, restated: str) -> Iterator[str]:
    values, units = _named_values(text), _units(text)
    for name, value in _named_values(restated).items():
        if values.get(name, value) != value:
            yield f"The problem gives {name} another value."
    for number, written in _units(restated).items():
        if not written <= units.get(number, written):
            yield f"The problem gives {_listed({number})} in another unit."


def _named_values(text: str) -> dict[str, Fraction]:
    return {min(name, name[::-1]): Fraction(value) for name, value in _NAMED_VALUE.findall(text)}


def _units(text: str) -> dict[Fraction, set[str]]:
    units: dict[Fraction, set[str]] = {}
    for number, unit in _LENGTH.findall(text):
        units.setdefault(Fraction(number), set()).add(_SAME_UNIT.get(unit, unit))
    return units


def _other_question(text: str, restated: str) -> Iterator[str]:
    if bool(_PROVES.search(text)) != bool(_PROVES.search(restated)):
        yield "A proof must stay a proof, and a value a value."
    if len(_ASKS.findall(restated)) > max(1, len(_ASKS.findall(text)), text.count("?")):
        yield "It asks more questions than the problem."
    wanted, asked = _question(text), _question(restated)
    missing = _missing(_MEASURES, wanted, asked)
    names = [sorted(name) for name in _NAME.findall(asked)]
    missing += [name for name in _NAME.findall(wanted) if sorted(name) not in names]
    if missing:
        yield f"It asks something else: the problem's question is about {', '.join(missing)}."


def _question(text: str) -> str:
    """What its questions ask for, without what they suppose. If none is plain, it is the last sentence."""
    sentences = sentences_of(text)
    asking = [s[found.start() :] for s in sentences if (found := _ASKS.search(s))] or sentences[-1:]
    return " ".join(_SUPPOSES.split(each)[0] for each in asking)


def _missing(kinds: dict[str, str], text: str, restated: str) -> list[str]:
    return [name for name, words in kinds.items() if _has(words, text) and not _has(words, restated)]


def _has(words: str, text: str) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z])(?:{words})(?![a-z]{{2}})", text))
