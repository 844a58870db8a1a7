"""Going through a solution in order: each claim is judged, and then excused if the solution does not stand by it."""

from itertools import pairwise

from ...language.deadline import check_time
from ...readers.words.solutions import syntax
from ...readers.words.solutions.sentences import Sentence
from ...readers.words.solutions.syntax import LABEL, LETTER, Chain, Name, Naming, Said, Wording, lone_name, names_in
from .context import Context
from .curves import AXES, judge_curve
from .equations import Equations
from .lettering import Lettering
from .shapes import is_about_places, is_about_shapes, judge_place, judge_shapes
from .steps import FALSE, SUSPECT, TRUE, UNREAD, Step
from .wordings import judge_wording

_CHOOSING = frozenset("units parts part take taking say pick choose consider scale".split())
_ANEW = frozenset("alternatively similarly likewise second other another".split())
_MOST_WORDINGS = 60


def steps_of(context: Context) -> list[Step]:
    working = _Working(context)
    for sentence in context.solution.sentences:
        working.read(sentence)
    return working.steps


class _Working:
    def __init__(self, context: Context) -> None:
        self.context, self.ledger = context, context.ledger
        self.steps: list[Step] = []
        self.supposed: int | None = None  # the first step under a supposition that may be false
        self.until: int | None = None  # the paragraph with which that ends, if nothing ends it sooner
        self.last: list[Step] = []  # those of the sentence before
        self.wordings, self.lettering = 0, Lettering(context)
        text = " ".join(sentence.text for sentence in context.solution.sentences)
        self.has_axes = context.subject.has_coordinates or "coordinate" in text or "axis" in text or "origin" in text

    def read(self, sentence: Sentence) -> None:
        context, start = self.context, len(self.steps)
        self._prepare(sentence)
        for said in sentence.said:
            check_time()
            step = self._judged(said, sentence)
            if step and self.lettering.is_given_up_by(step):
                step = self._judged(said, sentence)
            if step:
                self.steps.append(step)
                self._follow_guesses(step)
        own = self.steps[start:]
        self._weigh_alternatives(own)
        is_sound = bool(own) and own[0].state == TRUE and (own[0].certain or own[0].draws or bool(own[0].defines))
        if (sentence.supposes or sentence.is_conditional) and not is_sound:
            if sentence.supposes or (own and own[0].state in (FALSE, SUSPECT)) or "would" in sentence.text:
                self.supposed = start if self.supposed is None else self.supposed
                self.until = None if sentence.supposes else sentence.paragraph
                context.specialised |= (
                    sentence.supposes and bool(own) and own[0].varies and not self._is_denied(sentence)
                )
            self._doubt(own)
            if own and sentence.supposes and own[0].state == SUSPECT and own[0].figure and not own[0].varies:
                own[0].assumed = True
        if self.supposed is not None or context.weighs_a_root or sentence.hedges:
            self._doubt(own)
        if sentence.denies or "?" in sentence.text:
            self._deny(own, sentence)
        if sentence.corrects:
            for name in [name for name in self.ledger.entries if not self.ledger.entry(name).declared]:
                self.ledger.forget(name)
        self.last = own or self.last

    def _follow_guesses(self, step: Step) -> None:
        """A letter for a measure of a guessed point is a guess too. A value that fits bears the point out."""
        guessed = self.context.guessed
        if guessed.isdisjoint((*step.points, *(name.text for name in step.names))):
            return
        step.by_guess = True
        if step.defines:
            guessed.update(name.text for name in step.defines if name.text)
        elif step.state == TRUE and step.certain and any(syntax.is_plain(side) for side, _ in step.sides):
            guessed.difference_update(step.points)

    def _is_denied(self, sentence: Sentence) -> bool:
        return any(later.denies for later in self.context.solution.sentences if later.span[0] >= sentence.span[0])

    def _prepare(self, sentence: Sentence) -> None:
        context, ledger = self.context, self.ledger
        context.fresh, context.weighs_a_root = set(), False
        context.specialised |= sentence.specialises
        context.chooses = any(word.text in _CHOOSING for word in sentence.words)
        if self.until is not None and sentence.paragraph > self.until:
            self.supposed = self.until = None
        if sentence.supposes or sentence.is_conditional or any(word.text in _ANEW for word in sentence.words):
            for entry in ledger.entries.values():
                entry.closed, entry.last = entry.closed or not entry.anchored, -1
        if "quadratic" in sentence.text or "discriminant" in sentence.text:
            for name in (Name(LETTER, letter) for letter in "abc"):
                if not ledger.is_measured(name):
                    ledger.forget(name)
        words = sentence.words
        ledger.triangles |= {b.points for a, b in pairwise(words) if "triangle" in a.text and b.points}
        self.lettering.notice(sentence)
        for name, label in sentence.hints.items():
            ledger.entry(name).label = label

    def _judged(self, said: Said, sentence: Sentence) -> Step | None:
        step = Step(said.span, sentence)
        if isinstance(said, Wording):
            self.wordings += 1
            if self.wordings <= _MOST_WORDINGS:
                judge_wording(self.context, said, step)
            step.figures = [world.figure for world in self.ledger.worlds]
            return step if step.state != UNREAD else None
        if naming := said if isinstance(said, Naming) else _naming(said):
            self.ledger.forget(naming.letter)
            self.ledger.entry(naming.letter).label = naming.label
            self.context.fresh.add(naming.letter)
            step.worsen(TRUE, f"It says what {naming.letter.text} stands for.")
            return step
        assert isinstance(said, Chain)
        step.chain = said
        if any(other.draws and other.span[0] <= said.span[0] < other.span[1] for other in self.steps[-3:]):
            return None
        if is_about_shapes(said):
            judge_shapes(self.context, said, step)
        elif is_about_places(said):
            self.has_axes = True
            judge_place(self.context, said, step)
        elif self._is_a_curve(said):
            judge_curve(self.context, said, step)
        else:
            said.signs = ["≈" if sign == "∼" else "=" if sign == "≅" else sign for sign in said.signs]
            Equations(self.context, said, step).judge()
        step.figures = [world.figure for world in self.ledger.worlds]
        return step

    def _is_a_curve(self, chain: Chain) -> bool:
        """Among coordinates, x and y stand for every point of a line."""
        if not self.has_axes:
            return False
        names = names_in(*(member.likeliest for member in chain.members))
        axes = [axis for axis in AXES if axis in names]
        is_a_line = len(axes) == 2 or (
            bool(axes) and len(chain.members) == 2 and bool(lone_name(chain.members[0].likeliest))
        )
        for axis in axes:
            entry = self.ledger.entry(axis)
            if len(axes) == 2 or (is_a_line and not entry.equations and not self.ledger.is_measured(axis)):
                self.ledger.forget(axis)
        if len(axes) == 1 and is_a_line:
            self.ledger.entry(axes[0]).label = Name(LABEL, "coordinate")
        return len(axes) == 2

    def _weigh_alternatives(self, own: list[Step]) -> None:
        """ "x = 3 or x = 5" holds if either does."""
        options = [step for step in own if step.chain and step.chain.alternative and step.names != list(AXES)]
        if any(step.state == TRUE for step in options):
            for step in options:
                if step.state in (FALSE, SUSPECT) and not (step.miscalculated and not step.names):
                    step.state, step.dropped, step.message = UNREAD, True, "It is one of several alternatives."

    def _doubt(self, steps: list[Step]) -> None:
        """A sum is wrong whatever is supposed."""
        for step in steps:
            is_a_sum = step.miscalculated and not all(syntax.lone_numeral(side) for side, _ in step.sides[-2:])
            if step.state == FALSE and not (is_a_sum and not self._may_be_tested(step)):
                step.state = SUSPECT

    def _may_be_tested(self, step: Step) -> bool:
        """As in "if it is right-angled, then 5² + 6² = 8²"."""
        last = step.sides[-1][0] if step.sides else None
        return last is None or not syntax.is_plain(last) or bool(step.names) or "?" in step.sentence.text

    def _deny(self, own: list[Step], sentence: Sentence) -> None:
        """What led to a contradiction is given up, and so is a trial that failed."""
        under = self.steps[self.supposed :] if self.supposed is not None else []
        bare = not own or sentence.words[0].text in ("but", "this", "that", "which", "however", "no")
        for step in {*under, *own, *(self.last if bare and sentence.denies else ())}:
            is_a_slip = step.state == FALSE and step.miscalculated and step in under and step not in own + self.last
            if step.state in (FALSE, SUSPECT) and not is_a_slip:
                is_given_up = step in under or sentence.is_conditional or not step.miscalculated
                step.state, step.dropped = SUSPECT, is_given_up and step in under
        if sentence.denies and self.supposed is not None:
            for name in {name for step in under for name in step.defines}:
                if not self.ledger.entry(name).declared:
                    self.ledger.forget(name)
            self.supposed = self.until = None


def _naming(chain: Chain) -> Naming | None:
    """ "Let h be the height", and "let the width be w"."""
    names = [lone_name(member.likeliest) for member in chain.members]
    if len(names) != 2 or not all(names) or not (chain.defining or chain.worded):
        return None
    letter, label = sorted(filter(None, names), key=lambda name: name.kind == LABEL)
    return Naming(letter, label, chain.span) if (letter.kind, label.kind) == (LETTER, LABEL) else None
