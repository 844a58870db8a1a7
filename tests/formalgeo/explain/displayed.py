"""Reads what a proof displays, as a person would, and measures it on the figure. It shares nothing with the writer."""

import cmath
import math
import re
from fractions import Fraction

POINT = r"[A-Z](?:_[a-z]+)?[₀-₉]*′*"
POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
CLOSE = 1e-6


class Figure:
    def __init__(self, at):
        self.at, self.size = at, max(abs(a - b) for a in at.values() for b in at.values())

    def places(self, text):
        return [self.at[name] for name in re.findall(POINT, text)]

    def angle(self, side):
        total = 0.0
        for sign, term in re.findall(r"(^|[+−]) ?([^+−]+)", side):
            count, mark, named = (*re.split("([∡∠])", term.strip()), "", "")[:3]
            sign = -1 if sign == "−" else 1
            if not named:
                total += sign * float(Fraction(count.strip("()°")))
                continue
            places = self.places(named)
            a, b, c, d = places if len(places) == 4 else (places[1], places[0], places[1], places[2])
            turn = math.degrees(cmath.phase((d - c) / (b - a)))
            total += sign * int(count or 1) * (abs(turn) if mark == "∠" else turn)
        return total

    def length(self, side):
        def measured(found):
            a, b = self.places(found[0])
            return f"({abs(a - b) / self.size:.17f})"

        formula = re.sub(POINT * 2, measured, side).replace("·", "*").replace("−", "-")
        formula = re.sub("[⁰¹²³⁴-⁹]+", lambda found: "**" + found[0].translate(POWERS), formula)
        formula = re.sub(r"(?<=[0-9)])\(", "*(", formula)
        assert re.fullmatch(r"[0-9.()*/+ -]+", formula), side
        return eval(formula)

    def is_true(self, said):
        """None for words that claim nothing which can be measured."""
        if said.startswith("Let ") or said.endswith(" is common"):
            return None
        said = said.split(", with ")[-1].replace("'", "′")
        if " = " in said and "∠" in said:
            first, *others = map(self.angle, said.split(" = "))
            return all(abs(first - other) < 1e-4 for other in others)
        if " = " in said and ("∡" in said or "°" in said):
            first, *others = map(self.angle, said.split(" = "))
            return all(abs(math.remainder(first - other, 180)) < 1e-4 for other in others)
        if " = " in said:
            first, *others = map(self.length, said.split(" = "))
            return all(math.isclose(first, other, rel_tol=CLOSE, abs_tol=1e-12) for other in others)
        for words, misses in MISSES.items():
            if words in said:
                return all(abs(miss) < CLOSE for miss in misses(*(p / self.size for p in self.places(said))))
        return None


def shape(a, b, c, p, q, r):
    return [abs(a - b) * abs(q - r) - abs(b - c) * abs(p - q), abs(a - b) * abs(p - r) - abs(a - c) * abs(p - q)]


MISSES = {
    " ∥ ": lambda a, b, c, d: [((a - b) / (c - d)).imag],
    " ⊥ ": lambda a, b, c, d: [((a - b) / (c - d)).real],
    " ∼ ": shape,
    " ≅ ": lambda a, b, c, p, q, r: [*shape(a, b, c, p, q, r), abs(a - b) - abs(p - q)],
    "are collinear": lambda a, b, *rest: [((c - a) * (b - a).conjugate()).imag for c in rest],
    "are concyclic": lambda a, b, c, *rest: [((a - c) * (b - d) * ((b - c) * (a - d)).conjugate()).imag for d in rest],
    "are one point": lambda a, b: [a - b],
    "is the midpoint of": lambda m, a, b: [2 * m - a - b],
    "is the circumcentre of": lambda o, a, *rest: [abs(o - a) - abs(o - b) for b in rest],
    "is equilateral": lambda a, b, c: [abs(a - b) - abs(b - c), abs(a - b) - abs(a - c)],
}


def chains(line):
    """Each whole chain of equalities under a line."""
    found = []
    for link in line.links:
        if link.statement.startswith("="):
            found[-1] += " " + link.statement
        else:
            found.append(link.statement)
    return found


def claims_in(reason):
    """The equations that a reason states on its way."""
    segment = POINT * 2
    return re.findall(
        rf"{segment} [∥⊥] {segment}|△{POINT * 3} [∼≅] △{POINT * 3}|(?:^|(?<=as ))[^a-z:,]+ = [^a-z:,(]+(?=:|$| and )",
        reason,
    )


def faults(lines, figure):
    """All that is displayed and is not so in the figure, or cannot be read."""
    for line in lines:
        for said in (line.statement, *chains(line)):
            if not (figure.is_true(said) or said.startswith("Let ") or said.endswith(" is common")):
                yield said
        for reason in (line.reason, *(link.reason for link in line.links)):
            yield from (said for said in claims_in(reason) if not figure.is_true(said))
