"""Journeys by compass and by bearing."""

from fractions import Fraction
from itertools import combinations, pairwise

from ..amounts import Value
from ..cast import IT, Thing
from ..rewriting import Said
from ..story import Story
from ..tale import Tale
from .compass import COMPASS, directed
from .route import Route

_WORDS = """north: north northward northerly n; south: south southward southerly s; east: east eastward easterly e;
west: west westward westerly w; northeast: northeast north_east ne; northwest: northwest north_west nw;
southeast: southeast south_east se; southwest: southwest south_west sw;
person: man men woman women boy girl person people hiker walker cyclist runner ship boat yacht plane aeroplane airplane
aircraft jet helicopter car train truck bus pilot driver sailor drone bird ant robot student friend child vessel ferry
submarine jogger explorer scout traveller traveler orienteer kayaker surveyor tanker trawler motorist;
spot: point town city village port harbour harbor airport island lighthouse buoy station camp base house home school
tower tree church office park dock marina place position location checkpoint intersection junction crossroads library
shop store market farm campsite mast rock hut cabin lake post beacon airfield hospital depot pier spot
crossing;
start: start starting_point starting_position starting_place original_position initial_position point_of_departure
where_he_started where_she_started where_it_started where_they_started where_i_started where_you_started original_point
where_he_began where_she_began where_it_began initial_point start_point; start_from: the_start_from;
end: final_position finishing_point end_point endpoint ending_point destination current_position present_position
finish;
go: go goes went walk run ran sail fly flew flown drive drove travel move cycle ride rode hike jog swim swam row head
proceed continue steam crawl paddle march cover steer bike set_off set_out heading;
leaves: leave left depart depart_from start_from set_off_from set_out_from set_sail_from take_off_from start_at
begin_at; bearing: bearing course a_heading three_figure_bearing true_bearing;
turn: turn change_course change_direction alter_course;
turn_port: turn_left turn_to_left turn_to_his_left turn_to_her_left; port: to_left anticlockwise counterclockwise;
turn_starboard: turn_right turn_to_right turn_to_his_right turn_to_her_right; starboard: to_right clockwise;
noon: noon midday; to: to_reach reach arrive_at and_reach and_arrive_at until_it_reaches stop_at and_stop_at;
away: away; apart: apart from_each_other; total: total_distance total_distance_covered; triangle: triangle;
find_saving: how_much_shorter how_much_distance_is_saved; back: return back get_back to_return to_get_back;
distance: shortest_distance straight_line_distance direct_distance displacement;
scenery: forward straight_ahead measured_along_straight_line along_straight_line along_straight_road along_straight_path
altogether in_all in_total due directly straight towards toward direction in_direction in_direction_of at_same_time
simultaneously lie located situated next after_that from_there from_here followed_by finally in_straight_line
as_crow_flies further at_this_point at_end at_end_of_journey one_morning meanwhile together now first_goes_on;
colour: fishing cruise cargo constant uniform average steady coastguard rescue"""
_FIRST = """
<. spot spot and spot is num spot >.|if =>
<. spot and spot is spot >.|if =>
at ratio|noon:w => !clock
north|south:x deg:w east|west:y => +way
deg:w east|west:y of north|south:x => +way
deg:w north|south:x of east|west:z => +way
THING:o owns PLACE:a => a !owned
<find|and angle spot:a => asked !corner
<find|and area of triangle? spot:a => asked !area
<find ask:n is|has THING is? go >.|if => !total
<find distance is? THING is|has? go >.|if => asked !total
<.|and|if spot:a is len:n >.|and|if => !apart
first go:g => g
go:g first|other => g
other >L =>
<find ask:n COMPASS:x ( of|from PLACE|person:b )? is|has THING:a go:g? ( of|from PLACE|person:c )? => !offset
COMPASS:x => +way
<find on|at? bearing ( on|at? is? THING is? go )? back to? PLACE:a? => asked !aim
<find distance and bearing of THING:a from THING:b => 'distance 'of a 'from b 'and 'bearing 'of a 'from b
<find distance and bearing from THING:b to THING:a => 'distance 'of a 'from b 'and 'bearing 'of a 'from b
THING:a owns distance and bearing from THING:b => 'distance 'of a 'from b 'and 'bearing 'of a 'from b
THING:a owns bearing|distance:m => m 'of a
<find on|at? bearing is THING go from PLACE:b to PLACE:a => asked !aim
bearing from THING:b to|of THING:a => 'bearing 'of a 'from b
bearing of THING:c from THING:b is way|deg|num:k => c 'is 'from b 'bearing k
bearing of THING:c is way|deg|num:k !from => c 'is 'bearing k
bearing of THING:a from THING:b => asked !aim
on|at|with|to? bearing of|is? deg|num:w => +way
on|at|with|to? bearing of|is? way => +way
on|at deg:w => +way
num|fast:a and fast:b => list
on|at|in way => +way
"""
_RULES = """
<find saving is? person|it? owns? go? is? if person|it is? go => asked !saving
<find total ( is? THING? is|has? go )? => asked !total
<find ask:n apart is THING:a ( and THING:b )? is? => !apart
<find ask:n away? is THING:a away? from THING:b => !distance
<find ask:n away? from THING:b is THING:a => !distance
<find ask:n is THING:a apart => !apart
<find ask:n is THING:a go back to? PLACE:b => !distance
<find distance back to? PLACE:b => +gap
<find distance? of? spot:a >.|and|if => asked !apart
distance of|from|between THING:a from|to|and THING:b ( is L:n )? => +gap
distance between THING:a ( is L:n )? => +pair
<find distance from THING:b => +gap
THING:a and THING:b is L:n apart => !distance
THING:a is L:n apart => !apart
gap => asked !distance
gap => !distance
pair => asked !apart
pair => !apart
after span:n => !time
span:n after => !time
<.|and from PLACE:b THING:c => c 'from b
person:a and person:b >leaves|go => list
THING:c is? at PLACE:b => c 'go 'from b
leaves PLACE:b => 'go 'from b
turn port|starboard:k by? deg:u? => +bend
turn by? deg:u port|starboard:k => +bend
turn to? way => 'turn +bit
way of PLACE|person:b => +bit
way => +bit
from PLACE|person:b => +bit
<!find|distance go? back to PLACE:p => 'go +bit
to PLACE:p => +bit
for|at? ( distance of )? L:n away? => +bit
at|with? fast:s => +bit
for span:t => +bit
bit go|is? bit => +bit
bit and go|is? bit => +bit
bend and? go? bit => +bit
THING:c is? go:g and? go? bit => +leg
THING:c is:i bit => +leg
THING:c bit => +leg
turn? go? bit => +leg
leg => !leg
go|turn =>
"""


