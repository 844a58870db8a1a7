"""The checked steps of a proof by the closure as numbered lines, with the bookkeeping folded away."""

from collections import Counter
from collections.abc import Sequence

from ...checker.olympiad.meanings import equation_of
from ...language.deadline import check_time
from ...language.olympiad.relations import ANGLES, SUMS, Relation, parse_number, parse_relation
from ...proof.steps import CHASES, DRAWN, GIVEN, Step
from ..figures.clauses import circle_of
from .givens import Givens
from .grounds import Ground, Known, Sum, cited, gathered, total
from .needs import needs_of
from .reasons import IN_PASSING, SIMILAR, reason_of
from .scribe import Scribe

_AT_HAND = ("", "radii", "midpoint")  # the rules of what is stated, or has a line
_KINDS = dict(zip(CHASES, SUMS, strict=True))


def write_steps(steps: Sequence[Step], givens: Givens, scribe: Scribe) -> None:
    writer = _Writer(steps, givens, scribe)
    for step in steps:
        check_time()
        writer.add(step)


class _Writer:
    """It decides which steps get a line, and the scribe writes those."""

    def __init__(self, steps: Sequence[Step], givens: Givens, scribe: Scribe) -> None:
        self._givens, self._scribe, self._name, self._stated = givens, scribe, scribe.name, scribe.figure
        self._known: dict[int, Known] = {}
        self._uses = Counter(premise for step in steps for premise in set(step.premises))
        self._chased = {premise for step in steps if step.rule in CHASES for premise in step.premises}
        self._quoted = {premise for step in steps if step.rule in IN_PASSING for premise in step.premises}
        # Triangles are named from the start as the goal names them.
        asked = (step for step in steps if step.rule == "similar triangles" and not self._uses[step.id])
        self._triangles = {step.premises[0]: parse_relation(step.conclusion).points for step in asked}

    def add(self, step: Step) -> None:
        relation, premises = parse_relation(step.conclusion), [self._known[premise] for premise in step.premises]
        relation = relation._replace(points=self._triangles.get(step.id, relation.points))
        known = Known(relation, [], along=frozenset[int]().union(*(premise.along for premise in premises)))
        if (
            not self._uses[step.id]
            and step.rule == "centre by three points"
            and step.points.split()[0] in self._givens.unnamed
        ):
            known = premises[0]  # the text asks only that the point is on the circle
        elif step.rule in (GIVEN, DRAWN):
            known = self._given(known)
        elif step.rule in CHASES:
            known = self._chase(step, known, premises)
        else:
            known = self._evident(step, known, premises) or self._theorem(step, known, premises)
        if step.id in self._quoted and self._uses[step.id] > 1 and not self._is_at_hand(known):
            known = self._scribe.equation(known)
        self._known[step.id] = known
        if not self._uses[step.id]:
            self._scribe.conclude(known)

    def _given(self, known: Known) -> Known:
        relation, cites = known.relation, self._scribe.makers(known.relation.points)
        if equation := equation_of(relation):
            reason, rule = self._givens.why(relation, self._stated, self._name)
            return known._replace(terms=[(Ground(equation, reason, cites, rule), 1)])
        if relation.predicate in SIMILAR:
            return known._replace(words=self._scribe.working.statement(relation))
        return known._replace(cites=cites * (relation.predicate != "coll"))

    def _chase(self, step: Step, known: Known, premises: list[Known]) -> Known:
        kind, relation, figure = _KINDS[step.rule], known.relation, self._scribe.figure
        weighted = zip(premises, map(parse_number, step.weights), strict=True)
        terms = [(ground, weight * share) for premise, weight in weighted for ground, share in premise.terms]
        kept = gathered(kind, figure, terms)
        known = known._replace(terms=kept, along=known.along | (cited(terms) - cited(kept)), words=kind)
        if len(kept) > 1 and relation.predicate == "cong" and (stated := self._as_stated(relation, kept)):
            return Known(relation, [(stated, 1)])
        is_restated = not kept or (len(kept) == 1 and abs(kept[0][1]) == 1 and kept[0][0].equation.kind == kind)
        is_for_a_theorem = self._uses[step.id] == 1 and step.id not in self._chased
        return known if is_restated or is_for_a_theorem else self._scribe.equation(known)

    def _as_stated(self, equal: Relation, terms: Sum) -> Ground | None:
        """Two radii of a given circle, or two sides of a square, need no chain."""
        equation, (reason, rule) = equation_of(equal), self._givens.why(equal, self._stated, self._name)
        if not equation or any(ground.rule not in _AT_HAND for ground, _ in terms):
            return None
        if rule == "radii":
            return Ground(equation, reason, self._scribe.makers(equal.points), rule)
        reason, *others = {ground.reason for ground, _ in terms}
        return Ground(equation, reason, tuple(sorted(cited(terms)))) if reason and not others else None

    def _evident(self, step: Step, known: Known, premises: list[Known]) -> Known | None:
        """What the given lines and circles already show, or an earlier line."""
        (predicate, points, _), figure, rule = known.relation, self._scribe.figure, step.rule
        behind = tuple(sorted({n for premise in premises for n in (*premise.cites, *cited(premise.terms))}))
        if (
            predicate == "coll"
            and rule != "midpoint"
            and self._uses[step.id]
            and set(points) <= set(figure.line(points[:2]))
        ):
            return known if figure.apart(*points[:2]) else None
        if rule == "midpoint" and predicate == "coll":
            is_stated = set(points) <= set(self._stated.line(points[:2]))
            return known if is_stated else known._replace(along=known.along | set(behind))
        if rule == "collinear points" and (equation := equation_of(known.relation)):
            return None if total(ANGLES, figure, (equation, 1)).terms else known
        if predicate == "midp" and self._stated.in_order(points[1:]) in self._stated.halved(points[0]):
            return Known(known.relation, [], self._scribe.makers(points))
        centre, *others = step.points.split() or [""]
        if rule in ("concyclic by radii", "centre by radii") and self._givens.are_radii(centre, others, self._stated):
            return Known(known.relation, [], self._scribe.makers([centre, *others]))
        if (
            rule == "centre by radii"
            and self._uses[step.id]
            and all(map(self._is_at_hand, premises))
            and len(behind) < 3
        ):
            return known._replace(cites=behind)
        if rule == "same circle" and len(behind := self._scribe.circle_with(points) or behind) < 2:
            return known._replace(cites=behind)
        return known._replace(cites=behind, words=premises[0].words) if rule == "similar triangles" else None

    def _is_at_hand(self, known: Known) -> bool:
        """Whether it is given, or has a line."""
        return len(known.terms) < 2 and all(ground.rule in _AT_HAND for ground, _ in known.terms)

    def _theorem(self, step: Step, known: Known, premises: list[Known]) -> Known:
        scribe, points, equation = self._scribe, step.points.split(), equation_of(known.relation)
        reason = reason_of(step.rule, points, self._name, points[0] in self._givens.centres)
        placed = list(needs_of(step, [premise.relation for premise in premises]))
        is_unfolded = len(premises) == 1 and premises[0].relation.predicate in SIMILAR
        if not equation or not (step.rule in IN_PASSING or is_unfolded):
            needs = [(need, Known(need, []) if place is None else premises[place]) for need, place in placed]
            return scribe.theorem(step.rule, known, reason, needs)
        for need, place in placed:
            if place is not None and not self._is_at_hand(premises[place]):
                premises[place] = self._known[step.premises[place]] = scribe.equation(premises[place], need)
        cites = tuple(sorted({n for premise in premises for n in (*premise.cites, *cited(premise.terms))}))
        circle = circle_of(premises[0].relation, self._stated.points) if step.rule == "inscribed angles" else None
        source = circle and (
            round(circle.centre.real / circle.radius, 6),
            round(circle.centre.imag / circle.radius, 6),
            f"{circle.radius:.6g}",
        )
        if step.rule == "base angles" and self._givens.are_radii(points[0], points[1:], self._stated):
            reason += " (radii)" * (not cites)
        ground = Ground(equation, premises[0].words if is_unfolded else reason, cites, step.rule, source)
        known = Known(known.relation, [(ground, 1)], along=frozenset[int]().union(*(p.along for p in premises)))
        return scribe.equation(known) if len(cites) > 3 and self._uses[step.id] else known
