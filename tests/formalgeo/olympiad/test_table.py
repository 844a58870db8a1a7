from fractions import Fraction
from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from formalgeo.olympiad.table import Table
from formalgeo.olympiad.truths import alike

COLUMNS = range(4, 44, 4)
rows = st.lists(st.tuples(st.sampled_from(COLUMNS), st.sampled_from([-2, -1, 1, 2, 3])), min_size=1, max_size=4)


def rank(equations):
    """By exact elimination."""
    left, found = [[Fraction(sum(w for c, w in row if c == column)) for column in COLUMNS] for row in equations], 0
    for place in range(len(COLUMNS)):
        if pivot := next((row for row in left if row[place]), None):
            left = [[x - row[place] / pivot[place] * y for x, y in zip(row, pivot, strict=True)] for row in left]
            found += 1
    return found


def empty():
    table = Table()
    table.widen(max(COLUMNS) + 4)
    return table


def split(row):
    return [column for column, _ in row], [float(weight) for _, weight in row]


@given(st.lists(rows, max_size=12))
def test_a_row_is_added_just_when_it_does_not_follow(equations):
    table = empty()
    for count, row in enumerate(equations):
        follows = rank(equations[: count + 1]) == rank(equations[:count])
        assert table.proves(*split(row)) == follows
        assert bool(table.add(*split(row))) != follows
    assert all(table.proves(*split(row)) for row in equations)


@given(st.lists(st.tuples(rows, st.integers(-3, 3)), min_size=1, max_size=8))
def test_any_sum_of_rows_follows(weighted):
    table = empty()
    for row, _ in weighted:
        table.add(*split(row))
    assert table.proves(*split([(column, weight * times) for row, times in weighted for column, weight in row]))


@given(st.lists(rows, max_size=4), st.lists(rows, min_size=1, max_size=4))
def test_a_copy_learns_alone(shared, later):
    table = empty()
    for row in shared:
        table.add(*split(row))
    copy = table.copy()
    for row in later:
        copy.add(*split(row))
    table.add(*split(later[0]))
    for row in later:
        assert copy.proves(*split(row))
        assert table.proves(*split(row)) == (rank([*shared, later[0], row]) == rank([*shared, later[0]]))


@given(st.lists(st.tuples(st.integers(-5, 5), st.floats(0, 1e-10)), max_size=30))
def test_alike_pairs_just_the_equal_keys(keys):
    one, other = alike(np.array([whole + noise for whole, noise in keys]))
    equal = [(i, j) for i, j in combinations(range(len(keys)), 2) if keys[i][0] == keys[j][0]]
    assert sorted(zip(one.tolist(), other.tolist(), strict=True)) == equal
