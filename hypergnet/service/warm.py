"""Importing this loads all that a worker needs. Workers are forked from a process that has done so."""

import gc
from contextlib import suppress

from formalgeo import InputError
from formalgeo.readers.illustrated import load_picture_reader

from . import messages as m
from .desk import desk

_WORDS = "In triangle ABC, AB = 6, AC = 8 and ∠A = 90°. Find BC."
_SKETCH = {"points": {"A": [0, 0], "B": [3, 0], "C": [0, 4]}, "segments": ["AB", "BC", "CA"]}
_answer = desk(lambda _: None)
_answer(m.Solve(text=_WORDS, layout="textbook", timeout=60))
_answer(m.Solve(text=_WORDS, sketch=_SKETCH, layout="textbook", timeout=60))
_answer(m.Solve(text="In triangle ABC, AB = AC. Prove that ∠B = ∠C.", timeout=60))
_answer(m.Mark(text=_WORDS, solution="BC = 10", page=True, timeout=60))
_answer(m.Read(text=_WORDS, timeout=60))
with suppress(InputError):  # its extra may not be installed
    load_picture_reader()
gc.freeze()  # collecting would write to the pages that the workers share
