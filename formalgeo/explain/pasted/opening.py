"""The first lines of a proof for a text: what its own letters stand for, and the one unit that it works in."""

import re
from collections.abc import Iterator, Sequence

from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Description, names_in
from ...language.ordinary import shown
from ...language.phrases import in_figures, series
from ...language.terms import Fact, is_constant
from ..prose import Line

_IDLE = (
    "side",
    "region",
    "measure",
    "top",
    "x axis",
    "y axis",
    "point",
    "vertex",
    "centre",
    "radius",
    "end",
    "coordinate",
)
_ENDLESS = ("crease", "mediator", "line")  # to name one does not say where on it a point is
_ONE_OF_SEVERAL = ("leg", "diagonal")
_SPELT = {"mediator": "perpendicular bisector", "altitude": "height"}
_PLACE = ("on ", "level with", "below ", "due ")


def with_opening(lines: Sequence[Line], description: Description) -> list[Line]:
    said = " ".join(f"{line.statement} {line.reason} {' '.join(line.givens)}" for line in lines)
    said += " ".join(link.statement for line in lines for link in line.links)
    opening = []
    said += " ".join(what for _, what in _meanings(description, said))  # one meaning may need another
    if meanings := list(_meanings(description, said)):
        (first, what), *others = meanings
        sentence = "Let " + series([f"{first} be {what}", *(f"{names} {what}" for names, what in others)])
        opening.append(Line(1, shown(sentence), "", (), (), ""))
    if description.conversions:
        opening.append(Line(len(opening) + 1, series(description.conversions), "to work in one unit", (), (), ""))
    moved = {line.number: line.number + len(opening) for line in lines}
    return [*opening, *(line.renumbered(moved) for line in lines)] if lines else []


def _meanings(description: Description, said: str) -> Iterator[tuple[str, str]]:
    """Each name that the proof has and the text has not, with what it stands for."""
    points = [point for point in description.points if point in description.hidden]
    unexplained = {name for name in description.hidden if _occurs(name, said)}
    for convention in description.conventions:
        names, _, what = convention.partition(" is ")
        spelt = re.findall(r"[A-Z](?:_[0-9]+)?", names)
        if what and "".join(spelt) == names and unexplained.intersection(spelt) and {*spelt} <= {*points}:
            unexplained -= {*spelt}
            yield names, "the point " * what.startswith(_PLACE) + re.sub("^the point$", "the first point", what)
    for noun, things in _by_noun(description).items():
        things = [thing for thing in things if {*thing} <= {*points} or unexplained.intersection(thing)]
        if things := [thing for thing in things if _is_spoken_of(thing, said)]:
            unexplained -= {name for thing in things for name in thing if noun not in _ENDLESS}
            yield series(["".join(_from_first(thing)) for thing in things]), _called(noun, len(things))
    for name, count in dict.fromkeys(known for formula in description.formulas for known in formula.values):
        if name == "n" and is_constant(count) and _occurs(name, said):
            yield f"n = {in_figures(count)}", "the number of sides"
    for given in description.givens:
        letters = [name for name in names_in(given.statement) if name in unexplained and name.islower()]
        if letters[2:] and (kind := re.match("the (exterior )?angles", given.reason)):
            yield series(letters), f"{kind[0]}, in degrees"
    roles: dict[tuple[str, str], list[str]] = {}
    for point in (point for point in points if point in unexplained):
        if role := next(_roles(description, point), None):
            roles.setdefault(role, []).append(point)
    yield from ((series(names), role[len(names) > 1]) for role, names in roles.items())


def _from_first(names: tuple[str, ...]) -> tuple[str, ...]:
    """A polygon is named from its first letter in the alphabet."""
    return min(way[i:] + way[:i] for way in (names, names[::-1]) for i in range(len(names))) if names[2:] else names


def _occurs(name: str, said: str) -> bool:
    return bool(
        re.search(
            re.escape(shown(name)) + "(?![a-z₀-₉])" if name[0].isupper() else rf"(?<![a-z]){shown(name)}(?![a-z₀-₉])",
            said,
        )
    )


def _is_spoken_of(thing: tuple[str, ...], said: str) -> bool:
    if len(thing) == 2:
        return all(_occurs(end, said) for end in thing)
    return any(_occurs(name, said) for name in thing)


def _by_noun(description: Description) -> dict[str, list[tuple[str, ...]]]:
    """Each thing goes by the first noun for it, and whole figures come first."""
    nouns: dict[frozenset[str], tuple[tuple[str, ...], str]] = {}
    has_rectangle = any(noun == "rectangle" for _, noun in description.nouns)
    for names, noun in description.nouns:
        if noun not in _IDLE and (has_rectangle or noun not in ("length", "width")):
            nouns.setdefault(frozenset(names.split()), (tuple(names.split()), noun))
    found: dict[str, list[tuple[str, ...]]] = {}
    for thing, noun in sorted(nouns.values(), key=lambda pair: (len(pair[0]) < 3, len(pair[0]) < 2)):
        found.setdefault(noun, []).append(thing)
    return {
        (
            "the arc of the " + noun if noun in ("sector", "quadrant", "semicircle", "segment of a circle") else noun
        ): things
        for noun, things in found.items()
    }


def _called(noun: str, count: int) -> str:
    if re.match("the |one ", noun):  # it is a phrase already
        return re.sub(r"^the \w+(?=,|$)", r"\g<0>s", noun) if count > 1 else noun
    if count > 1:
        return f"the {_SPELT.get(noun, noun)}{'es' if noun.endswith('s') else 's'}"
    is_alone = noun not in _ONE_OF_SEVERAL
    return f"{'the' if is_alone else 'a'} {_SPELT.get(noun, noun)}"


def _roles(description: Description, point: str) -> Iterator[tuple[str, str]]:
    """What the givens make of a point, as it is said of one and of several."""
    facts = [(s.predicate, s.points.split()) for s, *_ in description.givens if isinstance(s, Fact)]
    if point in dict(description.circles).values():
        yield "the centre of the circle", "the centres of the circles"
    lines = [names[:2] for kind, names in facts if kind == basic.COLLINEAR and names[2] == point]
    lines += [names[::2] for kind, names in facts if kind == basic.BETWEEN and names[1] == point]
    for kind, names in facts:
        if kind == basic.MIDPOINT and names[0] == point:
            yield (f"the midpoint of {names[1]}{names[2]}",) * 2
        elif kind == defined.TANGENT and names[0] == point:
            yield "the point of contact", "the points of contact"
        elif kind in (defined.INCENTRE, defined.CIRCUMCENTRE, defined.ORTHOCENTRE) and names[0] == point:
            yield (f"the {kind.lower()} of △{''.join(names[1:])}",) * 2
        elif kind == basic.BISECTS and names[3] == point and not lines:
            yield (f"a point on the bisector of ∠{''.join(names[:3])}",) * 2
        elif kind == basic.PERPENDICULAR and lines:
            for own, other in ((names[:2], names[2:]), (names[2:], names[:2])):
                if point in own and any({*line} == {*other} for line in lines):
                    yield (f"the foot of the perpendicular from {own[own[0] == point]} to {''.join(other)}",) * 2
    if lines[1:]:
        yield (f"the point where {''.join(lines[0])} meets {''.join(lines[1])}",) * 2
    elif lines:
        yield f"a point of {''.join(lines[0])}", f"points of {''.join(lines[0])}"
    if any(kind == defined.ON_CIRCLE and names[0] == point for kind, names in facts):
        yield "a point of the circle", "points of the circle"
