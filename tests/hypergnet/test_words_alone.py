import formalgeo
import hypergnet
from formalgeo.prover.pasted import proofs
from tests.support.asked import problem


def test_the_network_solves_words_with_each_search():
    words, network = "In triangle ABC, AB = 3, BC = 4 and ∠B = 90°. Find AC.", hypergnet.Network(device="cpu")
    results = [network.solve(words, search=search) for search in ("beam", "mcts", "constructions")]
    assert [(result.answer, result.method) for result in results] == [("5", "rules")] * 3


def test_auxiliary_lines_are_drawn_where_coordinates_fail(monkeypatch):
    monkeypatch.setattr(proofs, "prove_by_coordinates", lambda _: None)
    asked = problem(
        "Polygon A_1 B C D; Convex A_1 B C D; A_1B = 9; A_1D = 12; CD = 8; BC = 17; <DA_1B = 90; find [A_1BCD]"
    )
    assert formalgeo.solve(asked).constructions == ("Join(BD)",)
    result = hypergnet.Network(device="cpu").solve(asked, search="constructions")
    assert result.answer == "114" and result.constructions
    assert "Draw" in formalgeo.present(asked, result).markdown()
