"""What the claims of one solution share: its figures, its letters, and the liberties that it has taken."""

import math
import re
from itertools import product

from ...coordinates.instance import Instance
from ...language.description import TURN, Description, measure
from ...language.terms import VARIABLE, Quantity
from ...readers.notation import UNIT, conversion, scan
from ...readers.words.solutions import syntax
from ...readers.words.solutions.markup import PAD
from ...readers.words.solutions.reading import Solution
from ...readers.words.solutions.sentences import Sentence
from ...readers.words.solutions.syntax import (
    LETTER,
    Call,
    Chain,
    Expression,
    Member,
    Name,
    is_plain,
    lone_numeral,
    names_in,
)
from .comparing import Leeway, Outcome, compare
from .figures import Figure, with_names
from .ledger import Ledger
from .subject import Subject
from .targets import CLAIM
from .values import Habits, Rough, value_of

_BLANK = Figure(Instance(Description((), (), ()), {}, {}))
_ROUNDING = re.compile(
    r"(?i)≈|≐|[0-9]\.[0-9]|\b(?:round|nearest|approx|about|how many|whole|signif|sin(?!ce)|cos|tan\b|pi\b)|π"
)
_MOST_WORLDS = 48
_SHOWN = [
    (r"\\(?:d|t)?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\(([\w.]+)\)(?=/)|(?<=/)\(([\w.]+)\)", r"\1\2"),
    (r"\^\s*\{?\\circ\}?", "°"),
    (rf"{PAD}|\$|\\[()\[\]]", ""),
    *((rf"\\{name}\s*", sign) for name, sign in (("angle", "∠"), ("sqrt", "√"), ("triangle", "△"), ("pi", "π"))),
    (r"\\cdot|\\times", "·"),
    (r"\^2", "²"),
    (r"\\(?=sin|cos|tan)", ""),
]


