"""What a picture shows of a polygon: the height that is drawn in it, and its centre."""

from collections.abc import Iterator
from fractions import Fraction

from ...coordinates.looks import middle_point
from ...figure.incidence import sides
from ...language.marks import angle, length
from ...language.terms import Term, equal, operation
from .remarks import Item, Note
from .scene import Polygon, Scene, only


def heights(scene: Scene, polygon: str) -> Iterator[tuple[str, str]]:
    """Each segment from a corner that is marked as perpendicular to the line of a side, with that side."""
    for side in sides(polygon):
        for top, foot in ((top, foot) for top in polygon if top not in side for foot in scene.line(side)):
            if top + foot in scene.incidence.line_of and scene.stated.is_right(top + foot + side.replace(foot, "")[0]):
                yield top + foot, side


def the_height(scene: Scene, polygon: Polygon) -> tuple[str, str]:
    found = list(heights(scene, polygon.points))
    inner = [entry for entry in found if entry[0][1] not in polygon.points]
    return only(inner or found, f"the figure does not show which height and base of {polygon.points} are meant")


def marked_height(scene: Scene, polygon: Polygon) -> Term | None:
    """In a picture, "the height" is the one that is drawn."""
    is_drawn = scene.shown and not scene.says_what_a_segment_is() and any(heights(scene, polygon.points))
    return length(the_height(scene, polygon)[0]) if is_drawn and "trapezoid" not in polygon.kind else None


def centre_of(scene: Scene, polygon: str) -> list[Item]:
    """A point in the middle of a regular polygon is its centre, as one in the middle of a circle is."""
    centre = middle_point(dict(scene.shown.sketch.points), polygon) if scene.shown else ""
    if not all(centre + corner in scene.incidence.line_of for corner in polygon):
        return []
    radii = [equal(length(centre + polygon[0]), length(centre + corner)) for corner in polygon[1:]]
    turn = operation("Div", Fraction(360), Fraction(len(polygon)))
    angles = [equal(angle(centre.join(side)), turn) for side in sides(polygon)]
    return [Note(f"took {centre} to be the centre of {polygon}"), *radii, *angles]
