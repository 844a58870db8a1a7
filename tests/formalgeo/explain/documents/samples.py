from functools import cache

import formalgeo
from formalgeo.explain.documents.handout import Handout
from formalgeo.explain.prose import Line, Link, Prose
from tests.conftest import example

HOSTILE = "</title><script>alert(1)</script> $\\input{x}_*& [a](b) 三"
HERON = "16·area(△ABC)² = (AB + BC + CA)·(BC + CA − AB)·(AB + CA − BC)·(AB + BC − CA)"
PROBLEMS = {
    "figure": example("kite_area") | {"id": HOSTILE},
    "words": {
        "id": "parts",
        "text": r"In $\triangle ABC$, AB = 25, AC = 17, altitude AD = $\frac{30}{2}$. (a) Find BD. (b) Find BC.",
    },
    "clauses": {
        "id": "orthic",
        "text": "a b c = triangle a b c; d = foot d a b c; e = foot e b c a ? cyclic a b d e",
    },
}


@cache
def shown(kind):
    return formalgeo.present(PROBLEMS[kind])


def long_proof(steps=40):
    """Its words are fixed here, so that no writer's wording matters."""
    links = (Link("∠ABC = 90° − ∠BCH", "HC ⊥ AB"), Link("= (∠A + ∠B)/2", "", (1,)))
    lines = [Line(1, "AB = 3√2", "given", (), (), "")]
    for number in range(2, steps + 1):
        statement = HERON if number % 7 == 0 else f"x = {number}/11"
        premises = tuple(sorted({1, number // 2, number - 1}))
        givens = (f"CD = {number % 3}",) * (number % 4 == 0)
        lines.append(Line(number, statement, f"reason{number}end", premises, (), "", links * (number % 5 == 0), givens))
    return Prose("Find x.", lines, "So x = 99.")


def long_handout(layout="textbook", steps=40):
    real = shown("figure")
    return Handout.of(real.result, long_proof(steps), real.figures, layout)
