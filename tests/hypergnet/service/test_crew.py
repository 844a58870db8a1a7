"""The limits on time and queue, with workers that only wait or fail as they are told."""

import os
import signal
import time

import anyio
import pytest

from formalgeo.runs.pool import WorkerFailed
from hypergnet.service import crew
from hypergnet.service.crew import Busy, Crew


def obeying(ask):
    def obey(order):
        ask(order)
        if order == "wait":
            time.sleep(600)
        if order == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        return os.getpid() if order == "who" else 1 / 0

    return obey


def with_crew(story):
    async def main():
        workers = Crew(obeying, 1)
        async with anyio.create_task_group() as tasks:
            await story(lambda order, seconds=600, tell=len: workers.run(order, seconds, tell), tasks)
            tasks.cancel_scope.cancel()
        workers.close()

    anyio.run(main)


@pytest.mark.parametrize(("order", "fault"), [("wait", TimeoutError), ("die", WorkerFailed), ("", ZeroDivisionError)])
def test_a_failure_costs_one_task_and_its_worker(order, fault):
    async def story(run, _):
        first = await run("who")
        assert await run("who") == first
        with pytest.raises(fault):
            await run(order, 0.2 if order == "wait" else 600)
        with pytest.raises(ProcessLookupError):
            os.kill(first, 0)
        assert await run("who") != first

    with_crew(story)


def test_closing_ends_what_is_running():
    workers = Crew(obeying, 1)
    with pytest.raises(Busy, match="stopping"):
        anyio.run(workers.run, "wait", 600, lambda stage: stage == "wait" and workers.close())


def test_the_queue_has_an_end(monkeypatch):
    monkeypatch.setattr(crew, "LONG", 600)
    monkeypatch.setattr(crew, "MOST_WAITING", 2)

    async def story(run, tasks):
        for _ in range(3):
            tasks.start_soon(run, "wait")
        await anyio.wait_all_tasks_blocked()
        with pytest.raises(Busy, match="waiting"):
            await run("who")

    with_crew(story)


def test_a_long_task_gives_up_its_turn_and_only_so_many_run(monkeypatch):
    monkeypatch.setattr(crew, "LONG", 1)
    monkeypatch.setattr(crew, "MOST_LONG", 1)

    async def story(run, tasks):
        tasks.start_soon(run, "wait")
        await anyio.wait_all_tasks_blocked()
        with pytest.raises(Busy, match="long searches"):
            await run("wait")

    with_crew(story)
