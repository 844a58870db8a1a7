"""What a label may say, and how it is written in a statement."""

import re

_UNITS = {"m": "metres", "in": "inches", "ft": "ft", "cm": "cm", "mm": "mm", "km": "km", "yd": "yd", "mi": "mi"}
_UNITS |= {"units": "units", "unit": "units", "dm": "dm"}
_UNIT = re.compile(rf"(.*?[^ a-z]|.*?[a-z](?= )|[a-z](?=[a-z][a-z])) ?({'|'.join(_UNITS)})\.?(²?)")
_NUMBER = r"(?:0|[1-9][0-9]{0,4})(?:\.[0-9]{1,3})?"
_LETTER = "[a-hj-km-np-zαβγθφ]²?"
_TERM = rf"(?:(?:{_NUMBER})?(?:√{_NUMBER})?π?(?:{_LETTER})?(?<=[^-+(/√]))"
_ATOM = "#"  # stands for a bracket that has been found good
_SUM = re.compile(rf"(?=.)(?:(?:{_TERM}|[0-9]*√?{_ATOM}(?:{_LETTER})?)(?:/(?:{_NUMBER}|{_ATOM}))?(?:[-+](?=[^-+])|$))+")
NAME = re.compile(r"[A-Z]'{0,2}")
LETTER = re.compile(r"[a-zαβγθφ?]")
NUMERAL = re.compile(r"[1-9]|1[0-9]|2[0-4]")
EQUATION = re.compile(r"(?:m?∠ ?[A-Z0-9]{1,3}|[A-Z]{1,2}|[a-z]) ?= ?(.+)")


def typed(text: str) -> str:
    """In one spelling. Spaces count only between numbers and before a unit."""
    for written, sign in (("sqrt", "√"), ("pi", "π"), ("^2", "²"), ("−", "-"), ("–", "-"), ("*", ""), ("º", "°")):
        text = text.replace(written, sign)
    return re.sub(r"(?<![0-9.]) (?![a-z]{2}|m²?$)| (?![0-9]|[a-z]{2}|m²?$)", "", " ".join(text.split()))


def is_amount(text: str) -> bool:
    """A number or a sum of terms, with its unit if it has one."""
    text = without_unit(text)[0].removesuffix("°")
    if text == "0" or re.search(r"[0-9.] [0-9]|^\([0-9.]+\)$", text):
        return False
    text = re.sub(r"°(?=[-+)])", "", text.replace(" ", ""))
    while found := re.search(r"\(([^()]*)\)", text):
        if not _SUM.fullmatch(found[1]):
            return False
        text = text[: found.start()] + _ATOM + text[found.end() :]
    return len(text) < 30 and bool(_SUM.fullmatch(text))


def is_label(text: str) -> bool:
    equation = EQUATION.fullmatch(text)
    return bool(NAME.fullmatch(text) or LETTER.fullmatch(text) or is_amount(equation[1] if equation else text))


def without_unit(text: str) -> tuple[str, str]:
    """In 3m + 1 and 3m the letter is a variable, and in 3 m it is a unit."""
    found = _UNIT.fullmatch(text)
    if not found or (found[2] == "m" and (not re.search(r"[0-9a-z)] m", text) or re.search("[-+] m", text))):
        return text, ""
    return found[1].strip(), "square " * bool(found[3]) + _UNITS[found[2]]


def stated(text: str, metres: bool = False) -> str:
    """The amount as the grammar takes it. With `metres`, an m at its end is that unit."""
    amount, unit = without_unit(re.sub(r"(?<=[0-9]) ?m$", " m" if metres else "m", text))
    amount = re.sub(r"(?<![\w.)])([0-9]+)\(([0-9]+)/([0-9]+)\)", r"(\1+\2/\3)", amount.replace(" ", ""))
    amount = re.sub(r"√([0-9.]+)(?=[a-z])", r"√(\1)", amount)
    amount = re.sub(r"(?<=[0-9])e", "*e", amount)  # 2e-1 would be a number
    return f"{re.sub(r'(?<=.)([-+])', lambda sign: f' {sign[1]} ', amount)} {unit}".strip()
