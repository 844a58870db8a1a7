"""Pixels to text, by the models that come with RapidOCR."""

import math
import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from .networks import session_of
from .pixels import Floats, Pixels

Spellings = dict[str, float]  # each with its cost, which is minus the logarithm of how likely it is
_HEIGHT = 48
_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 .+-()°√π'=/²?∠αβγθφ"
_TWINS = dict(zip("−–—º˚′’,·×Χχ〇○ОоΟοΑΒΕΚΜΝΡΤΖАВЕКМНРСТХхуν", "---°°''..xXxOOOoOoABEKMNPTZABEKMHPCTXxyv", strict=True))
_BEAM = 24


def model_file(task: str) -> Path:
    """It is named, so that RapidOCR never looks for one to download."""
    package = find_spec("rapidocr")
    if not (package and package.origin):
        raise ModuleNotFoundError(name="rapidocr")
    return Path(package.origin).with_name("models") / f"PP-OCRv6_{task}_small.onnx"


@cache
def recogniser() -> tuple[Any, list[int], Floats]:
    """The model, those of its characters that a label can have, and which one of the alphabet each is."""
    session = session_of(model_file("rec"))
    characters = ["", *session.get_modelmeta().custom_metadata_map["character"].split("\n"), " "]
    characters = [c for place, c in enumerate(characters) if c or not place]
    plain = [_TWINS.get(c) or (c if c in _ALPHABET else unicodedata.normalize("NFKC", c)) for c in characters]
    known = ["", *_ALPHABET]
    used = [place for place, character in enumerate(plain) if character in known]
    return session, used, np.eye(len(known), dtype=np.float32)[[known.index(plain[place]) for place in used]]


def spellings_of(line: Pixels) -> Spellings:
    """The likeliest readings of one line of grey pixels."""
    session, used, folding = recogniser()
    width = min(max(8, round(line.shape[1] * _HEIGHT / line.shape[0])), 30 * _HEIGHT)
    scaled = cv2.resize(line, (width, _HEIGHT), interpolation=cv2.INTER_AREA) / np.float32(127.5) - 1
    padded = np.pad(scaled, ((0, 0), (0, max(8, 64 - width))))
    odds = session.run(None, {"x": np.repeat(padded[None, None], 3, axis=1)})[0][0][:, used] @ folding
    found: dict[str, float] = {}
    for text, chance in _searched(odds).items():
        found[text.strip()] = found.get(text.strip(), 0) + chance
    return {text: -math.log(chance) for text, chance in found.items() if text and chance > 0}


def _searched(odds: Floats) -> dict[str, float]:
    """Beam search for CTC. Each text has the chance of its ending in a blank, and in its last character."""
    beams = {"": (1.0, 0.0)}
    for column in odds:
        likely = [(_ALPHABET[k], float(column[k + 1])) for k in np.argsort(-column[1:])[:6] if column[k + 1] > 1e-4]
        grown: dict[str, list[float]] = {}
        for text, (blank, last) in beams.items():
            grown.setdefault(text, [0, 0])[0] += (blank + last) * float(column[0])
            for character, chance in likely:
                repeats = text.endswith(character)
                grown[text][1] += last * chance * repeats
                grown.setdefault(text + character, [0, 0])[1] += (blank + last * (not repeats)) * chance
        best = sorted(grown.items(), key=lambda item: -sum(item[1]))[:_BEAM]
        beams = {text: (blank, last) for text, (blank, last) in best}
    return {text: sum(chances) for text, chances in beams.items()}
