"""Self-improvement on olympiad problems: search, keep the checked proofs, train, and again. No label is read."""

import json
import random
import statistics
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from formalgeo.generator.olympiad.families import FORMAT
from formalgeo.language.deadline import Deadline, OutOfTime
from formalgeo.language.errors import InputError
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.language.storage import write_whole
from formalgeo.prover.olympiad.checking import Conjecture
from formalgeo.prover.olympiad.naming import coordinates_of
from formalgeo.prover.olympiad.proving import Attempt
from formalgeo.readers.files import read_entries
from formalgeo.realisation.compass.drawing import draw
from formalgeo.runs.workers import Cluster, map_all

from ..agent.auxiliary import Draughtsman
from ..model.checkpoint import load, save
from ..model.constructor import Constructor
from .constructing import Constructing
from .exercises import Family, lessons_of
from .hardware import Hardware
from .runs import fit
from .status import tracked

MOST_CLOSURES = 24  # for one problem
_SECONDS = 60
_RATE = 4e-4
_REPLAYED = 2  # families of earlier exercises, for each problem of a round


def searched(text: str, draughtsman: Draughtsman, seed: int) -> dict[str, Any] | None:
    """The problem as an exercise, whose helpers are those of a checked proof, if any. None if it needs none."""
    with suppress(InputError, OutOfTime), Deadline(_SECONDS).running():
        script = parse_script(text)
        drawing = draw(script, random.Random(seed))
        attempt = Attempt("", Conjecture.of(script), drawing.points)
        if drawing.holds and not attempt.by_closure():
            proof = attempt.by_auxiliary_points(seed, MOST_CLOSURES, draughtsman.guide)
            return {
                "format": FORMAT,
                "text": text,
                "helpers": [list(proof.constructions)] if proof else [],
                "coordinates": proof.coordinates if proof else coordinates_of(drawing.points),
                "closures": attempt.closures,
            }
    return None


@dataclass(frozen=True)
class PointRounds:
    """Each round has a folder. A step whose file is there is not done again."""

    out: Path
    problems: Callable[[int], Sequence[str]]  # of each round, in clauses. Round 0 has those that are held out
    replayed: Sequence[Family]
    seed: int
    cluster: Cluster
    hardware: Hardware

    def checkpoint(self, number: int) -> Path:
        return self.out / f"round-{number}" / "constructor.safetensors"

    def improve(self, number: int) -> None:
        folder = self.checkpoint(number).parent
        if self.checkpoint(number).exists():
            return
        found = self._searched(folder / "proofs.jsonl", number, self.checkpoint(number - 1), self.seed + number)
        model = load(Constructor, self.checkpoint(number - 1)).train()
        count = min(_REPLAYED * len(found), len(self.replayed))
        earlier = [family[:1] for family in random.Random(f"{self.seed} {number}").sample(self.replayed, count)]
        families = lessons_of([[exercise] for exercise in found] + earlier, model.vocabulary, self.cluster, None)
        if lessons := [lesson for family in families for lesson in family]:
            fit(Constructing(model, lessons, [], self.seed, _RATE), folder, 1, self.hardware, {"round": number})
        save(model, self.checkpoint(number), {"round": number, "exercises": len(found)})

    def measure(self, number: int | None) -> dict[str, Any]:
        """With None, the heuristic. A problem that is not proved counts with all the closures that it was given."""
        checkpoint = None if number is None else self.checkpoint(number)
        file = checkpoint.with_name("held_out.jsonl") if checkpoint else self.out / "heuristic.jsonl"
        if not (found := self._searched(file, 0, checkpoint, self.seed)):
            raise InputError("no held-out problem needs an auxiliary point; give more problems")
        return {
            "problems": len(found),
            "solved": 100 * statistics.mean(bool(exercise["helpers"]) for exercise in found),
            "closures": statistics.geometric_mean(exercise["closures"] for exercise in found),
        }

    def _searched(self, file: Path, number: int, checkpoint: Path | None, seed: int) -> list[Any]:
        if not file.exists():
            texts = self.problems(number)
            draughtsman = Draughtsman(checkpoint, 1, points="network" if checkpoint else "heuristic")
            results = map_all(partial(searched, draughtsman=draughtsman, seed=seed), texts, self.cluster)
            found = filter(None, tracked(results, f"Searching for {file.parent.name}/{file.name}", len(texts)))
            write_whole(file, "".join(json.dumps(exercise) + "\n" for exercise in found).encode())
        entries = [entry.data for entry in read_entries(file)]
        if faults := [entry for entry in entries if isinstance(entry, InputError)]:
            raise faults[0]
        return entries
