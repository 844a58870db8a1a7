"""Figure after figure for some clauses, by going back a little whenever one cannot be added."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...language.deadline import check_time
from ...language.errors import InputError
from ...language.olympiad.script import Clause
from .sheet import Sheet, Stuck

# The least distance over the span that is asked for, and how many setbacks in a row end that stage.
_STAGES = ((0.05, 8), (0.03, 12), (0.02, 20), (0.01, 150), (0.003, 100), (0.001, 100), (1e-4, 100), (1e-6, 10**9))
_TAME_SETBACKS = 14
_SETBACKS_PER_START = 10
_REFUSALS = 12  # fresh starts that all fail one wish, before it is waived


class Search:
    """Adds the clauses to whatever is on the sheet. Its work is bounded by counts, so a seed decides the outcome."""

    def __init__(self, sheet: Sheet, clauses: Sequence[Clause], budget: int) -> None:
        self.sheet, self.clauses = sheet, clauses
        self.budget = budget  # for the sheet's work
        self.stage = 0
        self._start = sheet.mark()
        self._setbacks = self._in_stage = 0
        self._refusals: Counter[str] = Counter()
        self._causes: Counter[tuple[int, bool, str]] = Counter()

    def figures(self) -> Iterator[Sheet]:
        """The sheet, each time that it is complete. It ends early if there is nothing to choose."""
        sheet, clauses, index = self.sheet, self.clauses, 0
        choices: list[int] = []
        marks = [self._start] * (len(clauses) + 1)
        while sheet.work < self.budget:
            check_time()
            sheet.back_to(marks[index])
            sheet.room = _STAGES[self.stage][0]
            try:
                while index < len(clauses):
                    sheet.add(clauses[index])
                    if sheet.chose:
                        choices.append(index)
                    index += 1
                    marks[index] = sheet.mark()
            except Stuck as stuck:
                self._causes[index, not (stuck.ugly or stuck.wish), stuck.cause] += 1
                if sheet.chose:
                    choices.append(index)
                if not choices and not self._give_way(stuck):
                    return
                index = self._retreat(stuck, choices)
                continue
            self._in_stage = 0
            yield sheet
            if not choices:
                return
            index = self._afresh(choices, 0.3)

    def _give_way(self, stuck: Stuck) -> bool:
        """When nothing was chosen, another try would come out the same, unless less is asked."""
        if stuck.wish:
            self.sheet.waived.add(stuck.wish)
        elif stuck.ugly and self.stage < len(_STAGES) - 1:
            self.stage += 1
        else:
            return False
        return True

    def _retreat(self, stuck: Stuck, choices: list[int]) -> int:
        """The clause to go on from."""
        sheet = self.sheet
        if not choices:
            return 0
        if stuck.wish and stuck.wish not in sheet.granted and not (sheet.chose and sheet.rng.random() < 0.7):
            self._refusals[stuck.wish] += 1
            if self._refusals[stuck.wish] >= _REFUSALS:
                sheet.waived.add(stuck.wish)
            return self._afresh(choices, 0.5)
        self._setbacks += 1
        self._in_stage += 1
        if self._in_stage >= _STAGES[self.stage][1]:
            self.stage, self._in_stage = self.stage + 1, 0
        if self._setbacks % _SETBACKS_PER_START == 0:
            return self._afresh(choices, 1 if self._setbacks < _TAME_SETBACKS else 0.4)
        index = choices.pop()
        while choices and sheet.rng.random() < 0.4:
            index = choices.pop()
        return index

    def _afresh(self, choices: list[int], tameness: float) -> int:
        sheet = self.sheet
        sheet.tame = sheet.rng.random() < tameness
        sheet.waived -= sheet.granted
        index = choices[0]
        choices.clear()
        return index

    def error(self) -> InputError:
        """Why there was no figure: the commonest trouble with the furthest clause that was reached."""
        index, _, cause = max(self._causes, key=lambda key: (key[0], self._causes[key] * (1 + 9 * key[1])))
        return InputError(f"no figure can be built, since {cause}", str(self.clauses[index]))
