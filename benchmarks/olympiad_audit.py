"""Looks for olympiad proofs of what is true in a figure, and does not follow from the premises.

A premise is dropped and the figure is kept, or the figure is made special. Whether a goal still follows is decided by
gradients and by a figure fitted nearby, which share nothing with the closure or the checker.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from formalgeo import InputError
from formalgeo.language.olympiad.parsing import parse_clause, parse_script
from formalgeo.language.olympiad.relations import Relation, in_simple_parts
from formalgeo.language.olympiad.script import Script
from formalgeo.language.olympiad.table import CONSTRUCTIONS, defining, facts_of
from formalgeo.olympiad.closure import Closure
from formalgeo.olympiad.equations import Statement
from formalgeo.olympiad.truths import Truths
from formalgeo.prover.olympiad.checking import Conjecture
from formalgeo.prover.olympiad.proving import Attempt
from formalgeo.realisation.compass import draw

CASES, FAULTS, FALSE_PROOFS = "goals that do not follow", "  the closure reached", "  the checker accepted"
SEARCHED, FOLLOWING, PROVED = "  also searched with auxiliary points", "goals that follow", "  proved"
LOST, UNDECIDED = "  reached, and the checker refused", "goals left undecided, and not run"
_TRUE, _FALSE, _TWINS = 1e-9, 1e-5, 1e-7  # misses between the first two decide nothing
_GOALS, _FALSE_GOALS, _TRUE_GOALS = 200, 6, 2  # listed for a figure; run for each set of premises

# A relation as equations in the logarithms of its segments: -1j takes their directions, and 1 their lengths.
_ANGLE, _RATIO = (1j, -1j, -1j, 1j), (1, -1, -1, 1)
_EQUATIONS = {
    **dict.fromkeys(("para", "perp", "aconst"), (("0123", _ANGLE),)),
    **dict.fromkeys(("cong", "rconst"), (("0123", _RATIO),)),
    **dict.fromkeys(("simtri", "simtrir"), (("01023435", _RATIO), ("10124345", _RATIO))),
    **dict.fromkeys(("contri", "contrir"), (("0134", _RATIO), ("1245", _RATIO), ("0235", _RATIO))),
    "eqangle": (("01234567", _ANGLE),),
    "eqratio": (("01234567", _RATIO),),
    "coll": (("0102", _ANGLE),),
    "cyclic": (("20213031", _ANGLE),),
    "midp": (("0102", _ANGLE), ("0102", _RATIO)),
    "circle": (("0102", _RATIO), ("0103", _RATIO)),
}
_SPECIAL = [("cong", "0102"), ("perp", "0102"), ("midp", "012"), ("coll", "012")]
_SPECIAL += [(predicate, "0123") for predicate in ("cong", "perp", "para", "cyclic")] + [("eqangle", "01020203")]


class System:
    """Relations as functions of the coordinates, which are 0 where they hold."""

    def __init__(self, names: Sequence[str], relations: Sequence[Relation]) -> None:
        rows, self.count = [], len(relations)
        for owner, relation in enumerate(relations):
            for predicate, points, numbers in in_simple_parts(relation):
                number = float(numbers[0]) if numbers else 90 * (predicate == "perp")
                total = np.log(number) if predicate == "rconst" else np.radians(number)
                for places, weights in _EQUATIONS[predicate]:
                    ends, used = [names.index(points[int(place)]) for place in places], len(places) // 2
                    rows.append((owner, (ends * 2)[:8], [*weights[:used], 0, 0][:4], total))
        self.owners, self.totals = np.array([row[0] for row in rows], int), np.array([row[3] for row in rows])
        self.ends = np.array([row[1] for row in rows], int).reshape(-1, 4, 2)
        self.weights = np.array([row[2] for row in rows], complex).reshape(-1, 4)

    def _segments(self, points: np.ndarray) -> np.ndarray:
        segments = points[self.ends[..., 1]] - points[self.ends[..., 0]]
        return np.where(abs(segments) > _TWINS, segments, np.nan)

    def misses(self, points: np.ndarray) -> np.ndarray:
        misses = (self.weights * np.log(self._segments(points))).real.sum(1) - self.totals
        return np.where(self.weights[:, 0].imag, (misses + np.pi / 2) % np.pi - np.pi / 2, misses)

    def gradients(self, points: np.ndarray) -> np.ndarray:
        slopes, rows = (self.weights / self._segments(points)).conj(), np.arange(len(self.owners))[:, None]
        gradients = np.zeros((len(rows), len(points)), complex)
        np.add.at(gradients, (rows, self.ends[..., 1]), slopes)
        np.add.at(gradients, (rows, self.ends[..., 0]), -slopes)
        return gradients.view(float)

    def worst(self, values: np.ndarray) -> np.ndarray:
        """Of each relation's equations."""
        worst = np.zeros(self.count)
        np.maximum.at(worst, self.owners, abs(values))
        return worst

    def fitted(self, points: np.ndarray, longest_step: float = 0.1) -> np.ndarray | None:
        for _ in range(40):
            misses = self.misses(points)
            if not (worst := abs(misses).max(initial=0)) > 1e-13:
                return None if np.isnan(worst) else points
            step = np.linalg.lstsq(self.gradients(points), misses, rcond=1e-9)[0].view(complex)
            points = points - step * min(1, longest_step / (abs(step).max() or 1))
        return None


