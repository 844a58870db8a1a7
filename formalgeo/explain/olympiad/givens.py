"""What a problem states, with the words by which a proof cites each thing."""

from collections.abc import Iterable, Mapping

from ...checker.olympiad.meanings import Segment, equation_of, sense_of
from ...coordinates.plane import cross
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause
from ...language.olympiad.table import facts_of, sentence
from ...language.olympiad.wording import Namer
from .incidence import Incidence

# Constructions whose own sentence says why their facts hold.
_TELLING = {
    *(
        "rectangle",
        "isquare",
        "square",
        "parallelogram",
        "orthocenter",
        "reflect",
        "on_bline",
        "on_dia",
    ),
    *("eq_triangle", "ieq_triangle", "eq_trapezoid", "iso_trapezoid", "iso_triangle_vertex"),
}
_OF_CIRCLES = {
    *("on_circle", "circle", "circumcenter", "intersection_lc", "intersection_cc", "incenter2", "excenter2"),
    *("tangent", "cc_tangent", "cc_tangent0", "ninepoints", "2l1c", "e5128"),
}
_OF_TANGENTS = {"lc_tangent", "tangent", "cc_tangent", "cc_tangent0", "incenter2", "excenter2", "2l1c"}
TANGENT = "tangent and radius"


class Givens:
    def __init__(self) -> None:
        self.facts: list[Relation] = []
        self.radii: set[tuple[str, str]] = set()  # of the circles that the problem speaks of, each from the centre
        self.unnamed: dict[str, str] = {}  # for each point that the text has no name for, a sentence that gives it one
        self.spellings: list[Segment] = []  # the segments of the goal, as it has them
        self._reasons: dict[object, str] = {}

    def add(self, fact: Relation, reason: str = "") -> None:
        self.facts.append(fact)
        if reason:
            self._reasons.setdefault(sense_of(fact, equation_of(fact)), reason)

    def add_radii(self, equal: Relation) -> None:
        for centre in set(equal.points[:2]) & set(equal.points[2:]):
            self.radii |= {(centre, point) for point in equal.points if point != centre}

    @property
    def centres(self) -> set[str]:
        return {centre for centre, _ in self.radii}

    def add_clauses(self, clauses: Iterable[Clause], name: Namer) -> None:
        for alone in (clause._replace(uses=(use,)) for clause in clauses for use in clause.uses):
            kind = alone.uses[0].name
            words = (
                sentence(alone, name).removesuffix(", lettered anticlockwise").replace("centre of ", "centre of △")
                if kind in _TELLING
                else ""
            )
            for fact in facts_of(alone):
                self.add(fact, words)
                if kind in _OF_CIRCLES and fact.predicate == "cong":
                    self.add_radii(fact)
                if kind in _OF_TANGENTS and fact.predicate == "perp":
                    self.add(fact, TANGENT)

    def ask(self, goals: Iterable[Relation]) -> None:
        for goal in filter(equation_of, goals):
            self.spellings += zip(goal.points[::2], goal.points[1::2], strict=False)

    def figure(self, points: Mapping[str, complex]) -> Incidence:
        return Incidence(points, [fact for fact in dict.fromkeys(self.facts) if set(fact.points) <= set(points)])

    def why(self, fact: Relation, figure: Incidence, name: Namer) -> tuple[str, str]:
        """The reason for an equation that is stated, and the theorem that it is an instance of. Either may be empty."""
        predicate, points, _ = fact
        if predicate == "cong" and len(shared := set(points[:2]) & set(points[2:])) == 1:
            (centre,), ends = shared, figure.in_order(set(points) - shared)
            if ends in figure.halved(centre) and not self.are_radii(centre, ends, figure):
                return "{} is the midpoint of {}{}".format(*map(name, (centre, *ends))), "midpoint"
            if self.are_radii(centre, ends, figure):
                return f"radii of the circle about {name(centre)}", "radii"
        if (
            predicate == "eqangle"
            and points[4:] == (points[3], points[0], points[3], points[1])
            and points[0] == points[2]
        ):
            return "base angles, as {1}{0} = {1}{3}".format(*map(name, points)), ""
        if predicate == "eqangle" and len(set(points[::2])) == 1 and points[3] == points[5]:
            a, vertex, b, on_it = (figure.points[points[place]] for place in (1, 0, 7, 3))
            is_inner = cross(a - vertex, on_it - vertex) * cross(on_it - vertex, b - vertex) > 0
            return ("{0}{3} bisects ∠{1}{0}{7}" + " externally" * (not is_inner)).format(*map(name, points)), ""
        return self._reasons.get(sense_of(fact, equation_of(fact)), ""), ""

    def are_radii(self, centre: str, ends: Iterable[str], figure: Incidence) -> bool:
        first, *others = ends
        ring = figure.ring(centre, first)
        return set(others) <= set(ring) and any((centre, point) in self.radii for point in ring)
