"""`hypergnet serve`."""

import argparse
import socket
import webbrowser
from collections.abc import Sequence

from formalgeo import InputError
from formalgeo.cli.common import guarded

from .servers import add_server_options, require

_LOOPBACK, _PORT = "127.0.0.1", 8765


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _run(options: argparse.Namespace) -> int:
    require("fastapi", "uvicorn")
    from ..service.service import Service
    from ..web.app import Server

    try:
        listener = socket.create_server((_LOOPBACK, options.port))
    except OSError as error:
        raise InputError(f"{error.strerror}; choose another with --port", f"port {options.port}") from None
    address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
    print(f"HyperGNet is at {address} Press Ctrl-C to stop it.", flush=True)
    if options.open:
        webbrowser.open(address)
    Server(Service(options.workers, options.timeout)).run([listener])
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Start the web app, for this computer alone. Its JSON API is described at /openapi.json."
    parser = argparse.ArgumentParser("hypergnet serve", description=about)
    parser.add_argument("--port", type=_port, default=_PORT, metavar="N", help=f"0 takes any (default: {_PORT})")
    parser.add_argument("--open", action="store_true", help="open it in your browser")
    add_server_options(parser)
    return guarded(_run, parser.parse_args(arguments))
