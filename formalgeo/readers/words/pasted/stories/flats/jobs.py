"""Fencing and covering: how much is needed, how many tiles, bags or posts, and what it all costs."""

import re
from fractions import Fraction

from ......language.terms import Term
from ...arithmetic import add, over, subtract, times
from ...mensuration import formula, named
from ...things import Amount
from ..cast import IT, Thing
from ..rewriting import Said
from ..tale import Tale
from .plots import KINDS
from .site import Site

_DIMENSIONS = {"fence": 1, "cover": 2}
_PAINTED = """wall floor ceiling board door sign top tabletop sheet court deck patio banner flag window gate canvas
poster stage region surface plate""".split()


class Jobs:
    """What is fenced is measured round, and what is covered by its area."""

    def __init__(self, tale: Tale, site: Site) -> None:
        self.tale, self.site = tale, site
        self.jobs = tale.take("job")
        self.dimensions = {_DIMENSIONS[kind] for kind in tale.kinds & {*_DIMENSIONS}}
        self.gaps = [said for said in tale.find("has") if said.one("a") in site.gaps]
        self.packs = [said for said in tale.find("has", "covers") if said.one("a") and said.one("a").role == "pack"]
        self.rolls = [said for said in tale.find("width") if said.one("a") in site.stuffs]
        self.units = tale.cast.all("tile", "pack", "post")
        is_flat = any(thing.noun in (*_PAINTED, *KINDS) for thing in tale.cast.all("plot"))
        if "cover" in tale.kinds and not is_flat and re.search("(?i)paint(?!er)|whitewash|varnish", tale.cast.text):
            raise tale.lacks("say which wall, floor or other flat thing is painted; the sides of a solid are not read")

    def _use(self, *said: Said) -> None:
        self.tale.unused = [item for item in self.tale.unused if item not in said]

    def _aim(self, said: Said, dimension: int) -> Thing | str | None:
        """What is worked on: that which this phrase names, or else that which the jobs of its kind do."""
        alike = [job for job in self.jobs if _DIMENSIONS[job.one("w")] == dimension]
        for told in ([said], alike):
            aims: set[Thing | str] = set()
            for item in told:
                thing = item.one("a")
                if "r" in item.slots:
                    aims.add("rest")
                elif thing and thing.role == IT:
                    aims |= {*[t for t in self.tale.cast.latest(item.start, "band", "plot") if t.role == "band"][:1]}
                elif thing and thing.role in ("plot", "band") and thing not in self.site.stuffs:
                    aims.add(thing)
            if len(aims) > 1:
                raise self.tale.unclear(said, "it is not plain what is to be fenced or covered")
            if aims:
                return aims.pop()
        return None

    def extent(self, said: Said, dimension: int) -> Term:
        site, aim = self.site, self._aim(said, dimension)
        is_alone = not (site.band or site.holes or site.plots[1:])
        aim = site.plots[0] if aim is None and is_alone else aim
        if dimension == 1 and len(self.rolls) == 1 and "fence" not in self.tale.kinds:
            self._use(*self.rolls)
            self.tale.s.assume("none is wasted")
            return over(self.extent(said, 2), _given(self.tale, self.rolls[0], 1))
        term = None
        if dimension == 1 and isinstance(aim, Thing) and aim in site.outlines and not site.band:
            term = self._fence(aim) if aim not in site.counts else None
        elif dimension == 2 and isinstance(aim, Thing) and aim.role == "band":
            term = site.band and site.band.area
        elif dimension == 2 and isinstance(aim, Thing) and aim in site.outlines:
            is_plain = (aim in site.holes and not self.tale.mentions(said, "each|one")) or site.rest is None
            term = site.covered(aim) if is_plain else None
        elif dimension == 2 and aim == "rest":
            term = site.rest
        if term is None:
            raise self.tale.unclear(said, "it is not plain what is to be fenced or covered")
        return term

    def _fence(self, thing: Thing) -> Term:
        tale = self.tale
        self._use(*(said for said in tale.find("lies") if said.one("w") in ("around", "along")), *self.gaps)
        is_uncounted = any(said.one("a") in self.site.gaps for said in tale.find("several"))
        if is_uncounted or len(self.gaps) != len(self.site.gaps):
            raise tale.lacks("give the width of each gate or gap")
        widths = []
        for said in self.gaps:
            is_repeated = any(0 <= item.start - said.end < 5 for item in tale.find("lies"))  # "a gate on each side"
            if is_repeated or said.one("m") not in ("width", "size", "length"):
                raise tale.unclear(said)
            counts = [item for item in tale.find("many") if item.one("a") == said.one("a")]
            widths.append(times(*(tale.size_of(item, item.one("n"), 0) for item in counts), _given(tale, said, 1)))
            self._use(*counts)
            tale.s.assume(f"{tale.cast.called(said.one('a'))} is not fenced")
        rounds = tale.take("rounds")
        if rounds[1:]:
            raise tale.unclear(rounds[1])
        length = subtract(self.site.outlines[thing].perimeter, add(*widths, self._open_side(thing)))
        length = times(*(_given(tale, said, 0) for said in rounds), length)
        return named(tale.s, "length of the fence", 1, length, "what is fenced of the boundary")

    def _open_side(self, thing: Thing) -> Term:
        """Of a rectangle that is fenced on three sides. Either may be the one, unless the text says which."""
        tale, plot = self.tale, self.site.outlines[thing]
        counts, opens = tale.take("sides"), tale.take("open")
        if not counts and not opens:
            return Fraction(0)
        if plot.kind not in ("rectangle", "square") or opens[1:] or any(said.one("k").term != 3 for said in counts):
            raise tale.unclear([*counts, *opens][0], "only a rectangle with one open side is understood")

        def choose() -> Term:
            is_either = plot.kind == "rectangle" and (tale.find("length", "width", "side", "ratio") or not opens)
            side, other = tale.s.choose((plot.sides[:2], plot.sides[1::-1])) if is_either else plot.sides[:2]
            for said in opens:
                if "e" in said.slots:
                    tale.s.rank(*((side, other) if said.one("e") == "longer" else (other, side)), strictly=True)
                if "n" in said.slots:
                    tale.s.equate(side, _given(tale, said, 1))
            return side

        return tale.s.once("open side", choose)

    def count(self, said: Said, unit: Thing) -> Term:
        tale = self.tale
        if unit.role == "tile":
            count = over(self.extent(said, 2), self.site.outlines[unit].area)
            tale.s.assume("tiles may be cut, and none is wasted")
        elif unit.role == "post":
            if len(steps := tale.take("spacing")) != 1 or self.gaps or tale.find("rounds"):
                raise tale.unclear(said, "it is not plain how far apart the posts are")
            if "fence" not in tale.kinds and not tale.find("lies"):
                raise tale.unclear(steps[0], "it is not said that they are along the boundary")
            count = over(self.extent(said, 1), _given(tale, steps[0], 1))
            tale.s.assume("the spacing is measured along the boundary")
        else:
            dimension = 2 if self.packs and self.packs[0].name == "covers" else 1
            if len(self.packs) != 1 or (dimension == 1 and self.dimensions != {1}):
                raise tale.unclear(said, f"it is not plain how far one {unit.noun} goes")
            if any(item.one("a") == unit for item in tale.find("many")):
                raise tale.unclear(self.packs[0], f"say how far one {unit.noun} goes")
            self._use(*self.packs)
            count = over(self.extent(said, dimension), _given(tale, self.packs[0], dimension))
        return named(tale.s, f"number of {unit.noun}s", 0, count, f"the whole ÷ what one {unit.noun} takes")

    def _whole_count(self, said: Said, unit: Thing) -> Term:
        count = self.count(said, unit)
        if unit.role == "pack":
            return self.tale.whole(said, count, up=True)
        if not self.tale.is_whole(count):
            raise self.tale.unclear(said, f"the {unit.noun}s do not come to a whole number; ask for the area or length")
        return count

    def tell(self) -> None:
        tale = self.tale
        for said in tale.take("needed"):
            dimension = _DIMENSIONS.get(said.one("w"), 1 if self.rolls else 2)
            if "w" not in said.slots and said.one("s") not in self.site.stuffs:
                raise tale.unclear(said)
            if not said.is_asked:
                if tale.value(self.extent(said, dimension)) is not None:
                    raise tale.unclear(said, "it is not said that this is just enough")
                tale.s.assume("all of it is used")
            tale.tell(said, Amount(self.extent(said, dimension), dimension))
        for said in [item for item in tale.find("many") if item.one("a").role in ("tile", "post")]:
            self._use(said)
            tale.tell(said._replace(slots={"n": said.slots["n"]}), Amount(self.count(said, said.one("a")), 0))
        for said in tale.take("count"):
            tale.tell(said, Amount(self._whole_count(said, said.one("t")), 0))
        for said in tale.take("cost"):
            tale.tell(said, Amount(self._cost(said), 0))
        if re.search(r"(?i)[0-9] ?(?:cents?|paise|paisa|pence|p)\b", tale.cast.text):
            tale.s.assume("money is in dollars, rupees or pounds, of 100 cents, paise or pence")

    def _cost(self, said: Said) -> Term:
        tale = self.tale
        wanted = [_DIMENSIONS[said.one("w")]] if "w" in said.slots and not self.rolls else [1, 2]
        rates = [item for item in tale.find("rate") if tale.per(item).dimension in wanted] + tale.find("price")
        rates = [item for item in rates if tale.sentence(item) == tale.sentence(said)] if rates[1:] else rates
        if len(rates) != 1 or rates[0].one("n").unit or rates[0].one("n").term is None:
            raise tale.unclear(said, "it is not plain at what rate this is paid for")
        rate = rates[0]
        self._use(rate)
        price = rate.one("n").term
        if rate.name == "price":
            unit = rate.one("a") or tale.who(rate, "a", self.units)
            if unit not in self.units or self.units[1:] or not tale.mentions(rate, "each|per|one|a|apiece|every"):
                raise tale.unclear(rate, "say whether this is the price of each")
            count = self._whole_count(said, unit)
            return formula(tale.s, "cost", 0, "each has one price", lambda each: times(each, count), ("price", price))
        per = tale.per(rate)
        is_mixed = "w" not in said.slots and self.dimensions - {per.dimension}
        if not self.rolls and (is_mixed or (per.dimension == 1 and 1 not in self.dimensions)):
            raise tale.unclear(said, "it is not plain at what rate this is paid for")
        extent = over(self.extent(said, per.dimension or 0), per.term)
        law = f"the rate is per {rate.one('n').per}"
        return formula(tale.s, "cost", 0, law, lambda each: times(each, extent), ("rate", price))


def _given(tale: Tale, said: Said, dimension: int) -> Term:
    value = said.one("n")
    if value in ("twice", "thrice"):
        return Fraction(2 + (value == "thrice"))
    return tale.size_of(said, value, dimension)
