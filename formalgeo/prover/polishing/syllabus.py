"""The order in which a course proves its theorems. A claim that is one of them may cite only what comes before it."""

import re
from collections.abc import Iterable

from ...proof.steps import Draft
from ...theory.library import Theory
from ...theory.model import Rule, Stage

# Each is a pattern for the start of a rule's name. These only say again what they are told.
_NAMING = (
    "perpendicular_by_right|midpoint_by_equal|bisector_by_equal|perpendicular_bisector_by_midpoint|half_of_(seg|angle)",
    "altitude_(inside|before|after)|trapezoid_(altitude|by)|(quadrilateral_)?midline_by_midpoints|kite_by|incentre_by",
    "isosceles_trapezoid_by_legs|centroid_by|diameter_through|parallelogram_by_parallels|rhombus_by_sides",
)
# A course takes these for granted.
_GRANTED = (
    "segment_|angle_addition|linear_pair|straight_angle|full_turn|three_a|radius$|equal_radii|diameter_(is|length)",
    "corresponding_|alternate_angles|co_interior|neighbouring_angles|parallel_(by_(cor|alt|co_|perp)|to_a|left_of)",
    "perpendicular_to|(mirror_)?((congruent|similar)_(by|triangle_(sides|angles))|sides_in_prop)|congruent_across",
    "similar_across|sides_of_(rhombus|square)|(rhombus|square)_by_parts|rectangle_by_(angle|three)|equilateral_by_sides",
    "central_angle$|semicircle|whole_circle|arc_addition|centre_halves|tangent_((left|right)_of_radius|by_right)",
    "(right_)?triangle_area$|rectangle_area|area_by_altitude|parts_of|(triangle|quadrilateral)_(in_two|perimeter)",
)
_THEOREMS = (
    "vertical_angles",
    "triangle_angle_sum|acute_angles_of",
    "exterior_angle|quadrilateral_angle_sum|angle_sum_of",
    "angles_opposite_equal|base_angles",
    "isosceles_by_angles|sides_opposite_equal|equilateral_angle|half_square_angles|angles_of_half",
    "isosceles_(alt|med|bis)|altitude_halves|perpendicular_bisector_|equally_far|bisector_(by_)?distances",
    "equilateral_by|opposite_(sides|angles)|sides_of_rectangle",
    "diagonals_bisect|half_diagonal_of|parallelogram_by",
    "rectangle_|half_diagonals|kite_(diag|angles)|axis_halves|diagonal(s_of_[rs][hq]|_halves)|rhombus_by",
    "isosceles_trapezoid_(angles|by_angles)",
    "isosceles_trapezoid_(diagonals|by_diagonals)",
    "areas_(with_one|between|as_parallel)|shared_height|height_between|(triangle_in_)?parallelogram(_area$|$)",
    "parallel_cuts|parallel_by_proportion|parallels_across|intercept|midline_",
    "trapezoid_midline|median_to_hyp|midpoint_of_hyp|right_by_median|centroid_|median_through",
    "perpendicular_halves|half_of_chord|radius_through|central_angles_of|distances_of_equal|chords_at_equal",
    "inscribed_angle|angle_at_centre|circumcentre_angle",
    "thales|angles_in_one_segment|cyclic_quadrilateral|angle_inside_arc",
    "diameter_by_right|cyclic_exterior|equal_tangents|centre_line_between|chord_of_contact|common_chord",
    "tangent_chord|alternate_segment|angle_between_tangents|sides_round|pitot",
    "angle_bisector_theorem|(altitude|leg)_is_mean|altitude_by_area",
    "pythagoras",
    "right_by_sides|intersecting_chords|two_secants|tangent_and_secant",
)


def _is(rule: Rule, patterns: Iterable[str]) -> bool:
    return any(re.match(pattern, rule.name) for pattern in patterns)


def _only_names(rule: Rule) -> bool:
    return rule.quiet or rule.stage is Stage.DEFINITION or _is(rule, _NAMING)


def _place(rule: Rule) -> int:
    """0 for what needs no proof. A theorem that is not listed comes after all that are."""
    if rule.user or _only_names(rule) or _is(rule, _GRANTED):
        return 0
    return next((place for place, names in enumerate(_THEOREMS, 1) if _is(rule, [names])), len(_THEOREMS) + 1)


def only_theorem(theory: Theory, proof: Iterable[Draft]) -> str:
    """The rule whose one use is the whole proof, if there is one."""
    uses = {(rule, draft.points) for draft in proof if (rule := theory.rules.get(draft.rule)) and not _only_names(rule)}
    return uses.pop()[0].name if len(uses) == 1 else ""


def too_late(theory: Theory, theorem: str) -> frozenset[Rule]:
    """The theorem, and those that a course proves with it or later."""
    place = _place(theory.rules[theorem]) if theorem else 0
    return frozenset(rule for rule in theory.rules.values() if 0 < place <= _place(rule))
