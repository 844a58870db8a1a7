"""`hypergnet mcp`."""

import argparse
from collections.abc import Sequence

from formalgeo.cli.common import guarded

from .servers import add_server_options, require


def _run(options: argparse.Namespace) -> int:
    require("mcp", "resvg_py")
    from ..mcp.server import make_server
    from ..service.service import Service

    make_server(Service(options.workers, options.timeout)).run("stdio")
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    about = (
        "Serve the tools solve, verify, mark, hint and draw to an assistant, by the Model Context Protocol "
        "over standard input and output. The assistant starts this command itself."
    )
    parser = argparse.ArgumentParser("hypergnet mcp", description=about)
    add_server_options(parser, timeout=40)  # many assistants give a tool a minute
    return guarded(_run, parser.parse_args(arguments))
