import json
import subprocess
import sys

from tests.conftest import ROOT
from tests.support.olympiad import EULER, proof_of

# It lists the files that are opened, be they code or data.
_WATCHED = """
import json, sys
opened = []
sys.addaudithook(lambda event, details: opened.append(str(details[0])) if event == "open" else None)
from formalgeo.cli.check import main
status = main(sys.argv[1:])
print(json.dumps([status, opened, list(sys.modules)]))
"""


def test_checking_a_record_opens_no_code_or_data_of_the_closure(saved):
    files = saved(EULER, "euler.txt"), saved(proof_of(EULER).to_dict(), "record.json")
    done = subprocess.run([sys.executable, "-c", _WATCHED, *files], cwd=ROOT, capture_output=True, text=True)
    status, opened, modules = json.loads(done.stdout.splitlines()[-1])
    assert status == 0 and str(ROOT / "formalgeo" / "checker" / "olympiad" / "theorems.txt") in opened
    assert not [path for path in opened if path.startswith(str(ROOT / "formalgeo" / "olympiad"))]
    assert not [name for name in modules if name.startswith(("formalgeo.olympiad", "torch"))]


def test_the_closure_and_the_checker_state_their_theorems_in_files_of_their_own():
    closure, checker = (ROOT / "formalgeo" / folder / "theorems.txt" for folder in ("olympiad", "checker/olympiad"))
    assert not closure.samefile(checker) and closure.read_bytes() != checker.read_bytes()
