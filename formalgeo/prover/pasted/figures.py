"""The figures that a question allows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from ...language.definitions import CONGRUENT, SIMILAR
from ...language.description import BETWEEN, Description, Given, Question, fact, names_in, variables_of
from ...language.ordinary import without
from ...language.terms import VARIABLE, Comparison, Quantity, Statement, is_constant, quantities
from ...realisation.survey.survey import Configuration, Survey, survey

_HARDER = 3  # times the effort, for a survey that may have missed a figure
_PLENTY = 250  # figures in which a claim held


class Figures(NamedTuple):
    cases: tuple[Description, ...]  # with the variables that the answer is in terms of
    surveys: tuple[Survey, ...] = ()

    @property
    def found(self) -> list[Configuration]:
        return [figure for each in self.surveys for figure in each.figures]

    @property
    def unfixed(self) -> Configuration | None:
        return next((figure for figure in self.found if not figure.fixed), None)

    @property
    def too_many(self) -> bool:
        """Whether the goal has more values than a survey keeps."""
        full = (each for case, each in zip(self.cases, self.surveys, strict=True) if each.more and not case.parameters)
        return any(len({figure.value for figure in each.figures}) > 1 for each in full)


def figures_of(question: Question) -> Figures:
    """A goal that varies only with variables that the text names is asked for in terms of them."""
    plain = _of_a_claim(question.cases[0]) if _may_overpresume(question) else None
    plain = plain or _surveyed(question.cases)
    if not plain.found and any(map(_presumed, question.cases)):
        plain = _presuming_less(question.cases)
    if plain.unfixed and question.loosely_matched:
        plain = _matched_anew(plain)
    names = {name for each in plain.surveys for name in each.varies_with}
    if not (plain.unfixed and names) or not _may_be_a_formula(question):
        return plain
    held = _surveyed([replace(c, parameters=tuple(n for n in variables_of(c) if n in names)) for c in plain.cases])
    return held if held.found and not held.unfixed else plain


def _may_overpresume(question: Question) -> bool:
    return len(question.cases) == 1 and question.cases[0].wanted is None and bool(_orders(question.cases[0]))


def _orders(case: Description) -> list[Given]:
    return [given for given in _presumed(case) if given.statement[0] == BETWEEN]


def _of_a_claim(case: Description) -> Figures | None:
    """The lines of a proof problem often meet beyond their ends. It is safe to give up such a presumption early,
    since a claim that holds without it holds with it."""
    if (first := survey(case, patient=False)).figures:
        return Figures((case,), (_made_sure(case, first),))
    loose = survey(without(case, _orders(case)), patient=False)
    lacking = ([g for g in _orders(case) if not figure.instance.holds(g.statement)] for figure in loose.figures)
    if not (fewest := min(lacking, key=len, default=None)):
        return None
    fewer = without(case, fewest)
    figures = Figures((fewer,), (_made_sure(fewer, loose) if fewest == _orders(case) else _survey(fewer),))
    return figures if figures.found and not figures.unfixed else None


def _matched_anew(figures: Figures) -> Figures:
    """ "Prove that ABC and ACD are congruent" need not list their vertices in corresponding order."""
    instance = figures.found[0].instance

    def matched(claim: Statement) -> Statement:
        names = names_in(claim)
        if claim[0] not in (SIMILAR, CONGRUENT) or len(names) != 6:
            return claim
        orders = (fact(claim[0], *names[:3], *order) for order in permutations(names[3:]))
        return next(filter(instance.holds, orders), claim)

    cases = [replace(case, claims=tuple(map(matched, case.claims))) for case in figures.cases]
    if tuple(cases) == figures.cases:
        return figures
    anew = _surveyed([replace(c, conventions=tuple(x for x in c.conventions if "correspond" not in x)) for c in cases])
    return figures if anew.unfixed else anew


def _presuming_less(cases: Sequence[Description]) -> Figures:
    """Any one presumption is given up, or failing that all are. Only the words themselves can be impossible."""
    bare = _surveyed([without(case, _presumed(case)) for case in cases])
    if not bare.found:
        return bare
    whole = Figures(tuple(cases), tuple(survey(case, seed=1, effort=_HARDER) for case in cases))
    if whole.found or all(len(_presumed(case)) < 2 for case in cases):
        return whole if whole.found else bare
    fewer = _surveyed([without(case, [given]) for case in cases for given in _presumed(case)])
    kept = [(case, each) for case, each in zip(*fewer, strict=True) if each.figures]
    return Figures(tuple(case for case, _ in kept), tuple(each for _, each in kept)) if kept else bare


def _presumed(case: Description) -> list[Given]:
    return [given for given in case.givens if given.presumed]


def _surveyed(cases: Sequence[Description]) -> Figures:
    return Figures(tuple(cases), tuple(map(_survey, cases)))


def _survey(case: Description) -> Survey:
    """A figure that is missed can cost an answer, so a case that seems to have none gets a second look."""
    first = survey(case)
    return _made_sure(case, first if first.figures else survey(case, seed=2))


def _made_sure(case: Description, first: Survey) -> Survey:
    if not first.figures or first.confident or first.more or not all(figure.fixed for figure in first.figures):
        return first
    is_well_tried = case.wanted is None and first.converged > _PLENTY  # it only lacks a rare order of points
    second = survey(case, seed=1, effort=1 if is_well_tried else _HARDER)
    return replace(second, figures=(*first.figures, *second.figures))


def _may_be_a_formula(question: Question) -> bool:
    """A missing picture may fix the variables. And it is no answer to "find x", or to repeat that AB is 2x + 7."""
    if question.pictured and all(is_constant(offered) for _, offered in question.choices):
        return False
    for case in question.cases:
        equations = [s[1:] for s, *_ in case.givens if isinstance(s, Comparison) and s.sign == "="]
        stated = [other for pair in equations for side, other in (pair, pair[::-1]) if side == case.wanted]
        if case.wanted is None or any(_is_named(quantity, case) for quantity in quantities(case.wanted)):
            return False
        if any(all(_is_named(quantity, case) for quantity in quantities(term)) for term in stated):
            return False
    return True


def _is_named(quantity: Quantity, case: Description) -> bool:
    return quantity.attribute == VARIABLE and quantity.points not in case.hidden
