"""What the commands of both packages share: options, dispatch and error reporting."""

import argparse
import atexit
import gc
import importlib
import io
import math
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from .. import __version__
from ..datasets.splits import SPLITS, Item, bundled_examples, file_entries, items_of, split_entries
from ..explain.terminal import printable
from ..language.errors import InputError
from ..language.problem import Problem
from ..readers.files import Unreadable, is_path, text_entries, with_image
from ..runs.workers import Cluster, WorkerFailed

USAGE = 2
START_AGAIN = "The lines written so far are whole. The same command makes them again, and then the rest."
_LEAST_READING = 2  # seconds; the first problem in words also loads the grammar


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return float(text)


def seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**32 - 1}")
    return int(text)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def add_problem_options(parser: argparse.ArgumentParser, split: str, default: str = "the bundled examples") -> None:
    where = "a problem file in words or JSON, a picture, a folder, a JSON Lines file, or - for standard input"
    where += f" (default: {default})"
    parser.add_argument("problems", nargs="*", type=Path, metavar="PROBLEM", help=where)
    parser.add_argument("--dataset", type=Path, metavar="DIR", help="a FormalGeo dataset folder")
    parser.add_argument("--split", choices=SPLITS, help=f"the dataset's split (default: {split})")
    parser.add_argument("--limit", type=count, metavar="N", help="take only the first N problems")
    add_cluster_options(parser)
    add_rules_option(parser)
    parser.set_defaults(default_split=split)


class _EveryCore(int):
    """The default of --workers, which on Ray means the cluster's cores and not this machine's."""


def add_cluster_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--workers", type=count, default=_EveryCore(cores()), metavar="N", help="processes (default: one a core)")
    add("--ray-address", metavar="HOST:PORT", help="run the workers on this Ray cluster; auto finds a running one")


def cluster_of(options: argparse.Namespace) -> Cluster:
    if not options.ray_address:
        return Cluster(int(options.workers))
    from ..runs.actors import connect  # Ray is optional, and slow to import

    handler = signal.getsignal(signal.SIGTERM)
    cpus = connect(options.ray_address)
    signal.signal(signal.SIGTERM, handler)  # Ray sets its own, which exits without a word
    return Cluster(cpus if isinstance(options.workers, _EveryCore) else options.workers, options.ray_address)


def add_text_option(parser: argparse.ArgumentParser) -> None:
    about = "a problem in words, in place of PROBLEM; may be repeated"
    parser.add_argument("--text", dest="texts", action="append", default=[], metavar="WORDS", help=about)
    about = "the problem's diagram, or a screenshot of all of it: PNG, JPEG or WebP"
    parser.add_argument("--image", type=Path, metavar="FILE", help=about)


def add_rules_option(parser: argparse.ArgumentParser) -> None:
    text = "a rule file of your own; may be repeated"
    parser.add_argument("--rules", type=Path, action="append", default=[], metavar="FILE", help=text)


def chosen_problems(options: argparse.Namespace, records: Path | None = None, timeout: float = math.inf) -> list[Item]:
    """`records` is a result file, which is no problem although it may lie in a folder of them."""
    if options.dataset and options.problems:
        raise InputError("give either PROBLEM or --dataset, not both")
    texts = getattr(options, "texts", [])
    image = options.image if hasattr(options, "texts") else None
    if texts and (options.dataset or options.problems):
        raise InputError(f"give either {'--dataset' if options.dataset else 'PROBLEM'} or --text, not both")
    if hasattr(options, "texts") and (words := [str(path) for path in options.problems if not is_path(str(path))]):
        raise InputError("no such file; a problem's own words go after --text", words[0])
    if options.split and not options.dataset:
        raise InputError("--split needs --dataset")
    if options.dataset:
        entries = split_entries(options.dataset, options.split or options.default_split)
    elif texts or (image and not options.problems):
        entries = text_entries(texts)
    else:
        entries = file_entries(options.problems or [bundled_examples()], records)
    items = items_of(with_image(entries, image), options.limit, max(timeout, _LEAST_READING))
    return items if hasattr(options, "texts") else with_figures(items)


def with_figures(items: list[Item]) -> list[Item]:
    """For a command with no use for words or clauses alone. Among other problems, they are passed over."""
    refusals = [problem.refusal if isinstance(problem, Problem) else "" for problem, _ in items]
    if items and all(refusals):
        raise InputError(refusals[0], source=items[0].problem.name)
    return [
        item._replace(problem=Unreadable(item.problem.name, refusal)) if refusal else item
        for item, refusal in zip(items, refusals, strict=True)
    ]


class _Terminated(KeyboardInterrupt):
    """SIGTERM, as a scheduler or `timeout` sends it."""


@contextmanager
def interruptible(how_to_go_on: str) -> Iterator[None]:
    """Within this, SIGTERM ends the work as Ctrl-C does, and `guarded` then prints the advice."""

    def terminate(*_: object) -> None:
        raise _Terminated

    before = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    except KeyboardInterrupt as stop:
        raise type(stop)(how_to_go_on) from None
    finally:
        signal.signal(signal.SIGTERM, before)


def guarded(command: Callable[[argparse.Namespace], int], options: argparse.Namespace) -> int:
    """Run a command, and turn the errors that a user can mend into one line."""
    atexit.register(gc.freeze)  # collecting all of sympy or torch on the way out would only delay the exit
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has ∠
    try:
        return command(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (InputError, WorkerFailed, OSError) as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        return USAGE
    except KeyboardInterrupt as stop:
        print(printable(f"interrupted. {stop}" if stop.args else "interrupted"), file=sys.stderr)
        return 128 + (signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT)


def dispatch(program: str, about: str, commands: Mapping[str, tuple[str, str]], arguments: Sequence[str] | None) -> int:
    """`commands` gives each name its module and its summary. Only the chosen module is imported."""
    listing = "\n".join(f"  {name:<{max(map(len, commands))}}  {summary}" for name, (_, summary) in commands.items())
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(program, description=f"{about}\n\ncommands:\n{listing}", formatter_class=formatter)
    parser.add_argument("command", choices=commands, metavar="COMMAND", help="each has its own --help")
    parser.add_argument("--version", action="version", version=f"{program} {__version__}")
    given = sys.argv[1:] if arguments is None else list(arguments)
    name = commands[parser.parse_args(given[:1]).command][0]
    gc.disable()  # importing makes many objects and no garbage
    try:
        module = importlib.import_module(name)
    finally:
        gc.freeze()
        gc.enable()
    return int(module.main(given[1:]))