def _check_owners(tale: Tale) -> None:
    """ "Her house" and "his house" may be two places."""
    owned = tale.find("owned")
    for said, other in combinations(owned, 2):
        is_shared = said.end == other.end or (said.one("o") == other.one("o") and said.one("o").role != IT)
        if said.one("a") == other.one("a") and not is_shared and tale.cast.all("person")[1:]:
            raise tale.unclear(other, "it is not plain whether this is the same place")


def _read_clocks(tale: Tale) -> None:
    """Two times of day, that of the start and that of the question, give the time that has passed."""
    clocks = tale.take("clock")
    if not clocks[1:] and (not clocks or tale.sentence(clocks[0]) == 0):
        return
    legs = tale.find("leg")
    if (
        len(clocks) != 2
        or not legs
        or tale.sentence(clocks[0]) > tale.sentence(legs[0])
        or clocks[1].end < legs[-1].end
    ):
        raise tale.unclear(clocks[-1], "give the time at which all start, and the time that is asked about")
    start, end = (720 if said.one("w") == "noon" else 60 * said.one("w")[0] + said.one("w")[1] for said in clocks)
    if start >= end:
        raise tale.unclear(clocks[1], "say whether this is am or pm")
    tale.said.append(clocks[1]._replace(name="time", slots={"n": (Value(Fraction(end - start), "min"),)}))
    tale.unused.append(tale.said[-1])


