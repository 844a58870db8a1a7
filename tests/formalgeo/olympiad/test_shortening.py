from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import formalgeo
from formalgeo.checker.olympiad.theorems import THEOREMS
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.olympiad.equations import TABLES, Statement, key_of
from formalgeo.olympiad.shortening.matching import groups
from formalgeo.olympiad.shortening.sums import Sums
from formalgeo.prover.olympiad.shortening import shortened
from tests.support.olympiad import CLASSICAL, proof_of

ROWS = st.dictionaries(st.integers(0, 5), st.sampled_from([-2.0, -1.0, 1.0]), min_size=1, max_size=4)


@given(st.lists(ROWS, min_size=1, max_size=9), st.lists(ROWS, max_size=4), st.sampled_from(TABLES))
def test_a_sum_comes_to_its_equation(known, others, table):
    equations = known + others
    sums = Sums(equations, table)
    following = [place for row in range(len(known)) for place in sums.learn(row, 1.0)]
    assert set(following) >= set(range(len(known)))
    for place, terms in zip(following, sums.cheapest(following, 3), strict=True):
        for column in range(6):
            total = sum(weight * known[row].get(column, 0) for row, weight in terms)
            assert total == pytest.approx(equations[place].get(column, 0), abs=1e-4)


def test_a_short_cut_takes_the_place_of_a_long_way_round():
    path = [{place: 1.0, place + 1: -1.0} for place in range(6)]
    sums = Sums([*path, {0: 1.0, 5: -1.0}, {0: 1.0, 6: -1.0}], 0)
    for place in range(7):
        sums.learn(place, 1.0)
    assert sorted(sums.cheapest([7], 3)[0]) == [(5, 1), (6, 1)]


def test_the_checker_has_each_lemma_with_its_points_in_the_same_order():
    def keys(relations, places):
        return {key_of(Statement(p, tuple(map(places.index, points)), numbers)) for p, points, numbers in relations}

    for lemma in (lemma for group in groups() for lemma in group.lemmas):
        theirs = [keys((*theorem.premises, theorem.conclusion), theorem.points) for theorem in THEOREMS[lemma.name]]
        assert keys((*lemma.needs, lemma.gives), lemma.points) in theirs, lemma.name


@pytest.mark.parametrize(
    "name", ["nine-point circle", "several goals", "foot twice", "Euler line", "angle sum", "Ceva"]
)
def test_only_the_proof_changes_and_it_is_checked(name):
    text = CLASSICAL[name]
    first = proof_of(text)
    better = shortened(parse_script(text), first)
    formalgeo.check(text, better)
    assert better is not first
    proof = {key: getattr(first, key) for key in ("steps", "constructions", "assumptions", "coordinates")}
    assert replace(better, **proof) == first


def test_a_point_is_added_where_it_shortens_the_proof_much():
    text = CLASSICAL["distance to the orthocentre"]
    better = shortened(parse_script(text), proof_of(text))
    assert "length of a midline" in {step.rule for step in better.steps}
    assert better == shortened(parse_script(text), proof_of(text))


def test_a_claim_in_words_gets_a_shorter_proof_that_serves_all_its_figures():
    text = "In triangle ABC, O is the circumcentre, H the orthocentre and M the midpoint of BC. Prove that AH ∥ OM."
    shown = formalgeo.present(text).result
    formalgeo.check(text, shown)
    assert len(shown.steps) < len(formalgeo.solve(text).steps)
