"""A picture's file to its likeliest readings."""

import math
import re
from collections.abc import Iterator, Sequence

import cv2

from ...language.picture import Overlay, Tag
from ..shown import FIGURE, Shown
from .boxes import Box
from .choices import FARTHEST, Choice, Chosen, likeliest
from .corrections import Correction, corrected, without_removed
from .labels import has_writing
from .maps import LETTER
from .marks import marks_in
from .naming import Naming
from .networks import Networks
from .owners import POINT
from .pixels import pixels_of
from .prose import Line, prose_in, text_of, without
from .regions import regions_of
from .sight import sight_of
from .statements import Statements, path_along
from .view import view_of


class Scan:
    """A picture that has been looked at. Its places are the pixels of the upright picture."""

    def __init__(self, content: bytes, networks: Networks, corrections: Sequence[Correction] = ()) -> None:
        pixels, self._shrunk = pixels_of(content)
        self.size = complex(pixels.shape[1], pixels.shape[0]) / self._shrunk
        self.jpeg = cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()
        self._networks, self._prose = networks, list[Line]()
        view = view_of(pixels, networks.diagram)
        if has_writing(view):
            self._prose = prose_in(pixels)
            view = view_of(without(self._prose, pixels), networks.diagram) if self._prose else view
        self.text = text_of(self._prose)
        in_view = [each._replace(at=view.from_source(each.at * self._shrunk)) for each in corrections]
        self._sight = corrected(sight_of(view), in_view)
        self.writing = " ".join(next(iter(label.spellings), label.text) for label in self._sight.labels)
        drawing = self._sight.around.drawing
        self.has_diagram = bool(drawing.rings or any(drawing.strokes_at(p) > 1 for p in range(len(drawing.points))))
        self.has_diagram |= any(len(line) > 2 for line in drawing.lines) and bool(self._sight.labels)
        self._marks = without_removed(marks_in(view, drawing), in_view)
        self._regions = regions_of(view, drawing)

    def readings(self, text: str) -> Iterator[Shown]:
        """The likeliest first. The text says which letters are to be expected."""
        mentioned = set(re.findall(r"[A-Z](?![a-z])|(?<![A-Za-z'\\])[b-z](?![A-Za-z]| ?(?:∠|\\))", text))
        mentioned |= {f"∠{number}" for number in re.findall(r"(?:∠|angle) ?([0-9]+)", text)}
        chosen = likeliest(self._sight, self._marks, self._networks.owners, mentioned)
        for each in chosen:
            if each.cost < chosen[0].cost + FARTHEST:
                yield self._shown(each._replace(cost=each.cost - chosen[0].cost), text)

    def _shown(self, chosen: Chosen, text: str) -> Shown:
        labels, drawing = self._sight.labels, self._sight.around.drawing
        written = {c.owner.points[0]: c.text for c in chosen.choices if c.owner and c.owner.kind == POINT}
        naming = Naming(drawing, written, text)
        regions = {name: naming.boundaries(sides) for name, sides in self._regions.items()}
        said = Statements(naming, chosen.choices, labels, regions[FIGURE])
        tangents = {f"{line} is tangent to circle {name}": f"line {line}" for line, name in naming.tangents()}
        unread = [label.text for label, meaning in zip(labels, said.meanings, strict=False) if not meaning]
        notes = [*naming.notes, *(f'made nothing of the label "{text}" in the picture' for text in unread)]
        overlay = self._overlay(naming, chosen.choices, said.meanings)
        return Shown(naming.sketch(), said.clauses | tangents, said.names, regions, tuple(notes), overlay, chosen.cost)

    def _placed(self, places: Sequence[complex]) -> tuple[complex, ...]:
        return tuple(complex(self._sight.view.in_source(place) + 0.5 + 0.5j) / self._shrunk for place in places)

    def prose_overlay(self) -> Overlay:
        return Overlay((), (), (), tuple(tuple(c / self._shrunk for c in line.corners()) for line in self._prose))

    def _overlay(self, naming: Naming, choices: Sequence[Choice], meanings: Sequence[str]) -> Overlay:
        drawing, labels, written = naming.drawing, self._sight.labels, set(naming.written.values())
        paths = [[drawing.points[point] for point in line] for line in drawing.lines]
        for ring in drawing.rings:
            turns = [step * math.tau / len(ring.drawn) for step in range(len(ring.drawn) + 1)]
            runs = re.finditer("1{2,}", "".join(str(int(drawn)) for drawn in (*ring.drawn, ring.drawn[0])))
            paths += [[ring.at(turn) for turn in turns[slice(*run.span())]] for run in runs]
        boxes = [label.box for label in labels] + [Box(mark.place, 0.45 * LETTER * (1 + 1j)) for mark in self._marks]
        texts = [choice.text or label.text or "?" for choice, label in zip(choices, labels, strict=False)]
        tags = [
            Tag(
                self._placed(box.corners()), text, meaning, self._placed(path_along(c.owner, naming) if c.owner else ())
            )
            for box, text, meaning, c in zip(boxes, texts + [""] * len(self._marks), meanings, choices, strict=True)
            if text or meaning
        ]
        points = tuple((name, self._placed([at])[0], name in written) for name, at in naming.at.items())
        return self.prose_overlay()._replace(points=points, strokes=tuple(map(self._placed, paths)), tags=tuple(tags))
