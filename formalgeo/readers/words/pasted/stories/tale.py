"""A story that has been read, and the means by which its amounts enter a figure."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from .....language.description import CONVEX, WHOLE, sides_of
from .....language.errors import InputError
from .....language.terms import PI, Operation, Quantity, Term, evaluate, is_constant, quantities
from ..arithmetic import RIGHT, add, over, size, subtract, times
from ..mensuration import named, pi
from ..scene import Goal, Scene
from ..things import DEGREES, Amount
from ..values import note_conversion, unit_size
from .amounts import SECONDS, Value
from .cast import IT, Cast, Thing
from .rewriting import Relative, Said

TIME, SPEED = -2, -3  # dimensions, beside those of a figure. Times are in seconds
_FEW = 2
_PER_SECOND = "changing the unit, as times so far are in seconds"
UPRIGHT = "a vertical meets a horizontal"
Measuring = Callable[[Said], Amount | None]


class Tale:
    def __init__(self, s: Scene, cast: Cast, said: list[Said], unit: Value, kinds: set[str]) -> None:
        self.kinds = kinds  # of all its words
        self.is_timed = False  # whether the figure is of two moments, so that "at first" and "now" have a meaning
        self.s, self.cast, self.unit = s, cast, unit  # the unit is that of a time or a speed that is asked for
        self.said = [single for item in said for single in self._singles(item)]
        self.unused = [item for item in self.said if item.name not in ("near", "touch", "several", "owned")]
        self.told: dict[Term, Term] = {}
        self.asked: list[tuple[Said, Term, Amount]] = []
        s.words = " ".join(cast.text.split())

    def _singles(self, said: Said) -> Iterator[Said]:
        """Lists are matched in order. One amount serves two things only where it is asked for, or is that of each."""
        count = max(map(len, said.slots.values()), default=1)
        if any(len(values) not in (1, count) for values in said.slots.values()):
            raise self.unclear(said, "the lists are not of one length")
        if said.name == "spaced":  # "the tops of two poles that are 5 m apart" says it of the poles
            said = said._replace(name="apart", slots={**said.slots, "a": tuple(a.whole for a in said.slots["a"])})
        amounts = said.slots.get("n", ())
        if amounts[1:] and all(len(said.slots.get(slot, ())) < 2 for slot in "abem") and said.name == "has":
            count = count if said.one("m") in ("dimensions", "size", "side", "diagonal", "parallels", "base") else 0
        if not count:
            raise self.unclear(said, "there are two amounts for one measure")
        if amounts[1:] and said.name == "has" and all(len(said.slots.get(slot, ())) < 2 for slot in "abem"):
            said = said._replace(slots={**said.slots, "i": tuple(range(count))})  # which of its sides or diagonals
        if said.one("m") == "dimensions":
            said, count = said._replace(slots={**said.slots, "m": ("length", "width")}), 2
        for index in range(count):
            yield said._replace(slots={slot: (values[index % len(values)],) for slot, values in said.slots.items()})

    def unclear(self, said: Said, cause: str = "it is not plain what this is said of") -> InputError:
        return InputError(cause, self.quote(said))

    def quote(self, said: Said) -> str:
        return " ".join(self.cast.text[said.start : max(said.end, said.stop)].split())

    def lacks(self, cause: str) -> InputError:
        return InputError(cause)

    def find(self, *names: str) -> list[Said]:
        """A measure goes by its own name."""
        return [said for said in self.said if said.name in names or (said.name == "has" and said.one("m") in names)]

    def take(self, *names: str) -> list[Said]:
        """Whatever no figure takes is refused."""
        found = self.find(*names)
        self.unused = [said for said in self.unused if said not in found]
        return found

    def rename(self, name: Thing, thing: Thing) -> None:
        """Two names are of one thing."""

        def renamed(said: Said) -> Said:
            slots = {slot: tuple(thing if v == name else v for v in values) for slot, values in said.slots.items()}
            return said._replace(slots=slots)

        self.said, self.unused = [*map(renamed, self.said)], [*map(renamed, self.unused)]

    def mentions(self, said: Said, words: str) -> bool:
        """Whether one of these words is in the phrase, or next to it."""
        text, end = self.cast.text, max(said.end, said.stop)
        around = [*text[: said.start].split()[-1:], text[said.start : end], *text[end:].split()[:1]]
        return bool(re.search(rf"(?i)\b(?:{words})\b", " ".join(around)))

    def sentence(self, said: Said) -> int:
        return self.cast.sentence(said.end - 1)

    def who(self, said: Said, slot: str, among: Iterable[Thing], free: Callable[[Thing], bool] = bool) -> Thing:
        """What a pronoun, or nothing at all, stands for: the only one of these, or else the only one that is free."""
        thing = said.one(slot) or Thing(IT)
        if thing.role != IT:
            return thing
        found = [other._replace(part=thing.part) for other in among]
        found = [other for other in found if free(other)] if found[1:] else found
        if len(found) != 1:
            raise self.unclear(said)
        return found[0]

    def point(self, thing: Thing | None, what: str = "") -> str:
        name = self.s.point(self.cast.label(thing) if thing else "")
        if what and name[0] == "#":
            self.s.assume(f"{name} is {what}")
        return name

    def triangle(self, a: str, corner: str, b: str, reason: str = UPRIGHT) -> None:
        """It has its right angle at the corner."""
        self.s.state(CONVEX, a, corner, b)
        self.s.equate(size(a, corner, b), RIGHT, reason)
        self.draw(a, corner, b)

    def draw(self, *points: str) -> None:
        for side in sides_of(points):
            self.s.draw(*side)

    def size_of(self, said: Said, value: Value, dimension: int | None) -> Term:
        if not isinstance(value, Value) or value.term is None:
            raise self.unclear(said, "this must be given as a number")
        unit, per = (self._unit(name) for name in (value.unit, value.per))
        found = SPEED if (unit.dimension, per.dimension) == (1, TIME) else None if value.per else unit.dimension
        bare = (
            not value.unit and not value.per and not (dimension in (1, 2) and self.s.mixed and is_constant(value.term))
        )
        if found != dimension and not (bare and dimension not in (TIME, SPEED)):
            raise self.unclear(said, "this amount is not in a unit of what it measures")
        if value.unit and value.unit not in SECONDS and not value.per:
            note_conversion(self.s, value.term, value.unit)
        term = over(times(self._with_pi(value.term), unit.term), per.term)
        if is_constant(term) and evaluate(term) <= 0:
            raise self.unclear(said, "this amount must be more than nothing")
        return term

    def _unit(self, name: str) -> Amount:
        if name in SECONDS:
            return Amount(Fraction(SECONDS[name]), TIME)
        return unit_size(self.s, name) if name else Amount(Fraction(1))

    def _with_pi(self, term: Term) -> Term:
        if isinstance(term, Operation):
            return pi(self.s) if term == PI else Operation(term.operator, tuple(map(self._with_pi, term.operands)))
        return term

    def tell(self, said: Said, amount: Amount | None, measuring: Measuring | None = None, reason: str = "") -> None:
        """The amount of the figure is given, or is asked for."""
        value = said.one("n")
        if amount is None or value is None:
            raise self.unclear(said)
        if said.is_asked:
            self.asked.append((said, amount.term, self._in_its_unit(said, amount)))
            return
        if isinstance(value, Relative):
            term = self._relative(said, value, amount, measuring)
        else:
            term = self.size_of(said, value, amount.dimension)
        if self.told.setdefault(amount.term, term) != term:
            raise self.unclear(said, "this seems to be given twice")
        whole, self.s.words = self.s.words, self.quote(said)
        self.s.equate(amount.term, term, reason)
        self.s.words = whole

    def tell_all(self, measuring: Measuring, *names: str) -> None:
        for said in self.take(*names):
            self.tell(said, measuring(said), measuring)

    def _relative(self, said: Said, value: Relative, amount: Amount, measuring: Measuring | None) -> Term:
        owner = value.owner if value.owner and value.owner.role != IT else said.one("a")
        slots = {"m": (value.measure,), "n": (Value(None),)} | ({"a": (owner,)} if owner else {})
        if owner is not value.owner and owner is not None:
            slots["a"] = (owner._replace(part=value.owner.part if value.owner else ""),)
        other = measuring and measuring(said._replace(name="has", slots=slots))
        if not other or other.dimension != amount.dimension or other.term == amount.term:
            raise self.unclear(said)
        if value.by is not None:
            return (add if value.how == "more" else subtract)(other.term, self.size_of(said, value.by, other.dimension))
        factors = {"twice": Fraction(2), "half": Fraction(1, 2), None: Fraction(1)}
        return times(factors[value.how] if value.how in factors else self.size_of(said, value.how, 0), other.term)

    def _in_its_unit(self, said: Said, amount: Amount) -> Amount:
        """A time or a speed is in the unit that is asked for, or else in that of the times that are given."""
        if amount.dimension not in (TIME, SPEED):
            if said.one("n").unit and self._unit(said.one("n").unit).dimension != amount.dimension:
                raise self.unclear(said, "this is not a unit of what is asked for")
            return amount
        given = [v for item in self.said for v in item.slots.get("n", ()) if isinstance(v, Value) and v.term]
        clock = next((name for v in given for name in (v.unit, v.per) if name in SECONDS), "s")
        usual = Value(None, clock) if amount.dimension == TIME else Value(None, self.s.unit or "units", clock)
        unit = next(value for value in (said.one("n"), self.unit, usual) if value.unit)
        self.unit = Value(None)
        counted = Amount(over(amount.term, self.size_of(said, unit._replace(term=Fraction(1)), amount.dimension)), 0)
        self.s.remember(("unit", counted), called := "/".join(filter(None, unit[1:])))
        if counted.term != amount.term:
            named(
                self.s, f"{'time' if amount.dimension == TIME else 'speed'} in {called}", 0, counted.term, _PER_SECOND
            )
        return counted

    def pace(self, way: Term | None, *said: Said) -> dict[str, Term]:
        """The way is gone at a speed and in a time. With both, any of the three may be asked for."""
        slots = {"speed" if "speed" in (item.name, item.one("m")) else "time": item for item in said}
        if len(slots) < len(said):
            raise self.unclear(said[-1], "only one speed and one time are understood here")
        known = {
            name: self.size_of(item, item.one("n"), SPEED if name == "speed" else TIME)
            for name, item in slots.items()
            if not item.is_asked
        }
        if way is not None and len(known) == 2:
            self.s.equate(way, times(*known.values()), "distance is speed × time")
        for name, item in slots.items():
            if name not in known:
                if way is None or not known:
                    raise self.unclear(item, "a speed needs a time, and a time a speed")
                other = next(iter(known))
                term = named(self.s, name, 0, over(way, known[other]), f"{name} is distance ÷ {other}")
                self.tell(item, Amount(term, SPEED if name == "speed" else TIME))
        return known

    def per(self, said: Said) -> Amount:
        """What a rate is the price of."""
        return self._unit(said.one("n").per)

    def value(self, term: Term) -> float | None:
        """Where each of its quantities is given, or a multiple of it is."""
        term = self._as_told(term)
        values: dict[Quantity, float] = {}
        for given, amount in self.told.items():
            if len({*quantities(given)}) == 1 and is_constant(amount):
                once, twice = evaluate(given, lambda _: 1), evaluate(given, lambda _: 2)
                values |= {next(quantities(given)): (evaluate(amount) / once) ** (1 / math.log2(twice / once))}
        return evaluate(term, values.__getitem__) if {*quantities(term)} <= {*values} else None

    def _as_told(self, term: Term) -> Term:
        if term in self.told and is_constant(self.told[term]):
            return self.told[term]
        if isinstance(term, Operation):
            return Operation(term.operator, tuple(map(self._as_told, term.operands)))
        return term

    def is_whole(self, term: Term) -> bool:
        value = self.value(term)
        return value is not None and abs(value - round(value)) < 1e-9 * value

    def whole(self, said: Said, count: Term, up: bool) -> Term:
        """The whole number next above the count, or next below it."""
        value, s = self.value(count), self.s
        if value is None:
            raise self.unclear(said, "a whole number can be found only from measures that are given")
        if self.is_whole(count):
            return count
        number, least = s.variable("n", "the whole number that is needed"), Fraction(math.floor(value) + up)
        s.state(WHOLE, number.points)
        s.exceed(number if up else add(number, Fraction(1)), count)
        s.exceed(count, subtract(number, Fraction(1)) if up else number)
        s.exceed(number, least - 1)  # these follow, and a proof about a whole number needs bounds that are numbers
        s.exceed(least + 1, number)
        s.assume(f"the count is rounded {'up' if up else 'down'} to a whole number")
        return number

    def finish(self) -> None:
        for said in self.take("unknown"):
            self.tell(said, Amount(said.one("u").term) if not is_constant(said.one("u").term) else None)
        if self.unused:
            raise self.unclear(self.unused[0], "this has no place in the story")
        if not self.is_timed and (later := next((said for said in self.said if said.when == "now"), None)):
            raise self.unclear(later, "this seems to be of a later time")
        if self.unit.unit and (self.unit.unit, self.unit.per) != (self.s.unit, ""):
            raise self.lacks("the unit of the answer is not understood; end with 'Give your answer in metres'")
        if sum("n" in said.slots and not said.is_asked for said in self.said) > _FEW:
            self.s.remember("doubtful")  # if so many amounts conflict, an assumption may be at fault
        once = {asked[1]: asked for asked in self.asked}  # "To find its height ... How tall is it?" is one question
        for said, term, amount in sorted(once.values(), key=lambda asked: (asked[0].end, asked[0].name == "aim")):
            if term in self.told and is_constant(self.told[term]):
                raise self.unclear(said, "this seems to ask for what is given")
            self.s.goals += (Goal(amount, self._question(said)),)

    def _question(self, said: Said) -> str:
        """The whole of its sentence from the word that asks, where that sentence has no other amount."""
        alike = [other for other in self.said if "n" in other.slots and self.sentence(other) == self.sentence(said)]
        finds = [at for at in self.cast.finds if at < said.end and self.cast.sentence(at) == self.sentence(said)]
        if not finds or any(other.end != said.end and other.end > finds[0] for other in alike):
            return self.quote(said)
        end = min([stop for stop in self.cast.stops if stop >= said.end], default=None)
        return " ".join(self.cast.text[finds[0] : end].split()).rstrip(" ,")


def angle(a: str, vertex: str, b: str) -> Amount:
    return Amount(size(a, vertex, b), DEGREES)
