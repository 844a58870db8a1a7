"""Worker processes for requests that come at any time, so that a limit is hard and cancelling frees the CPU."""

import multiprocessing
import signal
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

import anyio
from anyio.to_thread import run_sync

from formalgeo.runs.pool import Make, WorkerFailed
from formalgeo.runs.processes import Process, Processes

LONG = 2.0  # seconds, after which a task gives up its turn and runs on in the background
MOST_LONG = 6
MOST_WAITING = 32
_GLANCE = 0.1  # seconds; a cancelled task ends within one
# Forking the server itself would copy its threads' locks and its sockets.
_METHOD = "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"


class Busy(Exception):
    pass


class Crew:
    """`size` tasks start at a time. The modules in `preload` are imported once, where workers can be forked."""

    def __init__(self, make: Make, size: int, preload: Sequence[str] = ()) -> None:
        multiprocessing.set_forkserver_preload(list(preload))
        self._host, self._turns = Processes(make, _METHOD), anyio.Semaphore(size)
        self._idle: list[Process] = []
        self._long, self._is_closed = 0, False

    async def prepare(self) -> None:
        """Call it in the main thread."""
        if _METHOD == "forkserver":  # Ctrl-C reaches that process too, and would end its loading with a traceback
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            import_module("multiprocessing.forkserver").ensure_running()
            signal.signal(signal.SIGINT, handler)
        self._idle.append(await self._worker())

    def close(self) -> None:
        """Tasks that are running end too."""
        self._is_closed = True
        while self._idle:
            self._idle.pop().stop()

    async def run(self, task: object, seconds: float, tell: Callable[[str], None]) -> Any:
        """Raises Busy, TimeoutError, WorkerFailed, or whatever the task raised."""
        if self._turns.statistics().tasks_waiting >= MOST_WAITING:
            raise Busy("too many requests are waiting; try again in a moment")
        tell("Waiting for a turn")
        await self._turns.acquire()
        worker, kind, is_long = None, "", False
        try:
            tell("Starting the solver")
            worker, started = await self._worker(), time.monotonic()
            worker.send(task)
            while kind not in ("done", "raised"):
                if self._is_closed:
                    raise Busy("the server is stopping")
                if (spent := time.monotonic() - started) > seconds:
                    raise TimeoutError(f"it did not end within {seconds:g} seconds")
                if spent > LONG and not is_long:
                    self._to_background(worker)
                    is_long = True
                kind, content = await self._heard(worker)
                if kind == "question":
                    tell(content)
                    worker.send(None)
        finally:
            if is_long:
                self._long -= 1
            else:
                self._turns.release()
            if worker and kind == "done" and not is_long:
                self._idle.append(worker)
            elif worker:  # it is still at work, or may be damaged, or cannot get its priority back
                worker.stop()
        if kind == "raised":
            raise content
        return content

    def _to_background(self, worker: Process) -> None:
        if self._long >= MOST_LONG:
            raise Busy(f"{MOST_LONG} long searches are running already; try again when one has ended")
        self._long += 1
        self._turns.release()
        worker.give_way()

    async def _worker(self) -> Process:
        while self._idle:
            if not self._host.wait([worker := self._idle.pop()], 0):
                return worker
            worker.stop()  # an idle one speaks only by dying
        with anyio.CancelScope(shield=True):
            worker, kind = await run_sync(self._host.start), ""
            while not kind:
                kind, content = await self._heard(worker)
        if kind == "unable":
            worker.stop()
            raise WorkerFailed(content)
        return worker

    async def _heard(self, worker: Process) -> tuple[str, Any]:
        try:
            return worker.receive() if await run_sync(self._host.wait, [worker], _GLANCE) else ("", None)
        except EOFError as error:
            raise WorkerFailed(f"the solver's process died, perhaps for want of memory ({error})") from None
