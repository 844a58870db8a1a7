"""What relations and open conditions mean, for many figures at once. It shares no code with the checker."""

from itertools import combinations

import numpy as np

CLEAR = 0.01
_ANGLES = {"para": (-1, 1, 0), "perp": (-1, 1, 90), "aconst": (-1, 1), "eqangle": (-1, 1, 1, -1, 0)}
_RATIOS = {"cong": (1, -1, 1), "rconst": (1, -1), "eqratio": (1, -1, -1, 1, 1)}


def _unit(number):
    """From a point to itself there is no direction."""
    return np.where(abs(number) > 1e-9, number / abs(number), np.nan + 1j * np.nan)


def _sine(a, b, c):
    return (_unit(c - a) / _unit(b - a)).imag


def _cosine(a, vertex, b):
    return (_unit(b - vertex) / _unit(a - vertex)).real


def _inverted(a, b, c, d):
    return _sine(*(1 / _unit(point - a) / abs(point - a) for point in (b, c, d)))


def _area(a, b, c):
    return ((b - a).conjugate() * (c - a)).imag


def equation(relation, at):
    """Numbers that are 0 where the relation holds, and one that is positive where it has a meaning."""
    predicate, p = relation.predicate, [at[name] for name in relation.points]
    if predicate not in (*_ANGLES, *_RATIOS, "angles", "ratios", "lengths", "squares"):
        return _thing(predicate, *p)
    *weights, total = map(float, (*(_ANGLES | _RATIOS).get(predicate, ()), *relation.numbers))
    terms = [(weight, b - a) for weight, a, b in zip(weights, p[::2], p[1::2], strict=True)]
    if predicate in ("lengths", "squares"):
        return [sum(weight * abs(segment) ** (1 + (predicate == "squares")) for weight, segment in terms)], 1
    shortest = np.min([abs(segment) for _, segment in terms], 0)
    if predicate in (*_ANGLES, "angles"):
        return [np.sin(sum(weight * np.angle(segment) for weight, segment in terms) - np.radians(total))], shortest
    return [sum(weight * np.log(abs(segment)) for weight, segment in terms) - np.log(total)], shortest


def _thing(predicate, a, b, c, *rest):
    if predicate == "coll":
        return [_area(a, b, c)], 1
    if predicate == "midp":
        return [(2 * a - b - c).real, (2 * a - b - c).imag], 1
    if predicate == "circle":
        return [abs(a - b) - abs(a - c), abs(a - b) - abs(a - rest[0])], abs(a - b)
    if predicate == "cyclic":
        d, triples = rest[0], list(combinations((a, b, c, *rest), 3))
        widest = np.max([abs(_area(*triple)) for triple in triples], 0)
        two_places = np.max([abs((x - y) * (y - z) * (z - x)) for x, y, z in triples], 0) < 1e-12
        return [((c - a) * (d - b) * ((c - b) * (d - a)).conjugate()).imag], widest + two_places
    p, q, r = rest
    one, other = (c - a) / (b - a), (r - p) / (q - p)
    turned = {"direct": other, "simtrir": other.conjugate(), "contrir": other.conjugate()}
    gap = one - turned.get(predicate, np.where(one.imag * other.imag > 0, other, other.conjugate()))
    sizes = {"direct": 0, "simtri": 0, "simtrir": 0, "contri": 1, "contrir": 1}[predicate] * [abs(a - b) - abs(p - q)]
    return [gap.real, gap.imag, *sizes], np.minimum(abs(_area(a, b, c)), abs(_area(p, q, r)))


