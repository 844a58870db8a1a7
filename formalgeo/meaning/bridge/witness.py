"""One figure as a record holds it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...checker.verdicts import TRUE
from ...constructions import witness
from ...coordinates.instance import Instance
from ...language.answers import parse_formula
from ...language.description import RADIUS, Description, Question, variables_of
from ...language.ordinary import reading_of, without
from ...language.terms import VARIABLE, Quantity, Term, is_constant, quantities
from ...proof.record import Result
from ...theory.library import Theory
from .lemmas import regular_polygons
from .setting import Bridged

_CIRCLE = "circle "
AUXILIARY = "auxiliary "  # before the name of a point that a proof by the closure adds


def coordinates_of(instance: Instance) -> dict[str, list[float]]:
    """A point has x and y, `circle O` its centre and radius, and a variable its value."""
    found = {name: [place.real, place.imag] for name, place in instance.points.items()}
    found |= {_CIRCLE + name: [c.centre.real, c.centre.imag, c.radius] for name, c in instance.circles.items()}
    for (attribute, name), value in instance.values.items():
        if attribute == VARIABLE:
            found["variable " * (name in instance.points) + name] = [value]
    return {name: list(map(float, values)) for name, values in found.items()}


def instances_at(cases: Sequence[Description], coordinates: Mapping[str, Sequence[float]]) -> Iterator[Instance]:
    """For each case whose givens these coordinates meet."""
    points = {name: complex(*values) for name, values in coordinates.items() if len(values) == 2}
    points = {name: place for name, place in points.items() if not name.startswith(AUXILIARY)}
    values = {Quantity(RADIUS, name.removeprefix(_CIRCLE)): v[2] for name, v in coordinates.items() if len(v) == 3}
    values |= {
        Quantity(VARIABLE, name.removeprefix("variable ")): v[0] for name, v in coordinates.items() if len(v) == 1
    }
    for case in cases:
        needed = {Quantity(VARIABLE, name) for name in variables_of(case)}
        needed |= {Quantity(RADIUS, name) for name, _ in case.circles}
        if points.keys() == set(case.points) and needed <= values.keys():
            instance = Instance(case, {name: points[name] for name in case.points}, values)
            if instance.meets_givens():
                yield instance


def figure_of(question: Question, result: Result) -> Instance | None:
    """The figure that a record is about. Where it meets several cases, its reading tells them apart."""
    if not (result.coordinates or result.steps) or result.status == "contradiction":
        return None
    instances = instances_at([_as_proved(case, result) for case in question.cases], result.coordinates)
    return min(
        instances, key=lambda i: len(set(reading_of(question, i.description)) ^ set(result.reading)), default=None
    )


def _as_proved(case: Description, result: Result) -> Description:
    """Without the presumptions that the figure lacks, and with the variables that the answer is in terms of."""
    bare = without(case, [given for given in case.givens if given.presumed])
    if figure := next(instances_at([bare], result.coordinates), None):
        case = without(case, [g for g in case.givens if g.presumed and not figure.holds(g.statement)])
    if case.wanted is None or not result.answer:
        return case
    used = {quantity.points for quantity in quantities(parse_formula(result.answer, variables_of(case)))}
    return replace(case, parameters=case.parameters or tuple(name for name in variables_of(case) if name in used))


def on_bridge(instance: Instance, proof: Result, theory: Theory) -> tuple[Bridged, Result]:
    """The setting that a proof by the rules speaks of, and its record as the rules have it."""
    formula = formula_in(proof.answer, instance)
    named = {f"({''.join(sorted(polygon))})" for polygon in regular_polygons(instance.description)}
    used, spelt = set(proof.letters.values()), {each.name for each in instance.description.formulas}
    setting = Bridged(instance, theory, proof.problem, formula, bool(named & used), bool(spelt & used))
    proof = replace(proof, coordinates=witness.coordinates_of(setting.placement))
    return setting, proof if formula is None else replace(proof, answer=TRUE)


def formula_in(answer: str | None, instance: Instance) -> Term | None:
    """The answer, if it is in terms of variables."""
    if instance.description.wanted is None or not instance.description.parameters:
        return None
    term = parse_formula(answer or "", instance.description.parameters)
    return None if is_constant(term) else term
