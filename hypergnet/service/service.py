"""Requests in, replies out, for any transport."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus
from importlib import import_module
from typing import Any

import anyio
from pydantic import BaseModel

from formalgeo.runs.pool import Ask, Make, WorkerFailed

from . import messages as m
from .crew import Busy, Crew

Watch = Callable[[m.Progress], Awaitable[None]]
_WARM = f"{__package__}.warm"
_TICK = 0.5  # seconds between reports of progress
_AFTER_THE_SEARCH = 25  # seconds for reading, and for writing up
_KEPT_HINTS = 32


def _desk(ask: Ask) -> Callable[[Any], Any]:
    """Only workers load the solver, so a server starts at once."""
    return import_module(_WARM).desk(ask)


class Service:
    """`timeout` is the most seconds that a search may ask for."""

    def __init__(self, workers: int = 2, timeout: float = 60, make: Make = _desk) -> None:
        self.timeout, self._crew = timeout, Crew(make, workers, [_WARM])
        self._hints: dict[str, m.Hints] = {}  # the next hint must not cost the search again

    @asynccontextmanager
    async def running(self, *_: object) -> AsyncIterator[None]:
        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(self._crew.prepare)
                yield
        finally:
            self.close()

    def close(self) -> None:
        self._crew.close()

    async def ask(self, request: m.Request, watch: Watch) -> tuple[HTTPStatus, BaseModel]:
        """The reply is a Failure unless the status is OK. Cancelling this stops the work."""
        limit = min(request.timeout or self.timeout, self.timeout)
        stages, started, answered = [""], time.monotonic(), anyio.Semaphore(0)

        def tell(stage: str) -> None:
            stages.append(stage)
            if stage.startswith(m.ANSWERED):
                answered.release()

        async def report() -> None:
            while True:
                with anyio.move_on_after(_TICK):
                    await answered.acquire()
                await watch(m.Progress(stage=stages[-1], seconds=round(time.monotonic() - started, 1), limit=limit))

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(report)
            outcome = await self._outcome(request.model_copy(update={"timeout": limit}), limit, tell)
            tasks.cancel_scope.cancel()
        return outcome

    async def _outcome(self, request: m.Request, limit: float, tell: Callable[[str], None]) -> tuple[HTTPStatus, Any]:
        try:
            reply = await self._reply(request, limit + _AFTER_THE_SEARCH, tell)
        except Busy as error:
            return HTTPStatus.SERVICE_UNAVAILABLE, m.Failure(message=str(error))
        except TimeoutError as error:
            return HTTPStatus.GATEWAY_TIMEOUT, m.Failure(message=str(error))
        except RecursionError:
            return HTTPStatus.UNPROCESSABLE_ENTITY, m.Failure(message="the request is nested too deeply")
        except Exception as error:
            logging.getLogger(__name__).exception("A request failed")
            cause = str(error) if isinstance(error, WorkerFailed) else f"a fault in the solver ({type(error).__name__})"
            return HTTPStatus.INTERNAL_SERVER_ERROR, m.Failure(message=cause)
        return HTTPStatus.UNPROCESSABLE_ENTITY if isinstance(reply, m.Failure) else HTTPStatus.OK, reply

    async def _reply(self, request: m.Request, seconds: float, tell: Callable[[str], None]) -> Any:
        if not isinstance(request, m.Hint):
            return await self._crew.run(request, seconds, tell)
        key = repr(request.model_copy(update={"count": None}))
        reply = self._hints.pop(key, None) or await self._crew.run(request, seconds, tell)
        if not (isinstance(reply, m.Hints) and reply.hints):
            return reply
        self._hints = dict([*self._hints.items(), (key, reply)][-_KEPT_HINTS:])
        given = reply.hints[: request.count]
        return m.Hints(hints=given, left=len(reply.hints) - len(given), ending=reply.ending)
