import pytest

from formalgeo import InputError
from formalgeo.language import limits
from hypergnet.training.exercises import families_in
from tests.support.runs import lines_of


def test_a_file_of_exercises_has_a_limit_of_its_own(tmp_path, monkeypatch):
    file = lines_of(tmp_path / "exercises.jsonl", *({"family": "one", "id": at} for at in range(8)))
    monkeypatch.setattr(limits, "COLLECTION_BYTES", 50)
    assert [[each["id"] for each in family] for family in families_in([file], 2)] == [[0, 4]]
    monkeypatch.setattr(limits, "EXERCISE_BYTES", 50)
    with pytest.raises(InputError, match="limit of 50 bytes"):
        families_in([file], 2)
