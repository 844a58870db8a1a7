"""From pixels to an answer, with the shipped networks."""

import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.patches import Circle
from PIL import Image, ImageFilter, ImageOps

import formalgeo
from formalgeo import Problem, Rejected
from formalgeo.coordinates.plane import meet
from tests.support.diagrams import Diagram, polar, right_triangle, right_triangle_png, screenshot


def solved(image, text="Find x.", **keys):
    problem = {"image": image.png() if isinstance(image, Diagram) else image, "text": text, **keys}
    result = formalgeo.solve(problem, timeout=30)
    if result.status == "solved":
        formalgeo.check(problem, result)
    return result


def parallels():
    drawn = Diagram(False, A=5j, B=9 + 5j, C=1j, D=9 + 1j, E=2 - 1j, F=6 + 7j, P=5 + 5j, Q=3 + 1j)
    return drawn.line("AB", "CD", "EF").arrows("AB", "CD")


def circle():
    points = {name: 4 + 3j + polar(3.4, turn) for name, turn in {"A": 95, "B": 210, "C": 330}.items()}
    return Diagram(**points).circle(4 + 3j, 3.4).label("O", 4 + 3.6j).line("BAC", ["B", 4 + 3j, "C"])


def shaded():
    drawn = Diagram(False, A=1 + 0j, B=9 + 0j, C=9 + 6j).fill("ABC", "#9cc3e6").line("ABCA").square("ABC")
    return drawn.length("AB", "12 cm").length("BC", "9 cm", 0.9)


@pytest.mark.parametrize(
    ("diagram", "text", "answer"),
    [
        (right_triangle, "Find x.", "10"),
        (
            lambda: right_triangle(r"$2\sqrt{5}$", named=False),
            "Work out the length of the side marked x.",
            "2*sqrt(21)",
        ),
        (lambda: right_triangle(r"$\dfrac{35}{6}$"), "Find AC.", "35/6"),
        (lambda: parallels().angle("BPF", "63°").angle("CQP", "(3x + 12)°", 1.7), "Solve for x.", "35"),
        (lambda: parallels().angle("BPF", "1", 0.8).angle("CQP", "2", 0.8), "m∠1 = 70. Find m∠2.", "110"),
        (lambda: circle().angle("BAC", "58°", 1.5), "Find ∠BOC.", "116"),
        (shaded, "Find the area of the shaded region.", "54"),
        (shaded, "Find the perimeter of the figure.", "36"),
    ],
)
def test_labels_and_marks_are_read(diagram, text, answer):
    assert solved(diagram(), text).answer == answer


def test_a_right_angle_is_not_measured_in_pixels():
    unmarked = Diagram(A=0j, B=8 + 0j, C=6j).line("ABCA").length("AB", "8").length("CA", "6").length("BC", "x")
    for lenient in (False, True):
        assert formalgeo.solve({"image": unmarked.png(), "text": "Find x."}, lenient=lenient).status == "unsolved"


def test_chords_that_cross_near_the_middle_mark_no_centre():
    points = {name: 4 + 3j + polar(3.4, turn) for name, turn in {"A": 140, "B": 40, "C": 317, "D": 216}.items()}
    drawn = Diagram(**points).line("AC", "BD", "AB", "CD")
    drawn.axes.add_patch(Circle((4, 3), 3.4, fill=False, linewidth=1.6))
    for place in (*points.values(), crossing := meet(*map(points.get, "ACBD"))):
        drawn.axes.plot(place.real, place.imag, "ko")
    drawn.label("E", crossing + 0.55j).angle("ABD", "38°", 1.7).angle("BDC", "41°", 1.7)
    assert solved(drawn, "Find ∠BEC.").answer == "79"


def test_labels_count_and_the_scale_does_not():
    assert solved(right_triangle("15")).answer == "17"


def test_a_screenshot_is_split():
    result = solved(screenshot(), "")
    assert (result.answer, result.unit) == ("66", "°")
    assert any("Find the size of angle BAC" in warning for warning in result.warnings)


def test_a_picture_with_no_words_asks_for_its_one_unknown():
    assert solved(right_triangle_png(), "").answer == "10"
    assert "say what is asked" in solved(shaded(), "").message


def test_choices_and_rounding_name_the_answer_and_never_find_it():
    text = "Find x to the nearest tenth.\n(A) 9.4 (B) 10 (C) 13 (D) 6.2"
    problem = {"image": right_triangle("5").png(), "text": text}
    result = formalgeo.solve(problem)
    assert (result.answer, result.rounded, result.choice) == ("sqrt(89)", "9.4", "A")
    assert formalgeo.present(problem, result).result.choice == "A"
    with pytest.raises(Rejected, match="choice"):
        formalgeo.check(problem, replace(result, choice="B"))
    assert solved(right_triangle_png(), "Find x.\n(A) 9 (B) 11 (C) 13").answer == "10"


