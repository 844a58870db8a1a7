"""The parts of a figure that a sentence names: ∠ABC, AB, △ABC, arc AB, ABCD, a circle."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from ...coordinates import plane
from ...coordinates.plane import Circle
from .parts import ANGLE, ARC, HEIGHT, POINT, Part, lesser_angle, polygon, ring, segment, share_along
from .scene import Scene

_SIGNS = r"[∠∡△⊙]|\b(?:[Aa]ngle|[Aa]rc|[Ss]ector|[Cc]ircle|circumcircle of|circle through) △?"
_HEIGHT = r"(?:height|altitude|distance)\W+(?:from )?"
_ROUND = re.compile(r"cyclic|on (?:a|one|the) circle")
_STRAIGHT = re.compile(r"collinear|in (?:a )?line|on (?:a|one) line")
_ANY_CIRCLE = re.compile(r"\b(?:circle|semicircle|radius|radii|diameter|circumference)\b")
_ARTICLE = re.compile(r"A (?!is|and|lies|to|on|in|of|are|has|with|onto|over|be)[a-z]{2}")


class Mentions:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        names = "|".join(map(re.escape, sorted({*scene.points, *scene.circles}, key=len, reverse=True))) or "(?!)"
        self._name = re.compile(names)
        self._run = re.compile(rf"({_SIGNS})?(?<![A-Z])((?:{names})+)(?![A-Za-z])")
        self._height = re.compile(rf"{_HEIGHT}({names}) (?:to|onto|over) ((?:{names})+)")

    def points(self, words: str) -> list[str]:
        return [name for found in self._runs(words) for name in self._name.findall(found[2])]

    def parts(self, words: str, known: Sequence[Part] = ()) -> list[Part]:
        """`known` are parts that the sentence is about. They settle which of two angles or arcs it means."""
        scene, parts, loose = self._scene, list[Part](), list[complex]()
        for found in self._runs(words):
            sign, names = (found[1] or "").lower(), self._name.findall(found[2])
            places = [scene.points[name] for name in names if name in scene.points]
            if "circle" in sign or sign == "⊙":
                parts += self._circles(names, places)
            elif len(places) == len(names):
                loose += places * (len(places) == 1)
                parts += self._named(sign, places, known)
        for found in self._height.finditer(words):
            places = [scene.points[name] for name in self._name.findall(found[1] + found[2]) if name in scene.points]
            parts += [Part(HEIGHT, tuple(places))] * (len(set(places)) == len(places) == 3)
        if len(loose) > 2 and _ROUND.search(words):
            parts += self._through(loose[:4])
        elif len(loose) > 2 and _STRAIGHT.search(words):
            parts += self._figure(loose[:3])
        if _ANY_CIRCLE.search(words) and len(scene.circles) == 1 and not any(part.kind == ARC for part in parts):
            parts += self._circles(list(scene.circles), [])
        if _ROUND.search(words):
            parts += [circle for part in parts if len(part.places) == 4 for circle in self._through(part.places)]
        return parts

    def _runs(self, words: str) -> Iterator[re.Match[str]]:
        """Not the article, and not SAS, whatever the points are called."""
        for found in self._run.finditer(words):
            names = self._name.findall(found[2])
            if len(set(names)) == len(names) and not (found.start() == 0 and _ARTICLE.match(words)):
                yield found

    def _named(self, sign: str, places: list[complex], known: Sequence[Part]) -> list[Part]:
        if sign.startswith(("∠", "∡", "angle")) and len(places) in (1, 3):
            vertex = places[len(places) // 2]
            if same := [part for part in known if part.kind == ANGLE and part.places[1] == vertex]:
                if len(places) == 1:
                    return same
                either = Part(ANGLE, tuple(places)), Part(ANGLE, tuple(places[::-1]))
                if any(self._scene.is_same(part, other) for part in same for other in either):
                    return []
            return self._angle(places)
        if sign.startswith(("arc", "sector")) and len(places) in (2, 3):
            return [] if any(part.kind == ARC for part in known) else self._arc(places, sign.startswith("sector"))
        return self._figure(places)

    def _figure(self, places: Sequence[complex]) -> list[Part]:
        slack = self._scene.slack
        if plane.span(places) <= slack:
            return [Part(POINT, (places[0],))]
        a, b = max(combinations(places, 2), key=lambda ends: abs(ends[0] - ends[1]))
        is_straight = all(share_along(place, a, b, slack) is not None for place in places)
        return [segment(a, b) if is_straight else polygon(places)]

    def _angle(self, places: list[complex]) -> list[Part]:
        """One letter stands for the widest angle there."""
        scene, vertex = self._scene, places[len(places) // 2]
        ends = places[::2] if len(places) == 3 else [p for p in scene.seen.values() if scene.is_drawn(vertex, p)]
        ends = [end for end in ends if abs(end - vertex) > scene.slack]
        angles = [lesser_angle(a, vertex, c) for a, c in combinations(ends, 2)]
        proper = [part for part in angles if len(places) == 3 or part.arc.sweep < 179.5]
        return [max(proper, key=lambda part: part.arc.sweep)] if proper else [Part(POINT, (vertex,))]

    def _drawn_circles(self) -> list[Circle]:
        arcs = (stroke.part.arc for stroke in self._scene.strokes if stroke.part.kind == ARC)
        return [Circle(arc.centre, arc.radius) for arc in arcs]

    def _arc(self, places: list[complex], is_sector: bool) -> list[Part]:
        """The lesser arc between two points, or the one through the middle of three."""
        slack = self._scene.slack
        for centre, radius in self._drawn_circles():
            rim = [place for place in places if abs(place - centre) > slack]
            if len(rim) > 1 and all(abs(abs(place - centre) - radius) <= slack for place in rim):
                start, end = rim[0], rim[-1]
                sweep = plane.angle(end, centre, start)
                is_forward = plane.angle(rim[1], centre, start) < sweep if len(rim) == 3 else sweep <= 180
                arc = Part(ARC, (centre, start, end) if is_forward else (centre, end, start))
                return [arc, *[polygon([centre, *arc.trace()])] * is_sector]
        return self._figure(places)

    def _circles(self, names: list[str], places: list[complex]) -> list[Part]:
        """As much of it as is drawn."""
        if len(places) > 2:
            return self._through(places)
        scene = self._scene
        named = scene.circles.get(names[0])
        centres, arcs = [named.centre] if named else places, [s.part for s in scene.strokes if s.part.kind == ARC]
        arcs = [arc for arc in arcs if any(abs(arc.places[0] - centre) <= scene.slack for centre in centres)]
        own = [arc for arc in arcs if not named or abs(arc.arc.radius - named.radius) <= scene.slack]
        return own or [Part(POINT, (centre,)) for centre in centres]

    def _through(self, places: Sequence[complex]) -> list[Part]:
        circle = plane.circle_through(places)
        is_true = circle and all(abs(abs(p - circle.centre) - circle.radius) <= self._scene.slack for p in places)
        return [ring(circle)] if circle and is_true and circle.radius < 2e4 * self._scene.slack else []
