"""One OpenAI-compatible chat endpoint, through the official client. The key goes into a header and nowhere else."""

import json
import time
from typing import Any, NamedTuple

from formalgeo.language.errors import InputError

from .access import OPENAI_KEY, Access
from .schemas import Form

Message = dict[str, Any]

_MOST_BYTES = 2_000_000
_INSTALL = "the adviser needs the openai package; in a clone of HyperGNet, run: pip install '.[adviser]'"
_LIMIT, _OLD_LIMIT = "max_completion_tokens", "max_tokens"


class EndpointFailed(Exception):
    """No reply could be had. The message is free of the key."""


class Reply(NamedTuple):
    text: str  # it may be empty
    finish_reason: str
    refusal: str  # what the model said in place of a reply
    had_schema: bool  # whether the server took the request with its schema


class Endpoint:
    def __init__(self, access: Access, model: str, timeout: float, retries: int, max_tokens: int | None) -> None:
        self.model, self.hidden = model, access.hidden
        self._access, self._timeout, self._max_tokens = access, timeout, max_tokens
        self._without_schema: set[str] = set()  # the purposes for which the server took none
        # OpenAI's newer models refuse the old name aloud, but many other servers pass over the new one in silence.
        self._limit_name = _LIMIT if access.is_openai else _OLD_LIMIT
        with access.environment():
            try:
                import openai
            except ImportError:
                raise InputError(_INSTALL) from None
            # A redirect, or a proxy for this very machine, would send the problem where the user did not name.
            transport = openai.DefaultHttpxClient(follow_redirects=False, trust_env=not access.is_loopback)
            key = access.key or "none"  # the client insists on one
            self._client = openai.OpenAI(
                base_url=access.url, api_key=key, timeout=timeout, max_retries=retries, http_client=transport
            )
        self._headers = {} if access.key else {"Authorization": openai.Omit()}

    def close(self) -> None:
        self._client.close()

    def reply(self, messages: list[Message], form: Form | None) -> Reply:
        form = None if form and form.purpose in self._without_schema else form
        try:
            body = self._body(messages, form)
        except EndpointFailed:
            raise
        except Exception as error:  # a failure while the body is read comes from the transport, not from the client
            if self._refuses_old_limit(error):
                self._limit_name = _LIMIT
                return self.reply(messages, form)
            if form and _may_refuse_schema(error):
                reply = self.reply(messages, None)  # if this fails too, the schema was not the cause
                self._without_schema.add(form.purpose)
                return reply
            raise EndpointFailed(self._cause(error)) from None
        try:
            text, reason, refusal = map(self.hidden, _reply_in(json.loads(body)))
            return Reply(text, reason, refusal, bool(form))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            start = self.hidden(body.decode(errors="replace"))[:200]
            raise EndpointFailed(f"The endpoint's answer is not a chat completion: {start!r}.") from None

    def _body(self, messages: list[Message], form: Form | None) -> bytes:
        create, body = self._client.chat.completions.with_streaming_response.create, b""
        more: dict[str, Any] = {self._limit_name: self._max_tokens} if self._max_tokens else {}
        if form:
            schema = json.loads(self.hidden(json.dumps(form.schema)))
            held = {"name": form.purpose, "schema": schema, "strict": form.strict}
            more["response_format"] = {"type": "json_schema", "json_schema": held}
        with create(model=self.model, messages=messages, extra_headers=self._headers, **more) as response:
            started = time.monotonic()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _MOST_BYTES:
                    raise EndpointFailed(f"The endpoint's answer is past the limit of {_MOST_BYTES:,} bytes.")
                if time.monotonic() - started > self._timeout:
                    raise TimeoutError
        return body

    def _refuses_old_limit(self, error: Exception) -> bool:
        sent = bool(self._max_tokens) and self._limit_name == _OLD_LIMIT
        return sent and getattr(error, "status_code", None) in (400, 422) and _OLD_LIMIT in str(error)

    def _cause(self, error: Exception) -> str:
        status = getattr(error, "status_code", None)
        if "Timeout" in type(error).__name__:
            return f"The endpoint did not answer within {self._timeout:g} seconds; see --request-timeout."
        if status is None:
            return f"The endpoint could not be reached: {self.hidden(str(error.__cause__ or error))[:200]}."
        if status in (401, 403) and self._access.key:  # such answers often quote a part of the key
            return f"The endpoint refused the key (HTTP {status})."
        if status in (401, 403):
            remedy = f"set {OPENAI_KEY}" if self._access.is_openai else "name its key's variable with --key-variable"
            return f"The endpoint refused a request with no key (HTTP {status}); {remedy}."
        if 300 <= status < 400:
            return f"The endpoint redirects elsewhere (HTTP {status}); give the final address as --endpoint."
        hint = {429: ", a rate limit or quota", 404: "; check --model, and that --endpoint ends as in /v1"}
        return f"The endpoint answered HTTP {status}{hint.get(status, '')}: {self.hidden(str(error))[:300]}"


def _may_refuse_schema(error: Exception) -> bool:
    """Servers word it in many ways, and some call it a failure of their own."""
    status = getattr(error, "status_code", 0)
    return status in (400, 422) or (status >= 500 and any(key in str(error) for key in ("response_format", "schema")))


def _reply_in(completion: Any) -> tuple[str, str, str]:
    choice = completion["choices"][0] if completion["choices"] else {"message": {}}
    message = choice["message"]
    content = message.get("content") or ""
    parts = [{"text": content}] if isinstance(content, str) else content
    text = "".join(part.get("text") or "" for part in parts)
    refusal = "".join(part.get("refusal") or "" for part in (message, *parts))
    return text, str(choice.get("finish_reason") or "stop"), refusal
