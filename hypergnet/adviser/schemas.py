"""The form of each reply, as a JSON schema. A server may ignore one, so every reply is still checked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from formalgeo.constructions.kinds import KINDS

MOST_SUGGESTIONS = 5

Schema = dict[str, Any]


class Form(NamedTuple):
    purpose: str
    keys: tuple[str, ...]  # a reply has at least one of these
    schema: Schema
    strict: bool = True  # OpenAI's strict mode cannot take an object whose keys are open


def _object(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _list(items: Schema, most: int | None = None, least: int = 0) -> Schema:
    return {"type": "array", "items": items, "minItems": least} | ({"maxItems": most} if most else {})


_TEXT: Schema = {"type": "string"}
_OPTIONAL: Schema = {"type": ["string", "null"]}
_RATIONALE = _TEXT | {"maxLength": 500}  # a small model may never stop
_SUGGESTIONS = _list(_TEXT, MOST_SUGGESTIONS)
_CONSTRUCTION = _TEXT | {"pattern": rf"^([A-Z]{{1,2}}=)?({'|'.join(KINDS)})\([A-Z,]{{2,8}}\)$"}
_SKETCH = _object(
    points={"type": "object", "additionalProperties": _list({"type": "number"}, 2, 2)},
    segments=_list(_TEXT),
    circles=_list(_object(centre=_TEXT, points=_TEXT)),
)

RESTATE = Form("restate", ("restated",), _object(restated=_TEXT))
KNOWLEDGE = Form("knowledge", ("knowledge",), _object(knowledge=_SUGGESTIONS))
DEADLOCK = Form(
    "deadlock",
    ("hypotheses", "constructions"),
    _object(rationale=_RATIONALE, hypotheses=_SUGGESTIONS, constructions=_list(_CONSTRUCTION, MOST_SUGGESTIONS)),
)
FALLBACK = Form(
    "fallback",
    ("program", "answer"),
    _object(rationale=_TEXT | {"maxLength": 1500}, program=_OPTIONAL, answer=_OPTIONAL),
)


def formalise(has_figure: bool) -> Form:
    figure = {} if has_figure else {"sketch": _SKETCH}
    schema = _object(**figure, text_cdl=_list(_TEXT), goal_cdl=_TEXT)
    return Form("formalise", ("goal_cdl", "text_cdl"), schema, strict=has_figure)


def conflict(givens: Sequence[str]) -> Form:
    change = _object(old=_TEXT | {"enum": list(givens)}, new=_OPTIONAL)
    return Form("conflict", ("changes",), _object(rationale=_RATIONALE, changes=_list(change, len(givens), 1)))
