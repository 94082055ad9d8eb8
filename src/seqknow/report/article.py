"""An executed notebook as one MyST document: its prose and outputs in order, with the code folded away."""

import html
import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from seqknow.errors import InputError
from seqknow.report.outputs import CODE_LINK, EXHIBIT, OPENING, WORKED

FENCE = "`" * 8


def article(notebook: Mapping[str, Any]) -> str:
    """`notebook` is the JSON of an .ipynb file, in which any text may be a list of lines."""
    parts: list[str] = []
    early: list[str] = []  # code that ran before the title, which must come first
    for number, cell in enumerate(notebook["cells"]):
        if cell["cell_type"] == "markdown":
            parts += ["".join(cell["source"]), *early]
            early = []
        elif cell["cell_type"] == "code" and OPENING not in cell["metadata"].get("tags", ()):
            (parts if parts else early).extend(_code_cell(cell, f"code-{number}"))
    # Cells that follow each other and show nothing share one fold.
    return "\n\n".join(parts + early).replace(f"\n\n</details>\n\n{_fold()}", "")


def seal(notebook: Mapping[str, Any]) -> str:
    """A digest of what a page would show, by which the site knows a notebook that was changed after its build."""
    return sha256(json.dumps([_content(cell) for cell in notebook["cells"]]).encode()).hexdigest()[:16]


def _content(cell: Mapping[str, Any]) -> list[str]:
    shown = (out.get("data", {}).get("text/markdown", out.get("text", "")) for out in cell.get("outputs", ()))
    return ["".join(lines) for lines in (cell["source"], *shown)]


def _fold(kind: str = "", anchor: str = "") -> str:
    return f'<details class="code{kind}"{anchor}><summary>Code</summary>'


def _code_cell(cell: Mapping[str, Any], anchor: str) -> list[str]:
    listing = f"{FENCE}python\n{''.join(cell['source'])}\n{FENCE}"
    if WORKED in cell["metadata"].get("tags", ()):
        shown = [_output(output).replace(CODE_LINK, "") for output in cell["outputs"]]
        return ['<div class="worked">', listing, *shown, "</div>"]
    code = f"{listing}\n\n</details>"
    link = f'<a href="#{anchor}" class="to-code">Code</a>'
    shown = [_output(output).replace(CODE_LINK, link) for output in cell["outputs"]]
    if any(EXHIBIT in output.get("metadata", ()) for output in cell["outputs"]):
        return [*shown, _fold(" linked", f' id="{anchor}"'), code, "<!-- end -->"]
    if "".join(cell["source"]).startswith("page.notice("):  # nothing to learn from it
        return shown
    return [*shown, _fold(), code]


def _output(output: Mapping[str, Any]) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "text/markdown" in data:
        return "".join(data["text/markdown"])
    if set(data) != {"text/plain"}:
        raise InputError(f"A cell displays {', '.join(data)}. Use page.figure, page.table, page.say or print.")
    return f"<pre>{html.escape(''.join(data['text/plain'])).replace('`', '&#96;')}</pre>"
