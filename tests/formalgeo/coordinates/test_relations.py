"""Relations measured on points."""

import cmath
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formalgeo.coordinates.relations import holds, miss
from formalgeo.language.olympiad.relations import parse_relation

# The rectangle ABCD, its centre O, the midpoint M of AB, the corner Q of a square on AB, and a twin of A.
POINTS = {"a": 0j, "b": 4 + 0j, "c": 4 + 3j, "d": 3j, "o": 2 + 1.5j, "m": 2 + 0j, "q": 4j, "twin": 0j}
CASES = [
    ("coll a o c", "coll a d q o"),
    ("cyclic a b c d", "cyclic a b c d o"),
    ("para a b d c", "para a b a c"),
    ("perp a b c b", "perp a c b d"),
    ("cong a c b d", "cong a b b c"),
    ("midp o a c", "midp a o c"),
    ("circle o a b c", "circle m a b c"),
    ("eqangle a b a c d b d c", "eqangle a b a c d c d b"),
    ("eqratio a m a b a o a c", "eqratio a m a b a c a o"),
    ("aconst a b b q 135", "aconst a b b q 45"),
    ("rconst a b b c 4/3", "rconst a b b c 3/4"),
    ("simtri a m o a b c", "simtri a m o a c b"),
    ("simtri b m o a b c", "simtri a m b a o c"),
    ("simtrir b m o a b c", "simtrir a m o a b c"),
    ("contri a b c c d a", "contri a m o a b c"),
    ("contrir a b c b a d", "contrir a b c c d a"),
    ("angles a c b d a b 1 1 -2 0", "angles a c b d a b 1 1 -2 90"),
    ("ratios a b a m 2 -2 4", "ratios a b a m 2 -2 2"),
    ("lengths a m m b a b 1 1 -1 0", "lengths a o o b a b 1 1 -1 0"),
    ("squares a b b c a c 1 1 -1 0", "squares a o o b a b 1 1 -1 0"),
]


@pytest.mark.parametrize(("true", "false"), CASES)
@given(st.floats(-6, 6), st.floats(0, 7), st.complex_numbers(max_magnitude=50))
def test_truth_does_not_hang_on_size_or_position(true, false, power, turn, shift):
    moved = {name: (place + shift) * cmath.rect(10**power, turn) for name, place in POINTS.items()}
    assert holds(parse_relation(true), moved)
    assert miss(parse_relation(false), moved) > 0.01


@pytest.mark.parametrize("text", ["para a twin a b", "perp a twin a b", "rconst a twin a b 1", "cyclic a m b twin"])
def test_what_has_no_meaning_does_not_hold(text):
    assert miss(parse_relation(text), POINTS) == math.inf
