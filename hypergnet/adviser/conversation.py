"""The messages so far, their transcript, and the JSON object in each reply."""

import base64
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from formalgeo.language.storage import digest

from .endpoint import Endpoint, Message, Reply
from .picture import Picture
from .schemas import Form

MOST_STATEMENTS = 100
_MOST_CHARACTERS = 50_000  # of a reply, after its thinking
_MOST_STARTS = 300
_MOST_QUOTED = 200
_FINISHED = ("stop", "eos", "eos_token", "stop_sequence", "end_turn")  # OpenAI's word, and those of other servers
_THINKING_STARTS = re.compile(r"<think(?:ing)?>|\[THINK\]")
_THINKING_ENDS = re.compile(r"</think(?:ing)?>|\[/THINK\]")
_DECODER = json.JSONDecoder(strict=False)  # models put line breaks inside strings


class Malformed(Exception):
    """A reply that cannot be used. The message is for the model."""


class Conversation:
    def __init__(self, endpoint: Endpoint, instructions: str, diagram: Picture | None) -> None:
        self.endpoint, self._diagram = endpoint, diagram
        self._messages: list[Message] = []
        self._opening: list[Message] = []
        self._is_transcribed = False  # whether the transcript has that opening
        self.transcript: list[Message] = []
        self.mishaps: list[str] = []  # of each reply that was cut short or refused
        self.begin(instructions)

    def begin(self, instructions: str, examples: Sequence[tuple[str, str]] = ()) -> None:
        """The model sees nothing of what went before. An example is a prompt and its reply."""
        opening = [{"role": "system", "content": instructions}]
        for prompt, reply in examples:
            opening += [{"role": "user", "content": prompt}, {"role": "assistant", "content": reply}]
        self._is_transcribed &= opening == self._opening
        self._opening, self._messages = opening, list(opening)

    def ask(self, prompt: str, form: Form) -> dict[str, Any]:
        """The last JSON object of the reply that has a key of the form. The diagram goes with the first prompt."""
        self._say(form.purpose, self.endpoint.hidden(_encodable(prompt)))
        reply = self.endpoint.reply(self._messages, form)
        entry: Message = {"role": "assistant", "purpose": form.purpose, "content": reply.text}
        entry |= {"finish_reason": reply.finish_reason, "schema": reply.had_schema}
        self.transcript.append(entry | ({"refusal": reply.refusal} if reply.refusal else {}))
        text, *unfinished = _THINKING_STARTS.split(_THINKING_ENDS.split(reply.text)[-1])
        text = _encodable(text.strip())
        # Some servers refuse a conversation with an empty turn.
        self._messages.append({"role": "assistant", "content": text[:_MOST_CHARACTERS] or "(nothing)"})
        if mishap := _mishap(reply, bool(unfinished)):  # whatever it holds may be a draft
            self.mishaps.append(mishap)
            raise Malformed(f"it {mishap}")
        if not text or len(text) > _MOST_CHARACTERS:
            raise Malformed("it is too long" if text else "it is empty")
        return _last_object(text, form.keys)

    def _say(self, purpose: str, prompt: str) -> None:
        entry: Message = {"role": "user", "purpose": purpose, "content": prompt}
        content: str | list[Message] = prompt
        if self._diagram and not self.transcript:
            name, media_type, image = self._diagram
            url = f"data:{media_type};base64,{base64.b64encode(image).decode()}"
            content = [{"type": "text", "text": prompt}, {"type": "image_url", "image_url": {"url": url}}]
            entry["image"] = {"name": name, "sha256": digest(image, 64)}
        if not self._is_transcribed:
            instructions, *examples = self._opening
            self.transcript += [instructions, *(example | {"purpose": "example"} for example in examples)]
            self._is_transcribed = True
        self._messages.append({"role": "user", "content": content})
        self.transcript.append(entry)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _mishap(reply: Reply, still_thinking: bool) -> str:
    reason = reply.finish_reason.lower()
    if reply.refusal:
        return f"was refused by the model: {reply.refusal[:_MOST_QUOTED]}"
    if reason == "content_filter":
        return "was refused by the endpoint's content filter"
    if reason == "length":
        return "was cut short at the limit on tokens (see --max-tokens)"
    if reason not in _FINISHED:
        return f"was cut short, for the reason '{reason[:_MOST_QUOTED]}'"
    return "was cut short while the model was thinking" if still_thinking else ""


def _last_object(text: str, keys: tuple[str, ...]) -> dict[str, Any]:
    """An object is only a draft if a broken one with such a key follows it."""
    last, after, end = None, 0, 0
    for start in [match.start() for match in re.finditer(r'\{\s*"', text)][:_MOST_STARTS]:
        with suppress(ValueError, RecursionError):
            if start >= end:
                item, end = _DECODER.raw_decode(text, start)
                last, after = (item, end) if item.keys() & set(keys) else (last, after)
    if last is None or re.search(rf'"({"|".join(keys)})"\s*:', text[after:]):
        raise Malformed(f'it ends with no valid JSON object that has the key "{keys[0]}"')
    return dict(last)


def strings(reply: dict[str, Any], key: str, most: int = MOST_STATEMENTS) -> list[str]:
    value = reply.get(key) or []
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise Malformed(f'"{key}" must be a list of strings')
    if len(items) > most:
        raise Malformed(f'"{key}" may hold {most} at most')
    return list(dict.fromkeys(item.strip() for item in items if item.strip()))


def rationale(reply: dict[str, Any]) -> str:
    text = reply.get("rationale")
    if not isinstance(text, str) or not text.strip():
        raise Malformed('it must give a "rationale" first')
    return text.strip()
