"""A drill is a problem that is made to be proved by one rule, on a figure in which the rule's premises are true.

Random problems seldom need a rare rule, so a network that learns from them alone never proposes it. A drill's measures
are rounded, and may conflict in ways that its proof does not meet. So it is for training, and not for people.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from ..coordinates.placement import Placement
from ..engine.matching import Matcher
from ..engine.plans import plan_of
from ..engine.saturation import saturate
from ..engine.state import State
from ..language.deadline import Deadline
from ..language.errors import InputError
from ..language.terms import Comparison, Fact, Quantity, Statement, equal, quantities
from ..language.writer import write, write_goal
from ..meaning.interpretation import Interpretation
from ..proof.record import Result
from ..prover.solver import solve_with
from ..readers.problem import Problem
from ..theory.library import Theory
from ..theory.model import Rule, Stage, bind, place
from .oracle import Measured, true_facts
from .problems import placement_of, random_scene
from .special import LATTICE_SCENES, SPECIAL_SCENES

FIXED_SCENES = (*SPECIAL_SCENES, *LATTICE_SCENES)
_MOST_POINTS = 12
_PER_SCENE = 2  # occasions of one rule
_ATTEMPTS = 3  # for each drill that is wanted
_MOST_STEPS = 40  # of a search; a count and not a time, so that a seed always gives the same drills


class Occasion(NamedTuple):
    """Points of a scene at which a rule's premises are true."""

    scene: Problem  # its givens are what its construction made true
    points: str
    conclusions: list[Statement]  # those of the rule that the scene has the lines for


class Drill(NamedTuple):
    problem: Problem
    proof: Result


def occasions(theory: Theory, number: int) -> dict[str, list[Occasion]]:
    """By rule. The first scenes are the fixed ones, and the rest are random."""
    chance, is_fixed = Random(f"scene {number}"), number < len(FIXED_SCENES)
    sketch, facts = (FIXED_SCENES[number], []) if is_fixed else random_scene(chance, chance.randint(0, 2))
    scene = Problem.from_dict({"sketch": sketch, "text_cdl": facts, "goal_cdl": "Value(x)"})
    setting = Interpretation(replace(scene, givens=()), theory)
    if len(setting.figure.incidence.points) > _MOST_POINTS:
        return {}
    matcher, placement, found = Matcher(setting), placement_of(setting), {}
    true, algebra = true_facts(matcher, placement, chance), Measured(matcher, placement)
    for rule in dict.fromkeys(rule for rules in theory.theorems.values() for rule in rules):
        plan = plan_of(rule)
        places = [plan.parameters.translate(match) for match in matcher.matches(rule, plan, true, algebra, ())]
        places = list(filter(_has_distinct_parts, chance.sample(places, len(places))))
        each = (Occasion(scene, at, list(_conclusions(setting, rule, at))) for at in places)
        found[rule.name] = list(islice((occasion for occasion in each if occasion.conclusions), _PER_SCENE))
    return found


def _conclusions(setting: Interpretation, rule: Rule, points: str) -> Iterator[Statement]:
    for pattern in rule.then:
        named = setting.names.statement(conclusion := place(pattern, bind(rule.parameters, points) or {}))
        if isinstance(named, Fact) or (named and named.left != named.right):
            # A problem cannot speak of the sum of the faces in a region, but only of each face.
            yield named if any(part.attribute.startswith("FacesIn") for part in quantities(conclusion)) else conclusion


def _has_distinct_parts(points: str) -> bool:
    """Every triangle is congruent to itself, which is no occasion for a rule."""
    parts = [frozenset(part) for part in points.split(",") if len(part) > 2]
    return len(set(parts)) == len(parts)


def drills(theory: Theory, name: str, found: list[Occasion], count: int) -> list[Drill]:
    """At most so many different drills of the rule, each with a checked proof that uses it."""
    rule, chance, made = theory.rules[name], Random(name), dict[Problem, Result]()
    for _ in range(_ATTEMPTS * count if found else 0):
        with suppress(InputError):
            if (problem := _posed(theory, rule, chance.choice(found), chance)) not in made:
                proof = solve_with(problem, theory, partial(_favouring, rule), True, math.inf, rules_only=True)
                if proof.status == "solved" and any(step.rule == name for step in proof.steps):
                    made[problem] = proof
        if len(made) == count:
            break
    return [Drill(replace(problem, name=f"{name}-{n}"), proof) for n, (problem, proof) in enumerate(made.items(), 1)]


def _posed(theory: Theory, rule: Rule, occasion: Occasion, chance: Random) -> Problem:
    """Half keep the scene's own givens, and state only the premises and measures that those do not yield at once."""
    is_embedded = chance.random() < 0.5
    problem = occasion.scene if is_embedded else replace(occasion.scene, givens=())
    setting, binding = Interpretation(problem, theory), bind(rule.parameters, occasion.points) or {}
    state, givens = State(setting), list(problem.givens)
    goal: Statement | Quantity = chance.choice(occasion.conclusions)
    measured = [Quantity(attribute, points.translate(binding)) for attribute, points in rule.known]
    if isinstance(goal, Comparison):
        parts = list(dict.fromkeys(quantities(goal)))
        chance.shuffle(parts)
        open_parts, is_claim = [part for part in parts if part not in measured], chance.random() < 0.2
        if open_parts and not (is_claim and len(parts) == 2):
            goal = open_parts[0]
            measured += [part for part in parts if part != goal]
    placement, scale = placement_of(setting), chance.choice((1, 1, 2, 3))
    premises = [place(premise, binding) for premise in rule.given]
    for statement in (*premises, *(_measure(quantity, placement, scale) for quantity in measured)):
        if not _is_settled(state, statement, is_measure=statement not in premises):
            givens.append(write(statement))
            state.give(givens[-1], statement)
            if is_embedded:
                for _ in saturate(state, Deadline(math.inf), Stage.BASIC):
                    pass
    chance.shuffle(givens)
    return replace(problem, givens=tuple(givens), goal=write_goal(goal))


def _measure(quantity: Quantity, placement: Placement, scale: int) -> Comparison:
    value = placement.value(quantity)
    if not quantity.attribute.startswith(("Measure", "Ratio")):
        value *= scale ** (2 if quantity.attribute.startswith("Area") else 1)
    return equal(quantity, Fraction(str(round(value, 0 if value > 8 else 1))))


def _is_settled(state: State, statement: Statement, is_measure: bool) -> bool:
    if isinstance(statement, Fact):
        return statement.points in state.facts.get(statement.predicate, ())
    if (named := state.setting.names.comparison(statement)) is None:
        raise InputError("the figure does not have it")
    target = state.target(named.left if is_measure else named)
    state.algebra.add(target.definition, 0)
    return target.support(state.algebra) is not None


def _favouring(rule: Rule, state: State, deadline: Deadline) -> Iterator[State]:
    """Saturation that tries the rule before each of its steps."""
    for _ in islice(saturate(state, deadline), _MOST_STEPS):
        yield state
        if state.apply_rule(rule):
            yield state
            state.deepen()
            yield state
