"""A text as the grammar takes it: synonyms become one spelling each, and articles are dropped."""

import re

from ...language import limits
from ...language.errors import LimitError
from ..notation import FORMAL, NUMBER, POINTS, UNIT, VARIABLE, Token, scan, spelt, table

RUN_ON = "<run on>"  # the space in "AB = 5 AC = 3"

_SPELLINGS = table(
    """angle: angles; perpendicular: perp orthogonal; =: equals; -: minus; +: plus; *: times; ^_2: squared;
    sin: sine sines; cos: cosine cosines; α: alpha; β: beta; γ: gamma; θ: theta; so: therefore thus hence;
    since: because;
    centre: center centred centered; incentre: incenter;
    circumcentre: circumcenter; orthocentre: orthocenter; trapezoid: trapezium; rhombus: rhombi rhombuses;
    radius: radii; foot: feet; vertex: vertices apex; midsegment: midline; altitude: height heights;
    meet: meets meeting intersect intersects intersecting cut cuts cutting cross crosses crossing;
    touch: touches touching; bisect: bisects bisecting; pass: passes passing goes; lie: lies lying sits;
    lie_on: lieson; has: have having; measure: measuring size magnitude; right: rt; divide: divides;
    find: calculate compute determine evaluate obtain; prove: show; draw: join connect construct; drawn: joined;
    extended: produced; extend: produce; figure: diagram picture drawing sketch; equilateral: equiangular;
    collinear: colinear; perpendicular: perpendicularly; respectively: resp; suppose: assume assuming;
    also: additionally furthermore further moreover here; width: breadth; bisect: bisected; its: their;
    exceeds: exceed"""
)
_PHRASES = table(
    """find: work_out solve_for; what_is: what_'_s; root_of: square_root_of; root: square_root;
    right: right_-_angled right_angled; midpoint: mid_-_point mid_point middle_point;
    midsegment: mid_-_segment mid_-_line; /: divided_by over; *: multiplied_by;
    where: in_which such_that so_that for_which; given: it_is_given it_is_known we_know we_has;
    nonparallel: non_-_parallel; also: in_addition; circumcircle: circumscribed_circle;
    incircle: inscribed_circle; ≈: approximately"""
)
_NOUNS = (
    "triangle circle arc parallelogram rectangle square kite trapezoid quadrilateral polygon point line segment ray "
    "side leg base diagonal chord tangent secant diameter median altitude bisector midpoint midsegment centre length "
    "measure area perimeter sector value perpendicular transversal extension pentagon hexagon octagon"
)
_SPELLINGS |= {noun + "s": noun for noun in _NOUNS.split()}
# After these, `a` is a variable and `A` a point. Before any other word it is an article.
_AFTER_A_NAME = set(
    "and or is are be if in on at to of as by when given where then so since with equal has lie meet bisect divide "
    "touch pass measure more less greater longer shorter larger smaller long pi root sin cos tan frac respectively "
    "which that from onto outside inside between find correct rounded".split()
)
_VALUES = (POINTS, NUMBER, VARIABLE, UNIT, FORMAL, ")", "°", "pi")


def tokens_of(text: str, metres: bool = True) -> list[Token]:
    """Without `metres`, m is known to be a variable."""
    if len(text) > limits.TEXT_CHARACTERS:
        raise LimitError(f"the text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters")
    text = re.sub(r"\bNOT(?= +(?:accurate|drawn|to scale|necessarily))", "not", text)  # as exam papers print it
    tokens = _with_phrases(_with_line_ends([found for token in scan(text) for found in _synonym(token)], text))
    tokens = [token for index, token in enumerate(tokens) if not _is_article(tokens, index)]
    if any(token.text == "e" for token in tokens):  # 2e-1 is then no number
        tokens = [t._replace(kind=t.text) if t.kind == NUMBER and "e" in t.text else t for t in tokens]
    return _with_run_ons(_with_units(_with_spaced_points(tokens, text), metres))


def _synonym(token: Token) -> list[Token]:
    if token.kind not in _SPELLINGS:
        return [token]
    found = spelt(_SPELLINGS[token.kind], token.start, token.end)
    return [other._replace(plural=token.kind.endswith("s")) for other in found]


