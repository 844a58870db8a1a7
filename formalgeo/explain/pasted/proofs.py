"""The lines of a proof, with the text's own names."""

import re

from ...constructions.setting import DrawnSetting
from ...coordinates.placement import Placement
from ...givens.setting import Setting
from ...language.ordinary import shown
from ...meaning.bridge.setting import Bridged
from ...proof.record import Result
from ..prose import Line, Link
from ..textbook.lines import proof_lines
from ..textbook.notes import Note


def crossings_in(bridged: Bridged, result: Result) -> str:
    """The letters that the proof has for places where strokes cross."""
    spoken = "".join(step.points + _points_of(step.conclusion) for step in result.steps)
    spoken += "".join(map(_points_of, result.constructions))
    return "".join(p for p in bridged.placement.at if p in spoken and p not in bridged.letters.points.values())


def _points_of(text: str) -> str:
    return "".join(re.findall(r"\(([^a-z()]+)\)", text))


def _unnamed_circles(bridged: Bridged) -> dict[str, str]:
    """What to call each circle that the text has no name for, by its letter in the rules."""
    description, sizes = bridged.instance.description, bridged.instance.circles
    called = {name: f"the circle with centre {centre}" for name, centre in description.circles}
    by_size = sorted(called, key=lambda name: sizes[name].radius)
    if len(set(called.values())) == 1 and len(called) in (2, 3):
        words = ("inner", *["middle"] * (len(called) - 2), "outer")
        called = {name: f"the {word} circle" for name, word in zip(by_size, words, strict=True)}
    return {bridged.letters.circles[name]: said for name, said in called.items() if name in description.hidden}


def lines_by_rules(bridged: Bridged, setting: Setting, result: Result, text: str = "") -> list[Line]:
    crossings, notes = crossings_in(bridged, result), bridged.tracing.notes if bridged.tracing else ()
    named = [
        Note("Let " + note.replace(" names ", " be ", 1), points=note[0]) for note in notes if note[0] in crossings
    ]
    reasons = {
        setting.names.statement(bridged.givens[text]): given.reason
        for text, source in bridged.sources.items()
        if (given := bridged.stated.get(source)) and given.reason
    }
    drawn = setting.diagram if isinstance(setting, DrawnSetting) else bridged.placement
    figure = Placement(setting.figure, drawn.at, drawn.circles, bridged.placement.variables)

    circles = _unnamed_circles(bridged)

    def restored(words: str) -> str:
        return shown(bridged.letters.restored(re.sub("⊙(.)", lambda found: circles.get(found[1], found[0]), words)))

    lines = [
        line._replace(
            statement=restored(line.statement),
            reason=restored(line.reason),
            links=tuple(Link(restored(link.statement), restored(link.reason), link.premises) for link in line.links),
            givens=tuple(map(restored, line.givens)),
        )
        for line in proof_lines(setting, result, figure, text, bridged.instance.description.unit, named, reasons)
    ]
    if bridged.ending:
        lines.append(Line(len(lines) + 1, bridged.ending.statement, bridged.ending.reason, (len(lines),), (), ""))
    return lines
