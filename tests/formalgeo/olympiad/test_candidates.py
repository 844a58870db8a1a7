import random

import numpy as np
import pytest

from formalgeo.coordinates.relations import holds
from formalgeo.generator.olympiad.figures import RandomFigure
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.language.olympiad.script import Script
from formalgeo.language.olympiad.table import facts_of
from formalgeo.olympiad.candidates import WAYS
from formalgeo.olympiad.closure import Closure
from formalgeo.olympiad.coincidences import TIES, ties_of
from formalgeo.olympiad.extension import Extension
from formalgeo.olympiad.loci import Chart
from formalgeo.olympiad.pool import Pool, by_promise
from formalgeo.prover.olympiad.checking import Conjecture
from formalgeo.prover.olympiad.naming import Naming
from formalgeo.realisation.compass.drawing import draw
from tests.support.olympiad import ABC, CLASSICAL, CLOSED, proof_of


def closed(script, points):
    naming = Naming(points)
    closure = Closure(list(points.values()), naming.stated(Conjecture.of(script).givens))
    closure.run()
    return naming, Extension(closure)


@pytest.mark.parametrize("seed", range(6))
def test_each_candidate_is_where_its_clause_says(seed):
    figure = RandomFigure(random.Random(seed))
    figure.grow_to(8)
    naming, start = closed(Script(tuple(figure.clauses), ()), figure.points)
    pool = Pool(start, [], lambda _, candidates, __: np.zeros(len(candidates.sites)), np.random.default_rng(seed))
    made = pool.candidates.made
    assert len(set(made.ways)) > len(WAYS) / 2
    for way in set(made.ways):
        for site in pool.candidates.site_of[made.ways == way][:3]:
            extension = start.adding([point := pool.at(site)])
            longer, (clause,) = naming.extended(extension, [point])
            points = dict(zip(longer.names, extension.closure.points, strict=True))
            if not extension.closure.truths.has_twins:
                assert all(holds(fact, points) for fact in facts_of(clause)), clause


def test_the_ties_of_a_circumcentre_and_of_a_foot():
    script = parse_script(ABC + "d = on_circum d a b c ? cyclic a b c d")
    points = draw(script, random.Random(0)).points
    chart = Chart(closed(script, points)[1].closure, [])
    a, b, c, _ = chart.positions
    foot = b + ((a - b) / (c - b)).real * (c - b)
    centre, foot = (
        {tie: row.tolist() for tie, row in zip(TIES, site, strict=True) if row.any()}
        for site in ties_of(chart, np.array([chart.centres[0], foot])).transpose(1, 0, 2)
    )
    assert centre == {"as far": [True] * 4}
    assert foot["in line"] == foot["on a drawn line"] == [False, True, True, False]
    assert foot["at right angles"][0] and not foot["at right angles"][3]


def test_a_pool_draws_different_sites_and_in_time_many():
    script = parse_script(CLASSICAL["Pappus"])
    pool = Pool(closed(script, draw(script, random.Random(0)).points)[1], [], by_promise, np.random.default_rng(0))
    batches = [{point.position for point in pool.draw(8)} for _ in range(30)]
    assert {len(batch) for batch in batches} == {8} and len(set().union(*batches)) > 80


@pytest.mark.parametrize("name", sorted(CLASSICAL.keys() - CLOSED.keys()))
def test_no_auxiliary_point_of_a_proof_is_idle(name):
    proof = proof_of(CLASSICAL[name])
    used = {point for step in proof.steps for point in step.conclusion.split()}
    parents = {word.strip(",") for clause in proof.constructions for word in clause.split()[4:]}
    assert all(clause.split()[0] in used | parents for clause in proof.constructions)
