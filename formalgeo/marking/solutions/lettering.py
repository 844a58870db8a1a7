"""A solution's own letters for a polygon that the problem leaves unlettered."""

from ...language.terms import Comparison, is_constant
from ...readers.words.solutions.sentences import Sentence
from .context import Context
from .figures import Figure, described_with, with_names
from .ledger import World
from .pools import polygons_of
from .shapes import reading_that_holds
from .steps import FALSE, SUSPECT, TRUE, Step

_CONFIRMATIONS, _MOST_WORLDS = 2, 48


class Lettering:
    """Every way to put the letters round the polygon is kept, until the solution's true claims choose among them.

    Until two stated measures fit, the letters may be of another polygon, so a claim that fits no way only ends them.
    """

    def __init__(self, context: Context) -> None:
        self.context, self.ledger = context, context.ledger
        self.before: list[World] = []
        self.letters: tuple[str, ...] = ()
        self.confirmed = 0

    def notice(self, sentence: Sentence) -> None:
        worlds, targets = self.ledger.worlds, self.context.subject.targets
        known = {point for world in worlds for point in world.figure.instance.points}
        if self.letters or any(len(target.values) > 1 for target in targets):
            return
        for before, word in zip([sentence.words[-1], *sentence.words], sentence.words, strict=False):
            if len({*word.points} - known) == len(word.points) > 2 and before.text not in ("angle", "∢", "(", "by"):
                lettered = [world.with_figure(f) for world in worlds for f in self._lettered(world.figure, word.points)]
                if 0 < len(lettered) <= _MOST_WORLDS:
                    self.before, self.letters, self.ledger.worlds = worlds, word.points, lettered
                    self.ledger.doubted.update(word.points)
                return

    def _lettered(self, figure: Figure, letters: tuple[str, ...]) -> list[Figure]:
        def ways() -> list[Figure]:
            case = figure.instance.description
            shapes = [s for s in polygons_of(case) if len(s) == len(letters) and all(p[0] == "#" for p in s)]
            orders = [
                s[turn:] + s[:turn] for shape in shapes[:1] for s in (shape, shape[::-1]) for turn in range(len(s))
            ]
            names = [dict(zip(order, letters, strict=True)) for order in orders] * (len(shapes) == 1)
            return [figure.like(with_names(figure.instance, n, described_with(case, n))) for n in names]

        found: list[Figure] = self.context.subject.remembered((figure, letters), ways)
        return found

    def is_given_up_by(self, step: Step) -> bool:
        """If so, the step is to be judged again."""
        if not self.letters or not {*self.letters} & {*step.points}:
            return False
        if step.state in (FALSE, SUSPECT) and self.ledger.doubted:
            self.ledger.worlds, self.ledger.doubted, self.letters = self.before, set(), ("",)
            return True
        if step.state == TRUE:
            fits = (w for w in self.ledger.worlds if all(reading_that_holds(s, w.figure) for s in step.statements))
            self.ledger.worlds = list(fits) or self.ledger.worlds
            self.confirmed += sum(
                isinstance(s, Comparison) and is_constant(s.right) and not is_constant(s.left) for s in step.statements
            )
            self.confirmed += step.draws * self.context.solution.text.count("=", *step.span)
            if self.confirmed >= _CONFIRMATIONS:
                self.ledger.doubted.clear()
        return False
