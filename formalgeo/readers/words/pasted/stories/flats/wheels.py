"""A wheel that rolls: its turns, the way that it goes, and its speed."""

import re
from fractions import Fraction

from ......language.terms import Term
from ...arithmetic import over, times
from ...mensuration import named
from ...things import Amount
from ..amounts import Value
from ..rewriting import Said
from ..story import Story
from ..tale import TIME, Tale
from .outlines import Outline

_WORDS = """wheel: wheel tyre tire hoop roller coin; turns: revolution rotation turn rev times_round round;
person: passenger rider cyclist boy girl man woman child driver;
vehicle: trolley trailer van motorbike tricycle skateboard wheelchair jeep rickshaw pram car bicycle bike cycle bus
truck cart train tractor scooter motorcycle lorry wagon unicycle engine vehicle wheelbarrow;
go: go goes went gone travel move cover roll ride advance run drive; spins: rotate revolve spin go_round;
circumference: circumference; count: number_of; find_count: how_many; total: total in_total; whole: complete full whole;
minutely: per_minute in_minute every_minute each_minute a_minute;
turns_minutely: rpm; secondly: per_second every_second;
on: along; one_turns: once each_time_it_goes_round each_time_it_turns;
journey: on_way_to_school on_way_to_work on_way_home journey trip road track sidewalk pavement path;
scenery: through make made take complete_in along_ground on_ground without_slipping forward in_order to_keep
to_maintain each along_road its_centre its_center;
colour: straight level trundle circular front rear back driving ferris constant uniform outer"""
_EACH_TURN = "each revolution covers one circumference"
_RULES = """
total =>
wheel:a of|on vehicle => a
vehicle owns|has|with|on wheel:a => a
whole:w turns|times:t => t w
spins|turns num:n times => n 'turns
<find count turns whole:w? is wheel:a !minutely|secondly => a asked !turns
wheel:a num:n turns whole? !minutely|whole|secondly => a !turns
<and wheel:a is? len:n >.|and => a !likewise
<find count times whole:w? is? wheel|it? is? spins|turns => 'count 'turns w
num:n turns whole? minutely|secondly:u? => !turns
one|a turns whole? => !once
count turns whole:w? minutely|secondly:u? => asked !turns
"""
_LAST = """
<find ask:n => !way
distance ( go by? THING? )? of|is? len:n => !way
<find|and distance => asked !way
len:n => !way
minutely|secondly:u => !every
go|spins|by|to|for|on|journey|whole =>
"""


def _roll(tale: Tale) -> None:
    s = tale.s
    if len(tale.cast.all("wheel")) == 2:
        return _roll_together(tale)
    if {wheel.number for wheel in tale.cast.all("wheel")} != {1}:
        raise tale.lacks("the story must have one wheel")
    tale.take("many")
    if "total" in tale.kinds and tale.find("many", "several"):
        raise tale.lacks("speak of the turns of each wheel, and not of their total")
    wheel = Outline(tale, "circle", "the wheel")
    tale.tell_all(lambda said: wheel.measure(said.one("m")), "has")
    s.assume("the wheel rolls without slipping")
    counts, ways, paces = tale.take("turns", "once"), tale.take("way"), tale.take("speed", "time")
    if len(counts) != 1 or ways[1:]:
        raise tale.lacks("the story must have one number of turns and one distance")
    (count,), girth = counts, wheel.perimeter
    for said in (item for item in (count, *tale.take("every")) if "u" in item.slots):
        span = Value(Fraction(1), "min" if said.one("u") == "minutely" else "s")
        if said is not count and paces:
            raise tale.unclear(said, "ask for the speed")
        if ways or any(item.name == "time" for item in paces):
            return _roll_on(tale, count, span, girth, ways, paces)
        paces.append(said._replace(name="time", slots={"n": (span,)}))
    if count.name == "once" or not count.is_asked:
        turns = Fraction(1) if count.name == "once" else tale.size_of(count, count.one("n"), 0)
        way = named(s, "distance", 1, times(girth, turns), _EACH_TURN)
    else:
        known = tale.pace(None, *paces) if not ways else {}
        way = times(*known.values()) if len(known) == 2 else s.variable("d", "the distance")
        paces = [] if len(known) == 2 else paces
    for said in ways:
        tale.tell(said, Amount(way, 1))
    tale.pace(way, *paces)
    if count.name != "once" and count.is_asked:
        _tell_turns(tale, count, over(way, girth))


def _roll_together(tale: Tale) -> None:
    """Two wheels of one vehicle go the same way."""
    wheels, counts = tale.cast.all("wheel"), tale.take("turns")
    is_joined = len(tale.cast.all("vehicle")) == 1
    if not is_joined or len(counts) != 2 or {said.one("a") for said in counts} != {*wheels}:
        raise tale.lacks("for two wheels of one vehicle, give the turns of one and ask for those of the other")
    outlines = {wheel: Outline(tale, "circle", tale.cast.called(wheel)) for wheel in wheels}
    names = [said.one("m") for said in tale.find("has")]
    for said in tale.take("has", "likewise"):
        name = said.one("m") or (names[0] if len(names) == 1 else "")
        tale.tell(said, outlines[said.one("a")].measure(name) if said.one("a") in outlines else None)
    given, other = sorted(counts, key=lambda said: said.is_asked)
    if given.is_asked or any("u" in said.slots for said in counts):
        raise tale.unclear(given)
    way = times(tale.size_of(given, given.one("n"), 0), outlines[given.one("a")].perimeter)
    named(tale.s, "distance", 1, way, _EACH_TURN)
    tale.s.assume("the rims of the two wheels go the same distance")
    _tell_turns(tale, other, over(way, outlines[other.one("a")].perimeter))


def _tell_turns(tale: Tale, count: Said, turns: Term) -> None:
    named(tale.s, "number of revolutions", 0, turns, _EACH_TURN)
    is_needed = bool(re.search(r"(?i)\b(?:must|need\w*|required|to cover|to travel|to go)\b", tale.cast.text))
    tale.tell(count, Amount(tale.whole(count, turns, up=is_needed) if "w" in count.slots else turns, 0))


def _roll_on(tale: Tale, count: Said, span: Value, girth: Term, ways: list[Said], paces: list[Said]) -> None:
    """So many turns in each minute, for a time."""
    if count.name == "once" or len(ways) != 1 or [said.name for said in paces] != ["time"]:
        raise tale.unclear(count)
    if None in (count.one("n").term, paces[0].one("n").term):
        raise tale.unclear(count)
    spans = over(tale.size_of(paces[0], paces[0].one("n"), TIME), tale.size_of(count, span, TIME))
    tale.tell(ways[0], Amount(times(girth, tale.size_of(count, count.one("n"), 0), spans), 1))


STORY = Story(
    r"\b(?:wheels?|tyres?|tires?|hoop)\b.*\b(?:rev|rot|turn|roll|rpm|spin|goes round)"
    r"|\b(?:revol|rotat|turns|times).*\b(?:wheel|tyre|tire)",
    "A wheel of diameter 70 cm makes 100 revolutions. How far does it travel?",
    _WORDS,
    "wheel: radius diameter circumference; vehicle:; person:",
    (_RULES, _LAST, ""),
    _roll,
    counted=("wheel",),
    owners=("wheel",),
)
