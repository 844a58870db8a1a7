"""A plan or a map of a flat thing, drawn to a scale."""

from fractions import Fraction

from ......language.terms import Operation, Term
from ......language.writer import write_term
from ...arithmetic import over, times
from ...mensuration import formula
from ...things import Amount
from ..rewriting import Said
from ..story import Story
from ..tale import Tale
from . import plots
from .plots import only_plot

_WORDS = """plan: plan map drawing scale_drawing floor_plan blueprint; scale: scale; real: real actual true;
really: in_real_life in_reality; stands: represent stands_for; drawn: drawn; scenery: appears"""
_FIRST = """
is? drawn on|in plan =>
is? drawn =>
with|to|has? scale of|is? ratio:r => !scale
with|to|has? scale of|is? len:p stands|to|is len:n => !scale
len:p ( on plan )? stands len:n => !scale
THING:a owns real MEASURE:m => m 'of a !real
real MEASURE:m => m !real
MEASURE:m of real THING:a => m 'of a !real
MEASURE:m of THING:a really => m 'of a !real
on|in plan => !drawn
plan of >plot =>
"""


def _factor(tale: Tale, said: Said) -> Term:
    if "r" not in said.slots:
        return over(tale.size_of(said, said.one("n"), 1), tale.size_of(said, said.one("p"), 1))
    if not 0 < said.one("r")[0] < said.one("r")[1]:
        raise tale.unclear(said, "a scale must be that of a plan smaller than the thing")
    return Fraction(said.one("r")[1] / said.one("r")[0])


def _enlarge(tale: Tale) -> None:
    """The figure is the plan. Only what is called real or actual is of the thing itself."""
    scales, reals, drawn = tale.take("scale"), tale.take("real"), tale.take("drawn")
    if len(scales) != 1:
        raise tale.lacks("the story must have one scale")
    plot, factor = only_plot(tale)[1], _factor(tale, scales[0])
    tale.s.assume("the figure is the plan")

    def measure(said: Said) -> Amount | None:
        amount = plot.measure_said(said)
        if amount and any(real.start <= said.start < real.stop for real in reals):
            dimension, on_plan = amount.dimension or 0, amount.term
            law = f"the scale multiplies each length by {write_term(factor)}, and each area by its square"
            name, term = f"real {'area' if dimension == 2 else 'length'}", times(on_plan, *[factor] * dimension)
            scale = Operation("Pow", (factor, Fraction(2))) if dimension == 2 else factor
            if dimension > 0:
                formula(tale.s, name, dimension, law, lambda: times(scale, on_plan), term=term)
            return Amount(term, amount.dimension)
        is_drawn = any(tale.sentence(item) == tale.sentence(said) for item in drawn)
        if not is_drawn or (said.is_asked and not reals):
            raise tale.unclear(said, "say whether this is on the plan or is the actual measure")
        return amount

    tale.tell_all(measure, "has")


STORY = Story(
    r"\b(?:plan|map|drawing|blueprint)\b.*\b(?:scale|represents)\b|\bscale\b.*\b(?:plan|map|drawing|blueprint)\b",
    "On a plan with a scale of 1 : 500, a rectangular field is 9 cm by 6 cm. Find its actual area in square metres.",
    f"{plots.WORDS}; {_WORDS}",
    f"plot: {plots.MEASURES}; plan:; person:",
    (plots.SHAPES + _FIRST, "", ""),
    _enlarge,
    strangers=plots.STRANGERS,
    owners=("plot",),
)
