import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from formalgeo.explain.documents.hypertree import draw_hypertree
from formalgeo.explain.prose import Line

SVG = "{http://www.w3.org/2000/svg}"


@st.composite
def proofs(draw):
    lines = []
    for number in range(1, draw(st.integers(1, 14)) + 1):
        premises = draw(st.sets(st.integers(1, number - 1), max_size=4)) if lines else ()
        givens = draw(st.sets(st.sampled_from(["AB = 1", "CD ∥ EF"])))
        said = "x = " + " + ".join(["AB"] * draw(st.integers(1, 25)))
        lines.append(Line(number, said, "why " * draw(st.integers(0, 12)), tuple(premises), (), "", (), tuple(givens)))
    return lines


def along(path):
    x, y, foot, *bend = map(float, re.findall(r"-?[0-9.]+", path.get("d")))
    a, b, c, d = complex(x, foot), *(complex(*bend[i : i + 2]) for i in (0, 2, 4))
    shares = [step / 16 for step in range(17)]
    curve = [a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t**2 * (1 - t) + d * t**3 for t in shares]
    return [complex(x, y + (foot - y) * t) for t in shares] + curve


@settings(max_examples=50)
@given(proofs())
def test_edges_join_premises_to_their_steps_and_pass_behind_no_box(lines):
    tree, boxes = ElementTree.fromstring(draw_hypertree(lines)), {}
    for rect, words in pairwise(tree):
        if kind := rect.get("class"):
            x, y, width, height = (float(rect.get(key)) for key in ("x", "y", "width", "height"))
            boxes[words.text if kind == "given" else int(kind[3:])] = (x, y, x + width, y + height)
    assert set(boxes) == {key for line in lines for key in (line.number, *line.givens)}
    for one, other in combinations(boxes.values(), 2):
        assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]
    paths = [along(path) for path in tree.iter(SVG + "path")]
    for left, top, right, foot in boxes.values():
        assert not any(
            left - 3 < p.real < right + 3 and top + 0.2 < p.imag < foot - 0.2 for path in paths for p in path
        )

    def reached(place):
        for path in (path for path in paths if abs(path[0] - place) < 0.3):
            ends = {key for key, box in boxes.items() if abs(complex((box[0] + box[2]) / 2, box[1]) - path[-1]) < 0.3}
            yield from ends or reached(path[-1])

    for key, (left, _, right, foot) in boxes.items():
        users = {line.number for line in lines if key in (*line.premises, *line.givens)}
        assert set(reached(complex((left + right) / 2, foot))) == users
