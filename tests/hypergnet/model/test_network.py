import json
import pickle
import random
import time

import pytest
import torch
from safetensors.torch import load_file, save_file

import hypergnet
from formalgeo import InputError, check, solve
from formalgeo.language.deadline import Deadline, OutOfTime
from hypergnet.agent.scoring import Scorer
from hypergnet.hypertree.arrays import to_arrays
from hypergnet.hypertree.serialise import Serialiser
from hypergnet.model.batches import collate
from hypergnet.model.checkpoint import load, read_tensors, save, shipped, write_tensors
from hypergnet.model.constructor import Constructor
from hypergnet.model.predictor import Predictor
from hypergnet.model.sentence_decoder import AutoEncoder
from tests.conftest import ROOT, case, command, example, triangle
from tests.formalgeo.prover.test_verdicts import disguised


@pytest.fixture(scope="module")
def network():
    return hypergnet.Network(device="cpu")


def arrays_of(name, model):
    state = hypergnet.Progress(example(name))._state
    return to_arrays([Serialiser(state, model.vocabulary)(state)], model.vocabulary)


def test_the_hypertree_has_its_three_sequences_and_a_goal_with_no_answer(network):
    encoding = network.encode(hypergnet.Progress(example("ladder"), ["right_by_angle", "pythagoras(ABC)"]))
    assert encoding.node_sequences[0] == ("Value", "LengthOfLine", "P0", "P1")
    right, equation = (
        encoding.statements.index("△ABC has a right angle at B"),
        encoding.statements.index("AB² + BC² = AC²"),
    )
    assert encoding.edge_sequences[right] == (
        "right_triangle_judgment_angle/1",
        "right_triangle_property_pythagorean/1",
    )
    assert encoding.structure_sequences[right] == (right, equation)
    assert encoding.graph.validate() and [right, equation] in encoding.graph["supports"].edge_index.T.tolist()
    assert encoding.attention.sum() == pytest.approx(1) and encoding.nodes.shape == (
        len(encoding.statements),
        len(encoding.state),
    )


def test_a_prediction_does_not_depend_on_padding_companions_or_the_cache():
    model = load(Predictor, shipped())
    small, large = arrays_of("third_angle", model), arrays_of("folded_rectangle", model)
    with torch.no_grad():
        alone, together = model(collate([small])).logits[0], model(collate([large, small, large])).logits[1]
    cached = Scorer(model, torch.device("cpu"))([large, small])[1][0, :-1]
    assert torch.allclose(alone, together, atol=1e-4) and torch.allclose(alone, torch.from_numpy(cached), atol=1e-4)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_the_gpu_agrees_with_the_cpu(network):
    on_gpu = dict(hypergnet.Network(device="cuda").predict(example("kite_area")))
    assert on_gpu == pytest.approx(dict(network.predict(example("kite_area"))), abs=1e-4)


def test_the_best_theorem_survives_relettering(network):
    for seed in range(3):
        assert (
            network.predict(disguised(example("third_angle"), random.Random(seed), "1"))[0][0]
            == "triangle_property_angle_sum/1"
        )


def test_tokens_converge_and_any_one_rebuilds_the_sentence():
    sentence = ("Equal", "MeasureOfAngle", "P2", "P0", "P1", "number")
    assert {hypergnet.rebuild(sentence, token=token) for token in range(len(sentence))} == {sentence}


def test_an_unknown_rule_and_token_still_work(network):
    result = network.solve(
        triangle("GoldenTriangle(ABC)"), beam="GB", rules=ROOT / "tests" / "stored" / "format1.rules"
    )
    assert result.answer == "72"


def test_the_shipped_checkpoint_is_small():
    assert shipped().stat().st_size <= 15_000_000


class Trap:
    def __reduce__(self):
        return pytest.fail, ("the checkpoint was unpickled",)


def test_a_pickle_or_a_later_format_is_refused(tmp_path):
    (tmp_path / "model.pt").write_bytes(pickle.dumps(Trap()))
    with pytest.raises(InputError, match="safetensors"):
        hypergnet.Network(tmp_path / "model.pt")
    tensors, header = read_tensors(shipped(), "predictor", 1)
    write_tensors(tmp_path / "later", tensors, header | {"format": 2})
    with pytest.raises(InputError, match="format 2"):
        hypergnet.Network(tmp_path / "later")


@pytest.mark.parametrize("kind", [Predictor, AutoEncoder, Constructor])
@pytest.mark.parametrize("number", [torch.nan, torch.inf, 1e300])
def test_weights_that_are_not_finite_are_refused(kind, number, tmp_path):
    tensors, header = read_tensors(shipped(kind.KIND), kind.KIND, 1)
    tensors["node_encoder.token.weight"] = tensors["node_encoder.token.weight"].double()
    tensors["node_encoder.token.weight"][5, 5] = number
    save_file(tensors, tmp_path / "weights", {"hypergnet": json.dumps(header)})
    with pytest.raises(InputError, match="not finite"):
        load(kind, tmp_path / "weights")


def test_saving_keeps_the_names_and_never_makes_a_weight_infinite(tmp_path):
    model, file = load(Predictor, shipped()), tmp_path / "weights"
    model.heads.vote.bias.data[0] = 1e6
    save(model, file)
    assert load(Predictor, file).heads.vote.bias[0] == 1e6 and load_file(file).keys() == load_file(shipped()).keys()
    model.heads.vote.bias.data[0] = torch.nan
    with pytest.raises(InputError, match="not finite"):
        save(model, file)
    assert load(Predictor, file).heads.vote.bias[0] == 1e6


def test_loading_the_constructor_does_not_count_against_the_timeout(monkeypatch):
    def slow_load(*arguments):
        monkeypatch.setattr(time, "monotonic", lambda clock=time.monotonic: clock() + 1000)
        return load(*arguments)

    monkeypatch.setattr("hypergnet.model.checkpoint.load", slow_load)
    result = hypergnet.Network().solve(example("auxiliary/field_with_a_square_corner"), search="constructions")
    assert result.answer == "114"


def test_reading_a_state_keeps_the_running_deadline():
    state, vocabulary = hypergnet.Progress(example("ladder"))._state, load(Predictor, shipped()).vocabulary
    serialise = Serialiser(state, vocabulary)
    for read in (lambda: Serialiser(state, vocabulary), lambda: serialise(state)):
        with Deadline(-1).running(), pytest.raises(OutOfTime):
            read()


def test_greedy_beam_solves_the_examples_the_same_with_a_shared_model():
    def records(*options):
        done = command("hypergnet.solve", "--beam", "GB", "--limit", 16, "--json", "--device", "cpu", *options)
        return {record["problem"]: record for record in map(json.loads, done.stdout.splitlines())}

    own, shared = records(), records("--shared-model")
    assert len(own) == 16
    for name, record in own.items():
        assert record["value"] == shared[name]["value"] == pytest.approx(solve(example(name)).value)
        check(example(name), record)


@pytest.mark.parametrize(
    "name", ["contra_angle_sum_190", "contra_sides_1_2_10", "root_two_valid_chords", "under_two_sides"]
)
def test_verdicts_are_the_same_with_the_network(network, name):
    assert network.solve(case(name)).status == case(name)["expect"]