def _with_corners(legs: list[Said]) -> list[Said]:
    """What is "12 km east and 5 km south of the port" is east of a corner, which is south of the port."""
    legs = list(legs)
    for index, (one, other) in enumerate(pairwise(legs)):
        if {*one.slots} == {*"cinx"} and {*other.slots} == {*"bnx"} and other.start - one.end <= len(", and "):
            corner = (Thing("spot", "corner", index + 1),)
            legs[index] = one._replace(slots={**one.slots, "b": corner})
            legs[index + 1] = other._replace(slots={**other.slots, "c": corner, "i": ("is",)})
    return legs


def _build(tale: Tale) -> None:
    route = Route(tale)
    tale.is_timed = True
    _check_owners(tale)
    _read_clocks(tale)
    hours = [*tale.find("time"), *(said for said in tale.find("leg") if "t" in said.slots)]
    hours = list({said.end: said for said in hours}.values())
    placed = None  # "is north of P and east of Q" says both of one thing
    for said in _with_corners(tale.take("leg")):
        if placed and tale.sentence(placed) == tale.sentence(said) and said.slots.keys().isdisjoint("cg"):
            said = said._replace(slots={**said.slots, "c": placed.slots["c"], "i": ("is",)})
        subject = said.one("c")
        stays = subject and "g" not in said.slots and (subject.role == "spot" or "i" in said.slots)
        placed = said if stays else None
        route.locate(said) if stays else route.travel(said, hours)
    if any(not route.legs[who] for who in route.legs) or (
        tale.find("time") and any(legs[1:] for legs in route.legs.values())
    ):
        raise tale.lacks("it is not plain how far each one goes")
    last = max(said.end for said in tale.find("leg")) if route.legs else 0
    for said in {
        (item.name, item.end): item
        for item in tale.take("distance", "apart", "aim", "offset", "total", "saving", "corner", "area")
    }.values():
        moves = any(said.one(slot) in route.legs for slot in "ab")
        if moves and (said.when == "before" or (not said.is_asked and said.end < last)):
            raise tale.unclear(said, "it is not plain of what moment this is said")
        tale.tell(said, route.measure(said))
    joined = {*next(iter(route.bearings), ())}
    for _ in route.bearings:
        joined |= {point for ends in route.bearings if not joined.isdisjoint(ends) for point in ends}
    if not joined or any(ends[0] not in joined for ends in route.bearings):
        raise tale.lacks("the directions that are given do not make one journey")
    tale.s.words = " ".join(tale.cast.text.split())
    tale.s.assume("the earth is flat here, and bearings are clockwise from north")
    if not route.is_turned:
        tale.s.remember("bearings", tuple((*ends, bearing) for ends, bearing in route.bearings.items()))
    reason = "from the turn that is made" * route.is_turned
    directed(tale.s, route.bearings, reason, len(tale.s.points) < 4 and not tale.find("aim"))


STORY = Story(
    r"\b(?:bearings?|(?:north|south|east|west)\w*|turns?\b.{,20}\b(?:left|right))\b"
    r"|(?-i:\b[NS] ?[0-9]+ ?(?:°|\^\S+) ?[EW]\b)",
    "A boat sails 9 km on a bearing of 040° and then 15 km due east. How far is it from its starting point?",
    _WORDS,
    "person:; spot:; start:; end:",
    (_FIRST, _RULES, ""),
    _build,
    (("COMPASS", " ".join(COMPASS)), ("PLACE", "spot start end"), ("MEASURE", "size"), ("BOUND", "size=")),
    (("person", "_ (?:go|leaves)"), ("spot", "(?:to|from|leaves) (?:(?:he|it|they) owns )?_|_ is len")),
)
