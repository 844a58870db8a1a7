"""The five tools."""

from base64 import b64encode
from http import HTTPStatus
from importlib.resources import files
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, ImageContent, TextContent, ToolAnnotations
from pydantic import Field
from resvg_py import svg_to_bytes

from formalgeo import __version__
from formalgeo.language import limits

from ..service import messages as m
from ..service.service import Service
from . import teaching

Text = Annotated[str, Field(description=teaching.TEXT, max_length=limits.PROBLEM_BYTES)]
Sketch = Annotated[m.Record | None, Field(description=teaching.SKETCH)]
Claims = Annotated[list[str], Field(description='Such as "AD = 5√2" or "DE ∥ BC".', max_length=m.MOST_CLAIMS)]
Answer = Annotated[str | float | None, Field(description='A final answer, such as "5*sqrt(2)" or "12 cm".')]

# A whole record has the checker's own steps and coordinates, which would only fill the model's context.
_OF_A_RESULT = "status answer value unit rounded choice answers values estimate checked message warnings".split()
_OF_A_VERDICT = "claim status read_as message true_values rounded".split()


def make_server(service: Service) -> MCPServer:
    server = MCPServer(
        "hypergnet",
        instructions=teaching.INSTRUCTIONS,
        version=__version__,
        log_level="WARNING",
        lifespan=service.running,
    )
    tools, pure = _Tools(service), ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)
    server.add_tool(tools.solve, description=teaching.SOLVE, annotations=pure)
    server.add_tool(tools.verify, description=teaching.VERIFY, annotations=pure)
    server.add_tool(tools.mark, description=teaching.MARK, annotations=pure)
    server.add_tool(tools.hint, description=teaching.HINT, annotations=pure)
    server.add_tool(tools.draw, description=teaching.DRAW, annotations=pure)
    return server


class _Tools:
    def __init__(self, service: Service) -> None:
        self._service = service

    async def solve(self, context: Context, text: Text, sketch: Sketch = None) -> CallToolResult:
        reply: m.Solution = await self._ask(context, m.Solve(text=text, sketch=sketch))
        record: m.Record = _brief(reply.record) | {
            "parts": list(map(_brief, reply.record["parts"])),
            "proof": reply.text,
        }
        status = f"Status: {record['status']}" + ", by a checked proof" * record["checked"]
        return _result([status, reply.text], record)

    async def verify(
        self,
        context: Context,
        text: Text,
        claims: Claims = [],  # noqa: B006
        answer: Answer = None,
        sketch: Sketch = None,
    ) -> CallToolResult:
        reply: m.Verdicts = await self._ask(context, m.Verify(text=text, sketch=sketch, claims=claims, answer=answer))
        verdicts = [{key: verdict[key] for key in _OF_A_VERDICT} for verdict in reply.verdicts]
        return _result(list(map(_judged, verdicts)), {"verdicts": verdicts})

    async def mark(self, context: Context, text: Text, solution: str, sketch: Sketch = None) -> CallToolResult:
        reply: m.Marked = await self._ask(context, m.Mark(text=text, sketch=sketch, solution=solution))
        if reply.record["status"] == "invalid":
            raise ToolError(teaching.lesson(m.Failure(message=reply.record["message"])))
        truth = [f"True answer: {answer}" for answer in [reply.record["answer"]] if answer]
        return _result([f"Verdict: {reply.summary}", *truth, *map(_judged, reply.record["claims"])], reply.record)

    async def hint(
        self, context: Context, text: Text, count: Annotated[int, Field(ge=1)] = 1, sketch: Sketch = None
    ) -> CallToolResult:
        reply: m.Hints = await self._ask(context, m.Hint(text=text, sketch=sketch, count=count))
        hints = [f"{number}. {hint}" for number, hint in enumerate(reply.hints, 1)]
        return _result([*hints, f"There are {reply.left} more." if reply.left else reply.ending], reply.model_dump())

    async def draw(self, context: Context, text: Text, sketch: Sketch = None) -> CallToolResult:
        reply: m.Reading = await self._ask(context, m.Read(text=text, sketch=sketch))
        lack = ["No figure was found that meets the givens. `solve` may say why."] * (not reply.figures)
        result = _result([reply.statement, *reply.reading, *reply.warnings, *lack], reply.model_dump())
        result.content += [ImageContent(data=_png(figure), mime_type="image/png") for figure in reply.figures]
        return result

    async def _ask(self, context: Context, request: m.Request) -> Any:
        async def watch(progress: m.Progress) -> None:
            await context.report_progress(progress.seconds, message=progress.stage)

        status, reply = await self._service.ask(request, watch)
        if isinstance(reply, m.Failure):
            raise ToolError(teaching.lesson(reply) if status == HTTPStatus.UNPROCESSABLE_ENTITY else reply.message)
        return reply


def _result(lines: list[str], data: m.Record) -> CallToolResult:
    return CallToolResult(content=[TextContent(text="\n".join(lines))], structured_content=data)


def _brief(record: m.Record) -> m.Record:
    return {key: record[key] for key in _OF_A_RESULT}


def _judged(verdict: m.Record) -> str:
    claim, why = " ".join(verdict["claim"].split()), verdict["message"]
    return f"{verdict['status']}: {claim}" + f" ({why})" * bool(why)


def _png(svg: str) -> str:
    """Models take no SVG. Matplotlib brings the font that the labels were measured for."""
    fonts = str(files("matplotlib") / "mpl-data" / "fonts" / "ttf")
    return b64encode(svg_to_bytes(svg, zoom=1.5, skip_system_fonts=True, font_dirs=[fonts])).decode()