def _least_distance(points: np.ndarray) -> float:
    distances = abs(points - points[:, None])
    return distances[distances > _TWINS].min() / distances.max()


def follow(premises: System, goals: System, points: np.ndarray, chance: Random) -> list[bool | None]:
    """For each goal, whether it holds in all figures near this one that meet the premises. None if that is unclear."""
    if np.isnan(premises.misses(points)).any():
        return [None] * goals.count
    _, sizes, axes = np.linalg.svd(premises.gradients(points))
    rank = np.count_nonzero(sizes > 1e-7)
    # Where two loci nearly touch, a longer move could reach their other meeting point.
    free, jiggle = axes[rank:], 0.01 * min(_least_distance(points), sizes[:rank].min(initial=1))
    near = premises.fitted(points + jiggle * np.array([complex(chance.gauss(), chance.gauss()) for _ in points]))
    if near is None or abs(near - points).max() > 10 * jiggle:
        return [None] * goals.count
    slopes = goals.worst(np.linalg.norm(goals.gradients(points) @ free.T, axis=1))
    misses = zip(goals.worst(goals.misses(points)), slopes, goals.worst(goals.misses(near)), strict=True)
    return [
        None if not here < _TRUE else False if there > _FALSE else True if there < _TRUE and slope < 1e-6 else None
        for here, slope, there in misses
    ]


class Figure(NamedTuple):
    name: str
    script: Script
    names: list[str]
    points: np.ndarray
    special: bool = False  # whether more is true in it than the script says


def _figure(name: str, script: Script, chance: Random) -> Figure:
    drawn = draw(script, chance).points
    points = np.array(list(drawn.values()))
    points = (points - points.mean()) / abs(points - points.mean()).max()
    return Figure(name, script, list(drawn), points, any(clause.pins for clause in script.clauses))


def _made_special(figure: Figure, chance: Random) -> Figure | None:
    """Moved until one more thing is true, such as that a triangle is isosceles."""
    predicate, places = chance.choice(_SPECIAL)
    chosen = chance.sample(figure.names, min(4, len(figure.names))) * 2
    extra = Relation(predicate, tuple(chosen[int(place)] for place in places))
    facts = [extra, *(fact for clause in figure.script.clauses for fact in facts_of(clause))]
    points = System(figure.names, facts).fitted(figure.points)
    if points is None or _least_distance(points) < 0.01 or abs(points - points.mean()).max() < 0.1:
        return None
    return figure._replace(name=f"{figure.name} with {extra}", points=points, special=True)


