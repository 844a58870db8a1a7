"""The notation of olympiad problems."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formalgeo.language.errors import InputError, LimitError
from formalgeo.language.olympiad.parsing import parse_clause, parse_script
from formalgeo.language.olympiad.relations import Relation
from formalgeo.language.olympiad.table import CONSTRUCTIONS, defining, facts_of, sentence
from tests.conftest import ROOT

KNOWN = set("abcd")
START = "a b c = triangle a b c; "


@pytest.mark.parametrize(
    "spellings",
    [
        ("x = parallelogram a b c x", "x = parallelogram x a b c", "x=parallelogram  a\tb c"),
        ("x y = square a b x y", "x y = square x y a b", "x y = square a b"),
        ("x = s_angle a b x 30", "x = s_angle x a b 30o", "x = s_angle a b pi/6", "x = s_angle a b x 1pi/6"),
        ("x = s_angle a b x -45/2", "x = s_angle a b -22.5°", "x = s_angle a b -pi/8"),
        ("x = rconst a b c x 1/2", "x = rconst a b c x 1 2", "x = rconst a b c 0.5"),
        ("x = on_line x a b, on_circle x c d", "x = on_line a b,on_circle c d"),
    ],
)
def test_every_spelling_gives_the_first(spellings):
    assert {str(parse_clause(text, KNOWN)) for text in spellings} == {spellings[0]}


@pytest.mark.parametrize("entry", CONSTRUCTIONS.values(), ids=CONSTRUCTIONS)
def test_a_construction_is_read_back_said_and_documented(entry):
    names = {point: f"{point.upper()}_1'" for point in entry.points}
    new = [names[entry.points[place]] for place in entry.new]
    text = " ".join((*new, "=", entry.name, *names.values(), *["2/3"] * bool(entry.number)))
    clause = parse_clause(text, set(names.values()) - set(new))
    assert str(clause) == text
    assert all(f"<{point}>" in sentence(clause, "<{}>".format) for point in new)
    assert facts_of(clause)[: len(defining(clause))] == defining(clause)
    assert len(defining(clause)) == sum(2 - step.freedom for step in entry.steps if step.point in entry.points)
    assert entry.name in (ROOT / "docs" / "olympiad-input.md").read_text(encoding="utf-8")


def test_two_loci_are_one_sentence_and_their_definitions_come_first():
    clause = parse_clause("x = on_bline a b, s_angle c d -30", KNOWN)
    assert [fact.predicate for fact in facts_of(clause)] == ["cong", "aconst", "eqangle"]
    assert defining(clause)[1] == Relation("aconst", ("d", "c", "d", "x"), (150,))
    joined = sentence(parse_clause("x = on_line a b, on_dia c d", KNOWN), str.upper)
    assert joined == "X lies on the line AB and on the circle with diameter CD"


def test_offered_points_come_before_or_after_the_goals():
    script = parse_script("a@0_-1.5 b c = triangle | m = midpoint a b ? rconst a b a c 2 3; aconst a b a c -pi/4")
    assert script == parse_script("a@0_-1.5 b c = triangle? rconst a b a c 2/3; aconst a b a c 135 | m = midpoint a b;")
    assert [goal.numbers for goal in script.goals] == [(Fraction(2, 3),), (135,)]
    assert script.clauses[0].pins == (("a", -1.5j),)
    assert [clause.new for clause in script.offered] == [("m",)]


@pytest.mark.parametrize(
    ("clause", "cause"),
    [
        ("m = midpont m a b", "did you mean midpoint"),
        ("m = midpoint m a", "takes 3 points"),
        ("m = midpoint m a z", "z is used before"),
        ("m = midpoint a b c", "m is not used"),
        ("m = midpoint m m a", "built from itself"),
        ("m = midpoint a m b", "wrong place"),
        ("m n = midpoint m a b", "makes 1 new point, not 2"),
        ("a = midpoint a b c", "made twice"),
        ("1m = midpoint a b", "no name for a point"),
        ("m midpoint a b", "one '='"),
        ("m = midpoint a b n = midpoint a c", "';' missing"),
        ("m = on_line a b,", "construction is missing"),
        ("m = on_line a b, on_line a c, on_line b c", "at most two"),
        ("m = midpoint a b, foot a b c", "cannot meet"),
        ("m = midpoint a b, on_line a c", "already fixes m"),
        ("m = s_angle a b m", "end with an angle"),
        ("m = s_angle a b m 1/0", "end with an angle"),
        ("m = rconst2 m a b 0", "positive ratio"),
        ("m@1 = free m", "two numbers"),
        ("m@nan_0 = free m", "two numbers"),
        ("m@1e999_0 = free m", "limit"),
    ],
)
def test_a_faulty_clause_is_named_with_its_cause(clause, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse_script(f"{START}{clause} ? coll a b c")
    assert caught.value.statement == clause


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("", "one '\\?'"),
        ("?", "no goal"),
        ("? parra a b a c", "did you mean para"),
        ("? cong a b c", "takes 4 points, not 3"),
        ("? perp a a b c", "equal ends"),
        ("? coll a b a", "repeated"),
        ("? simtri a b c a b b", "repeated"),
        ("| m = midpoint a b ? coll m a b", "makes the point m"),
    ],
)
def test_a_faulty_goal_is_refused(ending, cause):
    with pytest.raises(InputError, match=cause):
        parse_script(START + ending)


@pytest.mark.parametrize(
    "ending", ["".join(f"p{n} = free; " for n in range(58)) + "? coll a b c", "? " + "coll a b c;" * 21, " " * 20_000]
)
def test_limits(ending):
    with pytest.raises(LimitError):
        parse_script(START + ending)


@given(
    st.sampled_from(list(CONSTRUCTIONS)),
    st.lists(st.sampled_from([*"abcd" * 5, *"xy=,@", ", on_line a b", "30", "pi", "1/2"]), max_size=6),
)
def test_any_words_give_an_input_error_or_a_clause_that_reads_back(name, words):
    try:
        clause = parse_clause(" ".join(("x =", name, *words)), KNOWN)
    except InputError as error:
        assert error.statement.startswith("x =")
    else:
        assert all("x" in use.points for use in clause.uses)
        assert parse_clause(str(clause), KNOWN) == clause
