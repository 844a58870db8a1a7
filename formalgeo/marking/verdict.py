"""What became of one claim, and its form as JSON. docs/verifying.md describes the keys."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from ..proof.steps import Step

FORMAT = 1
Status = Literal["proved", "refuted", "not_derivable", "unreadable", "timeout"]


@dataclass(frozen=True, kw_only=True)
class Verdict:
    claim: str = ""
    status: Status
    reading: tuple[str, ...] = ()  # the claim in the problem language
    read_as: tuple[str, ...] = ()  # and in ordinary notation
    message: str = ""
    term: str | None = None  # what `true_values` are the values of
    true_values: tuple[str, ...] = ()  # more than one where the givens leave cases
    conflict: tuple[str, ...] = ()  # the givens that rule the claim out
    rounded: bool = False  # proved as a rounding of the true value
    arithmetic: str = "exact"
    steps: tuple[Step, ...] = ()
    assumed_rules: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        record = {key: list(value) if isinstance(value, tuple) else value for key, value in asdict(self).items()}
        record["steps"] = [{**step, "premises": list(step["premises"])} for step in record["steps"]]
        return {"format": FORMAT, **record}
