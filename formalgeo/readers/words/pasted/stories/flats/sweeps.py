"""The hands, pendulums, wipers and sprinklers that sweep a sector."""

import re
from fractions import Fraction

from ......language.definitions import ON_CIRCLE
from ......language.description import CONVEX
from ......language.terms import Term
from ......language.writer import write_term
from ...arithmetic import FULL, over, size, squared, subtract, times
from ...mensuration import named, pi, with_pi
from ...things import DEGREES, Amount
from ..rewriting import Said
from ..story import Story
from ..tale import TIME, Tale
from ..travel.compass import directed
from .outlines import Outline

_WORDS = """arm: minute_hand hour_hand second_hand seconds_hand pendulum wiper blade sprinkler lighthouse beam swing
radar searchlight spotlight wiper_blade wiper_arm arm; outer: outer outermost; pivot: pivot;
hands: hands hour_and_minute_hands hour_hand_and_minute_hand minute_hand_and_hour_hand minute_and_hour_hands;
length: radius range reach; arc: arc arc_length length_of_arc path length_of_path; tip: tip end bob;
reaches: spray throw spread shoot reach spray_water spread_light throw_water;
go: go sweep swept sweep_out swings swinging swung move travel turn rotate describe trace cover water clean wipe make
made form formed pass oscillate; through: through over; lesser: smaller acute; reflex: reflex larger; total: total;
disjoint: do_not_overlap;
full: circular_region circular_area circular_pattern in_circle full_circle complete_circle one_revolution
one_complete_revolution one_full_turn in_all_directions;
mount: lorry truck bus van clock watch clock_face face_of_clock car windscreen windshield lawn grass sea glass tower;
find_area: how_much_lawn how_much_grass how_much_of_lawn how_much_area how_much_ground;
scenery: smaller_one sector sector_of region each_sweep at_each_sweep in_one_sweep in_one_swing one_swing of_blades
up_to out central about_one_end;
colour: flat wall station simple garden rotating circular analog analogue"""
_FIRST = """
of|on mount =>
mount owns =>
arm:a has arm => a
arm|it owns >arm =>
arm go outer len:n of arm => !blade
arm reaches|go from len:k to len:n from pivot => !ring
full of|with length of? len:n => n 'long
tip of THING:a => a 'tip
THING:a owns tip => a 'tip
from|between ratio:a to|and ratio:b => !hours
angle go? between|by hands => 'angle 'hands
lesser|reflex angle => 'angle
reaches to|through? ( distance of )? len:n => n 'long
to distance of len:n => n 'long
len:n arc => 'arc n
arc of? length? of|is? L:n long? => !arc
<find|and length of arc => 'arc
angle of|is? A:n => !angle
deg:n angle? => !angle
"""
_RULES = """
<find ask:n => !arc
<find|and distance|arc => asked !arc
<find through|by? angle => asked !angle
go|reaches ( distance of )? len:n => !arc
at|is? ratio:n => !clock
total area => 'area !total
"""
_LAST = """
go|through|by|tip|disjoint|hands|reaches|each|full =>
"""
_PERIODS = {"minute hand": 3600, "hour hand": 43200, "second hand": 60, "seconds hand": 60}


def _minutes(tale: Tale, said: Said, slot: str) -> Fraction:
    hours, minutes = said.one(slot)
    if hours > 24 or minutes > 59 or hours.denominator > 1:
        raise tale.unclear(said, "this is not a time of day")
    return 60 * hours + minutes


def _elapsed(tale: Tale, said: Said) -> Fraction:
    """In seconds. Times that do not say in which half of the day they are lie less than 12 hours apart."""
    start, end = _minutes(tale, said, "a"), _minutes(tale, said, "b")
    halves = len(re.findall(r"(?i)[ap]\.?m\b", tale.cast.text[said.start : said.end]))
    is_exact = halves == 2 or (not halves and max(start, end) >= 13 * 60)
    return (end - start) % (1440 if is_exact else 720) * 60


def _hands(tale: Tale, said: Said) -> None:
    minutes = _minutes(tale, said, "n")
    centre, hour, minute = (tale.point(None, what) for what in ("the centre", "on the hour hand", "on the minute hand"))
    bearings = {(centre, hour): minutes / 2 % 360, (centre, minute): minutes * 6 % 360}
    directed(tale.s, bearings, "in a minute the hour hand turns ½° and the minute hand 6°", True)
    between = size(hour, centre, minute)
    if "reflex" not in tale.kinds:
        tale.s.assume("the angle between the hands is the smaller one")
    for item in tale.take("angle"):
        tale.tell(item, Amount(subtract(FULL, between) if "reflex" in tale.kinds else between, DEGREES))


