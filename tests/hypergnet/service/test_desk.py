from dataclasses import replace

import formalgeo
from hypergnet.api import Network
from hypergnet.service import messages as m
from hypergnet.service.desk import desk


def test_a_proof_that_is_not_written_up_in_time_keeps_its_verdict_and_warnings(monkeypatch):
    def late(*_, **__):
        raise TimeoutError

    text = "In triangle ABC, AB = AC. Prove that ∠B = ∠C."
    result = replace(formalgeo.solve(text), warnings=("figures were hard to find",))
    monkeypatch.setattr(Network, "solve", lambda *_, **__: result)
    monkeypatch.setattr(formalgeo, "present", late)
    said = desk(lambda _: None)(m.Solve(text=text, timeout=60)).text
    assert said == "Warning: figures were hard to find\nThe answer is true. There was no time to write it up."
