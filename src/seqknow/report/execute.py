"""Run a MyST notebook, and write the values of its `{eval}` roles into its prose while the kernel lives."""

import ast
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import nbformat
from jupytext.myst import myst_to_notebook
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from seqknow.errors import InputError
from seqknow.files import writing
from seqknow.progress import counted
from seqknow.report.executed_notebook import FORMATS, OPENING, RECORDS, exhibits, seal
from seqknow.report.kernel import KERNEL, evaluate, run_last_cell, start_kernel
from seqknow.report.markup import heading_levels

EVAL = re.compile(r"\{eval\}`([^`]+)`")
ANCHOR = re.compile(r"^\(([\w.-]+)\)=[ \t]*$", re.MULTILINE)
REFERENCE = re.compile(r"\[\]\(#([\w.-]+)\)")


def execute_notebook(sources: Sequence[Path], target: Path, results: Path, page: Mapping[str, Any]) -> list[Path]:
    """Execute the notebooks `sources`, in order and in one kernel, into `target`, a file in `results`/notebooks.

    `page` holds the fields of the `Page`: name, scope, tables (paths), settings and origins.
    Returns the other files that were written: the page's record and its figures.
    """
    written = {source: myst_to_notebook(source.read_text("utf-8"), add_source_map=True) for source in sources}
    names = [_notebook_name(source) for source in sources]
    record = _write_record({**page, "sources": names}, results)
    short_title = written[sources[0]].metadata.get("short_title", "")
    notebook = new_notebook(metadata={"kernelspec": KERNEL, "short_title": short_title, "sources": names})
    target.parent.mkdir(parents=True, exist_ok=True)
    with start_kernel(notebook, target.parent) as client:
        _run(client, _opening(record, target, written[sources[0]]))
        for source in counted(sources):
            _run_notebook(client, written[source], source)
    _cross_refer(notebook, sources[0])
    notebook.metadata["seal"] = seal(notebook)
    figures = _remove_old_figures(notebook, results / "figures" / f".{target.stem}.json")
    with writing(target) as path:
        path.write_text(nbformat.writes(notebook) + "\n", "utf-8")
    return [record, *figures]


def _write_record(page: Mapping[str, Any], results: Path) -> Path:
    """Save what `open_page` needs. The paths are relative, so the notebooks still run when the results are moved."""
    tables = sorted({Path(os.path.relpath(path, results)).as_posix() for path in page.get("tables", ())})
    fields = {**page, "tables": tables}
    record = results / RECORDS / f"{page['name']}.json"
    with writing(record) as path:
        path.write_text(json.dumps(fields, indent=1) + "\n", "utf-8")
    return record


def _notebook_name(source: Path) -> str:
    """A notebook's path under the folder `notebooks`, without its suffix."""
    folder = next((parent for parent in source.parents if parent.name == "notebooks"), source.parent)
    return source.relative_to(folder).with_suffix("").as_posix()


def _opening(record: Path, target: Path, first: NotebookNode) -> NotebookNode:
    """The first cell, which says what page this is. A notebook that does not open its page finds it open."""
    pin = f"pin_page({Path(os.path.relpath(record, target.parent)).as_posix()!r})"
    code = f"from seqknow.report.page import pin_page\n\n{pin};"
    if not any("open_page(" in cell.source for cell in first.cells if cell.cell_type == "code"):
        code = (
            "from seqknow.report.markup import beside, figure_text, text\n"
            f"from seqknow.report.page import pin_page\n\npage = {pin}"
        )
    return new_code_cell(code, metadata={"tags": [OPENING], "jupyter": {"source_hidden": True}})


def _run_notebook(client: NotebookClient, written: NotebookNode, source: Path) -> None:
    """Run the cells whose conditions hold. A section that is left out ends with its file at the latest."""
    skipped_level = 0  # of the heading whose section is being left out
    for cell in counted(list(_sections(written))):
        line = cell.metadata.pop("line")
        level = cell.metadata.pop("level", 0)
        if skipped_level and (level == 0 or level > skipped_level):
            continue
        try:
            skipped_level = 0 if _holds(client, cell.metadata.pop("section_when", True)) else level
            if not skipped_level and _holds(client, cell.metadata.pop("when", True)):
                _run(client, cell)
        except InputError as error:
            raise InputError(f"{source}, in the cell at line {line}:\n{error}") from None


