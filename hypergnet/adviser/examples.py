"""Restatements that the reader takes, for the model to follow. A test reads each."""

from typing import NamedTuple


class Example(NamedTuple):
    text: str
    objection: str
    restated: str
    phrase: str = ""  # the part that is restated, if not the whole
    last: str = ""  # the try that was objected to, if not the text itself


EXAMPLES = (
    Example(
        "A gardener edges a round flower bed that measures 14 m across. How much edging does she use?",
        "the word 'edging' is not understood. Do without: gardener, flower, edging",
        "A circle has a diameter of 14 m. Find its circumference.",
    ),
    Example(
        "In triangle PQR, PQ = 9 and PR = 11. Those two sides open out by 35° at P. Find QR.",
        "the word 'open' is not understood",
        "Angle P = 35°.",
        phrase="Those two sides open out by 35° at P.",
    ),
    Example(
        "Tom's poster is 45 cm from side to side and covers 2700 cm² of wall. Tell him how tall it is.",
        "It leaves out 2700.",
        "A rectangle has a width of 45 cm and an area of 2700 cm². Find its length.",
        last="A rectangle has a width of 45 cm. Find its length.",
    ),
    Example(
        "KLMN is a parallelogram and angle K = 64°. Can you pin down the angle at L for me?",
        "the word 'pin' is not understood",
        "Find angle L.",
        phrase="Can you pin down the angle at L for me?",
    ),
    Example(
        "A tile is a regular hexagon. Ann runs 54 cm of ribbon right round it. How much floor does the tile hide?",
        "the word 'ribbon' is not understood. Do without: tile, ribbon, floor, hide",
        "A regular hexagon has a perimeter of 54 cm. Find its area.",
    ),
    Example(
        "In triangle XYZ, XY = 15, XZ = 15 and YZ = 18, and W splits YZ evenly. We are after XW.",
        "the word 'evenly' is not understood",
        "In triangle XYZ, XY = 15, XZ = 15 and YZ = 18. W is the midpoint of YZ. Find XW.",
    ),
    Example(
        "A wiper 40 cm long swings through 120°. How much glass does it clean?",
        "the word 'glass' is not understood. Do without: wiper, swings, glass, clean",
        "A sector has a radius of 40 cm and a central angle of 120°. Find its area.",
    ),
    Example(
        "A shelf bracket is a right triangle. It juts out 21 cm and drops 20 cm. How long is the slanting strut?",
        "the word 'juts' is not understood. Do without: shelf, bracket, juts, strut",
        "The legs of a right triangle are 21 cm and 20 cm. Find its hypotenuse.",
    ),
)
