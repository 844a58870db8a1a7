"""What a text asks for, by the name that its closing line gives it."""

import re

from ...language.description import TURN, Description, Question, names_in
from ...language.ordinary import Ordinary
from ...language.terms import Operation, Quantity, has_pi, is_constant
from ..printed import as_printed, as_spelt

THE_ANSWER = "the answer"
_MEASURES = "area|perimeter|circumference|radius|diameter|length|height|width|breadth|distance|measure"
_ENDS = r"(?:in|is|are|to|if|when|whose|that|which|with|and|as|of|from|into|at|on|by|for|between|correct|given)\b"
_THING = rf"(?:the|this|that|its|each) ((?:(?!{_ENDS})[a-z]+ ?){{1,3}}(?:[A-Z]+\b)?)"
_NAMED = re.compile(rf"\b({_MEASURES})\b(?: of {_THING}(?= *(?:[,.?]|$|in\b|is\b|if\b|to\b|correct\b)))?")
_HOW = re.compile(rf"\b(tall|high|long(?= is| are)|wide|far)\b(?: is {_THING}(?= *(?:[,.?]|$|in\b|if\b)))?")
_NOUNS = {"tall": "height", "high": "height", "long": "length", "wide": "width", "far": "distance"}
# With one of these, the measure that the clause names is not itself what is wanted.
_DERIVED = re.compile(
    r"\b(ratio|sum|difference|product|times|twice|half|square of|squared|cost|much|percent\w*|fraction|"
    r"more|less|than|exceeds?|increase\w*|decrease\w*|change\w*|take|time|combined|total|plus|minus)\b|[%+/]"
)


def claim_of(question: Question, case: Description, text: str) -> str:
    """As the text words it, if that one clause is the whole claim and is more than a formula."""
    words = as_printed(question.words)
    words += " each other" * (f"{words} each other" in as_printed(text))
    formula = _by_vertices(as_spelt(Ordinary(case).goal(), text), words)
    is_whole = re.search(rf"\b(that|then) {re.escape(words)}( to each other)?[. ]*$", as_printed(text))
    # A product is 0 where the claim is one of several, as for a right triangle whose right angle is not named.
    is_obscure = formula.endswith(") = 0") or any(not case.hidden.isdisjoint(names_in(claim)) for claim in case.claims)
    if (
        is_whole
        and len(re.findall(r"(?i)\b(?:prove|show)\b", text)) == 1
        and re.search(r"\b(is|are|lies?|meets?|bisects?|touch(es)?|pass(es)?)\b", words)
    ):
        return formula if not is_obscure and re.search("[=∥⊥∼≅]", formula) and "bisect" not in words else words
    return words if is_obscure and re.search("[a-z]{3}", words) and (is_whole or len(case.claims) == 1) else formula


def _by_vertices(formula: str, clause: str) -> str:
    """An angle goes by one letter where the question has it so."""
    lone = re.findall(r"(?:∠ ?|\b(?:[Aa]ngle|sin|cos|tan) )([A-Z])\b", clause)
    return re.sub(
        r"∠[A-Z]([A-Z])[A-Z]\b",
        lambda found: "∠" + found[1] if found[1] in lone and found[0] not in clause else found[0],
        formula,
    )


def name_of_goal(question: Question, case: Description, text: str) -> tuple[str, str]:
    """Its name, and the proof's own name for it if the text does not know that."""
    wanted = case.wanted
    if question.asked or wanted is None:
        return as_printed(question.asked) or THE_ANSWER, ""
    if isinstance(wanted, Quantity) and wanted.attribute == TURN:  # it may be reflex, so it has no name with letters
        return "the angle", ""
    clause = as_printed(question.words)
    name, in_words = _by_vertices(as_spelt(Ordinary(case).goal(), text), clause), _in_words(clause)
    is_known = case.hidden.isdisjoint(names_in(wanted))
    if isinstance(wanted, Quantity):
        return (
            (name, "")
            if is_known or in_words in ("", "the length", "the measure") or name.startswith("the ")
            else (in_words, name)
        )
    if isinstance(wanted, Operation) and wanted.operator == "Sub" and wanted.operands[0] == 360 and "reflex" in clause:
        return f"the reflex {name.partition(' − ')[2]}", ""
    if formula := next((formula.name for formula in case.formulas if formula.term == wanted), ""):
        is_whole = " of " in in_words or " of " not in formula
        return in_words * is_whole or "the " + re.sub(r" in \S+$", "", formula), ""
    # Any other formula that the reader made up is no name.
    return in_words or (name if is_known and not (is_constant(wanted) or has_pi(wanted)) else THE_ANSWER), ""


def _in_words(clause: str) -> str:
    clause = clause[:1].lower() + clause[1:]
    found = [*_NAMED.finditer(clause), *(_HOW.finditer(clause) if clause.startswith("how ") else ())]
    if len(found) != 1 or _DERIVED.search(clause) or re.match(r"how many (?!\w+ (long|high|tall|wide))", clause):
        return ""
    measure, thing = found[0].groups()
    if not re.fullmatch(r"(?:\w+ ){0,5}", clause[: found[0].start()].replace("'", "")):
        return ""
    return f"the {_NOUNS.get(measure, measure)}" + (f" of the {thing.strip()}" if thing else "")
