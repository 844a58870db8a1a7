"""A text as a run of clauses. Each is given the longest reading that makes sense of it and of all that follows."""

from collections.abc import Iterator

from ....language.deadline import check_time
from ....language.errors import InputError
from ...notation import NUMBER, POINTS, VARIABLE
from .chart import Chart, Word, is_known
from .claiming import names_a_meeting
from .frames import NOUNS
from .lexing import BREAK, words_of
from .saying import Passage, say
from .scene import Scene
from .senses.shapes import SIDES
from .spelling import nearest
from .syntax import CONTINUES, FINDS, GAPPED, LIST, MENTIONS, PROVES, SAYS, Clause, Link, Phrase
from .things import Impossible, Misfit, Misnamed

_JOINTS = frozenset(", ; : and then where with if when given so since ( ) that".split())
_DESCRIBING = ("with", "in which", "such that", "satisfying", "for which")
_CONTRASTING = ("but", "while", "whereas")
_STOPS = frozenset(".?")
_GIVING, _PROVING, _SUPPOSING = "giving", "proving", "supposing"  # the last is the "if" of "prove that if"
_MOST_ATTEMPTS = 3_000
_IDIOMS = ("away", "same_side", "opposite_sides", "same_arc", "in_order", "ratio")
_PLACING = ("equidistant", "away", "nearer")
_RECALLED = ("parallel", "perpendicular", "tangent", "meet", "touch", "bisect", "pass", "cut")


