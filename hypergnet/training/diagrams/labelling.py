"""Marks and labels on a painted figure."""

import cmath
import math
import random
from collections.abc import Iterable
from itertools import combinations, pairwise

from formalgeo.coordinates.plane import dot, unit
from formalgeo.readers.picture.maps import Map

from .canvas import LETTER, arc
from .example import Curve, Example, Mark, Meaning, Pixels
from .lettering import a_length, a_sentence, an_angle, faces, typeset
from .painting import Painted, Wedge, is_on_circle, paint_figure


def painted_example(seed: int) -> Example:
    chance = random.Random(seed)
    labeller = _Labeller(paint_figure(chance), chance)
    labeller.mark()
    labeller.label()
    return labeller.canvas.example


def _reach(ink: Pixels, way: complex) -> float:
    """How far the label's box reaches from its middle in this direction."""
    return (abs(way.real) * ink.shape[1] + abs(way.imag) * ink.shape[0]) / 2


class _Labeller:
    def __init__(self, painted: Painted, chance: random.Random) -> None:
        self.painted, self.chance, self.canvas, self.style = painted, chance, painted.canvas, painted.style
        self.face, self.italic = chance.choice(faces()), chance.random() < 0.65
        self.thin = chance.choice((1, max(1, self.style.width - 1), min(2, self.style.width)))
        self.size = LETTER * chance.choice((1, 1, 1, chance.uniform(0.7, 1.7)))  # of the marks
        self.pieces = [(a, b) for line in painted.lines for a, b in pairwise(line) if abs(a - b) > 2 * LETTER]
        points = self.canvas.example.points
        roomy = [place for place in points if sum(abs(place - other) < 1.8 * LETTER for other in points) == 1]
        wedges = [wedge for place in roomy for wedge in painted.wedges(place)]
        self.wedges = [wedge for wedge in wedges if 0.25 < wedge.sweep < 3]
        self.reflex = [wedge for wedge in wedges if 3.3 < wedge.sweep < 6]
        chance.shuffle(self.pieces)
        chance.shuffle(self.wedges)

    def _some(self, often: float, most: int) -> range:
        return range(self.chance.randint(1, most) * (self.chance.random() < often))

    def mark(self) -> None:
        chance = self.chance
        for wedge in [wedge for wedge in self.wedges if abs(wedge.sweep - math.pi / 2) < 0.01][:4]:
            if chance.random() < 0.6:
                self.wedges.remove(wedge)
                self._square(wedge)
        for _, piece in zip(self._some(0.4, 4), self.pieces, strict=False):
            self._ticks(*piece)
        barb = chance.choice((0, self.thin, self.style.width))
        for _, piece in zip(self._some(0.3, 4), self.pieces[::-1], strict=False):
            self._arrows(*piece, barb)
        for _, wedge in zip(self._some(0.3, 4), self.wedges[::-1], strict=False):
            self._arcs(wedge, chance.choice((1, 1, 2, 2, 3, 4)))
            self.wedges.remove(wedge)

    def _square(self, wedge: Wedge) -> None:
        side = self.chance.uniform(0.55, 1.25) * self.size
        path = [wedge.at(side, 0), wedge.at(side * math.sqrt(2)), wedge.at(side, 1)]
        if self.chance.random() < 0.12:
            self._shade([wedge.at(2), *path])
        self.canvas.stroke(path, self.style.accent, self.thin)
        self.canvas.example.marks.append(Mark(Map.SQUARE, 1, wedge.at(side / math.sqrt(2))))

    def _shade(self, path: Curve) -> None:
        share = self.chance.uniform(0.1, 0.5)
        self.canvas.fill(path, tuple(round(255 - (255 - shade) * share) for shade in self.style.accent))

    def _ticks(self, a: complex, b: complex) -> None:
        chance, way = self.chance, unit(b - a)
        count, middle = chance.choice((1, 1, 2, 2, 3, 3, 4)), a + (b - a) * chance.gauss(0.5, 0.03)
        across = way * cmath.rect(chance.uniform(0.3, 0.6) * self.size, chance.choice((1.57, 1.57, 1.57, 1.15)))
        gap = chance.uniform(0.17, 0.3) * LETTER + self.thin
        for step in range(count):
            place = middle + way * gap * (step - (count - 1) / 2)
            self.canvas.stroke([place - across, place + across], self.style.accent, self.thin)
        self.canvas.example.marks.append(Mark(Map.TICK, count, middle))

    def _arrows(self, a: complex, b: complex, barb: int) -> None:
        chance, way = self.chance, unit(b - a) * self.chance.choice((1, -1))
        count, middle = chance.choice((1, 1, 1, 2, 2, 3)), a + (b - a) * chance.uniform(0.3, 0.7)
        size = chance.uniform(*(0.4, 0.7) if barb else (0.6, 1.2)) * self.size
        gap = size * chance.uniform(0.7, 1.05) + barb
        if all(abs(mark.place - middle) > 1.8 * LETTER for mark in self.canvas.example.marks):
            for step in range(count):
                tip = middle + way * (gap * (step - (count - 1) / 2) + size / 2)
                self.canvas.head(tip, way, size, self.style.accent, barb)
            self.canvas.example.marks.append(Mark(Map.ARROW, count, middle))

    def _arcs(self, wedge: Wedge, count: int, radius: float = 0) -> None:
        radius = radius or self.chance.uniform(0.8, 1.7) * self.size / min(1, wedge.sweep) ** 0.5
        gap = self.chance.uniform(0.17, 0.3) * LETTER + self.thin
        if count == 1 and self.chance.random() < 0.15:
            self._shade([wedge.at(3), *arc(wedge.vertex, radius, wedge.start + 0.08, wedge.sweep - 0.16)])
        for step in range(count):
            self.canvas.stroke(arc(wedge.vertex, radius + gap * step, *wedge[1:]), self.style.accent, self.thin)
        self.canvas.example.marks.append(Mark(Map.ARC, count, wedge.at(0.6 * (radius + gap * (count - 1)))))

    def label(self) -> None:
        chance = self.chance
        if chance.random() < 0.75:
            for name, place in self.painted.named.items():
                self._name(name + "'" * (chance.random() < 0.02), place)
        has_arcs, numbered = chance.random() < 0.6, chance.random() < 0.1
        wedges = [*self.reflex[: chance.random() < 0.08], *self.wedges]
        for number, wedge in zip(self._some(0.7, 10 if numbered else 4), wedges, strict=False):
            text = str(number + 1) if numbered else an_angle(chance, math.degrees(wedge.sweep))
            self._angle(text, wedge, (has_arcs and not numbered) or wedge.sweep > math.pi)
        unit_name, turned = chance.choice(("", "", "", " cm", "cm", " m", " in.", " ft")), chance.random() < 0.12
        wholes = [pair for line in self.painted.lines for pair in combinations(line, 2) if pair not in pairwise(line)]
        chance.shuffle(self.pieces)
        for _, piece in zip(self._some(0.7, 5), self.pieces, strict=False):
            self._length(a_length(chance, unit_name), *piece, turned)
        for _ in self._some(0.25 * bool(self.pieces), 2):
            self._span(a_length(chance, unit_name), *chance.choice(wholes or self.pieces))
        for _ in self._some(0.3 * bool(self.painted.circles), 2):
            self._arc_measure()
        for _ in self._some(0.1, 2):
            rows, columns = self.canvas.example.writing.shape
            place = complex(columns / 2, chance.choice((LETTER, 2.6 * LETTER, rows - LETTER, rows - 2.6 * LETTER)))
            self._put(sentence := a_sentence(chance), self._ink(sentence), [place], "", ())

    def _ink(self, text: str, scale: float = 1) -> Pixels:
        return typeset(text, self.face, round(LETTER * scale), self.italic)

    def _put(self, text: str, ink: Pixels, places: Iterable[complex], kind: str, about: Iterable[complex]) -> bool:
        """At the first place that is free, or now and then at one where it touches a stroke."""
        bare = ink[2:-2, 3:-3] if self.chance.random() < 0.15 and min(ink.shape) > 8 else ink
        for place in places:
            if self.canvas.is_free(bare, place) and self.canvas.write(ink, place, self.style.text):
                self.canvas.example.meanings.append(Meaning(text, kind, tuple(about), place))
                return True
        return False

    def _name(self, name: str, place: complex) -> None:
        chance, ink = self.chance, self._ink(name, self.chance.choice((1, 1, 1.1)))
        wedges = sorted(self.painted.wedges(place), key=lambda wedge: -wedge.sweep * chance.uniform(0.7, 1))
        ways = [unit(place - circle.centre) for circle in self.painted.circles if is_on_circle(place, circle)]
        ways += [wedge.at(1, chance.gauss(0.5, 0.1)) - place for wedge in wedges]
        ways += [cmath.rect(1, chance.uniform(0, math.tau)) for _ in range(5)]
        gap = chance.uniform(0.2, 0.7) * LETTER
        places = (place + way * (_reach(ink, way) + gap + more) for way in ways for more in (0, LETTER / 3))
        self._put(name, ink, places, "point", [place])

    def _angle(self, text: str, wedge: Wedge, has_arc: bool) -> None:
        chance, ink = self.chance, self._ink(text, self.chance.choice((1, 1, 0.85)))
        about = wedge.at(LETTER, 0), wedge.vertex, wedge.at(LETTER, 1)
        is_within = has_arc and ink.shape[1] < 2.5 * LETTER and chance.random() < 0.25  # the arc goes round the label
        if has_arc and not is_within:
            self._arcs(wedge, 1)
        first, share = chance.uniform(0.9, 1.8) * LETTER, chance.gauss(0.5, 0.05)
        places = [wedge.at(first + step * LETTER / 3, share) for step in range(6 + ink.shape[1] // 8)]
        roomy = [place for place in places if abs(place - wedge.vertex) * wedge.sweep > 0.9 * LETTER]
        if chance.random() < 0.85 and self._put(text, ink, roomy, "angle", about):
            if is_within:
                radius = max(abs(corner - wedge.vertex) for corner in self.canvas.example.labels[-1]) + 3
                self.canvas.stroke(arc(wedge.vertex, radius, *wedge[1:]), self.style.accent, self.thin)
                self.canvas.example.marks.append(Mark(Map.ARC, 1, wedge.at(0.6 * radius)))
        else:
            self._lead(text, ink, wedge.at(chance.uniform(0.5, 1) * LETTER / min(1, wedge.sweep)), "angle", about)

    def _lead(self, text: str, ink: Pixels, tip: complex, kind: str, about: Iterable[complex]) -> None:
        chance = self.chance
        ways = [cmath.rect(1, chance.uniform(0, math.tau)) for _ in range(6)]
        gap = chance.uniform(1.5, 3.5) * LETTER
        if self._put(text, ink, (tip + way * (gap + _reach(ink, way)) for way in ways), kind, about):
            way = unit(sum(self.canvas.example.labels[-1]) / 4 - tip)
            edge = min(ink.shape[1] / (abs(way.real) + 1e-9), ink.shape[0] / (abs(way.imag) + 1e-9)) / 2
            tail = tip + way * (gap + _reach(ink, way) - edge - chance.uniform(0.15, 0.5) * LETTER)
            bend = (tail + tip) / 2 + (tip - tail) * 1j * chance.choice(
                (0, chance.uniform(-0.8, 0.8), chance.uniform(-0.5, 0.5))
            )
            path = [tail * (1 - t) ** 2 + 2 * bend * t * (1 - t) + tip * t**2 for t in (k / 10 for k in range(11))]
            self.canvas.stroke(path, chance.choice((self.style.text, (90, 90, 90))), 1, pointer=True)
            self._tip(tip, tip - path[-3])

    def _tip(self, tip: complex, way: complex) -> None:
        size, barb = self.chance.uniform(0.35, 0.6) * LETTER, int(self.style.width == 3)
        self.canvas.head(tip, way, size, self.style.text, barb, pointer=True)
        self.canvas.example.tips = [*(self.canvas.example.tips or ()), tip]

    def _outward(self, a: complex, b: complex) -> complex:
        points, side = self.canvas.example.points, unit(b - a) * 1j
        return side if dot(side, (a + b) / 2 - sum(points) / len(points)) > 0 else -side

    def _length(self, text: str, a: complex, b: complex, turned: bool) -> None:
        chance, ink = self.chance, self._ink(text, self.chance.choice((1, 1, 0.9)))
        side, gap = self._outward(a, b) * chance.choice((1, 1, 1, -1)), chance.uniform(0.15, 0.7) * LETTER
        middle = a + (b - a) * chance.gauss(0.5, 0.05)
        if turned and 1.5 * LETTER < ink.shape[1] < abs(b - a) - LETTER:
            place, way = middle + side * (gap + len(ink) / 2), unit(b - a) * (1 if (b - a).real > 0 else -1)
            if self.canvas.is_free(ink[:12, :12], place) and self.canvas.write(ink, place, self.style.text, way):
                self.canvas.example.meanings.append(Meaning(text, "length", (a, b), place))
            return
        places = (middle + way * (_reach(ink, way) + gap + more) for way in (side, -side) for more in (0, LETTER / 2))
        if chance.random() < 0.04 or not self._put(text, ink, places, "length", (a, b)):
            self._lead(text, ink, middle, "length", (a, b))

    def _span(self, text: str, a: complex, b: complex) -> None:
        """A dimension line, with the label in a gap or beside it."""
        chance, ink, way, side = self.chance, self._ink(text), unit(b - a), self._outward(a, b)
        away, is_broken = side * chance.uniform(0.9, 2.4) * LETTER, chance.random() < 0.6
        middle, gap = (a + b) / 2 + away, is_broken * (_reach(ink, way) + 4)
        is_clear = all(self.canvas.is_free(ink[:6, :6], a + (b - a) * step / 12 + away) for step in range(13))
        place = middle + side * (not is_broken) * (_reach(ink, side) + 5)
        if is_clear and abs(b - a) > 2 * gap + 1.5 * LETTER and self._put(text, ink, [place], "length", (a, b)):
            has_bars = chance.random() < 0.6
            for end, sign in ((a, -1), (b, 1)):
                self.canvas.stroke([middle + sign * way * gap, end + away], self.style.text, 1, pointer=True)
                self._tip(end + away, sign * way)
                if has_bars:
                    bar = [end + away * chance.choice((0.25, 0.6)), end + away + side * LETTER / 2]
                    self.canvas.stroke(bar, self.style.text, 1, pointer=True)

    def _arc_measure(self) -> None:
        circle = self.chance.choice(self.painted.circles)
        on = sorted(cmath.phase(p - circle.centre) for p in self.canvas.example.points if is_on_circle(p, circle))
        if len(on) > 1:
            start, end = self.chance.choice(list(pairwise((*on, on[0] + math.tau))))
            text, wedge = an_angle(self.chance, math.degrees(end - start)), Wedge(circle.centre, start, end - start)
            way, ink = wedge.at(1, self.chance.gauss(0.5, 0.08)) - circle.centre, self._ink(text)
            rim = circle.centre + way * circle.radius
            if "°" in text and any(abs(p - rim) < 6 for path in self.canvas.example.arcs for p in path):
                place = rim + way * (_reach(ink, way) + self.chance.uniform(0.2, 0.6) * LETTER)
                self._put(text, ink, [place], "arc", [wedge.at(circle.radius, share) for share in (0, 0.5, 1)])
