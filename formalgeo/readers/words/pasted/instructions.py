"""What a text says beside its geometry: rounding, the unit of the answer, a value of π, and asides."""

import re
from fractions import Fraction
from typing import NamedTuple

from ....language.description import Rounding
from ....language.errors import InputError
from ...notation import UNIT, scan, table
from .lexicon import NUMBERS
from .quoting import quoted_in


def _loosely(pattern: str) -> str:
    """A pattern that is written over several lines, and in which a space stands for any spaces."""
    return re.sub(r"\n\s*", "", pattern).replace(" ?", r"\s*").replace(" ", r"\s+")


_UNIT = _loosely(r"""
    (?:(?:square|sq\.?) ?)?(?:(?:centi|milli|kilo|deci)?met(?:re|er)s?|[cmkd]?m|inch(?:es)?|feet|foot|ft|yards?|miles?
    |units?|degrees?|radians?|hectares?)(?![a-z])(?: ?(?:\$?\^\{?2\}?\$?|²|2\b|squared))?""")
_ORDER = _loosely(r"""
    (?:and |please )?(?:giv(?:e|ing)|leav(?:e|ing)|express(?:ing)?|writ(?:e|ing)|keep|state
    |(?<!runs\s)(?<!all\s)(?<!way\s)(?<!passes\s)(?<!goes\s)\bround(?:ing)?)
    \s+(?:(?:your|the|each|all|any) )?(?:final )?(?:answers?|results?|it|them)""")
_COUNT = rf"([0-9]+|{'|'.join(NUMBERS)})"
_STEPS = {"tenth": "1/10", "hundredth": "1/100", "thousandth": "1/1000", "ten": "10", "hundred": "100", "half": "1/2"}
_ROUNDED = _loosely(r"(?:\b(?:correct|accurate|rounded|round|rounding) (?:off )?)?")
_PLACES = _loosely(rf"""
    {_ROUNDED}(?:(?:up ?)?to|keep|with) {_COUNT} ?(?:decimal places?|places? of decimals?|d\.? ?p\b\.?|decimals?)""")
_FIGURES = _loosely(rf"{_ROUNDED}to {_COUNT} ?(?:significant (?:figures?|digits?)|s\.? ?f\b\.?|sig\.? ?figs?\.?)")
_NEAREST = _loosely(rf"""
    {_ROUNDED}(?:to )?(?:the )?nearest (?!\s*(?:to|point|vertex|side|corner|edge|end|(?-i:[A-Z]))\b)
    (?:(?P<step>{"|".join(_STEPS)}|[0-9.]*[0-9])\b ?(?:of an? )?|whole ?|integer)?
    (?:number|percent|(?P<unit>{_UNIT}))?""")
_VALUE_OF_PI = r"([0-9]\.[0-9]+|22 ?/ ?7|\\[dt]?frac ?\{22\} ?\{7\}|3(?![0-9.]*[0-9]))"
STATED_PI = _loosely(rf"""
    (?:(?:use|using|take|taking|let|assume|with) )?(?:the value of )?
    (?:\$?(?:π|\\pi|\bpi)\$? ?(?:=|≈|\\approx|is taken as|as|to be|is) ?\$? ?{_VALUE_OF_PI}\$?
    |\$?{_VALUE_OF_PI}\$? (?:for|as) \$?(?:π|\\pi|pi)\$?)""")
_LETTER = r"\$?(?:\\?pi|\\[a-z]+|[a-zπα-ω])\$?(?![a-z])"
_TERMS = _loosely(rf"""
    (?:(?:an expression,? )?in terms of|as a function of
    |(?:expressed )?(?:with|by|as|using|use) an (?:algebraic )?(?:expression|formula) (?:containing|in|involving))
    \s+({_LETTER}(?: ?(?:,|and) ?{_LETTER})*)""")
_FORM = _loosely(r"""
    (?:in|as) (?:its |an? |the )?(?:(?:simplest|simplified|exact|lowest|reduced|common|improper|mixed|radical|surd
    |fractional|decimal) ?)+(?:form|terms|fraction|number|value|radical|surd)?
    |as an? (?:fraction|integer|ratio|multiple of \$?(?:π|\\pi|pi)\$?)""")
