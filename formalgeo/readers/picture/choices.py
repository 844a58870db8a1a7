"""The likeliest ways to give every label and mark a meaning."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...language.deadline import check_time
from .drawing import Drawing
from .maps import Map
from .marks import Mark, unlikeness
from .networks import Network
from .owners import ANGLE, LINE, POINT, Owner, candidates
from .sight import Sight
from .spelling import EQUATION, LETTER, NAME, NUMERAL, is_amount, without_unit
from .transcribing import Label

FARTHEST = 4.0  # a meaning that costs this much more than the likeliest is not considered
_BEAM, _MEANINGS = 80, 6
_UNUSED = 9.0  # the cost of giving a label no meaning
_UNMENTIONED = 3.0  # of taking a letter or a number for something else than the text does
_LIKE_DIGITS = "gqs"
_ALONE = 2.5  # of a mark that matches no other


class Choice(NamedTuple):
    cost: float
    owner: Owner | None = None
    text: str = ""  # of a label
    mark: Map | None = None
    strokes: int = 0

    @property
    def claims(self) -> set[Hashable]:
        """What no other choice may have too."""
        if not self.owner:
            return set()
        if self.owner.kind in (POINT, LINE) and self.text:
            return {self.owner, self.text}
        return {(self.owner, self.mark, self.owner.kind == ANGLE and bool(NUMERAL.fullmatch(self.text)))}


class Chosen(NamedTuple):
    cost: float
    choices: tuple[Choice, ...]  # for the labels, and then for the marks


def likeliest(sight: Sight, marks: Sequence[Mark], network: Network, mentioned: set[str]) -> list[Chosen]:
    """`mentioned` has the letters that stand alone in the text, those of its points, and each ∠1."""
    options = [_for_label(sight, index, network, mentioned) for index in range(len(sight.labels))]
    options += [[Choice(m.cost, m.owner, "", m.kind, m.strokes) for m in mark.markings] for mark in marks]
    for found, mark in zip(options[len(sight.labels) :], marks, strict=True):
        found.append(Choice(mark.absence))
    beam: list[tuple[Chosen, set[Hashable]]] = [(Chosen(0, ()), set())]
    for found in options:
        check_time()
        found.sort(key=lambda choice: choice.cost)
        few = [(choice, choice.claims) for place, choice in enumerate(found) if place < _MEANINGS or not choice.owner]
        grown = [
            (Chosen(cost + choice.cost, (*choices, choice)), claimed | claims)
            for (cost, choices), claimed in beam
            for choice, claims in few
            if not claims & claimed
        ]
        beam = sorted(grown, key=lambda entry: entry[0].cost)[:_BEAM]
    drawing = sight.around.drawing
    whole = [Chosen(cost + _oddness(choices, drawing, mentioned), choices) for (cost, choices), _ in beam]
    return sorted(whole, key=lambda chosen: chosen.cost)


def suits(text: str, kind: str) -> bool:
    if kind == POINT:
        return bool(NAME.fullmatch(text))
    if kind == LINE:
        return bool(re.fullmatch("[a-z]", text))
    amount = found[1] if (found := re.fullmatch("[a-zαβγθφ]=(.*)", text)) else text
    if not (is_amount(amount) or (LETTER.fullmatch(amount) and amount not in "lo")):
        return False
    return not without_unit(amount)[1] if kind == ANGLE else kind != "length" or "°" not in amount


def is_caption(label: Label) -> bool:
    """Whether it is a statement by itself, such as AB = 5."""
    text = next(iter(label.spellings), "")
    return (bool(EQUATION.fullmatch(text)) and not text[0:2].islower()) or text.startswith("m∠")


def _for_label(sight: Sight, index: int, network: Network, mentioned: set[str]) -> list[Choice]:
    label = sight.labels[index]
    if not label.spellings or is_caption(label):
        return [Choice(cost, None, text) for text, cost in label.spellings.items() if "=" in text] or [Choice(0)]
    tip, names = sight.pointers[index].tip, list(filter(NAME.fullmatch, label.spellings))
    if names and tip is not None and tip in sight.around.drawing.points:
        return [Choice(-_UNUSED, Owner(POINT, (sight.around.drawing.points.index(tip),)), names[0]), Choice(0)]
    owners, features = candidates(label, sight.pointers[index], sight.around)
    scores = network(features)[:, 0] if owners else np.zeros(1)
    costs = np.log(np.exp(scores - scores.max()).sum()) + scores.max() - scores
    found = [choice for pair in zip(owners, costs, strict=False) for choice in _spelt(label, *pair, mentioned)]
    return [*found, Choice(_UNUSED)]


def _spelt(label: Label, owner: Owner, cost: float, mentioned: set[str]) -> Iterator[Choice]:
    """The network has weighed the case of a letter already, so only the rest of a spelling's cost is added."""
    fitting = {text: own for text, own in label.spellings.items() if suits(text, owner.kind)}
    for text, own in fitting.items() if cost < _UNUSED + _UNMENTIONED else ():
        own = min(label.spellings.get(text.swapcase(), own), own) if len(text) == 1 else own
        is_odd = text not in mentioned and text.swapcase() in mentioned
        is_odd |= f"∠{text}" in mentioned and owner.kind != ANGLE
        is_odd |= owner.kind != LINE and bool(set(without_unit(text)[0]) & (set(_LIKE_DIGITS) - mentioned))
        yield Choice(float(cost) + own + _UNMENTIONED * is_odd - (text in mentioned), owner, text)


def _oddness(choices: Sequence[Choice], drawing: Drawing, mentioned: set[str]) -> float:
    """Marks come in pairs that look alike, and a picture seldom names just one of many points."""
    marked = [choice for choice in choices if choice.owner and choice.mark in (Map.TICK, Map.ARROW, Map.ARC)]
    nearest = dict.fromkeys(marked, 1.0)
    for first, second in combinations(marked, 2):
        if first.owner and second.owner and (first.mark, first.strokes) == (second.mark, second.strokes):
            apart = unlikeness(first.owner, second.owner, drawing)
            nearest[first], nearest[second] = min(nearest[first], apart), min(nearest[second], apart)
    lonely = sum(apart**2 for choice, apart in nearest.items() if (choice.mark, choice.strokes) != (Map.ARC, 1))
    names = {choice.text for choice in choices if choice.owner and choice.owner.kind == POINT}
    return _ALONE * lonely + 1.5 * (len(names) == 1 and not names & mentioned and not drawing.rings)
