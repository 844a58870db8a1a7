"""What is sent to which server, and what is made of its answers."""

import json
import os
import re

import pytest

from hypergnet.__main__ import main
from hypergnet.adviser.access import Access
from tests.support.scripted import SILENCE, Raw, completion, scripted

from .dialogue import (
    KEY,
    TEXT,
    TOPICS,
    WRONG_B,
    A,
    B,
    change,
    prompt,
    reading,
)

WITH_KEY = "--key-variable", "OPENAI_API_KEY"
ACCOUNT = {
    "OPENAI_API_KEY": KEY,
    "OPENAI_ADMIN_KEY": "admin-private-1",
    "OPENAI_ORG_ID": "org-private-2",
    "OPENAI_PROJECT_ID": "project-private-3",
    "OPENAI_WEBHOOK_SECRET": "hook-private-4",
    "OPENAI_CUSTOM_HEADERS": "X-Team: team-private-5\nUser-Agent: agent-private-6",
}


@pytest.fixture
def account(monkeypatch):
    for name, value in ACCOUNT.items():
        monkeypatch.setenv(name, value)


def test_rate_limits_and_failures_are_retried(formalise):
    assert formalise(TEXT, Raw(429), Raw(503), TOPICS, Raw(429), reading(A, B))["on_reading"] == "70"


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        (Raw(429, "slow down"), "rate limit"),
        (Raw(401, f"wrong key {KEY[-10:]}"), "refused the key"),
        (Raw(404, json.dumps({"error": {"message": f"no model for {KEY}"}})), "no model for [key]"),
        (Raw(500, "x" * 290 + KEY.replace("/", "%2F").replace("+", "%2B")), "HTTP 500"),
        (Raw(307, "", (("Location", "/elsewhere"),)), "redirects"),
        (Raw(200, f"<html>{KEY}</html>"), "not a chat completion"),
        (Raw(200, '{"choices": [{"message": {"content": 5}}]}'), "not a chat completion"),
        (Raw(200, " " * 2_100_000), "limit"),
        (Raw(200, "{", (("Content-Length", "99"),)), "could not be reached"),
    ],
    ids=range(9),
)
def test_a_failing_endpoint_gives_a_record_with_the_transcript(formalise, failure, words):
    record = formalise(TEXT, TOPICS, failure, options=["--retries", 0, *WITH_KEY])
    assert (record["status"], len(record["transcript"]), len(record["sent"])) == ("error", 4, 2)
    assert words in record["message"]


def test_a_silent_endpoint_times_out(formalise):
    record = formalise(TEXT, SILENCE, options=["--retries", 0, "--request-timeout", 1])
    assert record["status"] == "error" and "within 1 seconds" in record["message"]


def test_only_the_named_endpoint_is_used(formalise, monkeypatch):
    with scripted() as decoy:
        monkeypatch.setenv("OPENAI_BASE_URL", decoy.url)
        monkeypatch.setenv("HTTP_PROXY", decoy.url.removesuffix("/v1"))
        monkeypatch.setenv("MY_KEY", " another-made-up-key\n")
        record = formalise(TEXT, TOPICS, reading(A, B), options=["--key-variable", "MY_KEY"])
        assert record["sent"][0]["headers"]["authorization"] == "Bearer another-made-up-key"
        with pytest.raises(SystemExit):
            main(["advise", "--text", TEXT, "--model", "m"])
        assert main(["advise", "--text", TEXT, "--model", "m", "--endpoint", ""]) == 2
    assert decoy.requests == []


def test_another_server_gets_nothing_of_the_openai_account(formalise, account, monkeypatch):
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", ACCOUNT["OPENAI_CUSTOM_HEADERS"] + "\nAuthorization: private-7")
    monkeypatch.setenv("MY_KEY", "that-server's-own")
    for options, authorization in (((), None), (("--key-variable", "MY_KEY"), "Bearer that-server's-own")):
        record = formalise(f"{TEXT} {KEY} {ACCOUNT['OPENAI_ADMIN_KEY']}", TOPICS, reading(A, B), options=options)
        assert [request["headers"].get("authorization") for request in record["sent"]] == [authorization] * 2
        assert "private" not in json.dumps(record) and KEY not in json.dumps(record)
    assert os.environ["OPENAI_ORG_ID"] == ACCOUNT["OPENAI_ORG_ID"]


def test_a_server_that_wants_a_key_is_answered_with_the_option_to_use(formalise):
    assert "--key-variable" in formalise(TEXT, Raw(401))["message"]


