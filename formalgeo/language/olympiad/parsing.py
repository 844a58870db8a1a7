"""The notation of AlphaGeometry and Newclid: `clause; clause | offered ? goal; goal`."""

import re
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from .. import limits
from ..errors import InputError, LimitError
from ..parser import suggest
from .relations import POINTS, Relation
from .script import Clause, Script, Use
from .table import CONSTRUCTIONS, DEGREES, RATIO, Construction

_NAME = re.compile(r"[^\W\d_][^\s;,?|=@\x00-\x1f\x7f]{0,39}")
_COORDINATE = r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
_PIN = re.compile(f"{_COORDINATE}_{_COORDINATE}")
_DECIMAL = r"[0-9]{1,9}(?:\.[0-9]{1,9})?"
_OVER = r"(?:/(?P<over>[1-9][0-9]{0,8}))?"
_ANGLE = re.compile(rf"(?P<sign>[-+]?)(?=[0-9pπ])(?P<size>{_DECIMAL})?(?P<pi>pi|π)?{_OVER}(?(pi)|[o°]?)")
_RATIO = re.compile(rf"(?P<size>{_DECIMAL}){_OVER}")
_GOAL_NUMBERS = {"aconst": DEGREES, "rconst": RATIO}
# How many points of a goal, at a time, must differ. Others take their points in pairs, as segments.
_TOGETHER = {
    **dict.fromkeys(("coll", "cyclic", "midp", "circle"), 0),
    **dict.fromkeys(("simtri", "simtrir", "contri", "contrir", "direct"), 3),
}


def parse_script(text: str) -> Script:
    if len(text) > limits.SCRIPT_CHARACTERS:
        raise LimitError(f"the problem is longer than the limit of {limits.SCRIPT_CHARACTERS:,} characters")
    if text.count("?") != 1:
        raise InputError("a problem has one '?', and then its goal, such as '? cong a b a c'")
    if text.count("|") > 1:
        raise InputError("a problem has at most one '|', and then the auxiliary points that it offers")
    before, _, after = text.partition("?")
    (figure, _, early), (asked, _, late) = before.partition("|"), after.partition("|")
    known: set[str] = set()
    clauses = _clauses(figure, known)
    goals = tuple(_goal(part, known) for part in _parts(asked))
    if not clauses or not goals:
        raise InputError("no goal follows the '?'" if clauses else "no clause comes before the '?'")
    if len(goals) > limits.GOALS:
        raise LimitError(f"the problem has more than the limit of {limits.GOALS} goals")
    return Script(clauses, goals, _clauses(early or late, known))


def _parts(text: str) -> list[str]:
    return [part for part in map(str.strip, text.split(";")) if part]


def _clauses(text: str, known: set[str]) -> tuple[Clause, ...]:
    clauses = []
    for part in _parts(text):
        clauses.append(clause := parse_clause(part, known))
        known.update(clause.new)
        if len(known) > limits.POINTS:
            raise LimitError(f"the problem has more than the limit of {limits.POINTS} points", part)
    return tuple(clauses)


def parse_clauses(texts: Iterable[str], known: Iterable[str]) -> list[Clause]:
    """Each may build on the points of those before it."""
    names, clauses = list(known), list[Clause]()
    for text in texts:
        clauses.append(parse_clause(text, names))
        names += clauses[-1].new
    return clauses


def parse_clause(text: str, known: Collection[str]) -> Clause:
    """`known` are the points that earlier clauses made."""
    try:
        left, equals, right = text.partition("=")
        if not equals or "=" in right:
            lost = "; is a ';' missing?" * bool(equals)
            raise InputError(f"a clause is new points, one '=' and a construction, as in 'm = midpoint m a b'{lost}")
        new, pins = _new_points(left.split(), known)
        written = dict.fromkeys(tuple(part.split()) for part in right.split(","))  # a repeated one says no more
        parts = list(map(list, written))
        if len(parts) > 2:
            raise InputError("a clause has at most two constructions, since two already fix a point")
        entries = [_entry(words) for words in parts]
        if len(parts) == 1:
            return Clause(new, (_use(entries[0], parts[0][1:], new, known),), pins)
        return Clause(new, _two_uses(entries, parts, new, known), pins)
    except InputError as error:
        raise error.within(" ".join(text.split())) from None


def _new_points(words: list[str], known: Collection[str]) -> tuple[tuple[str, ...], tuple[tuple[str, complex], ...]]:
    if not words:
        raise InputError("no new point comes before the '='")
    new: list[str] = []
    pins = []
    for word in words[: limits.POINTS]:
        name, pinned, place = word.partition("@")
        if not _NAME.fullmatch(name):
            raise InputError(f"'{name[:40]}' is no name for a point: a letter, and then up to 39 letters or digits")
        if name in known or name in new:
            raise InputError(f"the point {name} is made twice")
        new.append(name)
        if pinned:
            pins.append((name, _pin(name, place)))
    return tuple(new), tuple(pins)


def _pin(name: str, text: str) -> complex:
    if not (match := _PIN.fullmatch(text)):
        raise InputError(f"a point is pinned by two numbers, as in {name}@0.5_-1.2")
    place = complex(float(match[1]), float(match[2]))
    if max(abs(place.real), abs(place.imag)) > limits.COORDINATE:
        raise LimitError(f"{name} is pinned beyond the limit of {limits.COORDINATE:,} for a coordinate")
    return place


