"""Making a whole proof cheaper, one part at a time. What the rest of it has paid for is free to that part."""

from collections.abc import Iterator

from ...language.deadline import check_time
from .equations import Kind
from .ledger import Bill, Derivation, Item, Known, bill_of
from .planning import Planner

_CHASE, _MOST_WORK = 400, 15_000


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
        ways += filter(None, [planner.thinned(aim, _about_the_same(planner, part, known, paid))])
    for way in ways:
        if all(premise in known for premise in way.premises):
            premises = [known[premise] for premise in way.premises]
            if (bill_of(premises) & ~paid).bit_count() + way.cost < bound:
                yield ledger.derive(way, premises)


def _about_the_same(planner: Planner, part: Derivation, known: Known, paid: Bill) -> list[Item]:
    """All that is known of the quantities in a step of algebra, cheapest first. The step may be too long to chase."""
    equations = planner.equations
    cited = [equations.stated[item] for item in part.way.premises if item in equations.stated]
    quantities = frozenset[int]().union(*(equation.quantities for equation in cited))
    about = (equation for quantity in sorted(quantities) for equation in equations.about[quantity])
    items = [e.item for e in about if e.quantities <= quantities and (e.kind < Kind.SINES or e in cited)]
    usable = [item for item in dict.fromkeys((*sorted(quantities), *items)) if item in known and item != part.way.item]
    usable = [item for item in usable if not isinstance(item, int) or known[item].cost < part.cost]
    return sorted(usable, key=lambda item: (known[item].bill & ~paid).bit_count())
