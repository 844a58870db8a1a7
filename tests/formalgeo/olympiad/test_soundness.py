from random import Random

import numpy as np
import pytest

from benchmarks import olympiad_audit as audit
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.language.olympiad.relations import parse_relation
from formalgeo.olympiad.truths import Truths
from formalgeo.prover.olympiad import recording
from tests.support.olympiad import CLASSICAL, dataset_file

SCRIPTS = [(name, parse_script(text)) for name, text in CLASSICAL.items()]
# D is the midpoint only here. The triangles ABD and ACD agree in two sides, and in an angle that is not between them.
TRAP = [("trap", parse_script("a@0_3 b@-1_0 c@1_0 = iso_triangle a b c; d@0_0 = on_line d b c ? cong d b d c"))]


def test_nothing_is_reached_that_does_not_follow():
    done = audit.Audit(searched=0.01).run(SCRIPTS, 600)
    assert done.counts[audit.CASES] >= 600 and done.counts[audit.PROVED] > 100 and done.counts[audit.SEARCHED]
    assert not done.counts[audit.FAULTS], done.findings


@pytest.mark.parametrize(
    ("premises", "goal", "follows"),
    [
        ("cong a b a c, midp d b c", "perp a d b c", True),
        ("cong a b a c, coll d b c", "perp a d b c", False),
        ("coll d b c", "cong a b a c", False),
        ("midp d b c", "cong a b b c", None),
    ],
)
def test_the_audit_decides_what_follows(premises, goal, follows):
    systems = (audit.System("abcd", list(map(parse_relation, text.split(", ")))) for text in (premises, goal))
    assert audit.follow(*systems, np.array([3j, -1, 1, 0]), Random(0)) == [follows]


def test_the_audit_finds_the_trap_and_the_checker_stops_it(monkeypatch):
    def outcome():
        counts = audit.Audit(searched=0).run(TRAP, 1, varied=False).counts
        return counts[audit.CASES], counts[audit.FAULTS], counts[audit.FALSE_PROOFS]

    assert outcome() == (1, 0, 0)
    monkeypatch.setattr(Truths, "nearly", lambda self, equation: False)  # no proviso stops a theorem
    assert outcome() == (1, 1, 0)
    assert audit.Audit(searched=0).run(SCRIPTS, 600).counts[audit.FAULTS]
    monkeypatch.setattr(recording, "check_certificate", lambda *_: ())
    assert outcome() == (1, 1, 1)


def test_the_closure_reaches_no_goal_of_the_weakened_problems():
    scripts = audit.read_scripts(dataset_file("weakened"))
    done = audit.Audit(searched=0).run(scripts, len(scripts), varied=False)
    assert done.counts[audit.CASES] > 0.9 * len(scripts) and not done.counts[audit.FOLLOWING]
    assert not done.counts[audit.FAULTS], done.findings
