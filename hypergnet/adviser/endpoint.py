"""One OpenAI-compatible chat endpoint, through the official client. The key goes into a header and nowhere else."""

import json
import re
import time
from typing import Any
from urllib.parse import quote, urlsplit

from formalgeo.language.errors import InputError

Message = dict[str, Any]

_MOST_BYTES = 2_000_000
_SHORTEST_KEY = 8  # local servers take a placeholder such as "x", and hiding that would garble the geometry
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_INSTALL = "the adviser needs the openai package; in a clone of HyperGNet, run: pip install '.[adviser]'"


class EndpointFailed(Exception):
    """No reply could be had. The message is free of the key."""


def hidden(text: str, key: str) -> str:
    """The text without the key, as it is or as JSON and URLs write it."""
    if len(key) >= _SHORTEST_KEY:
        escaped = json.dumps(key)[1:-1]
        for spelling in (key, escaped, escaped.replace("/", "\\/"), quote(key, safe=""), quote(key)):
            text = text.replace(spelling, "[key]")
    return text


class Endpoint:
    def __init__(self, url: str, model: str, key: str, timeout: float, retries: int, max_tokens: int | None) -> None:
        if not re.fullmatch(r"[!-~]*", key):
            raise InputError("the key holds a space, or a character that a header cannot carry")
        host = _host(url, key)
        try:
            import openai
        except ImportError:
            raise InputError(_INSTALL) from None
        self.model, self._key, self._timeout = model, key, timeout
        self._limit = {"max_tokens": max_tokens} if max_tokens else {}
        # Given no address or no key, the client would take its own or another from the environment. A redirect, or a
        # proxy for this very machine, would send the problem somewhere that the user did not name.
        transport = openai.DefaultHttpxClient(follow_redirects=False, trust_env=host not in _LOOPBACK)
        self._client = openai.OpenAI(
            base_url=url, api_key=key or "none", timeout=timeout, max_retries=retries, http_client=transport
        )

    def hidden(self, text: str) -> str:
        return hidden(text, self._key)

    def close(self) -> None:
        self._client.close()

    def reply(self, messages: list[Message]) -> tuple[str, bool]:
        """The model's text, which may be empty, and whether it was cut short."""
        try:
            body = self._body(messages)
        except EndpointFailed:
            raise
        except Exception as error:  # a failure while the body is read comes from the transport, not from the client
            raise EndpointFailed(self._cause(error)) from None
        try:
            choices = json.loads(body)["choices"]
            choice = choices[0] if choices else {"message": {}}
            content = choice["message"].get("content") or ""
            text = content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            start = self.hidden(body.decode(errors="replace"))[:200]
            raise EndpointFailed(f"The endpoint's answer is not a chat completion: {start!r}.") from None
        return self.hidden(text), choice.get("finish_reason") == "length"

    def _body(self, messages: list[Message]) -> bytes:
        create, body = self._client.chat.completions.with_streaming_response.create, b""
        with create(model=self.model, messages=messages, **self._limit) as response:
            started = time.monotonic()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _MOST_BYTES:
                    raise EndpointFailed(f"The endpoint's answer is past the limit of {_MOST_BYTES:,} bytes.")
                if time.monotonic() - started > self._timeout:
                    raise TimeoutError
        return body

    def _cause(self, error: Exception) -> str:
        status = getattr(error, "status_code", None)
        if "Timeout" in type(error).__name__:
            return f"The endpoint did not answer within {self._timeout:g} seconds; see --request-timeout."
        if status is None:
            return f"The endpoint could not be reached: {self.hidden(str(error.__cause__ or error))[:200]}."
        if status in (401, 403):  # such answers often quote a part of the key
            return f"The endpoint refused {'the key' if self._key else 'a request with no key'} (HTTP {status})."
        if 300 <= status < 400:
            return f"The endpoint redirects elsewhere (HTTP {status}); give the final address as --endpoint."
        hint = {429: ", a rate limit or quota", 404: "; check --model, and that --endpoint ends as in /v1"}
        return f"The endpoint answered HTTP {status}{hint.get(status, '')}: {self.hidden(str(error))[:300]}"


def _host(url: str, key: str) -> str:
    """No message repeats the address, which may hold a secret."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.port != 0 and re.fullmatch(r"[!-~]+", url)
    except ValueError:
        usable = False
    if not usable or not parts.hostname:
        raise InputError("--endpoint must be an http or https address, such as http://127.0.0.1:8080/v1")
    if "@" in parts.netloc or parts.query or parts.fragment or hidden(url, key) != url:
        raise InputError("--endpoint must hold no key, password or query; the key comes from the environment")
    return parts.hostname
