"""A long proof is parted into claims."""

from ..prose import Line

_LONG = 8  # lines that prove something
_LEAST = 3  # lines under one claim
_MOST = 6


def under_claims(lines: list[Line]) -> list[Line]:
    """A claim closes where little of what came before it is needed again."""
    start = next((place for place, line in enumerate(lines) if not line.statement.startswith("Let ")), len(lines))
    if len(lines) - start < _LONG:
        return lines
    lines, count = list(lines), 0
    while len(lines) - start > _MOST - (0 if count else 1):
        ends = range(start + _LEAST - 1, min(start + _MOST, len(lines) - 2))
        end = max(ends, key=lambda end: _fitness(lines, start, end))
        count += 1
        lines[start] = lines[start]._replace(heading=f"Claim {count}. {lines[end].statement}.")
        start = end + 1
    lines[start] = lines[start]._replace(heading="Conclusion.")
    return lines


def _fitness(lines: list[Line], start: int, end: int) -> float:
    behind = {lines[end].number}
    for line in reversed(lines[start : end + 1]):
        behind |= set(line.premises) if line.number in behind else set()
    idle = sum(line.number not in behind for line in lines[start:end])
    is_striking = any(
        sign in lines[end].statement for sign in ("concyclic", "collinear", "∼", "≅", "∥", "⊥", "midpoint")
    )
    return is_striking + 0.2 * (end - start) - 1.5 * idle
