"""The grammar of formulas and of amounts in words."""

from fractions import Fraction

from .chart import Word, alias, meanings, rule
from .lexicon import FRACTIONS, NUMBERS
from .lexing import unit_of
from .syntax import (
    EQUATION,
    LETTER,
    MEASURED,
    NAMES,
    NUMERAL,
    PAIR,
    PROPORTION,
    Label,
    Phrase,
    is_numeric,
    measure_of,
    named,
    numeral,
    operated,
)

meanings("function", {"Sin": "sin", "Cos": "cos", "Tan": "tan", "Cot": "cot|\\cot", "Sec": "sec|\\sec"})
meanings("function", {"Csc": "csc|\\csc|cosec"})
meanings("sign", {"Add": "+", "Sub": "-"})
meanings("times", {"Mul": "*", "Div": "/"})
meanings("multiple", {numeral(2): "twice|double", numeral(3): "thrice|triple"})


@rule("count", "<number>", "<spelt>")
def _count(word: Word) -> int | None:
    return NUMBERS.index(word.text) if word.text in NUMBERS else int(word.text) if word.text.isdigit() else None


@rule("unit_name", "<unit>")
def _unit(word: Word) -> str:
    return "units" if word.text == "unit" else unit_of(word)


@rule("unit_name", "square|sq .? <unit>", "<unit> .? ^ <two>", "<unit> sq|square")
def _square_unit(word: Word, _: bool = True) -> str:
    return _unit(word) + "²"


@rule("unit_name", "<unit> <number>")
def _flat_square_unit(word: Word, index: Word) -> str | None:
    return _unit(word) + "²" if index.text == "2" and index.start == word.end else None


meanings("unit_name", {"°": "°", "rad": "rad", "%": "%", "hectare": "hectare|hectares|ha"})


@rule("two", "<number>", "( <number> )")
def _two(word: Word) -> bool | None:
    return word.text == "2" or None


@rule("atom", "<number>")
def _number(word: Word) -> Phrase:
    return numeral(word.text)


@rule("atom", "<number> frac ( <number> ) ( <number> )", "<number> <number> / <number>")
def _mixed_number(whole: Word, top: Word, bottom: Word) -> Phrase | None:
    if not (whole.text + top.text + bottom.text).isdigit() or not 0 < int(top.text) < int(bottom.text):
        return None
    return numeral(int(whole.text) + Fraction(int(top.text), int(bottom.text)))


rule("atom", "<variable>")(lambda word: Phrase(LETTER, word.text))
rule("atom", "pi")(lambda: operated("pi"))
rule("atom", "root <atom>")(lambda inner: operated("Sqrt", inner))
rule("atom", "frac <atom> <atom>")(lambda top, bottom: operated("Div", top, bottom))
rule("atom", "BAR <sum> BAR")(lambda inner: inner if inner.head == NAMES else None)
alias("atom", "( <sum> )", "<figure_atom>")


@rule("atom", "<points>")
def _length(word: Word) -> Phrase | None:
    return named(word) if len(word.points) <= 2 else None


@rule("figure_atom", "m? angle <points>", "m? angle ( <points> )", "m ( angle <points> )")
def _angle(word: Word) -> Phrase | None:
    return Phrase("angle", labels=(Label(word.points),)) if len(word.points) in (1, 3) else None


@rule("figure_atom", "m? angle <number> !°")
def _numbered_angle(word: Word) -> Phrase | None:
    return Phrase("angle", labels=(Label((word.text,)),)) if len(word.text) == 1 else None


@rule("figure_atom", "m arc <points>", "m ( arc <points> )")
def _arc_measure(word: Word) -> Phrase:
    return measure_of("measure", Phrase("arc", labels=(Label(word.points),)))


rule("figure_atom", "arc <points>")(lambda word: Phrase("arc", labels=(Label(word.points),)))


@rule("figure_atom", "bracket <shape> )", "ar|area|a|S .? _? ( of? <shape> )", "ar|area|S .? _? of? <shape>")
def _area(shape: Phrase) -> Phrase:
    return measure_of("area", shape)


rule("figure_atom", "perimeter of? <shape>", "perimeter ( <shape> )")(lambda shape: measure_of("perimeter", shape))


@rule("shape", "triangle|quadrilateral|parallelogram|trapezoid|rectangle|square|rhombus? .? <points>")
def _shape(word: Word) -> Phrase | None:
    return named(word) if len(word.points) > 2 else None


@rule("power", "<atom> [ ^ <atom> ]")
def _power(base: Phrase, index: Phrase | None) -> Phrase:
    return operated("Pow", base, index) if index else base


@rule("power", "<function> [ ^ <atom> ] <argument>")
def _function(name: str, index: Phrase | None, argument: Phrase) -> Phrase:
    return _power(operated(name, argument), index)


