"""What the labels and marks say, for one choice of their meanings."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from ...figure.faces import Boundary
from .choices import Choice
from .maps import Map
from .marks import unlikeness
from .naming import Naming
from .owners import ANGLE, ARC, LINE, POINT, Owner
from .spelling import NUMERAL, stated, without_unit
from .transcribing import Label

_MARKS = {Map.SQUARE: "right-angle mark", Map.TICK: "tick marks", Map.ARROW: "arrows", Map.ARC: "angle marks"}
_STRAIGHT = math.radians(184)


class Statements:
    def __init__(
        self, naming: Naming, choices: Sequence[Choice], labels: Sequence[Label], figure: Sequence[Boundary]
    ) -> None:
        self.naming, self.choices, self.figure = naming, choices, figure
        self.names = dict(naming.primed)
        self.meanings = [""] * len(choices)
        self.clauses: dict[str, str] = {}
        texts = [choice.text for choice in choices]
        # The space in "3 m" is easily lost, so one that is seen, or a decimal, speaks for all.
        self.metres = any(re.search(r"(?: |\.[0-9]+)m²?$", text) for text in texts)
        self.unknown = next(letter for letter in "xyzwuvtqpn" if letter not in "".join(texts))
        for index, (choice, label) in enumerate(zip(choices, labels, strict=False)):
            self.meanings[index] = self._of_label(choice, label)
        self._of_marks()

    def _say(self, clause: str, choice: Choice) -> str:
        self.clauses.setdefault(clause, _MARKS[choice.mark] if choice.mark else choice.text)
        return clause

    def term(self, owner: Owner) -> str:
        if owner.kind == ANGLE:
            return "reflex " * (owner.sweep > math.pi) + f"∠{self.naming.angle(owner.points)}"
        ends = "".join(sorted(self.naming.spelt((owner.points[0], owner.points[-1]))))
        if owner.kind != ARC:
            return ends
        arc = f"arc {self.naming.spelt((*owner.points[:2], owner.points[-1]))}" if owner.points[2:] else f"arc {ends}"
        arc = "major " * (owner.sweep > _STRAIGHT and not owner.points[2:]) + arc
        return arc + f" of circle {self.naming.circles[owner.circle].name}" * (len(self.naming.circles) > 1)

    def _of_label(self, choice: Choice, label: Label) -> str:
        text, owner = choice.text.replace("?", self.unknown), choice.owner
        if not owner:
            return self._say(said, choice) if text and (said := self._caption(text, label)) else ""
        if owner.kind == POINT:
            return f"point {text}"
        if owner.kind == LINE or (owner.kind == ANGLE and NUMERAL.fullmatch(text)):
            self.names[text] = self.naming.angle(owner.points) if owner.kind == ANGLE else self.term(owner)
            return f"{'line ' if owner.kind == LINE else '∠'}{text} is {self.term(owner)}"
        amounts = (stated(part, self.metres) for part in text.split("="))
        return self._say(" = ".join((self.term(owner), *amounts)), choice)

    def _caption(self, text: str, label: Label) -> str:
        """A lone A is an area, and is that of the polygon that is nearest."""
        subject, _, amount = text.partition("=")
        if len(subject) > 1:
            return f"{subject} = {stated(amount, self.metres)}"
        polygons = [self.corners(boundary) for boundary in self.figure if not any(edge.circle for edge in boundary)]
        if subject != "A" or not polygons or not without_unit(amount)[1].startswith("square"):
            return ""
        polygon = min(polygons, key=lambda p: abs(sum(map(self.naming.at.__getitem__, p)) / len(p) - label.box.centre))
        return f"the area of {polygon} = {stated(amount)}"

    def corners(self, boundary: Boundary) -> str:
        cycle, lines = "".join(edge.start for edge in boundary), self.naming.sketch().segments
        trios = ((cycle[k - 1], cycle[k], cycle[(k + 1) % len(cycle)]) for k in range(len(cycle)))
        return "".join(trio[1] for trio in trios if not any(set(trio) <= set(line) for line in lines))

    def _of_marks(self) -> None:
        groups: list[list[int]] = []
        for index, choice in enumerate(self.choices):
            if choice.owner and choice.mark == Map.SQUARE:
                a, b, c = self.naming.angle(choice.owner.points)
                self.meanings[index] = self._say(f"{a}{b} ⊥ {b}{c}", choice)
            elif choice.owner and choice.mark:
                group = next((g for g in groups if all(self._match(choice, self.choices[other]) for other in g)), None)
                groups.append([index]) if group is None else group.append(index)
        for group in groups:
            owners = [owner for index in group if (owner := self.choices[index].owner)]
            clauses = ", ".join(self._say(clause, self.choices[group[0]]) for clause in self._alike(owners))
            for index in group:
                self.meanings[index] = clauses

    def _match(self, first: Choice, second: Choice) -> bool:
        """Many books draw one arc in every angle that has a label, and one arrow on lines of any direction."""
        if not (first.owner and second.owner and (first.mark, first.strokes) == (second.mark, second.strokes)):
            return False
        apart = unlikeness(first.owner, second.owner, self.naming.drawing)
        if (first.mark, first.strokes) == (Map.ARC, 1):
            measured = {c.owner for c in self.choices if c.text and not NUMERAL.fullmatch(c.text)}
            return apart < (1.3, 0.5, 0)[len({first.owner, second.owner} & measured)]
        return apart < (1 if first.mark == Map.ARROW else 2)

    def _alike(self, owners: list[Owner]) -> Iterator[str]:
        terms = sorted(set(map(self.term, owners)))
        if owners[0].kind == LINE:
            yield from (f"{first} ∥ {second}" for first, second in combinations(terms, 2))
        elif terms[1:]:
            yield (" ≅ " if owners[0].kind == ARC else " = ").join(terms)


def path_along(owner: Owner, naming: Naming) -> list[complex]:
    """What an overlay draws to show it."""
    places = [naming.drawing.points[point] for point in owner.points]
    if owner.kind == ARC:
        ring = naming.drawing.rings[owner.circle]
        return [ring.at(ring.turn(places[0]) + owner.sweep * step / 24) for step in range(25)]
    if owner.kind == ANGLE:
        return [places[1] + (place - places[1]) * min(1, 22 / (abs(place - places[1]) or 1)) for place in places]
    return places
