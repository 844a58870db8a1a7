"""A pizza, a pie or any circle that is cut into equal slices."""

from fractions import Fraction

from ...arithmetic import FULL, add, over, times
from ...mensuration import named
from ...things import DEGREES, Amount
from ..rewriting import Said
from ..story import Story
from ..tale import Tale
from . import plots
from .plots import only_plot

_WORDS = """scenery: top_of; slice: slice piece sector wedge part portion;
cut: cut_into divided_into sliced_into split_into;
evenly_cut: cut_equally_into divided_equally_into cut_evenly_into divided_evenly_into sliced_evenly_into;
arc: arc_length length_of_arc length_of_crust crust_length length_of_curved_edge; has: order bake buy bought;
angle: central_angle angle_at_centre angle_at_center;
colour: equal identical congruent equal_sized equally_sized same_size single round"""
_FIRST = """
evenly? cut slice:a => a !cut
"""


def _slice(tale: Tale) -> None:
    thing, plot = only_plot(tale)
    counts = tale.take("many")
    if plot.kind != "circle" or not tale.take("cut") or len(counts) != 1 or counts[0].one("a").role != "slice":
        raise tale.lacks("the story must have one circle, which is cut into a number of slices, and ask of one slice")
    count = tale.size_of(counts[0], counts[0].one("n"), 0)
    is_even = "evenly" in tale.kinds or tale.mentions(counts[0], r"equal\w*|identical|congruent|same|size|sized")
    if not is_even or not isinstance(count, Fraction) or count.denominator > 1 or count < 2:
        raise tale.unclear(counts[0], "it is not said that there are so many equal slices")
    tale.s.assume("the slices are sectors")
    law = f"there are {count} equal slices"
    arc = named(tale.s, "length of the arc", 1, over(plot.perimeter, count), law)
    named(tale.s, "area of a slice", 2, over(plot.area, count), law)
    named(tale.s, "perimeter of a slice", 1, add(arc, times(2, plot.radius)), "the arc and two radii")
    found = {"area": Amount(over(plot.area, count), 2), "arc": Amount(arc, 1), "angle": Amount(FULL / count, DEGREES)}
    found |= {"perimeter": Amount(add(arc, times(2, plot.radius)), 1), "radius": Amount(plot.radius, 1)}

    def measure(said: Said) -> Amount | None:
        owner = said.one("a")
        if owner and owner.role == "slice":
            return found.get(said.one("m")) if tale.mentions(said, "each|one|a|single") else None
        return plot.measure(said.one("m")) if owner == thing or said.end < counts[0].start else None

    tale.tell_all(measure, "has")


STORY = Story(
    r"\b(?:slices?|wedges)\b|\b(?:pizza|pie|cake)\b.*\b(?:pieces|parts|sectors)\b",
    "A pizza of diameter 16 inches is cut into 8 equal slices. Find the area of one slice.",
    f"{plots.WORDS}; {_WORDS}",
    f"plot: {plots.MEASURES}; slice: area arc angle perimeter radius; person:",
    (plots.SHAPES + _FIRST, "", ""),
    _slice,
    strangers=plots.STRANGERS,
    counted=("slice",),
)
