"""Diagrams drawn by matplotlib, which the networks never learnt from."""

import cmath
import io
import math
from functools import cache

from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon


class Diagram:
    """Places are complex numbers, or the names of points. A letter is about 0.4 high."""

    def __init__(self, named=True, **points):
        self.figure = Figure(figsize=(6.4, 4.8), dpi=100)
        self.axes, self.points = self.figure.add_axes((0, 0, 1, 1)), points
        self.axes.set(xlim=(-2, 10.8), ylim=(-1.8, 7.8), aspect=1)
        self.axes.axis("off")
        middle = sum(points.values()) / len(points)
        for name, place in points.items() if named else ():
            self.label(name, place + 0.55 * ((place - middle) / abs(place - middle) if place != middle else -1j))

    def at(self, place):
        return self.points.get(place, place)

    def pixel(self, place):
        place = self.at(place)
        return [(place.real + 2) * 50, (7.8 - place.imag) * 50]

    def line(self, *paths, width=1.6):
        for path in paths:
            places = [self.at(place) for place in path]
            self.axes.plot([p.real for p in places], [p.imag for p in places], "k", linewidth=width)
        return self

    def circle(self, centre, radius, fill="none"):
        place = self.at(centre)
        self.axes.add_patch(Circle((place.real, place.imag), radius, facecolor=fill, edgecolor="k", linewidth=1.6))
        self.axes.plot(place.real, place.imag, "ko", markersize=6, zorder=3)
        return self

    def fill(self, corners, colour):
        self.axes.add_patch(Polygon([(self.at(p).real, self.at(p).imag) for p in corners], facecolor=colour))
        return self

    def label(self, text, place, align="center", size=18):
        self.axes.text(place.real, place.imag, text, fontsize=size, ha=align, va="center")
        return self

    def _way(self, start, end):
        return cmath.rect(1, cmath.phase(self.at(end) - self.at(start)))

    def length(self, ends, text, gap=0.55):
        """On the right of the segment."""
        return self.label(text, sum(map(self.at, ends)) / 2 - 1j * gap * self._way(*ends))

    def angle(self, points, text, distance=1.4):
        first, vertex, last = points
        way = self._way(vertex, first) + self._way(vertex, last)
        return self.label(text, self.at(vertex) + distance * way / abs(way))

    def square(self, points):
        first, vertex, last = points
        u, v = (0.45 * self._way(vertex, end) for end in (first, last))
        return self.line([self.at(vertex) + step for step in (u, u + v, v)], width=1.2)

    def ticks(self, *segments):
        for ends in segments:
            middle, across = sum(map(self.at, ends)) / 2, 0.2j * self._way(*ends)
            self.line([middle - across, middle + across])
        return self

    def arrows(self, *segments):
        for start, end in segments:
            tip, way = 0.25 * self.at(start) + 0.75 * self.at(end), self._way(start, end)
            self.line([tip - way * (0.28 - 0.18j), tip, tip - way * (0.28 + 0.18j)])
        return self

    def png(self, **options):
        self.figure.savefig(saved := io.BytesIO(), format="png", **options)
        return saved.getvalue()


def polar(radius, degrees):
    return cmath.rect(radius, math.radians(degrees))


def right_triangle(leg="6", named=True):
    drawn = Diagram(named, A=0j, B=8 + 0j, C=6j).line("ABCA").square("BAC")
    return drawn.length("AB", "8").length("CA", leg).length("BC", "x")


@cache
def right_triangle_png():
    return right_triangle().png()


def screenshot():
    drawn = Diagram(A=4 + 4.6j, B=1 + 0j, C=7 + 0j).line("ABCA").ticks("AB", "AC").angle("CBA", "57°")
    drawn.label("3. In the diagram, ABC is a triangle.", -1.5 + 7.2j, "left", 16)
    return drawn.label("Find the size of angle BAC.", -1.5 + 6.5j, "left", 16).png()
