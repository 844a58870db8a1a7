"""Handouts as web pages. Choosing a step is done in CSS alone, so it works where scripts are not allowed."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from ...language.storage import digest
from ..figures.drawing import Drawing
from ..prose import Line
from ..terminal import printable
from ..typesetting.mathml import html
from .handout import Block, Handout, Layout, rows_of
from .hypertree import draw_hypertree

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
_CHOSEN, _PREMISE = "#fde68a", "#dbeafe"
_ROWS = ("row", "row link", "row link onward")
INDEX = "index.html"


def whole_page(title: str, body: str) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    head += f"<title>{_name(title)}</title><style>@page {{margin: 18mm}}</style>"
    return f'<!DOCTYPE html>\n<html lang="en"><head>{head}</head>\n<body>\n{body}\n</body></html>\n'


def document(handout: Handout, layout: Layout, has_index: bool = False) -> str:
    back = f'<div class="formalgeo"><a class="aside" href="{INDEX}">All problems</a></div>\n' * has_index
    return whole_page(handout.title, back + fragment(handout, layout))


def fragment(handout: Handout, layout: Layout) -> str:
    """What a notebook shows, and the body of a page."""
    if layout == "worksheet":
        return worksheet(handout.title, [handout])
    solution = _solution(handout, layout, handout.heading)
    return styled([f"<h1>{_name(handout.title)}</h1>", _statement(handout), *solution])


def worksheet(title: str, handouts: Sequence[Handout]) -> str:
    """The problems with room to work, and then, on a new page, their answers and solutions."""
    alone = len(handouts) == 1
    body = [f"<h1>{_name(title)}</h1>"]
    for number, handout in enumerate(handouts, 1):
        body += [f'<section class="exercise{" alone" * alone}">', f"<h2>Problem {number}</h2>" * (not alone)]
        body += [_statement(handout), _figures(handout.bare), '<div class="room"></div>']
        body += ['<p class="answer-line">Answer</p>' * (not handout.is_proof), "</section>"]
    body.append('<section class="answers">')
    if alone:
        body += _solution(handouts[0], "textbook", f"{handouts[0].heading}: {title}")
    else:
        body += ["<h1>Answers</h1><ol>", *(f"<li>{html(each.short_answer)}</li>" for each in handouts), "</ol>"]
        for number, handout in enumerate(handouts, 1):
            if any(block.lines for block in handout.blocks):
                body += _solution(handout, "textbook", f"{handout.heading} of problem {number}")
    return styled([*body, "</section>"])


def index(title: str, entries: Iterable[tuple[str, Handout]], layout: Layout) -> str:
    """Each handout comes with the name of its file. An index of worksheets gives no answer away."""
    rows = []
    for file, handout in entries:
        is_solved = handout.status == "solved"
        outcome = "" if is_solved and (handout.is_proof or layout == "worksheet") else handout.short_answer
        said = _paragraph(handout.question) + _paragraph(outcome, "note" if is_solved else "warning")
        rows.append(f'<tr><td><a href="{quote(file)}">{_name(handout.title)}</a></td><td>{said}</td></tr>')
    return whole_page(title, styled([f"<h1>{_name(title)}</h1><table>", *rows, "</table>"]))


def styled(body: Iterable[str]) -> str:
    """Every rule is for this element only, since a notebook puts it among its own."""
    style = _STYLE.replace("&", ".formalgeo")
    kind = "formalgeo tex2jax_ignore mathjax_ignore"  # or a notebook would run what stands between dollar signs
    return "\n".join([f'<div class="{kind}"><style>{style}</style>', *filter(None, body), "</div>"])


def _statement(handout: Handout) -> str:
    return "".join(_paragraph(said, "statement") for said in handout.statement)


def _solution(handout: Handout, layout: Layout, heading: str) -> Iterator[str]:
    yield from (_paragraph(f"Warning: {warning}", "warning") for warning in handout.warnings)
    yield f"<h2>{_name(heading)}</h2>"
    yield from (_block(block, layout, *handout.closing(block)) for block in handout.blocks)
    yield _paragraph(handout.presumptions, "note")
    if handout.arithmetic:
        said = f"Checked in {_name(handout.arithmetic)} arithmetic. Choose a step to see it in the figure."
        yield f'<p class="note aside">{said}</p>'
    if handout.reading:
        items = "".join(f"<li>{html(read)}</li>" for read in handout.reading)
        yield f"<details><summary>How the text was read</summary><ul>{items}</ul></details>"


def _block(block: Block, layout: Layout, label: str, verdict: str) -> str:
    said = f"<strong>{label}:</strong> " * bool(label) + html(verdict, True)
    end = f'<p class="verdict">{said}</p>' * bool(said) + "".join(_paragraph(note, "note") for note in block.notes)
    heading, figures = f"<h3>{html(block.heading)}</h3>" * bool(block.heading), _figures(block.figures, True)
    if not block.lines:
        return heading + _figures(block.figures) + end
    steps = "\n".join(_step(line, layout) for line in block.lines)
    # A class of its own keeps two proofs on one page apart.
    scope = "proof-" + digest((heading + figures + steps).encode(), 8)
    head = '<div class="head"><span class="row"><span>Statements</span><span>Reasons</span></span></div>'
    tree = f'<div class="tree" tabindex="0">{draw_hypertree(block.lines)}</div>'
    return "\n".join(
        [
            f'{heading}<div class="{scope}"><style>{_choosing(block.lines, scope)}</style><div class="columns">',
            figures.replace(' role="img"', f' role="img" id="{scope}"', 1),
            f'<form class="proof {layout}" autocomplete="off">{head * (layout == "two-column")}',
            steps,
            _near(block.figures[0], scope) if block.figures else "",
            f'<div class="end">{end}</div></form></div>',
            f"<details><summary>Solution hypertree</summary>{tree}</details></div>",
        ]
    )


def _step(line: Line, layout: Layout) -> str:
    words = "".join(
        f'<span class="{_ROWS[indent]}"><span>{html(said, True)}</span> '
        f'<span class="reason">{html(reason)}</span></span>'
        for indent, said, reason in rows_of(line, layout != "two-column")
    )
    number = f'<span><input type="radio" name="step">{line.number}.</span>'
    order = f'style="order:{2 * line.number}"'
    heading = f"<p {order}><strong>{html(line.heading)}</strong></p>" * bool(line.heading)
    return f'{heading}<label class="step{line.number}" {order}>{number}<span>{words}</span></label>'


def _choosing(lines: Sequence[Line], scope: str) -> str:
    """On screen only: paper shows no choice."""
    rules = []
    for line in lines:
        number, chosen = line.number, f".{scope}:has(.step{line.number} :checked)"
        rules.append(f"{chosen} {{--lit{number}: 1}} .lit{number} {{opacity: var(--lit{number}, 0)}}")
        rules.append(f"{chosen} .near {{order: {2 * number + 1}}}")
        for numbers, colour in (((number,), _CHOSEN), (line.premises, _PREMISE)):
            if those := ", ".join(f".step{n}, .box{n}" for n in numbers):
                rules.append(f"{chosen} :is({those}) {{background: {colour}; fill: {colour}}}")
    return "@media screen {\n" + "\n".join(rules) + "}"


def _near(figure: Drawing, scope: str) -> str:
    """Where there is no room beside the steps, the figure is shown again under the chosen one."""
    size = figure.high - figure.low
    box = f'viewBox="0 0 {size.real:.0f} {size.imag:.0f}"'
    return f'<svg class="near" {box} aria-hidden="true"><use href="#{scope}"/></svg>'


def _figures(figures: Sequence[Drawing], with_steps: bool = False) -> str:
    return f'<div class="figure">{"".join(figure.svg(with_steps) for figure in figures)}</div>' * bool(figures)


def _paragraph(words: str, kind: str = "") -> str:
    opening = f'<p class="{kind}">' if kind else "<p>"
    return f"{opening}{html(words)}</p>" if words else ""


def _name(words: str) -> str:
    return escape(printable(words))