@rule("argument", "<points>", "( <points> )")
def _angle_argument(word: Word) -> Phrase | None:
    return _angle(word)


@rule("argument", "<atom> °?")
def _argument(atom: Phrase) -> Phrase | None:
    return None if atom.head == NAMES else atom


rule("factor", "<times> <power>")(lambda operator, factor: (operator, factor))
rule("factor", "!<number>|a|m|brace|<unit> <power>")(lambda factor: ("", factor))
# `2a` and `3m` are products only where the letter cannot be an article or a unit.
rule("factor", "!<number>|<unit>|brace|<points> <power> !<noun>|<adjective>")(lambda factor: ("", factor))


@rule("product", "<power> { <factor> } [ -? <unit_name> ]")
def _product(first: Phrase, rest: tuple[tuple[str, Phrase], ...], unit: str | None) -> Phrase | None:
    last = "Mul"
    for operator, factor in rest:
        # In AB/2CD it is not plain what is below the line, and two points side by side are no product.
        if not operator and ((last == "Div" and not is_numeric(first)) or _is_stray(first, factor)):
            return None
        first, last = operated(operator or "Mul", first, factor), operator
    return Phrase(MEASURED, unit, items=(first,)) if unit else first


def _is_stray(first: Phrase, factor: Phrase) -> bool:
    if first == Phrase(LETTER, "m") and not is_numeric(factor):
        return True
    is_point = any(p.head == NAMES and len(p.labels[0].points) == 1 for p in (first, factor))
    fraction = factor.text == "Div" and first.head == NUMERAL and all(p.head == NUMERAL for p in factor.items)
    return (is_point and first.head != NUMERAL) or fraction or (not is_numeric(first) and is_numeric(factor))


@rule("sum", "<sign>? <product> { <sign> <product> }")
def _sum(sign: str | None, first: Phrase, rest: tuple[tuple[str, Phrase], ...]) -> Phrase:
    first = operated("Neg", first) if sign == "Sub" else first
    for operator, term in rest:
        first = operated(operator, first, term)
    return first


@rule("sum", "<number> <unit_name> <number> <unit_name>")
def _compound(large: Word, large_unit: str, small: Word, small_unit: str) -> Phrase | None:
    if (large_unit, small_unit) not in (("ft", "in"), ("m", "cm"), ("km", "m"), ("cm", "mm")):
        return None
    parts = ((large, large_unit), (small, small_unit))
    return operated("Add", *(Phrase(MEASURED, unit, items=(_number(number),)) for number, unit in parts))


@rule("sum", "<number> ° <number> '")
def _minutes(degrees: Word, minutes: Word) -> Phrase:
    return Phrase(MEASURED, "°", items=(numeral(Fraction(degrees.text) + Fraction(minutes.text) / 60),))


@rule("sum", "<spelt> -? <unit_name>")
def _spelt_amount(word: Word, unit: str) -> Phrase:
    return Phrase(MEASURED, unit, items=(numeral(_count(word)),))


@rule("formula", "<sum> { :|∶ <sum> } !pi|root")  # "5π" is never parted
def _proportion(first: Phrase, rest: tuple[Phrase, ...]) -> Phrase:
    return Phrase(PROPORTION, items=(first, *rest)) if rest else first


@rule("amount", "<formula>")
def _amount(formula: Phrase) -> Phrase | None:
    return formula if is_numeric(formula) else None


rule("amount", "<spelt>")(lambda word: numeral(_count(word)) if word.text != "one" else None)


@rule("pair", "( <sum> ,|; <sum> )")
def _pair(x: Phrase, y: Phrase) -> Phrase | None:
    return Phrase(PAIR, items=(x, y)) if is_numeric(x) and is_numeric(y) else None


@rule("graph", "<sum> = <sum>")
def _graph(left: Phrase, right: Phrase) -> Phrase | None:
    def letters(phrase: Phrase) -> set[str]:
        return {phrase.text} if phrase.head == LETTER else set().union(*map(letters, phrase.items))

    is_graph = is_numeric(left) and is_numeric(right) and (letters(left) | letters(right)) & {"x", "y"}
    return Phrase(EQUATION, items=(left, right)) if is_graph else None


@rule("fraction", "[ <count> -? ] <part>", "a <count>? <part>")
def _fraction(top: int | None, part: Word) -> Phrase | None:
    return numeral(Fraction(top or 1, FRACTIONS[part.text.removesuffix("s")]))


alias("multiple", "<amount> times", "<fraction> of?", "<fraction> times", "<amount> of")
rule("multiple", "<count> and a half times")(lambda whole: numeral(whole + Fraction(1, 2)))
