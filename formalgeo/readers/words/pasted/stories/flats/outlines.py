"""The flat shapes of stories, each as a figure with its measures."""

from ......language.definitions import PARALLELOGRAM, RECTANGLE, REGULAR, RHOMBUS, SQUARE
from ......language.description import AREA, COLLINEAR, CONVEX, PARALLEL, PERPENDICULAR, RADIUS, measure, sides_of
from ......language.terms import Term
from ...arithmetic import add, distance, over, squared, times
from ...mensuration import circumference, disc_area, named
from ...things import Amount
from ..rewriting import Said
from ..tale import Tale, angle

REGULARS = {"equilateral triangle": 3, "regular pentagon": 5, "regular hexagon": 6, "regular octagon": 8}
POLYGONS = {"rectangle": (RECTANGLE, 4), "square": (SQUARE, 4), "triangle": (CONVEX, 3), "right triangle": (CONVEX, 3)}
POLYGONS |= {"rhombus": (RHOMBUS, 4), "parallelogram": (PARALLELOGRAM, 4), "trapezium": (CONVEX, 4)}
POLYGONS |= {kind: (REGULAR, count) for kind, count in REGULARS.items()}
ROUNDS = {"circle": 1, "semicircle": 2, "quadrant": 4}  # how many make a circle


def _of(called: str) -> str:
    """An edge has no area, but encloses one."""
    return f"within {called.partition(' of ')[0]}" if " edge" in called else f"of {called}"


class Outline:
    """A rectangle's length is its first side, and so is the base of any shape that has one."""

    def __init__(self, tale: Tale, kind: str, called: str, centre: str = "") -> None:
        self.tale, self.kind = tale, kind
        self.lengths: dict[str, Term] = {}
        self.lists: dict[str, list[Term]] = {}  # measures that are given several at a time
        self.corners: tuple[str, ...] = ()
        self.sides: list[Term] = []
        self.centre = ""
        self.perimeter, self.area = self._polygon(called) if kind in POLYGONS else self._round(called, centre)

    def _polygon(self, called: str) -> tuple[Term, Term]:
        s, kind = self.tale.s, self.kind
        predicate, count = POLYGONS[kind]
        self.corners = corners = tuple(s.point() for _ in range(count))
        s.state(predicate, *corners)
        s.assume(f"{' ~ '.join(corners)} is {called}")
        self.tale.draw(*corners)
        self.sides = first, second, third, *_ = [distance(*side) for side in sides_of(corners)]
        is_even = predicate in (SQUARE, RHOMBUS, REGULAR)
        self.lengths = {"side": first, "size": first} if is_even else {}
        if predicate in (RECTANGLE, SQUARE):
            second = first if is_even else second
            self.lengths |= {"length": first, "width": second, "height": second, "diagonal": distance(*corners[::2])}
            self.lists["side"] = [first, second]
            perimeter = times(4, first) if is_even else times(2, add(first, second))
            area = squared(first) if is_even else times(first, second)
            named(s, f"perimeter of {called}", 1, perimeter, f"the perimeter of a {kind}")
            return perimeter, named(s, f"area {_of(called)}", 2, area, f"the area of a {kind}")
        if kind == "right triangle":
            self.tale.triangle(corners[0], corners[1], corners[2], reason="")
            self.lengths = {"base": first, "height": second, "hypotenuse": third}
        elif kind == "trapezium":
            s.state(PARALLEL, *corners[:2], corners[3], corners[2])
            self.lists = {"parallels": [first, third], "base": [first, third]}
        elif kind == "rhombus":
            self.lists["diagonal"] = [distance(*corners[::2]), distance(*corners[1::2])]
        elif not is_even:
            self.lengths["base"], self.lists["side"] = first, self.sides[: 3 if count == 3 else 2]
        perimeter = times(count, first) if is_even else add(*self.sides)
        return named(s, f"perimeter of {called}", 1, perimeter, "the sum of its sides"), measure(AREA, *corners)

    def _round(self, called: str, centre: str) -> tuple[Term, Term]:
        s, parts = self.tale.s, ROUNDS[self.kind]
        circle = s.circle(centre)
        self.name, self.centre = circle.name, s.centre(circle)
        s.assume(f"{self.centre} is the centre of {called}")
        self.radius = measure(RADIUS, circle.name)
        self.lengths = {"radius": self.radius, "diameter": times(2, self.radius)}
        whole = called if parts == 1 and " that " not in called else "the circle"
        girth, area = circumference(s, self.radius, whole), disc_area(s, self.radius, _of(whole))
        if parts == 1:
            self.lengths["circumference"] = girth
            return girth, area
        s.assume(f"the boundary of a {self.kind} includes its straight {'edge' if parts == 2 else 'edges'}")
        perimeter = add(over(girth, parts), times(2, self.radius))
        named(s, f"perimeter of {called}", 1, perimeter, "the arc and two radii")
        return perimeter, named(s, f"area of {called}", 2, over(area, parts), f"it is a {self.kind}")

    def measure(self, name: str) -> Amount | None:
        if name == "area":
            return Amount(self.area, 2)
        if name == "height" and "closing" in self.lengths:  # no side is said to be the base
            return None
        has_altitude = self.kind in ("triangle", "equilateral triangle", "rhombus", "parallelogram", "trapezium")
        if (name == "height" and has_altitude) or (name, self.kind) == ("separation", "trapezium"):
            self.lengths["height"] = self.lengths[name] = self.lengths.get("height") or self._altitude()
        term = self.perimeter if name == "perimeter" else self.lengths.get(name)
        return None if term is None else Amount(term, 1)

    def measure_said(self, said: Said) -> Amount | None:
        """One of a list, as in "sides of 3 m, 4 m and 5 m", is found by its place. The list must be whole."""
        name = said.one("m")
        if "i" not in said.slots or name in ("length", "width"):
            return self.measure(name)
        terms = self.lists.get(name, [])
        is_whole = len(terms) == sum(other.end == said.end for other in self.tale.find(name))
        return Amount(terms[said.one("i")], 1) if is_whole else None

    def include(self, sides: list[Said]) -> None:
        """Two sides of a triangle, and the angle between them."""
        tale = self.tale
        if len(sides) != 2 or len(tale.cast.all("plot")) != 1:
            raise tale.unclear(sides[0])
        for said, side in zip(sides, self.sides, strict=False):
            tale.tell(said, Amount(side, 1))
        tale.tell(sides[0]._replace(slots={"n": sides[0].slots["u"]}), angle(*self.corners))
        self.lengths, self.lists = {"closing": self.sides[2]}, {}

    def _altitude(self) -> Term:
        s, apex, base = self.tale.s, self.corners[-1], self.corners[:2]
        foot = self.tale.point(None, f"the foot of the height from {apex}")
        s.state(COLLINEAR, *base, foot)
        s.state(PERPENDICULAR, apex, foot, *base)
        s.draw(apex, foot)
        return distance(apex, foot)

    def spans(self) -> list[float] | None:
        """Its lesser and its greater extent, where they are given."""
        terms = [self.lengths["diameter"]] * 2 if self.kind == "circle" else self.lists.get("side", [])
        values = [self.tale.value(term) or 0.0 for term in terms]
        return sorted(values) if self.kind in ("circle", "rectangle", "square") and all(values) else None
