"""The routes, and the server of them."""

import mimetypes
from pathlib import Path
from socket import socket
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from formalgeo import __version__
from formalgeo.explain.terminal import printable

from ..service import messages as m
from ..service.service import Service
from .answering import LINES, Answering
from .guard import Guard

MOST_BYTES = 2_000_000
_ABOUT = f"""Plane geometry with checked proofs. Send JSON, with `Content-Type: application/json`.

With `Accept: {LINES}`, a reply comes as lines of JSON: `{{"progress": {{"stage", "seconds", "limit"}}}}`
twice a second, and at last `{{"status", "reply"}}`. Closing the connection cancels a request."""
_ROUTES: dict[str, tuple[type[m.Request], type[BaseModel], str]] = {
    "read": (m.Read, m.Reading, "How a problem is read, and its figure, without solving it"),
    "solve": (m.Solve, m.Solution, "The answer with its checked proof, or the reason why there is none"),
    "document": (m.Document, m.Written, "A solved problem as a page, Markdown, LaTeX, text or a figure"),
    "hint": (m.Hint, m.Hints, "The first steps of a checked proof, without the answer"),
    "verify": (m.Verify, m.Verdicts, "A verdict on each claim, and on a final answer"),
    "mark": (m.Mark, m.Marked, "A whole written solution, marked"),
    "inspect": (m.Inspect, m.Insight, "What the network attends to and proposes"),
    "open": (m.Open, m.Opened, "The problems in a file's content"),
}
_FAILURES: dict[int | str, dict[str, Any]] = {
    403: {"model": m.Failure, "description": "The Host or Origin is another site's"},
    413: {"description": f"The request is larger than {MOST_BYTES:,} bytes"},
    422: {"model": m.Failure, "description": "The request or its problem is refused"},
    503: {"model": m.Failure, "description": "Too much is waiting or running"},
    504: {"model": m.Failure, "description": "Time ran out"},
}


def make_app(service: Service) -> FastAPI:
    # FastAPI's own pages of documentation load their scripts from the internet.
    about: dict[str, Any] = {"title": "HyperGNet", "version": __version__, "description": _ABOUT}
    app = FastAPI(**about, docs_url=None, redoc_url=None, lifespan=service.running)
    for name, (asked, reply, summary) in _ROUTES.items():
        told: dict[str, Any] = {"summary": summary, "operation_id": name, "responses": _FAILURES}
        app.post(f"/api/{name}", response_model=reply, **told)(_endpoint(service, asked))
    for suffix in (".js", ".mjs"):  # Windows may call them plain text, which a browser will not run
        mimetypes.add_type("text/javascript", suffix)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.exception_handler(RequestValidationError)(_malformed)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_BYTES)
    app.add_middleware(Guard)
    return app


class Server(uvicorn.Server):
    def __init__(self, service: Service) -> None:
        super().__init__(uvicorn.Config(make_app(service), log_level="warning", ws="none", proxy_headers=False))
        self._service = service

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        self._service.close()  # or Ctrl-C would wait for every search
        await super().shutdown(sockets)


def _endpoint(service: Service, asked: Any) -> Any:
    async def endpoint(request: asked) -> Response:
        return Answering(service, request)

    return endpoint


async def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    if isinstance(error.body, bytes):
        return JSONResponse({"message": "send JSON, with Content-Type: application/json"}, 422)
    faults = (f"{'.'.join(map(str, fault['loc'][1:])) or 'the body'}: {fault['msg']}" for fault in error.errors()[:3])
    return JSONResponse({"message": printable("; ".join(faults))}, 422)