# The sign that the product of some numbers must have, or 0 if it may have either. None of them may be 0.
CONDITIONS = {
    "diff": (0, lambda a, b: [abs(a - b)]),
    "ncoll": (0, lambda a, b, c: [_sine(a, b, c)]),
    "npara": (0, lambda a, b, c, d: [_sine(0, b - a, d - c)]),
    "nperp": (0, lambda a, b, c, d: [_cosine(b - a, 0, d - c)]),
    "ncyclic": (0, lambda a, b, c, d: [_inverted(d, a, b, c)]),
    "between": (-1, lambda a, b, c: [_cosine(a, b, c)]),
    "beyond": (1, lambda a, b, c: [_cosine(a, b, c)]),
    "sameclock": (1, lambda *p: [_sine(*p[:3]), _sine(*p[3:])]),
    "oppclock": (-1, lambda *p: [_sine(*p[:3]), _sine(*p[3:])]),
    "samekind": (1, lambda *p: [_cosine(*p[:3]), _cosine(*p[3:])]),
    "oppkind": (-1, lambda *p: [_cosine(*p[:3]), _cosine(*p[3:])]),
    "sameinverse": (1, lambda *p: [_inverted(*p[:4]), _sine(*p[4:])]),
    "oppinverse": (-1, lambda *p: [_inverted(*p[:4]), _sine(*p[4:])]),
    "samecross": (1, lambda *p: [_inverted(*p[:4]), _inverted(*p[4:])]),
    "oppcross": (-1, lambda *p: [_inverted(*p[:4]), _inverted(*p[4:])]),
    "oddoutside": (1, lambda a, b, c, d, e, f: [_cosine(b, d, c), _cosine(c, e, a), _cosine(a, f, b)]),
    "evenoutside": (-1, lambda a, b, c, d, e, f: [_cosine(b, d, c), _cosine(c, e, a), _cosine(a, f, b)]),
    "anticlockwise": (1, lambda a, b, c: [_sine(a, b, c)]),
}


def factors(condition, at):
    return CONDITIONS[condition.predicate][1](*(at[name] for name in condition.points))


def room(condition, at):
    """Positive where the condition holds."""
    found, sign = factors(condition, at), CONDITIONS[condition.predicate][0]
    return np.min(np.abs(found), 0) * (sign * np.sign(np.prod(found, 0)) if sign else 1)


def figures_meeting(theorem, count=1000, seed=0):
    """Random figures, pushed onto the premises by Newton steps. It gives each point's place in all that got there.

    In some, two points are one. Others are isosceles, right-angled or flat, or on the edge of a condition.
    """
    chance, names, rows = np.random.default_rng(seed), theorem.points, np.arange(count)
    size = len(names)
    merged, chosen = np.tile(np.arange(size), (count, 1)), chance.random((count, size)).argsort(1)
    merged[rows[::4], chosen[::4, 0]] = chosen[::4, -1]
    for place, condition in enumerate(c for c in theorem.conditions if c.predicate == "diff"):
        merged[place + 1 :: 16, names.index(condition.points[0])] = names.index(condition.points[1])
    edges, kinds = [c for c in theorem.conditions if c.predicate != "diff"], chance.integers(1000, size=count)

    def misses(free):
        points = free[..., rows[:, None], merged]
        at = {name: points[..., place] for place, name in enumerate(names)}
        a, b, c = (points[..., rows, chosen[:, place]] for place in range(3))
        special = [*[0 * a.real] * 3, _area(a, b, c), _area(a, b, a + 1j * (c - a)), abs(a - b) - abs(a - c)]
        special += [factor for condition in edges for factor in factors(condition, at)]
        stated = [miss for premise in theorem.premises for miss in equation(premise, at)[0]]
        return np.nan_to_num(
            np.stack([*stated, np.choose(kinds % len(special), special)], -1), nan=1, posinf=1, neginf=1
        )

    free = chance.normal(size=(count, size)) + 1j * chance.normal(size=(count, size))
    free[::7] = free[::7].real  # Newton steps are slow to flatten a triangle
    nudges = 1e-7 * np.eye(2 * size + 1, 2 * size, -1).view(complex)[:, None]
    for _ in range(20):
        found = misses(free + nudges)
        slopes = ((found[1:] - found[0]) / 1e-7).transpose(1, 0, 2).clip(-1e3, 1e3)
        normal = slopes.transpose(0, 2, 1) @ slopes + 1e-8 * np.eye(found.shape[-1])
        step = (slopes @ np.linalg.solve(normal, found[0][..., None]))[..., 0].view(complex)
        free = free - step / np.maximum(1, 1.5 * abs(step).max(1, keepdims=True))
    points = free[rows[:, None], merged]
    distances, at = abs(points[:, None] - points[..., None]), dict(zip(names, points.T, strict=True))
    kept = (abs(misses(free)).max(1) < 1e-12) & ((distances > CLEAR) | (distances < 1e-13)).all((1, 2))
    for premise in theorem.premises:
        kept &= equation(premise, at)[1] > CLEAR
    if theorem.conclusion.predicate in (*_ANGLES, *_RATIOS, "angles", "ratios"):
        kept &= equation(theorem.conclusion, at)[1] > CLEAR  # each theorem takes its segments' ends to differ
    return {name: places[kept] for name, places in at.items()}