def test_a_label_is_corrected_added_and_removed():
    drawn = right_triangle()
    leg, corner = drawn.pixel(-0.55 + 3j), drawn.pixel(0.22 + 0.22j)
    assert solved(drawn, corrections=[{"at": leg, "text": "sqrt(17)"}]).answer == "9"
    assert solved(drawn, corrections=[{"at": corner, "text": ""}]).status == "unsolved"
    stated = [{"at": leg, "text": ""}, {"at": drawn.pixel(9 + 7j), "text": "AC = 15"}]
    assert solved(drawn, corrections=stated).answer == "17"
    for faulty in ([{"at": leg, "text": "<b>"}], [{"at": [1], "text": "5"}], {"at": leg}):
        assert solved(drawn, corrections=faulty).status == "invalid"


def test_a_point_without_a_letter_is_never_taken_for_one_that_the_text_names():
    drawn = right_triangle(named=False)
    assert "not in the figure" in solved(drawn, "Find BC.").message
    named = [{"at": drawn.pixel(name), "text": name} for name in "BC"]
    assert solved(drawn, "Find BC.", corrections=named).answer == "10"


def saved(image, kind, **options):
    image.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def turned_with_exif(image):
    (exif := Image.Exif())[0x0112] = 6
    return saved(image.rotate(90, expand=True), "JPEG", exif=exif)


def as_ink_on_nothing(image, ink):
    clear = Image.new("RGBA", image.size, ink)
    clear.putalpha(ImageOps.invert(image.convert("L")))
    return saved(clear, "PNG")


@pytest.mark.parametrize(
    "change",
    [
        lambda image: saved(image, "JPEG", quality=40),
        lambda image: saved(image, "WEBP"),
        lambda image: saved(image.convert("P"), "PNG"),
        lambda image: saved(image.convert("CMYK"), "JPEG"),
        lambda image: saved(Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257), "PNG"),
        lambda image: saved(ImageOps.invert(image), "PNG"),
        lambda image: saved(image.resize((3840, 2880)), "JPEG"),
        lambda image: as_ink_on_nothing(image, "black"),
        lambda image: as_ink_on_nothing(image, "white"),
        turned_with_exif,
        lambda image: image,
    ],
)
def test_each_kind_of_file_gives_the_same(change):
    assert solved(change(Image.open(io.BytesIO(right_triangle_png())).convert("RGB"))).answer == "10"


@settings(max_examples=6)
@given(st.floats(-4, 4), st.floats(0.6, 2), st.floats(0, 1), st.integers(170, 255))
def test_a_photograph_gives_the_same(tilt, scale, blur, light):
    image = Image.open(io.BytesIO(right_triangle_png())).convert("L").rotate(tilt, Image.BICUBIC, fillcolor=255)
    image = ImageOps.scale(image.filter(ImageFilter.GaussianBlur(blur)), scale).point(
        lambda v: 40 + v * (light - 40) // 255
    )
    assert solved(saved(image, "JPEG")).answer == "10"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: right_triangle_png()[:2000], "damaged"),
        (lambda: b"<svg/>", "not a PNG"),
        (lambda: right_triangle_png() + bytes(10_000_000), "limit of 10,000,000 bytes"),
        (lambda: saved(Image.new("1", (10_000, 9_000)), "PNG"), "limit of 80,000,000 pixels"),
        (lambda: saved(Image.new("RGB", (500, 400), "white"), "PNG"), "no diagram"),
        (lambda: saved(Image.new("RGB", (1, 1)), "PNG"), "no diagram"),
        (lambda: saved(Image.new("RGB", (9000, 2), "grey"), "PNG"), "no diagram"),
        (
            lambda: saved(Image.fromarray(np.random.default_rng(0).integers(0, 256, (300, 400), np.uint8)), "PNG"),
            "no diagram",
        ),
        (lambda: Diagram(False, A=0j).label("Dear parents, the school is shut today.", 4 + 3j).png(), "no diagram"),
    ],
)
def test_what_is_no_diagram_is_refused(content, cause):
    for text in ("", "Find x."):
        result = solved(content(), text)
        assert result.status == "invalid" and cause in result.message


def test_a_picture_is_not_read_beside_another_figure():
    sketch = {"points": {"A": [0, 0], "B": [3, 0], "C": [0, 4]}, "segments": ["AB", "BC", "CA"]}
    problem = {"image": "missing.png", "sketch": sketch, "text": "AB = 3. Find AB."}
    assert Problem.from_dict(problem).picture is None


def test_claims_and_solutions_are_judged_by_the_picture():
    problem = {"image": right_triangle_png(), "text": "Find x."}
    assert [verdict.status for verdict in formalgeo.verify(problem, ["BC = 10", "AC = 7"])] == ["proved", "refuted"]
    assert formalgeo.mark(problem, "x = √(6² + 8²) = 10").final_right
