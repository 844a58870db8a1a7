"""Ladders, strings, wires, ramps and broken trees: something straight that slants from the ground to a height."""

from ......language.description import BETWEEN
from ...arithmetic import add, distance
from ...mensuration import named
from ...things import Amount
from ..cast import Thing
from ..rewriting import Said
from ..story import Story
from ..tale import Tale
from . import upright
from .ladders import both_sides, slipping
from .leaning import Slant, check_bystanders, measure_named
from .poles import two_poles

_WORDS = """slant: playground_slide ladder string thread rope wire cable guy guy_wire support_wire support_cable
guy_rope ramp slide escalator zip_line zipline zip_wire slope incline plank beam brace staircase conveyor conveyor_belt
ski_lift chairlift driveway road line broken_part broken_portion broken_piece fallen_part upper_part top_part cord
tightrope stay; stump: stump standing_part part_still_standing remaining_part lower_part part_left_standing;
river: street alley lane alleyway passage corridor; along: along; every: for_every for_each;
tip: at_end_of;
has_top_is: holds_end_of_string holds_string holding_string holding_end_of_string; hangs: hang hung;
owns_foot_is: starts begins; standing: still_standing left_standing remains_standing; flies: fly flew flown;
touch: fix repair clean rescue land against against_side_of lean leant lean_on rest rest_on touch meet attached tied
fastened anchored fixed secured connect join support hold held stretch run extend hit strike struck prop reach
reach_up_to reach_to pegged strung lead driven let_out;
angle: angle inclination inclined tilted angle_of_inclination angle_of_elevation elevation angle_of_slope slope_angle;
dip: angle_of_depression; makes: make made form;
rise: rise rose rises_vertically vertical_rise vertical_height gain_in_height gain climbs_vertically vertical_distance
vertical_drop; level_distance: horizontal_run horizontal_length run_of;
find_ask_up: how_much_higher how_much_higher_up how_much_further_up how_much_farther_up;
find_ask_down: how_much_lower how_much_further_down;
go: slip slid pull push move shift lower drop fall fell descend drag; go_down: slide_down slide_downwards;
go_away: slide_away slide_out slide_outward slide_outwards; go_towards: slide_towards; until: until till;
travels: go goes; turned: turned turned_over swung tipped flipped rotated tilted_over;
across: other_side opposite_side on_other_side on_opposite_side to_other_side to_opposite_side across_street;
break: break broke broken snap crack; go_up: slide_up slide_upwards slide_upward;
climb: climb walk ski cycle travel drive ride;
crosswise: from_top_of_each_pole_to_foot_of_other from_top_of_each_to_foot_of_other
from_top_of_each_pole_to_bottom_of_other from_top_of_each_pole_to_base_of_other from_top_of_each_to_base_of_other
from_top_of_each_to_bottom_of_other from_top_of_each_pole_to_foot_of_opposite_pole
top_of_each_pole_to_foot_of_opposite_pole top_of_each_pole_to_foot_of_other;
cross: cross intersect crossing_point point_of_intersection; height: whole_height total_height full_height;
scenery: wind_blows_it without_broken_part_separating stays_attached_at_break stays_attached remains_attached falls_over
storm gale strong_wind lightning without_getting_detached without_breaking_off he_place she_place you_place he_put
she_put you_put at_least no_slack no_slack_in_string taut tight tightly temporarily safely bend bent bends_over over
due_to_storm in_storm during_storm by_wind by_storm by_lightning in_wind on_one_side on_one_side_of_street
on_one_side_of_lane on_one_side_of_alley on_one_side_of_road on_one_side_of_passage on_one_side_of_corridor setting_up
one_side of_street in_air in_sky set set_up put at_same_point keeping_its_foot_at_same_point without_moving_its_foot
in_such_way_that still directly without_being_detached from_it_completely steadily;
colour: wheelchair loading skateboard ski extension access support_built long_built guy_built tall_built"""
_FIRST = """
rise from ground to THING is len:n => +altitude=
L:n of slant:a => a n 'long
L:n below UP|it:a => +under
<find ask:n up|down:d UP? is THING:c go|travels:w => +move
L:n up UP:a? !slant => +altitude=
ask:n high up UP? => +altitude=
len:n high up|on UP => +altitude=
climb? L:n up|along slant:a => a n 'long
rise of|is? L:n => +altitude=
<find ask:n high? is? THING? rise => +altitude=
every L:n level:h => +distance
every =>
len:n of upright is? standing => +altitude=
along UP =>
rise >at => 'touch
<find ask:n is flier|it flies => +length=
<find distance is? flier|it is? flies => asked +length=
flies tip >slant => 'flies 'on
flies|hangs => 'touch
<!of slant:a is relative:n => 'length 'of a 'is n
slant:a touch from THING:b and? is relative:n => b !touch 'length 'of a 'is n
to >touch =>
slant:a of|on flier|upright !L|BOUND => a
flier is? above spot:a => a
<find height from THING is THING break:w => w asked +altitude=
<find ask:n high is THING:a touch? up UP => +altitude= 'of a
<find ( THING owns )? rise ( of slant|it )? => asked +altitude=
<find ask:n high? above ground is break:w => w +altitude=
<find height is THING break:w => w asked +altitude=
<find ask:n high is THING break:w => w +altitude=
by >slant =>
length of slant:a person:b >.|if => 'length 'of a
is? on|to? across ( of river )? => !across
"""
_RULES = """
under => !below
<find ask:n is|has THING:c go:w => +move
<find by? ask:n away|up|down|towards:d ( from? UP )? is|has THING:c go|travels:w => +move
<find distance by? ( is? THING:c is|has? )? go:w ( by THING:e )? => asked +move
go:w => +move
move THING:c >L => +move
move by? distance? of? L:n !from => +move
move away|up|down|towards:d ( from|to|on? UP )? => +move
move:m away from UP => m
THING:c GLUE* move => c !move
move => !move
travels => 'touch
slant owns angle => 'angle
angle:x of slant:a touch touch? UP => a x
angle at|of? angle => +angle
<find angle => asked +angle
<find at? angle => asked +angle
angle of|is? A:n => +angle
deg:n angle => +angle
angle at deg:n => +angle
angle between slant|it and ground|UP:b => +angle
angle between ground|UP:b and slant|it => +angle
angle of|is|by|makes|slant|it|touch* with|to|from|above|makes ground|UP:b => +angle
angle between slant|it and plumb:b => +angle
angle of|is|by|makes|slant|it* with|to|from plumb:b => +angle
ground:b makes angle with it => +angle
angle is? slant|it touch ground:b => +angle
angle of|makes|by* slant|flier|it => +angle
touch ground:b at angle => +angle
dip:b of|is? A:n => +angle
deg:n => +angle
makes? angle => !angle
THING:a is|and? touch* GLUE|on* BOUND => a !has
touch|from|to|on|in|at ground => !touch
"""
_LAST = """
is|and? touch to|on|from? THING:b => b !touch
from|to|on|between THING:b => b !touch
touch|climb|makes|until|up =>
break|turned|cross|crosswise:w => !event
angle => asked +angle
"""


