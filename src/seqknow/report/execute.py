"""Run a MyST notebook, and write the values of its `{eval}` roles into its prose while the kernel lives."""

import ast
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from pprint import pformat
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupytext.myst import myst_to_notebook
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from seqknow.errors import InputError
from seqknow.files import writing
from seqknow.report.article import seal
from seqknow.report.markup import heading_levels
from seqknow.report.outputs import BUILDING, EXHIBIT, FORMATS, OPENING

EVAL = re.compile(r"\{eval\}`([^`]+)`")
ANCHOR = re.compile(r"^\(([\w.-]+)\)=[ \t]*$", re.MULTILINE)
REFERENCE = re.compile(r"\[\]\(#([\w.-]+)\)")
COLOUR = re.compile(r"\x1b\[[\d;]*m")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def execute_notebook(source: Path, target: Path, results: Path, page: Mapping[str, Any]) -> None:
    """Execute `source` into `target`, a file in `results`/notebooks.

    `page` holds the fields of the notebook's `Page`: name, scope, tables (paths) and settings.
    """
    written = myst_to_notebook(source.read_text("utf-8"), add_source_map=True)
    cells = [_opening(page, results, target), *_sections(written)]
    notebook = new_notebook(metadata={"kernelspec": KERNEL, "short_title": written.metadata.get("short_title", "")})
    target.parent.mkdir(parents=True, exist_ok=True)
    with _kernel(notebook, target.parent) as client:
        skipping = 0  # the level of the heading whose section is being left out
        for cell in cells:
            line, level = cell.metadata.pop("line"), cell.metadata.pop("level", 0)
            if skipping and not 0 < level <= skipping:
                continue
            try:
                skipping = 0 if _holds(client, cell.metadata.pop("section_when", True)) else level
                if not skipping and _holds(client, cell.metadata.pop("when", True)):
                    _run(client, cell)
            except InputError as error:
                raise InputError(f"{source}, in the cell at line {line}:\n{error}") from None
    _cross_refer(notebook, source)
    notebook.metadata["seal"] = seal(notebook)
    _remove_old_figures(notebook, results / "figures" / f".{target.stem}.json")
    with writing(target) as path:
        path.write_text(nbformat.writes(notebook) + "\n", "utf-8")


def _opening(page: Mapping[str, Any], results: Path, target: Path) -> NotebookNode:
    """The first cell. Its paths are relative, so the notebook still runs when the results are moved."""
    tables = sorted({Path(os.path.relpath(path, results)).as_posix() for path in page.get("tables", ())})
    fields = {**page, "tables": tables, "results": Path(os.path.relpath(results, target.parent)).as_posix()}
    code = (
        "from seqknow.report.markup import beside, figure_text, text\n"
        "from seqknow.report.page import Page\n\n"
        f"page = Page(**{pformat(fields, width=110, compact=True, sort_dicts=False)})"
    )
    return new_code_cell(code, metadata={"line": 1, "tags": [OPENING], "jupyter": {"source_hidden": True}})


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
        starts = sorted({0, *levels})
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            metadata = {**cell.metadata, "line": line + start, "level": levels.get(start, 0)}
            yield new_markdown_cell("\n".join(lines[start:end]).strip(), metadata=metadata)
            cell.metadata.pop("section_when", None)


@contextmanager
def _kernel(notebook: NotebookNode, folder: Path) -> Iterator[NotebookClient]:
    """A kernel of this interpreter, which none of the user's kernels, profiles or rc files reach."""
    with TemporaryDirectory() as private:
        manager = AsyncKernelManager(
            kernel_name=KERNEL["name"],
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(Path(private, "kernel.json")),
        )
        if os.name == "posix":  # kernels that start side by side would clash over ports
            manager.transport, manager.ip = "ipc", str(Path(private, "ipc"))
        Path(private, "matplotlibrc").touch()
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONSTARTUP"} | {
            **dict.fromkeys(["IPYTHONDIR", "MATPLOTLIBRC"], private),
            "MPLBACKEND": "agg",
            "PYTHONHASHSEED": "0",
            BUILDING: "1",
        }
        client = NotebookClient(
            notebook,
            km=manager,
            record_timing=False,
            coalesce_streams=True,
            shutdown_kernel="immediate",
            startup_timeout=600,
            extra_arguments=["--HistoryManager.enabled=False", "--InteractiveShell.xmode=Plain"],
        )
        client.reset_execution_trackers()
        with client.setup_kernel(cwd=str(folder), env=environment, cleanup_kc=True):
            yield client


def _run(client: NotebookClient, cell: NotebookNode) -> None:
    cell.id = f"cell-{len(client.nb.cells)}"
    client.nb.cells.append(cell)
    if cell.cell_type != "code":
        cell.source = _prose(client, cell.source)
        return
    try:
        client.execute_cell(cell, len(client.nb.cells) - 1)
    except CellExecutionError:
        lines = COLOUR.sub("", "\n".join(cell.outputs[-1].traceback)).splitlines()
        lines = [line for line in lines if line.strip()][1:]
        raise InputError("\n".join(lines if len(lines) <= 12 else [*lines[:4], "  ...", *lines[-8:]])) from None
    except DeadKernelError:
        raise InputError("The kernel died. It may have run out of memory.") from None
    # Warnings name this machine's paths and a stray last value may be an address: neither belongs on the page.
    sys.stderr.writelines(output.text for output in cell.outputs if output.get("name") == "stderr")
    cell.outputs = [out for out in cell.outputs if out.output_type == "display_data" or out.get("name") == "stdout"]


def _prose(client: NotebookClient, markdown: str) -> str:
    expressions = {role: _formatted(role) for role in EVAL.findall(markdown)}
    values = _evaluate(client, expressions) if expressions else {}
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
    return _evaluate(client, {str(condition): f"bool(({condition}))"})[str(condition)]


def _evaluate(client: NotebookClient, expressions: dict[str, str]) -> dict[str, Any]:
    assert client.kc is not None
    reply = client.wait_for_reply(client.kc.execute("", silent=True, user_expressions=expressions))
    assert reply is not None
    values = reply["content"]["user_expressions"]
    for written, value in values.items():
        if value["status"] != "ok":
            raise InputError(f"`{written}`: {value['ename']}: {value['evalue']}")
    return {written: ast.literal_eval(value["data"]["text/plain"]) for written, value in values.items()}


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


def _remove_old_figures(notebook: NotebookNode, manifest: Path) -> None:
    """Delete the figures that this page saved last time and no longer shows."""
    saved = [f"{exhibit.stem}.{form}" for exhibit in _exhibits(notebook) if exhibit.stem for form in FORMATS]
    for name in set(json.loads(manifest.read_text("utf-8")) if manifest.is_file() else ()) - set(saved):
        manifest.with_name(name).unlink(missing_ok=True)
    with writing(manifest) as path:
        path.write_text(json.dumps(saved), "utf-8")


def _exhibits(notebook: NotebookNode) -> list[NotebookNode]:
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return [output.metadata[EXHIBIT] for output in outputs if EXHIBIT in output.get("metadata", ())]
