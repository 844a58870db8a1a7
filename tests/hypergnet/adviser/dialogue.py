"""One small problem, and the replies that a model might give to it."""

import formalgeo

KEY = "made-up/key+0123456789"
TEXT = "In the spinney ABC, angle A is 50° and angle B is 60°. Find angle C."
FREELY = "A kite flies from a field ABC, whose angle A is 50° and angle B is 60°. How wide does C open?"
SKETCH = {"points": {"A": [3, 7], "B": [0, 0], "C": [10, 0]}, "segments": ["AB", "BC", "CA"]}
A, B, GOAL = "Equal(MeasureOfAngle(CAB),50)", "Equal(MeasureOfAngle(ABC),60)", "Value(MeasureOfAngle(BCA))"
WRONG_B, ISOSCELES = "Equal(MeasureOfAngle(ABC),160)", "Equal(LengthOfLine(AB),LengthOfLine(AC))"
TOPICS = {"knowledge": ["angle sum"]}


def reading(*givens, goal=GOAL):
    return {"sketch": SKETCH, "text_cdl": list(givens), "goal_cdl": goal}


def change(old, new, **more):
    return {"rationale": "I misread it.", "changes": [{"old": old, "new": new}], **more}


def suppose(*hypotheses):
    return {"rationale": "It looks so.", "hypotheses": list(hypotheses)}


def holds(record):
    advice = record["advice"]
    if record["checked"]:
        formalgeo.check(advice["formal_problem"], record)
    if advice["conditional"]:
        formalgeo.check(advice["conditional"]["formal_problem"], advice["conditional"]["result"])
    assert record["status"] != "solved" or (
        record["checked"] and not advice["conditional"] and not advice["unverified"]
    )


def on_reading(record):
    """The answer, if it rests on the model's reading and on nothing else."""
    lesser = record["advice"]["conditional"]
    if lesser and lesser["rests_on_reading"] and not lesser["hypotheses"] and not lesser["withdrawn"]:
        return lesser["answer"]
    return None


def prompt(record, index=-1):
    return record["sent"][index]["messages"][-1]["content"]


def supposed(record):
    return [entry["statement"] for entry in record["conditional"]["hypotheses"]]
