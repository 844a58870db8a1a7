"""Writing the line of an equation or of a theorem, so that none cites more than four others."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ...checker.olympiad.meanings import equation_of
from ...language.olympiad.relations import ANGLES, RATIOS, Relation
from ...language.olympiad.script import Clause
from ...language.olympiad.wording import Namer, in_words
from ...proof.steps import GIVEN
from ..prose import Link
from .angles import Directed, Ordinary
from .draft import Draft, Entry
from .givens import Givens
from .grounds import MOST_CITED, Ground, Known, Sum, as_relation, cited, divisor, size, total
from .incidence import Incidence
from .reasons import BY, SIMILAR, likeness, reason_of
from .statement import introduced
from .working import Worked, Working

_FIXING = {"coll": 2, "cyclic": 3}  # points
_Need = tuple[Relation, Known]


class Scribe:
    def __init__(
        self, givens: Givens, auxiliary: Sequence[Clause], figure: Incidence, name: Namer, angles: type[Directed]
    ) -> None:
        self.name, self.draft, self._angles = name, Draft(), angles
        self._spellings = [*givens.spellings, *sorted(givens.radii)]
        self._see(figure)
        self._goals: list[int] = []
        self._made: dict[str, int] = {}
        for point, words in givens.unnamed.items():
            self.draft.add(Entry(words, "", [], (), [Relation("points", (point,))], introduces=name(point)))
        for clause in auxiliary:
            self._made |= dict.fromkeys(
                clause.new, self.draft.add(introduced(clause, figure, givens, name), is_needed=True)
            )

    def _see(self, figure: Incidence) -> None:
        """`figure` has the lines that are given, and those that are proved so far."""
        self.figure, self.working = figure, Working(figure, self.name, self._spellings, self._angles)

    def makers(self, points: Iterable[str]) -> tuple[int, ...]:
        """The line that introduces the last of them, if that is auxiliary."""
        return tuple(sorted(self._made[point] for point in points if point in self._made)[-1:])

    def circle_with(self, points: Iterable[str]) -> tuple[int, ...]:
        """The line that has them all on one circle, if there is one."""
        claims = enumerate((entry.about[0] for entry in self.draft.entries), 1)
        return tuple(n for n, claim in claims if claim.predicate == "cyclic" and {*points} <= {*claim.points})[:1]

    def conclude(self, known: Known) -> None:
        """A goal has a line even where it only says something again."""
        self._state(known)
        *earlier, last = (self.draft.entries[number - 1].about[0] for number in self._goals)
        if last.predicate in _FIXING and earlier and earlier[-1].predicate == last.predicate:
            shared = self.figure.in_order(set(last.points) & set(earlier[-1].points))
            if len(shared) == _FIXING[last.predicate] and len(set(self._goals[-2:])) == 2:
                whole = Known(last._replace(points=self.figure.in_order(last.points + earlier[-1].points)), [])
                reason = reason_of("same line" if last.predicate == "coll" else "same circle", shared, self.name)
                self._line(whole, in_words(whole.relation, self.name), reason, [], tuple(self._goals[-2:]))
                self._goals.append(len(self.draft.entries))
        self.draft.needed.update(self._goals)

    def _state(self, known: Known) -> None:
        relation, entries = known.relation, self.draft.entries
        cites = tuple(sorted({*known.cites, *cited(known.terms), *(known.along if not known.terms else ())}))
        is_stated = not known.terms or (len(known.terms) == 1 and not known.terms[0][0].reason)
        if (
            known.terms
            and (relation.predicate == "eqangle") == (size(known.terms[0][0].equation) == 1)
            and known.terms[0][0].equation.kind == ANGLES
        ):
            is_stated = False  # equal angles are not parallel lines in other words
        if is_stated and cites and cites[-1] == len(entries) and cites[-1] not in self.draft.needed:
            if known.terms or set(relation.points) <= set(entries[-1].about[0].points):
                return self._restate(known)
        if known.terms:
            self.equation(known)
        else:
            self._line(known, self.working.statement(relation), BY if cites else GIVEN, [], cites)
        self._goals.append(len(entries))

    def _restate(self, known: Known) -> None:
        """The last line says it in other words."""
        last = self.draft.entries[-1]
        words = self.working.statement(known.relation) if known.terms else last.statement
        self.draft.entries[-1] = last._replace(statement=words)
        self._goals.append(len(self.draft.entries))
        self.draft.needed |= known.along

    def equation(self, known: Known, need: Relation | None = None) -> Known:
        """It may be written as a theorem needs it."""
        relation = need or known.relation
        if self._is_just(relation, known.terms):
            link = self.working.stated(known.terms[0][0], relation)
            return self._line(known, link.statement, link.reason, [], link.premises)
        return self._written(known, self._worked(relation, known))

    def _written(self, known: Known, worked: Worked) -> Known:
        if worked.is_chain and len(worked.links) == 1:
            return self._line(known, worked.claim, worked.links[0].reason, [], worked.links[0].premises)
        return self._line(known, worked.claim, worked.reason, worked.links, ())

    def _is_just(self, relation: Relation, terms: Sum) -> bool:
        """Whether there is one ground, which can be stated as the relation with its own reason."""
        if len(terms) != 1 or abs(terms[0][1]) != 1 or not (equation := equation_of(relation)):
            return False
        own = terms[0][0].equation
        return equation.kind == own.kind and (
            own.kind != ANGLES or (relation.predicate in ("para", "perp") and size(own) == 1)
        )

    def _worked(self, need: Relation, known: Known, may_turn: bool = False) -> Worked:
        """A chase that cites too many lines is cut, and its first part gets a line."""
        equation, terms = equation_of(need), known.terms
        assert equation
        kinds = {ground.equation.kind for ground, _ in terms} - {RATIOS}
        kind = known.words or next(iter(kinds), equation.kind)
        while True:
            worked = self.working.worked(need, terms, kind, may_turn)
            ordered = [terms[place] for place in worked.order]
            count = next((n for n in range(len(ordered)) if len(cited(ordered[: n + 1])) > MOST_CITED), 0)
            if count < 2 or len(cited(ordered[:count])) < 2:
                return worked
            terms = [*self._part(kind, ordered[:count]), *ordered[count:]]

    def _part(self, kind: str, terms: Sum) -> Sum:
        scale = divisor(terms)
        whole: Sum = [(ground, weight * scale) for ground, weight in terms]
        equation = total(kind, self.figure, *((ground.equation, weight) for ground, weight in whole))
        if not equation.terms:
            return []
        ((ground, _),) = self.equation(Known(as_relation(equation), whole, words=kind)).terms
        return [(ground, Fraction(1, scale))]

    def theorem(self, rule: str, known: Known, reason: str, needs: list[_Need]) -> Known:
        relation, cites = known.relation, [number for _, premise in needs for number in premise.cites]
        shown = [self._shown(rule, need, premise) for need, premise in needs]
        reason = next((deciding for _, deciding in shown if deciding), reason)
        groups = [links for links, _ in shown]
        # The needs that cite most get lines of their own, until the rest are few enough.
        for place in sorted(range(len(needs)), key=lambda place: -len(_cites(groups[place]))):
            if len(_cites(*groups).union(cites)) > MOST_CITED and len(_cites(groups[place])) > 1:
                groups[place] = [self._promoted(*needs[place])]
        if relation.predicate in SIMILAR:
            links = [link for group in groups for link in group]
        else:
            links = [link for group in groups if not _is_quotation(group) for link in group]
            cites += _cites(*filter(_is_quotation, groups))
        if relation.predicate == "cyclic":
            known = known._replace(relation=self._circle(rule, relation, cites))
        words = (
            likeness(relation, self.name) if relation.predicate in SIMILAR else self.working.statement(known.relation)
        )
        if "≅" in words and rule.startswith("similar by"):
            reason += ", and a common side"
        if words.endswith("one point"):
            reason = f"{in_words(relation._replace(predicate='contri'), self.name)} the same way round, by {reason}"
        line = self._line(known, words, reason, list(dict.fromkeys(links)), tuple(cites))
        return line._replace(relation=relation, words=words.split("with ")[-1] * (relation.predicate in SIMILAR))

    def _circle(self, rule: str, relation: Relation, cites: list[int]) -> Relation:
        """Where two circles are found to be one, all their points are said."""
        circles = (self.draft.entries[number - 1].about[0] for number in cites * (rule == "same circle"))
        points = [point for circle in circles if circle.predicate == "cyclic" for point in circle.points]
        return relation._replace(points=self.figure.in_order((*relation.points, *points)))

    def _shown(self, rule: str, need: Relation, premise: Known) -> tuple[list[Link], str]:
        """The rows for one need of a theorem, and the theorem's reason if they decide that."""
        if not (equation := equation_of(need)):
            return [Link(in_words(need, self.name), GIVEN)] * (need.predicate == "midp" and not premise.cites), ""
        if not equation.terms and need.predicate == "cong":
            return [Link("".join(map(self.name, need.points[:2])) + " is common", "")], ""
        if self._is_just(need, premise.terms):
            return [self.working.stated(premise.terms[0][0], need)], ""
        if not premise.terms and need.predicate != "eqangle":
            return [], ""
        worked = self._worked(need, premise, rule == "concyclic by angles")
        if worked.is_chain or (rule == "collinear by directions" and divisor(premise.terms) == 1):
            return worked.links, self._deciding(rule, worked)
        ((ground, _),) = self._written(premise, worked).terms
        reason = self._deciding(rule, worked) if rule != "collinear by directions" else ""
        return [Link(worked.claim, BY, ground.cites)], reason

    def _promoted(self, need: Relation, premise: Known) -> Link:
        ((ground, _),) = self.equation(premise, need).terms
        return Link(self.draft.entries[-1].statement, BY, ground.cites)

    def _deciding(self, rule: str, worked: Worked) -> str:
        """The reason of a theorem that rests on one chase, in the terms of that chase."""
        angles, rows = self.working.angles, worked.rows
        if rule == "collinear by directions" and not (rows and not rows.ends[1].angles):
            return worked.reason.replace("both are", "only one line through a point is")
        if rule == "collinear by directions" and rows:
            return "a straight angle" if "180°" in rows.said[1] else "the angle between the lines is 0°"
        if rule != "concyclic by angles" or not rows:
            return ""
        one, other = (side.angles[0] for side in rows.ends)
        chord = "".join(map(self.name, sorted(one[::2])))
        if rows.are_right:
            return f"they lie on the circle with diameter {chord}"
        if isinstance(angles, Ordinary) and angles.are_supplementary(one, other):
            return "opposite angles add up to 180°"
        return f"equal angles on {chord}"

    def _line(self, known: Known, words: str, reason: str, links: list[Link], cites: tuple[int, ...]) -> Known:
        relation, equation = known.relation, equation_of(known.relation)
        about = [relation, *(as_relation(ground.equation) for ground, _ in known.terms)]
        entry = Entry(words, reason, links, cites, about)
        along = sorted(known.along - entry.premises, reverse=True)
        room = max(MOST_CITED - len(entry.premises), 0)
        number = self.draft.add(entry._replace(cites=(*cites, *along[:room])))
        self.draft.needed.update(along[room:])
        if equation:
            return Known(relation, [(Ground(equation, "", (number,)), 1)])
        if relation.predicate in ("coll", "midp"):
            self._see(Incidence(self.figure.points, [*self.figure.facts, relation]))
        return (
            Known(relation, [], along=frozenset([number]))
            if relation.predicate == "coll"
            else Known(relation, [], (number,))
        )


def _cites(*groups: list[Link]) -> set[int]:
    return {number for links in groups for link in links for number in link.premises}


def _is_quotation(links: list[Link]) -> bool:
    """Whether they only say an earlier line again."""
    return len(links) == 1 and links[0].reason == BY and links[0].statement.count("=") < 2
