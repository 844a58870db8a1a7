"""Making a whole proof cheaper, one part at a time. What the rest of it has paid for is free to that part."""

from collections.abc import Iterator

from ...language.deadline import check_time
from ...language.terms import Fact
from .ledger import Bill, Derivation, Item, Known, Ledger, Way, bill_of
from .planning import Planner

_CHASE, _MOST_WORK = 400, 15_000
_DEPTH = 3  # facts behind a step that are derived anew


def refined(planner: Planner, proof: Derivation) -> Derivation:
    least, tried = planner.work.left - _MOST_WORK, set[Derivation]()
    while planner.work.left > least:
        part = next((part for part in reversed(proof.parts()) if part not in tried and part.cost > 1), None)
        if part is None:
            break
        tried.add(part)
        planner.work.left -= 10
        others = (planner.ledger.exchanged(proof, part, other) for other in _alternatives(planner, proof, part))
        proof = min((proof, *others), key=lambda whole: whole.cost)
    return proof


def _alternatives(planner: Planner, proof: Derivation, part: Derivation) -> Iterator[Derivation]:
    check_time()
    ledger, item, paid = planner.ledger, part.way.item, 0
    for other in proof.parts(without=part):
        paid |= other.own
    bound = (part.bill & ~paid).bit_count()
    if bound < 2:
        return
    above = {part}
    for other in proof.parts():
        if not above.isdisjoint(other.premises):
            above.add(other)
    known = ledger.best | {other.way.item: other for other in proof.parts() if other not in above}
    ways = list(ledger.ways.get(item, ()))
    if (aim := planner.aim_at(item)) and (chased := planner.chase(aim, known, paid, bound, _CHASE, planner.kinds(aim))):
        ways.append(chased)
    if aim and len(planner.equations.polynomials(part.way.premises)) > 2:
        ways += filter(None, [planner.cheapest_subset(aim, part.way.premises, known, paid, bound)])
    yield from _derived(ledger, ways, known, paid, bound, _DEPTH)


def _derived(ledger: Ledger, ways: list[Way], known: Known, paid: Bill, bound: int, depth: int) -> Iterator[Derivation]:
    """A fact that a way cites may follow for less from what is paid for than it does by itself."""

    def cheapest(item: Item) -> Derivation:
        own = (known[item].bill & ~paid).bit_count()
        if not (own and depth and isinstance(item, Fact)):
            return known[item]
        others = _derived(ledger, ledger.ways[item], known, paid, min(own, bound), depth - 1)
        return min((known[item], *others), key=lambda other: (other.bill & ~paid).bit_count())

    for way in ways:
        if way.cost < bound and all(premise in known for premise in way.premises):
            premises = list(map(cheapest, way.premises))
            if (bill_of(premises) & ~paid).bit_count() + way.cost < bound:
                yield ledger.derive(way, premises)
