"""Between a request's problem and a problem file."""

import json
from collections.abc import Mapping
from itertools import islice
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from formalgeo import InputError
from formalgeo.language.storage import parse_json
from formalgeo.readers.fields import name_of
from formalgeo.readers.files import OPENS_AS_JSON, SUFFIXES, read_entries
from formalgeo.readers.images import is_inline
from formalgeo.readers.problem import has_picture

from .messages import Open, Opened, Posed

_MOST_OPENED = 500
_UPLOAD = "upload"


def keys_of(posed: Posed) -> dict[str, Any]:
    """Always keys, since the public calls may take a string for a path."""
    stated = parse_json(posed.text, "") if OPENS_AS_JSON.match(posed.text) else {"text": posed.text}
    if not isinstance(stated, dict):
        raise InputError("a problem is one JSON object")
    if not posed.text.strip():
        stated = {}
    if not (stated or posed.problem or posed.image):
        raise InputError("say in words what is given and what is asked")
    own = {"sketch": posed.sketch, "id": posed.title, "image": posed.image, "corrections": posed.corrections}
    keys = (posed.problem or {}) | stated | {key: value for key, value in own.items() if value}
    if has_picture(keys) and not is_inline(keys["image"]):
        raise InputError("the server opens no file; send the picture itself, as data:image/png;base64, and its bytes")
    return keys


def opened(request: Open) -> Opened:
    """The commands' own reader gets a copy, under a name of ours."""
    name = PurePath(request.name)
    with TemporaryDirectory() as folder:
        copy = Path(folder, _UPLOAD + name.suffix.lower() * (name.suffix.lower() in SUFFIXES))
        copy.write_bytes(request.content)
        entries = list(islice(read_entries(copy), _MOST_OPENED + 1))
    problems, faults = [], [f"Only the first {_MOST_OPENED} problems are opened."] * (len(entries) > _MOST_OPENED)
    for title, source, data in entries[:_MOST_OPENED]:
        if isinstance(data, Mapping):
            if isinstance(image := data.get("image"), str) and not is_inline(image):
                faults += [f"{PurePath(image).name}, its picture, is not opened with it; add it."] * has_picture(data)
                data = {key: value for key, value in data.items() if key != "image"}
            problems.append(_posed(data, title.replace(_UPLOAD, name.stem, 1)))
        else:
            cause = data.cause if isinstance(data, InputError) else "a problem is one JSON object"
            faults.append(f"{source.replace(str(copy), name.name)}: {cause}")
    if not problems:
        raise InputError(faults[0] if faults else "the file holds no problem")
    return Opened(problems=problems, faults=faults)


def _posed(data: Mapping[str, Any], title: str) -> Posed:
    own = {"sketch": data.get("sketch")} if isinstance(data.get("sketch"), dict) else {}
    if has_picture(data) and is_inline(data["image"]) and isinstance(data.get("corrections", []), list):
        own = {"image": data["image"], "corrections": data.get("corrections", [])}
    rest = {key: value for key, value in data.items() if key not in ("id", "problem_id", *own)}
    is_words = rest.keys() == {"text"} and isinstance(rest["text"], str) and not OPENS_AS_JSON.match(rest["text"])
    text = rest["text"].strip() if is_words else json.dumps(rest, ensure_ascii=False, indent=1) if rest else ""
    return Posed.model_construct(text=text, title=name_of(data, title)[:200], **own)
