"""Programs that some tests need."""

import shutil
import subprocess

import pytest

_HAS_TIKZ = shutil.which("kpsewhich") and not subprocess.run(["kpsewhich", "tikz.sty"], capture_output=True).returncode
needs_latex = pytest.mark.skipif(not (shutil.which("pdflatex") and _HAS_TIKZ), reason="pdflatex or TikZ is missing")
