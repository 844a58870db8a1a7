"""Judging the final answer."""

import math
import re
from dataclasses import dataclass, field, replace

from ...language.terms import Quantity, evaluate, is_constant
from ...readers.words.solutions import answers, syntax
from ...readers.words.solutions.answers import Ending, Offer, endings_of, offers_in, places_in
from ...readers.words.solutions.labels import NOUNS, noun_of
from ...readers.words.solutions.reading import read_solution
from ...readers.words.solutions.sentences import Sentence
from ...readers.words.solutions.syntax import LABEL, Span, lone_numeral
from . import targets
from .context import Context
from .matching import RIGHT, Matcher
from .steps import FALSE, TRUE, UNREAD, Step
from .targets import Target
from .values import value_of

_HEDGING = re.compile(r"\b(?:or|maybe|perhaps|possibly|either|might|could)\b")
_GUESSING = re.compile(r"\b(?:maybe|perhaps|possibly|might|could be)\b")
_CONCLUDES = re.compile(r"qed|as (?:required|desired|claimed|needed)|prove[dn]|complete[sd]?|done|shown|hence proved")
_REFUTES = re.compile(r"counter-? ?example|(?:claim|statement) is (?:false|¬)|¬ (?:always|necessarily|true|be proved)")
_MOST_OFFERS = 3


@dataclass
class Final:
    """The answer to one question."""

    target: Target
    right: bool | None = None
    span: Span | None = None
    sentence: Sentence | None = None
    refuted: bool = False  # whether what it says is surely false, and not only short of what was asked
    values: list[float] = field(default_factory=list)  # as it writes them


def finals_of(context: Context, steps: list[Step]) -> list[Final]:
    own = context.subject.targets
    sections = _sections(context, own)
    return [
        _Judge(context, target, steps, len(own) > 1).final(part) for target, part in zip(own, sections, strict=True)
    ]


def _sections(context: Context, own: list[Target]) -> list[list[Sentence] | None]:
    """The sentences under each part's label, such as (b), where every part has some."""
    marks = [target.question.label.strip("()") for target in own]
    found: dict[str, list[Sentence]] = {mark: [] for mark in marks}
    current: list[Sentence] = []
    for sentence in context.solution.sentences:
        if label := re.match(r"(?:part )?(?:\( )?([a-z]{1,3}) [).:]|part ([a-z])\b", sentence.text):
            current = found.get(label[1] or label[2], current)
        current.append(sentence)
    whole = len(found) == len(own) > 1 and all(found.values())
    return [found[mark] if whole else None for mark in marks]


def _numbers(pair: tuple[Offer, Offer]) -> tuple[syntax.Expression, ...]:
    return tuple(offer.member.likeliest for offer in pair)


