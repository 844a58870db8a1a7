"""A segment of a circle: water that lies in a pipe, or an arch over its span."""

from ......language.definitions import ON_CIRCLE
from ......language.description import BETWEEN, MIDPOINT
from ...arithmetic import RIGHT, distance, size
from ...things import Amount
from ..flats.outlines import Outline
from ..rewriting import Said
from ..story import Story
from ..tale import UPRIGHT, Tale

_WORDS = """pipe: pipe pipeline drain drainpipe sewer culvert conduit tube water_main;
water: water oil liquid rainwater sewage surface water_level level_of_water surface_of_water surface_of_oil
surface_of_liquid; arch: arch archway; bridge: bridge footbridge doorway gateway;
circle: circle arc cross_section; person: engineer builder carpenter mason plumber;
chord: span chord; width: distance_across; wide: across; depth: depth; deep: deep; find_ask_deep: how_deep;
rise: rise sagitta; most: maximum greatest max; centre: centre center; crown: highest_point top crown apex;
midmost: in_middle at_middle at_its_middle at_centre at_center in_centre in_center at_its_centre at_its_center
at_deepest_point at_its_deepest_point at_its_deepest at_highest_point at_its_highest_point;
end: end foot feet; apart: apart; joining: joining connecting; line: line segment line_segment;
above: above; below: below; through: through;
shallow: less_than_half_full under_half_full; full: more_than_half_full over_half_full;
is: in_form_of in_shape_of has_shape_of shaped_like shaped_as part_of form; lies: lie lying flow stand run collect;
has: contain hold carry carries partly_filled_with partially_filled_with filled_with;
scenery: possible two_possible;
colour: circular round cylindrical horizontal straight drainage storm internal inner inside stone arched railway"""
_FIRST = """
most >depth|height|rise =>
lies >in|below|above|to|at|len|depth= =>
in >water => 'within
lies through => 'in
THING owns >crown|end|two =>
two >end =>
water|it owns >water =>
line|chord joining end ( of THING )? => 'baseline
above chord !joining|AMOUNT => 'above 'baseline
crown ( of arch|it )? is len:n above baseline => +height=
end ( of arch|it )? is len:n apart => +chord=
<find distance between end ( of arch|it )? => 'chord
L:n deep => +depth=
to|at >depth =>
depth|height|rise:m ( of water|arch|it )? midmost => m
depth=|height=|rise=:x midmost => x
arch:a of bridge => a
water:a in pipe|it >is|.|depth|depth=|if => a
<!find water|it is? len:n below|above:w centre ( of pipe|circle )? => !offset
<find distance from|between centre ( of pipe|circle )? to|and water => asked !offset
<find distance of water from centre ( of pipe|circle )? => asked !offset
<water|and|is|width= below|above:w centre ( of pipe|circle )? => !level
shallow|full:w => !level
circle of pipe:a => a
"""
_ROLES = ("pipe", "water", "arch", "bridge", "circle")
_LIQUIDS = ("water", "oil", "sewage")
_MEASURES = "radius diameter width chord depth height rise"
_MEANINGS = {  # by the role of what is measured. The width of a pipe or a bridge is not that of the segment
    "water": {"width": "chord", "depth": "depth", "height": "depth"},
    "arch": {"width": "chord", "chord": "chord", "height": "depth", "rise": "depth"},
    "bridge": {"chord": "chord"},
}


def _build(tale: Tale) -> None:
    s, cast = tale.s, tale.cast
    is_wet = bool(cast.all("water"))
    if is_wet != bool(cast.all("pipe")) or is_wet == bool(cast.all("arch", "bridge")):
        raise tale.lacks("the story must have water in a pipe, or else an arch")
    nouns = " ".join(thing.noun for thing in cast.all("water"))
    if any(thing.number > 1 for thing in cast.all(*_ROLES)) or sum(liquid in nouns for liquid in _LIQUIDS) > 1:
        raise tale.lacks("the story must have one arch, or one pipe with one liquid")
    circle = Outline(tale, "circle", "the pipe's cross-section" if is_wet else "the circle of the arch")
    chord = "the surface" if is_wet else "the span"
    left, right = (tale.point(None, f"{which} end of {chord}") for which in ("one", "the other"))
    middle = tale.point(None, f"the middle of {chord}")
    crown = tale.point(None, "the lowest point" if is_wet else "the highest point")
    opposite = tale.point(None, f"the other end of the diameter from {crown}")
    for point in (left, right, crown, opposite):
        s.state(ON_CIRCLE, point, circle.name)
    s.state(MIDPOINT, circle.centre, crown, opposite)
    s.state(MIDPOINT, middle, left, right)
    s.state(BETWEEN, crown, middle, opposite)
    s.equate(size(left, middle, crown), RIGHT, UPRIGHT)
    for ends in ((left, right), (crown, opposite), (circle.centre, left)):
        s.draw(*ends)
    found = {"chord": Amount(distance(left, right), 1), "depth": Amount(distance(middle, crown), 1)}

    def measure(said: Said) -> Amount | None:
        name, role = said.one("m"), said.one("a").role if said.one("a") else "it"
        if name in circle.lengths:
            return circle.measure(name)
        if role == "it" and is_wet and name != "depth":  # it may be the pipe that is so wide
            return None
        if role == "it" or (role == "circle" and not is_wet and name in ("chord", "rise")):
            role = "water" if is_wet else "arch"
        return found.get(_MEANINGS.get(role, {}).get(name, ""))

    tale.tell_all(measure, "has")
    levels = tale.take("level", "offset") if is_wet else []
    for said in levels:
        if said.name == "offset":
            tale.tell(said, Amount(distance(circle.centre, middle), 1))
        if said.one("w") in ("below", "shallow"):
            s.state(BETWEEN, circle.centre, middle, crown)
        elif said.one("w"):
            s.state(BETWEEN, middle, circle.centre, crown)
    if not is_wet and found["depth"].term not in tale.told:
        s.exceed(circle.radius, found["depth"].term, strictly=False)
        s.assume("the arch is at most a semicircle")


STORY = Story(
    r"\b(?:arch|archway)\b|bridge\b.*\barc\b"
    r"|^(?=.*\b(?:water|oil|liquid|rainwater|sewage)\b)(?=.*(?:pipe|drain|sewer|culvert|conduit|tube))",
    "Water lies 10 cm deep in a pipe of radius 25 cm. How wide is the surface of the water?",
    _WORDS,
    "; ".join(f"{role}: {_MEASURES}" for role in _ROLES) + "; person:",
    (_FIRST, "", ""),
    _build,
    owners=_ROLES,
)
