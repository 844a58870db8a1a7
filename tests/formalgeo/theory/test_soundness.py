"""Every rule and definition, on random coordinates: wherever it can fire, what it concludes must be true."""

import math
import random
from collections import Counter
from itertools import permutations

import pytest

from formalgeo import Problem
from formalgeo.coordinates.meanings import is_true
from formalgeo.coordinates.placement import Placement
from formalgeo.engine.matching import Matcher
from formalgeo.engine.plans import plan_of
from formalgeo.figure.incidence import corners
from formalgeo.generator.oracle import Measured, true_facts
from formalgeo.generator.problems import random_scene
from formalgeo.generator.special import LATTICE_SCENES, SPECIAL_SCENES
from formalgeo.language.terms import Fact
from formalgeo.language.writer import write
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.theory.library import load_theory
from formalgeo.theory.model import bind, place

RANDOM_SCENES = 220
MOST_PER_RULE = 40
# Figures that only the short cuts of a written proof need.
HEXAGON = {name: [math.cos(math.pi * n / 3), math.sin(math.pi * n / 3)] for n, name in enumerate("ABCDEF")}
MIDPOINTS = {"A": [2, 6], "B": [0, 0], "C": [8, 0], "D": [4, 0], "E": [5, 3], "F": [1, 3]}
TEXTBOOK_SCENES = [
    {"points": HEXAGON, "segments": ["AB", "BC", "CD", "DE", "EF", "FA", "AC", "CE", "EA"]},
    {"points": MIDPOINTS, "segments": ["AFB", "BDC", "CEA", "DE", "EF", "FD"]},
]


def faults_of_figure(setting, placement):
    orientation = setting.figure.orientation
    yield from (f"turn {turn}" for turn in orientation.turns if placement.area(turn) <= 1e-9)
    for vertex, rays in orientation.rays.items():
        for a, b, c in permutations(rays, 3):
            turned = [placement.angle(ray + vertex + a) for ray in (b, c)]
            if orientation.in_cyclic_order(vertex, a, b, c) and turned[0] > turned[1]:
                yield f"order of {a}{b}{c} at {vertex}"
    for polygon in (polygon for size in range(3, 13) for polygon in setting.figure.polygons(size)):
        if abs(sum(map(placement.angle, corners(polygon))) - 180 * (len(polygon) - 2)) > 1e-6:
            yield f"polygon {polygon}"
    yield from (f"face {edges}" for edges in setting.figure.faces.boundaries if placement.face_area(edges) <= 0)


def audit(sketch, theory, fired, chance, faces_only=False):
    """The false conclusions on one figure. With `faces_only`, the figure learns its sides from its faces alone."""
    setting = Interpretation(Problem.from_dict({"sketch": sketch, "goal_cdl": "Value(x)"}), theory)
    tracing = setting.tracing
    if faces_only:
        setting = Interpretation(Problem(tracing.construction, (), "Value(x)"), theory)
    placement = Placement(setting.figure, tracing.at, dict(tracing.circles))
    faults = list(faults_of_figure(setting, placement))
    matcher = Matcher(setting)
    facts, algebra = true_facts(matcher, placement, chance), Measured(matcher, placement)
    for name, spellings in facts.items():
        for points in list(spellings)[:MOST_PER_RULE]:
            notion = theory.predicate(Fact(name, points))
            turns = [turn.translate(bind(notion.parameters, points)) for turn in notion.turns]
            if not is_true(placement, Fact(name, points)) or any(placement.area(turn) <= 0 for turn in turns):
                faults.append(f"a spelling or a turn of {name}({points})")
    for rule in theory.rules.values():
        plan = plan_of(rule)
        matches = matcher.matches(rule, plan, facts, algebra, ())
        for match in chance.sample(matches, min(len(matches), MOST_PER_RULE)):
            points = plan.parameters.translate(match)
            for index, then in enumerate(rule.then):
                conclusion = setting.names.statement(place(then, bind(rule.parameters, points)))
                if conclusion is not None:
                    fired[rule.name, index] += 1
                    if not is_true(placement, conclusion, 1e-8):
                        faults.append(f"{rule.name}({points}): {write(conclusion)}")
    return [f"{fault} in {sketch}" for fault in faults]


@pytest.fixture(scope="module")
def survey():
    theory, chance, fired, faults = load_theory(), random.Random(7), Counter(), []
    sketches = [random_scene(chance, chance.randint(0, 2))[0] for _ in range(RANDOM_SCENES)]
    for number, sketch in enumerate([*SPECIAL_SCENES, *LATTICE_SCENES, *sketches]):
        faults += audit(sketch, theory, fired, chance, faces_only=number >= len(SPECIAL_SCENES) and number % 3 == 0)
    faults += [fault for sketch in TEXTBOOK_SCENES for fault in audit(sketch, theory, fired, chance)]
    return fired, faults


def test_every_conclusion_is_true_on_coordinates(survey):
    first_of_each = {fault.split("(")[0]: fault for fault in reversed(survey[1])}
    assert not first_of_each, "\n".join(first_of_each.values())


def test_every_conclusion_of_every_rule_was_tested(survey):
    rules = load_theory().rules.values()
    assert [(rule.name, i) for rule in rules for i in range(len(rule.then)) if not survey[0][rule.name, i]] == []


@pytest.mark.parametrize(
    "body",
    [
        "figure Ray(BA); Ray(BC); Ray(BD); Angle(ABC); Angle(CBD); Angle(ABD)\nthen angle ABD = angle ABC + angle CBD",
        "figure Polygon(ABCD)\ngiven ParallelBetweenLine(AD,BC)\nthen Trapezoid(ABCD)",
        "given IsOrthocenterOfTriangle(D,ABC)\nthen angle CDB = angle ABC + angle BCA",
    ],
)
def test_the_survey_catches_an_unsound_rule(tmp_path, body):
    (tmp_path / "bad.rules").write_text(f"rule unsound(ABCD)\n{body}\n")
    theory = load_theory(tmp_path / "bad.rules")
    faults = (fault for sketch in SPECIAL_SCENES for fault in audit(sketch, theory, Counter(), random.Random(0)))
    assert next(faults).startswith("unsound(")
