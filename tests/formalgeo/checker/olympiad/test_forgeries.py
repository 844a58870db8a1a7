import json
import math
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import formalgeo
from formalgeo import InputError, Rejected, Result, Step
from formalgeo.checker.olympiad.certificate import check_certificate
from formalgeo.checker.olympiad.theorems import THEOREMS
from formalgeo.cli import check
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.proof.steps import CHASES
from formalgeo.prover.olympiad.checking import Conjecture
from formalgeo.prover.olympiad.naming import coordinates_of
from formalgeo.prover.olympiad.proving import Attempt
from tests.support.olympiad import ABC, CLOSED, EULER, proof_of

AB = "a b = segment a b; "
RIGHT = ("given", "", (), "perp a b a c")
TEXTS = [*(CLOSED[name] for name in ("Simson", "trillium", "angle sum", "half the base", "foot twice")), EULER]
texts, indices = st.sampled_from(TEXTS), st.integers(0, 999)


def record_of(text):
    return json.loads(json.dumps(proof_of(text).to_dict()))


def pick(items, index):
    assume(items)
    return items[index % len(items)]


def refusal(text, record):
    with pytest.raises((Rejected, InputError)) as raised:
        formalgeo.check(text, record)
    assert str(raised.value)
    return str(raised.value)


def certified(text, points, *steps, constructions=()):
    """Each step is a rule, points, premises, a conclusion and perhaps weights."""
    numbered = [Step(number, *step) for number, step in enumerate(steps, 1)]
    return check_certificate(*Conjecture.of(parse_script(text)), constructions, points, numbered)


@given(texts, indices, indices, st.fractions(-3, 3, max_denominator=4).filter(bool))
def test_a_changed_weight(text, which, place, change):
    record = record_of(text)
    weights = pick([step for step in record["steps"] if step.get("weights")], which)["weights"]
    weights[place % len(weights)] = str(Fraction(weights[place % len(weights)]) + change)
    assert "do not add up" in refusal(text, record)


@given(texts, indices, indices, st.integers(-2, 70))
def test_a_changed_premise(text, which, place, other):
    record = record_of(text)
    premises = pick([step for step in record["steps"] if step["premises"]], which)["premises"]
    assume(other != premises[place % len(premises)])
    premises[place % len(premises)] = other
    refusal(text, record)


@given(texts, indices, st.sampled_from([*THEOREMS, *CHASES, "given", "by construction", "algebra", ""]))
def test_a_changed_rule(text, which, rule):
    step = pick((record := record_of(text))["steps"], which)
    assume(step["rule"] != rule)
    step["rule"] = rule
    refusal(text, record)


@given(texts, indices, indices, indices, st.sampled_from(["points", "conclusion"]))
def test_a_changed_point(text, which, place, other, key):
    step = pick((record := record_of(text))["steps"], which)
    words, names = step[key].split(), list(record["coordinates"])
    place = pick([place for place, word in enumerate(words) if word in names], place)
    words[place] = pick([name for name in (*names, "nowhere") if name not in words], other)
    step[key] = " ".join(words)
    refusal(text, record)


@given(texts, indices, st.sampled_from(["1/3", "2", "91", "-1", "1" * 30]))
def test_a_changed_constant(text, which, number):
    record = record_of(text)
    step = pick([step for step in record["steps"] if step["conclusion"][-1].isdigit()], which)
    start, old = step["conclusion"].rsplit(" ", 1)
    assume((Fraction(old) - Fraction(number)) % 180)
    step["conclusion"] = f"{start} {number}"
    refusal(text, record)


@given(texts, indices, st.sampled_from(["steps", "assumptions", "constructions"]))
def test_a_dropped_step_condition_or_construction(text, which, key):
    record = record_of(text)
    record[key].remove(pick(record[key], which))
    refusal(text, record)


@given(texts, st.sampled_from(["cong a b a c", "ncoll c c c", "diff a", ""]))
def test_an_added_condition(text, condition):
    record = record_of(text)
    record["assumptions"].append(condition)
    assert "do not need" in refusal(text, record)


@given(texts, indices, st.sampled_from([1e-5, -0.3, 1e20, 1e308, 10**400, math.inf, math.nan]))
def test_a_changed_coordinate(text, which, shift):
    place = pick(list((record := record_of(text))["coordinates"].values()), which)
    place[0] = place[0] + shift if isinstance(shift, float) else shift
    place[1] += 0.7 * shift if isinstance(shift, float) else 0
    refusal(text, record)


@pytest.mark.parametrize(
    "clause", ["free", "on_line a b", "mirror a m", "foot m h o", "foot c a b, on_line a h", "circle a a a", "no a"]
)
def test_a_changed_construction(clause):
    record = record_of(EULER)
    name = record["constructions"][0].split()[0]
    record["constructions"][0] = f"{name} = {clause}"
    refusal(EULER, record)


@pytest.mark.parametrize("text", TEXTS)
def test_the_record_of_another_problem(text):
    formalgeo.check(text, record_of(text))
    for other in set(TEXTS) - {text}:
        refusal(other, record_of(text))
    assert "no step proves the goal" in refusal(text + "; cong a b a c", record_of(text))


@pytest.mark.parametrize(
    ("stated", "weaker"), [("on_circum p a b c", "free p"), ("foot d p b c", "on_line d b c"), ("? coll d", "? coll a")]
)
def test_a_problem_with_a_premise_dropped_or_another_goal(stated, weaker):
    refusal(CLOSED["Simson"].replace(stated, weaker), record_of(CLOSED["Simson"]))


