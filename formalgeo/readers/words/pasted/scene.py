"""What the text has said so far. Every field is immutable, so a reading that does not fit is undone at no cost."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from ....language import limits
from ....language.description import AT_LEAST, DISTANCE, Given, fact, measure, names_in
from ....language.errors import LimitError
from ....language.terms import (
    VARIABLE,
    Comparison,
    Fact,
    Operation,
    Quantity,
    Statement,
    Term,
    evaluate,
    is_constant,
    quantities,
    substitute,
)
from .things import Amount, Circle, Impossible, Misfit, Thing, is_hidden, members, renamed

Item = TypeVar("Item")
_RENAMED = ("givens", "claims", "circles", "mentions", "memory", "used", "subject", "segments", "conventions", "goals")


class Scene:
    def __init__(self, plan: Sequence[int] = (), unit: str = "", mixed: bool = False, pi: Term | None = None) -> None:
        self.plan = plan  # the option to take at each choice, and after that the first
        self.unit, self.mixed, self.pi = unit, mixed, pi  # of lengths; whether the text uses several; its value of π
        self.choices: tuple[int, ...] = ()  # how many options each choice had
        self.settled = 0  # how many of them came before this clause
        self.case: tuple[str, ...] = ()
        self.points: tuple[str, ...] = ()
        self.circles: tuple[tuple[str, str], ...] = ()
        self.givens: tuple[Given, ...] = ()
        self.claims: tuple[Statement, ...] = ()
        self.goals: tuple[Goal, ...] = ()
        self.segments: tuple[tuple[str, str], ...] = ()
        self.conventions: tuple[str, ...] = ()
        self.mentions: tuple[tuple[str, Thing], ...] = ()  # each noun and what it stood for, in order
        self.memory: tuple[tuple[Any, Any], ...] = ()
        self.used: tuple[Thing, ...] = ()  # parts that "the other" is not
        self.subject: Thing | None = None
        self.loose: frozenset[str] = frozenset()  # hidden points that only give a line its direction
        self.once_named: frozenset[str] = frozenset()  # points whose name the text never uses again
        self.centres: frozenset[str] = frozenset()  # points that the text somewhere calls a centre
        self.labels: frozenset[str] = frozenset()  # capitals that name a circle, and not its centre
        self.ahead: tuple[tuple[str, ...], ...] = ()  # the polygons that the text names, sooner or later
        self.kinds: frozenset[str] = frozenset()  # of all the words of the text
        self.contacts: frozenset[str] = frozenset()  # points that the text somewhere calls points of contact
        self.aliases: dict[str, str] = {}
        self.words = ""  # the clause that is being read
        self.pruning = True  # off while the text is first read, when any one case will do
        self.claiming = False
        self.made = 0

    def snapshot(self) -> dict[str, Any]:
        return dict(vars(self))

    def restore(self, snapshot: dict[str, Any]) -> None:
        vars(self).update(snapshot)

    def fits(self, attempt: Callable[[], object]) -> bool:
        """Whether the attempt would succeed. It leaves no trace."""
        before = self.snapshot()
        try:
            attempt()
        except Misfit:
            return False
        finally:
            self.restore(before)
        return True

    def first(self, *attempts: Callable[[], Item]) -> Item:
        """The result of the first attempt that fits."""
        before, failure = self.snapshot(), Misfit("there is nothing that this can refer to")
        for index, attempt in enumerate(attempts):
            try:
                return attempt()
            except Impossible:
                raise
            except Misfit as misfit:
                failure = failure if index else misfit
                self.restore(before)
        raise failure

    def choose(self, options: Sequence[Item], case: Callable[[Item], str] | None = None) -> Item:
        """Where the text leaves a choice open, it is read once for each option."""
        if len(options) == 1:
            return options[0]
        if not options:
            raise Misfit("there is nothing that this can refer to")
        if self.claiming:
            raise Misfit("what is to be proved has more than one meaning")
        index = self.plan[len(self.choices)] if len(self.choices) < len(self.plan) else 0
        if index >= len(options):
            raise Impossible
        self.choices += (len(options),)
        self.case += (case(options[index]),) if case else ()
        return options[index]

    def next_plan(self, choices: tuple[int, ...]) -> tuple[int, ...]:
        """The plan that follows this one, if it met these choices. It is empty after the last."""
        taken = [*self.plan, *[0] * len(choices)][: len(choices)]
        while taken and taken[-1] + 1 >= choices[len(taken) - 1]:
            taken.pop()
        return (*taken[:-1], taken[-1] + 1) if taken else ()

    def cannot_be(self, cause: str, since: int | None = None) -> None:
        """The case is at fault if a choice was made since then (by default, in this clause); else the reading is."""
        if not self.choices[self.settled if since is None else since :]:
            raise Misfit(cause)
        if self.pruning:
            raise Impossible

    def hidden(self, kind: str = "") -> str:
        self.made += 1
        return f"#{kind}{self.made}"

    def point(self, name: str = "", loose: bool = False) -> str:
        name = name or self.hidden()
        if name not in self.points:
            self.points += (name,)
            if len(self.points) > limits.POINTS:
                raise LimitError(f"the figure has more than the limit of {limits.POINTS} points")
        self.loose |= {name} if loose else set()
        return name

    def circle(self, centre: str = "") -> Circle:
        circle = Circle(self.hidden("c"))
        self.circles += ((circle.name, self.point(centre)),)
        return circle

    def centre(self, circle: Circle) -> str:
        return dict(self.circles)[circle.name]

    def variable(self, letter: str, meaning: str = "") -> Quantity:
        """A hidden unknown, which is given that letter if the text does not use it."""
        name = self.hidden(f"v{letter}")
        if meaning:
            self.remember("stands for", (name, meaning))
        return Quantity(VARIABLE, name)

    def now(self, item: Item) -> Item:
        """The item, in the names that its points have since been given."""
        return renamed(item, self.aliases) if self.aliases else item

    def merge(self, one: str, other: str) -> None:
        """Two names are of one point."""
        one, other = self.now((one, other))
        if one == other:
            return
        if self.claiming and self.loose.isdisjoint((one, other)) and {one, other} <= self.defined():
            self.equate(measure(DISTANCE, one, other), Fraction(0))  # to merge them would be to assume it
            return
        if not is_hidden(one) or (other in self.loose and one not in self.loose):
            one, other = other, one
        if not is_hidden(one):
            raise Misfit(f"{one} and {other} would be one point")
        if is_hidden(other) and one not in self.loose:
            self.remember("doubtful")  # which unnamed point is which was not said
        for key in _RENAMED:
            setattr(self, key, renamed(getattr(self, key), {one: other}))
        self.points = tuple(dict.fromkeys(other if name == one else name for name in self.points))
        self.aliases = {old: other if new == one else new for old, new in self.aliases.items()} | {one: other}
        self.loose -= {one}
        if any(dict(self.circles)[row[-1]] == row[0] for row in self.facts("OnCircle", "Tangent")):
            raise Misfit("a circle's centre is not on it")
        if any(_collapses(given.statement) for given in self.givens) or any(map(_collapses, self.claims)):
            raise Misfit("two points that must differ would be one")

    def defined(self) -> set[str]:
        spoken = {name for given in self.givens for name in names_in(given.statement)}
        return spoken | {centre for name, centre in self.circles if name in spoken}

    def say(self, statement: Statement, reason: str = "", presumed: bool = False) -> None:
        statement = self.now(statement)
        if isinstance(statement, Comparison):
            statement = Comparison(statement.sign, plain(statement.left), plain(statement.right))
        if _collapses(statement):
            raise Misfit("a point is named twice")
        if self.claiming:
            self.claims += (statement,) * (not presumed and statement not in self.claims)
        elif not any(given.statement == statement and given.presumed <= presumed for given in self.givens):
            self.givens += (Given(statement, self.words, reason, presumed),)

    def state(self, predicate: str, *names: str, presumed: bool = False) -> None:
        self.say(fact(predicate, *names), presumed=presumed)

    def equate(self, left: Term, right: Term, reason: str = "") -> None:
        if is_constant(right) and not is_constant(left) and not self.claiming:
            values = [b for a, b in self.equations() if a == plain(self.now(left)) and is_constant(b)]
            if values and not math.isclose(evaluate(values[0]), evaluate(right)):
                self.cannot_be("this gives one thing two values", since=0)
        if {*quantities(plain(left))} & {*quantities(plain(right))}:
            self.remember("doubtful")  # a thing is seldom compared with itself
        self.say(Comparison("=", left, right), reason)

    def exceed(self, larger: Term, smaller: Term, *, strictly: bool = True, presumed: bool = False) -> None:
        self.say(Comparison(">" if strictly else AT_LEAST, larger, smaller), presumed=presumed)

    def rank(self, larger: Term, smaller: Term, strictly: bool) -> None:
        """As `exceed`, for a case that was chosen: one that is plainly not so is dropped at once."""
        larger, smaller = self.now((larger, smaller))
        a, b = self.known(larger), self.known(smaller)
        for part in self.recall("parts") or ():  # the unit of a ratio is positive
            if a is None and b is None and None not in (shares := [self._share(t, part) for t in (larger, smaller)]):
                a, b = shares
        reverse = [Comparison(sign, smaller, larger) for sign in (">", AT_LEAST)[: 1 + strictly]]
        is_false = a is not None and b is not None and a < b
        if self.pruning and (is_false or any(given.statement in reverse for given in self.givens)):
            raise Impossible
        self.exceed(larger, smaller, strictly=strictly)

    def _share(self, term: Term, part: Quantity) -> float | None:
        for other in self.equals(term):
            is_multiple = other == part or (isinstance(other, Operation) and other.operator == "Mul")
            if is_multiple and [*quantities(other)] == [part]:
                return evaluate(other, lambda _: 1)
        return None

    @contextmanager
    def defining(self) -> Iterator[None]:
        """What is said within is given, even in the middle of a claim."""
        claiming, self.claiming = self.claiming, False
        try:
            yield
        finally:
            self.claiming = claiming

    def facts(self, *predicates: str) -> list[list[str]]:
        statements = (given.statement for given in self.givens)
        return [s.points.split() for s in statements if isinstance(s, Fact) and s.predicate in predicates]

    def equations(self) -> list[tuple[Term, Term]]:
        statements = (given.statement for given in self.givens)
        return [(plain(s.left), plain(s.right)) for s in statements if isinstance(s, Comparison) and s.sign == "="]

    def equals(self, term: Term) -> set[Term]:
        """All that the text says, in so many words, to be equal to the term."""
        found, equations = {plain(self.now(term))}, self.equations()
        for _ in range(6):
            found |= {side for pair in equations if not found.isdisjoint(pair) for side in pair}
        return found

    def known(self, term: Term) -> float | None:
        def value(quantity: Quantity) -> Term:
            return next((other for other in self.equals(quantity) if is_constant(other)), quantity)

        term = next((other for other in self.equals(term) if is_constant(other)), None) or substitute(term, value)
        return evaluate(term) if is_constant(term) else None

    def remember(self, key: Hashable, value: Any = True) -> None:
        self.memory += (self.now((key, value)),)

    def recall(self, key: Hashable) -> Any:
        key = self.now(key)
        return next((value for other, value in reversed(self.memory) if other == key), None)

    def once(self, key: Hashable, make: Callable[[], Item]) -> Item:
        if self.recall(key) is None:
            self.remember(key, make())
        return self.recall(key)

    def mention(self, noun: str, thing: Thing) -> None:
        self.mentions += ((noun, self.now(thing)),)

    def lately(self, *kinds: type) -> list[Any]:
        """The things of these kinds that were spoken of, the latest first."""
        return list(dict.fromkeys(thing for _, thing in reversed(self.mentions) if isinstance(thing, kinds)))

    def draw(self, a: str, b: str) -> None:
        a, b = self.now((a, b))
        self.segments += ((a, b),) * ((a, b) not in self.segments and (b, a) not in self.segments)

    def assume(self, convention: str) -> None:
        """Hidden names in it stand between spaces, or are joined by `~`."""
        self.conventions += (convention,) * (convention not in self.conventions)


def plain(term: Term) -> Term:
    """With one spelling for each quantity."""
    return term if isinstance(term, Fraction) else substitute(term, lambda q: measure(q.attribute, *q.points.split()))


def _collapses(statement: Statement) -> bool:
    if not isinstance(statement, Fact):
        measured = (q.points.split() for q in quantities(statement) if q.attribute == DISTANCE)
        return statement.sign == "=" and any(a == b for a, b in measured)
    names = statement.points.split()
    if statement.predicate in ("Parallel", "Perpendicular"):
        return names[0] == names[1] or names[2] == names[3] or len({*names}) < 3 + (statement.predicate == "Parallel")
    return statement.predicate in _OF_DISTINCT_POINTS and len(set(names)) < len(names)


_OF_DISTINCT_POINTS = {
    "Inside",
    "Outside",
    "SameSide",
    "OppositeSides",
    "Mirrored",
    "Between",
    "Midpoint",
    "Bisects",
    "Concyclic",
    "Distinct",
    "Polygon",
    "Convex",
    "Tangent",
}


class Goal(NamedTuple):
    thing: Thing | None  # what is to be found, or None for claims
    words: str
    claims: tuple[Statement, ...] = ()

    def quantities(self) -> list[Quantity]:
        terms = [item.term for item in members(self.thing) if isinstance(item, Amount)] if self.thing else []
        return [quantity for item in (*terms, *self.claims) for quantity in quantities(item)]
