"""Checking a saved record from the problem alone."""

import re
from itertools import count

from ..checker.verdicts import check_proof
from ..exact.numbers import Rejected
from ..givens.setting import Plain
from ..language.errors import InputError
from ..language.problem import Problem
from ..language.terms import VARIABLE, Comparison, Quantity, equal, operation
from ..language.writer import write
from ..meaning.interpretation import Interpretation
from ..meaning.realising import interpret
from ..proof.record import BY_COORDINATES, Result
from ..proof.steps import assumed_in
from ..theory.library import Theory
from .appearances import as_recorded
from .readings import as_read, in_form


def check_record(problem: Problem, result: Result, theory: Theory) -> Interpretation | None:
    """Raises Rejected unless the record's proof holds for the problem, and a figure bears its verdict out.

    It gives the setting that the proof is about. An olympiad problem or one in words alone has none.
    """
    problem = as_read(problem, result)
    if problem.script:
        from .olympiad.checking import check_script  # it reads the theorems of olympiad proofs

        check_script(problem.script, result)
        return None
    if problem.questions:
        from .pasted.checking import check_text  # it brings in the survey, which other problems do without

        check_text(problem, result, theory)
        return None
    if result.parts or (not problem.picture and (result.unit or result.rounded or result.choice)):
        raise Rejected("only a problem in words alone has parts, a unit, a rounding or a choice")
    try:
        setting = interpret(as_recorded(problem, result), theory, result.lenient)
    except InputError as error:
        raise Rejected(str(error)) from None
    try:
        _check_on(setting, result, theory)
    except Rejected as error:
        cause = re.sub(r"^(step -?[0-9]+) \([^:]*\):", r"\1:", str(error))  # the record has the step's rule
        raise Rejected(setting.wording.in_words(cause)) from None
    if in_form(problem, result) != result:
        raise Rejected("its unit, rounding or choice is not what the text asks for")
    return setting


def _check_on(setting: Interpretation, result: Result, theory: Theory) -> None:
    if result.method == BY_COORDINATES:
        from .last_resort import confirm_coordinates  # it brings in polynomials that the rules do without

        confirm_coordinates(setting, result)
        return
    assuming = bool(assumed_in(result.steps))
    check_proof(_with_slacks(setting.plain(assuming), result), theory, result)
    # Lenient givens need not hold together, but where they do, what was read from the sketch must hold with them.
    if not result.lenient or (assuming and setting.referee.figure):
        if objection := setting.referee.objection(result):
            raise Rejected(f"its steps hold, but {objection}")


def _with_slacks(problem: Plain, result: Result) -> Plain:
    """Some records of format 1 cite a given a > b as a = b + sqrt(ε), which follows from it."""
    if not any("ε_" in step.conclusion for step in result.steps) or any("ε_" in text for text, _ in problem.givens):
        return problem
    strict = [given for _, given in problem.givens if isinstance(given, Comparison) and given.sign == ">"]
    slacks = (operation("Sqrt", Quantity(VARIABLE, f"ε_{number}")) for number in count(1))
    stated = [equal(s.left, operation("Add", s.right, slack)) for s, slack in zip(strict, slacks, strict=False)]
    return problem._replace(givens=(*problem.givens, *((write(given), given) for given in stated)))
