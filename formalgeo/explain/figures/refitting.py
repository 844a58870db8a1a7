"""A better looking figure for a text whose proof by the rules adds points, which must move with the rest."""

from ...constructions.setting import DrawnSetting
from ...coordinates.instance import Instance
from ...coordinates.placement import Placement
from ...givens.setting import Setting
from ...language.terms import VARIABLE
from ...meaning.bridge.setting import Bridged
from ...realisation.fitting import Fitter
from ...realisation.looks import arrangement
from ...realisation.survey.redrawing import has_same_answer


def placement_of(setting: Setting) -> Placement | None:
    if isinstance(setting, DrawnSetting):
        diagram = setting.diagram
        return Placement(setting.figure, diagram.at, diagram.circles, diagram.placement.variables)
    return setting.placement if isinstance(setting, Bridged) else None


def refitted(instance: Instance, setting: Setting, recorded: Placement) -> tuple[Instance, Placement]:
    """The rules may lack some of the text's givens, so the new figure is taken only if it meets them all."""
    bridged = setting.diagram.setting if isinstance(setting, DrawnSetting) else setting
    if not isinstance(bridged, Bridged):
        return instance, recorded
    letters, moved = bridged.letters, Fitter(setting).redrawn(recorded)
    if moved is recorded or not {*letters.points.values()} <= moved.at.keys():
        return instance, recorded
    values = dict(instance.values)
    for quantity in values:
        if quantity.attribute == VARIABLE:
            values[quantity] = moved.variables.get(letters.variables.get(quantity.points, ""), values[quantity])
        elif circle := moved.circles.get(letters.circles[quantity.points]):
            values[quantity] = circle.radius
    other = Instance(instance.description, {p: moved.at[letters.points[p]] for p in instance.points}, values)
    is_alike = arrangement(other.points) == arrangement(instance.points) and has_same_answer(other, instance)
    return (other, moved) if is_alike and other.meets_givens() else (instance, recorded)
