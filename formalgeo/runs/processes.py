"""Workers as processes of this machine."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from .pool import Link, Make, work

_PR_SET_PDEATHSIG = 1


class Processes:
    start_limit = 300.0

    def __init__(self, make: Make, method: str | None = None) -> None:
        """`method` is how `multiprocessing` starts them."""
        self._make, self._context = make, multiprocessing.get_context(method)

    def start(self) -> "Process":
        return Process(self._make, self._context)

    def wait(self, links: Sequence["Process"], seconds: float) -> list[Link]:
        heard = wait([link.connection for link in links], seconds)
        return [link for link in links if link.connection in heard]


class Process:
    def __init__(self, make: Make, context: Any) -> None:
        self.connection, theirs = multiprocessing.Pipe()
        self._process = context.Process(target=_live, args=(theirs, make), daemon=True)
        self._process.start()
        theirs.close()

    def send(self, message: object) -> None:
        with suppress(OSError):
            self.connection.send(message)

    def receive(self) -> Any:
        try:
            return self.connection.recv()
        except (EOFError, OSError):
            self._process.join(1)
            raise EOFError(f"exit code {self._process.exitcode}") from None

    def give_way(self) -> None:
        """From now on, other processes get the CPU first."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, 15)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


def _live(connection: Connection, make: Make) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # and not the handler that a fork inherits
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform == "linux":
        # That thread never runs while the solver is stuck inside one C call, but the kernel can still kill.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        with suppress(OSError):  # when memory runs out, the kernel is to take a worker and not the parent
            Path("/proc/self/oom_score_adj").write_text("1000")
    with suppress(EOFError, OSError):
        work(make, connection.send, connection.recv)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
