import doctest
import re
import subprocess
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

import formalgeo
from formalgeo.explain.documents import latex, markdown
from formalgeo.explain.documents.handout import LAYOUTS, Handout
from formalgeo.explain.documents.terminal import as_text
from formalgeo.explain.prose import Line, Prose
from formalgeo.explain.typesetting import latex as for_paper
from formalgeo.explain.typesetting.mathml import html
from tests.conftest import ROOT
from tests.support.programs import needs_latex

from .samples import HERON, HOSTILE, PROBLEMS, long_handout, long_proof, shown

FIGURES = {"figure": 1, "words": 3, "clauses": 1}


@pytest.mark.parametrize("kind", PROBLEMS)
def test_every_format_has_the_statement_and_each_figure(kind):
    problem, handout = shown(kind), shown(kind).handout()
    page, source, rendered = problem.html(), problem.latex(), MarkdownIt().render(problem.markdown())
    assert all(html(said) in page and for_paper.latex(said) in source for said in handout.statement)
    assert page.count('class="figure"') == source.count(r"\begin{tikzpicture}") == FIGURES[kind]
    pictures = re.findall(r"base64,(.*)", problem.markdown())
    assert problem.markdown().count("![Figure]") == FIGURES[kind] and pictures
    assert all(ElementTree.fromstring(b64decode(picture)).tag.endswith("svg") for picture in pictures)
    assert "<script" not in page + rendered and "<a " not in rendered and r"\input" not in source


def test_the_reading_stands_apart():
    problem = shown("words")
    for document, opening in (
        (problem.html(), "<summary>How"),
        (problem.markdown(), "<summary>How"),
        (problem.latex(), "{How"),
    ):
        body, _, reading = document.partition(opening)
        assert "Read " in reading and "Read " not in body


def test_what_is_presumed_is_not_folded_away():
    real = shown("figure")
    reading = ('Read "a mast" as: AB ⊥ BC (presumed); AB = 3', "The ground is level", 'Read "BC = 4" as: BC = 4')
    handout = Handout.of(real.result, long_proof(2)._replace(reading=reading), real.figures, "textbook")
    assert handout.presumptions == "Taken as meant: AB ⊥ BC; the ground is level."


def test_two_columns_give_each_given_a_row_and_cite_the_same_statements():
    before, after = long_proof().lines, long_handout("two-column").blocks[0].lines
    assert [line.number for line in after] == list(range(1, len(before) + 4))
    for old, new in zip(before, (line for line in after if not line.statement.startswith("CD")), strict=True):
        cited = {after[number - 1].statement for number in new.premises}
        assert cited == {*(before[number - 1].statement for number in old.premises), *old.givens}
        assert all(number < new.number for number in new.premises)
    table = MarkdownIt().enable("table").render(markdown.document(long_handout("two-column"), "two-column"))
    assert table.count("<tr>") == 1 + len(after) + sum(len(line.links) for line in after)


def test_two_columns_state_a_given_once():
    real, says = shown("figure"), Line(1, "AB = AD", "given", (), (), "", (), ("AB = AD",))
    lines = [says, says._replace(number=2, statement="x = 1", reason="why"), says._replace(number=3)]
    lines.append(Line(4, "y = 2", "why", (3,), (), ""))
    rows = Handout.of(real.result, Prose("", lines, ""), real.figures, "two-column").blocks[0].lines
    assert [(row.statement, row.premises) for row in rows] == [("AB = AD", ()), ("x = 1", (1,)), ("y = 2", (1,))]


def test_a_worksheet_keeps_its_answers_apart():
    problems = formalgeo.ProblemSet(map(shown, ("words", "figure")))
    for document, new_page in (
        (problems.html(), 'class="answers"'),
        (problems.markdown(), "break-before"),
        (problems.latex(), r"\clearpage"),
    ):
        sheet, _, answers = document.partition(new_page)
        words = re.sub(r"(?s)<(svg|style).*?</\1>|\\begin\{tikzpicture\}.*?\\end\{tikzpicture\}", "", sheet)
        assert "252" in answers and "252" not in words and "17" in words


def test_an_unknown_layout_and_an_empty_set_are_refused():
    with pytest.raises(formalgeo.InputError, match="one or more"):
        formalgeo.ProblemSet([])
    with pytest.raises(formalgeo.InputError, match="two-column"):
        shown("figure").html("columns")


@needs_latex
def test_latex_compiles_and_keeps_within_the_margins(tmp_path):
    odd = long_handout()._replace(question=HOSTILE + r" é ½ x²° A′′² 5% ^2 ∛8 √ ~ 'a' ⊙ω ο x^y^z S_△ABC [1] $\frac{1$")
    sources = [latex.document(long_handout(layout), layout) for layout in LAYOUTS] + [latex.document(odd, "textbook")]
    sources += [shown("words").latex("two-column"), formalgeo.ProblemSet(map(shown, PROBLEMS)).latex()]
    preamble = sources[0].partition(r"\begin{document}")[0]
    bodies = (
        source.removeprefix(preamble + r"\begin{document}").removesuffix("\\end{document}\n") for source in sources
    )
    (tmp_path / "all.tex").write_text(preamble + r"\begin{document}" + "".join(bodies) + r"\end{document}", "ascii")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "-no-shell-escape", "all.tex"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0 and b"Overfull \\hbox" not in done.stdout, done.stdout[-900:]


def test_a_proof_fits_a_terminal_of_80_columns():
    prose = long_proof()
    lines = as_text(prose, 80).splitlines()
    assert all(cell_len(line) <= 80 and line == line.rstrip() for line in lines)
    for step in prose.lines:
        assert any(step.reason in line for line in lines)
        assert all(any(side in line for line in lines) for side in step.statement.split(" = "))
        assert step.statement == HERON or any(step.statement in line for line in lines)


def test_the_manuals_examples_run():
    page = (ROOT / "docs" / "documents.md").read_text(encoding="utf-8").replace("```", "\n")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "documents.md", None, 0))
    assert tried and not failed
