import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formalgeo import Presentation
from formalgeo.cli import solve
from formalgeo.explain.documents.folder import file_names
from tests.support.runs import lines_of, with_angle

PROBLEMS = [
    with_angle(47, id="../up"),
    with_angle(48, id="Index"),
    with_angle(49, id="open", text_cdl=[]),
    with_angle(50, id="broken", goal_cdl="Value("),
]


def run(*words):
    return solve.main([*words, "--workers", "1"])


def test_markdown_links_its_figure_and_spares_a_file_of_that_name():
    mine = Path(lines_of("my proof-figure-1.svg", b"<svg>mine</svg>"))
    for angle in (47, 48):
        assert run(lines_of("p.json", with_angle(angle)), "--markdown", "my proof.md") == 0
        [link] = re.findall(r"(?m)^\[figure-1\]: (\S+)$", Path("my proof.md").read_text())
        assert unquote(link) == "my proof-figure-2.svg" and f"{angle}°" in Path(unquote(link)).read_text()
    assert mine.read_text() == "<svg>mine</svg>\n"


def test_documents_of_the_last_release_are_replaced():
    lines_of("p.md", b"# p", b"", b"Find x.", b"", b"**x = 3**")
    lines_of("p.tex", rb"\documentclass{article}", rb"\begin{document}", rb"\section*{p}", rb"\end{document}")
    assert (
        run(lines_of("p.json", with_angle(47)), "--markdown", "p.md", "--latex", "p.tex", "--layout", "two-column") == 0
    )
    assert all("Statements" in Path(name).read_text() for name in ("p.md", "p.tex"))


def test_a_folder_has_a_page_for_every_problem_and_says_why_one_has_no_answer():
    for _ in range(2):
        assert run(lines_of("p.jsonl", *PROBLEMS), "--pages", "site", "--out", "run.jsonl", "--resume") == 0
    index = Path("site/index.html").read_text()
    links = re.findall('href="([^"]*)"', index)
    assert links == ["up.html", "Index-2.html", "open.html", "broken.html"] and index.count("No answer.") == 2
    assert {file.name for file in Path("site").iterdir()} == {*links, "index.html"}
    assert 'class="step1"' in Path("site/up.html").read_text()


def test_a_problem_that_cannot_be_drawn_costs_only_its_own_page(monkeypatch, capsys):
    figures = Presentation.figures
    monkeypatch.setattr(
        Presentation, "figures", lambda p, bare: 1 / 0 if p.result.problem == "Index" else figures(p, bare)
    )
    run(lines_of("p.jsonl", *PROBLEMS[:2]), "--pages", "site")
    assert "drawing failed" in capsys.readouterr().err and "drawing failed" in Path("site/Index-2.html").read_text()
    assert 'class="step1"' in Path("site/up.html").read_text()


def test_one_worksheet_for_many_problems():
    line = "--layout worksheet --html w.html --markdown w.md --latex w.tex".split()
    assert run(lines_of("p.jsonl", *PROBLEMS), *line) == run("p.jsonl", *line) == 0
    for name in ("w.html", "w.md", "w.tex"):
        sheet, _, answers = Path(name).read_text().partition("Answers")
        assert "48" in sheet and "65" in answers and answers.count("No answer.") == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--html p.html", "--layout worksheet"),
        ("--layout worksheet", "--layout needs"),
        ("--pages mine", "something other than"),
        ("--pages p.jsonl", "not a folder"),
        ("--pages site --layout worksheet --html site/index.html", "two outputs"),
    ],
)
def test_a_refusal_comes_before_any_file_is_written(line, cause, capsys):
    lines_of("mine/index.html", b"<html>My own site</html>"), lines_of("p.jsonl", *PROBLEMS)
    before = set(Path().rglob("*"))
    assert run("p.jsonl", *line.split()) == 2 and cause in capsys.readouterr().err
    assert set(Path().rglob("*")) == before


@given(
    st.lists(
        st.text("aA2-_ ./\\:*é三\0\n", max_size=80)
        | st.sampled_from(["a", "A", "a-2", "index", "CON", "..", "", "𠀀" * 90])
    )
)
def test_file_names_are_safe_and_differ(problems):
    names = file_names(problems)
    assert len({name.casefold() for name in (*names, "index.html", "con.html")}) == len(problems) + 2
    assert all(re.fullmatch(r"\w[\w-]*\.html", name) and len(name.encode()) < 235 for name in names)
