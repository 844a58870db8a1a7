"""Solve Geometry3K from its pictures and its text, with no logic forms and no choices."""

import argparse
import json
import statistics
import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from formalgeo import solve
from formalgeo.datasets.keys import key_of
from formalgeo.readers.picture.pixels import darkest, pixels_of
from formalgeo.runs.workers import Cluster, map_all

_ALIKE = 0.9  # the correlation of two small copies, above which they are taken for one diagram


class Outcome(NamedTuple):
    id: int
    image: str
    mark: str
    seconds: float
    record: dict


def lines_of(file: Path) -> list[dict]:
    return [json.loads(line) for line in file.read_text().splitlines()]


def as_changed(content: bytes, change: str, seed: int) -> bytes:
    """In grey, or as a photograph: turned, skewed, unevenly lit, blurred, grainy and compressed."""
    if not change:
        return content
    pixels, chance = pixels_of(content)[0], np.random.default_rng(seed)
    if change == "grey":
        return cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))[1].tobytes()
    pixels = cv2.copyMakeBorder(pixels, *[40] * 4, cv2.BORDER_CONSTANT, value=np.median(pixels, (0, 1)).tolist())
    size = np.array(pixels.shape[1::-1])
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    turned = cv2.transform(corners[None], cv2.getRotationMatrix2D(size / 2, chance.uniform(-3, 3), 1))[0]
    moved = 2 * (turned + chance.uniform(-0.015, 0.015, (4, 2)) * size)
    matrix = cv2.getPerspectiveTransform(np.float32(corners), np.float32(moved))
    photo = cv2.warpPerspective(pixels, matrix, 2 * size, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    photo = (
        cv2.GaussianBlur(40 + 0.84 * photo, (0, 0), 1.6)
        * cv2.resize(chance.uniform(0.68, 0.95, (2, 2)), 2 * size)[..., None]
    )
    photo = photo * (1, 0.98, 0.92) + chance.normal(0, 5, (*photo.shape[:2], 1))
    return cv2.imencode(".jpg", photo.clip(0, 255).astype(np.uint8)[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 70])[
        1
    ].tobytes()


def attempt(options: argparse.Namespace, entry: dict) -> Outcome:
    cv2.setNumThreads(1)
    content = as_changed((options.folder / entry["image"]).read_bytes(), options.change, entry["id"])
    started = time.perf_counter()
    problem = {"text": entry["problem_text"], "image": None if options.no_picture else content}
    result = solve(problem, lenient=options.lenient, timeout=options.timeout)
    seconds = time.perf_counter() - started
    record = {key: getattr(result, key) for key in ("status", "value", "message", "warnings")}
    return Outcome(entry["id"], entry["image"], key_of(entry).mark(result), seconds, record)


def thumbnail(file: Path) -> np.ndarray:
    ink = 255 - darkest(pixels_of(file.read_bytes())[0])
    left, top, width, height = cv2.boundingRect((ink > 100).astype(np.uint8))
    small = cv2.resize(ink[top : top + height, left : left + width], (32, 32), interpolation=cv2.INTER_AREA).ravel()
    return (small - small.mean()) / np.linalg.norm(small - small.mean())


def report(title: str, outcomes: list[Outcome]) -> None:
    marks = Counter(outcome.mark for outcome in outcomes)
    shares = ", ".join(f"{mark} {marks[mark]} ({marks[mark] / len(outcomes):.1%})" for mark in sorted(marks))
    print(f"{title}: {len(outcomes)} problems; {shares}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="it has SPLIT.jsonl, SPLIT_pictures.jsonl and the images")
    add("--split", default="train", choices=("train", "val", "test"))
    add("--held-out", action="store_true", help="only the training pictures that the networks do not learn from")
    add("--every", type=int, default=1, help="take one problem in so many")
    add("--change", default="", choices=("grey", "photograph"), help="what is done to each picture first")
    add("--no-picture", action="store_true", help="a baseline with no network: the words alone")
    add("--lenient", action="store_true")
    add("--timeout", type=float, default=10)
    add("--workers", type=int, default=1)
    add("--out", type=Path, help="a line for each problem")
    options = parser.parse_args()
    images = {entry["id"]: entry["image"] for entry in lines_of(options.folder / f"{options.split}_pictures.jsonl")}
    entries = [entry | {"image": images[entry["id"]]} for entry in lines_of(options.folder / f"{options.split}.jsonl")]
    if options.held_out:
        from hypergnet.training.diagrams.annotated import is_held_out

        entries = [entry for entry in entries if is_held_out(entry["image"])]
    attempt(options, entries[0])  # the workers start warm
    outcomes = list(map_all(partial(attempt, options), entries[:: options.every], Cluster(options.workers)))
    report("All", outcomes)
    if options.split != "train":
        seen = sorted({entry["image"] for entry in lines_of(options.folder / "train_pictures.jsonl")})
        known = np.array([thumbnail(options.folder / image) for image in seen])
        report("Not a file of the training split", unseen := [each for each in outcomes if each.image not in seen])
        report(
            "Nor like one", [each for each in unseen if (known @ thumbnail(options.folder / each.image)).max() < _ALIKE]
        )
    print(dict(Counter(outcome.record["status"] for outcome in outcomes)))
    seconds = [outcome.seconds for outcome in outcomes]
    print(f"Seconds: median {statistics.median(seconds):.2f}, 90th percentile {np.quantile(seconds, 0.9):.2f}")
    if options.out:
        options.out.write_text("".join(json.dumps(outcome._asdict()) + "\n" for outcome in outcomes))


if __name__ == "__main__":
    main()
