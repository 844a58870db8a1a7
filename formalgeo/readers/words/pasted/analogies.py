""" "Define B_1 and C_1 similarly" repeats the definition of A_1, with the triangle's vertices taken in turn."""

import re
from functools import partial

from ....language.errors import InputError

_LIKEWISE = (
    r"(?:similarly|analogously|likewise|cyclically|in (?:a similar|the same|an analogous) (?:way|manner|fashion))"
)
_DEFINED = r"(?:defined|constructed|obtained|chosen)"
_ANALOGY = re.compile(
    rf"(?:(?<=[.;])|,? and(?= define))\s*(?i:(?:we )?(?:define|construct) (?P<a>[^.;]+?),? {_LIKEWISE}"
    rf"|{_LIKEWISE},? (?:we )?(?:define|construct) (?P<b>[^.;]+?)"
    rf"|(?:let )?(?P<c>[^.;]+?) (?:are|be) (?:{_DEFINED} {_LIKEWISE}|{_LIKEWISE} {_DEFINED})"
    rf"|{_LIKEWISE},? (?P<d>[^.;]+?) are {_DEFINED})\s*\."
)
_CURVE = r"(?:\\(?:omega|Omega|gamma|Gamma|ell)|[ωΩγΓℓ]|\b[klt](?=_))"
_NAME = re.compile(
    rf"(?<![\\a-z])(?:[A-Z](?![a-z]| [a-z]+ (?:through|passing))|{_CURVE})(?:_\{{?\w\}}?|[0-9₀-₉]|['′’]+)?"
)
_PLACED = re.compile(r"(\$?[A-Z][^\s,]*) on ((?:the )?(?:line |side |segment )?\$?[A-Z]{2}\$?)")
_FILLING = re.compile(r"(?i)\b(?:the|points?|lines?|circles?|and|respectively)\b|[\s,$]")
_UNCLEAR = "it is not plain how these are defined; write out each definition"


def spelt_out(text: str) -> str:
    while found := _ANALOGY.search(text):
        before, listed = text[: found.start()].rstrip(".;") + ".", next(filter(None, found.groups()))
        if (again := _again(before, _PLACED.sub(r"\1", listed))) is None:
            raise InputError(_UNCLEAR, found[0].strip())
        places = "".join(f" {point} lies on {line}." for point, line in _PLACED.findall(listed))
        text = before + again + places + text[found.end() :]
    return text


def _names(text: str) -> list[str]:
    return [re.sub("[{}]", "", name) for name in _NAME.findall(text)]


def _again(before: str, listed: str) -> str | None:
    triangle = re.search(r"triangle\W+([A-Z]{3})\b|\b([A-Z]{3})\W+(?:be|is) an? [\w ,-]*triangle", before)
    wanted = _names(listed)
    if not triangle or not wanted or _FILLING.sub("", _NAME.sub("", listed)):
        return None
    vertices = triangle[1] or triangle[2]
    turn = partial(_turned, vertices)
    starts = [cut.end() for cut in re.finditer(r"[.;]\s+|,? and (?=let )", before) if cut.start() >= triangle.end() - 1]
    for start in reversed(starts):
        earlier, model = before[:start], before[start:]
        new = [name for name in dict.fromkeys(_names(model)) if name not in _names(earlier)]
        cycles = _cycles(earlier, vertices)
        if len(new) == 1 and turn(new[0]) == new[0] and len(wanted) == 2:
            cycles.append((new[0], *wanted))
        following = {name: cycle[(i + 1) % 3] for cycle in cycles for i, name in enumerate(cycle)}
        following = {name: turn(name) for name in _names(model) if turn(name) != name} | following
        second = _rewritten(model, following, vertices)
        third = _rewritten(second, following, vertices)
        unmoved = [name for name in _names(model) if name not in following]
        made = {*_names(second + third)} - {*_names(before)}
        if made >= {*wanted} and all(_is_impartial(name, earlier) for name in unmoved):
            return f" {second} {third}"
    return None


def _turned(vertices: str, name: str) -> str:
    """A_1 becomes B_1, and O_a becomes O_b."""
    cycled = vertices[1:] + vertices[0]
    head, index = re.split(r"(?=_|$)", name, maxsplit=1)
    head = head if head[0] == "\\" else head.translate(str.maketrans(vertices, cycled))
    return head + index.translate(str.maketrans(vertices + vertices.lower(), cycled + cycled.lower()))


def _rewritten(model: str, following: dict[str, str], vertices: str) -> str:
    def next_name(found: re.Match[str]) -> str:
        name = re.sub("[{}]", "", found[0])
        return following.get(name) or _turned(vertices, name)

    return _NAME.sub(next_name, model)


def _cycles(earlier: str, vertices: str) -> list[tuple[str, ...]]:
    """The D, E, F that one sentence pairs with the three vertices or sides."""
    a, b, c = vertices
    cycles = []
    for sentence in re.split("[.;]", earlier.replace("$", "")):
        lists = re.findall(r"\b([A-Z]{1,2}), ([A-Z]{1,2}),? (?:and )?([A-Z]{1,2})\b(?!, [A-Z]\b)", sentence)
        known = [tuple(frozenset(item) & {a, b, c} for item in items) for items in lists]
        turning = [t for t in known if t[0] and [{_turned(vertices, v) for v in item} for item in t[:2]] == [*t[1:]]]
        others = [tuple(re.sub(f"[{vertices}]", "", item) for item in items) for items in lists]
        if turning and len(turning) == sum(map(any, known)):
            cycles += [items for items in others if all(len(item) == 1 for item in items)]
    return cycles


def _is_impartial(name: str, earlier: str) -> bool:
    """Whether the text made it with no regard to any one vertex."""
    whole = r"(?:in|circum|ortho)cent(?:re|er)|centroid|(?:in|circum)circle"
    name, earlier = re.escape(name), earlier.replace("$", "")
    of_another = rf"(?:{whole}) (?:{name} )?of (?!(?:an? |the )?(?:\w+ )*triangle\b(?! [A-Z]))"
    is_centre = re.search(rf"(?:{whole}) {name}(?![\w'])|{name} (?:be|is) (?:its|the) (?:{whole})", earlier)
    is_anywhere = re.search(rf"{name} (?:be|is) an? (?:arbitrary )?(?:interior )?point (?:inside|in the)", earlier)
    has_one_triangle = len({frozenset(run) for run in re.findall("[A-Z]{3,}", earlier)}) == 1
    return bool(is_anywhere or (is_centre and (has_one_triangle or not re.search(of_another, earlier))))
