"""Angles of elevation and depression."""

from functools import partial
from itertools import pairwise

from ......language.description import BETWEEN
from ...arithmetic import RIGHT, add
from ..cast import IT
from ..story import Story
from ..tale import Tale
from . import upright
from .sightings import order, read_move, read_sights
from .spans import measure, travel
from .view import View

_WORDS = """elevation: elevation angle_of_elevation elevation_angle angular_elevation;
depression: depression angle_of_depression depression_angle;
sees: see saw observe notice finds found sight watch look_at look_down_at look_up_at look_up_to spots spotted
look_down_on look_down look_up record note look_down_to seen to_see;
elevation_of: look_up_at_angle_of look_up_through_angle_of; depression_of: look_down_at_angle_of;
from: seen_from observed_from viewed_from measured_from as_seen_from as_observed_from as_viewed_from when_seen_from
when_observed_from when_viewed_from looking_from as_measured_from;
go: go goes went walk move sail drive drove travel advance step run ran swim row proceed come came cover flight fly flew
flown; go_towards: approach; go_away: recede retreat retire; away: away_from_bank back_from_bank;
changes: change become became increase decrease reduce fall fell drop; river: river canal stream road street highway;
bank: bank shore riverbank;
on_other_bank: on_opposite_bank on_opposite_side_of_river on_far_bank across_river on_other_side_of_river
on_other_side_of_road across_street across_road on_opposite_side_of_street on_opposite_side_of_road
on_other_side_of_street on_opposite_shore;
on_two_bank: on_either_side_of_road on_opposite_sides_of_road on_either_side_of_street on_opposite_banks
on_either_side_of_river on_opposite_sides_of_street on_both_sides_of_road;
either: on_opposite_sides on_either_side on_both_sides in_opposite_directions from_opposite_directions
from_opposite_sides on_opposite_side on_other_side; east: due_east; west: due_west;
sextant: transit theodolite clinometer instrument sextant;
foot: launch_point launch_pad launch_site point_of_launch point_directly_below_it point_below_it point_of_release;
over: passes_over passes_directly_over directly_over directly_above flies_over passes_directly_above; leads: lead_to;
reflection: reflection reflection_in_lake reflection_in_water image_in_lake; rises: rise rose risen ascend climb;
alike: on_same_side in_same_direction on_line_joining_this_point_to_foot; behind: behind;
inline: directly_above_line_joining_them directly_above_line_between_them above_line_joining_them
above_line_between_them in_line in_straight_line in_same_straight_line in_same_line on_same_line on_straight_line
collinear in_same_vertical_plane on_same_straight_line in_one_line; complementary: complementary; reach: to_reach reach;
on: surmounting fixed_on mounted_on fixed_at mounted_at; bears: surmounted_by topped_by topped_with; likewise: that_of;
likewise_from: that_from;
scenery: neglecting_her_height neglecting_his_height ignoring_her_height ignoring_his_height
directly_above_launch_pad directly_above_launch_site directly_above_launch_point directly opposite_each_other
opposite_to_each_other fixed along_road on_road on_highway again hover float after_some_time later some_time_later
in_that_time a_little_later joining_them during_this_time during_period_of_observation during_interval in_this_time
during_this_interval in_sky in_air with_wind in_horizontal_line;
facing: directly_opposite directly_opposite_to opposite_to;
colour: opposite neighbouring neighboring adjacent cable consecutive kilometre km"""
_FIRST = """
person:e owns elevation|depression:k >to => !eye k
person:e is >elevation|depression => e 'sees
above river => 'above 'ground
river leads THING =>
from deg:a to deg:b => list
<. person:a and person:b >L|is|on|either|alike => list
spot:a is? len:n above spot|it:b !owns => a !on !has m=altitude
spot:a and spot:b >is|sees|on|L|either|alike|east|west => list
<from|of spot:a and spot:b => list
bank:a on bank => a 'either
if? THING is? behind THING => 'alike
THING:a of|has|is equal => a !equal
bank:a of river !L|BOUND => a
THING:a facing THING? => a
and? either|alike|east|west:s of THING:b => !side
either|alike|east|west:s !of => !side
elevation|deg:k at ground => k 'from 'ground
person:a owns >sextant => a
sextant is? altitude= => !sextant
sextant is? len:n high => !sextant
len:n high sextant => !sextant
with? sextant =>
rises up? => 'go 'up
from if person:e is => 'from e
and? inline ( with|of THING !owns )? =>
is? go? over THING:b => !over
"""
_RULES = """
go level => 'go
THING:a is? go at? BOUND:x => a x 'go
after? go:g for|of? span:n => g !time
after? span:n of? go:g => g !time
go:g GLUE* fast:n => g !speed
go:g by? distance of? L:n => g n
<find ask:n is|has THING:c go => +move
<find distance is? ( THING:c is|has? )? go ( by THING:e )? => asked +move
<and distance is? ( THING:c is|has? )? go ( by THING:e )? => asked +move
on|after? go => +move
<!move|L L:n >towards => +move
move L:n => +move
move from spot:c >towards|away => +move
move towards:d ( to? THING:b )? => +move
move away:d ( from THING:b )? => +move
move up:d => +move
move to|reach spot:p => +move
move and reach spot:p => +move
THING:a GLUE* on|at UP|bank|it:b => a !on
person:a is? at|in|on spot|flier:b => a !on
THING:b GLUE* bears THING:a => b a !on
<!L|away|distance from|at|on THING:b person:a => a !on
on|at UP:b is? THING:a => a !on
THING:a GLUE* between THING:b and THING:e => a !between
THING:a GLUE* between THING:b => a !between
THING:a is? near THING:b => a !near
THING:a GLUE* BOUND => a !has
time is? ( by|for? THING after? )? reach THING:b ( from spot )? => asked !arrival
THING:c is|and? move => c !move
move => !move
"""
_SIGHTS = """
elevation|depression:a and elevation|depression:b => list
elevation|depression:k => +sight
THING:b owns sight => +sight
<find sight => asked +sight
sight of|to THING:b => +sight
sight of deg:n sees THING:b => +sight
sight from|at|by THING:e => +sight
sight from ground:z => +sight
deg:n sight => +sight
sight is|of|changes|has* to? A:n => +sight
sight is complementary:q => +sight
THING:b is? sees? has|at|with sight => +sight
THING:e is|and? sees THING:b => !eye !target
THING:e is|and? sees => !eye
and deg:n from THING:e => !sight
from|at THING:e => !eye
sees THING:b => !target
sees =>
sight => !sight
it|angle is|changes to? deg:n => !sight
and likewise|of|to THING:b is? deg:n => !sight
and likewise? from THING:e is? deg:n => !sight
"""


