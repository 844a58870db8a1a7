"""A belt that passes round two pulleys."""

from ......language.definitions import ON_CIRCLE
from ......language.description import BETWEEN
from ...arithmetic import STRAIGHT, add, distance, over, size, subtract, times
from ...mensuration import named
from ...things import Amount
from ..rewriting import Said
from ..story import Story
from ..tale import Tale
from .outlines import Outline

_WORDS = """wheel: pulley wheel pulley_wheel; belt: belt chain band; centre: centre center axle; apart: apart;
around: around round over; go: pass go goes run fit wrapped stretch looped; joins: connect join link;
scenery: tightly tight taut without_crossing without_crossing_itself does_not_cross_itself does_not_cross mounted placed
of_them total; colour: circular open drive uncrossed"""
_FIRST = """
wheel:a is each >BOUND|len => a
wheel owns >centre =>
centre ( of wheel )? is? len:n apart => !apart
distance between centre ( of wheel )? is len:n => !apart
go around >wheel|two => 'joins
around => 'joins
joins two => 'joins
joins wheel:a => a !joins
is? joins by? =>
"""


def _build(tale: Tale) -> None:
    s, wheels = tale.s, tale.cast.all("wheel")
    if len(wheels) != 2 or len(tale.cast.all("belt")) != 1 or len(aparts := tale.take("apart")) != 1:
        raise tale.lacks("the story must have one belt, two pulleys and the distance between their centres")
    if len({said.one("a") for said in tale.take("joins")}) == 1:
        raise tale.lacks("the belt must pass round both pulleys")
    circles = {wheel: Outline(tale, "circle", tale.cast.called(wheel)) for wheel in wheels}
    lengths = [said for said in tale.take("has") if said.one("a") not in circles]
    for said in (said for said in tale.find("has") if said not in lengths):
        tale.tell(said, circles[said.one("a")].measure(said.one("m")))
    centres = [circle.centre for circle in circles.values()]
    s.draw(*centres)
    straight = distance(*centres)
    tale.tell(aparts[0], Amount(straight, 1))
    radii = {circle: tale.value(circle.radius) or 0.0 for circle in circles.values()}
    if not all(radii.values()) or (tale.value(straight) or 0.0) < sum(radii.values()) * (1 - 1e-9):
        raise tale.lacks("give the radius or diameter of each pulley; the two must not overlap")
    small, large = sorted(radii, key=radii.__getitem__)
    arcs = large.perimeter
    if radii[small] != radii[large]:
        contact = tale.point(None, "where the belt leaves the larger pulley")
        foot = tale.point(None, f"the foot of the perpendicular from {small.centre} to the radius through {contact}")
        s.state(ON_CIRCLE, contact, large.name)
        s.state(BETWEEN, large.centre, foot, contact)
        s.draw(large.centre, contact)
        tale.triangle(large.centre, foot, small.centre, "by construction")
        s.equate(distance(foot, contact), small.radius, "the belt is a tangent of both")
        share = over(size(foot, large.centre, small.centre), STRAIGHT)  # of the small rim is covered, of the large bare
        arcs = subtract(arcs, times(share, subtract(large.perimeter, small.perimeter)))
        straight = distance(foot, small.centre)
    length = named(s, "length of the belt", 1, add(times(2, straight), arcs), "two straight parts, and two arcs")
    s.assume("the belt is tight, and does not cross itself")

    def measure(said: Said) -> Amount | None:
        is_belt = said.one("a") and said.one("a").role == "belt"
        return Amount(length, 1) if is_belt else None

    for said in lengths:
        tale.tell(said, measure(said))


STORY = Story(
    r"\bpulleys\b|\bbelt\b.*\bwheels\b|\bwheels\b.*\bbelt\b",
    "A belt passes round two pulleys of radius 7 cm whose centres are 40 cm apart. Find the length of the belt.",
    _WORDS,
    "wheel: radius diameter; belt: length",
    (_FIRST, "", ""),
    _build,
)
