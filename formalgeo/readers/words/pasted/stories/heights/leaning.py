"""The right triangle under something that slants, and which of its measures a phrase speaks of."""

import re

from ...arithmetic import distance
from ...things import Amount
from ..cast import IT, Thing
from ..rewriting import Said
from ..tale import Tale, angle
from .upright import WALLED

_ENDS = ("point", "spot", "place", "position", "stake", "peg", "anchor", "hook")


class Slant:
    """Its foot, the corner below its top, and its top."""

    def __init__(self, tale: Tale, noun: str, corner: str = "", foot: str = "", places: tuple[str, ...] = ()) -> None:
        """`places` says what the three are, where "the foot of" and "the top of" would not."""
        self.foot = foot or tale.point(None, places[0] if places else f"the foot of {noun}")
        self.top = tale.point(None, places[1] if places else f"the top of {noun}")
        self.corner = corner or tale.point(None, places[2] if places else f"on the ground below {self.top}")
        tale.triangle(self.foot, self.corner, self.top)
        self.length = distance(self.foot, self.top)

    def measure(self, name: str) -> Amount | None:
        foot, corner, top = self.foot, self.corner, self.top
        ends = {"length": (foot, top), "height": (corner, top), "run": (foot, corner)}
        angles = {"angle": angle(top, foot, corner), "lean": angle(foot, top, corner)}
        return Amount(distance(*ends[name]), 1) if name in ends else angles.get(name)


def _level(thing: Thing | None, is_broken: bool) -> str:
    """Which corner of the triangle a thing is at, if that is plain."""
    if thing is None or (thing.role == IT and thing.part != "top"):
        return ""
    if thing.role in ("window", "flier"):
        return "top"
    if thing.part == "top" and thing.role != "person":
        return "foot" if is_broken else "top"
    return (
        "corner" if thing.role in ("upright", "stump") else "" if thing.role == "slant" and not thing.part else "foot"
    )


def measure_named(tale: Tale, said: Said, is_broken: bool = False) -> str:
    """Which measure of the triangle is spoken of."""
    name, thing = said.one("m") or said.name, said.one("a")
    role, part = (thing.role, thing.part) if thing else (IT, "")
    if name == "angle":
        if "b" not in said.slots and re.search("(?i)ladder", tale.cast.text) and not _is_inclination(tale, said):
            raise tale.unclear(said, "say whether the angle is with the ground or with the wall")
        return "angle" if said.one("b") in (None, "ground", "dip") else "lean"
    if name in ("length", "size") and role in ("slant", IT):
        return "length"
    if name in ("placed", "distance", "apart"):
        levels = [_level(said.one(slot), is_broken) for slot in "ab"]
        if name == "placed" and levels[0] == "top" and levels[1] == "corner" and role == "window":
            levels[0] = ""  # "reaches a window, 3 m from the wall"
        if "h" in said.slots or "top" not in levels:
            return "run"
        return {"foot": "length", "corner": ""}.get(next((level for level in levels if level != "top"), ""), "")
    if name == "width":
        return name
    is_held = role == "slant" and tale.mentions(said, "held")
    if role == "person" or (name == "altitude" and (part == "foot" or is_held)):
        return "lift"
    return "upright" if role in ("upright", IT) and name != "altitude" and (role != IT or is_broken) else "height"


def check_bystanders(tale: Tale, facts: list[Said]) -> None:
    """Whatever is measured must be at a corner of the triangle, and the text must say so."""
    cast = tale.cast
    touched = {said.one("b").whole for said in tale.find("touch") if "b" in said.slots}
    for said in tale.find("touch"):
        if "b" in said.slots and (said.one("b").role, said.one("b").part) == ("upright", "foot"):
            raise tale.unclear(said, "what slants must reach a point above the ground")
    uprights = [thing for thing in cast.all("upright") if not thing.noun.startswith(("wall", "side of"))]
    has_wall = len(uprights) < len(cast.all("upright"))
    if uprights[1:] or (has_wall and uprights and uprights[0].noun not in WALLED):
        raise tale.lacks(f"it is not plain what part {cast.called(uprights[-1])} has in the story")
    for said, thing in ((said, said.one(slot)) for said in facts for slot in "ab"):
        if not isinstance(thing, Thing) or thing.role not in ("person", "spot", "window") or thing.whole in touched:
            continue
        is_an_end = thing.role != "window" and (cast.all("flier") or thing.noun.split()[0] in _ENDS)
        if not is_an_end:
            raise tale.unclear(said, f"it is not said that {cast.called(thing)} is at an end of what slants")


def _is_inclination(tale: Tale, said: Said) -> bool:
    return bool(re.search("(?i)inclin|elevation", tale.cast.text[said.start : said.end]))
