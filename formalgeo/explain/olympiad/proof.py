"""The checked steps of a proof by the closure as numbered lines, with the bookkeeping folded away."""

from collections import Counter
from collections.abc import Sequence

from ...checker.olympiad.meanings import equation_of
from ...coordinates.plane import Circle
from ...language.deadline import check_time
from ...language.olympiad.relations import ANGLES, RATIOS, SQUARES, Relation, parse_number, parse_relation
from ...language.olympiad.script import Clause
from ...language.olympiad.wording import Namer, in_words
from ...proof.steps import ANGLE_CHASE, CHASES, DRAWN, GIVEN, RATIO_CHASE, Step
from ..figures.clauses import circle_of, is_same_circle
from ..prose import Link
from .chases import Ground, chained, divisor, gathered, listed, stated
from .draft import Draft, Entry
from .incidence import Incidence
from .needs import Known, equal_sides, needs_of, plainly
from .reasons import SIMILAR, apex_of, at_a_glance, likeness, reason_of, why_stated
from .sides import Sides, as_relation, size
from .statement import claim, introduced

_KINDS = {ANGLE_CHASE: ANGLES, RATIO_CHASE: RATIOS}
_ABOUT = "on a circle about "
_QUIET = ("similar triangles", "centre by radii")


def draft_of(steps: Sequence[Step], auxiliary: Sequence[Clause], figure: Incidence, name: Namer) -> Draft:
    """`figure` has what the problem and the auxiliary clauses state."""
    writer = _Writer(steps, auxiliary, figure, name)
    for step in steps:
        check_time()
        writer.add(step)
    return writer.draft


