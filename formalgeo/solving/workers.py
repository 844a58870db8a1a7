"""Solving in worker processes, so that a time limit is hard and one crash costs one record."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from ..language.files import Unreadable
from ..language.problem import Problem
from ..proof.record import Result, Status

Ask = Callable[[Any], Any]
# Runs once in each worker. With `ask`, the solver can put a question to the parent's `Serve`.
MakeSolver = Callable[[Ask], Callable[[Problem], Result]]
Serve = Callable[[list[Any]], list[Any]]  # answers the waiting questions of all workers at once

_GRACE = 0.2  # seconds for a worker to report its own timeout before it is killed
_READY, _QUESTION, _RESULT = range(3)


class WorkerFailed(RuntimeError):
    """A worker could not start, so no problem can be solved."""


def solve_all(
    problems: Sequence[Problem | Unreadable],
    make_solver: MakeSolver,
    workers: int,
    timeout: float,
    serve: Serve | None = None,
) -> Iterator[tuple[int, Result]]:
    """Each problem's place and result, as it ends."""
    waiting: deque[tuple[int, Problem]] = deque()
    for index, problem in enumerate(problems):
        if isinstance(problem, Unreadable):
            yield index, Result(problem=problem.name, status="invalid", message=problem.message)
        else:
            waiting.append((index, problem))
    pool: list[_Worker] = []
    try:
        while waiting or any(worker.task for worker in pool):
            while waiting and len(pool) < min(workers, len(waiting) + sum(bool(worker.task) for worker in pool)):
                pool.append(_Worker(make_solver))
            for worker in pool:
                if worker.ready and not worker.task and waiting:
                    worker.start(waiting.popleft())
            yield from _collect(pool, timeout, serve)
    finally:
        for worker in pool:
            worker.stop()


def _collect(pool: list[_Worker], timeout: float, serve: Serve | None) -> list[tuple[int, Result]]:
    limits = [worker.started + timeout + _GRACE - time.monotonic() for worker in pool if worker.task]
    heard = wait([worker.connection for worker in pool], max(0.0, min([*limits, 60.0])))
    finished, questions = [], []
    for worker in list(pool):
        late = worker.task and time.monotonic() - worker.started > timeout + _GRACE
        try:
            kind, content = worker.connection.recv() if worker.connection in heard else (None, None)
        except (EOFError, OSError):
            pool.remove(worker)
            finished += worker.abandon("error", "The worker process died; it may have run out of memory.")
            continue
        if isinstance(content, Result) and worker.task:
            finished.append((worker.task[0], content))
            worker.task = None
        elif late:
            pool.remove(worker)
            finished += worker.abandon("timeout", f"No verdict within {timeout:g} seconds.")
        elif kind == _QUESTION:
            questions.append((worker, content))
        elif kind == _READY:
            if content:
                raise WorkerFailed(content)
            worker.ready = True
    if questions and serve:
        for (worker, _), answer in zip(questions, serve([content for _, content in questions]), strict=True):
            worker.send(answer)
    return finished


class _Worker:
    def __init__(self, make_solver: MakeSolver) -> None:
        self.connection, theirs = multiprocessing.Pipe()
        self.process = multiprocessing.Process(target=_work, args=(theirs, make_solver), daemon=True)
        self.process.start()
        theirs.close()
        self.ready = False
        self.task: tuple[int, Problem] | None = None
        self.started = 0.0

    def start(self, task: tuple[int, Problem]) -> None:
        self.task, self.started = task, time.monotonic()
        self.send(task[1])

    def send(self, message: object) -> None:
        with suppress(OSError):  # a dead worker is noticed at the next read
            self.connection.send(message)

    def abandon(self, status: Status, message: str) -> list[tuple[int, Result]]:
        self.stop()
        if not self.ready:
            raise WorkerFailed("a worker process died while starting")
        if not self.task:
            return []
        seconds = round(time.monotonic() - self.started, 6)
        return [(self.task[0], Result(problem=self.task[1].name, status=status, message=message, seconds=seconds))]

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


def _work(connection: Connection, make_solver: MakeSolver) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()

    def ask(question: Any) -> Any:
        connection.send((_QUESTION, question))
        return connection.recv()

    try:
        solve = make_solver(ask)
    except Exception as error:
        connection.send((_READY, str(error) or repr(error)))
        return
    with suppress(EOFError, OSError):
        connection.send((_READY, ""))
        while True:
            problem, started = connection.recv(), time.perf_counter()
            try:
                result = solve(problem)
            except Exception as error:
                message, seconds = f"The solver failed: {error!r}", time.perf_counter() - started
                result = Result(problem=problem.name, status="error", message=message, seconds=seconds)
            connection.send((_RESULT, result))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
