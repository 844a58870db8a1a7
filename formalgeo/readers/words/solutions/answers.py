"""Where a solution gives its final answer, and the values that it gives there."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ....language.deadline import check_time
from ...notation import NUMBER, POINTS, VARIABLE
from .formulas import member_at
from .labels import NOUNS
from .markup import ASIDE
from .sentences import Sentence
from .syntax import LABEL, LETTER, PAIR, Chain, Member, Name, Span, is_call, lone_name, names_in, operands_of
from .tokens import WORD, Word

_MARKED = re.compile(r"(?<!\S)(?:final answer|(?:answers?|ans)(?= ?$| (?!as|in|to|should|must|can|does|¬)\S))")
_JOINING = frozenset((",", ";", "or", "and", "maybe", "perhaps", "possibly", "either", "else", "also", ASIDE, "(", ")"))
_COUNTING = frozenset("step part case equation option figure question".split())
_DENYING = frozenset("¬ ≠ < > than".split())
_CHOICE = re.compile(r"(?:^|answer|ans|choice|option|is|:|\() ?\(? ?([A-E]) ?(?:\)|\.|:|,|$)")
IMPOSSIBLE = re.compile(
    r"impossible|no such|¬ (?:be )?(?:exist|possible|form|make|drawn?|constructed)"
    r"|no (?:solution|triangle)|inconsistent|contradict"
)
UNDETERMINED = re.compile(
    r"¬ (?:be |possible to |\w+ly |be \w+ly )?"
    r"(?:determin|found|find|calculat|fix|unique|work|enough|sufficient|tell|say|solv)"
    r"|undetermined|indeterminate|underdetermined|insufficient|infinitely many|more information|no unique"
)


class Offer(NamedTuple):
    """A value that may be the answer."""

    member: Member
    span: Span
    head: Name | None = None  # what it is said to be the value of
    chain: Chain | None = None
    aside: bool = False  # in brackets
    listed: bool = False  # it follows the one before with no more than "or" or a comma


class Ending(NamedTuple):
    sentence: Sentence
    offers: list[Offer]
    marked: bool  # by a box, or by the word "answer"
    choice: str = ""


def endings_of(sentences: Sequence[Sentence], boxes: Sequence[Span], letters: set[str]) -> Iterator[Ending]:
    """The places that may hold the final answer, the likeliest first. A value may have the `letters` in it."""
    for sentence in reversed(sentences):
        if inside := [box for box in boxes if box[0] < sentence.span[1] and sentence.span[0] < box[1]]:
            offers = [
                offer for offer in offers_in(sentence, letters) if any(_meets(offer.member, box) for box in inside)
            ]
            words = [word for word in sentence.words[:-1] if any(a <= word.start < b for a, b in inside)]
            yield Ending(sentence, offers, True, _choice(words))
    for index in reversed(range(len(sentences))):
        sentence = sentences[index]
        if sentence.corrects:
            break
        if _MARKED.search(sentence.text) and not (
            sentence.checks and sentence.words[0].text not in ("answer", "final")
        ):
            for said in sentences[index : index + 2]:
                offers, choice = list(offers_in(said, letters)), _choice(said.words)
                if offers or choice or IMPOSSIBLE.search(said.text) or UNDETERMINED.search(said.text):
                    yield Ending(said, offers, True, choice)
                    break
    for sentence in _without_checks(sentences)[::-1]:
        yield Ending(sentence, list(offers_in(sentence, letters)), False, _choice(sentence.words))


def _without_checks(sentences: Sequence[Sentence]) -> list[Sentence]:
    """A check runs to the end of its paragraph, or to a conclusion. Where all is a check, none is."""
    kept, checking = list[Sentence](), -1
    for sentence in sentences:
        opens = sentence.checks and sentence.words[0].text != "note" and "✓" not in sentence.text
        if opens:
            checking = sentence.paragraph + (not sentence.said)
        elif sentence.paragraph > checking or (sentence.words[0].text == "so" and not sentence.checks):
            checking = -1
            if not (sentence.checks and kept) or sentence.words[0].text == "so":
                kept.append(sentence)
    return kept or list(sentences)


def _meets(member: Member, box: Span) -> bool:
    return member.start < box[1] and box[0] < member.end


def _choice(words: Sequence[Word]) -> str:
    found = _CHOICE.findall(" ".join(word.text for word in words).strip())
    letters = {w.text for at, w in enumerate(words) if w.kind == POINTS and not (w.text[1:] or _is_denied(words, at))}
    found = [letter for letter in found if letter in letters]
    return found[0] if len(set(found)) == 1 == len(letters) else ""


def offers_in(sentence: Sentence, letters: set[str]) -> Iterator[Offer]:
    check_time()
    words, at, since = sentence.words, sentence.opening, -1
    chains = {said.span[0]: said for said in sentence.said if isinstance(said, Chain)}
    while at < len(words) - 1:
        start, offer = at, None
        if chain := chains.pop(words[at].start, None):
            at = next(i for i, word in enumerate(words) if word.start >= chain.span[1] or not word.kind)
            offer = _of_a_chain(chain, letters)
        elif _may_open_a_value(words, at) and (found := member_at(words, at, {})):
            at, member = found
            is_a_count = start and words[start - 1].text in _COUNTING
            if _is_a_value(member, letters) and not (is_a_count or _is_denied(words, start)):
                offer = Offer(member, (member.start, member.end), _noun_near(words, start, at))
        at = max(at, start + 1)
        if offer:
            depth = sum((word.kind == "(") - (word.kind == ")") for word in words[:start])
            listed = since >= 0 and {word.text for word in words[since:start]} <= _JOINING
            yield offer._replace(aside=depth > 0, listed=listed)
            since = at


def places_in(sentence: Sentence) -> Iterator[tuple[Offer, Offer]]:
    """The two coordinates of each pair such as (3, 0), with the point that it is said to be."""
    words = sentence.words
    for at, word in enumerate(words):
        found = member_at(words, at, {}) if word.kind == "(" and not _is_denied(words, at) else None
        if found and is_call(pair := found[1].likeliest, PAIR) and len(operands_of(pair)) == 2 and not names_in(pair):
            named = next((w.text for w in words[max(0, at - 2) : at] if len(w.points) == 1), "")
            head, span = Name(LETTER, named) if named else None, (found[1].start, found[1].end)
            x, y = (Offer(Member((part,), *span), span, head) for part in operands_of(pair))
            yield x, y


def _may_open_a_value(words: Sequence[Word], at: int) -> bool:
    """A bracket holds a remark, unless the formula goes on after it."""
    if words[at].kind != "(":
        return words[at].kind != WORD
    depths = enumerate(accumulate((word.kind == "(") - (word.kind == ")") for word in words[at:]), at + 1)
    after = words[next((end for end, depth in depths if not depth), -1)]
    return after.kind in (*"^*/+", "pi", "root") or (not after.spaced and after.kind in ("-", "(", "°"))


def _is_denied(words: Sequence[Word], at: int) -> bool:
    """As in "not 13", "cannot be (B)" and "less than 13"."""
    before = [word for word in words[max(0, at - 3) : at] if word.text not in ("(", "be", "is")]
    return bool(before) and before[-1].text in _DENYING


def _of_a_chain(chain: Chain, letters: set[str]) -> Offer | None:
    if not set(chain.signs) <= {"=", "≈"}:
        return None
    members = [member for member in chain.members[1:] if member.whole and _is_a_value(member, letters)]
    if members:
        return Offer(members[-1], chain.span, lone_name(chain.members[0].likeliest), chain)
    first, head = chain.members[0], lone_name(chain.members[-1].likeliest)
    return Offer(first, chain.span, head, chain) if head and _is_a_value(first, letters) else None


def _is_a_value(member: Member, letters: set[str]) -> bool:
    return all(name.kind == LETTER and name.text in letters for name in names_in(member.likeliest))


def _noun_near(words: Sequence[Word], start: int, end: int) -> Name | None:
    """The "area" of "an area of 12"."""
    before = [word.text for word in words[max(0, start - 2) : start] if word.kind not in (NUMBER, VARIABLE)]
    noun = next((text for text in before if text in NOUNS), "")
    return Name(LABEL, noun) if noun and words[end].kind != "=" else None
