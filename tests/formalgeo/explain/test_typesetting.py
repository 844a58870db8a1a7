import math
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.cells import cell_len

from formalgeo.explain.typesetting.latex import latex
from formalgeo.explain.typesetting.lines import wrapped
from formalgeo.explain.typesetting.markdown import markdown
from formalgeo.explain.typesetting.mathml import html
from formalgeo.language.formulas import Formulas
from formalgeo.language.terms import VARIABLE, Operation, Quantity

VALUES = {"x": 1.3, "y": 0.7, "a": 2.9, "θ": 0.4, "AB": 1.9, "∠ABC": 37.0}
TERMS = st.recursive(
    st.sampled_from([Quantity(VARIABLE, name) for name in VALUES] + [Operation("pi", ())])
    | st.builds(Fraction, st.integers(-9, 30), st.sampled_from([1, 1, 2, 3, 7])),
    lambda inner: (
        st.builds(Operation, st.sampled_from(["Add", "Sub", "Mul", "Mul", "Div", "Div"]), st.tuples(inner, inner))
        | st.builds(Operation, st.sampled_from(["Sqrt", "Neg"]), st.tuples(inner))
        | st.builds(Operation, st.just("Pow"), st.tuples(inner, st.sampled_from([Fraction(2), Fraction(-1, 3)])))
        | st.builds(Operation, st.just("Sin"), st.tuples(st.just(Quantity(VARIABLE, "∠ABC")) | inner))
    ),
    max_leaves=9,
)
MEANINGS = {
    **{"Add": lambda a, b: a + b, "Sub": lambda a, b: a - b, "Mul": lambda a, b: a * b, "Div": lambda a, b: a / b},
    **{"Neg": lambda a: -a, "Sqrt": math.sqrt, "Pow": math.pow, "pi": lambda: math.pi},
    "Sin": lambda a: math.sin(math.radians(a)),
}


class Named(Formulas):
    def quantity(self, quantity):
        return quantity.points


def value_of(term):
    if isinstance(term, Operation):
        return MEANINGS[term.operator](*map(value_of, term.operands))
    return VALUES[term.points] if isinstance(term, Quantity) else float(term)


def value_of_latex(source):
    """As a person reads it. This shares nothing with the typesetter."""
    source = re.sub(r"\$|\\displaystyle|\\Big[lr]|\\allowbreak|(\{\})?\^\\circ|\{\}", " ", source)
    source = source.replace(r"\angle ABC", "∠ABC").replace(r"\theta", "θ").replace(r"\surd", r"\sqrt")
    rest = ["", *reversed(re.findall(r"\\[a-z]+|[0-9.]+|∠ABC|AB|\S", source))]

    def total():
        value = 0 if rest[-1] == "-" else product()
        while rest[-1] in ("+", "-"):
            value += product() if rest.pop() == "+" else -product()
        return value

    def product():
        value = power()
        while rest[-1] not in ("", "+", "-", ")", "}"):
            sign = rest.pop() if rest[-1] in ("/", "×", r"\cdot", r"\times") else ""
            assert sign or rest[-1] != r"\frac", "it looks like a mixed number"
            value = value / power() if sign == "/" else value * power()
        return value

    def power():
        value = atom()
        return math.pow(value, atom()) if rest[-1] == "^" and rest.pop() else value

    def atom():
        token = rest.pop()
        if token in "({":
            return (total(), rest.pop())[0]
        if token == r"\frac":
            return atom() / atom()
        if token in (r"\sqrt", "-"):
            return -power() if token == "-" else math.sqrt(atom())
        if token == r"\sin":
            is_bare, angle = rest[-1] != "(", power()
            while is_bare and rest[-1] in (*VALUES, r"\pi", r"\sqrt"):
                angle *= power()
            return MEANINGS["Sin"](angle)
        return VALUES.get(token) or (math.pi if token == r"\pi" else float(token))

    value = total()
    assert rest == [""]
    return value


def as_latex(element):
    parts = [as_latex(child) for child in element]
    forms = {"mfrac": r"\frac{{{}}}{{{}}}", "msup": "{}^{{{}}}"}
    signs = {"·": r"\cdot ", "−": "-", "°": "", "sin": r"\sin ", "π": r"\pi ", "√": r"\sqrt", "∠": r"\angle "}
    if element.tag == "msqrt":
        return r"\sqrt{" + "".join(parts) + "}"
    if element.tag in forms:
        return forms[element.tag].format(*parts)
    return signs.get(element.text, element.text or "") + "".join(parts)


def parsed(page):
    return ElementTree.fromstring(f"<p>{page.replace('<wbr>', '')}</p>")


