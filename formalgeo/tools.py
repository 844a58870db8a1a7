"""Files, printing and hypertrees, as in formalgeo 0.0.6. See docs/compatibility.md."""

from .compat.files import load_json, safe_save_json, save_json
from .compat.hypertrees import get_meta_hypertree, get_solution_hypertree, get_theorem_dag, get_used_pid_and_theorem
from .compat.printing import debug_print, show_solution, simple_show
from .compat.problem import rough_equal

__all__ = [
    "debug_print",
    "get_meta_hypertree",
    "get_solution_hypertree",
    "get_theorem_dag",
    "get_used_pid_and_theorem",
    "load_json",
    "rough_equal",
    "safe_save_json",
    "save_json",
    "show_solution",
    "simple_show",
]