class _Writer:
    def __init__(self, steps: Sequence[Step], auxiliary: Sequence[Clause], figure: Incidence, name: Namer) -> None:
        self.figure, self.name, self.draft = figure, name, Draft()
        self._known: dict[int, Known] = {}
        self._uses = Counter(premise for step in steps for premise in set(step.premises))
        self._chased = {premise for step in steps if step.rule in CHASES for premise in step.premises}
        self._figures = {frozenset[int](): figure}
        self._circles: list[Circle] = []
        self._made: dict[str, int] = {}
        for clause in auxiliary:
            number = self.draft.add(introduced(clause, name), is_needed=True)
            self._made |= dict.fromkeys(clause.new, number)

    def add(self, step: Step) -> None:
        relation, premises = parse_relation(step.conclusion), [self._known[premise] for premise in step.premises]
        along = frozenset[int]().union(*(premise.along for premise in premises))
        known, first = Known(relation, [], along=along), len(self.draft.entries)
        if step.rule in (GIVEN, DRAWN):
            known = self._stated(known)
        elif glance := self._glance(known) or self._centred(known):
            known = glance
        elif step.rule in CHASES:
            known = self._chase(step, known, premises)
        elif len(premises) == 1 and not equation_of(premises[0].relation) and relation.predicate not in SIMILAR:
            known = self._unfolded(step, known, premises[0])
        else:
            known = self._theorem(step, known, premises)
        self._known[step.id] = known
        for entry in self.draft.entries[first:]:
            entry.about.extend(as_relation(ground.equation) for premise in premises for ground, _ in premise.terms)
        if not self._uses[step.id]:
            self._conclude(known, first)

    def _conclude(self, known: Known, first: int) -> None:
        """A goal has a line even where it only says something again."""
        entries, (ground, _) = self.draft.entries, known.terms[0] if len(known.terms) == 1 else (None, 0)
        if len(entries) == first and ground and ground.cites == (first,) and ground.source == first:
            words = claim(known.relation, self._figure(known.along), self.name)
            if first not in self.draft.needed:  # the line before says it in other words
                entries[-1] = entries[-1]._replace(statement=words, cites=(*entries[-1].cites, *known.along))
                first -= 1
        if len(entries) == first:
            links = self._links(known.relation, known)
            if ground and not ground.cites == (ground.source,):
                self._line(known, GIVEN if links[0].reason == GIVEN else ground.reason, [], ground.cites)
            else:
                self._line(known, "as shown" if known.cites or links else GIVEN, links, known.cites)
        self.draft.needed.add(len(self.draft.entries))

    def _figure(self, along: frozenset[int]) -> Incidence:
        if along not in self._figures:
            proved = [self.draft.entries[number - 1].about[0] for number in sorted(along)]
            self._figures[along] = Incidence(self.figure.points, [*self.figure.facts, *proved])
        return self._figures[along]

    def _sides(self, kind: str, known: Known) -> Sides:
        return Sides(kind, self._figure(known.along), self.name)

    def _makers(self, points: Sequence[str]) -> tuple[int, ...]:
        """The line that introduces the last of them, if that is auxiliary."""
        return tuple(sorted(self._made[point] for point in points if point in self._made)[-1:])

    def _stated(self, known: Known) -> Known:
        relation, cites = known.relation, self._makers(known.relation.points)
        if equation := equation_of(relation):
            reason, source = why_stated(relation, self.figure, self.name)
            return known._replace(terms=[(Ground(equation, reason, cites, source), 1)])
        if relation.predicate == "cyclic":
            return self._circle(known, "by construction" if cites else GIVEN, [], cites)
        return known if relation.predicate == "coll" else known._replace(cites=cites)

    def _glance(self, known: Known) -> Known | None:
        equation = equation_of(known.relation)
        if not equation or equation.kind != ANGLES:
            return None
        reduced = Sides(ANGLES, self.figure, self.name).total((equation, 1))
        if not (seen := at_a_glance(reduced, self.figure, self.name)):
            return None
        cites = tuple(sorted({number for point in seen[1] for number in self._makers([point])}))
        return Known(known.relation, [(Ground(reduced, seen[0], cites), 1)])

    def _centred(self, known: Known) -> Known | None:
        """A circle that has three points of a stated one has its centre too."""
        predicate, (centre, *points), _ = known.relation
        for number, entry in enumerate(self.draft.entries if predicate == "circle" else (), 1):
            circle = entry.about[0]
            if circle.predicate == "cyclic" and set(points) <= set(circle.points):
                rings = (ring for middle, ring in self.figure.rings if middle == centre)
                if any(self.figure.share(ring, circle.points, 3) for ring in rings):
                    return Known(known.relation, [], (*self._makers([centre]), number))
        return None

    def _unfolded(self, step: Step, known: Known, thing: Known) -> Known:
        """One of the things that a line, a circle, a midpoint or two similar triangles mean."""
        points, predicate = thing.relation.points, thing.relation.predicate
        if not (equation := equation_of(known.relation)):
            return known._replace(cites=thing.cites * (known.relation.predicate != "coll"), along=self._along(thing))
        if equation.kind == ANGLES and not self._sides(ANGLES, known).total((equation, 1)).terms:
            return known
        reason = thing.words if predicate in SIMILAR else reason_of(step.rule, step.points.split(), self.name)
        source: object = (step.rule, thing.cites or frozenset(points))
        if step.rule in ("radii", "midpoint"):
            source = (step.rule, points[0]) if step.rule == "radii" else (step.rule, points[0], frozenset(points[1:]))
        elif circle := circle_of(thing.relation, self.figure.points):
            source = next((other for other in self._circles if is_same_circle(circle, other)), circle)
            self._circles.append(circle)
        centre = points[0] * (predicate == "circle")
        return known._replace(terms=[(Ground(equation, reason, thing.cites, source, centre), 1)])

    def _along(self, midpoint: Known) -> frozenset[int]:
        points = midpoint.relation.points
        is_stated = midpoint.relation.predicate != "midp" or points[0] in self.figure.line(points[1:])
        return midpoint.along if is_stated else midpoint.along | frozenset(midpoint.cites)

    def _chase(self, step: Step, known: Known, premises: list[Known]) -> Known:
        weighted = zip(premises, map(parse_number, step.weights), strict=True)
        terms = [(ground, weight * share) for premise, weight in weighted for ground, share in premise.terms]
        equation, kind = equation_of(known.relation), _KINDS.get(step.rule)
        if not (equation and kind):
            return self._line(known, "adding and subtracting", listed(terms, self._figure(known.along), self.name))
        known = known._replace(terms=(terms := gathered(self._sides(kind, known), terms)))
        is_for_a_theorem = self._uses[step.id] == 1 and step.id not in self._chased
        is_restated = len(terms) < 2 and all(abs(weight) == 1 for _, weight in terms)
        if is_restated or (is_for_a_theorem and self._is_chain(known, kind)):
            return known
        sides = self._sides(kind, known)
        chase = chained(sides, known.relation, terms)
        reason = step.rule if chase else "adding these" if kind == ANGLES else "multiplying these"
        if (count := divisor(terms)) > 1:
            reason += f", then dividing by {count} as the figure shows" if kind == ANGLES else ", then taking the root"
        if not chase:
            return self._line(known, reason, listed(terms, sides.incidence, self.name))
        is_free_in_form = known.relation.predicate == kind and size(sides.total((equation, 1))) == 2
        return self._line(known, reason, chase.links, words=chase.claim * is_free_in_form)

    def _is_chain(self, known: Known, kind: str) -> bool:
        is_short = divisor(known.terms) == 1 and len(known.terms) <= 8
        return is_short and chained(self._sides(kind, known), known.relation, known.terms) is not None

    def _links(self, need: Relation, known: Known) -> list[Link]:
        """The rows that show an equation, written as it is needed."""
        equation, figure = equation_of(need), self._figure(known.along)
        if not equation:
            return []
        if equation.kind not in (ANGLES, RATIOS) or any(g.equation.kind != equation.kind for g, _ in known.terms):
            return listed(known.terms, figure, self.name)
        sides = self._sides(equation.kind, known)
        if len(known.terms) < 2 and not sides.as_written(need):
            return listed(known.terms, figure, self.name)
        chase = chained(sides, need, known.terms)
        return chase.links if chase else listed(known.terms, figure, self.name)

    def _theorem(self, step: Step, known: Known, premises: list[Known]) -> Known:
        relation, points = known.relation, step.points.split()
        reason = reason_of(step.rule, points, self.name)
        cites = tuple(sorted({number for premise in premises for number in premise.cites}))
        grounds = [ground for premise in premises for ground, _ in premise.terms]
        behind = tuple(sorted({*cites, *(number for ground in grounds for number in ground.cites)}))
        is_plain = all(len(premise.terms) < 2 for premise in premises)
        is_by_radii = all(_is_of_radii(ground, points[0]) for ground in grounds)
        if relation.predicate == "coll" and not grounds and step.rule == "collinear by directions":
            return known
        if relation.predicate == "midp" and self.figure.in_order(points[1:]) in self.figure.halved(points[0]):
            return Known(relation, [], self._makers(points))
        if step.rule in _QUIET and is_plain:
            return known._replace(cites=behind, words=premises[0].words)
        if relation.predicate == SQUARES and is_plain and len(grounds) == 1 and (squares := equation_of(relation)):
            reason += f", as {grounds[0].reason}" * (step.rule == "Pythagoras" and "⊥" in grounds[0].reason)
            return known._replace(terms=[(Ground(squares, reason, behind), 1)])
        if step.rule == "concyclic by radii" and is_by_radii:
            behind = (*behind, *self._makers(points[:1]))
            return self._circle(known, f"{_ABOUT}{self.name(points[0])}", [], behind)
        if relation.predicate in SIMILAR:
            if apex_of(relation) and len(grounds) == 1 and grounds[0].equation.kind == RATIOS:
                return known._replace(cites=behind, words=likeness(relation, self.name).split("with ")[1])
            return self._similar(step, known, premises, cites)
        links = [link for need, premise in needs_of(step, premises) for link in self._links(need, premise)]
        if relation.predicate == "cyclic":
            return self._circle(known, reason, links, cites)
        if relation.predicate == "circle" and any(set(two) <= set(points) for two in self.figure.halved(points[0])):
            is_right = len(premises) == 2 and any(self._is_right_angle(premise) for premise in premises)
            reason = "the midpoint of the hypotenuse" if is_right else reason
        return self._line(known, reason, links, cites)

    def _is_right_angle(self, known: Known) -> bool:
        equation = equation_of(known.relation)
        return bool(equation and equation.total == 90 and size(self._sides(ANGLES, known).total((equation, 1))) == 1)

    def _similar(self, step: Step, known: Known, premises: list[Known], cites: tuple[int, ...]) -> Known:
        links, is_congruent, relation = [], False, known.relation
        for need, premise in needs_of(step, premises):
            equal = list(equal_sides(need, premise))
            is_congruent = is_congruent or bool(equal)
            for part, support in equal or [(need, premise)]:
                is_common = part.predicate == "cong" and not support.terms
                side = "".join(map(self.name, part.points[:2]))
                links += [Link(f"{side} is common", "")] if is_common else self._links(part, support)
        words, reason = (
            likeness(relation, self.name, is_congruent),
            reason_of(step.rule, step.points.split(), self.name),
        )
        if apex_of(relation):
            is_by_sides = any(g.equation.kind == RATIOS for premise in premises for g, _ in premise.terms)
            reason = "equal sides" if is_by_sides else "equal base angles"
            needs = [(need, premise) for need, premise in needs_of(step, premises) if premise.terms][:1]
            links = [link for need, premise in needs for link in self._links(plainly(need), premise)]
        elif words.endswith("one point"):
            reason = f"{in_words(relation._replace(predicate='contri'), self.name)} the same way round, by {reason}"
        line = self._line(known, reason, list(dict.fromkeys(links)), cites, words)
        return line._replace(words=words.split("with ")[-1])

    def _circle(self, known: Known, reason: str, links: list[Link], cites: tuple[int, ...]) -> Known:
        """Points of a circle that a line has already are added to that line, or else said with it."""
        points, entries = known.relation.points, self.draft.entries
        for number, entry in reversed(list(enumerate(entries, 1))):
            is_about_one_centre = reason == entry.reason and reason.startswith(_ABOUT)
            fixing = 1 if is_about_one_centre else 3
            if entry.about[0].predicate != "cyclic" or not self.figure.share(entry.about[0].points, points, fixing):
                continue
            whole = Relation("cyclic", self.figure.in_order((*entry.about[0].points, *points)))
            if set(points) <= set(entry.about[0].points):
                return Known(known.relation, [], (number,))
            if (entry.reason, entry.links) == (reason, links) and all(cite < number for cite in cites):
                cites = (*entry.cites, *cites)
                entries[number - 1] = Entry(in_words(whole, self.name), reason, links, cites, [whole])
                return Known(known.relation, [], (number,))
            line = self._line(known._replace(relation=whole), reason, links, (*cites, number))
            return line._replace(relation=known.relation)
        whole = Relation("cyclic", self.figure.in_order(points))
        return self._line(known._replace(relation=whole), reason, links, cites)._replace(relation=known.relation)

    def _line(
        self, known: Known, reason: str, links: list[Link], cites: tuple[int, ...] = (), words: str = ""
    ) -> Known:
        relation, figure = known.relation, self._figure(known.along)
        equation = equation_of(relation)
        if not words:
            is_reworded = equation and relation.predicate in (ANGLES, RATIOS, "aconst")
            words = (
                stated(equation, figure, self.name) if equation and is_reworded else claim(relation, figure, self.name)
            )
        following = [*links[1:], Link("", "")]
        quoted = [link for link, after in zip(links, following, strict=False) if _is_quotation(link, after)]
        cites = (*cites, *(number for link in quoted for number in link.premises))
        links = [link for link in links if link not in quoted]
        number = self.draft.add(Entry(words, reason, links, (*cites, *known.along), [relation]))
        if equation:
            is_short = size(equation) == 1 and equation.kind == ANGLES
            return Known(relation, [(Ground(equation, words * is_short, (number,), number), 1)], along=known.along)
        if relation.predicate == "coll":
            return Known(relation, [], along=known.along | {number})
        return Known(relation, [], (number,))


def _is_of_radii(ground: Ground, centre: str) -> bool:
    return isinstance(ground.source, tuple) and ground.source[:2] in (("radii", centre), ("midpoint", centre))


def _is_quotation(link: Link, following: Link) -> bool:
    """Whether it only says an earlier line again."""
    is_whole = not link.statement.startswith("=") and not following.statement.startswith("=")
    return is_whole and bool(link.premises) and not link.reason and link.statement.count("=") == 1
