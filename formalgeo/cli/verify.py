"""`formalgeo verify`."""

import argparse
import json
import re
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from ..api import as_problem, as_theory, verify
from ..exact.rounding import TOLERANCE
from ..explain.terminal import printable, show_warnings
from ..givens.wording import fill
from ..language import limits
from ..language.errors import InputError, LimitError
from ..language.storage import parse_json, read_text
from ..marking.verdict import Verdict
from ..meaning.interpretation import Interpretation
from ..meaning.realising import interpret
from ..proof.steps import Step, write_conclusion
from .common import add_rules_option, guarded, seconds

_COLOURS = {"proved": "green", "refuted": "red"}
_MARK = re.compile(r"(?:[-*•]|[0-9]+[.)]|\([0-9]+\)|step [0-9]+[:.])\s+", re.IGNORECASE)


def read_claims(path: Path) -> list[str]:
    """A JSON list of strings, or text with one claim a line. The lines may be numbered."""
    text = read_text(path, limits.PROBLEM_BYTES)
    if path.suffix.lower() != ".json":
        lines = (line.strip() for line in text.split("\n"))
        return [line[mark.end() :] if (mark := _MARK.match(line)) else line for line in lines if line]
    claims = parse_json(text, str(path))
    if not isinstance(claims, list) or not all(isinstance(claim, str) for claim in claims):
        raise InputError("a JSON file of claims holds one list of strings", source=str(path))
    return claims


def _show(console: Console, verdict: Verdict, setting: Interpretation | None) -> None:
    """With a `setting`, the steps behind it are shown too."""
    status = (verdict.status.replace("_", " "), _COLOURS.get(verdict.status, "yellow"))
    console.print(Text.assemble(status, ": ", (printable(verdict.claim), "bold")), soft_wrap=True)
    reading = ", ".join(verdict.read_as)
    is_news = "".join(reading.split()) not in ("", "".join(verdict.claim.split()))
    lines = [f"Read as {reading}"] * is_news + [verdict.message]
    lines += [_step(step, setting) for step in verdict.steps] if setting else []
    for line in filter(None, lines):
        console.print(Text("  " + printable(line)), soft_wrap=True)


def _step(step: Step, setting: Interpretation) -> str:
    rule = setting.theory.rules.get(step.rule)
    reason = (rule and fill(rule.says, rule.parameters, step.points)) or step.rule.replace("_", " ")
    said = (
        "This is impossible" if step.conclusion == write_conclusion(()) else setting.wording.in_words(step.conclusion)
    )
    return f"{step.id:>3}. {said}   {reason}" + f" ({', '.join(map(str, step.premises))})" * bool(step.premises)


def _run(options: argparse.Namespace) -> int:
    claims = [*(read_claims(options.steps) if options.steps else ()), *options.claims]
    if not claims and options.answer is None:
        raise InputError("there is nothing to verify; give a CLAIM, --steps FILE or --answer")
    if len(claims) > limits.STATEMENTS:
        raise LimitError(f"there are more than the limit of {limits.STATEMENTS} claims")
    settings = {name: getattr(options, name) for name in ("answer", "tolerance", "lenient", "timeout", "rules")}
    verdicts = verify(options.problem, claims, **settings)
    if options.json:
        print(*(json.dumps(verdict.to_dict()) for verdict in verdicts), sep="\n")
    else:
        console = Console()
        show_warnings(console, verdicts[0].warnings)
        setting = None
        if options.proofs and any(verdict.steps for verdict in verdicts):
            setting = interpret(as_problem(options.problem), as_theory(options.rules), options.lenient)
        for verdict in verdicts:
            _show(console, verdict, setting)
    return int(any(verdict.status != "proved" for verdict in verdicts))


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Judge claims about a problem, and a final answer: each is proved, refuted, not derivable or unreadable."
    ending = "Exit status: 0 all proved, 1 not all, 2 invalid problem or usage."
    parser = argparse.ArgumentParser("formalgeo verify", description=about, epilog=ending)
    add = parser.add_argument
    add("problem", type=Path, metavar="PROBLEM", help="a problem file")
    add("claims", nargs="*", metavar="CLAIM", help="in words ('angle ABC = 40') or in the problem language")
    add("--steps", type=Path, metavar="FILE", help="more claims: one a line, or a .json file with a list of them")
    add("--answer", metavar="VALUE", help="a final answer to the problem's goal, such as 5*sqrt(2) or 7.07")
    rounding = f"how far off a rounded decimal may be, as a share; 0 takes only exact values (default: {TOLERANCE})"
    add("--tolerance", type=float, default=TOLERANCE, metavar="SHARE", help=rounding)
    add("--proofs", action="store_true", help="print the checked steps behind each verdict")
    add("--json", action="store_true", help="write one verdict a line, with its proof, and nothing else")
    add("--lenient", action="store_true", help="leave out faulty statements and pass over conflicts, with warnings")
    add(
        "--timeout",
        type=seconds,
        default=600.0,
        metavar="SECONDS",
        help="for each claim (default: 600)",
    )
    add_rules_option(parser)
    return guarded(_run, parser.parse_intermixed_args(arguments))