def _entry(words: list[str]) -> Construction:
    if not words:
        raise InputError("a construction is missing")
    if words[0] not in CONSTRUCTIONS:
        raise InputError(f"unknown construction '{words[0][:40]}'" + suggest(words[0][:40], CONSTRUCTIONS))
    return CONSTRUCTIONS[words[0]]


def _use(entry: Construction, words: list[str], new: Sequence[str], known: Collection[str]) -> Use:
    """The new points may stand where the table has them, or first, or be left out."""
    words, numbers = _without_number(words, entry.number)
    if len(new) != len(entry.new):
        count = f"{len(entry.new)} new point{'s' * (len(entry.new) > 1)}"
        raise InputError(f"{entry.name} makes {count}, not {len(new)}, as in '{entry.usage}'")
    old = [word for word in words if word not in new]
    named = [word for word in words if word in new]
    if len(old) + len(new) != len(entry.points) or len(named) not in (0, len(new)) or len(set(named)) < len(named):
        raise InputError(_miscount(entry, words, new))
    for word in old:
        if word not in known:
            raise InputError(f"the point {word[:40]} is used before any clause makes it")
    for place, point in zip(entry.new, named or new, strict=True):
        old.insert(place, point)
    if named and old != words and named != words[: len(named)]:
        raise InputError(f"a new point stands in the wrong place; write it as in '{entry.usage}'")
    return Use(entry.name, tuple(old), numbers)


def _miscount(entry: Construction, words: list[str], new: Sequence[str]) -> str:
    example = f"as in '{entry.usage}'"
    if len(words) == len(entry.points) and (unused := [point for point in new if point not in words]):
        return f"the new point {unused[0]} is not used by {entry.name}, {example}"
    if repeated := [point for point in new if words.count(point) > 1]:
        return f"the new point {repeated[0]} cannot be built from itself; name it once, {example}"
    return f"{entry.name} takes {len(entry.points)} points, {example}"


def _two_uses(
    entries: list[Construction], parts: list[list[str]], new: tuple[str, ...], known: Collection[str]
) -> tuple[Use, Use]:
    """The second is a locus. It takes up a freedom that the first leaves to one of its points."""
    if not entries[1].is_locus:
        entries, parts = entries[::-1], parts[::-1]
    first, second = entries
    if not second.is_locus:
        raise InputError(f"neither {second.name} nor {first.name} is a line or a circle, so they cannot meet")
    use, words = _use(first, parts[0][1:], new, known), parts[1][1:]
    if first.is_locus:
        return use, _use(second, words, new, known)
    actual = dict(zip(first.points, use.points, strict=True))
    steps = [step for step in first.steps if step.point in actual]
    last = next((step for step in reversed(steps) if actual[step.point] in words), steps[-1])
    if not last.freedom:
        raise InputError(f"{first.name} already fixes {actual[last.point]}, so {second.name} cannot be added")
    earlier = {*known, *(actual[step.point] for step in steps[: steps.index(last)])}
    return use, _use(second, words, (actual[last.point],), earlier)


def _without_number(words: list[str], kind: str) -> tuple[list[str], tuple[Fraction | int, ...]]:
    if not kind:
        return words, ()
    word, words = "".join(words[-1:]), words[:-1]
    if kind == DEGREES:
        if not (match := _ANGLE.fullmatch(word)):
            raise InputError("it must end with an angle, such as 30, 30o or pi/6")
        value = Fraction(match["sign"] + (match["size"] or "1")) * (180 if match["pi"] else 1)
    else:
        if words and words[-1][0].isdigit():
            word = f"{words.pop()}/{word}"
        if not (match := _RATIO.fullmatch(word)) or not (value := Fraction(match["size"])):
            raise InputError("it must end with a positive ratio, such as 1/2")
    value /= int(match["over"] or 1)
    if max(abs(value.numerator), value.denominator) >= 10**9:
        raise LimitError("as a fraction, the number has more than the limit of 9 digits above or below the line")
    return words, (value.numerator if value.denominator == 1 else value,)


def _goal(text: str, known: Collection[str]) -> Relation:
    predicate, *words = text.split()
    try:
        if predicate not in POINTS:
            raise InputError(f"unknown goal '{predicate[:40]}'" + suggest(predicate[:40], POINTS))
        words, numbers = _without_number(words, _GOAL_NUMBERS.get(predicate, ""))
        count, is_open = POINTS[predicate], predicate in ("coll", "cyclic")
        if len(words) < count or (len(words) > count and not is_open):
            raise InputError(f"{predicate} takes {count} points{' or more' * is_open}, not {len(words)}")
        for word in words:
            if word not in known:
                raise InputError(f"no clause of the problem makes the point {word[:40]}")
        size = _TOGETHER.get(predicate, 2) or len(words)
        for start in range(0, len(words), size):
            if len(set(group := words[start : start + size])) < size:
                cause = f"the segment {' '.join(group)} has equal ends"
                raise InputError(cause if size == 2 else f"a point is repeated in {' '.join(group[:9])}")
    except InputError as error:
        raise error.within(f"? {' '.join(text.split())}") from None
    return Relation(predicate, tuple(words), (numbers[0] % 180,) if predicate == "aconst" else numbers)
