"""What a page or a person adds to a problem: markup, a label, and remarks to the reader."""

import re
from collections.abc import Callable
from unicodedata import normalize

from ....language.errors import InputError
from ....language.letters import unstyled
from ...notation import without_emphasis
from .lexicon import entries_in

_BEFORE_A_UNIT = r"(?=\s*(?:°|\"|(?:[cmk]?m|in|inch|inches|ft|feet|foot|yd|yards?|miles?|met[er]+s?)\b))"
_TYPED: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\[/?tex\]|\\[()]", "$"),
    (r"(?<![\w)])/([A-Z]{2})/(?![\w(])", r"|\1|"),
    (r"(?<=[0-9])\s*\^\s*(?:0(?![0-9.]*[0-9])|\{\s*(?:0|\\(?:text|mathrm)\{o\})\s*\})|(?<=[0-9])⁰", "°"),
    (r"(?<=[\s$(=])\{([0-9.]+)\}(?=\^)|(?<=circ\})\{([0-9]+)\}(?=\^)", r"\1\2"),
    (r"(?:(?<=[A-Za-z][a-z])|(?<=[=,.;:(+\n])|(?<=\bm)|^)(\s*)<\s?(?=[A-Z]{3}\b|[A-Z]\b)", r"\1∠"),
    (r"\u00ad|(?<=system)\s*\$?xOy\$?", ""),
    (r"(?:\\_){2,}", "____"),
    (r"(?:\A|(?<=\. ))(?:Then )?(?!It\b)(?:[A-Z][a-z]+|s?he) (?:then )?(?:draws|drew|constructs|sketches)\b", "Draw"),
    (r"(?<=[0-9]) ?o(?=\s*(?:[,.;?)]|and\b|$))", "°"),
    (r"(?<=circle), (\$?[A-Z]\$?),(?= has)", r" \1"),
    (r"([A-Z]?) ?(?:\\hat ?\{?([A-Z])\}?|([A-Z])\u0302) ?([A-Z](?![a-z]))?", r" ∠\1\2\3\4 "),
    (r"\bx2(\s*\+\s*)y2\b", r"x²\1y²"),
    (r"\b(?:ONE|TWO|THREE)(?= decimal| significant)", lambda found: found[0].lower()),
    (rf"(?<![\w.])([0-9]+)-([0-9]+/[0-9]+){_BEFORE_A_UNIT}", r"\1 \2"),
    (r"(?i)\A\s*(?:hi|hello|hey)\b[\s,!:.-]*", ""),
    (r"(?<=[0-9])\s*\^circ\b", "°"),
    (r"[….]*……[….]*", "____"),
    (r"‘([A-Za-z])’|(?<=\s)'([A-Za-z])'(?=[\s.,?])", r"\1\2"),
    (r"\b((?:the|its) (?:ladder|foot|top|bottom|base)) slide(?= ?[?.])", r"\1 move"),  # and not the one in a playground
    (
        r"(?i)\bthe (?:lamp|light|bulb)(?: (?:at|on) (?:its |the )?top(?: of (?:it|the [a-z ]{3,20}?))?)? "
        r"(?:casts a shadow of (him|her)|(?:makes|gives) (him|her)(?: cast)? a shadow)",
        lambda found: f"{'he' if 'him' in found.groups() else 'she'} casts a shadow",
    ),
    (r"(?i)\bno\.(?= of\b)", "number"),
    (r"(?i)\b(sq)\. ?(?=[a-z])", r"\1 "),
    (r"(?i)\b([cmk]?m) sq\b\.?", r"\1²"),
    (r"(?i)\b(deg)\.(?= [a-z])", r"\1"),
    (r"(?i)\b(more|less|longer|shorter|greater|larger|smaller|bigger|wider) then\b", r"\1 than"),
    (r"(?i)(?<=[a-z])(?=\(i\))|(?<=\.)(?=\(i[iv]+\))", " "),
    (r"(?im)^[ \t]*(?:source\s*:.*|ans(?:wer)?\s*[:.=][ \t_.]*(?=\[|\(|$))", ""),
    (r"(?<=\.)\s*\(?Proposed by [A-Z][^\n]{0,80}\s*\Z", ""),
    (r"(?i)\A\s*(?:\([a-z]\)(?![^\0]*\(b\))|ques\.|[0-9]{1,2}(?=find|what))", ""),
]
_INCHES = re.compile(r"(?<=[0-9])[\"”″]")
_FEET = re.compile(r"(?<![°0-9.])(?<!° )\b([0-9.]*[0-9])['’](?![\w'])")
_PERSONAL = re.compile(
    r"(?i)\b(?:i(?= [a-z]{2})|thats|doesn['’]?t say|i['’]m|im|me|my|help|hints?|thanks?|someone|anyone|stuck"
    r"|trick|suggestions?|ideas?|appreciated|sir|madam|good (?:day|morning)|here it is"
    r"|is it (?:just )?[0-9.]+|book|teacher)\b"
)
_NAMES_I = re.compile(r"\bI (?:is|be|and|lies|to|of|on|the|such|meets?|passes|has)\b")
_OWN_ANSWER = re.compile(r"(?i)\b(?:got|get|getting|is it(?: just)?|book says) -?[0-9][0-9./]*")
_HARMLESS = ("plain", "other", "same", "new", "negative", "first", "different")


