"""A running track: two straights and two semicircular ends."""

from ...arithmetic import add, over, times
from ...mensuration import disc_area, named, with_pi
from ...things import Amount
from ..story import Story
from ..tale import Tale
from .outlines import Outline

_WORDS = """track: track racetrack field stadium;
straight: straight straight_section straight_side straight_part straight_portion straightaway parallel_straight;
bend: semicircular_end semicircle semi_circular_end semicircular_bend;
perimeter: perimeter lap length_of_one_lap distance_around distance_round distance_once_round distance_once_around;
has: consist_of made_up_of made_of; scenery: joined_by at_each_end enclosed_by enclosed inside;
colour: running athletics race racing oval"""


def _track(tale: Tale) -> None:
    """Two straights, which are the long sides of a rectangle, and a semicircle on each of its ends."""
    middle = Outline(tale, "rectangle", "what is between the straights")
    (straight, across), s = middle.sides[:2], tale.s
    if len(tale.cast.all("bend")) != 2:
        raise tale.lacks("it is not said that the track has two semicircular ends")
    law = "two straights, and two semicircles that make a circle"
    lap = Amount(with_pi(s, "length of the track", 1, law, lambda π: add(times(2, straight), times(π, across))), 1)
    found = {"straight length": Amount(straight, 1), "straight size": Amount(straight, 1), "track length": lap}
    found |= {"bend diameter": Amount(across, 1), "bend radius": Amount(over(across, 2), 1), "track perimeter": lap}
    area = add(middle.area, disc_area(s, over(across, 2), "of the two ends"))
    found["track area"] = Amount(named(s, "whole area", 2, area, "the rectangle and the two ends"), 2)
    tale.tell_all(
        lambda said: found.get(
            f"{said.one('a').role if said.one('a') else 'track'} {said.one('m')}".replace("it ", "track ")
        ),
        "has",
    )


STORY = Story(
    r"\bstraights?\b.*\bsemi-?circ|\bsemi-?circ.*\bstraights?\b",
    "A track has two straights of length 100 m and two semicircular ends of radius 32 m. Find its perimeter.",
    _WORDS,
    "track: perimeter area length; straight: length size; bend: radius diameter",
    ("straight:a of|is? len:n !long => a n 'long", "", "each =>"),
    _track,
)
