import json
from functools import cache

import numpy as np
import pytest
import torch

import formalgeo
from formalgeo.api import solve_by
from formalgeo.engine.saturation import saturate
from formalgeo.generator.olympiad.families import family
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.olympiad.candidates import Candidates
from formalgeo.olympiad.loci import Chart
from formalgeo.olympiad.promise import promise
from formalgeo.olympiad.search import Search
from formalgeo.prover.auxiliary import ConstructionSearch
from formalgeo.prover.olympiad.verdicts import solve_script
from formalgeo.prover.solver import WithFallback
from formalgeo.theory.library import load_theory
from hypergnet.agent.auxiliary import Draughtsman
from hypergnet.agent.sites import SiteJudge
from hypergnet.cli import improve, train_constructor
from hypergnet.hypertree.olympiad import olympiad_hypertree
from hypergnet.hypertree.vocabulary import Vocabulary
from hypergnet.model.batches import collate
from hypergnet.model.config import Config
from hypergnet.model.constructor import Constructor
from hypergnet.search.points import PointTree
from hypergnet.training.constructing import Constructing
from hypergnet.training.site_lessons import posed, site_lessons
from tests.conftest import ROOT, example
from tests.support.olympiad import EULER

VOCABULARY = Vocabulary.of(load_theory())


@cache
def exercises():
    return [exercise for seed in range(3) for exercise in family(f"test-{seed}", 2)[:3]]


def tiny():
    torch.manual_seed(0)
    return Constructor(Config(16, 2, 1, 1, 0.0, node_votes=False), VOCABULARY)


def test_the_hypertree_has_the_goal_first_known_tokens_and_edges_that_lead_on():
    start, goals, _ = posed(exercises()[0])
    tree = olympiad_hypertree(start, goals)
    assert tree.nodes[0][:3] == ("Relation", goals[0].predicate, "P0")
    assert {token for row in (*tree.nodes, *tree.edges) for token in row} <= set(VOCABULARY.tokens)
    assert any(len(row) > 1 for row in tree.structure)
    for place, (row, edges) in enumerate(zip(tree.structure, tree.edges, strict=True)):
        assert row[0] == place and all(use > place for use in row[1:])
        assert [tree.edges[use][0] for use in row] == list(edges)


def test_an_untrained_decoder_agrees_with_the_heuristic():
    start, goals, _ = posed(exercises()[0])
    candidates = Candidates(Chart(start.closure, goals))
    ranks, value = SiteJudge(tiny().eval())(start, candidates, goals)
    assert np.allclose(ranks, promise(candidates, goals).ranks, atol=1e-5) and 0 < value < 1


def test_training_raises_the_helpers_and_a_batch_scores_as_its_trees_do_alone():
    lessons = [lesson for exercise in exercises() for lesson in site_lessons(exercise, VOCABULARY)]
    model, trees = tiny(), collate(lessons)
    learner, optimizer = Constructing(model, lessons, [], 0), torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(30):
        optimizer.zero_grad()
        loss, gains = learner._of_sites(trees)
        loss.backward()
        optimizer.step()
    assert gains.mean() > 1
    assert torch.allclose(model.place(trees)[0][1], model.place(collate(lessons[1:2]))[0][0], atol=1e-3)


def test_the_tree_search_grows_sequences_and_follows_the_value():
    """The judge is a fake that prizes the figures which begin with its second-best point."""
    start, goals, _ = posed(exercises()[0])
    firsts = []

    def judge(on, candidates, goals):
        firsts.extend(on.added[:1] if len(on.added) == 1 else ())
        return np.zeros(len(candidates.sites)), float(len(firsts) > 1 and on.added[:1] == [firsts[1]])

    trials = PointTree(judge, patience=2)(Search(start.closure, goals, 0))
    figures = [next(trials).added for _ in range(70)]
    counts = [sum(added[0] is first for added in figures) for first in firsts]
    assert counts[1] > sum(counts) / 2 and max(map(len, figures)) >= 8 + 2


@pytest.mark.parametrize("points", ["heuristic", "network", "later", "mcts"])
def test_each_search_gives_a_proof_that_holds(points):
    result = solve_script("Euler", parse_script(EULER), Draughtsman(points=points).search(), 120)
    assert result.constructions and result.constructions_tried > 1
    formalgeo.check(EULER, result)


def test_a_stored_constructor_of_format_1_still_draws_lines_and_leaves_points_to_the_heuristic():
    stored = Draughtsman(ROOT / "tests/stored/constructor-format1.safetensors", points="network")
    search = WithFallback(saturate, ConstructionSearch(stored.ranker, most_tries=2))
    assert solve_by(search, example("auxiliary/two_square_corners"), False, 120, ()).constructions_tried
    script = parse_script(EULER)
    assert solve_script("", script, stored.search(), 120) == solve_script("", script, Draughtsman().search(), 120)
    assert solve_script("", script, saturate, 120).status == "unsolved"


def test_training_and_improving_from_the_commands(tmp_path, capsys):
    file = tmp_path / "exercises.jsonl"
    file.write_text("".join(json.dumps(exercise) + "\n" for exercise in exercises()))
    common = ["--workers", "1", "--device", "cpu"]
    training = [str(file), "--epochs", "1", "--cache", str(tmp_path / "cache"), "--out", str(tmp_path / "first")]
    assert train_constructor.main([*training, *common]) == 0
    improving = ["--olympiad", "--checkpoint", str(tmp_path / "first/constructor.safetensors"), "--replay", str(file)]
    improving += ["--round-size", "3", "--held-out", "2", "--out", str(tmp_path / "rounds"), *common]
    assert improve.main([*improving, "--rounds", "1"]) == 0
    proofs = (tmp_path / "rounds/round-1/proofs.jsonl").read_text()
    assert any(json.loads(line)["helpers"] for line in proofs.splitlines())
    assert improve.main([*improving, "--rounds", "2"]) == 0
    assert (tmp_path / "rounds/round-1/proofs.jsonl").read_text() == proofs
    assert len((tmp_path / "rounds/curve.csv").read_text().splitlines()) == 4
    assert "With no network" in capsys.readouterr().out
    assert improve.main([*improving, "--seed", "1"]) == 2


def test_a_stored_exercise_of_format_1_gives_a_lesson_and_a_later_one_is_refused():
    exercise = json.loads((ROOT / "tests/stored/olympiad-exercise-format1.jsonl").read_text())
    assert site_lessons(exercise, VOCABULARY)[0]["site_label"].any()
    with pytest.raises(formalgeo.InputError, match="format 1, not 2"):
        site_lessons(exercise | {"format": 2}, VOCABULARY)
