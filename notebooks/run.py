"""Run the notebooks and save them with their outputs: `python notebooks/run.py [NOTEBOOK...]`."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).parent

if __name__ == "__main__":
    for file in list(map(Path, sys.argv[1:])) or sorted(FOLDER.glob("*.ipynb")):
        notebook = nbformat.read(file, as_version=4)
        NotebookClient(notebook, timeout=400, record_timing=False, resources={"metadata": {"path": FOLDER}}).execute()
        for cell in notebook.cells:
            if "outputs" in cell:  # warnings name this machine's paths
                cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        nbformat.write(notebook, file)
        print(f"{file.name}: {file.stat().st_size // 1000} kB")
