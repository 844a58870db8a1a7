"""The circle (ABC) through three points, and the circle (O) about a centre."""

from .chart import Word

_CIRCLES = frozenset(("circle", "circumcircle", "incircle", "excircle"))
_BEFORE_A_CIRCLE = frozenset("meet touch tangent on to of with and , . prove let that ∩ inside outside in".split())


def with_circles(words: list[Word]) -> list[Word]:
    """Brackets name a circle only in a proof that has no areas, which they may also stand for."""
    kinds = frozenset().union(*(word.kinds for word in words))
    if "prove" not in kinds or kinds & {"area", "ar", "bracket"}:
        return words
    triples = enumerate(zip(words, words[1:], words[2:], strict=False))
    bracketed = [i for i, (a, b, c) in triples if (a.text, c.text) == ("(", ")") and len(b.points) in (1, 3, 4)]
    centres = {words[i + 1].points for i in bracketed if i and words[i - 1].kinds & _CIRCLES}
    kept: list[Word] = []
    index, listing = 0, False
    while index < len(words):
        word, before = words[index], kept[-1] if kept else None
        is_called = bool(before and before.kinds & _CIRCLES) or (listing and before is not None and not before.points)
        is_alone = before is None or bool(before.kinds & _BEFORE_A_CIRCLE)
        if index in bracketed and (is_called or is_alone):
            name = words[index + 1]._replace(start=word.start, end=words[index + 2].end)
            if is_called or name.points[1:] or name.points in centres:
                noun = Word("circle", frozenset({"<noun>", "circle"}), word.start, word.start)
                listing = listing or bool(is_called and before and before.plural)
                kept += [name] if is_called else [noun, name]
                index += 3
                continue
        listing = listing and word.text in (",", "and")
        kept.append(word)
        index += 1
    return kept