# Words that ask for nothing that the answer and its proof do not give anyway.
_ASIDES = [
    r"\(?(?:the )?result (?:keeps|retains)[^).]*\)?|\bexpressed(?=\s{5})|\bsimplified(?= expression)",
    r"(?<=[,?.]) ?exact(?: answer| value)?(?= ?(?:pls|please)?[\s.]*$)",
    r"\b(?:write|give|complete) an? (?:two[-\s]column|paragraph|formal|flow) proof\b",
    r",? and (?:is )?then (?:unfolded|opened out)(?: again)?(?= ?\.)",
    r"(?:, ?)?(?:with no|without) gaps? or overlaps?",
    # No point is put at another unless the text says so.
    r"""(?:, ?|\( ?)(?:(?:where|and|but) (?:neither )?[A-Z](?: (?:and|nor) [A-Z])? (?:is|are) (?:not )?
    (?:(?<=not\s)|(?<=nor\s\w\sis\s))|(?:but )?(?:neither|not|other than|distinct from)
    (?: of (?:them|which))?(?: is| being)? )
    (?:at )?(?:an? |the |its )?(?:vertex|vertices|end ?points?)(?: of the [a-z]+)?(?: ?\)|(?= ?[,.]))""",
    rf"(?:\( ?)?(?:{_ORDER} ?,? ?)?\b(?:{_FORM})(?: (?:{_FORM}))?(?: ?\))?",
    r"[(\[] ?(?:total:? ?)?[0-9]+ ?(?:marks?|points?|pts)[^)\]]*[)\]]|\[[0-9]\]|\(total for [^)]*\)",
    r"(?<=[.?]) ?(?:\([1-9]\)|[0-9]+ marks?)[\s.]*$",
    r"""(?:(?:you must|and|please) )?(?:giv(?:e|ing)|show(?:ing)?|stat(?:e|ing)) (?:a |all (?:of )?|full |clear )?
    (?:your |the )?(?:geometric(?:al)? )?(?:reasons?|work(?:ing)?s?|steps)\b[^.,\n?]*""",
    r"\[?the use of the [a-z ]+ is optional\.?\]?",
    r"(?:and )?(?:justify|explain) (?:your|each) \w+|\bwith (?:reasons?|proof|steps)\b|step by step",
    r"""\(?(?:keep|leave|leaving|retain) (?:the )?(?:radical|root|surd|π|\\pi|pi)s?\b\$?(?: sign)?(?: in\b)?
    (?: (?:the|your) (?:result|answer))?\)?""",
    r"""\b(?:by )?(?:using|use) (?:the )?(?:[\w'’]+ ){1,2}(?:formula|theorem|rule|law)(?: of (?:co)?sines)?
    (?: to(?= find)|,)?""",
    r"\(?(?:the )?(?:diagram |figure )?(?:is )?not (?:accurately drawn|(?:drawn )?to scale)\)?",
    r"^ ?(?:q(?:uestion)?|problem|exercise|example) ?(?:\. ?[0-9]+\b[:.)]?|#?[0-9.]* ?[:.)])",
    r"\A ?[0-9]{1,2}[.)]\s|\bas needed\b",
    r"(?:and )?rationali[sz]e (?:the|any|all) denominators?(?: if necessary)?|\bleave(?=\s{5})",
    r"(?:form|write|set up) an equation(?: in \w)? and solve it(?: to(?= find))?",
    r"^ ?(?:help|homework help|quick question)\b[\s,!:.]*",
    rf"{_ORDER} exactly|(?:give|find) (?:an|the) exact (?:answer|value)(?= ?(?:[.)]|$))",
    r"without (?:using )?a calculator|unless (?:stated otherwise|otherwise stated),?|if your answer is not an integer,",
    r"\bthanks? (?:you )?in advance|\bwith (?:explanation|solution)\b|(?<=\n) ?\([1-9]\)\s*\Z",
]
_PICTURE = _loosely(r"""
    (?:as )?(?:(?:is )?(?:shown|illustrated|pictured|seen|drawn) )?\b(?:in|from|look at|see|refer to|using|use)
    \s+(?:the )?(?:given |adjoining |following |above |accompanying )?(?:figure|fig\b\.?|diagram|picture)
    (?: ?[0-9]+(?:\.[0-9]+)?)?(?: (?:below|above|shown|on the (?:right|left)|to the right))*
    |(?:, ?)?\bas (?:shown|pictured|illustrated)(?: (?:below|above))?|\bshown(?: (?:below|above|here))?
    |the (?:following |given )?(?:diagram|figure)(?: below| above)? shows
    |(?:consider|on) the (?:adjacent |following |given )?(?:figure|graph|diagram)(?! of)(?: below| above)?
    |\b(?:below|above)(?= ?[.,:?]| (?:is|are|has|have|if)\b)
    |(?<=the\s)following(?= (?:figure|shape|triangle|circle|sector|rectangle|square|parallelogram|trapez|rhombus
    |kite))""")
_SOLIDS = _loosely(r"""
    \b(?:volumes?|surface area|cones?|conical|cylind\w+|spheres?|spherical|hemispher\w+|cubes?|cuboids?|prisms?
    |pyramids?|tetrahedr\w+|octahedr\w+|frustums?|polyhedr\w+|dihedral|cubic|litres?|liters?)\b""")


class Instructions(NamedTuple):
    text: str  # what is left, with spaces in place of the instructions
    unit: str = ""
    rounding: Rounding | None = None
    step_unit: str = ""  # of "to the nearest centimetre"
    pi: Fraction | None = None
    parameters: tuple[str, ...] = ()
    pictured: bool = False
    quotes: bool = False  # whether it gives a rounded value for a root or a trigonometric ratio


