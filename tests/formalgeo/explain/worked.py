"""Reads a school proof's working from its text, and measures it on coordinates. It shares nothing with the writer."""

import cmath
import math
import re

_POWERS = str.maketrans({"²": "**2", "³": "**3", "−": "-", "×": "*", "·": "*", "½": "(1/2)", "π": " pi ", "°": ""})
_FUNCTIONS = {
    "sin": lambda x: math.sin(math.radians(x)),
    "cos": lambda x: math.cos(math.radians(x)),
    "tan": lambda x: math.tan(math.radians(x)),
    "arcsin": lambda x: math.degrees(math.asin(x)),
    "arccos": lambda x: math.degrees(math.acos(x)),
    "arctan": lambda x: math.degrees(math.atan(x)),
    "sqrt": math.sqrt,
    "pi": math.pi,
}


class Reader:
    def __init__(self, at, variables):
        self.at, self.letters = at, dict(variables)

    def misses(self, lines):
        """For each equation that can be measured: its text, and by what share it misses, beyond any rounding."""
        supposed = set()
        for line in lines:
            if line.statement.startswith("If ") or (supposed & set(line.premises) and "case" not in line.reason):
                supposed.add(line.number)
                continue
            for text in (line.statement, *(link.statement for link in line.links)):
                for clause in re.split(r", so |, and | and |, ", text.removeprefix("Let ")):
                    if " or " not in clause and (miss := self._miss(clause)) is not None:
                        yield clause, miss

    def _miss(self, clause):
        members = re.split(" [=≈] ", re.sub(r" (mm|cm|m|km|in|ft)²?$", "", clause))
        values = [value for member in members if (value := self._value(member)) is not None]
        for member in members:
            if re.fullmatch("[a-z]", member) and values:
                self.letters.setdefault(member, values[0])
        if len(values) < 2:
            return None
        return (max(values) - min(values)) / max(1.0, *map(abs, values)) - 5e-3 * ("≈" in clause)

    def _value(self, text):
        text = re.sub(r"([Aa]rea|[Pp]erimeter) of △?([A-Z]{3,})\b", lambda m: f"({self._polygon(m[1], m[2])})", text)
        text = re.sub(r"(reflex )?∠([A-Z]{3})", lambda m: f"({self._angle(m[2], m[1])})", text)
        text = re.sub(
            r"(?<!arc )(?<![A-Z])([A-Z])([A-Z])(?![A-Z])", lambda m: f"({abs(self.at[m[1]] - self.at[m[2]])})", text
        )
        text = re.sub(r"√([0-9.]+)", r"√(\1)", text.translate(_POWERS)).replace("√", " sqrt")
        text = re.sub(r"(sin|cos|tan) ([0-9.]+)", r"\1(\2)", text)
        tokens = re.findall(r"[0-9.]+(?:e-[0-9]+)?|[a-z]+|\*\*|\S", text)
        if not all(t in _FUNCTIONS or t in self.letters or re.fullmatch(r"[-+*/()0-9.e]+", t) for t in tokens):
            return None
        formula = ""
        for before, token in zip(["(", *tokens], tokens, strict=False):
            ends = before == ")" or before == "pi" or before in self.letters or before[0].isdigit()
            formula += "*" * (ends and (token == "(" or token[0].isalnum())) + token
        return eval(formula, {**_FUNCTIONS, **self.letters})

    def _angle(self, name, reflex):
        a, vertex, b = (self.at[point] for point in name)
        size = abs(math.degrees(cmath.phase((a - vertex) / (b - vertex))))
        return 360 - size if reflex else size

    def _polygon(self, measure, name):
        sides = [(self.at[a], self.at[b]) for a, b in zip(name, name[1:] + name[0], strict=True)]
        area = abs(sum((a.conjugate() * b).imag for a, b in sides)) / 2
        return area if measure.lower() == "area" else sum(abs(a - b) for a, b in sides)
