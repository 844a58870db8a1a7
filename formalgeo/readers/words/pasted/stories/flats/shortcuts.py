"""The diagonal of a rectangle: a short cut across a field, a brace on a gate, the size of a screen."""

from ...arithmetic import add, subtract
from ...things import Amount
from ..rewriting import Said
from ..story import Story
from ..tale import Tale
from . import plots
from .plots import only_plot

_WORDS = """screen: screen tv television monitor laptop tablet phone display; plot: frame;
brace: brace strut path walkway footpath rope wire string fence line beam bar plank ribbon pipe sidewalk;
crosswise: straight_across_diagonal diagonally diagonally_across from_one_corner_to_opposite_corner
from_corner_to_corner corner_to_corner along_diagonal along_its_diagonal shortcut short_cut
from_one_corner_to_diagonally_opposite_corner measured_diagonally between_opposite_corners between_two_opposite_corners
joining_two_opposite_corners joins_opposite_corners joins_two_opposite_corners connects_opposite_corners
connects_two_opposite_corners joining_opposite_corners across_diagonal on_diagonal; corner: from_one_corner;
opposite: to_opposite_corner to_diagonally_opposite_corner;
sideways: along_two_sides along_two_edges along_edges around_two_sides along_its_length_and_width along_sides
along_two_adjacent_sides along_two_of_its_sides along_two_of_its_edges;
find_saving: how_much_shorter how_much_distance_is_saved how_much_farther how_much_further how_much_longer
how_much_less; saving: save saved distance_saved shorter;
instead: instead_of rather_than than compared_to compared_with;
go: go walk run ran cut take cross across swim swam jog travel cycle stretch;
scenery: straight advertised_as listed_as built laid nailed fixed placed added fitted attached directly;
colour: flat_screen computer widescreen support"""
_FIRST = """
<find ask:n of go => n
screen:a screen => a
len:n diagonal of THING => +diagonal=
L:n is? crosswise => +diagonal=
diagonal brace:a => a 'crosswise
corner ( of THING )? go? opposite => 'crosswise
"""
_RULES = """
<find length|distance of crosswise => asked !crosswise
<find ask|distance is? person|it? go* saving|crosswise:w? => asked !walked
<find saving => asked !saving
"""
_LAST = """
THING:a GLUE* go* BOUND => a !has
crosswise|sideways|saving:w => !way
go|instead|by|to|on =>
"""


def _cut_across(tale: Tale) -> None:
    thing, plot = only_plot(tale)
    across, ways = plot.measure("diagonal"), {said.one("w") for said in tale.take("way")}
    if across is None or tale.cast.all("brace")[1:]:
        raise tale.lacks("the story must have one rectangle or square, and one diagonal")
    tale.s.draw(*plot.corners[::2])
    if thing.role == "screen":
        plot.lengths["size"] = across.term
        tale.s.assume("the size of a screen is its diagonal")

    def measure(said: Said) -> Amount | None:
        owner = said.one("a")
        if owner and owner.role == "brace":
            return across if "crosswise" in ways else None
        is_vague = owner != thing and said.one("m") in ("length", "size") and tale.cast.all("brace", before=said.end)
        return None if is_vague else plot.measure_said(said)

    tale.tell_all(measure, "has")
    for said in tale.take("walked", "saving", "crosswise"):
        if "crosswise" not in (*ways, said.name, said.one("w")):
            raise tale.unclear(said)
        if "saving" in (said.name, said.one("w"), *ways):
            tale.s.assume("the long way is along two sides")
            tale.tell(said, Amount(subtract(add(*plot.sides[:2]), across.term), 1))
        else:
            tale.tell(said, across if "sideways" not in ways or said.name == "crosswise" else None)
        ways = ways - {"saving"}
    if "saving" in ways:
        raise tale.lacks("it is not plain what is saved")


STORY = Story(
    r"\b(?:screen|tv\b|television|monitor|short ?cut|diagonally|opposite corner|corner to corner|brace"
    r"|diagonal (?:path|walk)|along (?:the|its|a) diagonal|across the diagonal)",
    "A rectangular field is 40 m long and 30 m wide. Ali walks diagonally across it. How far does he walk?",
    f"{plots.WORDS}; {_WORDS}",
    f"plot: {plots.MEASURES}; screen: {plots.MEASURES}; brace: length size; person:",
    (plots.SHAPES + _FIRST, _RULES, _LAST),
    _cut_across,
    strangers=plots.STRANGERS,
    owners=("plot",),
)
