import json
from pathlib import Path

import pytest

from hypergnet.__main__ import main
from tests.support.scripted import scripted

from .dialogue import KEY, holds, on_reading


@pytest.fixture(autouse=True)
def _client():
    pytest.importorskip("openai", reason="the adviser extra is not installed")


@pytest.fixture
def advise(capsys, monkeypatch, saved):
    """Runs the command on a script, which it must use up. The record has the server's requests under `sent`."""
    monkeypatch.setenv("OPENAI_API_KEY", KEY)

    def run(problem, *script, options=()):
        source = (
            ["--text", problem]
            if isinstance(problem, str)
            else [problem if isinstance(problem, Path) else saved(problem)]
        )
        with scripted(*script) as server:
            status = main(
                ["advise", *map(str, (*source, "--endpoint", server.url, "--model", "m", "--json", *options))]
            )
        printed = capsys.readouterr()
        record = json.loads(printed.out)
        assert not server.script and "0123456789" not in printed.out + printed.err
        assert status == (record["status"] != "solved") and (record["answer"] is None) == bool(status)
        holds(record)
        assert not (record["checked"] and record["advice"]["formalised_by"] == "model")
        return record | record["advice"] | {"sent": server.requests, "on_reading": on_reading(record)}

    return run


@pytest.fixture
def formalise(advise):
    """The same, with refused words asked for as statements."""
    return lambda problem, *script, options=(): advise(problem, *script, options=["--formalise", *options])