def _wiped(tale: Tale, said: Said, radius: Term) -> Term:
    """The ring that a blade at the end of an arm would wipe in a whole turn."""
    lengths = [item for item in tale.find("length", "size") if item.one("a") and "blade" in item.one("a").noun]
    is_of_arm = re.search(r"(?i)\b(?:by|does) the (?:\w+ )?arm\b", tale.cast.text)
    if lengths or is_of_arm or tale.find("blade", "ring")[1:]:
        raise tale.unclear(said)
    if said.name == "ring":
        tale.tell(said, Amount(radius, 1))
    inner = tale.size_of(said, said.one("k") or said.one("n"), 1)
    tale.s.exceed(radius, inner)
    inner = inner if said.name == "ring" else subtract(radius, inner)
    return times(pi(tale.s), subtract(squared(radius), squared(inner)))


def _sweep(tale: Tale) -> None:
    s, arms = tale.s, tale.cast.all("arm")
    if (clocks := tale.take("clock")) and not clocks[1:] and "hands" in tale.kinds:
        return _hands(tale, clocks[0])
    if clocks or tale.kinds & {"hands", "reflex"} or len({arm.noun for arm in arms} - {"blade", "arm"}) != 1:
        raise tale.lacks("the story must have one hand, pendulum, wiper or sprinkler")
    count = sum(arm.noun == arms[0].noun for arm in arms)
    if count > 1 and not (tale.take("total") and "disjoint" in tale.kinds):
        raise tale.lacks("for two, say that they do not overlap and ask for the total area")
    tale.take("total")
    circle = Outline(tale, "circle", "the circle that is swept")
    spans = [tale.size_of(said, said.one("n"), TIME) for said in tale.take("time")]
    spans += [_elapsed(tale, said) for said in tale.take("hours")]
    angles = tale.take("angle")
    turns = [tale.size_of(said, said.one("n"), DEGREES) for said in angles if not said.is_asked]
    turns += [FULL] * ("full" in tale.kinds)
    if (
        not (spans or angles or turns or tale.find("arc"))
        or (spans and arms[0].noun not in _PERIODS)
        or len(spans + turns) > 1
        or 0 in spans
    ):
        raise tale.lacks("it is not plain through what angle it turns")
    turn = next(iter(turns + [over(times(FULL, span), _PERIODS[arms[0].noun]) for span in spans]), None)
    swept: Term = s.variable("θ", "the angle that it turns through, in degrees")
    if isinstance(turn, Fraction) and turn < 180:
        ends = tale.point(None, "the tip at first"), tale.point(None, "the tip afterwards")
        s.state(CONVEX, ends[0], circle.centre, ends[1])
        for end in ends:
            s.state(ON_CIRCLE, end, circle.name)
            s.draw(circle.centre, end)
        swept = size(ends[0], circle.centre, ends[1])
    if spans and turn is not None:
        minutes = _PERIODS[arms[0].noun] // 60, write_term(over(spans[0], 60))
        s.equate(
            swept, turn, f"the {arms[0].noun} turns 360° in {minutes[0]} minutes: 360° × {minutes[1]}/{minutes[0]}"
        )
    if "full" in tale.kinds:
        swept = FULL
    for said in angles:
        tale.tell(said, Amount(swept, DEGREES))
    share = over(swept, FULL)
    law = "the area of a sector" if count == 1 else f"the areas of {count} sectors"
    area = with_pi(s, "swept area", 2, law, lambda π: times(count, share, π, squared(circle.radius)))
    found = {"area": Amount(area, 2)}
    if isinstance(turn, Fraction) and turn > 360:
        del found["area"]
    found |= {name: Amount(circle.radius, 1) for name in ("length", "size")}
    for said in tale.take("blade", "ring") if "area" in found else ():
        found["area"] = Amount(times(count, share, _wiped(tale, said, circle.radius)), 2)
    found["arc"] = Amount(
        named(s, "length of the arc", 1, times(share, circle.perimeter), "its share of the circle"), 1
    )

    def measure(said: Said) -> Amount | None:
        is_an_area = said.name == "arc" and said.is_asked and said.one("n").unit.endswith("²")
        return found.get("area" if is_an_area else said.one("m") or said.name)

    tale.tell_all(measure, "has", "arc")


STORY = Story(
    r"\b(?:(?:minute|hour|seconds?) hands?|hands of|pendulum|wipers?"
    r"|sprinkler|searchlight|swings?|lighthouse.*sector)\b",
    "The minute hand of a clock is 14 cm long. Find the area swept by the minute hand in 5 minutes.",
    _WORDS,
    "arm: length size area; person:; mount:",
    (_FIRST, _RULES, _LAST),
    _sweep,
    owners=("mount",),
)
