"""How many figures have a label on a stroke, on another label or past the edge, as Chromium lays them out.

A label is its whole box, as `getBBox` gives it. A stroke is any line, arc, mark or dot, with its width.
"""

import argparse
import shutil
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from playwright.sync_api import sync_playwright

import formalgeo
from formalgeo.datasets.splits import SPLITS, file_entries, split_entries
from formalgeo.readers.files import Unreadable, problem_of

_AT_ONCE = 100  # figures in one page
_FAULTS = """figures => figures.map(svg => {
    const boxes = [...svg.querySelectorAll("text")].map(text => [text.textContent, text.getBBox()]);
    const near = (b, x, y, reach) =>
        Math.hypot(Math.max(b.x - x, 0, x - b.x - b.width), Math.max(b.y - y, 0, y - b.y - b.height)) < reach;
    const faults = new Set(), all = svg.viewBox.baseVal;
    for (const shape of svg.querySelectorAll(":scope > :is(polyline, path, circle, line)")) {
        const width = +shape.getAttribute("stroke-width"), own = shape.getBBox();
        if (!width && shape.tagName != "circle") continue;  // shading
        const close = boxes.filter(([, b]) => b.x < own.x + own.width + 3 && own.x < b.x + b.width + 3
            && b.y < own.y + own.height + 3 && own.y < b.y + b.height + 3);
        for (let along = 0, length = shape.getTotalLength(); close.length && along < length;) {
            const {x, y} = shape.getPointAtLength(along);
            for (const [words, box] of close) if (near(box, x, y, width / 2 + 0.01)) faults.add(`stroke: ${words}`);
            along += close.some(([, box]) => near(box, x, y, 12)) ? 0.5 : 8;
        }
    }
    boxes.forEach(([words, a], index) => {
        for (const [other, b] of boxes.slice(0, index))
            if (a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height)
                faults.add(`label: ${words} and ${other}`);
        if (a.x < all.x || a.y < all.y || a.x + a.width > all.x + all.width || a.y + a.height > all.y + all.height)
            faults.add(`edge: ${words}`);
    });
    return [...faults];
})"""


def faults_in(figures: Sequence[str], font: str = "") -> list[list[str]]:
    """For each SVG, what overlaps. `font` is a family to use in place of the figure's own."""
    found: list[list[str]] = []
    style = f"<style>text {{font-family: '{font}'}}</style>" * bool(font)
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        for start in range(0, len(figures), _AT_ONCE):
            page.set_content(f"<!DOCTYPE html>{style}{''.join(figures[start : start + _AT_ONCE])}")
            found += page.eval_on_selector_all("svg", _FAULTS)
    return found


def drawn(options: argparse.Namespace, counts: Counter[str], seconds: list[float]) -> Iterator[tuple[str, str]]:
    entries = split_entries(options.dataset, options.split) if options.dataset else file_entries(options.files)
    for entry in list(entries)[:: options.every]:
        counts["problems"] += 1
        if isinstance(problem := problem_of(entry), Unreadable):
            continue
        result = formalgeo.solve(problem, lenient=bool(options.dataset), timeout=options.timeout)
        if result.status == "invalid":
            continue
        try:
            shown, started = formalgeo.present(problem, result, timeout=60), time.process_time()
            figure = shown.figure()
        except TimeoutError:
            counts["late"] += 1
            continue
        if not figure.is_missing:
            seconds.append(time.process_time() - started)
            counts["lines"] += len(figure.lights)
            counts["dark"] += sum(not lit for lit in figure.lights.values())
            yield problem.name, figure.svg()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE", help="problems of any kind")
    parser.add_argument("--dataset", type=Path, metavar="FOLDER", help="a FormalGeo dataset, in place of files")
    parser.add_argument("--split", choices=SPLITS, default="val")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth problem")
    parser.add_argument("--timeout", type=float, default=2, metavar="SECONDS", help="for solving each (default: 2)")
    parser.add_argument("--font", action="append", default=[], metavar="FAMILY", help="measure with this font too")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write the figures here")
    options = parser.parse_args()
    counts, seconds = Counter[str](), list[float]()
    try:
        figures = list(drawn(options, counts, seconds))
    except formalgeo.InputError as error:
        parser.error(str(error))
    if not figures:
        parser.error("there is no figure to measure")
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        for name, svg in figures:
            (options.keep / f"{Path(name).name}.svg").write_text(svg, encoding="utf-8")
    print(f"{len(figures)} figures for {counts['problems']} problems; {counts['late']} took too long to draw")
    print(f"To draw one: median {statistics.median(seconds):.2f} s of CPU, slowest {max(seconds):.1f} s")
    print(f"{counts['dark']} of {counts['lines']} lines of proof light nothing")
    for font in ("", *options.font):
        faults = faults_in([svg for _, svg in figures], font)
        for (name, _), found in zip(figures, faults, strict=True):
            print(f"  {name}: {'; '.join(found)}\n" * bool(found), end="")
        clean = faults.count([])
        print(f"{font or 'Its own font'}: no overlap in {clean} of {len(figures)} ({clean / len(figures):.1%})")


if __name__ == "__main__":
    main()
