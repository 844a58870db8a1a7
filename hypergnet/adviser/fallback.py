"""The model's own answer, when there is no proof. Nothing vouches for it."""

from typing import Any

from formalgeo.programs.execution import run_program

from .conversation import Malformed
from .numbers import value_of


def unverified(reply: dict[str, Any]) -> dict[str, Any]:
    program, answer = reply.get("program") or None, reply.get("answer")
    if program:
        ran = run_program(program)
        if ran.status != "solved":
            raise Malformed(f"its program is {ran.status}: {ran.message}")
        answer, value = ran.answer, ran.value
    elif isinstance(answer, str | int | float) and 0 < len(str(answer).strip()) <= 200:
        answer, value = str(answer).strip(), value_of(str(answer))
    else:
        raise Malformed('it needs a "program", or a short "answer"')
    return {"answer": answer, "value": value, "program": " ".join(program) if isinstance(program, list) else program}
