"""The equations in a sentence. A side counts as whole only where the words beside it cannot be part of it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...notation import NUMBER, POINTS, TIGHT_COMMA, UNIT, VARIABLE
from .formulas import member_at
from .labels import JOINTS, NOUNS, PREPOSITIONS, noun_of
from .markup import ASIDE, ROUNDED
from .sentences import Sentence
from .syntax import AREA, LABEL, LETTER, PAIR, PERIMETER, ROUGHLY, Chain, Member, Name, is_call, lone_name, names_in
from .tokens import IS, WORD, Word

SIGNS = frozenset(("=", ROUGHLY, IS, *"<>≤≥∥⊥∼≅"))
_OPENS = frozenset(("", ",", ";", ":", "(", "✓", ASIDE, ROUNDED, "•", "—", "|"))
_CLOSES = frozenset(("", ".", ",", ";", ":", ")", "(", "?", "✓", "✗", "≠", "¬", ASIDE, ROUNDED, "—", "|", IS))
_LEADING = (JOINTS - {"by"}) | frozenset(
    """theorem rule pythagoras pythag formula law symmetry similarly likewise clearly equation relation proportion
    simplify simplifying rearranging expanding factoring factorising cosines sines identity lengths sides legs indeed
    fact case conclude compute calculate gives are plus meanwhile property whereas either both said told""".split()
)
_CHANGES_A_NUMBER = frozenset(
    """more less longer shorter larger smaller greater bigger wider higher lower fewer of from away apart than over
    below above beyond short off out parts part lots thirds quarters fifths halves hundred thousand million right
    point divided multiplied added subtracted to half percent further farther closer""".split()
)
_LETTING = frozenset("let set put write writing denote call say letting setting define take choose where".split())
_GATHERING = frozenset("sum product difference ratio between average mean total together add adding of".split())
_MULTIPLYING = frozenset("twice double triple thrice half quarter quarters third thirds less".split())
_PRONOUNS = frozenset("that this it which".split())
_MOST_MEMBERS = 40


def chains_in(sentence: Sentence, before: Chain | None) -> Iterator[Chain]:
    """`before` is the last chain of the line above, which a line that begins with = goes on from."""
    words, at = sentence.words, sentence.opening
    since = at
    last: Chain | None = None
    if before and words[0].kind in ("=", ROUGHLY):
        carried = [before.members[0], before.members[-1]]
        at, last = _chain(sentence, 0, carried, [ROUGHLY if ROUGHLY in before.signs else "="])
        if last:
            last.carried, last.span, since = 2, (words[0].start, last.span[1]), at
            yield last
    while at < len(words) - 1:
        end, chain = _chain_at(sentence, at, since)
        if chain is None:
            at = max(end, at + 1)
            continue
        between = {word.text for word in words[since:at]}
        chain.defining = bool(between & _LETTING) or bool(last and last.defining and between <= {"and", ",", ASIDE})
        if last and "or" in between and len(between) < 4 and not between & {"equivalently", "so"}:
            last.alternative = chain.alternative = True
        yield (last := chain)
        at = since = end


def _chain_at(sentence: Sentence, at: int, since: int) -> tuple[int, Chain | None]:
    words = sentence.words
    is_vague = words[at].kind == IS and words[at].text != "be" and at > since and words[at - 1].text in _PRONOUNS
    if words[at].kind in ("=", ROUGHLY) or is_vague:  # what it is said of was not understood
        start = next((i for i in range(at, since, -1) if is_vague and words[i - 1].kind != WORD), since)
        nameless = Member((Name(LABEL, _words_before(words, at, start)),), words[start].start, words[at].start)
        return _chain(sentence, at, [nameless], [])
    if len(words[at].points) == 1 and words[at + 1].kind == "(":
        found = member_at(words, at + 1, {})
        if found and is_call(found[1].likeliest, PAIR):
            point = Member((Name(LETTER, words[at].text),), words[at].start, words[at].end)
            return found[0], Chain([point, found[1]], ["="], (point.start, found[1].end))
    if found_had := _had(sentence, at):
        return found_had
    if not (found := member_at(words, at, sentence.hints)):
        return at + 1, None
    end, first = found
    skip = at + 1 if words[at].kind in (WORD, "(") else end
    if words[end].kind == ":" and (name := lone_name(first.likeliest)) and name.kind == LABEL:
        return _after_a_colon(sentence, end, first) or (skip, None)
    if words[end].kind not in SIGNS or (words[end].text == "be" and not _LETTING & {w.text for w in words[:at]}):
        return skip, None
    if not _opens(words, at, since, first) or (words[end].kind == IS and _is_qualifying(words, at, since)):
        if words[end].kind == IS or words[at - 1].kind != WORD or words[at - 1].text in PREPOSITIONS | _MULTIPLYING:
            first = Member((Name(LABEL, _words_before(words, end, since)),), first.start, first.end)
        else:
            first = first._replace(whole=False)
    after, chain = _chain(sentence, end, [first], [])
    return (after, chain) if chain else (end + 1, None)


def _had(sentence: Sentence, at: int) -> tuple[int, Chain] | None:
    """ "Triangle ADC has area 36", and "it has a radius of 5"."""
    words = sentence.words
    noun = at + 1 + (words[at + 1].text in ("a", "an")) if words[at].text == "has" else 0
    if not noun or words[noun].text not in NOUNS or words[noun].kind != WORD:
        return None
    start = noun + 1 + (words[noun + 1].text == "of")
    if words[start].kind == WORD or not (found := member_at(words, start, {})):
        return None
    end, member = found
    if names_in(member.likeliest) or words[end].kind in SIGNS or not _closes(words, end, True):
        return None
    owner = words[at - 1] if at else words[at]
    is_named = (
        len(owner.points) > 2 and words[noun].text in (AREA, PERIMETER) and at > 1 and words[at - 2].text == "triangle"
    )
    is_named &= at == 2 or words[at - 3].text in _LEADING or words[at - 3].kind in _OPENS
    name = Name(words[noun].text, points=owner.points) if is_named else Name(LABEL, words[noun].text)
    head = Member((name,), words[at - 2 * is_named].start, words[noun].end)
    return end, Chain([head, member], ["="], (head.start, member.end), worded=True)


def _is_qualifying(words: Sequence[Word], at: int, since: int) -> bool:
    """Whether the subject of "is" began earlier, as in "the area of a square with diagonal d is"."""
    before = [word.text for word in takewhile(lambda w: w.kind not in (",", ";", ":"), reversed(words[since:at]))]
    return bool({"with", "whose", "having"} & {*before[:2]}) or (before[:1] == ["and"] and "with" in before)


def _words_before(words: Sequence[Word], at: int, since: int) -> str:
    return " ".join(word.text for word in words[max(since, at - 8) : at])


def _after_a_colon(sentence: Sentence, colon: int, label: Member) -> tuple[int, Chain] | None:
    """ "Area: 6 × 4 = 24" says what the sum is."""
    name = lone_name(label.likeliest)
    if not (name and noun_of(name)):
        return None
    end, chain = _chain(sentence, colon, [label], [])
    return (end, chain) if chain and not any(names_in(member.likeliest) for member in chain.members[1:]) else None


def _chain(sentence: Sentence, at: int, members: list[Member], signs: list[str]) -> tuple[int, Chain | None]:
    words, start, worded, count = sentence.words, at, False, len(members)
    while (words[at].kind in SIGNS or (at == start and words[at].kind == ":")) and len(members) < _MOST_MEMBERS:
        sign, skipped = words[at].kind, 1
        while words[at + skipped].kind in (":", ROUGHLY, ASIDE) or words[at + skipped].text in ("about", "roughly"):
            sign, skipped = sign if words[at + skipped].kind in (":", ASIDE) else ROUGHLY, skipped + 1
        if sign == IS and at > start and not lone_name(members[-1].likeliest):
            break  # "x = 5 is the root"
        if not (found := member_at(words, at + skipped, sentence.hints)):
            break
        end, member = found
        if sign == IS and not _is_a_value(members[-1], member, words[at].text):
            break
        worded |= sign in (IS, ":")
        if not _closes(words, end, sign == IS):
            at = end
            members.append(Member((Name(LABEL, f"?{member.start}"),), member.start, member.end, whole=False))
            signs.append("=")
            break
        at, member = _with_others(sentence, end, member)
        members.append(member)
        signs.append("=" if sign in (IS, ":") else sign)
        at = _past_remark(words, at)
    if len(members) == count or (len(members) == count + 1 and not members[-1].whole):
        return at, None
    return at, Chain(members, signs, (members[0].start, members[-1].end), worded=worded)


def _past_remark(words: Sequence[Word], at: int) -> int:
    """Past ", which" in "…, which is 12"."""
    ahead = [word.text for word in words[at : at + 3]]
    skipped = 2 if ahead[:2] == [",", "which"] else 1 if ahead[:1] in (["which"], [ASIDE]) else 0
    is_linked = skipped and words[at + skipped].kind in ("=", ROUGHLY, IS) and words[at + skipped + 1].kind == NUMBER
    return at + skipped if is_linked and words[at + skipped].kind != IS else at


def _is_a_value(subject: Member, said: Member, verb: str) -> bool:
    """ "AB is a chord" gives AB none."""
    name, own = lone_name(said.likeliest), lone_name(subject.likeliest)
    if name and name.kind == LABEL:
        return bool(own and own.kind == LETTER and noun_of(name) and (verb == "be" or own.text.islower()))
    return not any(part.kind == LABEL and not noun_of(part) for part in names_in(said.likeliest))


def _with_others(sentence: Sentence, at: int, member: Member) -> tuple[int, Member]:
    """ "x = 3 or 5", and "x = 3, −5"."""
    words = sentence.words
    while not names_in(member.likeliest) and member.offered < _MOST_MEMBERS:
        joint = [word.text for word in words[at : at + 3] if word.text in (",", "or", ASIDE)]
        skipped = next(n for n in range(4) if n == 3 or words[at + n].text not in (",", "or", ASIDE))
        found = member_at(words, at + skipped, {}) if skipped and joint else None
        if not found or names_in(found[1].likeliest) or words[found[0]].kind in SIGNS:
            break
        if not _closes(words, found[0], True) or ("or" not in joint[:skipped] and words[found[0]].kind == WORD):
            break
        at, other = found
        offered = member.readings[: member.offered]
        readings = (*offered, other.likeliest, *member.readings[member.offered :], *other.readings[1:])
        member = Member(readings, member.start, other.end, offered=member.offered + 1)
    return at, member


def _opens(words: Sequence[Word], at: int, since: int, first: Member) -> bool:
    if at == 0 or (at == since < 4 and words[at - 1].kind == ")") or words[at].kind == "+":
        return words[at].kind != "+"
    before = words[at - 1]
    if before.text in ("and", ",") and at > since + 1 and words[at - 2].kind in (POINTS, NUMBER, VARIABLE, "°", UNIT):
        clause = [word.text for word in words[since:at]]
        is_listed = before.text == "and" or words[at - 2].kind == words[at].kind == NUMBER
        own = words[at + (words[at].text == "angle")].points
        is_paired = before.text == "and" and len(words[at - 2].points) == len(own) > 0
        return not (is_paired or (is_listed and _GATHERING.intersection(clause)))
    if before.kind in ("-", "*") and at == 1:
        return True
    if before.text in _MULTIPLYING:
        return False
    if before.kind == WORD:
        name = lone_name(first.likeliest)
        is_labelled = words[at].kind == WORD and words[at].text != "angle" and before.text not in PREPOSITIONS
        return before.text in _LEADING or is_labelled or bool(name and name.kind == LABEL)
    if before.kind == IS:  # "the equation is 2x = 10"
        return True
    is_next = at == since and words[at].kind in (POINTS, VARIABLE) and words[at + 1].kind == "="
    is_next &= before.text not in ("2", "3", "4")
    is_apart = (
        is_next
        or len(before.points) > 2
        or (before.kind == ")" and at > since)
        or (before.zone != words[at].zone and before.kind != NUMBER)
    )
    return before.kind in _OPENS or (is_apart and words[at].spaced and before.kind not in "+-*/^")


def _closes(words: Sequence[Word], at: int, worded: bool) -> bool:
    word, after = words[at], words[min(at + 1, len(words) - 1)]
    if word.kind == WORD and (word.text in NOUNS or word.text in ("the", "its", "triangle")):
        return words[at - 1].kind in (UNIT, "°") or (words[at - 1].kind == NUMBER and len(words[at - 1].text) > 1)
    if word.text == "and" and words[at - 1].points and (after.points or after.text == "angle"):
        return any(later.kind in SIGNS or later.kind in ("+", "-", "*", "/", "^") for later in words[at : at + 5])
    if word.kind == WORD:
        return word.text not in _CHANGES_A_NUMBER or (not worded and word.text in ("from", "to") and after.kind == WORD)
    if word.kind in ("(", "|") and not word.spaced:
        return False
    if word.kind == "-":  # a dash
        return word.spaced and after.kind == WORD and after.text in JOINTS
    if word.kind in (POINTS, VARIABLE):
        may_multiply = words[at - 1].text in ("2", "3", "4")  # "BC = 2 MN = 10" may be one chain or two
        return word.spaced and ((after.kind == "=" and not may_multiply) or word.zone != words[at - 1].zone)
    return word.kind != TIGHT_COMMA and (word.kind in _CLOSES or word.kind in SIGNS)
