"""The model's reading beside the user's words: what it has that they lack, and what they have that it lacks."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from formalgeo.language.terms import VARIABLE, Comparison, Operation, Statement, Term, quantities

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {word: value for value, word in enumerate(_WORDS + _TEENS)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_VALUES |= {"dozen": 12, "hundred": 100, "thousand": 1000}
_SPELT = re.compile(rf"\b(?:({'|'.join(_TENS)})[- ](?=(?:{'|'.join(_WORDS[1:10])})\b))?({'|'.join(_VALUES)})\b")
_PARTS = {"twice": 2, "double": 2, "half": 2, "triple": 3, "thrice": 3, "third": 3, "trisect": 3, "quarter": 4}
_IMPLIED = frozenset(map(Fraction, (0, 90, 180, 360)))  # by words such as right, supplementary and straight

_NUMBER = r"(?<![0-9])(?<![0-9]\.)([0-9]{0,40}\.[0-9]{1,40}|[0-9]{1,40})(?![0-9]|\.[0-9])"
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3})")
_STATED = r"(?:=|\b(?:is|are|be|equals|equal to|measures|length|radius|diameter|area|perimeter)(?: of)?)[\s$]{0,9}"
_UNIT = r"[\s$]{0,9}(?:°|\^\{?\\circ|(?:degrees?|units?|[cmk]?m|met(?:er|re)s?|feet|ft|inch(?:es)?)\b)"
# The first term of a ratio or a fraction is left aside, since a reading may rightly do without its 1.
_MEASURE = re.compile(rf"{_STATED}{_NUMBER}(?!\s?[:/])(?:{_UNIT})?|{_NUMBER}{_UNIT}")
_CHOICES = re.compile(r"(?<![\w∠])A[.):]\s?[-$\\√0-9].{0,80}\bB[.):]", re.DOTALL)
_CLAUSE_ENDS = re.compile(r"[,.;:?]\s|\n|\band\s")

_OF_ANY_PREDICATE = {"Is", "Of", "Between", "Line", "Length", "Measure", "Angle", "Triangle", "Circle"}
_SIGNS = {"Equal": "=", "Parallel": r"∥|//|\|\|", "Perpendicular": r"⊥|\\perp", "Congruent": r"≅|≌|\\cong"}
_SIGNS |= {"Similar": r"∼|∽|~|\\sim", "Bisector": "bisect"}


def has_foreign_number(item: Term | Statement, text: str) -> bool:
    """Whether a given or a goal has a number that the text lacks, which the model then worked out or made up."""
    return not _numbers_meant(text).issuperset(_numbers_of(item))


def has_foreign_variable(item: Term | Statement, text: str) -> bool:
    letters = (quantity.points[0] for quantity in quantities(item) if quantity.attribute == VARIABLE)
    return any(not re.search(rf"(?<![a-z]{{2}}){re.escape(letter)}(?![a-z]{{2}})", text) for letter in letters)


def numbers_in(text: str) -> set[Fraction]:
    """Those that are written in digits."""
    return set(map(Fraction, re.findall(_NUMBER, text)))


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.?!])\s+(?=[^a-z])", text.strip())


def numbers_lost(text: str, restated: str) -> set[Fraction]:
    """Those of the text's that are in digits. A word may stand for one, as "right" does for 90."""
    return numbers_in(_THOUSANDS.sub("", text)) - _numbers_meant(restated)


def numbers_added(text: str, restated: str) -> set[Fraction]:
    """A small number in words is seldom a measure: "its two legs"."""
    spelt = {number for number in _numbers_meant(restated) - numbers_in(restated) if number > 4}
    return (numbers_in(_THOUSANDS.sub("", restated)) | spelt) - _numbers_meant(text)


def speaks_of(text: str, statement: str) -> bool:
    """Whether the text has the statement's numbers or, if that has none, a word or sign for what it says."""
    if numbers := numbers_in(statement):
        return numbers <= _numbers_meant(text)
    words = set(re.findall("[A-Z][a-z]+", statement)) - _OF_ANY_PREDICATE
    return any(re.search(f"{word}|{_SIGNS.get(word, word)}", text, re.IGNORECASE) for word in words)


def measures_left_out(text: str, statements: Iterable[str]) -> list[str]:
    """Each phrase of the text that gives a measure whose number is in none of the statements."""
    used, phrases = _IMPLIED | numbers_in(" ".join(statements)), []
    problem = _less_choices(text)
    for found in _MEASURE.finditer(problem):
        if Fraction(found[1] or found[2]) not in used:
            phrases.append((_CLAUSE_ENDS.split(problem[: found.start()])[-1][-60:] + found[0]).strip())
    return list(dict.fromkeys(phrases))


def uses_every_number(text: str, statements: Iterable[str]) -> bool:
    """Whether each number of the text, in digits or in words, is in one of the statements. A 1 often goes unwritten."""
    used = _IMPLIED | numbers_in(" ".join(statements)) | {Fraction(1)}
    return all(number in used or 1 / number in used for number in _numbers_meant(_less_choices(text)))


def _less_choices(text: str) -> str:
    return _CHOICES.split(_THOUSANDS.sub("", text))[0]


def _numbers_meant(text: str) -> set[Fraction]:
    plain = text.lower().translate(str.maketrans("²³", "23"))
    known = numbers_in(f"{plain} {_THOUSANDS.sub('', plain)}") | _IMPLIED
    known |= {Fraction(_VALUES.get(tens, 0) + _VALUES[rest]) for tens, rest in _SPELT.findall(plain)}
    for word, value in _PARTS.items():
        known |= {Fraction(1), Fraction(value), Fraction(1, value)} if word in plain else set()
    return known


def _numbers_of(item: Term | Statement) -> Iterator[Fraction]:
    if isinstance(item, Fraction):
        yield item
    elif isinstance(item, Operation | Comparison):
        for part in item.operands if isinstance(item, Operation) else (item.left, item.right):
            yield from _numbers_of(part)
