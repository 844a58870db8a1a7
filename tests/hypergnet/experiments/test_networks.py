from argparse import Namespace

import pandas
import pytest

from hypergnet.experiments.measuring import MEASURES
from hypergnet.experiments.networks import Cell, cells_of, epochs_of, summary
from hypergnet.experiments.variants import CURVES, SHARES, USUAL
from hypergnet.training.whole_pretraining import WALKS


def test_the_curves_have_every_share_and_the_other_variants_one():
    cells = cells_of(Namespace(variant=None, labels=None, variant_labels=0.05, seeds=3))
    assert len(set(cells)) == len(cells) == 3 * (len(USUAL) + len(CURVES) * (len(SHARES) - 1))


@pytest.mark.parametrize("share", SHARES)
def test_training_from_scratch_for_longer_sees_as_many_walks_as_pretraining_and_training_together(share):
    full, longer = (epochs_of(Cell(name, share, 0), 1, 600, 4000) * share * 4000 for name in CURVES)
    assert longer == pytest.approx(full + 600 * WALKS, abs=share * 4000 / 2)


def test_an_interval_is_students():
    rows = [Cell("full", 1.0, seed)._asdict() | dict.fromkeys(MEASURES, 50.0 + seed) for seed in range(3)]
    row = summary(pandas.DataFrame(rows)).loc["full", 1.0]
    assert (row["seeds"], row["top1"], row["top1_margin"]) == pytest.approx((3, 51, 4.303 / 3**0.5), abs=1e-3)
