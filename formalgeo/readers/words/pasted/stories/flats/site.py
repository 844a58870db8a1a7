"""The flat things of a story, and how they lie: one within another, with a path, or side by side."""

from fractions import Fraction

from ......language.terms import Term
from ...arithmetic import add, over, subtract, times
from ...mensuration import named
from ...things import Amount
from ..cast import IT, Thing
from ..rewriting import Said
from ..tale import Tale
from .bands import Band, band_of
from .outlines import Outline
from .plots import in_ratio, is_described, outline_of, plots_of

_GAPS = ("gate", "gap", "opening", "entrance")
_STUFFS = ("carpet", "matting", "paper", "cloth", "canvas")


class Site:
    def __init__(self, tale: Tale) -> None:
        self.tale = tale
        plots, bands = plots_of(tale, "plot"), tale.cast.all("band")
        inner = self._inner_edge(plots)
        plots = [thing for thing in plots if thing != inner]
        self.gaps = [thing for thing in plots[1:] if thing.noun in _GAPS and "fence" in tale.kinds]
        self.stuffs = [thing for thing in plots if self._is_a_stuff(thing)]
        tale.unused = [said for said in tale.unused if said.name != "vague" or said.one("a") not in self.stuffs]
        plots = [thing for thing in plots if thing not in self.gaps + self.stuffs and not self._is_setting(thing)]
        self.outlines = {thing: outline_of(tale, thing) for thing in (*plots, *tale.cast.all("tile"))}
        if bands and not plots and tale.find("edge"):
            plots = [self._track(bands[0])]
        self.counts: dict[Thing, Term] = {}
        self.holes = self._holes(plots)
        self._join_semicircles(plots)
        self.plots = [thing for thing in plots if thing not in self.holes]
        if not self.plots or (self.plots[1:] and (self.holes or bands)) or (bands and self.holes):
            raise tale.lacks("the story must have one field or other flat thing, with a path or with things in it")
        self.plot = self.outlines[self.plots[0]]
        if not self.plots[1:]:
            in_ratio(tale, self.plot)
        self.band: Band | None = band_of(tale, self.plot, bands[0]) if bands else None
        if inner and self.band:
            self.outlines[inner] = self.band.edges["inner"]
        for said in tale.find("several"):
            if said.one("a") in self.outlines and said.one("a").role == "plot" and said.one("a") not in self.counts:
                raise tale.unclear(said, "it is not said how many there are")

    def _inner_edge(self, plots: list[Thing]) -> Thing | None:
        """A rug that leaves a strip all round is the inner edge of that strip."""
        tale = self.tale
        if not (leaves := tale.take("leaves")):
            return None
        withins = tale.take("within")
        if len(withins) != 1 or len(plots) != 2 or withins[0].one("a") not in plots:
            raise tale.unclear(leaves[0], "it is not plain what leaves this")
        if not tale.find("lies"):
            raise tale.unclear(leaves[0], "it is not said that this runs all round")
        tale.said.remove(withins[0])
        tale.said.append(Said("lies", {"w": ("inside",)}, 0, 0))
        return withins[0].one("a")

    def _is_a_stuff(self, thing: Thing) -> bool:
        """Carpet may have a width, but a carpet has a shape."""
        told = [said.one("m") for said in self.tale.find("has", "shape") if said.one("a") == thing]
        return thing.noun in _STUFFS and {*told} <= {"width"}

    def _is_setting(self, thing: Thing) -> bool:
        """As the park of "a pond in a park", of which nothing else is said."""
        told = [said for said in self.tale.said if thing in (said.one("a"), said.one("b")) and said.name != "owned"]
        if is_described(self.tale, thing) or any(said.name != "within" or said.one("a") == thing for said in told):
            return False
        self.tale.unused = [said for said in self.tale.unused if said not in told]
        self.tale.said = [said for said in self.tale.said if said not in told]
        return bool(told)

    def _track(self, band: Thing) -> Thing:
        """One that is known by its two edges."""
        if {said.one("k") for said in self.tale.take("shape")} != {"circular"}:
            raise self.tale.lacks("it is not said that the track is circular")
        self.tale.said.append(Said("lies", {"w": ("outside",)}, 0, 0))
        self.outlines[inner := Thing("plot", "inner edge")] = Outline(self.tale, "circle", "the inner edge")
        return inner

    def _holes(self, plots: list[Thing]) -> list[Thing]:
        tale = self.tale
        told = [said for said in tale.take("within", "except") if said.one("a") not in self.gaps + self.stuffs]
        holes = list(dict.fromkeys(said.one("a") for said in told if said.one("a").role != "band"))
        hosts = [thing for thing in plots if thing not in holes]
        for said in told:
            host = said.one("b")
            if len(hosts) != 1 or said.one("a").role == IT or (host and host.role != IT and host != hosts[0]):
                raise tale.unclear(said, "it is not plain which is inside the other")
        excepted = {said.one("a") for said in tale.find("except")}
        if holes and excepted and excepted != {*holes}:
            raise tale.unclear(tale.find("except")[0], "ask for the area that remains")
        for said in (said for said in tale.find("many") if said.one("a") in holes):
            self.counts[said.one("a")] = tale.size_of(said, said.one("n"), 0)
            tale.unused.remove(said)
        for said in tale.take("cornered"):
            hole = tale.who(said, "a", holes)
            corners = self.outlines[hosts[0]].kind in ("rectangle", "square") and hole in holes
            if not corners or self.outlines[hole].kind == "circle" or self.counts.setdefault(hole, Fraction(4)) != 4:
                raise tale.unclear(said)
        return holes

    def _join_semicircles(self, plots: list[Thing]) -> None:
        """On the top of a rectangle, or on its ends. From then on its area and perimeter are those of the whole."""
        tale = self.tale
        for said in tale.take("joined"):
            end, count = said.one("b"), 1 + (said.one("w") == "ends")
            whole = tale.who(said, "a", [thing for thing in plots if thing != end])
            if whole not in plots or len(plots) != 2 or self.holes or tale.cast.all("band"):
                raise tale.unclear(said)
            body, cap = self.outlines[whole], self.outlines[end]
            if cap.kind != "semicircle" or body.kind not in ("rectangle", "square"):
                raise tale.unclear(said, "only semicircles may be joined, and only to a rectangle")
            if said.one("w") == "top" and body.kind == "rectangle" and not tale.find("height"):
                raise tale.unclear(said, "give the width and the height of the rectangle")
            text = tale.cast.text.lower()
            at = max(text.find("rectang"), text.find("square"))
            for item in tale.find("height", "length"):
                if not (0 <= at < item.end <= said.end or tale.mentions(item, r"rectang\w+|square")):
                    raise tale.unclear(item, "say whether this is of the rectangle or of the whole")
            across = body.lengths["width"]
            if said.one("w") != "top" and body.kind == "rectangle":
                tale.s.exceed(body.sides[0], across)
            tale.s.equate(cap.lengths["diameter"], across, "the semicircle is on that side")
            tale.s.assume("the area and the perimeter are those of the whole shape")
            body.area = add(body.area, times(count, cap.area))
            body.perimeter = add(body.perimeter, times(count, subtract(cap.perimeter, times(2, across))))
            named(tale.s, "whole area", 2, body.area, "the sum of its parts")
            named(tale.s, "whole perimeter", 1, body.perimeter, "a side that two parts share is inside the shape")
            self.counts[end] = Fraction(count)
            plots.remove(end)

    def fit(self) -> None:
        """What is inside must be able to be. The largest circle or square touches what holds it."""
        tale, host = self.tale, self.plot
        for said in tale.take("largest"):
            hole = self.outlines[self.holes[0]] if len(self.holes) == 1 and not self.counts else host
            spans = host.spans()
            if hole.kind == "circle" and (host.kind == "square" or (host.kind == "rectangle" and spans)):
                narrow = min(host.lists["side"], key=lambda side: tale.value(side) or 0)
                tale.s.equate(hole.lengths["diameter"], narrow, "the largest circle touches two opposite sides")
            elif (hole.kind, host.kind) == ("square", "circle"):
                tale.s.equate(hole.lengths["diagonal"], host.lengths["diameter"], "its corners are on the circle")
            else:
                raise tale.unclear(said)
        for thing in self.holes:
            inner, outer = self.outlines[thing].spans(), host.spans()
            is_square_in_circle = host.kind == "circle" and self.outlines[thing].kind != "circle"
            inner = [(inner[0] ** 2 + inner[1] ** 2) ** 0.5] * 2 if inner and is_square_in_circle else inner
            if inner and outer and (inner[0] > outer[0] * (1 + 1e-9) or inner[1] > outer[1] * (1 + 1e-9)):
                raise tale.lacks(f"{tale.cast.called(thing)} does not fit in {tale.cast.called(self.plots[0])}")
        if self.holes:
            tale.s.assume("what is inside lies wholly inside, with no overlap")
            tale.s.exceed(host.area, add(*map(self.covered, self.holes)))

    def covered(self, thing: Thing) -> Term:
        return times(self.counts.get(thing, 1), self.outlines[thing].area)

    @property
    def rest(self) -> Term | None:
        """The area of the plot, less all that is within it."""
        if self.band and self.band.edges.get("inner") is not self.plot:
            taken = self.band.area
        elif self.holes:
            taken = add(*map(self.covered, self.holes))
        else:
            return None
        return named(self.tale.s, "area that remains", 2, subtract(self.plot.area, taken), "the whole less the parts")

    def measure(self, said: Said) -> Amount | None:
        name, owner, band = said.one("m"), said.one("a"), self.band
        if said.name == "edge":
            return band.edges[said.one("e")].measure(name) if band and band.edges else None
        if said.name == "remainder":
            is_of_plot = owner is None or owner.role == IT or owner in self.plots
            return Amount(self.rest, 2) if self.rest is not None and is_of_plot else None
        if said.name == "share":
            return self._share(said)
        if said.name == "entire":
            return self._entire(owner)
        if said.name in ("excess", "difference", "multiple"):
            return self._compared(said)
        if owner is None or owner.role == IT:
            owner = self._owner(said)
        if owner.role == "band" and band:
            found = {"width": Amount(band.width, 1), "size": Amount(band.width, 1), "area": Amount(band.area, 2)}
            return found.get(name)
        if owner not in self.outlines:
            return None
        if owner in self.counts and name in ("area", "perimeter") and not self.tale.mentions(said, "each|one"):
            return Amount(self.covered(owner), 2) if name == "area" and said.is_asked else None
        is_bare = name == "area" and owner in self.plots and self.rest is not None and not self.tale.find("remainder")
        if is_bare and said.is_asked and not self.tale.asked:
            raise self.tale.unclear(said, "say whether this is the whole area or the area that remains")
        return self.outlines[owner].measure_said(said)

    def _owner(self, said: Said) -> Thing:
        """The only thing so far that can have this measure, or else the only one of which it is not yet known."""
        seen = self.tale.cast.all("plot", "band", "tile", before=said.end)
        things = [thing for thing in (*self.outlines, *self.tale.cast.all("band")[:1]) if thing in seen]
        if len(self.outlines) == 1 and not self.band:
            return self.plots[0]
        if self.counts.keys() - {*self.holes} and said.one("m") in ("area", "perimeter"):
            return self.plots[0]
        amounts = {thing: self.measure(said._replace(slots={**said.slots, "a": (thing,)})) for thing in things}
        terms = {thing: amount.term for thing, amount in amounts.items() if amount}
        return self.tale.who(said, "a", terms, lambda thing: terms[thing] not in self.tale.told)

    def _entire(self, owner: Thing | None) -> Amount | None:
        if owner in self.counts and owner in self.holes:
            return Amount(self.covered(owner), 2)
        if owner and owner.role == "band":
            return Amount(self.band.area, 2) if self.band else None
        if self.band:
            return Amount(self.band.edges["outer"].area, 2) if self.band.edges else None
        is_plain = not self.holes and not (owner and self.plots[1:]) and (owner is None or owner.role != "tile")
        return Amount(add(*map(self.covered, self.plots)), 2) if is_plain else None

    def _share(self, said: Said) -> Amount | None:
        other, part = said.one("b"), self.rest
        if other and part is not None:
            is_band = other.role == "band" and self.band
            part = subtract(self.plot.area, part) if is_band else self.covered(other) if other in self.holes else None
        if part is None or said.one("a") not in self.plots:
            return None
        return Amount(times(100 if said.one("k") == "percent" else 1, over(part, self.plot.area)), 0)

    def _compared(self, said: Said) -> Amount | None:
        things = [said.one(slot) for slot in "ab"] if "b" in said.slots else self.plots
        amounts = [self.outlines[thing].measure(said.one("m")) for thing in things if thing in self.plots]
        if said.one("k") not in (None, said.one("m")):
            return None
        if len({*things}) != 2 or len(amounts) != 2 or not amounts[0] or not amounts[1]:
            return None
        one, other = amounts[0].term, amounts[1].term
        if said.name == "multiple":
            return Amount(over(one, other), 0)
        if said.name == "difference":
            one, other = self.tale.s.choose(((one, other), (other, one)))
        self.tale.s.exceed(one, other)
        return Amount(subtract(one, other), amounts[0].dimension)
