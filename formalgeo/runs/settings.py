"""The settings of a run: every option that may change a record."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..language.storage import digest

# Which problems are solved, where, and where the output goes. A command adds its own to the default `not_settings`.
_NOT_SETTINGS = {"problems", "dataset", "split", "default_split", "limit", "out", "resume", "json", "not_settings"}
_NOT_SETTINGS |= {"texts", "workers", "ray_address", "device", "shared_model", "own_proof"}
_SECRETS = ("key", "token", "secret", "password")


def settings_of(options: argparse.Namespace) -> dict[str, Any]:
    """An option that is off is left out, so that adding one changes no earlier run's settings."""
    passed_over = _NOT_SETTINGS | set(getattr(options, "not_settings", ()))
    return {
        name: _stored(value)
        for name, value in sorted(vars(options).items())
        if name not in passed_over and not name.endswith(_SECRETS) and value not in (None, []) and value is not False
    }


def differences(before: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    names = [name for name in sorted({*before, *now}) if before.get(name) != now.get(name)]
    return [f"{name.replace('_', '-')} was {shown(before.get(name))} and is {shown(now.get(name))}" for name in names]


def shown(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return " ".join(map(shown, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _stored(value: object) -> object:
    if isinstance(value, list | tuple):
        return list(map(_stored, value))
    if isinstance(value, Path):
        files = sorted(value.rglob("*")) if value.is_dir() else [value]
        return "sha256:" + digest(b"\0".join(file.read_bytes() for file in files if file.is_file()))
    if isinstance(value, str) and "://" in value:  # an address may hold a password
        return "sha256:" + digest(value.encode())
    return value if isinstance(value, int | float) else str(value)
