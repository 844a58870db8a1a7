"""Problems whose givens and goal differ only in their letters and numbers."""

import re
from collections.abc import Hashable

from ..language.problem import Problem

_POINTS = re.compile(r"\b[A-Z]+\b")


def skeleton(problem: Problem) -> Hashable:
    """Equal for twins, in whatever order they list their givens. The figure is left out, to miss no twin.

    Each point is coloured by the statements around it, three times over, in place of a search for the relettering.
    """
    texts = ["".join(text.split()) for text in (*problem.givens, "Goal" + problem.goal)]
    texts = [re.sub(r"\b[a-z]\b", "x", re.sub(r"[0-9.]+", "1", text)) for text in texts]
    statements = [(_POINTS.sub(lambda found: "." * len(found[0]), t), "".join(_POINTS.findall(t))) for t in texts]
    colour = {point: 0 for _, points in statements for point in points}
    for _ in range(3):
        places: dict[str, list[tuple[int, int]]] = {point: [] for point in colour}
        for form, points in statements:
            for place, point in enumerate(points):
                places[point].append((hash((form, *map(colour.get, points))), place))
        colour = {point: hash(tuple(sorted(seen))) for point, seen in places.items()}
    return tuple(sorted((form, *map(colour.get, points)) for form, points in statements))
