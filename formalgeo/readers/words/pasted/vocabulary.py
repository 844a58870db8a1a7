"""Importing this fills the grammar and the tables of senses."""
# ruff: noqa: F401

from . import formulas, values
from .grammar import clauses, links, names, phrases, questions
from .senses import (
    angles,
    arcs,
    bisectors,
    cevians,
    changes,
    circles,
    comparisons,
    composing,
    denials,
    dividing,
    enclosing,
    extremes,
    graphs,
    incircles,
    inscribing,
    landmarks,
    lines,
    measures,
    meetings,
    motions,
    polygon_parts,
    positions,
    predicates,
    regions,
    relations,
    settling,
    shapes,
    subtending,
    tangents,
)
