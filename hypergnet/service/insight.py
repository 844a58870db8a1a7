"""What the network attends to and proposes, for a person to look at."""

from collections.abc import Callable
from contextlib import suppress
from io import StringIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from formalgeo import InputError, Problem
from formalgeo.givens.wording import fill
from formalgeo.language.phrases import capitalised

from .. import pictures
from ..agent.starting import with_own_names
from ..api import Network, Progress, sites
from .messages import Insight, Weighed

_SHOWN = 8


def insight(problem: Problem, network: Network) -> Insight:
    progress = Progress(problem)
    encoding = network.encode(progress)
    weights = zip(encoding.statements[1:], encoding.attention[1:].tolist(), strict=True)
    attention = [Weighed(words=words, share=share) for words, share in sorted(weights, key=lambda pair: -pair[1])]
    if problem.script:
        found = sites(problem, count=40)
        points = [Weighed(words=s.sentence + " (enough for a proof)" * s.enough, share=s.odds) for s in found.best]
        picture = _picture(lambda axes: pictures.sites_on_figure(axes, found), "odds")
        return Insight(attention=attention[:_SHOWN], proposed="points", proposals=points[:_SHOWN], picture=picture)
    picture = _picture(lambda axes: pictures.attention_on_figure(axes, progress, encoding), "attention")
    theorems = _theorems(progress, network)[:_SHOWN]
    return Insight(attention=attention[:_SHOWN], proposed="theorems", proposals=theorems, picture=picture)


def _theorems(progress: Progress, network: Network) -> list[Weighed]:
    """Each is told at the first place where it applies."""
    places = dict(action.rstrip(")").split("(") for action in reversed(progress.actions))
    shares: dict[str, float] = {}
    for theorem, probability in network.predict(progress):
        if rule := next((rule for rule in progress._theory.theorems[theorem] if rule.name in places), None):
            points = places[rule.name]
            said = fill(rule.says, rule.parameters, points) + f" ({points.replace(',', ', ')})" * ("{" not in rule.says)
            said = with_own_names(progress._state.setting, said)
            shares.setdefault(capitalised(said), probability)
    return [Weighed(words=words, share=share) for words, share in shares.items()]


def _picture(draw: Callable[[Axes], Any], scale: str) -> str | None:
    figure = Figure(figsize=(5.4, 4.4), layout="constrained")
    with suppress(InputError):  # no figure meets the givens
        axes = figure.subplots()
        figure.colorbar(draw(axes), ax=axes, label=scale, shrink=0.7)
        figure.savefig(written := StringIO(), format="svg", bbox_inches="tight", metadata={"Date": None})
        return written.getvalue()
    return None
