"""From a scene to a drawing. A crowded figure is drawn larger."""

from itertools import combinations

from ...coordinates.plane import dot, unit
from .angles import mark_angles
from .drawing import Drawing
from .labels import CLASH, Placing, place_labels
from .lengths import mark_lengths
from .lights import lit_shapes
from .metrics import half_size
from .parts import ARC
from .regions import mark_regions
from .scene import Scene
from .shapes import AUXILIARY, FAINT, GIVEN, INK, Arc, Dot, Fill, Label, Shape, Stroke
from .sheet import NAME_SIZE, VALUE_SIZE, Sheet, Spot, Wish, around, led, ways

_WIDTH, _HEIGHT = 400, 320
_ZOOMS = (1, 1.2, 1.45, 1.75, 2.1)
_FOR_ZOOM = 110  # what doubling the size costs, as a label's cost is counted
_FAIR = 22  # a label that costs no more than this is well placed
_MARGIN, _ROW = 10, 21
_NORTH = 72


def render(scene: Scene) -> Drawing:
    outline = scene.outline()
    if not outline:
        return Drawing.missing("This problem needs no figure.", scene.title)
    low, high = _corners(outline)
    size = min(1.3, max(1, len(scene.seen) / 7))
    scale = size / (max((high - low).real / _WIDTH, (high - low).imag / _HEIGHT) or 1)
    tried: list[tuple[float, Sheet, Placing]] = []
    for zoom in _ZOOMS:
        price = _FOR_ZOOM * (zoom - 1)
        if any(cost <= price + 10 for cost, _, _ in tried) or (zoom > 1.8 and min(t[0] for t in tried) < CLASH):
            break
        sheet = _inked(scene.moved(scale * zoom))
        placing = place_labels(sheet)
        tried.append((price + _crowding(sheet) + sum(max(0.0, c - _FAIR) for c in placing.costs), sheet, placing))
    return _finished(*min(tried, key=lambda attempt: attempt[0])[1:])


def _corners(places: list[complex]) -> tuple[complex, complex]:
    xs, ys = [place.real for place in places], [place.imag for place in places]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def _crowding(sheet: Sheet) -> float:
    gaps = (abs(a - b) for a, b in combinations(sheet.scene.seen.values(), 2))
    return sum(3 * (26 - gap) for gap in gaps if sheet.scene.slack < gap < 26)


def _inked(scene: Scene) -> Sheet:
    sheet = Sheet(scene)
    width = 1.6 if len(scene.strokes) < 14 else 1.3
    for part, colour, dashed in sorted(scene.strokes, key=lambda stroke: stroke.colour == INK):
        style = colour, width if colour == INK else 1.2, dashed
        sheet.ink.append(Arc(*part.arc[:4], *style) if part.kind == ARC else Stroke(part.places, *style))
    _name_points(sheet)
    _point_arrows(sheet)
    mark_regions(sheet)
    mark_angles(sheet)
    mark_lengths(sheet)
    return sheet


def _name_points(sheet: Sheet) -> None:
    """Points in one place share a label."""
    scene, groups = sheet.scene, dict[complex, list[str]]()
    for name, place in scene.seen.items():
        groups.setdefault(next((p for p in groups if abs(p - place) <= scene.slack), place), []).append(name)
    for place, names in groups.items():
        words = ", ".join(names) + max(scene.captions.get(name, "") for name in names)
        half, rays = half_size(words, NAME_SIZE), sheet.rays(place)
        outward = unit(place - sheet.middle) if abs(place - sheet.middle) > 1 else -1j
        spots = []
        for way in ways(32):
            nearest = max((dot(way, ray) for ray in rays), default=0.0)
            cost = 3 * (1 + nearest) + 3 * (1 - dot(way, outward))
            spots += [Spot(around(place, way, gap, half), place, cost + 1.4 * gap - 5) for gap in (4, 6, 9, 13, 18, 24)]
        spots += [spot._replace(cost=spot.cost + 15) for spot in led([place], half)]
        label = Label(0j, words, AUXILIARY if names[0] in scene.added else INK, NAME_SIZE, italic=True)
        sheet.wishes.append(Wish(label, spots, is_name=True))


def _point_arrows(sheet: Sheet) -> None:
    """North, and the axes."""
    arrows = [("N", a, a + _NORTH * unit(b - a)) for a, b in (part.places for part in sheet.scene.arrows)]
    if sheet.scene.has_axes:
        low, high = _corners(sheet.scene.outline())
        arrows += [("x", low.real - 20 + 0j, high.real + 34 + 0j), ("y", (low.imag - 20) * 1j, (high.imag + 34) * 1j)]
    for name, start, tip in arrows:
        way, half = unit(tip - start), half_size(name, VALUE_SIZE)
        sheet.mark([start, tip], FAINT, 1)
        sheet.arrowhead(tip, way, FAINT, 7)
        spots = [Spot(around(tip, w, gap, half), tip, gap + 4 * abs(w - way)) for w in ways(12) for gap in (3, 7, 12)]
        sheet.wishes.append(Wish(Label(0j, name, FAINT, VALUE_SIZE, italic=name != "N"), spots))


def _finished(sheet: Sheet, placing: Placing) -> Drawing:
    scene = sheet.scene
    dots = [Dot(place, AUXILIARY if name in scene.added else INK) for name, place in reversed(scene.seen.items())]
    shapes: list[Shape] = [*sheet.under, *sheet.ink, *sheet.marks, *map(Dot, sheet.dots), *dots, *placing.shapes]
    low, high = _corners([place for shape in shapes for place in _extent(shape)])
    notes = [(note, GIVEN, VALUE_SIZE) for note in dict.fromkeys([*sheet.notes, *placing.notes])]
    notes += [("Not to scale", FAINT, 12)] * (not scene.to_scale)
    for row, note in enumerate(notes):
        shapes.append(Label(complex((low + high).real / 2, low.imag - 18 - _ROW * row), *note))
    lights = {number: lit_shapes(lit) for number, lit in scene.lights.items()}
    low, high = _corners([place for shape in shapes for place in _extent(shape)])
    return Drawing(shapes, low - _MARGIN * (1 + 1j), high + _MARGIN * (1 + 1j), scene.title, lights)


def _extent(shape: Shape) -> list[complex]:
    if isinstance(shape, Label):
        return [shape.place + side * half_size(shape.words, shape.size) for side in (1, -1)]
    if isinstance(shape, Fill):
        return [place for loop in shape.loops for place in loop]
    return [shape.place] if isinstance(shape, Dot) else list(shape.places)