class Discourse:
    def __init__(self, words: list[Word], text: str, unstopped: bool = False) -> None:
        self.chart, self.words, self.text = Chart(words), words, text
        self.hurried = any(POINTS in word.kinds and word.text.islower() for word in words) or text[:1].islower()
        self.unstopped = unstopped
        self.attempts = self.found = 0
        self.failures: dict[int, int] = {}
        self.furthest, self.fault = (-1, 0), ("", "")

    def readings(self, s: Scene) -> Iterator[list[Passage]]:
        """The likeliest first. The scene holds what each says until the next is asked for."""
        unknown = [word for word in self.words if not is_known(word) and word.kinds.isdisjoint(_JOINTS | _STOPS)]
        if unknown:
            word = self._quote(unknown[0], unknown[0])
            guess = f" (is it '{near}'?)" if (near := nearest(word)) else ""
            raise InputError(
                f"the word '{word}' is not understood{guess}", self._sentence(self.words.index(unknown[0]))
            )
        yield from self._from(s, 0, _GIVING)
        if not self.found:
            raise InputError(self.fault[1], self.fault[0])

    def _from(
        self, s: Scene, start: int, mood: str, joined: bool = True, describing: bool = False
    ) -> Iterator[list[Passage]]:
        at = start
        while at < len(self.words) and not self.words[at].kinds.isdisjoint(_JOINTS | _STOPS):
            if "(" in self.words[at].kinds and self.chart.read("clause", at):
                break
            joined, at = True, at + 1
        between = self.words[start:at]
        if at == len(self.words):
            self.found += 1
            yield []
            return
        just_asked = start > 0 and self.words[start - 1].kinds & {"prove", ":"} and mood != _GIVING
        stopped = any(not word.kinds.isdisjoint(_STOPS) for word in between)
        # "Prove that ABC is isosceles with AB = AC" claims the equation too.
        adding = (*_CONTRASTING, *_DESCRIBING * describing)
        joints = [word for word in between if self._quote(word, word) not in adding]
        if (stopped and not just_asked) or any(
            word.text in ("if", "where", "when", "given", "with") for word in joints
        ):
            mood = _SUPPOSING if just_asked and any(word.text == "if" for word in between) else _GIVING
        if mood == _SUPPOSING and any(word.text == "then" for word in between):
            mood = _PROVING
        if self.failures.get(at, 0) > 5:
            return
        before, found, reached = s.snapshot(), self.found, set()
        for begin, end, clause in self._readings(start, at, joined or bool(just_asked), stopped):
            self.attempts += 1
            check_time()
            if self.attempts > _MOST_ATTEMPTS:
                return
            is_claimed = mood == _PROVING and not names_a_meeting(clause)
            passage = Passage(clause, self._quote(self.words[begin], self.words[end - 1]), is_claimed)
            try:
                _say_in_some_case(s, passage)
            except Impossible:
                raise
            except Misfit as misfit:
                self._blame(at, end if clause.kind != MENTIONS else at, passage.words, str(misfit))
            else:
                # Two readings of a clause that say the same need not both be followed.
                if (
                    state := (end, frozenset(given.statement for given in s.givens), s.goals, s.subject)
                ) not in reached:
                    reached.add(state)
                    after = _PROVING if clause.kind == PROVES else mood
                    for rest in self._from(s, end, after, clause.opens, mood == _PROVING and _describes(clause)):
                        yield [passage, *rest]
            s.restore(before)
        if self.found > found:
            return
        self.failures[at] = self.failures.get(at, 0) + 1
        opening = self._quote(self.words[at], self.words[min(at + 2, len(self.words) - 1)])
        self._blame(at, at, self._sentence(at), f"the wording is not understood from '{opening}'")

    def _readings(self, start: int, at: int, joined: bool, stopped: bool) -> list[tuple[int, int, Clause]]:
        found = [(at, end, clause) for end, clause in self.chart.read("clause", at)]
        if at and self.words[at - 2].text == "of" and "value" in self.words[at - 3].kinds:
            found += [(at, end, clause) for end, clause in self.chart.read("inverted", at)]
        if not joined and not (self.unstopped and self._begins_anew(at)):
            found = [entry for entry in found if self.hurried or entry[2].kind in (FINDS, PROVES)]
        elif start and not stopped and at > start:
            # "…, with centre O" goes on with its first word.
            for begin in {at, at - 1} - {start - 1}:
                if begin == at or self.words[begin].text in ("with", "that"):
                    found += [(begin, end, clause) for end, clause in self.chart.read("sequel", begin)]
        if at and self.words[at - 1].text == "with" and (stopped or start == 0):
            found += [(at - 1, end, clause) for end, clause in self.chart.read("clause", at - 1)]
        asks = any(word.kinds & {"find", "what", "how", "prove", "?"} for word in self.words)
        ends_open = {"be", "equal", "="} & set().union(*(word.kinds for word in self.words[-3:]))
        if not (asks or (ends_open and not start)):
            # "area of a square with side 3" asks for itself.
            alone = [(end, c) for _, end, c in found if _is_a_measure(c) and (not start or not self.words[end + 1 :])]
            found += [(at, end, clause._replace(kind=FINDS)) for end, clause in alone]
        spoken = frozenset().union(*(word.kinds for word in self.words[:at]))
        found = [entry for entry in found if self._can_end(*entry)]
        return sorted(
            found, key=lambda entry: (-entry[1], entry[2].rank, _KINDS.index(entry[2].kind), _cost(entry[2], spoken))
        )

    def _can_end(self, start: int, end: int, clause: Clause) -> bool:
        if end == len(self.words):
            return True
        last, ahead = self.words[end - 1].kinds, self.words[end].kinds
        if ":" in ahead and any(to > end + 1 for at in range(start, end) for to, _ in self.chart.read("formula", at)):
            return False  # the middle of a ratio
        if clause.opens and "<finite>" in last:  # "ABC has" goes on with an equation
            return any(
                word.text in ("=", "parallel", "perpendicular")
                for word in self.words[end : end + 5 + 9 * ("satisfy" in last)]
            )
        if "a" in last and ahead & {"<noun>", "<adjective>"} and not self.words[end].text == "angle":
            return False  # it is an article
        if NUMBER in last and self.words[end - 1].end == self.words[end].start and ahead & {POINTS, VARIABLE, "angle"}:
            return False  # the middle of a product
        if self.unstopped and self._begins_anew(end):
            return True
        if clause.opens or self.hurried:
            return not ("<noun>" in last and POINTS in ahead and not clause.opens and clause.kind == MENTIONS)
        return not ahead.isdisjoint(_JOINTS | _STOPS | {"find", "what", "prove", "how"}) or "?" in last

    def _begins_anew(self, at: int) -> bool:
        """Whether a stop may be missing before this word: it is a name, or comes just before one."""
        first, ahead = self.words[at], self.words[at : at + 4]
        if first.text == "in":
            return any(word.kinds & SIDES.keys() for word in ahead)
        return any(POINTS in word.kinds for word in ahead[:2]) and "<preposition>" not in first.kinds

    def _blame(self, start: int, end: int, words: str, cause: str) -> None:
        if (end, -start) > self.furthest:
            self.furthest, self.fault = (end, -start), (words, cause)

    def _quote(self, first: Word, last: Word) -> str:
        quoted = self.text[first.start : last.end]
        quoted += "}" * (quoted.count("{") - quoted.count("}"))
        if self.text.count("$", 0, first.start) % 2:
            quoted = "$" + quoted
        return " ".join((quoted + "$" * (quoted.count("$") % 2)).split())

    def _sentence(self, at: int) -> str:
        stops = [i for i, word in enumerate(self.words) if not word.kinds.isdisjoint({*_STOPS, BREAK})]
        first = max((i + 1 for i in stops if i < at), default=0)
        return self._quote(self.words[first], self.words[min((i - 1 for i in stops if i > at), default=-1)])


