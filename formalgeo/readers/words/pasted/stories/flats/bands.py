"""A path, border or frame of one width, and two paths that cross."""

from fractions import Fraction
from typing import NamedTuple

from ......language.definitions import SQUARE
from ......language.description import BETWEEN
from ......language.terms import Term
from ...arithmetic import add, distance, squared, subtract, times
from ...mensuration import named
from ..cast import Thing
from ..tale import Tale
from .outlines import Outline

_OUTSIDE = ("frame", "verandah", "veranda", "deck", "moat", "mat")
_AT_THE_EDGE = ("border", "margin")
# What it lies on, even where it is said to be around it.
_BEARERS: dict[str, tuple[str, ...]] = {"border": ("floor", "room", "hall", "wall", "ceiling")}
_BEARERS["margin"] = (*_BEARERS["border"], "page", "sheet", "paper", "card", "cardboard", "poster")


class Band(NamedTuple):
    edges: dict[str, Outline]  # the inner and the outer
    width: Term
    area: Term


def _side(tale: Tale, band: Thing, ways: set[str]) -> str:
    """Whether it is inside the plot or outside it."""
    for said in tale.take("holds"):  # "a lawn inside a path"
        if said.one("w") != "inside":
            raise tale.unclear(said, "it is not plain which is inside the other")
        ways = ways | {"outside"}
    if {"inside", "outside"} <= ways:
        raise tale.lacks(f"{tale.cast.called(band)} is said to be both inside and outside")
    if "inside" in ways:
        return "inside"
    nouns = {thing.noun for thing in tale.cast.all("plot")}
    if "outside" not in ways and not nouns.isdisjoint(_BEARERS.get(band.noun, ())):
        return "inside"
    if "outside" in ways or band.noun in _OUTSIDE or ("around" in ways and band.noun != "margin"):
        return "outside"
    if "along" not in ways and band.noun not in _AT_THE_EDGE:
        raise tale.lacks(f"it is not said where {tale.cast.called(band)} runs")
    return tale.s.choose(("outside", "inside"), lambda side: f"{tale.cast.called(band)} is {side}")


def band_of(tale: Tale, plot: Outline, band: Thing) -> Band:
    s, called, ways = tale.s, tale.cast.called(band), {said.one("w") for said in tale.take("lies")}
    counts = [said.one("n").term for said in tale.find("many") if said.one("a").role == "band"]
    tale.unused = [said for said in tale.unused if (said.name, said.one("a")) != ("many", band)]
    count = counts[0] if counts else len(tale.cast.all("band"))
    if "crossing" in ways or band.noun in ("crossroad", "cross road"):
        if ways - {"crossing", "inside"} or count != 2 or plot.kind not in ("rectangle", "square"):
            raise tale.lacks("two paths that cross must run across a rectangle")
        s.assume("the two paths are equally wide, and parallel to the sides")
        width: Term = s.variable("w", f"the width of {called}")
        for side in plot.sides[:2]:
            s.exceed(side, width)
        s.exceed(width, Fraction(0))
        area = subtract(times(width, add(*plot.sides[:2])), squared(width))
        return Band({}, width, named(s, "area of the paths", 2, area, "two strips, less the square where they cross"))
    if count != 1 or plot.kind not in ("rectangle", "square", "circle"):
        raise tale.lacks("the story must have one path or border, inside or outside a rectangle, square or circle")
    way = _side(tale, band, ways)
    edge = "inner" if way == "inside" else "outer"
    other = Outline(tale, plot.kind, f"the {edge} edge of {called}", plot.centre)
    inner, outer = (other, plot) if way == "inside" else (plot, other)
    s.assume(f"{called} is equally wide all round")
    if plot.kind == "circle":
        width = subtract(outer.radius, inner.radius)
        s.exceed(outer.radius, inner.radius)
    else:
        (a, b, _, d), (corner, along, _, up) = inner.corners, outer.corners
        p, q = s.point(), s.point()
        s.state(SQUARE, a, p, corner, q)
        for row in ((d, a, p), (b, a, q), (corner, p, along), (corner, q, up)):
            s.state(BETWEEN, *row)
        width = distance(a, p)
        s.assume(f"{a} ~ {p} is the width of {called}")
        for inside, outside in zip(inner.sides[: 1 + (plot.kind == "rectangle")], outer.sides, strict=False):
            s.equate(outside, add(inside, times(2, width)), f"{called} adds its width at both ends")
    area = named(s, f"area of {called}", 2, subtract(outer.area, inner.area), "the outer area less the inner")
    return Band({"inner": inner, "outer": outer}, width, area)
