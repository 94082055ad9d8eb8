"""What an executed notebook holds: the marks by which a page, the job that runs it and the site know each other."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from seqknow.errors import InputError

BUILDING = "SEQKNOW_BUILDING"  # in the kernel's environment during a build, and not in JupyterLab
RECORDS = "pages"  # the folder of the results that holds each page's record, from which a notebook opens its page
EXHIBIT = "exhibit"  # the metadata of an output that is a figure or a table: its anchor, label, stem and caption
FORMATS = ("svg", "pdf")  # of a figure's files
CODE_LINK = "<!--code-->"  # where the site puts the link to an exhibit's code
WORKED = "worked"  # the tag of a code cell that the page shows open
OPENING = "parameters"  # the tag of the cell that the build puts first, which the site leaves out

Notebook = Mapping[str, Any]  # the JSON of an .ipynb file, in which any text may be a list of lines
Cell = Mapping[str, Any]


def exhibits(cell: Cell) -> list[dict[str, Any]]:
    """The anchor and label of each figure and table that a cell shows, and a figure's caption and its files' stem."""
    marks = [output.get("metadata", {}) for output in cell.get("outputs", ())]
    return [mark[EXHIBIT] for mark in marks if EXHIBIT in mark]


def seal(notebook: Notebook) -> str:
    """A digest of what a page would show, by which the site knows a notebook that was changed after its build."""
    return sha256(json.dumps([_content(cell) for cell in notebook["cells"]]).encode()).hexdigest()[:16]


def read_sealed(path: Path) -> Notebook:
    notebook = json.loads(path.read_text("utf-8"))
    if notebook["metadata"].get("seal") != seal(notebook):
        raise InputError(f"{path} was changed after it was built. Rename or delete it, and run the build again.")
    return notebook


def _content(cell: Cell) -> list[str]:
    content = ["".join(cell["source"])]
    for output in cell.get("outputs", ()):
        printed = output.get("text", "")
        content.append("".join(output.get("data", {}).get("text/markdown", printed)))
    return content
