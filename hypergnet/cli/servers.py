"""What `serve` and `mcp` share."""

import argparse
from importlib.util import find_spec

from formalgeo import InputError
from formalgeo.cli.common import cores, count, seconds


def add_server_options(parser: argparse.ArgumentParser, timeout: float = 60) -> None:
    add, workers = parser.add_argument, max(2, min(cores(), 8))
    add("--timeout", type=seconds, default=timeout, metavar="S", help=f"the longest search (default: {timeout})")
    add("--workers", type=count, default=workers, metavar="N", help=f"requests that start at once (default: {workers})")


def require(*libraries: str) -> None:
    if missing := [library for library in libraries if not find_spec(library)]:
        raise InputError(f"this needs {missing[0]}: install this package with its extra, as in pip install '.[app]'")
