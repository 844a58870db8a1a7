"""The proof as a web page. Choosing a step is done in CSS alone, so it works where scripts are not allowed."""

from collections.abc import Sequence
from html import escape

from ..language.storage import digest
from ..proof.record import Result
from .prose import Prose
from .terminal import INDEX, printable

_STYLE = """
& {font: 16px/1.45 Georgia, 'DejaVu Serif', serif; color: #1f2933; background: white; max-width: 68rem; margin: auto}
& h2 {margin: .2em 0}
& .columns {display: flex; flex-wrap: wrap; gap: 1.5rem; align-items: flex-start}
& .figure {flex: 1 1 18rem; position: sticky; top: 0; background: white}
& .figure svg, & details svg {max-width: 100%; height: auto}
& .proof {flex: 1 1 24rem}
& label {display: grid; grid-template-columns: 2em 1fr; padding: .2em .5em; border-radius: 5px; cursor: pointer}
& label:hover {background: #f1f5f9}
& label:has(:focus-visible) {outline: 2px solid #1d62b0}
& input {position: absolute; opacity: 0}
& .reason, & .note {color: #52606d; font-size: .88em}
& .reason {margin-left: .8em; font-style: italic}
& .link .reason {display: inline-block; text-indent: 0}
& .link {display: block; padding-left: 2em; text-indent: -1em}
& .onward {margin-left: 1.5em}
& .verdict {font-weight: bold; color: #c2410c}
"""


def fragment(result: Result, prose: Prose, figure: str, hypertree: str) -> str:
    # A class of its own keeps two proofs in one notebook apart.
    scope = "proof-" + digest((figure + hypertree + prose.title).encode(), 8)
    rules, steps = [_STYLE], []
    for line in prose.lines:
        chosen = f"&:has(.step{line.number} :checked)"
        rules.append(f"{chosen} .lit{line.number} {{opacity: 1}}")
        for number, colour in ((line.number, "#fde68a"), *((premise, "#dbeafe") for premise in line.premises)):
            rules.append(f"{chosen} .step{number}, {chosen} .box{number} {{background: {colour}; fill: {colour}}}")
        words = f'{_text(line.statement)} <span class="reason">{_text(line.reason)}{line.cites}</span>'
        for link in line.links:
            row = f'{_text(link.statement)} <span class="reason">{_text(link.why)}</span>'
            words += f'<span class="link{" onward" * link.statement.startswith("=")}">{row}</span>'
        choice = f'<input type="radio" name="{scope}">'
        steps.append(
            f'<label class="step{line.number}"><span>{choice}{line.number}.</span><span>{words}</span></label>'
        )
    notes = [*prose.notes, *(f"Warning: {warning}" for warning in result.warnings)]
    notes += [f"Checked in {result.arithmetic} arithmetic. Choose a step to see it in the figure."] * result.checked
    return "\n".join(
        [
            f'<div class="{scope}"><style>{chr(10).join(rules).replace("&", "." + scope)}</style>',
            f"<h2>{_text(prose.title or result.problem)}</h2><p>{_text(prose.question)}</p>",
            *_reading(prose),
            f'<div class="columns"><div class="figure">{figure}</div><form class="proof">',
            *steps,
            f'<p class="verdict">{_text(prose.verdict)}</p>',
            *(f'<p class="note">{_text(note)}</p>' for note in notes),
            "</form></div>",
            f"<details><summary>Solution hypertree</summary>{hypertree}</details>" * bool(steps),
            "</div>",
        ]
    )


def in_turn(result: Result, prose: Prose, fragments: Sequence[str]) -> str:
    """The proof for each configuration, beside its own figure."""
    notes = [result.message, *(f"Warning: {warning}" for warning in result.warnings)]
    paragraphs = "".join(f"<p>{_text(note)}</p>" for note in (*notes, prose.verdict))
    return "\n".join(
        [f'<div style="font: 16px Georgia, serif; max-width: 68rem; margin: auto">{paragraphs}</div>', *fragments]
    )


def with_sections(result: Result, prose: Prose, fragments: Sequence[str]) -> str:
    """A problem in words alone, and then each of its parts or configurations."""
    opening = '<div style="font: 16px/1.45 Georgia, serif; color: #1f2933; max-width: 68rem; margin: auto">'
    head = f"<h2>{_text(prose.title or result.problem)}</h2><p>{_text(prose.question)}</p>"
    warnings = [f"<p>Warning: {_text(warning)}</p>" for warning in result.warnings]
    verdict = f"<p><strong>{_text(prose.verdict)}</strong></p>"
    return "\n".join([opening, head, *_reading(prose), *warnings, verdict, "</div>", *fragments])


def _reading(prose: Prose) -> list[str]:
    items = "".join(f"<li>{_text(line)}</li>" for line in prose.reading)
    return [f'<ul style="color: #52606d; font-size: .88em">{items}</ul>'] * bool(items)


def whole_page(result: Result, body: str) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    title = f"<title>{escape(printable(result.problem))}</title>"
    return f'<!DOCTYPE html>\n<html lang="en"><head>{head}{title}</head>\n<body>\n{body}\n</body></html>\n'


def _text(words: str) -> str:
    return INDEX.sub(r"<sub>\1</sub>", escape(printable(words)))