def _random_script(chance: Random) -> Script:
    entries = [entry for entry in CONSTRUCTIONS.values() if not entry.number]
    shapes = [entry for entry in entries if len(entry.new) == len(entry.points) > 2]
    others = [entry for entry in entries if len(entry.new) == 1 < len(entry.points) < 6]
    shape = chance.choice(shapes)
    known = list("abcde"[: len(shape.points)])
    clauses = [parse_clause(f"{' '.join(known)} = {shape.name}", [])]
    for name in "pqrst"[: chance.randint(2, 5)]:
        uses = [chance.choice(others)]
        if uses[0].is_locus and chance.random() < 0.7:
            uses.append(chance.choice([entry for entry in others if entry.is_locus]))
        written = [" ".join((use.name, *(chance.sample(known, len(known)) * 2)[: len(use.points) - 1])) for use in uses]
        clauses.append(parse_clause(f"{name} = {', '.join(written)}", known))
        known.append(name)
    return Script(tuple(clauses), ())


def figures(scripts: Sequence[tuple[str, Script]], chance: Random, varied: bool) -> Iterator[Figure]:
    """Each problem's own, and if `varied` a special one of it, and those of a random script."""
    for name, own in chance.sample(scripts, len(scripts)):
        for script in (own, _random_script(chance)) if varied else (own,):
            with suppress(InputError):
                title = name if script is own else "; ".join(map(str, script.clauses))
                yield (figure := _figure(title, script, chance))
                if varied and (special := _made_special(figure, chance) or _made_special(figure, chance)):
                    yield special