@pytest.mark.parametrize("change", [{"answer": "false"}, {"status": "unsolved"}, {"method": "rules"}, {"value": 1}])
def test_another_verdict(change):
    refusal(TEXTS[0], record_of(TEXTS[0]) | change)


WORDS = "a b c d p angles ratios lengths squares aconst rconst coll cyclic direct root 0 1 -1 1/0 1/2 90 nan 1e9"
words = st.sampled_from([*WORDS.split(), "9" * 30, "9" * 5000, "", "²", "\0"])
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.lists(words, max_size=12).map(" ".join),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=400)
@given(texts, st.lists(indices, min_size=1, max_size=4), junk)
def test_junk_anywhere_is_refused_with_a_message_and_proves_no_false_goal(text, path, value):
    holder = record = record_of(text)
    key = pick(["steps", "steps", "steps", "coordinates", "constructions", "assumptions", *record][:14], path[0])
    for index in path[1:]:
        if isinstance(holder[key], dict | list) and holder[key]:
            holder = holder[key]
            key = pick(list(holder) if isinstance(holder, dict) else range(len(holder)), index)
    holder[key] = value
    refusal(text + "; perp a b a c", record)


def test_the_command_says_why_it_refuses(saved, capsys):
    problem, record = saved(TEXTS[0], "simson.txt"), record_of(TEXTS[0])
    assert check.main([str(problem), str(saved(record, "good.json"))]) == 0
    record["steps"][-1]["conclusion"] = "coll a b c"
    assert check.main([str(problem), str(saved(record, "bad.json"))]) == 1
    good, bad = capsys.readouterr().out.splitlines()
    assert "holds (true" in good and f"REJECTED: step {len(record['steps'])}:" in bad


@pytest.mark.parametrize(
    "step",
    [
        ("angle chase", "", (1,), "perp a b a c", ("9" * 30,)),
        ("angle chase", "", (1,), "perp a b a c", ("1/" + "9" * 30,)),
        ("length chase", "", (), "lengths " + "a b " * 50_000 + "1/999999999 " * 50_000 + "0"),
    ],
)
def test_what_is_past_a_limit(step):
    with pytest.raises(Rejected, match="limit"):
        certified("a b c = r_triangle a b c ? perp a b a c", {"a": 0j, "b": 1, "c": 1j}, RIGHT, step)


@given(st.integers(0, 200), st.sampled_from([0, 2**60, 10**25]))
def test_halving_an_angle_gives_only_the_root_that_the_figure_has(turns, more):
    twice = ("angle chase", "", (1,), "angles a b a c -2 2 0", ("2",))
    halved = ("angle chase", "", (2,), f"aconst a b a c {180 * (turns + more)}", ("1/2",))
    with pytest.raises(Rejected, match="another of its roots"):
        certified("a b c = r_triangle a b c ? para a b a c", {"a": 0j, "b": 1, "c": 1j}, RIGHT, twice, halved)


@pytest.mark.parametrize(("origin", "size"), [(0, 1), (1e13, 1), (0, 1e-200), (0, 1e-162), (0, 1e29)])
def test_no_place_or_scale_hides_that_a_figure_breaks_its_givens(origin, size):
    text, step = AB + "m = on_line m a b ? coll m a b", ("given", "", (), "coll m a b")
    assert certified(text, {"a": origin, "b": origin + size, "m": origin + 3 * size}, step) == ()
    with pytest.raises(Rejected, match="does not have coll"):
        certified(text, {"a": origin, "b": origin + size, "m": origin + 1j * size}, step)


@pytest.mark.parametrize(
    ("clause", "place"),
    [
        ("x = on_line x a b, on_line x a c", 3),  # the lines are one only in this figure
        ("x = on_line x a b, on_circle x d b", 1),  # they touch
        ("x = on_line x a b, on_line x c e", 3),  # c and e are one only in this figure
    ],
)
def test_an_auxiliary_point_may_not_constrain_the_problem(clause, place):
    points = {"a": 0j, "b": 1, "c": 2, "d": 1 + 1j, "e": 2, "x": place}
    with pytest.raises(Rejected, match="clearly"):
        certified("a b c d e = pentagon a b c d e ? coll a b c", points, constructions=[clause])


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("a b c d = eq_trapezoid a b c d ? para a d b c", (0, 3, 4 + 2j, 1 + 2j)),
        (AB + "x = psquare x a b; y = nsquare y a b ? para b x b y", (0, 1, 1j, 1j)),
        (AB + "x = between_bound x a b; y = mirror y a b; z = mirror z y b ? coll x y b", (0, 1, 3, 2, 0)),
        (ABC + "x = on_line x a b, on_circle x c a ? para c x c a", (0, 3, 1 + 2j, 0)),
        ("a@0_0 b@4_0 c@1_3 = triangle a b c; m = midpoint m a b ? cong m a m b", (0, 4, 3 + 1j, 2)),
    ],
    ids=["parallelogram", "other way round", "off the segment", "the old meeting point", "off its pin"],
)
def test_a_figure_that_meets_the_equations_but_not_the_clauses(text, places):
    conjecture = Conjecture.of(parse_script(text))
    proof = Attempt("forged", conjecture, dict(zip(conjecture.points, map(complex, places), strict=True))).by_closure()
    assert "does not follow" in refusal(text, proof)


def test_a_figure_may_be_moved_and_scaled_unless_it_is_pinned():
    proof = proof_of(TEXTS[0])
    moved = {name: complex(*place) * (30 + 40j) + 1000 for name, place in proof.coordinates.items()}
    formalgeo.check(TEXTS[0], Result.from_dict(proof.to_dict() | {"coordinates": coordinates_of(moved)}))
    assert "pin" in refusal(TEXTS[0].replace("a b c =", "a@50_50 b c ="), proof)
