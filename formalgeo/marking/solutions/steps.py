"""One claim of a solution, while it is being marked."""

from dataclasses import dataclass, field

from ...language.terms import Statement
from ...readers.words.solutions.sentences import Sentence
from ...readers.words.solutions.syntax import Chain, Expression, Name, Span
from .figures import Figure
from .values import Rough

TRUE, FALSE, UNREAD = "true", "false", "unread"
# False as we read it, but it may mean something else. It counts only if a certain error follows from it.
SUSPECT = "suspect"


@dataclass(eq=False)
class Step:
    span: Span
    sentence: Sentence
    state: str = UNREAD
    message: str = ""
    chain: Chain | None = None
    sides: list[tuple[Expression, Rough]] = field(default_factory=list)  # each with what it comes to, if anything
    names: list[Name] = field(default_factory=list)
    points: tuple[str, ...] = ()
    defines: list[Name] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)  # all that it says, if that is only about the figure
    reading: list[Statement] = field(default_factory=list)  # its equations about the figure, true or not
    figure: Figure | None = None  # in which it was found true, or false
    figures: list[Figure] = field(default_factory=list)  # all that it was measured in
    true_values: tuple[str, ...] = ()
    aim: float | None = None  # what a false claim should have come to
    varies: bool = False  # whether what makes it false differs from one figure to the next
    miscalculated: bool = False  # false by the solution's own numbers, whatever came before
    by_guess: bool = False  # false only if the solution's letters and points have the meanings that we gave them
    fails: bool = False  # some link does not hold, though that may be excused
    misordered: bool = False  # it names like polygons in orders that do not match
    rounded: bool = False
    formula: bool = False  # a general one, in its own letters
    draws: bool = False  # it brings in a point
    dropped: bool = False  # supposed and turned down, or taken back
    other_root: bool = False  # of an equation that is true, though this root of it is not
    assumed: bool = False  # false in the figure, and supposed all the same
    certain: bool = False  # true of the figure's own measures, and not merely of the solution's letters
    follows_from: "Step | None" = None

    def worsen(self, state: str, message: str = "") -> bool:
        """A claim is as good as its worst part. It says whether this part is now that."""
        order = (UNREAD, TRUE, SUSPECT, FALSE)
        if order.index(state) <= order.index(self.state):
            return False
        self.state, self.message = state, message
        return True
