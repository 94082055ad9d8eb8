"""A data frame as an HTML table. Cells are text unless the author says that they are Markdown."""

import html
import re
from collections.abc import Callable, Collection, Hashable, Mapping
from itertools import groupby
from typing import Any

import pandas as pd

from seqknow.report.markup import inline_html, text

Heading = str | tuple[str, str]  # a column's heading, or a spanner and the heading under it
Format = str | Callable[[Any], str]
EMPTY = "—"
NUMBER = re.compile(rf"(&[lg]t; )?[−+]?[\d,.]*\d%?|{EMPTY}|")  # one that is written out already
LONG = 36  # characters, past which a column's cells may wrap


def table_html(
    frame: pd.DataFrame,
    columns: Mapping[Hashable, Heading] | None = None,
    formats: Mapping[Hashable, Format] | None = None,
    markdown: Collection[Hashable] = (),
    filters: Collection[Hashable] | None = None,
    anchors: Hashable | None = None,
    markdown_headings: bool = False,
) -> str:
    """`docs/notebooks.md` describes the arguments."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    headings = columns or {name: _own_heading(name, str if markdown_headings else text) for name in frame.columns}
    formats = formats or {}
    if unknown := [name for name in (*headings, *formats, *markdown, *(filters or ())) if name not in frame.columns]:
        raise KeyError(f"The table has no column {unknown[0]!r}; it has {list(frame.columns)}.")

    cells, attributes = [], []
    for name in headings:
        column = frame[name]
        written = [_cell(value, formats.get(name), name in markdown) for value in column.tolist()]
        numeric = pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)
        numeric |= all(NUMBER.fullmatch(cell) for cell in written)
        long = not numeric and any(len(str(value)) > LONG for value in column.tolist())
        kind = ' class="number"' if numeric else ' class="long"' if long else ""
        cells.append([f"<td{kind}>{cell}</td>" for cell in written])
        attributes.append(kind + " data-filter" * (name in (filters or ())))

    ids = [""] * len(frame) if anchors is None else [f' id="{html.escape(str(name))}"' for name in frame[anchors]]
    body = "\n".join(f"<tr{anchor}>{''.join(row)}</tr>" for anchor, *row in zip(ids, *cells, strict=True))
    head = _head(list(headings.values()), attributes)
    kind = "" if filters is None else ' class="filterable"'
    return f'<div class="scroll"><table{kind}>\n<thead>{head}</thead>\n<tbody>{body}</tbody></table></div>'


def _own_heading(name: Hashable, write: Callable[[object], str]) -> Heading:
    if isinstance(name, tuple):
        return (write(name[0]), write(", ".join(map(str, name[1:])))) if name[-1] != "" else write(name[0])
    return write(name)


def _head(headings: list[Heading], attributes: list[str]) -> str:
    pairs = [heading if isinstance(heading, tuple) else ("", heading) for heading in headings]
    spanners = "".join(
        f'<th colspan="{len(list(under))}" class="{"spanner" if spanner else "gap"}">{inline_html(spanner)}</th>'
        for spanner, under in groupby(spanner for spanner, _ in pairs)
    )
    row = "".join(f'<th scope="col"{a}>{inline_html(p[1])}</th>' for p, a in zip(pairs, attributes, strict=True))
    return f"<tr>{spanners}</tr><tr>{row}</tr>" if any(spanner for spanner, _ in pairs) else f"<tr>{row}</tr>"


def _cell(value: Any, form: Format | None, is_markdown: bool) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return EMPTY
    if callable(form):
        return inline_html(form(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return format(value, form or ("z.2f" if isinstance(value, float) else "")).replace("-", "−")
    if is_markdown:
        return inline_html(str(value))
    # Citations and cross-references are written out later, over the whole page.
    return html.escape(" ".join(str(value).split())).replace("`", "&#96;").replace("[", "&#91;")
