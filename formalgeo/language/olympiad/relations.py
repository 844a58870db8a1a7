"""What an olympiad problem or proof says of points. docs/olympiad.md explains each predicate."""

import re
from fractions import Fraction
from typing import NamedTuple

from ..errors import InputError

# A sum over segments. The points come in pairs, and the numbers are a weight for each pair, and then the total.
ANGLES = "angles"  # of directions in degrees, modulo 180. The weights are whole and add up to 0
RATIOS = "ratios"  # a product: each length to the power of its weight. The weights are whole and add up to 0
LENGTHS = "lengths"  # the total is 0
SQUARES = "squares"  # of lengths; the total is 0
SUMS = (ANGLES, RATIOS, LENGTHS, SQUARES)

# How many points each other predicate takes. `coll` and `cyclic` may have more.
POINTS = {
    **dict.fromkeys(("coll", "midp"), 3),
    **dict.fromkeys(("cong", "para", "perp", "cyclic", "circle", "aconst", "rconst"), 4),
    **dict.fromkeys(("simtri", "simtrir", "contri", "contrir", "direct"), 6),
    **dict.fromkeys(("eqangle", "eqratio"), 8),
}
WITH_NUMBER = ("aconst", "rconst")  # degrees from the line AB anticlockwise to CD; AB / CD

_NUMBER = re.compile(r"-?[0-9]{1,30}(?:/[1-9][0-9]{0,29})?")


class Relation(NamedTuple):
    predicate: str
    points: tuple[str, ...]
    numbers: tuple[Fraction | int, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.predicate, *self.points, *map(str, self.numbers)))


def parse_relation(text: str) -> Relation:
    """The reverse of `str`. Whether the predicate takes such points and numbers is for its user to say."""
    predicate, *words = text.split(" ")
    count = next((place for place, word in enumerate(words) if not word[:1].isalpha()), len(words))
    return Relation(predicate, tuple(words[:count]), tuple(map(parse_number, words[count:])))


def parse_number(word: str) -> Fraction | int:
    if not _NUMBER.fullmatch(word):
        raise InputError("a number here is whole, or a fraction such as 2/3", word)
    return Fraction(word) if "/" in word else int(word)


def in_simple_parts(relation: Relation) -> list[Relation]:
    """The same, said of three points on a line or four on a circle at a time."""
    fixing = {"coll": 2, "cyclic": 3}.get(relation.predicate)
    if fixing is None:
        return [relation]
    points = tuple(dict.fromkeys(relation.points))
    return [Relation(relation.predicate, (*points[:fixing], point)) for point in points[fixing:]] or [relation]
