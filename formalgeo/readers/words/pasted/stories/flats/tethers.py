"""An animal on a rope, and the ground that it can reach."""

from fractions import Fraction

from ......language.terms import Term
from ...arithmetic import add, squared, subtract, times
from ...mensuration import named, pi
from ...things import Amount
from ..rewriting import Said
from ..story import Story
from ..tale import Tale
from . import plots
from .outlines import Outline
from .plots import only_plot

_WORDS = """animal: horse cow goat dog sheep donkey calf bull pony buffalo; rope: rope chain leash tether lead cord;
barn: barn shed building house hut stable kennel; tied: tied tethered chained attached fastened leashed;
corner: corner one_corner vertex; outside: outside outer exterior; inside: inside; middle: centre center middle;
shunned: cannot_go_into cannot_enter can_'_t_go_into can_'_t_enter cannot_go_inside can_'_t_go_inside;
peg: peg post pole stake tree; graze: graze grazed grazing reach roam eat move wander cover play;
barred: cannot_graze cannot_reach ungrazed not_grazed cannot_be_grazed can_not_graze out_of_reach;
find_area: how_much_area over_what_area how_much_grass how_much_of_field; colour: grass grassy open maximum total;
scenery: of_region of_ground by_means_of that_part_of part_of portion_of in_which over_which over for_grazing
available_for stands_in_large_flat_field stands_in_large_field stands_in_open_field stands_in_large_open_field"""
_FIRST = """
area outside|inside:w barn|plot => 'area !lies
animal|it shunned barn|it => !lies w=outside
len:n of rope:a => a n 'long
<find|and graze|barred:w area => asked !grazed
<find|and area ( of plot )? is? animal|it? is? graze|barred:w => asked !grazed
area is? animal|it? is? graze|barred:w is sq:n => !grazed
graze:w area? of? sq:n => !grazed
"""
_LAST = """
corner|outside|inside|middle:w => !lies
tied|peg|to|by|on|graze =>
"""


_OPEN = ("field", "lawn", "yard", "meadow", "pasture", "paddock", "garden", "park", "ground", "land")


def _graze(tale: Tale) -> None:
    ways = {said.one("w") for said in tale.take("lies")}
    if len(tale.cast.all("animal")) != 1 or len(tale.cast.all("rope")) != 1:
        raise tale.lacks("the story must have one animal and one rope")
    is_bounded = any(said.one("a") and said.one("a").role in ("plot", "barn") for said in tale.find("has", "shape"))
    thing, plot = only_plot(tale) if is_bounded or ways - {"middle"} else (None, None)
    for other in () if thing else tale.cast.all("plot", "barn"):
        if other.noun not in _OPEN:
            raise tale.lacks(f"say where on {tale.cast.called(other)} the rope is tied, and give its sides")
    if not thing:
        tale.s.assume("nothing is in the animal's way")
    centre = plot.corners[0] if plot and plot.corners and "corner" in ways else ""
    reach = Outline(tale, "circle", "all that the rope can reach", centre)

    def measure(said: Said) -> Amount | None:
        owner = said.one("a")
        if owner and owner.role == "rope":
            return Amount(reach.radius, 1)
        return plot.measure_said(said) if plot and owner == thing else None

    tale.tell_all(measure, "has")
    area, rest = reach.area, None
    if thing and plot:
        is_outside = (thing.role == "barn" and "inside" not in ways) or "outside" in ways
        area = _bounded(tale, plot, reach, ways, is_outside)
        left = named(tale.s, "area out of reach", 2, subtract(plot.area, area), "the whole less that part")
        rest = None if is_outside else Amount(left, 2)
        side = "outside" if is_outside else "inside"
        tale.s.assume(f"the animal is {side} {tale.cast.called(thing)} and cannot cross its sides")
    for said in tale.take("grazed"):
        tale.tell(said, rest if said.one("w") == "barred" else Amount(area, 2))


def _bounded(tale: Tale, plot: Outline, reach: Outline, ways: set[str], is_outside: bool) -> Term:
    """The area that is reached. Outside, the rope bends round each corner that it passes."""
    rope, at_corner, is_triangle = tale.value(reach.radius), "corner" in ways, plot.kind == "equilateral triangle"
    sides = [tale.value(side) or 0.0 for side in plot.sides[: 1 + (plot.kind == "rectangle")]]
    is_known = is_triangle or plot.kind in ("rectangle", "square")
    if not (rope and sides and all(sides)) or not is_known or len(ways & {"corner", "middle"}) != 1:
        raise tale.lacks("say at which corner the rope is tied, and give its length and those of the sides")
    limit = min(sides) * (0.5 if not at_corner else 3**0.5 / 2 if is_triangle else 1)
    limit = sides[0] + sides[-1] if is_outside and not is_triangle else limit
    if rope > limit or (not at_corner and (is_outside or is_triangle)):
        raise tale.lacks("the rope reaches past the sides, which is not understood")
    share = Fraction(1, 6 if is_triangle else 4)
    area = times(1 - share if is_outside else share, reach.area) if at_corner else reach.area
    for side, length in zip(plot.sides[:2], (sides[0], sides[-1]), strict=True):
        if is_outside and rope > length:
            area = add(area, times(Fraction(1, 4), pi(tale.s), squared(subtract(reach.radius, side))))
    law = f"the corner takes up {share} of a full turn" + ", and the rope bends round the next" * (rope > min(sides))
    return named(tale.s, "area within reach", 2, area, law)


STORY = Story(
    r"\b(?:tied|tether|chained|leash)",
    "A horse is tied to a corner of a square field of side 15 m by a 5 m rope. Find the area that it can graze.",
    f"{plots.WORDS}; {_WORDS}",
    f"plot: {plots.MEASURES}; barn: {plots.MEASURES}; rope: length size; animal:; person:",
    (plots.SHAPES + _FIRST, "", _LAST),
    _graze,
    owners=("plot", "barn"),
)