class Context:
    def __init__(self, subject: Subject, solution: Solution) -> None:
        self.subject, self.solution = subject, solution
        words = [word for sentence in solution.sentences for word in sentence.words]
        self.spoken = spoken = " ".join(word.text for word in words)
        own = subject.remembered(
            "units", lambda: [t.text for t in scan(subject.text) if t.kind == UNIT or t.text == "m"]
        )
        units = [unit for unit in (*own, *(word.text for word in words if word.kind == UNIT)) if unit != "units"]
        unit = subject.unit or next(iter(units), "")
        rough_pi = bool(re.search(r"3\.14|22 ?(?:/|\}\{|\) \() ?7", f"{spoken} {subject.text}"))
        radians = "rad" in (word.kind for word in words) or "radian" in subject.text
        rounds = bool(_ROUNDING.search(f"{spoken} {subject.text}"))
        self.habits = Habits(subject.numbers, unit, rough_pi, radians, rounds, frozenset(units), subject.slack)
        self.has_figures = bool(subject.figures)
        self.ledger = Ledger(self._figures(units, {point for word in words for point in word.points}), self.habits)
        self.directed = bool(re.search("directed|signed|∢|mod ", spoken))
        self.is_to_scale = bool(re.search("scale|map|plan|model|represent", f"{spoken} {subject.text}"))
        self.proves = any(target.kind == CLAIM for target in subject.targets)
        self.has_size = not subject.has_no_size
        self.specialised = False  # whether it has fixed something that the problem leaves free
        self.chooses = False  # whether this sentence may be choosing a size
        self.weighs_a_root = False  # whether this sentence has named a root that is not the true one
        self.fresh: set[Name] = set()  # the names that this sentence has brought in
        self.guessed: set[str] = set()  # points whose words leave out what they are of, until a claim bears them out
        self.places: dict[str, complex] = {}  # the coordinates that it has chosen

    def _figures(self, units: list[str], points: set[str]) -> list[Figure]:
        """There is a copy in each other unit that it may work in. O may be a centre, and n a polygon's sides."""
        subject, figures = self.subject, self.subject.figures or [_BLANK]
        centres = [centre for _, centre in figures[0].instance.description.circles]
        if "O" in points - subject.points and len(centres) == 1 and centres[0][0] == "#" and self._takes_o_for_centre():
            figures = subject.remembered(
                "O", lambda: [Figure(with_names(f.instance, {centres[0]: "O"})) for f in figures]
            )
        is_counted = Quantity(VARIABLE, "#n") in figures[0].instance.values and re.search(r"\bn\b", self.spoken)
        if is_counted:
            figures = subject.remembered(
                ("n", *figures), lambda: [Figure(with_names(f.instance, {"#n": "n"})) for f in figures]
            )
        scales = sorted({float(conversion(self.habits.unit, unit)) for unit in units} - {1.0})[:2]
        copies = [
            subject.remembered((id(f), scale), lambda f=f, s=scale: f.scaled(s)) for scale in scales for f in figures
        ]
        return [*figures, *copies][:_MOST_WORLDS]

    def _takes_o_for_centre(self) -> bool:
        first = next(s for s in self.solution.sentences if any("O" in word.points for word in s.words))
        return bool(re.search("cent(re|er)", first.text)) or all(word.text != "O" for word in first.words)

    def before(self, sentence: Sentence) -> list[Sentence]:
        """It, and the one before it."""
        at = self.solution.sentences.index(sentence)
        return self.solution.sentences[max(0, at - 1) : at + 1]

    def is_new(self, name: Name) -> bool:
        return name in self.fresh

    def resolved(self, member: Member, chain: Chain) -> Member:
        """A point's letter is its angle, where the equation is plainly of angles."""
        sides = [other.likeliest for other in chain.members]
        names = names_in(*sides)
        corners = [name for name in names if name.kind == LETTER and name.text in self.subject.points]
        if not corners:
            return member
        last = sides[-1]
        in_degrees = isinstance(last, Call) and last.unit == "°"
        is_a_sum = len(corners) > 1 and all(name in corners or name.kind == syntax.ANGLE for name in names)
        angles: dict[Expression, Expression] = {name: Name(syntax.ANGLE, points=(name.text,)) for name in corners}
        found = member._replace(readings=tuple(syntax.replaced(reading, angles) for reading in member.readings))
        if in_degrees or (is_a_sum and syntax.operators_in(*sides) <= {"Add", "Sub", syntax.UNIT}):
            return found
        numeral = lone_numeral(last)
        is_lone = syntax.lone_name(member.likeliest) in corners and numeral
        return found if is_lone and compare(found, chain.members[-1], self.ledger, Leeway()).holds else member

    def may_choose_size(self, left: Member, right: Member, outcome: Outcome) -> bool:
        """Where the problem has no size, the first length that the solution states gives it one."""
        name = syntax.lone_name(left.likeliest)
        if self.has_size or not outcome.has_values or names_in(right.likeliest) or not name or outcome.right.value <= 0:
            return False
        if not (power := {syntax.SEGMENT: 1, syntax.PERIMETER: 1, syntax.AREA: 2, syntax.TRIANGLE: 2}.get(name.kind)):
            return False
        sizes = [next(iter(self.ledger.values(name, world)), None) for world in self.ledger.worlds]
        self.resize([(outcome.right.value / size.value) ** (1 / power) if size and size.value else 1 for size in sizes])
        return True

    def resize(self, scales: list[float]) -> None:
        for world, scale in zip(self.ledger.worlds, scales, strict=True):
            world.figure = world.figure.scaled(scale if math.isfinite(scale) else 1, sized=True)
        for name in [name for name, entry in self.ledger.entries.items() if entry.anchored]:
            self.ledger.forget(name)
        self.has_size = True

    def excuses(self, left: Member, right: Member, outcome: Outcome, chain: Chain) -> bool:
        """Whether a link that fails may mean something else."""
        sides = (left.likeliest, right.likeliest)
        names, units = names_in(*sides), syntax.units_in(*sides)
        if syntax.lone_name(sides[0]) in names_in(sides[1]) and not self.ledger.is_measured(names[0]):
            return True  # "A = A/2" gives the letter a new value
        is_rooted = syntax.is_call(sides[1], "Sqrt") and math.isclose(outcome.left.value, outcome.right.value**2)
        if is_rooted and not any(self.ledger.is_measured(name) and sides[0] == name for name in names):
            return True  # a pupil's "x² = 64 = √64"
        if not names and "°" in units and all(map(is_plain, sides)) and not all(map(syntax.units_in, sides)):
            return True  # "60° = 1/6"
        if not names:
            return (self.is_to_scale or len(units) < 2) and all(map(lone_numeral, sides))
        if "°" not in units and any(name.kind == syntax.SHAPE for name in names) and len(names) == 1:
            return True  # ABC may be an angle, a triangle or a line
        if outcome.varies or (len(outcome.gaps) < 2 and self.subject.is_doubtful):
            self.specialised |= chain.defining or (self.chooses and is_plain(sides[1]))
            if self.specialised or self.subject.is_doubtful:
                return True
        is_an_arc = (
            "°" in units and all(name.kind == syntax.SEGMENT for name in names) and bool(syntax.lone_name(sides[0]))
        )
        is_directed = self.directed and any(name.kind in (syntax.ANGLE, syntax.DIRECTED) for name in names)
        return (is_an_arc and bool(lone_numeral(sides[1]))) or (is_directed and self._holds_modulo(left, right))

    def holds_as_directed(self, left: Member, right: Member) -> bool:
        """Of angles that are all written ∡ABC, and so count modulo 180°."""
        names = names_in(left.likeliest, right.likeliest)
        instance = self.ledger.worlds[0].figure.instance
        if not names or any(n.kind != syntax.DIRECTED or len({*n.points} & instance.points.keys()) != 3 for n in names):
            return False
        turns = {name: Rough(instance.measure(measure(TURN, *name.points))) for name in names}
        gap = value_of(Call("Sub", (left.likeliest, right.likeliest)), turns, self.habits).value
        return math.isfinite(gap) and abs(math.remainder(gap, 180)) < 1e-5

    def _holds_modulo(self, left: Member, right: Member) -> bool:
        """As directed angles: each may count either way round, and half turns count for nothing."""
        names = names_in(left.likeliest, right.likeliest)
        way = next(self.ledger.ways(names, self.ledger.worlds[0]), None)
        for signs in product((1, -1), repeat=min(len(names), 8)) if way else ():
            signed = (way or {}) | {
                n: Rough(sign * (way or {})[n].value) for n, sign in zip(names, signs, strict=False)
            }
            gap = (
                value_of(left.likeliest, signed, self.habits).value
                - value_of(right.likeliest, signed, self.habits).value
            )
            if math.isfinite(gap) and abs(math.remainder(gap, 180)) < 1e-5:
                return True
        return False

    def quoted(self, member: Member) -> str:
        """Its words, without their markup."""
        text = self.solution.plain.text[member.start : member.end]
        text += "}" * (text.count("{") - text.count("}"))
        for pattern, replacement in _SHOWN * 2:
            text = re.sub(pattern, replacement, text[:200])
        return " ".join(text.replace("{", "(").replace("}", ")").split())

    def spelt(self, name: Name) -> str:
        return name.text or "".join(name.points)
