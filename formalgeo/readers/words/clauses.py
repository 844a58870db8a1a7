"""Sentences cut into clauses, each with what it says or why it was not understood."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...language.errors import InputError
from ...language.terms import Statement, Term, operation
from ..notation import POINTS, TIGHT_COMMA, Token
from . import looks, relations, template  # noqa: F401  (importing them adds their rules to the grammar)
from .equations import Side, sized
from .lines import extended
from .patterns import Parser, Reading, alias, rule, vocabulary
from .reasons import is_reason
from .remarks import ANY_LENGTH, Fault, Item, Note, statements
from .scene import Scene
from .tokens import RUN_ON

STATES, FINDS, PROVES, UNKNOWN = "states", "finds", "proves", "unknown"
INTRODUCES, MENTIONS, ASIDE = OPENINGS = "introduces", "mentions", "aside"  # another clause may run straight on
_GLUE = {
    ",",
    ";",
    ":",
    "and",
    "with",
    "where",
    "if",
    "then",
    "given",
    "that",
    "when",
    "while",
    "since",
    "so",
    "suppose",
}
_GLUE |= {"let", "also", "now", "but", "please", "whose", "respectively"}
_STRUCTURAL = [[",", "line", POINTS, *end] for end in ([","], ["."], [])]
_CONDITIONS = {"if", "given", "when", "where", "suppose"}


class Clause(NamedTuple):
    kind: str
    said: tuple[Item, ...] = ()
    wanted: Term | None = None
    implied: tuple[Item, ...] = ()
    text: str = ""
    joint: frozenset[str] = frozenset()  # the words that join it to the clause before

    @property
    def items(self) -> tuple[Item, ...]:
        return (*self.implied, *self.said)

    @property
    def givens(self) -> list[Statement]:
        return statements(self.implied if self.kind == PROVES else self.items)

    @property
    def fault(self) -> str:
        return next((item.text for item in self.items if isinstance(item, Fault)), "")


alias("_polygon", "<polygon>")
rule("clause", "<statement>")(lambda _, items: Clause(STATES, items))
rule("clause", "to? prove that|:? <statement>")(lambda _, items: Clause(PROVES, items))


@rule(
    "clause",
    "in|for|consider|take|draw|use <statement>",
    "refer to <statement>",
    "two|three|its? angle|side [ of|in <_polygon> ] <_be> [ given by ] :? <statement>",
)
def _in_passing(_: Scene, items: tuple[Item, ...]) -> Clause:
    return Clause(INTRODUCES, items)


rule("clause", "<polygons> has?", "<circles> has?")(lambda *_: Clause(MENTIONS))


@rule("clause", "refer to <polygons>", "<polygons> is|are shown?")
@rule("clause", "in|for|consider|take|draw|use <polygons>", "in|for|on|consider|draw <circles>", "from|through <point>")
@rule("clause", "draw <sides>", "line <ends>")
def _introduces(_: Scene, *__: object) -> Clause:
    return Clause(INTRODUCES)


@rule("clause", "extend <segment> [ beyond|past|through <point> ] to <point>")
def _extend(scene: Scene, segment: str, beyond: str | None, end: str) -> Clause:
    extended(scene, segment, beyond, end)
    return Clause(INTRODUCES)


alias("_figure", "given|following|adjoining|accompanying? figure shown? below|above?", "figure on|at left|right")
alias(
    "_places", "nearest whole|one? <_place>", "<numeral> decimal place|places", "<numeral> significant figures|digits"
)
alias("_place", "tenth|hundredth|thousandth|integer|number|°", "tenth of °")
alias(
    "_form",
    "to <_places>",
    "in simplest|simplified|exact? radical|surd? form",
    "exactly",
    "as fraction|decimal",
)
alias("_form", "in <_units>")
rule("_form", "in terms of pi")(lambda scene: scene.imply(ANY_LENGTH) or True)
alias("_aside", "as shown [ in <_figure> ] below|above?", "in|from|use|using <_figure>", "refer to <_figure>")
alias("_not_to_scale", "[ note that|:? ] [ <_figure> is|are|may|might|need? ] not necessarily? be? drawn? <_to_scale>")
alias("_to_scale", "to scale", "accurately [ drawn ]", "accurate")
alias("_aside", "<_not_to_scale>", "( <_not_to_scale> .? )", "<_figure> shows")
alias(
    "_aside",
    "round|give|leave|express|write [ your? answer ] correct|rounded? <_form> [ if necessary ]",
    "correct|rounded? <_form>",
)
rule("clause", "<_aside>")(lambda _: Clause(ASIDE))
alias("_ask", "to? find :?", "what is|be", "how large|big is", "how many <_units> is|are in?", "give|state|express")
alias("_ask", "find number of <_units> in")


@rule("clause", "<_ask> exact? <side> [ correct|rounded? <_form> ] ??", "<side> =|is|measure ? <_units>? ??")
@rule("clause", "what does <side> equal|measure ??", "<side> =|is what ??")
def _question(scene: Scene, side: Side) -> Clause | None:
    if len(side) > 2:
        raise InputError("a problem has one goal; ask for the ratio of two amounts")
    return Clause(FINDS, wanted=sized(scene, [operation("Div", *side) if side[1:] else side[0]])[0])


@rule("clause", "how long is <amount> [ correct|rounded? <_form> ] ??")
def _how_long(scene: Scene, term: Term) -> Clause:
    return Clause(FINDS, wanted=sized(scene, [term], long=True)[0])


@rule("clause", "<_ask> [ value of ] <several>")
def _several_questions(_: Scene, terms: tuple[Term, ...]) -> None:
    if terms[1:]:
        raise InputError("a problem has one goal; ask for each in a problem of its own")


@rule("clause", "point? <points> is? at|=? ( <amount> <_comma> <amount> )")
def _position(scene: Scene, name: str, *_: Any) -> Clause | None:
    scene.imply(Note("coordinates only place the points of the sketch, and give no measure"))
    return Clause(INTRODUCES) if len(name) == 1 and scene.setting.tracing else None


class _Cover(NamedTuple):
    """A way to read the rest of a sentence."""

    cost: tuple[int, int, int]  # tokens passed over, tokens in faulty clauses, and clauses that run on with no joint
    clauses: tuple[Clause, ...]

    def meaning(self) -> object:
        items = {item for clause in self.clauses for item in statements(clause.items)}
        return items, [clause.wanted for clause in self.clauses if clause.wanted is not None]


def clauses_of(text: str, tokens: Sequence[Token], scene: Scene) -> list[Clause]:
    """A phrase such as "the hypotenuse" leans on other clauses, so a text with a fault is read a second time."""
    found = [clause for sentence in _sentences(tokens) for clause in _Sentence(text, sentence, scene).clauses()]
    scene.known += [given for clause in found for given in clause.givens]
    if any(clause.fault and clause.kind != UNKNOWN for clause in found):
        return [clause for sentence in _sentences(tokens) for clause in _Sentence(text, sentence, scene).clauses()]
    return found


def _sentences(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start = 0
    for index, token in enumerate(tokens):
        # "x = ?" goes on to its unit.
        asks = token.kind == "?" and not (index and tokens[index - 1].kind in ("=", "is"))
        # In "AB ∥ CD, line E F, ...", the line is a clause of its own.
        apart = [other.kind for other in tokens[index : index + 4]] in _STRUCTURAL
        if apart or (token.kind == "." and not (index and tokens[index - 1].kind == "sq")) or asks:
            yield tokens[start : index + asks]
            start = index + 1
    yield tokens[start:]


class _Sentence:
    def __init__(self, text: str, tokens: Sequence[Token], scene: Scene) -> None:
        self.text, self.tokens, self.parser = text, tokens, Parser(tokens, scene)
        self.kinds = [token.kind for token in tokens]
        self._covers: dict[int, _Cover] = {len(tokens): _Cover((0, 0, 0), ())}

    def clauses(self) -> Iterator[Clause]:
        # From the end, so that a long sentence does not recurse.
        for index in reversed(range(len(self.kinds))):
            if self.kinds[index] in _GLUE:
                self._cover(index)
        proving = False
        for clause in self._cover(0).clauses:
            # In "Prove that P and Q", Q must not become a given.
            proving = (proving and not clause.joint & _CONDITIONS) or clause.kind == PROVES
            yield clause._replace(kind=PROVES) if proving and clause.kind == STATES else clause

    def _cover(self, start: int) -> _Cover:
        if start not in self._covers:
            self._covers[start] = self._best(list(self._ways(start)))
        return self._covers[start]

    def _ways(self, start: int) -> Iterator[_Cover]:
        first = start
        while first < len(self.kinds) and self.kinds[first] in _GLUE:
            first += 1
        if first == len(self.kinds):
            yield _Cover((0, 0, 0), ())
            return
        joint, understood = frozenset(self.kinds[start:first]), False
        # In "AB ⊥ CD, EF and GH are parallel", no clause begins "GH are".
        for reading in self.parser.read("clause", first) if self.kinds[first : first + 2] != [POINTS, "are"] else ():
            end = self._after_reason(reading.end)
            clause = self._clause(reading, first, end)._replace(joint=joint)
            closed = end == len(self.kinds) or self.kinds[end] in (*_GLUE, "find", "what", "prove")
            # The colon of "JR:RM = 2:7" ends no clause.
            closed &= (
                self.kinds[max(end - 1, 0) : end + 2] != [POINTS, ":", POINTS] or len(self.tokens[end - 1].text) != 2
            )
            runs_on = clause.kind in OPENINGS or self.kinds[end : end + 1] == ["in"]
            if (closed or runs_on) and self._may_follow(clause, end, rest := self._cover(end)):
                faulty = (end - first) * (reading.value is None)
                understood |= not (rest.cost[0] or faulty)
                cost = rest.cost[0], rest.cost[1] + faulty, rest.cost[2] + (not closed)
                yield _Cover(cost, (clause, *rest.clauses))
        if not understood:
            end = self._next_comma(first)
            rest, fault = self._cover(end), Fault(self._why_unknown(first, end))
            clause = Clause(UNKNOWN, (fault,), text=self._quote(first, end), joint=joint)
            yield _Cover((rest.cost[0] + end - first, *rest.cost[1:]), (clause, *rest.clauses))

    def _may_follow(self, clause: Clause, end: int, rest: _Cover) -> bool:
        """The end of a clause must not be cut off and taken for something else."""
        after = rest.clauses[0] if rest.clauses else clause._replace(kind=STATES)
        if after.kind == MENTIONS:
            return clause.kind in OPENINGS or "given" in after.joint or bool(after.text.endswith(("has", "have")))
        return after.kind != UNKNOWN or self.kinds[end] in (",", ";")

    def _best(self, ways: list[_Cover]) -> _Cover:
        best = min(ways, key=lambda way: (way.cost, -len(way.clauses)))
        rival = next((way for way in ways if way.cost == best.cost and way.meaning() != best.meaning()), None)
        if rival is None:
            return best
        shared = 0
        while shared < min(len(best.clauses), len(rival.clauses)) and best.clauses[~shared] == rival.clauses[~shared]:
            shared += 1
        doubtful, rest = best.clauses[: len(best.clauses) - shared], best.clauses[len(best.clauses) - shared :]
        fault = Fault("it can be read in two ways; use brackets, or shorter sentences")
        return _Cover(best.cost, (Clause(STATES, (fault,), text=", ".join(c.text for c in doubtful)), *rest))

    def _clause(self, reading: Reading, first: int, end: int) -> Clause:
        clause = reading.value or Clause(STATES)
        return clause._replace(implied=reading.implied, text=self._quote(first, end))

    def _after_reason(self, end: int) -> int:
        """Pass over a closing reason such as "(vertical angles)" or "by the sine rule"."""
        rest = self.kinds[end + (self.kinds[end : end + 1] == [","]) :]
        inner = rest[1:-1] if rest[:1] + rest[-1:] == ["(", ")"] else rest[1:] if rest[:1] == ["by"] else []
        tests = ("SSS", "SAS", "ASA", "AAS", "AA", "HL", "RHS", "CPCTC")
        is_test = len(inner) == 1 and self.tokens[-1 - (rest[0] == "(")].text in tests
        return len(self.kinds) if is_test or is_reason(inner, self.parser.scene.claiming) else end

    def _next_comma(self, start: int) -> int:
        """The next comma that starts a new clause. After ", and" the clause may still be going on."""
        depth = 0
        for index in range(start, len(self.kinds)):
            depth += (self.kinds[index] == "(") - (self.kinds[index] == ")")
            if self.kinds[index] in (",", ";") and self.kinds[index + 1 : index + 2] != ["and"]:
                if depth <= 0 or depth > self.kinds[index:].count(")") - self.kinds[index:].count("("):
                    return index
        return len(self.kinds)

    def _why_unknown(self, start: int, end: int) -> str:
        if TIGHT_COMMA in self.kinds[start:end] and "(" not in self.kinds[start:end]:
            return "a comma between digits is ambiguous; write 1.5 or 1500, or put a space after it"
        if RUN_ON in self.kinds[start:end]:
            return "it may be one equation or two; put a comma between them, or a * in the product"
        known = vocabulary() | _GLUE
        strange = [
            self.text[t.start : t.end] for t in self.tokens[start:end] if t.kind not in known and t.kind[0] != "<"
        ]
        return f"not understood: the grammar has no '{strange[0]}'" if strange else "not understood"

    def _quote(self, first: int, end: int) -> str:
        start = self.tokens[first].start
        article = re.search(r"\b(?:the|an?) +\$?$|\$$", self.text[max(start - 6, 0) : start], re.IGNORECASE)
        quoted = self.text[start - len(article[0] if article else "") : self.tokens[end - 1].end]
        return " ".join((quoted + "$" * (quoted.count("$") % 2)).split())
