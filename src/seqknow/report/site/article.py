"""An executed notebook as one MyST document: its prose and outputs in order, with all but worked code folded away."""

import html
import re
from collections.abc import Mapping
from typing import Any

from seqknow.errors import InputError
from seqknow.report.executed_notebook import CODE_LINK, OPENING, WORKED, Cell, Notebook, exhibits
from seqknow.report.site.code_links import cell_links
from seqknow.report.site.highlight import remembered_lines

FENCE = "`" * 8
FOLD = '<details class="code"><summary>Code</summary>'
ONLY_THE_NOTICE = re.compile(r"(if .*:\s+)?page\.notice\(")  # a cell from which there is nothing to learn


def article(notebook: Notebook) -> str:
    parts: list[str] = []
    held: list[str] = []  # the code with which a notebook begins, which belongs under its first heading
    imported: dict[str, str] = {}
    for number, cell in enumerate(notebook["cells"]):
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            parts += [source, *held]
            held = []
        elif cell["cell_type"] == "code" and OPENING not in cell["metadata"].get("tags", ()):
            is_preamble = not cell["outputs"] and (held or "open_page(" in source)
            held += _code_cell(cell, _listing(source, imported), f"code-{number}")
            if parts and not is_preamble:
                parts += held
                held = []
    # Cells that follow each other and show nothing share one fold.
    return "\n\n".join(parts + held).replace(f"\n\n</details>\n\n{FOLD}", "")


def _listing(code: str, imported: dict[str, str]) -> str:
    links = {place: f"source:{name}" for place, name in cell_links(code, imported).items()}
    lines = "\n".join(remembered_lines(code, ".py", links))
    block = f'<div class="highlight-python"><div class="highlight"><pre>{lines}</pre></div></div>'
    return f"{FENCE}{{raw}} html\n{block}\n{FENCE}"


def _code_cell(cell: Cell, listing: str, anchor: str) -> list[str]:
    shown = [_output(output) for output in cell["outputs"]]
    if WORKED in cell["metadata"].get("tags", ()):
        return ['<div class="worked">', listing, *shown, "</div>"]
    if exhibits(cell):
        link = f'<a href="#{anchor}" class="to-code">Code</a>'
        shown = [output.replace(CODE_LINK, link) for output in shown]
        fold = f'<details class="code linked" id="{anchor}"><summary>Code</summary>'
        return [*shown, fold, listing, "</details>", "<!-- no later cell shares this fold -->"]
    if ONLY_THE_NOTICE.match("".join(cell["source"])):
        return shown
    return [*shown, FOLD, listing, "</details>"]


def _output(output: Mapping[str, Any]) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "text/markdown" in data:
        return "".join(data["text/markdown"])
    if set(data) != {"text/plain"}:
        raise InputError(f"A cell displays {', '.join(data)}. Use page.figure, page.table, page.say or print.")
    printed = html.escape("".join(data["text/plain"])).replace("`", "&#96;")
    return f"<pre>{printed}</pre>"
