"""A response that lasts as long as its work: it can report progress, and ends the work if the client leaves."""

import json

import anyio
from pydantic import BaseModel
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ..service.messages import Progress, Request
from ..service.service import Service

LINES = "application/x-ndjson"


class Answering(Response):
    def __init__(self, service: Service, request: Request) -> None:
        super().__init__()
        self._service, self._request = service, request

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            tasks.cancel_scope.cancel()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(until_gone)
            if LINES in Headers(scope=scope).get("accept", ""):
                await self._in_lines(send)
            else:
                status, reply = await self._service.ask(self._request, _unwatched)
                await Response(_encoded(reply), status, media_type="application/json")(scope, receive, send)
            tasks.cancel_scope.cancel()

    async def _in_lines(self, send: Send) -> None:
        async def say(more: bool, **line: object) -> None:
            await send({"type": "http.response.body", "body": _encoded(line) + b"\n", "more_body": more})

        async def watch(progress: Progress) -> None:
            await say(True, progress=progress)

        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-type", LINES.encode())]})
        status, reply = await self._service.ask(self._request, watch)
        await say(False, status=status, reply=reply)


async def _unwatched(progress: Progress) -> None:
    pass


def _encoded(content: object) -> bytes:
    """In ASCII, since a text may hold half of a surrogate pair."""
    return json.dumps(content, default=BaseModel.model_dump).encode()