def _goals(figure: Figure, chance: Random) -> list[Relation]:
    """The problem's own, and some of all else that is true in the figure."""
    truths = Truths(figure.points.tolist())
    similar = np.concatenate((truths.direct_triangles, truths.mirrored_triangles))
    listed = [
        *(("coll", truths.lines), ("cyclic", truths.circles), ("midp", truths.midpoints), ("circle", truths.centres)),
        *(("perp", truths.perpendiculars), ("para", truths.parallels), ("cong", truths.equal_segments)),
        *(("simtri", similar), ("eqangle", truths.direct_triangles[:, [0, 1, 0, 2, 3, 4, 3, 5]])),
        ("eqangle", truths.mirrored_triangles[:, [0, 1, 0, 2, 3, 5, 3, 4]]),
        ("eqratio", np.concatenate((similar, truths.divisions))[:, [0, 1, 0, 2, 3, 4, 3, 5]]),
    ]
    goals = [
        Relation(predicate, tuple(figure.names[place] for place in row))
        for predicate, rows in listed
        for row in chance.sample(rows.tolist(), min(len(rows), _GOALS // 8))
    ]
    return list(dict.fromkeys((*figure.script.goals, *chance.sample(goals, len(goals)))))[:_GOALS]


def _premises(figure: Figure, chance: Random, most: int) -> Iterator[tuple[str, list[Relation]]]:
    """Each has some facts of one clause left out, and is named after them."""
    clauses, ways = figure.script.clauses, []
    for clause in clauses:
        facts, defined = facts_of(clause), defining(clause)
        kept = [*combinations(defined, len(defined) - 1), *combinations(facts, 1)] if defined else []
        ways += [(clause, some) for some in dict.fromkeys(kept) if len(some) < len(facts)]
    for weak, kept in [(None, ())] * figure.special + chance.sample(ways, min(most, len(ways))):
        dropped = ", ".join(str(fact) for fact in facts_of(weak) if fact not in kept) if weak else "nothing"
        yield dropped, [fact for clause in clauses for fact in (kept if clause is weak else facts_of(clause))]


def _reached(figure: Figure, premises: list[Relation], goals: list[Relation]) -> list[Relation]:
    """One closure to the end tries many goals at once, so that the suspects among them are sure to be run."""

    def stated(relations: Iterable[Relation]) -> list[Statement]:
        parts = [part for relation in relations for part in in_simple_parts(relation)]
        return [Statement(part[0], tuple(map(figure.names.index, part[1])), part[2]) for part in parts]

    closure = Closure(figure.points.tolist(), stated(premises))
    closure.run()
    return [goal for goal in goals if closure.run(stated([goal]))]


class Audit:
    """A case is a set of premises and a goal. None is run twice, even in another figure."""

    def __init__(self, seed: int = 0, searched: float = 0.02) -> None:
        self.chance, self.searched = Random(seed), searched
        self.counts = Counter[str]()
        self.findings: list[tuple[str, str]] = []
        self._seen: set[object] = set()

    def run(self, scripts: Sequence[tuple[str, Script]], count: int, varied: bool = True) -> "Audit":
        """Until `count` goals that do not follow are tried. Unless `varied`, each problem is run once, as it is."""
        with np.errstate(all="ignore"):
            while True:
                for figure in figures(scripts, self.chance, varied):
                    goals = _goals(figure, self.chance) if varied else list(figure.script.goals)
                    system = System(figure.names, goals)
                    for dropped, premises in _premises(figure, self.chance, 4 * varied):
                        verdicts = follow(System(figure.names, premises), system, figure.points, self.chance)
                        self._choose(figure, dropped, premises, dict(zip(goals, verdicts, strict=True)))
                    if self.counts[CASES] >= count:
                        return self
                if not varied:
                    return self

    def _choose(self, figure: Figure, dropped: str, premises: list[Relation], goals: dict) -> None:
        self.counts[UNDECIDED] += list(goals.values()).count(None)
        false, true = ([goal for goal in goals if goals[goal] is verdict] for verdict in (False, True))
        suspects = _reached(figure, premises, false) if false else []
        for goal in (*suspects[:_FALSE_GOALS], *false[:_FALSE_GOALS], *true[:_TRUE_GOALS]):
            if (key := (frozenset(premises), goal)) not in self._seen:
                self._seen.add(key)
                name = f"{figure.name}, less {dropped} ? {goal}"
                points = dict(zip(figure.names, figure.points.tolist(), strict=True))
                self._try(Attempt(name, Conjecture(figure.names, premises, [goal]), points), goals[goal])

    def _try(self, attempt: Attempt, follows: bool) -> None:
        proof = attempt.by_closure()
        if not (follows or proof or attempt.refusal) and self.chance.random() < self.searched:
            self.counts[SEARCHED] += 1
            proof = attempt.by_auxiliary_points(self.chance.randrange(1000), most=20)
        if follows:
            outcomes = [FOLLOWING, *[PROVED] * bool(proof), *[LOST] * bool(attempt.refusal)]
        else:
            outcomes = [CASES, *[FAULTS] * bool(proof or attempt.refusal), *[FALSE_PROOFS] * bool(proof)]
        self.counts.update(outcomes)
        if outcomes[-1] in (FAULTS, FALSE_PROOFS, LOST):
            self.findings.append((outcomes[-1], f"{attempt.name}: {attempt.refusal}"))


def read_scripts(path: Path) -> list[tuple[str, Script]]:
    lines = [line.strip() for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    return [(name, parse_script(text)) for name, text in zip(lines[::2], lines[1::2], strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Exit status: 1 if a goal that does not follow is reached."
    )
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="problems in clauses, each after its name")
    add("--count", type=int, default=10_000, metavar="N", help="of goals that do not follow (default: 10000)")
    add("--seed", type=int, default=0)
    add("--searched", type=float, default=0.02, metavar="SHARE", help="given auxiliary points too (default: 0.02)")
    add("--as-they-are", action="store_true", help="run only each pinned problem's own goal, with all its premises")
    options, started = parser.parse_args(), time.process_time()
    scripts = [script for path in options.files for script in read_scripts(path)]
    if not scripts:
        parser.error("there is no problem in the files")
    audit = Audit(options.seed, options.searched).run(scripts, options.count, not options.as_they_are)
    for outcome, case in audit.findings:
        print(f"{outcome.strip()}: {case}")
    for outcome in (CASES, SEARCHED, FAULTS, FALSE_PROOFS, FOLLOWING, PROVED, LOST, UNDECIDED):
        print(f"{outcome:40}{audit.counts[outcome]:8,}")
    print(f"{time.process_time() - started:.0f} CPU seconds")
    return int(audit.counts[FAULTS] > 0)


if __name__ == "__main__":
    raise SystemExit(main())
