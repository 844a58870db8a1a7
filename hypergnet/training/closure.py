"""What the engine reaches from a problem when nothing guides it. This takes no label, and not even the goal."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from formalgeo.engine.saturation import saturate
from formalgeo.engine.state import Instance, State
from formalgeo.language.deadline import Deadline
from formalgeo.theory.model import Stage

_MOST_NODES = 250  # a count and not a time, so that every machine finds the same


class Closure(NamedTuple):
    fired: dict[frozenset[int], set[str]]  # for a set of points, the theorems that bring news at just those
    known: set[int]  # the unknowns that get a value


def closure_of(start: State, numbers: Mapping[str, int]) -> Closure:
    """`numbers` gives each point its number. The costly rules, from the sine rule on, are left out."""
    state = start.fork()
    for _ in saturate(state, Deadline(math.inf), Stage.AREAS):
        if len(state.nodes) > _MOST_NODES:
            break
    fired: dict[frozenset[int], set[str]] = {}
    for node in state.nodes:
        if node.news and isinstance(node.reason, Instance) and (rule := node.reason.rule).stage is not Stage.DEFINITION:
            points = frozenset(numbers[letter] for letter in node.reason.points if letter in numbers)
            fired.setdefault(points, set()).add((*rule.covers, rule.name)[0])
    table = state.algebra.linear
    return Closure(fired, table.rows.keys() - table.open.keys())