def _describes(clause: Clause) -> bool:
    """Whether it says what kind of thing its subject is."""
    return names_a_meeting(clause) or any(
        k.word == "be" or (k.object is None and k.word not in ("lie", "concurrent")) for k in clause.links
    )


def _is_a_measure(clause: Clause) -> bool:
    phrase = clause.subject
    first = phrase.items[0] if phrase and phrase.head == LIST else phrase
    return (
        clause.kind == MENTIONS
        and first is not None
        and first.head not in (*SIDES, "chord", "circle", "point")
        and not first.labels
    )


def _say_in_some_case(s: Scene, passage: Passage) -> None:
    """A name may fit only one of the cases that its own clause opens."""
    before = s.snapshot()
    while True:
        try:
            say(s, passage)
            return
        except Misnamed as misnamed:
            plan = s.next_plan(misnamed.choices)
            if len(plan) <= len(before["choices"]):
                raise
            s.restore(before | {"plan": plan})


_KINDS = (PROVES, FINDS, SAYS, GAPPED, CONTINUES, MENTIONS)


def _cost(clause: Clause, spoken: frozenset[str]) -> int:
    """Lower is likelier. A preposition goes with the nearest noun, and a verb passes over one that is known."""

    def of_phrase(phrase: Phrase | None, depth: int) -> int:
        if phrase is None:
            return 0
        known = depth and ((phrase.determiner == "the" and phrase.head in spoken) or phrase.labels)
        takes = NOUNS[phrase.head].takes if phrase.head in NOUNS else ()
        own = sum(
            -15 * depth
            if k.relative
            else 20
            if known and k.word in _RECALLED
            else -10
            if k.word in (*takes, "extend", "away")
            else -depth
            for k in phrase.links
        )
        return (
            own
            + 100 * _places_its_line(phrase, spoken)
            + of_links(phrase.links, depth + 1)
            + sum(of_phrase(item, depth) + 2 - depth for item in phrase.items if phrase.head == LIST)
        )

    def of_links(links: tuple[Link, ...], depth: int) -> int:
        return sum(of_phrase(entry.object, depth) for entry in links)

    return of_phrase(clause.subject, 0) + of_links(clause.links, 1) - 30 * sum(k.word in _IDIOMS for k in clause.links)


def _places_its_line(phrase: Phrase, spoken: frozenset[str]) -> bool:
    """In "the point on the x-axis which is 5 from A" the line is fixed, so it is the point that is 5 from A."""
    lines = [k.object for k in phrase.links if phrase.head == "point" and k.word == "on" and k.object]
    return any(
        (line.labels or line.items or line.value or line.head in (*spoken, "x_axis", "y_axis"))
        and line.head != "chord"
        and line.determiner != "a"
        and any(k.word in _PLACING for k in line.links)
        for line in lines
    )


def unknown_words(text: str) -> list[str]:
    return [text[w.start : w.end] for w in words_of(text) if not is_known(w) and w.kinds.isdisjoint(_JOINTS | _STOPS)]
