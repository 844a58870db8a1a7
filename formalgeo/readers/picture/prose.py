"""The problem's words in a screenshot, parted from its diagram."""

import re
from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np

from ...coordinates.plane import cross, unit
from ...language.deadline import check_time
from .ocr import model_file
from .pixels import Pixels

_WORD = re.compile(r"\b(?!(?:cm|mm|km|in|ft|yd|mi|units?)\b)(?:[A-Z]?[a-z]{2,}|[A-Z][a-z])\b")
_CHOICE = re.compile(r"\(?[A-Ea-e][.)]\s*\S")
_LONGEST = 1100  # pixels, at which the lines are looked for


class Line(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def corners(self) -> tuple[complex, ...]:
        left, top, right, bottom, _ = self
        return complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR  # it is slow to import, and a bare diagram does without it

    settings = {"Global.use_cls": False, "Global.log_level": "error", "Global.max_side_len": 2400}
    settings |= {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
    settings |= {f"{task}.model_path": str(model_file(task.lower())) for task in ("Det", "Rec")}
    return RapidOCR(params=settings | {"Det.limit_type": "max", "Det.limit_side_len": _LONGEST})


def prose_in(pixels: Pixels) -> list[Line]:
    """In reading order: the lines that have words, and those that carry them on."""
    check_time()
    found = _engine()(np.ascontiguousarray(pixels[..., ::-1]))
    boxes = zip(found.boxes, found.txts, strict=True) if getattr(found, "txts", None) else ()
    lines = [Line._make((*box.min(0).tolist(), *box.max(0).tolist(), text)) for box, text in boxes]
    prose = [line for line in lines if len(_WORD.findall(line.text)) > (not line.text.rstrip().endswith((".", "?")))]
    prose += [
        line for line in lines if line not in prose and (_CHOICE.match(line.text) or line.text.startswith("Find"))
    ]
    for line in prose:
        prose += [other for other in lines if other not in prose and _carries_on(other, line)]
    edges = [complex(*(box[1] - box[0])) for box in found.boxes] if prose else [1]
    return _in_order(prose, max(edges, key=abs))


def _in_order(lines: list[Line], way: complex) -> list[Line]:
    """`way` is that in which they run, which in a photograph is not quite level."""

    def depth(line: Line) -> float:
        return cross(unit(way), sum(line.corners()) / 4)

    rows: list[list[Line]] = []
    for line in sorted(lines, key=depth):
        is_level = rows and depth(line) - depth(rows[-1][0]) < min(each.height for each in lines) / 2
        rows[-1].append(line) if is_level else rows.append([line])
    return [line for row in rows for line in sorted(row)]


def _carries_on(line: Line, other: Line) -> bool:
    height = min(line.height, other.height)
    is_level = abs(line.top + line.bottom - other.top - other.bottom) < height
    if is_level:
        return max(line.left - other.right, other.left - line.right) < 0.8 * height
    is_next = max(line.top - other.bottom, other.top - line.bottom) < 0.8 * height
    return is_next and abs(line.left - other.left) < height and bool(re.search(r"[.?,=]$|=|[a-z]{3}", line.text))


def text_of(lines: list[Line]) -> str:
    """A choice begins a line, and other lines run on."""
    text = "".join(("\n" if _CHOICE.match(line.text) else " ") + line.text.strip() for line in lines).strip()
    text = re.sub(r"(?:(?<=[\sm(])|^)(?<![0-9A-Z)] )[/<] ?(?=(?:[A-Z]{3}|[A-Z])\b)", "∠", text)
    return re.sub(r"(?<=[0-9])[º˚]", "°", text)


def without(lines: list[Line], pixels: Pixels) -> Pixels:
    """With paper in their place."""
    bare = pixels.copy()
    for left, top, right, bottom, _ in lines:
        window = bare[max(0, round(top) - 1) : round(bottom) + 2, max(0, round(left) - 1) : round(right) + 2]
        size = round(bottom - top) | 1
        window[:] = cv2.medianBlur(cv2.dilate(window, np.ones((size // 3 + 1,) * 2, np.uint8)), min(size, 99))
    return bare
