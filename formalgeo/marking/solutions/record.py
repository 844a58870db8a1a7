"""What became of one solution, and its form as JSON. docs/marking.md describes the keys."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

FORMAT = 1
Span = tuple[int, int]
ClaimStatus = Literal["proved", "refuted", "unproved", "unread"]


@dataclass(frozen=True, kw_only=True)
class MarkedClaim:
    claim: str  # as it was written
    span: Span
    status: ClaimStatus
    message: str = ""
    true_values: tuple[str, ...] = ()
    counterexample: dict[str, list[float]] | None = field(default=None, hash=False)  # the places of a figure's points
    follows_from: Span | None = None  # the earlier error that a refuted claim only carries forward
    rounded: bool = False


@dataclass(frozen=True, kw_only=True)
class Marking:
    problem: str
    status: Literal["marked", "invalid", "refused", "timeout", "error"] = "marked"
    message: str = ""
    claims: tuple[MarkedClaim, ...] = ()
    first_error: Span | None = None
    final_answer: Span | None = None
    final_right: bool | None = None
    answer: str | None = None  # the true one
    answer_from: Literal["proof", "figure"] | None = None
    supported: bool = False
    reward: float = 0.0
    format: int = FORMAT

    def to_dict(self) -> dict[str, Any]:
        record = _with_lists(asdict(self))
        return {"format": record.pop("format"), **record}


def _with_lists(item: Any) -> Any:
    if isinstance(item, dict):
        return {key: _with_lists(value) for key, value in item.items()}
    return list(map(_with_lists, item)) if isinstance(item, tuple) else item
