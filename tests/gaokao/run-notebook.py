"""Validates a notebook, runs it in its own folder, and prints the outputs of its last cell as JSON."""
import json
import pathlib
import sys

import nbclient
import nbformat

path = pathlib.Path(sys.argv[1])
notebook = nbformat.read(path, as_version=nbformat.NO_CONVERT)
nbformat.validate(notebook)
nbclient.NotebookClient(notebook, timeout=100, resources={"metadata": {"path": str(path.parent)}}).execute()
json.dump(notebook.cells[-1].outputs, sys.stdout)
