from dataclasses import replace
from functools import cache
from unittest.mock import patch

import pytest

import formalgeo
from formalgeo.api import solve_by
from formalgeo.engine.saturation import saturate
from formalgeo.exact.numbers import Rejected
from formalgeo.prover.pasted import proofs
from formalgeo.prover.pasted.closing import Closing, serves
from formalgeo.prover.pasted.figures import figures_of
from formalgeo.prover.searching import WithFallback
from formalgeo.readers.words.pasted.reading import read_pasted

TANGENT = (
    "Let ABC be an acute triangle with AB < AC and circumcircle ω. The tangent to ω at A meets line BC at P, and"
    " the bisector of ∠BAC meets BC at D. Prove that PA = PD."
)
ANGLES = "Let ABC be an acute triangle with circumcentre O and altitude AD. Prove that ∠BAD = ∠CAO."
NEEDS_A_POINT = (
    "Let ABC be an acute triangle with orthocentre H and circumcentre O, and M the midpoint of BC. Prove that AH = 2OM."
)


@cache
def solved(text):
    search = WithFallback(saturate, lambda state, result, deadline: result)
    others = dict.fromkeys(("_by_rules", "_by_coordinates", "as_at_school"), lambda *_: None)
    with patch.multiple(proofs.Prover, **others):
        return solve_by(search, {"text": text}, False, 60, ())


def first(result):
    return (result.configurations or (result,))[0]


def figure(text):
    return figures_of(read_pasted(text)[0]).found[0].instance


@pytest.mark.parametrize("text", [TANGENT, ANGLES, NEEDS_A_POINT])
def test_a_claim_is_proved_by_the_closure_and_its_saved_record_is_checked(text):
    result = solved(text)
    assert (result.status, first(result).method) == ("solved", "closure")
    formalgeo.check({"text": text}, result.to_dict())


def test_an_auxiliary_point_is_kept_with_the_figure():
    proof = first(solved(NEEDS_A_POINT))
    added = [f"auxiliary {clause.split()[0]}" for clause in proof.constructions]
    assert added and {*added} <= proof.coordinates.keys()


def test_the_way_that_an_angle_turns_is_listed():
    assert any(condition.startswith("anticlockwise A") for condition in first(solved(ANGLES)).assumptions)


def moved(proof):
    name = next(name for name in proof.coordinates if name.startswith("auxiliary"))
    return replace(proof, coordinates=proof.coordinates | {name: [0.123, 0.456]})


@pytest.mark.parametrize(
    ("text", "forge"),
    [
        (TANGENT, lambda proof: replace(proof, steps=proof.steps[:-1])),
        (
            TANGENT,
            lambda proof: replace(proof, steps=(replace(proof.steps[-1], rule="given", premises=(), weights=()),)),
        ),
        (TANGENT, lambda proof: replace(proof, steps=(replace(proof.steps[0], conclusion="cong A"), *proof.steps[1:]))),
        (TANGENT, lambda proof: replace(proof, assumptions=(*proof.assumptions, "between A B C"))),
        (TANGENT, lambda proof: replace(proof, coordinates=proof.coordinates | {"auxiliary A": [0.0, 1.0]})),
        (TANGENT, lambda proof: replace(proof, method="coordinates")),
        (ANGLES, lambda proof: replace(proof, assumptions=tuple(c for c in proof.assumptions if "anti" not in c))),
        (NEEDS_A_POINT, moved),
        (NEEDS_A_POINT, lambda proof: replace(proof, constructions=())),
    ],
)
def test_a_forged_record_is_refused(text, forge):
    result = solved(text)
    inner = result.configurations
    forged = replace(result, configurations=(forge(inner[0]), *inner[1:])) if inner else forge(result)
    with pytest.raises(Rejected):
        formalgeo.check({"text": text}, forged)


def test_a_proof_does_not_serve_a_text_with_another_claim():
    other = TANGENT.replace("PA = PD", "PA² = PB · PC")
    assert serves(solved(TANGENT), figure(TANGENT))
    assert not serves(solved(TANGENT), figure(other))


def test_what_is_only_true_in_the_figure_is_not_proved():
    instance = figure(TANGENT)
    givens = instance.description.givens
    for needed in ("Tangent", "Bisects"):
        fewer = tuple(given for given in givens if given.statement[0] != needed)
        assert len(fewer) < len(givens)
        weakened = replace(instance, description=replace(instance.description, givens=fewer))
        assert Closing.of("weakened", weakened).prove() is None


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("In triangle ABC, AB = AC and ∠A = 40°. Find ∠B.", "70"),
        ("In triangle ABC, AB = 12, AC = 18 and BC = 20. The bisector of angle A meets BC at D. Find BD.", "8"),
        ("In triangle ABC, ∠C = 90°, AC = 2 and BC = 4. Find AB.", "2*sqrt(5)"),
    ],
)
def test_a_value_that_the_figure_suggests_is_proved(text, answer):
    assert Closing.of("value", figure(text)).prove().answer == answer


def test_a_claim_with_no_proof_says_how_far_the_closure_got(monkeypatch):
    monkeypatch.setattr(proofs.Prover, "_by_coordinates", lambda *_: None)
    monkeypatch.setattr(proofs.Prover, "_by_rules", lambda *_: None)
    result = formalgeo.solve({"text": NEEDS_A_POINT})
    assert result.status == "unsolved"
    assert result.proved and "hypergnet solve" in result.message