@settings(max_examples=250)
@given(TERMS)
def test_typesetting_keeps_the_value_of_a_formula(term):
    try:
        value = value_of(term)
    except (ValueError, ZeroDivisionError):
        assume(False)
    said = Named().term(term)
    assume(not re.search("[a-z]{4}", said))  # so many letters side by side are taken for a word
    on_paper = latex(f"z = {said}", True)
    assert on_paper.count("$") == 2
    for written in (on_paper, markdown(f"z = {said}"), as_latex(parsed(html(f"z = {said}")))):
        assert value_of_latex(written.partition("=")[2]) == pytest.approx(value, abs=1e-9), written
    # What we write, a user may paste.
    again = latex(markdown(f"z = {said}")).partition("=")[2]
    assert value_of_latex(again) == pytest.approx(value, abs=1e-9), again


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("∠ABC = 2x + 15°", r"$\angle ABC = 2x + 15^\circ$"),
        ("So △ABC ∼ △DEF (SAS).", r"So $\triangle ABC \sim \triangle DEF$ (SAS)."),
        ("(a + b)/2 = √(a² + b²)", r"$\frac{a + b}{2} = \sqrt{a^{2} + b^{2}}$"),
        ("AB = 25 sin 12° ≈ 5.2 m", r"$AB = 25\sin 12^\circ \approx 5.2\ \mathrm{m}$"),
        ("arc AB = 75°, on the minor arc AB", r"$\overset{\frown}{AB} = 75^\circ$, on the minor arc $AB$"),
        ("A₁B′ = I_a x_B", r"$A_{1}B' = I_{a}$ $x_{B}$"),
        ("area(△ABC) = 12 cm²", r"$\text{area}(\triangle ABC) = 12\ \mathrm{cm}^{2}$"),
        ("A ladder leans on a wall at A.", "A ladder leans on a wall at $A$."),
        ("A is a point, and a is a side. A 5 m rod", r"$A$ is a point, and $a$ is a side. A $5\ \mathrm{m}$ rod"),
        ("I am told that I is the incentre", "I am told that $I$ is the incentre"),
        (
            "(a) Ceva's theorem, e.g. (1, 2), a 30-60-90 triangle",
            "(a) Ceva's theorem, e.g. (1, 2), a 30-60-90 triangle",
        ),
        ("x = 1/2y, (1/2)y, 2(1/2) or 2½", r"$x = 1/2y$, $\frac{1}{2}y$, $2\Bigl(\frac{1}{2}\Bigr)$ or $2\frac{1}{2}$"),
        ("|AB|/|CD| < 1", r"$\frac{\vert AB\vert}{\vert CD\vert} \lt 1$"),
        (r"In $\triangle A B C$, \angle B = 30^{\circ}", r"In $\triangle ABC$, $\angle B = 30^\circ$"),
        (r"$3\frac12$ and \(\dfrac{a}{2b} \le \sqrt[3]{x}\)", r"$3\frac{1}{2}$ and $\frac{a}{2b} \leq \sqrt[3]{x}$"),
        (r"let $a$ denote it", "let $a$ denote it"),
        (r"\frac{2}{3}\pi or x\frac12", r"$\frac{2}{3}\pi$ or $x\Bigl(\frac{1}{2}\Bigr)$"),
        (r"$\sqrt{x}y + \sqrt{2}3 = x^{a}b$", r"$\sqrt{x}y + \sqrt{2}3 = x^{a}b$"),
        (r"$AB = \frac{1}{3} \text{ cm}^2$", r"$AB = \frac{1}{3}\ \mathrm{cm}^{2}$"),
        ("(area of △ABC)/(area of △DEF)", r"$\frac{\text{area of }\triangle ABC}{\text{area of }\triangle DEF}$"),
        ("bh/2 = (xy)°", r"$\frac{bh}{2} = (xy)^\circ$"),
        ("It costs $5 and then $6.", "It costs ＄5 and then ＄6."),
    ],
)
def test_words_stay_words_and_formulas_are_set(sentence, expected):
    assert markdown(sentence) == expected


HOSTILE = st.lists(
    st.sampled_from(
        [
            *r"\input{x} \href{u}{v} \text{ \frac \sqrt \\ \end{document} ^^5c <b> </p> [a](b) ![a](b) `".split(),
            *"$ $$ { } ( ) [ ] ^ _ / % # & * ** | ' √ ∠ ² ° ′ = − , AB x 2 sin area( arc www.a.bc http://a.bc".split(),
            *(" ", "\n", "\0", "三", "é", "\u202e", "ο"),
        ]
    ),
    max_size=14,
).map("".join)


@settings(max_examples=300)
@given(HOSTILE)
def test_text_stays_text(sentence):
    tags = {element.tag for element in parsed(html(sentence)).iter()}
    assert (
        all(tag in ("p", "span") or tag.startswith("m") for tag in tags)
        and len(parsed(html(sentence)).findall(".//p")) == 0
    )
    on_paper = latex(sentence)
    unescaped = re.sub(r"\\[^A-Za-z]", "", on_paper)
    assert on_paper.isascii() and not re.search(r"\\(input|href|end)|[%#&]|\^\^", unescaped)
    assert unescaped.count("{") == unescaped.count("}") and unescaped.count("$") % 2 == 0
    written = markdown(sentence)
    assert set(re.findall(r"<(\w+)", MarkdownIt().render(written))) <= {"p"}
    assert not re.search(r"\\(input|href|end)", "".join(written.split("$")[1::2])) and "http://" not in written


def test_deep_brackets_are_left_as_they_are():
    assert latex("(" * 2000 + "x" + ")" * 2000).count("(") == 2000
    assert latex("$" + r"\sqrt{" * 600 + "x" + "}" * 600 + "$").count("x") >= 1


def test_a_long_formula_can_wrap():
    heron = "S = √((AB + BC + CA)·(BC + CA − AB)·(AB + CA − BC)·(AB + BC − CA))/4"
    assert html(heron).count("<wbr>") >= 4 and not re.search(r"\\sqrt|\\frac|\\left", latex(heron))


@given(st.lists(TERMS, min_size=1, max_size=4), st.integers(12, 80))
def test_plain_lines_fit_and_break_only_formulas_that_cannot(terms, columns):
    formulas = [f"z = {Named().term(term)}" for term in terms]
    sentence = " and then ".join(formulas)
    lines = wrapped(sentence, columns)
    assert "".join(lines).replace(" ", "") == sentence.replace(" ", "")
    assert all(cell_len(line) <= columns and line == line.strip() for line in lines)
    assert all(any(formula in line for line in lines) for formula in formulas if len(formula) <= columns)