def _build(tale: Tale) -> None:
    tale.s.assume("the ground is level, what stands on it is upright, and what slants is straight")
    events = {said.one("w") for said in tale.take("event")}
    facts = tale.take("has", "angle", "placed", "distance", "apart")
    slants, uprights = tale.cast.all("slant"), tale.cast.all("upright")
    if "break" in events:
        return _broken(tale, facts)
    if (
        len(uprights) == 2
        and not tale.find("across")
        and "turned" not in events
        and uprights[0].noun == uprights[1].noun
    ):
        return two_poles(tale, facts, uprights, events)
    if slants[1:] or events - {"turned"} or not (slants or tale.cast.all("flier")):
        raise tale.lacks("the story must have one ladder, string, wire or ramp")
    noun = tale.cast.called(slants[0]) if slants else "the string"
    if tale.take("across") or events:
        return both_sides(tale, facts, noun)
    check_bystanders(tale, facts)
    if "hangs" in tale.kinds:  # a rope is pulled aside from where it hung
        pulls = [said for said in tale.find("move") if said.one("d") == "away" and "n" in said.slots]
        facts += [said._replace(name="distance", slots={"n": said.slots["n"]}) for said in pulls]
        tale.unused = [said for said in tale.unused if said not in pulls]
    elif moves := tale.take("move"):
        if "rise" in tale.kinds:  # of the top of a ladder, it is a move
            moves.append(facts[-1]._replace(slots={"n": facts.pop().slots.get("n", ()), "d": ("up",)}))
            if "rise" not in tale.cast.text[moves[-1].start : moves[-1].end]:
                raise tale.unclear(moves[-1])
        return slipping(tale, facts, moves, noun)
    slant = Slant(tale, noun)
    extra = _extras(tale, facts, slant)

    def measure(said: Said) -> Amount | None:
        name = measure_named(tale, said)
        return extra.get(name) or slant.measure(name)

    for said in facts:
        tale.tell(said, measure(said), measure)