def _with_line_ends(tokens: list[Token], text: str) -> list[Token]:
    """A new line parts two clauses, unless it only wraps a sentence."""
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        if token.kind != "\n":
            kept.append(token)
        elif kept and index + 1 < len(tokens):
            after = tokens[index + 1]
            listed = text[token.start : token.end].strip() or (text[after.start].isupper() and after.kind != POINTS)
            starts = after.kind in (*_VALUES[:3], FORMAL, "angle", "triangle", "line", "circle", "arc", "find")
            if listed or (starts and kept[-1].kind in _VALUES) or (starts and _ends_a_clause(kept)):
                kept.append(token._replace(kind=",", text=","))
    return kept


def _ends_a_clause(tokens: list[Token]) -> bool:
    """As in "ABCD is a square"."""
    return [token.text for token in tokens[-3:-1]] in (["is", "a"], ["is", "an"])


def _with_phrases(tokens: list[Token]) -> list[Token]:
    kept, index = [], 0
    while index < len(tokens):
        phrases = ((size, "_".join(token.text for token in tokens[index : index + size])) for size in (3, 2, 1))
        size, phrase = next((entry for entry in phrases if entry[1] in _PHRASES), (1, ""))
        last = tokens[index : index + size][-1]
        words = _PHRASES[phrase].split() if phrase else ()
        kept += [Token(word, word, tokens[index].start, last.end) for word in words] or [last]
        index += size
    return kept


def _is_article(tokens: list[Token], index: int) -> bool:
    token, after = tokens[index], tokens[index + 1].kind if index + 1 < len(tokens) else "."
    before = tokens[index - 1].kind if index else "."
    if token.kind in ("the", "an", "this"):
        return True
    if after in ("parallel", "perpendicular") and [other.kind for other in tokens[index + 2 : index + 3]] == [VARIABLE]:
        return False
    could_be = (token.text == "a" and before not in (NUMBER, "*", "/", "+", "-")) or (token.text, before) == ("A", ".")
    is_noun = after.isalpha() and (after not in _AFTER_A_NAME or (after, before) == ("measure", "has"))
    return could_be and is_noun


def _with_spaced_points(tokens: list[Token], text: str) -> list[Token]:
    """GNS writes `A B C` for `ABC`."""
    kept: list[Token] = []
    spaced = False
    for token in tokens:
        single = token.kind == POINTS and len(token.text) == 1
        if single and spaced and not text[kept[-1].end : token.start].strip():
            kept[-1] = kept[-1]._replace(text=kept[-1].text + token.text, end=token.end)
        else:
            kept.append(token)
        spaced = single
    return kept


def _with_run_ons(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    in_equation = False
    for index, token in enumerate(tokens):
        kinds = [other.kind for other in tokens[index : index + 4] if other.kind != "angle" and other.text != "m"]
        spaced = in_equation and kept[-1].kind in _VALUES and kept[-1].text != "m" and kept[-1].end < token.start
        if spaced and kinds[:2] in ([POINTS, "="], [VARIABLE, "="]):
            kept.append(Token(RUN_ON, "", token.start, token.start))
        in_equation = token.kind == "=" or (in_equation and token.kind not in (",", ";", ".", "and"))
        kept.append(token)
    return kept


def _with_units(tokens: list[Token], metres: bool) -> list[Token]:
    """`m`, `in` and `feet` are units only after a number, and `m` only if nothing else makes it a variable."""
    kinds = [".", *(token.kind for token in tokens), ".", "."]

    def is_unit(index: int) -> bool:
        closes = kinds[index + 2] in (".", ",", ";", "?", "and", "long", "^", "where", "with", ")", "or")
        return kinds[index] in (NUMBER, ")", "pi", "square", "in", "many") and closes

    letters = [i for i, token in enumerate(tokens) if token.text == "m" and kinds[i + 2] not in ("angle", "arc", "(")]
    glued = any(index and tokens[index - 1].end == tokens[index].start for index in letters)
    # In "AB = 3m, BC = 2m, AC = 10", the bare length shows that m is a variable.
    bare = any(
        (token.kind, *kinds[i + 2 : i + 4]) == (POINTS, "=", NUMBER)
        and len(token.text) == 2
        and kinds[i + 4] in ".,;and"
        for i, token in enumerate(tokens)
    )
    metres = metres and all(map(is_unit, letters)) and not (glued and bare)
    names = {"in": "in", "foot": "ft"} | ({"m": "m"} if metres else {})
    return [
        token._replace(kind=UNIT, text=names[token.text]) if token.text in names and is_unit(index) else token
        for index, token in enumerate(tokens)
    ]
