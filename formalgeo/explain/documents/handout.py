"""What a document says and in which order, whatever its format."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from ...language.errors import InputError
from ...language.problem import ECHO
from ...proof.record import Result
from ..figures.drawing import Drawing
from ..figures.shapes import Label
from ..prose import Line, Prose

Layout = Literal["textbook", "two-column", "worksheet"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
_BEFORE_A_PART = re.compile(r"(?<=[.:;?]) (?=\((?:[a-h]|[ivx]+|[1-9])\) )")
_GOES_WITHOUT_SAYING = re.compile(r'Read "|Names for points|The vertices of .* in order$')


class Row(NamedTuple):
    indent: int  # 1 for working under a line, and 2 where that goes on with "="
    statement: str
    reason: str


class Block(NamedTuple):
    """The proof for one part or configuration, or what several of them come to."""

    heading: str
    figures: Sequence[Drawing]
    lines: Sequence[Line]
    verdict: str
    notes: Sequence[str] = ()


class Handout(NamedTuple):
    title: str
    question: str
    blocks: Sequence[Block]  # the last has the verdict on the whole
    status: str
    is_proof: bool = False  # whether a claim is proved, and no value found
    bare: Sequence[Drawing] = ()  # for a worksheet
    warnings: Sequence[str] = ()
    presumed: Sequence[str] = ()  # what the solution takes the words to mean, beyond what they say
    reading: Sequence[str] = ()
    arithmetic: str = ""  # in which it was checked

    @classmethod
    def of(cls, result: Result, prose: Prose, figures: Callable[[bool], list[Drawing]], layout: Layout) -> "Handout":
        """`figures` gives one for each of the innermost sections, and bare ones if it is told so."""
        if layout not in LAYOUTS:
            raise InputError(f"the layout is one of {', '.join(LAYOUTS)}, and not {layout!r}")
        blocks = list(_blocks(prose, "", figures(False)[::-1], True))
        echoes = [said[0].upper() + said[1:] for said in result.warnings if said.startswith(ECHO + '"')]
        reading = list(dict.fromkeys([*_reading(prose), *echoes]))
        return cls(
            title_of(result.problem),
            prose.question,
            list(map(_with_givens_as_rows, blocks)) if layout == "two-column" else blocks,
            result.status,
            result.answer == "true",
            _different(figures(True)) if layout == "worksheet" else (),
            [said for said in result.warnings if not said.startswith(ECHO + '"')],
            list(dict.fromkeys(filter(None, map(_presumption, _reading(prose))))),
            reading,
            result.arithmetic * result.checked,
        )

    @classmethod
    def without_solution(cls, result: Result, question: str, reason: str = "") -> "Handout":
        return cls(title_of(result.problem), question, [Block("", (), (), reason or result.message)], result.status)

    def in_brief(self) -> "Handout":
        """Enough for an index."""
        return self._replace(blocks=[Block("", (), (), block.verdict) for block in self.blocks], bare=(), reading=())

    @property
    def statement(self) -> list[str]:
        """Each part of the question has a paragraph."""
        return _BEFORE_A_PART.split(self.question or "This problem could not be read.")

    @property
    def heading(self) -> str:
        """Of what follows the problem."""
        return "Proof" if self.is_proof else "Solution" if any(block.lines for block in self.blocks) else "Result"

    @property
    def short_answer(self) -> str:
        """For a list of answers."""
        if self.is_proof:
            return "See the proof."
        return (
            "No answer. " * (self.status not in ("solved", "ambiguous") and len(self.blocks) == 1)
            + self.closing(self.blocks[-1])[1]
        )

    def closing(self, block: Block) -> tuple[str, str]:
        """A block's verdict, after the word that it needs, if any."""
        if block is self.blocks[-1] and self.status in ("solved", "ambiguous") and not self.is_proof:
            return "Answer" * ("answer" not in block.verdict), block.verdict.removeprefix("So ")
        return "", block.verdict

    @property
    def presumptions(self) -> str:
        return f"Taken as meant: {'; '.join(self.presumed)}." if self.presumed else ""


def title_of(name: str) -> str:
    """`kite_area` as "Kite area", and `12` as "Problem 12"."""
    if name.isdecimal():
        return f"Problem {name}"
    if name in ("", "text", "-"):
        return "Problem"
    return name.replace("_", " ").capitalize() if re.fullmatch("[a-z][a-z0-9_ ]*", name) else name


def is_a_given(line: Line) -> bool:
    """Whether it only repeats one."""
    return line.reason == "given" and len(line.givens) < 2 and not (line.premises or line.links)


