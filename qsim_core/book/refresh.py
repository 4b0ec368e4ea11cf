"""Runs the source notebooks and stores their text outputs, for nbval to compare."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from .editions import notebooks_in

KEPT = ("text/plain", "text/html")


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = {kind: output.data[kind] for kind in KEPT if kind in output.data}
                output.metadata = {}
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for given in map(Path, sys.argv[1:]):
        for found in notebooks_in(given) if given.is_dir() else [given]:
            print(f"Running {found}")
            refresh(found)