def _sections(notebook: NotebookNode) -> Iterator[NotebookNode]:
    """The cells with their line numbers, and prose cut before each heading, whose level is noted."""
    for cell, line in zip(notebook.cells, notebook.metadata["source_map"], strict=True):
        if cell.cell_type != "markdown":
            cell.metadata["line"] = line
            yield cell
            continue
        lines = cell.source.split("\n")
        levels = {}
        for start, level in heading_levels(cell.source).items():
            while start and (ANCHOR.match(lines[start - 1]) or not lines[start - 1].strip()):
                start -= 1  # a heading takes the anchors above it along
            levels[start] = level
        if "section_when" in cell.metadata and 0 not in levels:
            raise InputError(f"The cell at line {line} has section_when, so it must begin with a heading.")
        for start, end in pairwise(sorted({0, *levels, len(lines)})):
            metadata = {**cell.metadata, "line": line + start, "level": levels.get(start, 0)}
            yield new_markdown_cell("\n".join(lines[start:end]).strip(), metadata=metadata)
            cell.metadata.pop("section_when", None)


def _run(client: NotebookClient, cell: NotebookNode) -> None:
    cell.id = f"cell-{len(client.nb.cells)}"
    client.nb.cells.append(cell)
    if cell.cell_type == "code":
        run_last_cell(client)
    else:
        cell.source = _prose(client, cell.source)


def _prose(client: NotebookClient, markdown: str) -> str:
    expressions = {role: _formatted(role) for role in EVAL.findall(markdown)}
    values = evaluate(client, expressions) if expressions else {}
    return EVAL.sub(lambda role: values[role[1]], ANCHOR.sub(r'<div id="\1"></div>\n', markdown))


def _formatted(role: str) -> str:
    """Code for the text of `expression`, or of `expression:format`."""
    try:
        ast.parse(f"({role})")
    except SyntaxError:
        expression, colon, form = role.rpartition(":")
        if colon:
            return f"format(({expression}), {form!r}).replace('-', '−')"
    return f"format(({role}))"


def _holds(client: NotebookClient, condition: object) -> bool:
    if isinstance(condition, bool):
        return condition
    return evaluate(client, {str(condition): f"bool(({condition}))"})[str(condition)]


def _cross_refer(notebook: NotebookNode, source: Path) -> None:
    """Give each empty link to a figure or table its label, now that all have their numbers."""
    labels: dict[str, str] = {}
    for exhibit in _exhibits(notebook):
        if exhibit.anchor in labels:
            raise InputError(f"{source}: two figures or tables are named {exhibit.anchor!r}.")
        labels[exhibit.anchor] = exhibit.label

    def link(match: re.Match[str]) -> str:
        if match[1] not in labels:
            raise InputError(f"{source}: {match[0]} names no figure or table that the page shows.")
        return f"[{labels[match[1]].replace(' ', '&nbsp;')}](#{match[1]})"

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = REFERENCE.sub(link, cell.source)
        for output in cell.get("outputs", ()):
            if "text/markdown" in output.get("data", ()):
                output.data["text/markdown"] = REFERENCE.sub(link, output.data["text/markdown"])


def _remove_old_figures(notebook: NotebookNode, manifest: Path) -> list[Path]:
    """Delete the figures that this page saved last time and no longer shows, and return those that it shows."""
    stems = [exhibit.stem for exhibit in _exhibits(notebook) if exhibit.stem]
    saved = [f"{stem}.{form}" for stem in stems for form in FORMATS]
    saved_before = json.loads(manifest.read_text("utf-8")) if manifest.is_file() else []
    for name in set(saved_before) - set(saved):
        manifest.with_name(name).unlink(missing_ok=True)
    with writing(manifest) as path:
        path.write_text(json.dumps(saved), "utf-8")
    return [manifest.with_name(name) for name in saved]


def _exhibits(notebook: NotebookNode) -> list[Any]:
    return [exhibit for cell in notebook.cells for exhibit in exhibits(cell)]