def _perch(view: View) -> None:
    """What stands on, or at, what."""
    tale = view.tale
    for said in {(item.end, item.one("a").whole): item for item in tale.take("on")}.values():
        thing = said.one("a").whole
        spots = [other for other in tale.cast.all("spot", before=said.start) if other != thing]
        is_above = "n" in said.slots  # "a point 20 m above it" is above another point
        base = tale.who(said, "b", spots) if is_above else view.thing(said, "b", thing)
        if thing.role == IT or view.bases.get(thing, base) != base or view.station(base) == thing:
            raise tale.unclear(said)
        if thing.role == "window" or (thing.role == "spot" and thing in view.raised and base.role == "upright"):
            base = base._replace(part="foot")
        view.bases[thing] = base
        if thing.role == "flier" and base.role == "upright":  # a bird on a tree
            view.raised.discard(thing)
    for pilot in (thing for thing in view.things if thing.noun == "pilot" and thing not in view.bases):
        view.bases[pilot] = tale.who(tale.said[0]._replace(slots={}), "a", tale.cast.all("flier"))
        if all(said.one("m") == "altitude" for said in tale.find("has") if said.one("a") == pilot):
            view.raised.discard(pilot)


def _build(tale: Tale) -> None:
    view, s = View(tale), tale.s
    tale.is_timed = True
    s.assume("the ground is level, and what stands on it is upright")
    _perch(view)
    for said in tale.take("sextant"):
        view.lift_the_eye(said)
    read_sights(view)
    if not view.sights:
        raise tale.lacks("no angle of elevation or depression is given or asked for")
    moves = tale.take("move")
    moves = [said for said in moves if "n" in said.slots or [move.end for move in moves].count(said.end) == 1]
    read_move(view, moves)
    order(view, moves)
    angles = [view.look(sight) for sight in view.sights]
    for sight, amount in zip(view.sights, angles, strict=True):
        if "q" not in sight.said.slots:
            is_alternate = not sight.is_up and view.place(sight.target) == view.ground(sight.target)
            reason = f"the angle of {'elevation' if sight.is_up else 'depression'}"
            tale.tell(sight.said, amount, reason=f"alternate to {reason}" if is_alternate else reason)
    if any("q" in sight.said.slots for sight in view.sights):
        s.equate(add(*(amount.term for amount in angles)), RIGHT)
    for twin, mover in view.twins.items():
        if view.station(twin) == view.station(mover):
            s.state(BETWEEN, view.ground(mover), view.place(mover), view.place(twin))
        elif mover.role == "flier":
            s.equate(view.height(twin).term, view.height(mover).term, "it keeps its height")
            s.assume(f"{tale.cast.called(mover)} keeps its height")
    if equals := tale.take("equal"):
        if len(equals) != 2:
            raise tale.unclear(equals[0])
        s.equate(view.height(equals[0].one("a")).term, view.height(equals[1].one("a")).term)
        for one, other in pairwise(tale.find("height")):
            if one.end == other.end and one.one("n") == other.one("n"):  # "the height of the poles" is one height
                tale.said.remove(other)
                tale.unused.remove(other)
    tale.tell_all(partial(measure, view), "height", "length", "size", "altitude", "width", "placed", "distance")
    for said in {item.end: item for item in tale.take("apart")}.values():
        tale.tell(said, measure(view, said))
    travel(view, moves)
    view.stand()


STORY = Story(
    r"\b(?:elevations?|depressions?|look\w* (?:up|down))\b",
    "From a point 30 m from the foot of a tower, the angle of elevation of its top is 60°. Find its height.",
    f"{upright.WORDS}; {_WORDS}",
    f"{upright.ROLES}; river: width; bank:",
    (upright.FIRST + _FIRST, _RULES + upright.DISTANCES + _SIGHTS, upright.LAST),
    _build,
    upright.CLASSES,
    (*upright.STRANGERS, ("spot", "depression (?:of|to) _")),
)