def _extras(tale: Tale, facts: list[Said], slant: Slant) -> dict[str, Amount]:
    """The height of what it leans on, and that of the hand that holds it."""
    names, s = [measure_named(tale, said) for said in facts], tale.s
    height = distance(slant.corner, slant.top)
    below = tale.take("below")
    if "lift" in names:
        if below or "upright" in names or not tale.cast.all("flier"):
            raise tale.unclear(facts[names.index("lift")])
        ground = tale.point(None, f"on the ground below {slant.top}")
        s.conventions = tuple(
            text.replace("on the ground below", "level with the hand, below", text[:9].count(slant.corner + " "))
            for text in s.conventions
        )
        s.state(BETWEEN, slant.top, slant.corner, ground)
        s.draw(slant.corner, ground)
        return {"lift": Amount(distance(slant.corner, ground), 1), "height": Amount(distance(ground, slant.top), 1)}
    if below:
        top = tale.point(None, "the top of what it is fixed to")
        s.state(BETWEEN, slant.corner, slant.top, top)
        s.draw(slant.top, top)
        tale.tell(below[0], Amount(distance(slant.top, top), 1) if below[0].one("a").part == "top" else None)
        return {"upright": Amount(distance(slant.corner, top), 1)}
    if "upright" in names:
        tops = [said.one(slot) for said in tale.said for slot in "ab"]
        if not any(isinstance(thing, Thing) and thing.part == "top" and thing.role != "slant" for thing in tops):
            if "height" in names:
                raise tale.unclear(facts[names.index("upright")], "it is not said that the top of this is reached")
            s.assume("it reaches the top of what it leans on or is fixed to")
    return {"upright": Amount(height, 1)}


def _broken(tale: Tale, facts: list[Said]) -> None:
    if tale.cast.all("upright")[1:] or tale.cast.all("person", "flier", "window"):
        raise tale.lacks("the story of what is broken must have nothing else in it")
    slant = Slant(tale, "", places=("where its tip touches the ground", "where it breaks", "its foot"))
    parts = add(distance(slant.corner, slant.top), distance(slant.top, slant.foot))
    whole = Amount(named(tale.s, "whole height", 1, parts, "the stump and the broken part"), 1)
    tale.s.assume("the height of what was broken is that of the stump and the broken part together")
    for said in facts:
        name = measure_named(tale, said, is_broken=True)
        is_stump = said.one("a") and said.one("a").role == "stump" and said.name == "has"
        tale.tell(said, slant.measure("height") if is_stump else whole if name == "upright" else slant.measure(name))


STORY = Story(
    r"\b(?:ladder|ramp|escalator|zip[ -]?(?:line|wire)|guy|plank|conveyor|ski|staircase|driveway)"
    r"|\bkite.*\b(?:string|thread|line|fl[iy])"
    r"|\b(?:string|fl[iy]).*\bkite|(?:tree|pole|post|bamboo|mast).*\b(?:br[eo]a?k|snap)"
    r"|\b(?:br[eo]a?k|snap).*(?:tree|pole|mast)"
    r"|\bslide\b|\b(?:slope|incline|road)\b.*\b(?:horizontal|ris(?:e|es|ing))\b"
    r"|^(?=.*(?:pole|post|tower|mast|building|tree|balloon|antenna))"
    r"(?=.*(?:wire|cable|rope|string|their tops|top of (?:one|the other)))",
    "A 10 m ladder leans against a wall with its foot 6 m from the wall. How high up the wall does it reach?",
    f"{upright.WORDS}; {_WORDS}",
    f"{upright.ROLES.replace(' length', '')}; slant: length size height altitude; stump: height length size;"
    " river: width",
    (upright.FIRST + _FIRST, _RULES + upright.DISTANCES, upright.LAST + _LAST),
    _build,
    upright.CLASSES,
    upright.STRANGERS,
)
