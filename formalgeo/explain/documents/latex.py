"""Handouts as one LaTeX file, with the figures in TikZ."""

from collections.abc import Iterable, Iterator, Sequence

from ..prose import Line
from ..terminal import printable
from ..typesetting.latex import latex, text
from .handout import Block, Handout, Layout, rows_of

MARK = "% Written by formalgeo. Compile it with pdflatex."
_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[margin=22mm]{geometry}
\usepackage{amsmath, amssymb, array, longtable, tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{.6em}
\setlength{\lineskiplimit}{3pt}
\setlength{\lineskip}{3pt}
\raggedbottom
% A reason follows its statement, or takes the next line whole.
\newcommand{\reason}[1]{\hskip 0pt plus 1fil\penalty-1\hskip 1.2em plus -1fil{\small\color{black!75}#1}}
\newcommand{\working}[2]{\par\nopagebreak\vspace{-.3em}{\leftskip=\dimexpr#1+1em\relax\hspace*{-1em}#2\par}}
\newenvironment{steps}{\begin{enumerate}\raggedright\interlinepenalty=10000\setlength{\itemsep}{0pt}}{\end{enumerate}}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1\linewidth}}
\begin{document}
\raggedright"""


def document(handout: Handout, layout: Layout) -> str:
    if layout == "worksheet":
        return worksheet(handout.title, [handout])
    return _finished(handout.title, [*map(latex, handout.statement), *_solution(handout, layout, handout.heading)])


def worksheet(title: str, handouts: Sequence[Handout]) -> str:
    alone, body = len(handouts) == 1, []
    for number, handout in enumerate(handouts, 1):
        exercise = [
            rf"\textbf{{{number}.}} " * (not alone) + "\n\n".join(map(latex, handout.statement)),
            *(figure.latex(latex) for figure in handout.bare),
            rf"\vspace*{{{6 if alone else 2}cm}}",
            r"\hfill Answer \rule{4cm}{.4pt}" if not handout.is_proof else r"\vspace*{2cm}",
        ]
        body.append(
            "\\begin{minipage}{\\linewidth}\\raggedright\n" + "\n\n".join(exercise) + "\n\\end{minipage}\\bigskip"
        )
    body.append(r"\clearpage")
    if alone:
        return _finished(title, [*body, *_solution(handouts[0], "textbook", f"{handouts[0].heading}: {title}")])
    answers = (rf"\item {latex(handout.short_answer)}" for handout in handouts)
    body += [r"\section*{Answers}", "\n".join([r"\begin{steps}", *answers, r"\end{steps}"])]
    for number, handout in enumerate(handouts, 1):
        if any(block.lines for block in handout.blocks):
            body += _solution(handout, "textbook", f"{handout.heading} of problem {number}")
    return _finished(title, body)


def _finished(title: str, body: Iterable[str]) -> str:
    opening = [f"{MARK}\n{_PREAMBLE}", rf"\section*{{{text(printable(title))}}}"]
    return "\n\n".join(filter(None, [*opening, *body, r"\end{document}"])) + "\n"


def _solution(handout: Handout, layout: Layout, heading: str) -> Iterator[str]:
    yield from (rf"\textbf{{Warning:}} {latex(warning)}" for warning in handout.warnings)
    yield rf"\subsection*{{{text(printable(heading))}}}"
    for block in handout.blocks:
        yield from _block(block, layout, *handout.closing(block))
    yield _small(latex(handout.presumptions))
    if handout.reading:
        reading = " ".join(latex(read.rstrip(".") + ".") for read in handout.reading)
        yield rf"\medskip{{\scriptsize\color{{black!75}}\textit{{How the text was read.}} {reading}\par}}"


def _block(block: Block, layout: Layout, label: str, verdict: str) -> Iterator[str]:
    yield rf"\subsubsection*{{{latex(block.heading)}}}" * bool(block.heading)
    if block.figures:
        yield "{\\centering\n" + "\n".join(figure.latex(latex) for figure in block.figures) + "\\par}"
    if block.lines and layout == "two-column":
        head = (
            r"\begin{longtable}{L{.04} L{.47} | L{.39}}",
            r"& \textbf{Statements} & \textbf{Reasons} \\ \hline \endhead",
        )
        yield "\n".join([r"{\renewcommand{\arraystretch}{1.4}", *head, *map(_rows, block.lines), r"\end{longtable}}"])
    elif block.lines:
        yield "\n".join([r"\begin{steps}", *map(_item, block.lines), r"\end{steps}"])
    yield rf"\textbf{{{label}:}} " * bool(label) + latex(verdict, True)
    yield from (_small(latex(note)) for note in block.notes)


def _item(line: Line) -> str:
    rows = [rf"\item[] \textbf{{{latex(line.heading)}}}"] * bool(line.heading)
    for indent, said, reason in rows_of(line, True):
        row = latex(said, True) + rf"\reason{{{latex(reason)}}}" * bool(reason)
        rows.append(rf"  \working{{{1.5 * indent - 0.5}em}}{{{row}}}" if indent else rf"\item {row}")
    return "\n".join(rows)


def _rows(line: Line) -> str:
    rows = [rf"& \textbf{{{latex(line.heading)}}} &"] * bool(line.heading)
    for indent, said, reason in rows_of(line):
        cell = latex(said, True)
        cell += r"\rule[-2.4ex]{0pt}{6.2ex}" * (r"\displaystyle" in cell)  # room round a fraction
        rows.append((r"& \quad " if indent else f"{line.number}. & ") + f"{cell} & {latex(reason)}")
    return " \\\\*\n".join(rows) + r" \\ \hline"


def _small(said: str) -> str:
    return rf"{{\small {said}\par}}" if said else ""