def tidied(text: str) -> str:
    text = unstyled(text)
    text = without_emphasis(re.sub("[\ufb00-\ufb04ÂĈÊĜĤÎĴÔŜÛŴŶẐ]", lambda found: normalize("NFKD", found[0]), text))
    if dotted := re.search(rf"[0-9]+·[0-9]+{_BEFORE_A_UNIT}", text):
        raise InputError("this may be a decimal or a product; write it with '.' or with '×'", dotted[0])
    for pattern, replacement in _TYPED:
        text = re.sub(pattern, replacement, text)
    if not re.search(r"(?<![0-9])[\"“]", text):
        text = _INCHES.sub(" in.", text)
    return text if re.search(r"°\s*[0-9]|(?<![\w.])['‘]", text) else _FEET.sub(r"\1 ft", text)


def without_remarks(text: str) -> tuple[str, tuple[str, ...]]:
    """The text from its first sentence that is no remark to its last, and the remarks."""
    sentences = [s for s in re.split(r"(?<=[.?!;])(?=\s)|(?=\n)|(?<=here it is:)|(?<=[.?])(?=\()", text) if s]
    remarks = []
    while sentences[1:] and (not sentences[0].strip() or _is_remark(sentences[0], opening=True)):
        remarks.append(sentences.pop(0))
    while sentences[1:] and (not sentences[-1].strip() or _is_remark(sentences[-1]) or _is_signature(sentences)):
        remarks.append(sentences.pop())
    return "".join(sentences), tuple(" ".join(remark.split()) for remark in remarks if remark.strip())


def _is_signature(sentences: list[str]) -> bool:
    return bool(re.fullmatch(r"\n[A-Z][a-z]+\s*", sentences[-1]) and re.search(r"(?i)thank", sentences[-2]))


def _is_remark(sentence: str, opening: bool = False) -> bool:
    """It is personal, and has no number, formula or adjective that could bear on the figure."""
    found = entries_in(sentence)
    is_told = any(entry.kind == "<adjective>" and entry.meaning not in _HARMLESS for entry in found)
    is_asked = re.search(
        r"(?i)\b(?:find|need|want|prove|calculate|work out|what(?:'?s| is)|how (?:long|far))\b", sentence
    )
    has_nouns = re.search("[A-Z]{2}", sentence) or any(
        entry.kind == "<noun>" and entry.meaning != "cosine" for entry in found
    )
    is_exact = re.search(
        r"[0-9=∥⊥]|\b(?:in|out)side\b|\b(?:mean|forgot|assume|know|given)\b(?! (?:how|where))",
        _OWN_ANSWER.sub("", sentence),
    )
    is_personal = _PERSONAL.search(_NAMES_I.sub("", sentence))
    return bool(is_personal) and not (is_told or is_exact or (has_nouns and (opening or is_asked)))
