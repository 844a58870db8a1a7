"""Phrases that lean on what a picture shows: "the figure", "the shaded region", "segments that appear tangent"."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ...coordinates import plane
from ...coordinates.looks import looks_regular
from ...figure.faces import Boundary, Edge
from ...figure.incidence import corners
from ...language.errors import InputError
from ...language.marks import length, right_angle
from ...language.terms import Quantity, Term, operation
from ..notation import Token
from ..shown import FIGURE, SHADED, UNSHADED, Shown
from .measures import of_arc, of_region
from .patterns import alias, rule, words
from .remarks import Item, Note
from .scene import Polygon, Scene, only
from .things import Arc, Circle

_COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "grey")
words("colour", **{colour: colour for colour in (*_COLOURS, SHADED, UNSHADED)})
words("colour", grey="gray", shaded="coloured|colored")
alias("_part", "region|figure|shape|part|portion|sector|segment|area", "<_noun>")
alias("_noun", "<noun>")
alias("part", "<colour> <_part>")
rule("part", "composite|compound|whole|entire? figure|shape")(lambda _: FIGURE)


def chords_needed(shown: Shown, tokens: Sequence[Token]) -> Iterator[str]:
    """A region with arcs is measured as a polygon, with circular segments added and taken away."""
    kinds = {token.kind for token in tokens}
    for name, boundaries in shown.regions.items() if "area" in kinds else ():
        for boundary in boundaries if name in kinds else ():
            centres = {circle.name: circle.centre for circle in shown.sketch.circles}
            if not _sector(edges := _merged(boundary, shown.sketch.segments), centres):
                yield from (edge.start + edge.end for edge in edges if edge.circle)


def regular_outlines(shown: Shown) -> Iterator[str]:
    for boundary in shown.regions[FIGURE]:
        polygon = "".join(edge.start for edge in _merged(boundary, shown.sketch.segments))
        if not any(edge.circle for edge in boundary) and looks_regular(dict(shown.sketch.points), polygon):
            yield polygon


def _merged(boundary: Boundary, lines: Sequence[str]) -> list[Edge]:
    """With one edge for each run along a line or a circle."""

    def stroke(edge: Edge) -> object:
        return edge[2:] if edge.circle else next(line for line in lines if {edge.start, edge.end} <= set(line))

    first = next((k for k in range(len(boundary)) if stroke(boundary[k]) != stroke(boundary[k - 1])), 0)
    runs = (list(run) for _, run in groupby((*boundary[first:], *boundary[:first]), stroke))
    return [run[0]._replace(end=run[-1].end) for run in runs]


def _sector(edges: list[Edge], centres: dict[str, str]) -> Edge | None:
    """Its arc, if the edges bound a sector."""
    arcs = [edge for edge in edges if edge.circle]
    if len(edges) != 3 or len(arcs) != 1 or arcs[0].clockwise:
        return None
    return arcs[0] if any(edge.start == centres[arcs[0].circle] for edge in edges) else None


def outlines(scene: Scene, name: str) -> list[list[Edge]]:
    if not (scene.shown and (boundaries := scene.shown.regions.get(name))):
        raise InputError(f"no {name} region was found in the picture".replace("figure region", "closed figure"))
    return [_merged(boundary, scene.shown.sketch.segments) for boundary in boundaries]


def _arc(scene: Scene, edge: Edge) -> Arc:
    assert scene.setting.tracing
    ends = edge.end + edge.start if edge.clockwise else edge.start + edge.end
    return Arc(edge.circle + ends, "major" if scene.setting.tracing.sweep(edge.circle + ends) > 180 else "minor")


def _areas(scene: Scene, edges: list[Edge]) -> Iterator[tuple[Term | None, bool]]:
    """Each with whether it is taken away."""
    assert scene.setting.tracing
    if edges[0].start == edges[0].end:
        yield of_region("area", Circle(edges[0].circle)), edges[0].clockwise
    elif sector := _sector(edges, {circle: scene.centre(circle) for circle in scene.incidence.circles}):
        yield of_arc("AreaOfSector", _arc(scene, sector)), False
    else:
        if len(edges) > 2:
            polygon = scene.polygon("".join(edge.start for edge in edges))
            yield (
                of_region("area", polygon),
                plane.signed_area([scene.setting.tracing.at[p] for p in polygon.points]) < 0,
            )
        for edge in (edge for edge in edges if edge.circle):
            arc = _arc(scene, edge)
            if is_major := arc.way == "major":
                yield of_region("area", Circle(edge.circle)), edge.clockwise
            yield of_arc("AreaOfCircularSegment", arc._replace(way="minor")), edge.clockwise != is_major


def _note(scene: Scene, name: str, found: list[list[Edge]]) -> None:
    def said(edge: Edge) -> str:
        return f"circle {edge.circle}" if edge.start == edge.end else "arc " * bool(edge.circle) + edge.start + edge.end

    bounds = " and by ".join(", ".join(map(said, edges)) for edges in found)
    scene.imply(Note(f"took the {name}{' region' * (name != FIGURE)} to be bounded by {bounds}"))


alias("_in_circle", "in <circle>")


@rule("quantity", "total? area of <part> <_in_circle>?", "<colour> area")
def _area_of_part(scene: Scene, name: str) -> Term | None:
    if not scene.shown:
        return None
    _note(scene, name, found := outlines(scene, name))
    areas = [(term, is_hole) for edges in found for term, is_hole in _areas(scene, edges) if term is not None]
    whole, holes = ([term for term, is_hole in areas if is_hole == wanted] for wanted in (False, True))
    return operation("Sub", _sum(whole), _sum(holes)) if holes else _sum(whole)


def _sum(terms: Sequence[Term]) -> Term:
    if not terms:
        raise InputError("the region that was found in the picture has no inside")
    return operation("Add", *terms) if terms[1:] else terms[0]


@rule("quantity", "perimeter|circumference [ or perimeter|circumference ] of <part>")
def _perimeter_of_part(scene: Scene, name: str) -> Term | None:
    if not scene.shown:
        return None
    _note(scene, name, found := outlines(scene, name))
    if len(found) > 1 and name == FIGURE:
        raise InputError("the picture has several outlines, and it does not say which")
    return _sum([term for edges in found for term in _lengths(scene, edges)])


def _lengths(scene: Scene, edges: list[Edge]) -> Iterator[Term]:
    if edges[0].start == edges[0].end:
        yield Quantity("PerimeterOfCircle", edges[0].circle)
    elif not any(edge.circle for edge in edges):
        yield from filter(None, [of_region("perimeter", scene.polygon("".join(edge.start for edge in edges)))])
    else:
        yield from (of_arc("LengthOfArc", _arc(scene, e)) if e.circle else length(e.start + e.end) for e in edges)


def polygon_of(scene: Scene, name: str) -> Polygon:
    found = (edges for edges in outlines(scene, name) if not any(edge.circle for edge in edges))
    return scene.polygon(
        only(("".join(edge.start for edge in edges) for edges in found), f"the {name} region is no polygon")
    )


@rule("sector", "sector <_in_circle>?")
def _the_sector(scene: Scene) -> Arc | None:
    if not scene.shown:
        return None
    centres = {circle: scene.centre(circle) for circle in scene.incidence.circles}
    found = filter(None, (_sector(edges, centres) for edges in outlines(scene, FIGURE)))
    return _arc(scene, only(found, "it does not say which sector; name it by its points"))


rule("quantity", "arc length of <sector>", "length of arc of <sector>")(lambda _, arc: of_arc("LengthOfArc", arc))


@rule("statement", "all|each|every corner|corners|angle <_be> right angle")
def _all_right(scene: Scene) -> tuple[Item, ...] | None:
    found = [corner for polygon in scene.outlined() for corner in corners(polygon.points)]
    return tuple(map(right_angle, found)) or None
