"""The figure of a problem in words alone, on the coordinates that its record holds."""

from collections.abc import Iterable, Iterator, Sequence

from ...constructions.setting import DrawnSetting
from ...coordinates.instance import Instance
from ...coordinates.placement import Placement
from ...coordinates.plane import circle_through
from ...givens.setting import Setting
from ...language import description as basic
from ...language.description import names_in, sides_of
from ...language.ordinary import Ordinary, shown
from ...meaning.bridge.letters import Letters
from ...realisation.survey.redrawing import exaggerated, redrawn
from ..prose import Line
from .account import Account, draw_clauses, parts_of_line
from .drawing import Drawing
from .givens import Marker
from .lights import light
from .measures import Measures
from .parts import ANGLE, REGION, SEGMENT, Part, segment
from .posing import on_its_base, partings, upright
from .refitting import placement_of, refitted
from .rendering import render
from .scene import Scene
from .shapes import AUXILIARY
from .stated import draw_constructions
from .stories import compass, is_level, mark_bearings, on_the_ground
from .terms import Terms
from .text_marks import is_plain, mark_givens
from .text_strokes import lines_drawn, scene_of

_FEW = 6  # points


def draw_described(
    instance: Instance,
    title: str,
    lines: Sequence[Line] = (),
    setting: Setting | None = None,
    crossings: str = "",
    account: Account | None = None,
    *,
    bare: bool = False,
    answer: str = "",
    as_placed: bool = False,
) -> Drawing:
    """A `bare` figure shows only the problem. An `answer` stands in place of the question mark.

    `setting` is the one that a proof by the rules speaks of, and `crossings` the letters that it has for places where
    strokes cross. `account` is that of a proof by the closure. An instance that misses its givens is not to scale.
    """
    description = instance.description
    strokes = lines_drawn(instance)
    placement = placement_of(setting) if setting else None
    # The closure's added points have their places in the recorded figure only, and a counter-example is chosen.
    if not as_placed and not (account and account.auxiliary) and instance.meets_givens():
        if not (setting and placement and (crossings or isinstance(setting, DrawnSetting))):
            instance = exaggerated(redrawn(instance, strokes))
        elif not is_level(description):
            instance, placement = refitted(instance, setting, placement)
    scene = scene_of(instance, strokes, title)
    terms = Terms(instance, scene)
    marker = Marker(scene, Ordinary(description), terms.part_of, is_plain(description), description.unit)
    mark_givens(marker, instance, bare)
    wanted = None if description.wanted is None else terms.goal(description.wanted)
    is_bearing = bool(description.bearings) and wanted is not None and Ordinary.is_angle(wanted)
    if wanted is not None and not is_bearing:
        marker.goal(wanted, answer)
    if not bare:
        own = set(scene.points)
        if setting and placement:
            _add_rules(scene, Letters(description), lines, setting, placement, crossings)
        else:
            _add_closure(scene, lines, account)
        scene.added = scene.points.keys() - own
    if description.bearings:
        scene = scene.moved(*compass(instance))
        mark_bearings(scene, instance, wanted if is_bearing else None, answer)
        return render(scene)
    return render(scene if scene.has_axes else on_the_ground(scene, description, bare) or _standing(scene, instance))


def _standing(scene: Scene, instance: Instance) -> Scene:
    """A figure with many points stands on its opening triangle, as an olympiad's does."""
    opening = next((given.statement for given in instance.description.givens), None)
    if opening and opening[0] == basic.CONVEX and len(names_in(opening)) == 3 and len(instance.points) > _FEW:
        return scene if partings(scene) else on_its_base(scene, *map(instance.points.__getitem__, names_in(opening)))
    return upright(scene)


def _add_closure(scene: Scene, lines: Sequence[Line], account: Account | None) -> None:
    """A proof by coordinates has no account, and only its words light anything."""
    if account is None:
        return light(scene, lines, lambda line: ())
    at = {point: scene.points.setdefault(account.name(point), p) for point, p in account.figure.points.items()}
    draw_clauses(scene, account.auxiliary, at, AUXILIARY)
    return light(scene, lines, lambda line: parts_of_line(account, at, line.number))


def _add_rules(
    scene: Scene, letters: Letters, lines: Sequence[Line], setting: Setting, placement: Placement, crossings: str
) -> None:
    at = placement.at | {letter: scene.points[shown(point)] for point, letter in letters.points.items()}
    circles = dict(zip(letters.circles.values(), scene.circles.values(), strict=True))
    for letter in placement.circles.keys() - circles.keys():  # the text says only that its points are concyclic
        rim = [at[point] for point in setting.figure.incidence.circles[letter]]
        circles[letter] = (circle_through(rim) if rim[2:] else None) or placement.circles[letter]
    new = {letters.restored(letter): place for letter, place in at.items() if letter not in letters.points.values()}
    drawn = "".join(each.names for each in setting.diagram.drawn) if isinstance(setting, DrawnSetting) else ""
    scene.points |= new
    scene.unseen |= new.keys() - {*crossings, *drawn}
    draw_constructions(scene, setting, at)
    measures = Measures(setting, at, circles, letters.restored)
    light(scene, lines, lambda line: (part for statement in line.conclusion for part in measures.parts(statement)))
    # The rules may have more lines than the text draws. Those that the proof speaks of are dashed.
    for part in _sides(lit.part for each in scene.lights.values() for lit in each if not lit.is_faint):
        scene.draw(*part.ends, AUXILIARY)


def _sides(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        if part.kind in (SEGMENT, ANGLE) or (part.kind == REGION and len(part.places) == 3):
            yield from (segment(*side) for side in sides_of(part.places)[: None if part.kind == REGION else -1])
