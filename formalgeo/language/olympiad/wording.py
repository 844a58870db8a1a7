"""Relations as a geometer writes them."""

from .relations import Relation

_FORMS = {
    "coll": "{all} are collinear",
    "cyclic": "{all} are concyclic",
    "midp": "{0} is the midpoint of {1}{2}",
    "circle": "{0} is the circumcentre of △{1}{2}{3}",
    "cong": "{0}{1} = {2}{3}",
    "para": "{0}{1} ∥ {2}{3}",
    "perp": "{0}{1} ⊥ {2}{3}",
    "aconst": "∠({0}{1}, {2}{3}) = {number}°",
    "rconst": "{0}{1}/{2}{3} = {number}",
    "eqangle": "∠({0}{1}, {2}{3}) = ∠({4}{5}, {6}{7})",
    "eqratio": "{0}{1}/{2}{3} = {4}{5}/{6}{7}",
    **dict.fromkeys(("simtri", "simtrir", "direct"), "△{0}{1}{2} ∼ △{3}{4}{5}"),
    **dict.fromkeys(("contri", "contrir"), "△{0}{1}{2} ≅ △{3}{4}{5}"),
}


def shown(name: str) -> str:
    return name.capitalize()


def in_words(relation: Relation) -> str:
    names = list(map(shown, relation.points))
    form = _FORMS.get(relation.predicate)
    return form.format(*names, all=", ".join(names), number=(*relation.numbers, "")[0]) if form else str(relation)