def rows_of(line: Line, bracketed: bool = False) -> list[Row]:
    """The line and its working. Brackets tell a reason from a statement where no column does."""
    rows = [(0, line.statement, line.reason, line.cited)]
    rows += [(1 + link.statement.startswith("="), link.statement, link.reason, link.premises) for link in line.links]
    return [Row(indent, said, _why(reason, cited, bracketed)) for indent, said, reason, cited in rows]


def _why(reason: str, premises: Sequence[int], bracketed: bool) -> str:
    numbers = ", ".join(map(str, sorted(premises)))
    if not bracketed:
        return f"{reason} ({numbers})".strip() if premises else reason
    said = "; ".join(filter(None, [reason, f"step{'s' * (len(premises) > 1)} {numbers}" * bool(premises)]))
    return f"({said})" * bool(said)


def _blocks(prose: Prose, above: str, figures: list[Drawing], is_whole: bool = False) -> Iterator[Block]:
    """The figures are taken from the end of the list."""
    heading = f"{above} {prose.title}".strip()
    if not prose.sections:
        own = figures[::-1] if is_whole else [figures.pop()] if figures else []
        yield Block(heading, [f for f in own if not f.is_missing], prose.lines, prose.verdict, _notes(prose, own))
        return
    inner = [block for section in prose.sections for block in _blocks(section, heading, figures)]
    if prose.alike and len({_wording(block) for block in inner}) == 1 and len(inner) > 1:
        also = "The proof is the same for each other arrangement of the points."
        yield inner[0]._replace(heading=heading, notes=(*inner[0].notes, also, *prose.notes))
        return
    yield from inner
    yield Block("", (), prose.lines, f"{heading} {prose.verdict}".strip(), prose.notes)


def _notes(prose: Prose, figures: Sequence[Drawing]) -> tuple[str, ...]:
    lacking = (shape.words for f in figures if f.is_missing for shape in f.shapes if isinstance(shape, Label))
    return (*prose.notes, *lacking)


def _wording(block: Block) -> tuple[object, ...]:
    return tuple((line.statement, line.reason, line.links) for line in block.lines)


def _reading(prose: Prose) -> Iterator[str]:
    yield from prose.reading
    for section in prose.sections:
        yield from _reading(section)


def _presumption(read: str) -> str:
    if presumed := re.findall(r"(?:as: |; )([^;\"]*) \(presumed\)", read):
        return "; ".join(presumed)
    if _GOES_WITHOUT_SAYING.match(read) or read.startswith("Case: "):
        return ""
    said = read.removeprefix("Taken for granted: ").rstrip(".")
    return said[0].lower() + said[1:] if re.match("[A-Z][a-z]", said) else said


def _different(figures: Sequence[Drawing]) -> list[Drawing]:
    """The first, and each that names a further point. Other configurations would give the answer away."""
    kept, named = list[Drawing](), set[str]()
    for figure in figures:
        names = {s.words for s in figure.shapes if isinstance(s, Label) and re.fullmatch("[A-Z][₀-₉′]*", s.words)}
        if not figure.is_missing and not (kept and names <= named):
            kept.append(figure)
            named |= names
    return kept


def _with_givens_as_rows(block: Block) -> Block:
    """Each given stands just before its first use."""
    rows: list[Line] = []
    moved: dict[int, int] = {}
    given_at: dict[str, int] = {}

    def renumbered(found: re.Match[str]) -> str:
        numbers = [int(number) for number in found[1].split(", ")]
        return f"({', '.join(str(moved[n]) for n in numbers)})" if set(numbers) <= moved.keys() else found[0]

    for line in block.lines:
        if is_a_given(line):
            if (earlier := given_at.get(line.statement)) is not None:
                moved[line.number] = earlier
                continue
            given_at |= dict.fromkeys((line.statement, *line.givens), len(rows) + 1)
            line = line._replace(givens=())
        for given in line.givens:
            if given not in given_at:
                given_at[given] = len(rows) + 1
                rows.append(Line(len(rows) + 1, given, "given", (), (), ""))
        reason = re.sub(r"(?<![^ ])\(([0-9]+(?:, [0-9]+)*)\)", renumbered, line.reason)
        moved[line.number] = len(rows) + 1
        row = line.renumbered(moved)
        premises = sorted({*row.premises, *(given_at[given] for given in line.givens)})
        rows.append(row._replace(reason=reason, premises=tuple(premises), givens=(), tacit=()))
    figures = [f._replace(lights={moved[n]: lit for n, lit in f.lights.items() if n in moved}) for f in block.figures]
    return block._replace(lines=rows, figures=figures)
