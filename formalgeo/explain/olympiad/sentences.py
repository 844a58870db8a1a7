"""Clauses as a problem sheet words them."""

import re
from collections.abc import Collection, Iterator, Sequence

from ...language.olympiad.script import Clause, Use
from ...language.olympiad.table import CONSTRUCTIONS, sentence
from ...language.olympiad.wording import Namer
from .incidence import Incidence

_CIRCLE = re.compile(r"the circle about (\S+) through ([^\s,]+)")


class Sentences:
    def __init__(self, figure: Incidence, name: Namer, centres: Collection[str] = ()) -> None:
        """The circles about `centres` are known to the reader."""
        self._figure, self._name = figure, name
        self._points = {name(point): point for point in figure.points}
        self._circles = {
            (c, ring): f"the circle about {name(c)}" for c, ring in figure.rings if self._is_only(c) and c in centres
        }

    def _is_only(self, centre: str) -> bool:
        return (
            sum(other == centre and len(ring) > 2 for other, ring in self._figure.rings)
            == 1
            == sum(other == centre for other, _ in self._figure.rings)
        )

    def of(self, clauses: Sequence[Clause]) -> Iterator[str]:
        for place, clause in enumerate(clauses):
            words = self._plain(clause)
            if not place and (opening := re.fullmatch(r"(\S+) is (an? [^,]*)", words)):
                words = f"Let {opening[1]} be {opening[2]}"
            yield words[0].upper() + words[1:] if re.match("(the|an?) ", words) else words

    def as_an_order(self, clause: Clause) -> str:
        """Let X be …"""
        words = self._plain(clause)
        if re.fullmatch(r"the .* meets? .*", words):
            return "Let " + words.replace(" meets ", " meet ", 1)
        if ", and " in words:
            return words[0].upper() + words[1:] if re.match("(the|an?) ", words) else words
        return "Let " + re.sub(" lies ", " be a point ", re.sub(" is ", " be ", words, count=1), count=1)

    def _plain(self, clause: Clause) -> str:
        clause = _simplest(clause, self._figure)
        uses, point = clause.uses, self._name(clause.new[0])
        if uses[0].name in ("circle", "circumcenter") and self._figure.points:
            centre, *corners = uses[0].points
            ring = self._figure.ring(centre, corners[0])
            self._circles[centre, ring] = f"the circumcircle of △{''.join(map(self._name, corners))}"
        parts = [_CIRCLE.sub(self._circle, sentence(clause._replace(uses=(use,)), self._name)) for use in uses]
        loci = [part.removeprefix(f"{point} lies on ") for part in parts]
        if (
            len(uses) == 2
            and all(
                locus.startswith("the ") and " for which " not in locus and " where " not in locus for locus in loci
            )
            and all(CONSTRUCTIONS[use.name].is_locus for use in uses)
        ):
            one, other = sorted(loci, key=lambda locus: ("circle" in locus, locus.startswith("the line ")))
            if all(use.name == "on_line" for use in uses):
                return f"the lines {one.split()[-1]} and {other.split()[-1]} meet at {point}"
            is_again = "circle" in other and self._share_a_point(*uses)
            return f"{one} meets {other}{' again' * is_again} at {point}"
        words = _CIRCLE.sub(self._circle, sentence(clause, self._name)) if len(uses) > 1 else parts[0]
        words = re.sub(r"((?:centre|circle) of) (?=[^\sa-z△]{3,}(?:\s|$))", r"\1 △", words)
        return words.replace("∠", "∡") if "directed" in words else words

    def _circle(self, found: re.Match[str]) -> str:
        """One name for it, however each clause names it."""
        if not (found[1] in self._points and found[2] in self._points):
            return found[0]
        centre = self._points[found[1]]
        key = centre, self._figure.ring(centre, self._points[found[2]])
        if known := self._circles.get(key):
            return known
        self._circles[key] = f"the circle about {found[1]}" if self._is_only(centre) else found[0]
        return f"the circle with centre {found[1]} through {found[2]}" if self._is_only(centre) else found[0]

    def _share_a_point(self, *uses: Use) -> bool:
        """Other than the new one."""
        earlier = (
            set(list(self._figure.points)[: list(self._figure.points).index(uses[0].points[0])])
            if self._figure.points
            else set()
        )
        one, other = (earlier.intersection(self._points_on(use)) for use in uses)
        return not one.isdisjoint(other)

    def _points_on(self, use: Use) -> Sequence[str]:
        _, first, *others = use.points
        if use.name == "on_circle":
            return self._figure.ring(first, others[0])
        if use.name == "on_line":
            return self._figure.line((first, others[0]))
        if use.name in ("angle_bisector", "angle_mirror"):
            return others[:1]
        return (
            use.points[1:] if use.name in ("on_dia", "on_circum") else [first] * (use.name in ("on_pline", "on_tline"))
        )


def _simplest(clause: Clause, figure: Incidence) -> Clause:
    """A midpoint or a foot that is given as the meet of two lines goes by its name."""
    uses = {use.name: use for use in clause.uses}
    if "on_line" in uses and len(uses) == 2:
        line = uses.pop("on_line")
        (other,) = uses.values()
        is_across = figure.line(other.points[-2:]) == figure.line(line.points[1:])
        if is_across and other.name in ("on_bline", "on_tline"):
            return clause._replace(uses=(other._replace(name="midpoint" if other.name == "on_bline" else "foot"),))
    return clause