class _Judge:
    def __init__(self, context: Context, target: Target, steps: list[Step], one_of_several: bool) -> None:
        self.context, self.target, self.steps, self.one_of_several = context, target, steps, one_of_several
        self.matcher, cases = Matcher(context, target), target.question.cases
        self.letters = {letter for case in cases for letter in case.parameters}
        self.nouns = {NOUNS[word] for word in re.findall("[a-z]+", target.question.words.lower()) if word in NOUNS}

    def final(self, section: list[Sentence] | None) -> Final:
        solution, kind = self.context.solution, self.target.kind
        sentences = section or solution.sentences
        if kind in (targets.CLAIM, targets.FALSE_CLAIM):
            return self._of_a_proof(sentences)
        endings = list(endings_of(sentences, solution.plain.boxes, self.letters))
        if found := self._as_a_place(endings):
            return found
        if self.one_of_several and (found := self._among_several(sentences, endings)) and (found.right or not section):
            return found
        if len(self.target.values) > 1 and (found := self._in_several_boxes(endings)):
            return found
        for ending in endings:
            if found := self._in_words(ending) or self._by_value(ending):
                return found if found.right is not False or not found.span else self._before_a_remark(found, ending)
        return Final(self.target)

    def _as_a_place(self, endings: list[Ending]) -> Final | None:
        """A coordinate is read from its own place in a pair, such as (3, 0)."""
        target, axis, subject = self.target, self.target.axis, self.context.subject
        if axis is None or not isinstance(target.wanted, Quantity):
            return None
        stated = {_numbers(pair) for sentence in read_solution(subject.text).sentences for pair in places_in(sentence)}
        is_alone = sum(other.axis == axis for other in subject.targets) == 1
        wrong = None
        for ending in endings[: len(subject.targets)]:
            offers = [pair[axis] for pair in places_in(ending.sentence) if _numbers(pair) not in stated]
            named = [offer for offer in offers if offer.head and offer.head.text == target.wanted.points]
            offers = named or [offer for offer in offers if not (offer.head and offer.head.text in subject.points)]
            if not (offers and (named or is_alone)):
                continue
            if not (target.values[1:] or _HEDGING.search(ending.sentence.text)):
                offers = [offer for offer in offers[-2:] if self.matcher.judged([offer])[0]][:1] or offers[-1:]
            right, refuted = self.matcher.judged(offers)
            values = [value_of(offer.member.likeliest, {}, self.context.habits).value for offer in offers]
            found = Final(target, right, offers[-1].span, ending.sentence, refuted and len(offers) == 1, values)
            if right:
                return found if named or not wrong else wrong  # what came after a named one was only a remark
            if ending is endings[0] and (named or ending.marked):
                return found
            wrong = found if ending is endings[0] else wrong
        return wrong

    def _in_several_boxes(self, endings: list[Ending]) -> Final | None:
        """Each case may end with a box of its own."""
        boxes = self.context.solution.plain.boxes
        boxed = [e for e in endings if e.marked and any(a < o.span[1] <= b for o in e.offers for a, b in boxes)]
        offers = [offer for ending in boxed for offer in ending.offers]
        if len({id(ending.sentence) for ending in boxed}) < 2 or not self.matcher.judged(offers)[0]:
            return None
        values = [value_of(offer.member.likeliest, {}, self.context.habits).value for offer in offers]
        return Final(self.target, True, boxed[0].offers[-1].span, boxed[0].sentence, values=values)

    def _of_a_proof(self, sentences: list[Sentence]) -> Final:
        text = " ".join(sentence.text for sentence in sentences[-3:])
        if not sentences:
            return Final(self.target)
        denies, concludes = bool(_REFUTES.search(text)), bool(_CONCLUDES.search(text))
        concludes |= any(step.points or step.names for step in self.steps)
        if not (denies or concludes):
            return Final(self.target)
        right = (self.target.kind == targets.CLAIM) != denies or (self.target.kind == targets.CLAIM and concludes)
        return Final(self.target, right, sentences[-1].span, sentences[-1])

    def _in_words(self, ending: Ending) -> Final | None:
        """That there is no answer."""
        text, kind = ending.sentence.text, self.target.kind
        said = {
            targets.IMPOSSIBLE: answers.IMPOSSIBLE.search(text),
            targets.UNDETERMINED: answers.UNDETERMINED.search(text),
        }
        if not any(said.values()) or (self.target.is_settled and ending.offers):
            return None
        if self.target.is_settled and not (ending.marked or ending.sentence is self.context.solution.sentences[-1]):
            return None
        if self.target.is_settled and not ending.marked and any(self._matches_any(step) for step in self.steps):
            return None  # it only turns down another case
        right = None if kind == targets.UNKNOWN else bool(said.get(kind) or (kind in said and "¬ be" in text))
        return Final(self.target, right, ending.sentence.span, ending.sentence, self.target.is_settled)

    def _matches_any(self, step: Step) -> bool:
        return any(
            self.matcher.match(side, value) == RIGHT for side, _ in step.sides[-1:] for value in self.target.values
        )

    def _by_value(self, ending: Ending) -> Final | None:
        target, offers = self.target, ending.offers
        if ending.choice and target.question.choices and not [o for o in offers if not o.aside]:
            return self._by_choice(ending)
        if not ending.marked:
            offers = [offer for offer in offers if not self._repeats_a_given(offer)]
        if not (offers := [offer for offer in offers if not offer.aside] or offers):
            return None
        chosen = offers if _GUESSING.search(ending.sentence.text) else self._chosen(offers)
        span = (chosen[0].span[0], chosen[-1].span[1])
        values = [
            value_of(r, {}, self.context.habits).value for o in chosen for r in o.member.readings[: o.member.offered]
        ]
        if not target.is_settled:
            right = None if target.kind == targets.UNKNOWN or target.question.doubtful else False
            return Final(target, right, span, ending.sentence, values=values)
        right, refuted = self.matcher.judged(chosen)
        if right and ending.marked and self._names_another_choice(ending):
            return Final(target, False, ending.sentence.span, ending.sentence, values=values)
        is_plain = len(offers) <= _MOST_OFFERS and not _HEDGING.search(ending.sentence.text)
        if not right and is_plain and not any(map(self._is_of_the_goal, chosen)):
            for offer in offers:
                if (
                    offer not in chosen
                    and self.matcher.judged([offer])[0]
                    and (offer.head or chosen[-1].head or not ending.marked)
                ):
                    return Final(target, True, offer.span, ending.sentence, values=values)
        return Final(target, right, span, ending.sentence, refuted, values)

    def _by_choice(self, ending: Ending) -> Final:
        offered = dict(self.target.question.choices).get(ending.choice)
        value = evaluate(offered) if offered is not None and is_constant(offered) else math.nan
        right = ending.choice == self.target.result.choice or any(math.isclose(value, v) for v in self.target.values)
        known = bool(self.target.result.choice or right)
        return Final(
            self.target, right if known else None, ending.sentence.span, ending.sentence, known and not right, [value]
        )

    def _names_another_choice(self, ending: Ending) -> bool:
        """As "(C) 15" does, where 15 is (B)."""
        is_a_choice = (
            ending.choice in dict(self.target.question.choices) and f"( {ending.choice} )" in ending.sentence.text
        )
        return is_a_choice and self._by_choice(ending).right is False

    def _repeats_a_given(self, offer: Offer) -> bool:
        numeral = lone_numeral(offer.member.likeliest)
        is_right = any(self.matcher.match(offer.member.likeliest, value) == RIGHT for value in self.target.values)
        is_worked = bool(
            offer.chain and (len(offer.chain.members) > 2 or not offer.head or self._is_of_the_goal(offer))
        )
        return bool(numeral and numeral.value in self.context.subject.numbers and not (is_right or is_worked))

    def _is_of_the_goal(self, offer: Offer) -> bool:
        figure = self.context.ledger.worlds[0].figure
        senses = figure.senses(offer.head, self.context.ledger.triangles) if offer.head else None
        return bool(senses and senses.likely[0] == self.target.wanted)

    def _is_of_its_kind(self, offer: Offer) -> bool:
        head = offer.head
        return bool(head and head.kind == LABEL and (noun_of(head) in self.nouns or "answer" in head.text))

    def _chosen(self, offers: list[Offer]) -> list[Offer]:
        """The value that it gives for the goal, and any that are listed with it."""
        ranks = [(self._is_of_the_goal(offer), self._is_of_its_kind(offer), at) for at, offer in enumerate(offers)]
        first = last = max(ranks)[2]

        def is_listed(at: int) -> bool:
            heads = {offers[at].head, offers[at - 1].head}
            return (
                offers[at].listed and (offers[at].head is None or len(heads) == 1) and not self._is_worked(offers[at])
            )

        while first and is_listed(first):
            first -= 1
        while last + 1 < len(offers) and is_listed(last + 1):
            last += 1
        return offers[first : last + 1]

    def _is_worked(self, offer: Offer) -> bool:
        return bool(offer.chain and not offer.head)

    def _before_a_remark(self, found: Final, ending: Ending) -> Final:
        """What was taken for a wrong answer may be only a remark, where the right one is worked out too."""
        assert found.span
        worked = [step for step in self.steps if step.state in (TRUE, UNREAD) and self._matches_any(step)]
        last = next(
            (step for step in self.steps if step.span[0] < found.span[1] and found.span[0] < step.span[1]), None
        )
        is_other = bool(last and last.state == TRUE and last.certain)
        if not worked or any(step.state == FALSE and step.span[0] > worked[-1].span[0] for step in self.steps):
            return replace(found, refuted=found.refuted and (ending.marked or not is_other))
        if ending.marked:
            return Final(self.target) if worked[-1].span[0] > found.span[1] else found
        offers = [(o, step) for step in worked for o in offers_in(step.sentence, self.letters) if o.chain is step.chain]
        named = [(offer, step) for offer, step in offers if self._is_of_the_goal(offer) or self._is_of_its_kind(offer)]
        is_meant = any(self._is_of_the_goal(offer) or self._is_of_its_kind(offer) for offer in ending.offers)
        if is_meant and not (ending.sentence.hedges or is_other):
            return found
        used = (numeral for side, _ in (last.sides if last else [])[:-1] for numeral in syntax.numerals_in(side))
        if not is_other and any(
            self.matcher.match(numeral, true) == RIGHT for numeral in used for true in self.target.values
        ):
            return found  # it goes a step too far
        for offer, step in (named or offers * is_other)[-1:]:
            return Final(self.target, self.matcher.judged([offer])[0], offer.span, step.sentence)
        return Final(self.target)

    def _among_several(self, sentences: list[Sentence], endings: list[Ending]) -> Final | None:
        """With several questions, each answer may stand anywhere."""
        offers = [(offer, sentence) for sentence in sentences for offer in offers_in(sentence, self.letters)]
        named = [pair for pair in offers if self._is_of_the_goal(pair[0])][-1:]
        closing = {id(ending.sentence) for ending in endings[: len(self.context.subject.targets)]}
        results = [(o, s) for o, s in offers if o.chain or id(s) in closing]
        for offer, sentence in named or results[::-1]:
            right, refuted = self.matcher.judged([offer])
            if right or named:
                value = value_of(offer.member.likeliest, {}, self.context.habits).value
                return Final(self.target, right, offer.span, sentence, refuted, [value])
        return Final(self.target, False if results and self.target.is_settled else None)
