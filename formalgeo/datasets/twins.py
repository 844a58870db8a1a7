"""Problems that differ only in their letters and numbers."""

import re
from collections.abc import Hashable

from ..language.problem import Problem


def skeleton(problem: Problem) -> Hashable:
    """Equal for twins, in whatever order they list their statements.

    Each point is coloured by the statements around it, three times over, in place of a search for the relettering.
    """
    texts = ["".join(text.split()) for text in (*problem.construction, *problem.givens, "Goal" + problem.goal)]
    texts = [re.sub(r"\b[a-z]\b", "x", re.sub(r"[0-9.]+", "1", text)) for text in texts]
    statements = [(re.sub(r"\b[A-Z]+\b", lambda found: "." * len(found[0]), text), _points(text)) for text in texts]
    # A face can begin at any edge, so it counts once for each.
    statements += [
        (form, points[i:] + points[:i])
        for form, points in statements
        if _is_polygon(form)
        for i in range(2, len(points), 2)
    ]
    colour = {point: 0 for _, points in statements for point in points}
    for _ in range(3):
        coloured = [(form, *(colour[point] for point in points)) for form, points in statements]
        seen = {
            point: sorted(
                (hash(entry), i)
                for entry, (_, points) in zip(coloured, statements, strict=True)
                for i, p in enumerate(points)
                if p == point
            )
            for point in colour
        }
        colour = {point: hash(tuple(places)) for point, places in seen.items()}
    return tuple(sorted((form, *(colour[point] for point in points)) for form, points in statements))


def _points(text: str) -> str:
    return "".join(re.findall(r"\b[A-Z]+\b", text))


def _is_polygon(form: str) -> bool:
    return re.fullmatch(r"Shape\(\.\.(,\.\.){2,}\)", form) is not None