def refuse_solids(text: str) -> None:
    if found := re.search(_SOLIDS, text, re.IGNORECASE):
        raise InputError("this is about solids, and only plane geometry is solved", found[0])


def instructions_in(text: str) -> Instructions:
    def take(pattern: str) -> list[re.Match[str]]:
        nonlocal text
        found = list(re.finditer(pattern, text, re.IGNORECASE | re.MULTILINE))
        for match in found:
            text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
        return found

    pis = {_pi(found[1] or found[2]) for found in take(STATED_PI)}
    if len(pis) > 1:
        raise InputError("the text gives π two values")
    quoted = list(quoted_in(text))
    for (start, end), *_ in quoted:
        text = text[:start] + " " * (end - start) + text[end:]
    roundings = [(Rounding(Fraction(1, 10 ** min(_count(found[1]), 12))), "") for found in take(_PLACES)]
    roundings += [(Rounding(figures=min(_count(found[1]), 12) or 1), "") for found in take(_FIGURES)]
    roundings += [(Rounding(Fraction(found[1])), "") for found in take(r"(?:accurate|correct|precise) to (0\.0*1)\b")]
    roundings += [(Rounding(Fraction(1, 10 ** int(found[1]))), "") for found in take(r"\b([1-9])\s?d\.?p\b\.?")]
    roundings += [(Rounding(figures=int(found[1])), "") for found in take(r"\b([1-9])\s?s\.?f\b\.?")]
    roundings += [_nearest(found) for found in take(_NEAREST)]
    if len(set(roundings)) > 1:
        raise InputError("the text asks for two kinds of rounding; ask each question as a part of its own")
    named = list(re.finditer(rf"(?i)(in terms of) (?:its|the) [a-z ]+?,? ({_LETTER})(?=\s*[.?,]|\s*$| of\b)", text))
    for found in named:  # "in terms of its height h" also gives the height
        text = text[: found.start()] + ", given".ljust(len(found[1])) + text[found.end(1) :]
    letters = [token.text for found in named for token in scan(found[2])]
    letters += [token.text for found in take(_TERMS) for token in scan(found[1]) if token.kind == "<variable>"]
    pictured = bool(take(_PICTURE))
    for aside in _ASIDES:
        take(_loosely(aside))
    units = [
        unit_named(found[1])
        for found in take(rf"(?<![0-9] )(?<![0-9])\bin\s+({_UNIT})(?=\s*(?:[,.?)]|$|of\b|is\b|\s\s))")
    ]
    asking = rf"(?i)(?:how many|_{{2,}}|\(\s*\)|number of)\s*({_UNIT})(?!\s*(?:∠|\\angle))"
    units += [unit_named(found[1]) for found in re.finditer(asking, text)]
    units += [unit_named(found[1]) for found in take(rf"^[ \t]*\.{{5,}}[ \t]*(?:({_UNIT})|°)?[ \t]*$") if found[1]]
    take(rf"the number of {_UNIT} in(?= the| its)")
    take(r",\s{6,},|(?<=find),\s{6,},?|(?<=[a-z])\s{6,},(?=\s*(?:of|for)\b)")
    take(rf"{_ORDER}(?=\s{{5}}|[\s,]*(?:[.)\]]|$))|\b(?:answer|result)(?=\s*(?:[.)\]]|$))")
    take(r"[(\[]\s{5,}(?:[\s.,]*[)\]]|\Z)")
    rounding, step_unit = roundings[0] if roundings else (None, "")
    unit, pi = (units or [""])[-1], next(iter(pis), None)
    return Instructions(text, unit, rounding, step_unit, pi, tuple(letters), pictured, bool(quoted))


def _count(word: str) -> int:
    return int(word) if word.isdigit() else NUMBERS.index(word.lower())


def _pi(written: str) -> Fraction:
    return Fraction(22, 7) if "22" in written[:10] and "." not in written else Fraction(written[:12])


def _nearest(found: re.Match[str]) -> tuple[Rounding, str]:
    step = (found["step"] or "1").lower()
    if not re.fullmatch(r"[a-z]+|[0-9]{1,6}|[0-9]?\.[0-9]{1,6}", step) or not Fraction(_STEPS.get(step, step)):
        raise InputError("this rounding is not understood", found[0])
    return Rounding(Fraction(_STEPS.get(step, step))), unit_named(found["unit"]) if found["unit"] else ""


def unit_named(words: str) -> str:
    tokens = scan(words.lower())
    names = table("m: m; ft: feet foot; °: °; rad: rad; hectare: hectare hectares")
    name = next(
        token.text if token.kind == UNIT else names[token.text]
        for token in tokens
        if token.kind == UNIT or token.text in names
    )
    return name + "²" * bool(re.search(r"(?i)^sq|2|²|squared", words))
