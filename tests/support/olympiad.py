"""Classical theorems in clauses, and the results that they get."""

from functools import cache

import pytest

from formalgeo.api import solve_by
from formalgeo.engine.saturation import saturate
from formalgeo.prover.solver import WithFallback
from tests.conftest import ROOT

ABC = "a b c = triangle a b c; "
MIDPOINTS = ABC + "l = midpoint l b c; m = midpoint m c a; n = midpoint n a b"
# The closure proves these with no further point.
CLOSED = {
    "midline": MIDPOINTS + " ? para m n b c",
    "half the base": MIDPOINTS + " ? rconst m n b c 1/2",
    "medial triangle": MIDPOINTS + " ? simtri a b c l m n",
    "corner triangles": MIDPOINTS + " ? contri a n m n b l",
    "several goals": MIDPOINTS + " ? para l m a b; cong l m a n; eqangle a b a c l m l n",
    "nine-point circle": MIDPOINTS + "; d = foot d a b c; e = foot e b c a ? cyclic l m n d e",
    "altitudes": ABC + "d = foot d a b c; e = foot e b c a; h = intersection_ll h a d b e ? perp c h a b",
    "Simson": ABC + "p = on_circum p a b c; d = foot d p b c; e = foot e p c a; f = foot f p a b ? coll d e f",
    "Miquel": ABC + "d = on_line d b c; e = on_line e c a; f = on_line f a b; "
    "p = on_circum p a e f, on_circum p b f d ? cyclic c d e p",
    "angle bisector": ABC + "d = angle_bisector d b a c, on_line d b c ? eqratio d b d c a b a c",
    "Thales": "a b = segment a b; o = midpoint o a b; c = on_circle c o a ? perp c a c b",
    "centre of a right triangle": "a b c = r_triangle a b c; o = midpoint o b c ? circle o a b c",
    "trillium": ABC + "i = incenter i a b c; s = on_line s a i, on_circum s a b c ? cong s b s i",
    "chords": ABC + "d = on_circum d a b c; p = intersection_ll p a c b d ? simtrir p a b p d c",
    "diagonals": ABC + "d = parallelogram a b c d; p = intersection_ll p a c b d ? midp p a c",
    "axis": "a b c = iso_triangle a b c; d = foot d a b c ? contrir a b d a c d",
    "angle sum": "a b = segment a b; c = s_angle a b c 40, s_angle b a c -65 ? aconst c a c b 105",
    "half a right angle": "a b c = r_triangle a b c; i = incenter i a b c ? aconst a b a i 45",
    "radical axes": ABC + "d = on_circum d a b c; e = free e; p = intersection_ll p a b c d; "
    "f = on_line f p e, on_circum f a b e ? cyclic c d e f",
    "foot twice": ABC + "d = foot d a b c; e = on_dia e a b, on_dia e a c ? cong b d b e",
    "midpoint twice": ABC + "m = midpoint m b c; n = on_line n b c, on_bline n b c ? cong a m a n",
}
EULER = ABC + "m = midpoint m b c; o = circle o a b c; h = orthocenter h a b c ? rconst o m a h 1/2"
# No search here proves it, so it lasts as long as it may.
MORLEY = (
    ABC + "d e = trisect d e a b c; f g = trisect f g b c a; h i = trisect h i c a b; x = intersection_ll x b e c f; "
    "y = intersection_ll y c g a h; z = intersection_ll z a i b d ? cong x y y z"
)
CLASSICAL = CLOSED | {
    "distance to the orthocentre": EULER,
    "Euler line": ABC + "o = circle o a b c; h = orthocenter h a b c; l m n g = centroid l m n g a b c ? coll o g h",
    "medians": MIDPOINTS + "; g = intersection_ll g a l b m ? coll c g n",
    "Ceva": ABC + "l = midpoint l b c; p = on_line p a l; e = intersection_ll e b p c a; "
    "f = intersection_ll f c p a b ? para e f b c",
    "Pappus": "a b = segment a b; c = on_line c a b; p = free p; q = free q; r = on_line r p q; "
    "x = intersection_ll x a q b p; y = intersection_ll y a r c p; z = intersection_ll z b r c q ? coll x y z",
    "butterfly": "o p = segment o p; q = on_circle q o p; m = midpoint m p q; a = on_circle a o p; "
    "c = on_circle c o p; b = intersection_lc b m o a; d = intersection_lc d m o c; x = intersection_ll x a d p q; "
    "y = intersection_ll y b c p q ? cong m x m y",
    "Varignon": "a b c d = quadrangle a b c d; p = midpoint p a b; q = midpoint q b c; r = midpoint r c d; "
    "s = midpoint s d a; m = midpoint m a c; n = midpoint n b d; g = midpoint g p r ? coll m g n",
}


def searched(text, seed=0, timeout=120):
    """As `hypergnet solve` does, with auxiliary points."""
    return solve_by(WithFallback(saturate, None, seed), text, False, timeout, ())


@cache
def proof_of(text):
    result = searched(text)
    assert result.status == "solved", result.message
    return result


def dataset_file(name):
    path = ROOT.parent / "shared" / "datasets" / "olympiad" / f"{name}.txt"
    if not path.is_file():
        pytest.skip(f"{path.name} is not here")
    return path
