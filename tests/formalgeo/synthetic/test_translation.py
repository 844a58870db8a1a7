import cmath
import math
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from formalgeo.coordinates.instance import Instance
from formalgeo.coordinates.relations import holds
from formalgeo.language.description import DISTANCE, SIZE, Description, Given, fact, measure
from formalgeo.language.terms import VARIABLE, Comparison, Operation, Quantity, equal, operation
from formalgeo.synthetic.sums import Untranslatable
from formalgeo.synthetic.translation import Translation

X = Quantity(VARIABLE, "x")
RIGHT_TRIANGLE = {"A": 0j, "B": 3 + 0j, "C": 4j, "D": 1.5 + 2j}


def length(ends):
    return measure(DISTANCE, *ends)


def size(corner):
    return measure(SIZE, *corner)


def times(*terms):
    return operation("Mul", *(Fraction(term) if isinstance(term, int) else term for term in terms))


def translated(points, *statements, values=None):
    description = Description(tuple(points), (), tuple(Given(statement, "") for statement in statements))
    return Translation(Instance(description, points, values or {}))


def premises(*arguments, **keywords):
    return [str(premise.relation) for premise in translated(*arguments, **keywords).premises]


def test_numbers_become_ratios_to_the_first_length():
    sides = equal(length("AB"), Fraction(3)), equal(length("AC"), Fraction(4))
    assert premises(RIGHT_TRIANGLE, *sides) == ["rconst A C A B 4/3"]


def test_a_variable_is_eliminated():
    sides = equal(length("AB"), times(3, X)), equal(length("BC"), times(5, X))
    assert premises(RIGHT_TRIANGLE, *sides, values={X: 1.0}) == ["rconst B C A B 5/3"]


def test_a_root_is_squared_away():
    points = {"A": 0j, "B": 1 + 0j, "C": 1j}
    diagonal = equal(length("BC"), times(Operation("Sqrt", (Fraction(2),)), length("AB")))
    assert premises(points, diagonal) == ["ratios B C A B 2 -2 2"]


def test_the_root_of_a_square_is_not_taken_for_a_variable_that_may_be_negative():
    root = Operation("Sqrt", (Operation("Pow", (X, Fraction(2))),))
    translation = translated(RIGHT_TRIANGLE, equal(length("AB"), root), values={X: 3.0})
    with pytest.raises(Untranslatable):
        translation.goals([equal(times(5, X), times(3, length("BC")))])


@pytest.mark.parametrize(
    "claim",
    [
        Comparison(">", length("BC"), length("AB")),
        equal(length("AB"), Fraction(3)),  # no given has a length
        fact("SameSide", *"CDAB"),
        fact("Distinct", *"AB"),
        fact("Parallel", *"BDDC"),  # they are one line
        equal(size("BDC"), times(2, size("BAC"))),  # a straight angle turns neither way
    ],
)
def test_what_no_relation_says_is_no_goal(claim):
    with pytest.raises(Untranslatable):
        translated(RIGHT_TRIANGLE).goals([claim])


def test_a_bisector_is_told_from_the_outer_one_and_from_its_own_opposite_ray():
    claim = [fact("Bisects", *"BACP")]
    assert translated(RIGHT_TRIANGLE | {"P": 1 + 1j}).goals(claim).conditions
    for elsewhere in (-1 - 1j, 1 - 1j):
        with pytest.raises(Untranslatable):
            translated(RIGHT_TRIANGLE | {"P": elsewhere}).goals(claim)


def fan(turns):
    return {"V": 0j} | {
        name: cmath.rect(1 + i, math.radians(turn)) for i, (name, turn) in enumerate(zip("ABCD", turns, strict=True))
    }


def is_so(condition, points):
    if condition.predicate == "anticlockwise":
        a, b, c = (points[name] for name in condition.points)
        return ((c - a) / (b - a)).imag > 1e-9
    corners = [condition.points[i : i + 3] for i in range(0, len(condition.points), 3)]
    instance = Instance(Description(tuple(points), (), ()), points, {})
    total = sum(w * instance.measure(size(c)) for w, c in zip(condition.numbers, corners, strict=False))
    return abs(total - condition.numbers[-1]) < 179


TURNS = st.lists(st.integers(0, 11).map(lambda n: 30 * n), min_size=4, max_size=4, unique=True)
WEIGHTS = st.dictionaries(st.sampled_from(["AVB", "BVC", "CVD", "AVD"]), st.sampled_from([-2, -1, 1, 2, 3]), min_size=1)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TURNS, WEIGHTS, st.lists(TURNS, min_size=30, max_size=30))
def test_under_its_conditions_an_equation_of_angles_and_its_relation_say_each_other(turns, weights, others):
    points = fan(turns)
    total = operation("Add", *(times(weight, size(corner)) for corner, weight in weights.items()))
    translation = translated(points)
    claim = equal(total, Fraction(round(translation.instance.measure(total))))
    try:
        (relation,), conditions = translation.goals([claim])
    except Untranslatable:
        assume(False)
    assume(relation.predicate != "coll")
    for other in map(fan, others):
        if all(is_so(condition, other) for condition in conditions):
            assert holds(relation, other) == translated(other).instance.holds(claim)
