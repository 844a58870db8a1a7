"""What the diagram network gives: a map for each kind of thing that may be at a place."""

from enum import IntEnum

STRIDE = 2  # pixels of the picture to one cell of a map
LETTER = 14.0  # the height of a capital, in pixels, at which a picture is read
MULTIPLE = 32  # a picture's sides are padded to a multiple of this
MOST_STROKES = 4  # in one mark


class Map(IntEnum):
    LINE = 0
    CIRCLE = 1
    POINT = 2
    LABEL = 3  # the core of a label's box
    WRITING = 4  # the ink of labels
    POINTER = 5  # the ink of arrows that lead from a label, or show what it spans
    TIP = 6
    SQUARE = 7  # the marks: of a right angle, equal lengths, parallels and equal angles
    TICK = 8
    ARROW = 9
    ARC = 10
    STROKES = 11  # and the next ones: whether a mark has 1, 2, 3 or 4 strokes


MARKS = (Map.SQUARE, Map.TICK, Map.ARROW, Map.ARC)
MAPS = Map.STROKES + MOST_STROKES
MARGIN = 0.2  # of a capital's height: how far a label's box reaches beyond its core
