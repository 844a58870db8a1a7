"""Laps of a park, a field or a track."""

from fractions import Fraction

from ......language.terms import Term
from ...arithmetic import over, times
from ...mensuration import named
from ...things import Amount
from ..story import Story
from ..tale import Tale
from . import plots
from .plots import only_plot

_WORDS = """plot: track racetrack; go: go goes went walk run ran jog cycle ride rode drive drove travel cover skate;
laps: lap rounds circuit complete_lap complete_rounds full_lap; once: once one_round one_complete_round one_lap;
speed: pace;
around: along_boundary along_its_boundary around round along_boundary_of along_edge_of around_edge_of around_boundary_of
around_perimeter_of all_around all_the_way_around all_the_way_round along_perimeter_of; count: number_of;
find_count: how_many; thrice: thrice; scenery: total in_all altogether complete make made take took;
colour: running jogging"""
_FIRST = """
num|two:n laps|times of? => !laps
once|twice|thrice:k of? => !laps
<find count laps|times of? => asked !laps
"""
_LAST = """
<find ask:n => !way
<find|and distance => asked !way
go ( distance of )? len:n => !way
go|around|to|by|for|on =>
"""
_TIMES = {"once": 1, "twice": 2, "thrice": 3}


def _go_round(tale: Tale) -> None:
    plot = only_plot(tale)[1]
    tale.tell_all(plot.measure_said, "has")
    counts, ways, paces = tale.take("laps"), tale.take("way"), tale.take("speed", "time")
    if len(counts) != 1 or ways[1:] or tale.cast.all("person")[1:]:
        raise tale.lacks("the story must have one person, one number of laps and one distance")
    if "around" not in tale.kinds and not any(thing.noun.endswith("track") for thing in tale.cast.all("plot")):
        raise tale.lacks("it is not said that the laps are around the edge")
    tale.s.assume("a lap is once along the boundary")
    (count,) = counts
    way: Term
    if "k" in count.slots or not count.is_asked:
        laps = Fraction(_TIMES[count.one("k")]) if "k" in count.slots else tale.size_of(count, count.one("n"), 0)
        way = named(tale.s, "distance", 1, times(laps, plot.perimeter), "each lap is one perimeter")
    else:
        way = tale.s.variable("d", "the distance")
        laps = named(tale.s, "number of laps", 0, over(way, plot.perimeter), "each lap is one perimeter")
        tale.tell(count, Amount(laps, 0))
        if tale.mentions(count, "complete|full"):
            raise tale.unclear(count, "ask for the number of laps")
    for said in ways:
        tale.tell(said, Amount(way, 1))
    tale.pace(way, *paces)


STORY = Story(
    r"\b(?:laps?|circuits?)\b|\b(?:walk|run|ran|jog|cycl|rid|go|went|take|make)\w*\b.*\b(?:a?round|rounds)\b",
    "Maya runs 5 times around a square park of side 75 m. How far does she run?",
    f"{plots.WORDS}; {_WORDS}",
    f"plot: {plots.MEASURES}; person:",
    (plots.SHAPES + _FIRST, "", _LAST),
    _go_round,
    strangers=plots.STRANGERS,
    owners=("plot",),
)
