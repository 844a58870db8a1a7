import torch
from hypothesis import given
from hypothesis import strategies as st

import hypergnet
from formalgeo.language.terms import ANGLE, LENGTH
from formalgeo.theory.library import load_theory
from hypergnet.hypertree.arrays import to_arrays
from hypergnet.hypertree.magnitudes import STEPS, magnitudes
from hypergnet.hypertree.serialise import Serialiser
from hypergnet.hypertree.vocabulary import Vocabulary
from hypergnet.model.batches import collate
from hypergnet.model.config import Config
from hypergnet.model.predictor import Predictor
from tests.conftest import triangle


def test_the_shape_of_a_triangle_changes_its_vector_and_its_size_does_not():
    torch.manual_seed(0)
    model = Predictor(Config(width=16), Vocabulary.of(load_theory())).eval()

    def vector(*sides):
        givens = (f"Equal(LengthOfLine({name}),{side})" for name, side in zip(("AB", "BC", "CA"), sides, strict=True))
        state = hypergnet.Progress(triangle(*givens))._state
        return model(collate([to_arrays([Serialiser(state, model.vocabulary)(state)], model.vocabulary)])).state

    assert torch.equal(vector(9, 10, 17), vector(63, 70, 119))
    assert not torch.allclose(vector(9, 10, 17), vector(9, 10, 11), atol=1e-4)


@given(st.lists(st.tuples(st.sampled_from([ANGLE, LENGTH, "AreaOfCircle", "RatioOfSimilarArc"]), st.floats())))
def test_any_values_give_steps_in_range(measures):
    assert all(0 <= step <= STEPS for step in magnitudes(measures))
