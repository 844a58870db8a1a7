import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import formalgeo
from formalgeo.marking import shelf
from formalgeo.marking.solutions import loading
from tests.conftest import ROOT

LEGS = "In triangle ABC, ∠C = 90°, AC = 5 and BC = 12. Find AB."
SQUARE = "A square has sides of length 5. Find its area."
WORKED = r"AB = √(25 + 144) = \boxed{13}"


def said(role, content):
    return {"role": role, "content": content}


def test_it_takes_what_the_trainer_hands_it():
    rewards = formalgeo.Reward()(
        prompts=["Solve this: " + LEGS] * 4,
        completions=[WORKED, r"\boxed{13}", "AB = 5 + 12 = 17", ""],
        completion_ids=[[1], [2], [3], []],
        problem=[LEGS] * 4,
        level=[1] * 4,
        trainer_state=object(),
        log_metric=print,
    )
    assert rewards == [1, 0.3, 0, 0]


def test_the_last_question_of_a_conversation_is_the_problem_and_only_the_assistant_is_marked():
    example = [said("system", "Be brief."), said("user", SQUARE), said("assistant", "25")]
    prompt = [*example, said("user", [{"type": "image"}, {"type": "text", "text": LEGS}])]
    completions = [[said("assistant", WORKED)], [said("assistant", None), said("tool", WORKED)]]
    assert formalgeo.Reward()(prompts=[prompt] * 2, completions=completions) == [1, 0]


def test_a_column_may_hold_words_keys_or_json():
    cells = [LEGS, {"text": LEGS, "goal_cdl": None, "sketch": None}, json.dumps({"text": LEGS})]
    assert formalgeo.Reward("task")(prompts=[""] * 3, completions=[WORKED] * 3, task=cells) == [1, 1, 1]


def test_a_problem_that_cannot_be_judged_gives_none_and_names_no_file(tmp_path):
    (file := tmp_path / "problem.txt").write_text(LEGS, encoding="utf-8")
    cells = ["Who wrote the Elements?", None, '{"text": ', str(file), LEGS]
    assert formalgeo.Reward()(completions=[WORKED] * 5, problem=cells) == [None, None, None, None, 1]


@pytest.mark.parametrize("columns", [{"problem": [LEGS]}, {"task": LEGS}, {"task": [LEGS, LEGS]}])
def test_a_missing_or_misshapen_column_is_an_error(columns):
    with pytest.raises(formalgeo.InputError, match="'task'"):
        formalgeo.Reward("task")(prompts=[LEGS], completions=[WORKED], **columns)


def test_thinking_can_be_left_unmarked():
    completions = [f"<think>AB = 5 + 12 = 17</think>{WORKED}", f"<think>{WORKED}"]
    assert formalgeo.Reward(after="</think>")([LEGS] * 2, completions) == [1, 0]


def test_a_completion_past_a_limit_gets_zero():
    assert formalgeo.Reward()([LEGS], [WORKED + " " * 50_000]) == [0]
    assert formalgeo.Reward(timeout=1e-9)([LEGS], [WORKED]) == [0]


def test_each_problem_of_a_batch_is_loaded_once_even_if_few_stay_loaded(monkeypatch):
    loads, load = [], loading.load
    monkeypatch.setattr(loading, "load", lambda *arguments: loads.append(1) or load(*arguments))
    monkeypatch.setattr(shelf, "_MOST_KEPT", 1)
    monkeypatch.setattr(shelf, "_shelf", type(shelf._shelf)())
    assert formalgeo.Reward()([LEGS, SQUARE] * 2, [WORKED, WORKED, "", "5 × 5 = 25"]) == [1, 0, 0, 1]
    assert len(loads) == 2


def test_it_has_a_name_and_goes_to_another_process():
    reward = pickle.loads(pickle.dumps(formalgeo.Reward(rules=iter(()))))
    assert (reward.__name__, reward([LEGS], [WORKED])) == ("formalgeo", [1])


ANYTHING = st.recursive(
    st.none() | st.integers() | st.text() | st.text(r"AB=13\boxed{}$^/(√ "),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["role", "content", "text"]), inner),
    max_leaves=5,
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(ANYTHING)
def test_any_completion_gets_a_reward(completion):
    assert formalgeo.Reward()([LEGS], [completion])[0] in (0, 0.1, 0.3, 1)


def test_the_manual_s_example_prints_what_is_shown(capsys):
    example = (ROOT / "docs" / "reward.md").read_text(encoding="utf-8").split("```python\n")[2].partition("```")[0]
    exec(example, {})
    assert capsys.readouterr().out == example.rpartition("# ")[2]