@pytest.mark.parametrize(
    ("url", "is_openai"),
    [
        ("https://api.openai.com/v1", True),
        ("https://EU.api.openai.com:443/v1/", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com.example.org/v1", False),
        ("https://myapi.openai.com/v1", False),
        ("https://example.org/api.openai.com/v1", False),
    ],
)
def test_openai_is_known_by_its_host_and_by_https(account, url, is_openai):
    assert Access(url).key == (KEY if is_openai else "")


def test_openai_gets_its_account_and_the_newer_limit(account, monkeypatch, capsys):
    """The client has a transport that opens no connection."""
    import httpx2
    import openai

    sent, replies = [], [f"I am {ACCOUNT['OPENAI_ORG_ID']}, with {KEY}", json.dumps(reading(A, B))]

    def answer(request):
        sent.append(request)
        return httpx2.Response(200, text=completion(replies.pop(0)).body)

    offline = httpx2.Client(transport=httpx2.MockTransport(answer))
    monkeypatch.setattr(openai, "DefaultHttpxClient", lambda **_: offline)
    address = "--endpoint", "https://api.openai.com/v1"
    assert (
        main(["advise", "--text", TEXT, *address, "--model", "m", "--max-tokens", "50", "--json", "--formalise"]) == 1
    )
    names = "authorization", "openai-organization", "openai-project", "x-team"
    assert [sent[0].headers[n] for n in names] == [
        f"Bearer {KEY}",
        "org-private-2",
        "project-private-3",
        "team-private-5",
    ]
    assert [json.loads(sent[0].content).get(name) for name in ("max_completion_tokens", "max_tokens")] == [50, None]
    assert "I am [key], with [key]" in capsys.readouterr().out


def test_the_limit_on_tokens_goes_by_the_name_that_the_server_takes(formalise):
    def limits(*script):
        sent = formalise(TEXT, *script, options=["--max-tokens", 50, "--retries", 0])["sent"]
        return [(request.get("max_tokens"), request.get("max_completion_tokens")) for request in sent]

    refusal = Raw(400, json.dumps({"error": {"message": "Unsupported parameter: 'max_tokens'."}}))
    assert limits(TOPICS, reading(A, B)) == [(50, None)] * 2
    assert limits(refusal, TOPICS, reading(A, B)) == [(50, None), (None, 50), (None, 50)]
    assert limits(refusal, refusal, refusal) == [(50, None), (None, 50), (None, 50)]


def held_to(record):
    return [request.get("response_format", {}).get("json_schema", {}).get("name") for request in record["sent"]]


def test_each_reply_is_held_to_a_schema(formalise):
    script = TOPICS, reading(A, WRONG_B), change(WRONG_B, None), {"rationale": "?"}, {"answer": 1}
    record = formalise(TEXT, *script, options=["--rounds", 2])
    assert held_to(record) == ["knowledge", "formalise", "conflict", "deadlock", "fallback"]
    conflict, deadlock = (r["response_format"]["json_schema"]["schema"]["properties"] for r in record["sent"][2:4])
    assert conflict["changes"]["items"]["properties"]["old"]["enum"] == [A, WRONG_B]
    pattern = deadlock["constructions"]["items"]["pattern"]
    assert re.match(pattern, "H=Parallel(P,AB,CD)") and not re.match(pattern, "Draw AC")


@pytest.mark.parametrize("refusal", [Raw(400, "no"), Raw(422), Raw(500, '{"error": {"message": "response_format"}}')])
def test_a_server_that_refuses_a_schema_is_asked_without(advise, refusal):
    record = advise(TEXT, refusal, "", "", options=["--rounds", 1, "--retries", 0, "--no-fallback"])
    assert held_to(record) == ["restate", None, None] and record["transcript"][-1]["schema"] is False
    assert advise(TEXT, refusal, Raw(400), options=["--retries", 0])["status"] == "error"


DRAFT = json.dumps(reading("Equal(MeasureOfAngle(CAB),60)", "Equal(MeasureOfAngle(ABC),50)") | {"answer": 1})


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (completion(f"<think>First try: {DRAFT} No, that", "length"), "cut short at the limit on tokens"),
        (completion(DRAFT, "length"), "cut short at the limit on tokens"),
        (completion(None, "length"), "cut short at the limit on tokens"),
        (completion(f"<think>Hm.</think><think>{DRAFT}"), "cut short while the model was thinking"),
        (completion(DRAFT, "abort"), "cut short, for the reason 'abort'"),
        (completion(DRAFT, "content_filter"), "refused by the endpoint's content filter"),
        (completion(None, refusal="No homework."), "refused by the model: No homework."),
        (completion([{"type": "refusal", "refusal": "No homework."}]), "refused by the model: No homework."),
    ],
    ids=range(8),
)
def test_a_reply_that_was_cut_short_or_refused_is_reported_and_never_used(formalise, reply, words):
    record = formalise(TEXT, *[reply] * 4, options=["--rounds", 0])
    assert (record["status"], record["formal_problem"], record["unverified"]) == ("unsolved", None, None)
    assert words in record["message"] and words in record["rejected"][0]["why"] and words in prompt(record)
    record = formalise(TEXT, reply, reading(A, B))
    assert record["on_reading"] == "70" and words in record["warnings"][-1]
