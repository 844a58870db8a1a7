"""Measures in words: "the area of triangle ABC" names one, and "the third angle" only says what kind it is."""

from collections.abc import Sequence

from ...notation import NUMBER, POINTS, UNIT, VARIABLE, table
from .syntax import ANGLE, ARC, AREA, LABEL, LETTER, PERIMETER, SEGMENT, Name
from .tokens import WORD, Word

LENGTH, HEIGHT, RADIUS, DIAMETER, HALF_PERIMETER = "length", "height", "radius", "diameter", "semiperimeter"
DIAGONAL, INTERIOR, EXTERIOR = "diagonal", "interior angle", "exterior angle"
RATIO, AMOUNT = "ratio", "amount"
NOUNS = table(
    """length: length side hypotenuse hyp leg base width breadth diagonal distance chord segment tangent median edge
    projection overhang midline midsegment bisector opposite adjacent opp adj secant line shadow;
    height: height altitude apothem depth rise perpendicular; radius: radius inradius circumradius; diameter: diameter;
    area: area; perimeter: perimeter circumference; semiperimeter: semiperimeter; angle: angle bearing ∢; arc: arc;
    ratio: ratio factor scale slope gradient fraction sine cosine;
    amount: sum total difference product number cost value measure size answer result power discriminant time speed
    remainder average part"""
)
PREPOSITIONS = frozenset("of from to at between on in opposite for up above below along around by than per off".split())
# No label runs across one of these.
JOINTS = frozenset(
    """so then since because and or but if when where while which that thus as we you it they there here this these
    gives give giving yields yield get gets getting got have has having had find found know means meaning implies
    follows shows show see let suppose assume using use are be were being now also first next finally again with
    obtain leaving leaves makes making becomes says tells write set put take call denote say given note recall check
    substituting substitute solving solve need want i by therefore will can must would hence whose
    theorem congruence construction hypothesis symmetry property""".split()
)
_ARTICLES = frozenset("the a an its their our each one".split())
_POLYGONS = frozenset(
    """triangle quadrilateral square rectangle parallelogram rhombus trapezoid trapezium kite pentagon hexagon right
    isosceles equilateral angled large small larger smaller big whole""".split()
)
_OF_ITSELF = frozenset("length measure size value of side segment line chord".split())
_CHANGING = frozenset(
    "half twice double sum total difference product ratio square squared exterior external semi third quarter".split()
)
_OF_ANGLES = ("measure", "size", "value", "base", "opposite", "adjacent")
_MOST_WORDS = 14


def noun_of(label: Name) -> str:
    """The kind of measure that it is: that of the last noun before any preposition."""
    words = [word[:-1] if word[-1:] == "s" and word[:-1] in NOUNS else word for word in label.text.split()]
    head = words[: next((i for i, word in enumerate(words) if i and word in PREPOSITIONS), len(words))]
    nouns = [NOUNS[word] for word in head if word in NOUNS]
    if "semi" in head or ("half" in words and "perimeter" in words):
        return HALF_PERIMETER
    if "arc" in words and "length" in words:
        return ARC
    later = [NOUNS[word] for word in words[len(head) :] if word in NOUNS]
    if later and head[-1] in ("measure", "size", "value", "length"):
        return later[0]
    if head in (["diagonal"], ["longer", "diagonal"], ["shorter", "diagonal"], ["other", "diagonal"]):
        return DIAGONAL
    if " ".join(head) in (INTERIOR, EXTERIOR):
        return " ".join(head)
    return nouns[-1] if nouns else ""


def label_at(words: Sequence[Word], start: int) -> tuple[int, Name, Name | None] | None:
    """Where it ends, and its name. One that ends in a letter, as "the radius r" does, has that and its label."""
    first = words[start]
    if first.kind != WORD or first.text in JOINTS or (first.text in PREPOSITIONS and first.text not in NOUNS):
        return None
    end = _end_of(words, start)
    kept = [word for word in words[start:end] if word.text not in _ARTICLES and word.kind not in "()-"]
    if not kept:
        return None
    texts, last = [word.text for word in kept], kept[-1]
    label = Name(LABEL, " ".join(texts), tuple(point for word in kept for point in word.points))
    before, noun = texts[:-1], noun_of(label)
    if last.kind == WORD or last.kind == UNIT:
        return end, label, None
    if not noun:
        return None
    if name := _measure(before, last):
        return end, name, None
    is_a_letter = last.kind == VARIABLE or (len(last.points) == 1 and before[-1] in NOUNS)
    if is_a_letter and not _CHANGING.intersection(before) and (before[-1] in NOUNS or set(before) <= _OF_ITSELF):
        return end, Name(LETTER, last.text), Name(LABEL, " ".join(before))
    return end, label, None


def _end_of(words: Sequence[Word], start: int) -> int:
    end = start + 1
    while end < len(words) - 1 and end - start < _MOST_WORDS:
        word, before, after = words[end], words[end - 1], words[end + 1]
        if word.kind == "(" and before.kind == WORD and before.text in NOUNS:  # area(△ABC)
            closing = next((at for at in range(end + 2, min(end + 5, len(words))) if words[at].kind == ")"), 0)
            inner = words[end + 1 : closing]
            if closing and all(w.kind in (WORD, POINTS, VARIABLE) for w in inner):
                return closing + 1
        is_hyphen = word.kind == "-" and not (word.spaced or after.spaced) and before.kind == after.kind == WORD
        is_paired = word.text == "and" and any(w.text in ("between", "sum") for w in words[start:end])
        is_counted = word.kind == NUMBER and after.kind == WORD and before.text in ("of", "the")
        if word.text in _ARTICLES and before.text not in (*PREPOSITIONS, "and", "half"):
            break
        is_word = word.kind == WORD and word.text not in JOINTS
        is_name = word.kind in (POINTS, VARIABLE, UNIT) and before.kind == WORD
        if not (is_word or is_name or is_hyphen or is_paired or is_counted):
            break
        if is_word and before.kind in (POINTS, VARIABLE) and word.text not in PREPOSITIONS:
            break
        end += 1
    return end


def _measure(before: list[str], last: Word) -> Name | None:
    """The one that the words name, if they leave no doubt."""
    points, rest = last.points, set(before)
    if not points or _CHANGING.intersection(before) - {"square"}:
        return None
    for noun in (AREA, PERIMETER):
        if len(points) > 2 and noun in rest and rest <= {noun, "of", *_POLYGONS}:
            return Name(noun, points=points)
    if before[-1] == "arc" and len(points) in (2, 3) and rest <= {"arc", "minor", "major", *_OF_ITSELF}:
        return Name(ARC, "major" * ("major" in rest), points)
    plain = not rest & (PREPOSITIONS - {"of"}) and ("of" not in rest or before[0] in _OF_ITSELF)
    if len(points) == 2 and plain and "square" not in rest:
        is_length = NOUNS.get(before[-1]) in (LENGTH, HEIGHT, RADIUS, DIAMETER) and "arc" not in rest
        return Name(SEGMENT, points=points) if is_length or rest <= _OF_ITSELF else None
    if len(points) in (1, 3) and plain and before[-1] == "angle" and not rest & NOUNS.keys() - {"angle", *_OF_ANGLES}:
        return Name(ANGLE, points=points)
    if len(points) == 1 and before == ["angle", "at"]:
        return Name(ANGLE, points=points)
    return None
