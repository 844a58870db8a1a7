"""The figure of a problem in words alone, on the coordinates that its record holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from ...constructions.setting import DrawnSetting
from ...coordinates.instance import Instance
from ...givens.setting import Setting
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Description, Given, corners_of, fact, measure, names_in, sides_of
from ...language.ordinary import Ordinary, shown
from ...language.terms import VARIABLE, Comparison, Fact, Quantity, Statement, equal, quantities, rewrite
from ...meaning.bridge.incidences import lines_of
from ...meaning.bridge.letters import Letters
from ...meaning.interpretation import Interpretation
from ...realisation.survey.redrawing import redrawn
from ..prose import Line
from .account import Account, draw_clauses, mark_perpendicular, parts_of_line
from .curves import curves_of
from .drawing import Drawing
from .givens import Marker
from .lights import light
from .measures import Measures
from .parts import ANGLE, ARC, REGION, SEGMENT, Part, segment
from .posing import upright
from .rendering import render
from .scene import Drawn, Scene
from .shapes import AUXILIARY, GIVEN
from .stated import draw_constructions
from .stories import compass, mark_bearings, on_the_ground
from .terms import Terms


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
    unit: str = "",
) -> Drawing:
    """A `bare` figure shows only the problem. An `answer` stands in place of the question mark.

    `setting` is the one that a proof by the rules speaks of, and `crossings` the letters that it has for places where
    strokes cross. `account` is that of a proof by the closure. An instance that misses its givens is not to scale.
    """
    description = instance.description
    strokes = _lines(instance)
    # Points that the proof adds have their places in the recorded figure only.
    if not (crossings or isinstance(setting, DrawnSetting) or (account and account.auxiliary)):
        instance = redrawn(instance, strokes) if instance.meets_givens() else instance
    scene = _scene(instance, strokes, title)
    terms = Terms(instance, scene)
    marker = Marker(scene, Ordinary(description), terms.part_of, _is_plain(description), description.unit)
    _mark_givens(marker, instance, bare)
    wanted = None if description.wanted is None else terms.goal(description.wanted)
    is_bearing = bool(description.bearings) and wanted is not None and Ordinary.is_angle(wanted)
    if wanted is not None and not is_bearing:
        marker.goal(wanted, answer)
    if not bare:
        _add_proof(scene, description, lines, setting, crossings, account)
    if description.bearings:
        scene = scene.moved(*compass(instance))
        mark_bearings(scene, instance, wanted if is_bearing else None, answer)
        return render(scene)
    return render(scene if scene.has_axes else on_the_ground(scene, description) or upright(scene))


def _is_plain(description: Description) -> Callable[[Quantity], bool]:
    return lambda quantity: quantity.attribute == VARIABLE and quantity.points not in description.hidden


def _lines(instance: Instance) -> list[list[str]]:
    """The points of each line that is drawn, in order."""
    description, at = instance.description, instance.points
    givens = tuple(given for given in description.givens if not _is_scaffold(given, description))
    graphs: dict[Statement, set[str]] = {}  # the points that meet one equation in x and y
    for statement, *_ in givens:
        axes = {q for q in quantities(statement) if q.attribute in (basic.X, basic.Y)}
        if len(axes) == 2 and len(names := {q.points for q in axes}) == 1:
            graphs.setdefault(rewrite(statement, lambda q: q._replace(points="")), set()).update(names)
    trios = ((g, [fact(basic.COLLINEAR, *trio) for trio in combinations(g, 3)]) for g in graphs.values())
    straight = [graph for graph, facts in trios if facts and all(map(instance.holds, facts))]
    lines = []
    for line in map(sorted, (*lines_of(replace(description, givens=givens)), *straight)):
        end = at[max(combinations(line, 2), key=lambda ends: abs(at[ends[0]] - at[ends[1]]))[0]]
        lines.append([point for _, point in sorted((abs(at[point] - end), point) for point in line)])
    return [line for line in lines if abs(at[line[0]] - at[line[-1]]) > instance.blur]


def _scene(instance: Instance, lines: list[list[str]], title: str) -> Scene:
    description, at = instance.description, instance.points
    circles = {shown(Ordinary(description).circle(name)): circle for name, circle in instance.circles.items()}
    scene = Scene(title, {shown(point): place for point, place in at.items()}, circles)
    scene.to_scale = instance.meets_givens()
    scene.has_axes = any(q.attribute in (basic.X, basic.Y) for g in description.givens for q in quantities(g.statement))
    for line in lines:
        scene.draw(at[line[0]], at[line[-1]])
    for curve in curves_of(instance):
        scene.strokes.append(Drawn(curve))
        centre, start, end = curve.places
        for rim in (start, end) * (start != end):
            scene.draw(centre, rim)
    # A point that the reader made up only to say where an arc or a graph runs has no place in the figure.
    facts = (given.statement for given in description.givens if isinstance(given.statement, Fact))
    used = {point for line in lines for point in line} if not scene.has_axes else set()
    used |= {name for each in facts if scene.has_axes for name in names_in(each)}
    used |= {centre for _, centre in description.circles}
    used |= set() if description.wanted is None else set(names_in(description.wanted))
    ends = [place for stroke in scene.strokes if stroke.part.kind == ARC for place in stroke.part.places]
    named = [place for point, place in at.items() if point not in description.hidden]
    for point in description.hidden & at.keys():
        is_twin = any(abs(at[point] - place) <= scene.slack for place in named)
        if is_twin or (point not in used and at[point] not in ends and not _is_pinned(point, description)):
            scene.unseen.add(shown(point))
    return scene


def _is_pinned(point: str, description: Description) -> bool:
    """Whether both its coordinates are given outright."""
    stated = {given.statement[1] for given in description.givens}
    return measure(basic.X, point) in stated and measure(basic.Y, point) in stated


def _is_scaffold(given: Given, description: Description) -> bool:
    """Whether it only fixes a case or a made-up point, so that its segments are no part of the figure."""
    statement = given.statement
    if isinstance(statement, Fact):
        names = {*statement.points.split()}
        is_at_a_centre = len(names) == 3 and not names.isdisjoint(centre for _, centre in description.circles)
        is_told = not names <= description.hidden or "triangle" in given.words.lower()
        return statement.predicate in (basic.CONVEX, basic.POLYGON) and is_at_a_centre and not is_told
    if statement.sign != "=":
        return True
    sides = statement.left, statement.right
    ends = [set(side.points.split()) for side in sides if isinstance(side, Quantity) and side[0] == basic.DISTANCE]
    apex = ends[0] & ends[1] & description.hidden if len(ends) == 2 else set()
    others = (g.statement for g in description.givens if isinstance(g.statement, Fact) and apex & {*names_in(g[0])})
    kinds = {other.predicate for other in others} - {basic.SAME_SIDE, basic.OPPOSITE_SIDES}
    return kinds == {defined.ON_CIRCLE}


def _mark_givens(marker: Marker, instance: Instance, bare: bool) -> None:
    scene, description, at = marker.scene, instance.description, instance.points
    coordinates, centres = dict[Quantity, str](), {centre for _, centre in description.circles}
    for given in description.givens:
        # What was worked out from the words is the first step of the answer, and a bearing has its own mark.
        is_worked = bool(given.reason) and (bare or bool(description.bearings))
        is_diameter = given.statement[0] == basic.MIDPOINT and names_in(given.statement)[0] in centres
        for statement in () if is_diameter or _is_scaffold(given, description) else _marked(given.statement):
            if isinstance(statement, Fact):
                _mark_fact(marker, statement.predicate, [at[p] for p in statement.points.split() if p in at])
            elif isinstance(left := statement.left, Quantity) and left.attribute in (basic.X, basic.Y):
                if all(map(_is_plain(description), quantities(statement.right))):
                    coordinates[left] = Ordinary(description).term(statement.right)
            elif not is_worked or statement.right == 90 or not Ordinary.is_angle(statement.left):
                kinds = {quantity.attribute for quantity in quantities(statement)}
                is_own = statement is given.statement and not given.reason and not given.presumed
                is_named = kinds <= {basic.DISTANCE, basic.SIZE, basic.AREA, VARIABLE} and kinds != {VARIABLE}
                hidden = any(q.attribute == VARIABLE and q.points in description.hidden for q in quantities(statement))
                marker.equation(statement, may_note=is_own and is_named and not hidden)
    for point in at:
        x, y = (coordinates.get(measure(axis, point)) for axis in (basic.X, basic.Y))
        scene.captions[shown(point)] = f"({x}, {y})" if x and y else ""


def _mark_fact(marker: Marker, predicate: str, places: list[complex]) -> None:
    scene = marker.scene
    if predicate == basic.PERPENDICULAR:
        mark_perpendicular(scene, places[:2], places[2:], GIVEN)
    elif predicate == basic.PARALLEL and scene.is_drawn(*places[:2]) and scene.is_drawn(*places[2:]):
        marker.parallel(segment(places[0], places[1]), segment(places[2], places[3]))


def _marked(statement: Statement) -> Iterator[Statement]:
    """What a textbook would mark for a given: ticks on a rhombus, but no arrows."""
    if isinstance(statement, Comparison):
        yield statement
        return
    predicate, names = statement.predicate, tuple(statement.points.split())
    if predicate in (defined.RHOMBUS, defined.SQUARE, defined.REGULAR):
        first, *others = (measure(basic.DISTANCE, *side) for side in sides_of(names))
        yield from (equal(first, other) for other in others)
    if predicate in (defined.RECTANGLE, defined.SQUARE):
        yield from (equal(measure(basic.SIZE, *corner), Fraction(90)) for corner in corners_of(names))
    elif predicate == basic.MIDPOINT:
        yield equal(measure(basic.DISTANCE, *names[:2]), measure(basic.DISTANCE, *names[::2]))
    elif predicate == basic.BISECTS:
        yield equal(measure(basic.SIZE, *names[:2], names[3]), measure(basic.SIZE, names[3], *names[1:3]))
    elif predicate == defined.PARALLELOGRAM:
        yield from defined.primitives(statement, {})
    else:
        yield statement


def _add_proof(
    scene: Scene,
    description: Description,
    lines: Sequence[Line],
    setting: Setting | None,
    crossings: str,
    account: Account | None,
) -> None:
    own = set(scene.points)
    if account:
        at = {point: scene.points.setdefault(account.name(point), p) for point, p in account.figure.points.items()}
        draw_clauses(scene, account.auxiliary, at, AUXILIARY)
        light(scene, lines, lambda line: parts_of_line(account, at, line.number))
    elif setting:
        _add_rules(scene, Letters(description), lines, setting, crossings)
    else:
        light(scene, lines, lambda line: ())
    scene.added = scene.points.keys() - own


def _add_rules(scene: Scene, letters: Letters, lines: Sequence[Line], setting: Setting, crossings: str) -> None:
    at = {letter: scene.points[shown(point)] for point, letter in letters.points.items()}
    circles = dict(zip(letters.circles.values(), scene.circles.values(), strict=True))
    traced = setting.diagram if isinstance(setting, DrawnSetting) else None
    if drawn := traced or (setting.tracing if isinstance(setting, Interpretation) else None):
        at, circles = drawn.at | at, drawn.circles | circles
    new = {letters.restored(letter): place for letter, place in at.items() if letter not in letters.points.values()}
    scene.points |= new
    scene.unseen |= new.keys() - {*crossings, *("".join(c.names for c in traced.drawn) if traced else "")}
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
