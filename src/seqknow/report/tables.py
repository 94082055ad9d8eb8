"""A data frame as an HTML table. Cells are text unless the author says that they are Markdown."""

import html
import re
from collections.abc import Callable, Collection, Hashable, Mapping
from itertools import groupby
from typing import Any

import pandas as pd

from seqknow.report.markup import inline_html, slug, text
from seqknow.trials.schema import no_such_column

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
    """`Page.table` describes the arguments."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    headings = columns or {name: _heading_of(name, markdown_headings) for name in frame.columns}
    formats = formats or {}
    for name in (*headings, *formats, *markdown, *(filters or ())):
        if name not in frame.columns:
            raise KeyError(no_such_column(name, frame.columns, "The table"))

    cells_by_column = []
    heading_attributes = []
    unseen = {name: text(name).capitalize() for name in filters or () if name not in headings}  # only to filter by
    for name in (*headings, *unseen):
        cells = [_cell(value, formats.get(name), name in markdown) for value in frame[name].tolist()]
        kind = " hidden" if name in unseen else _column_class(frame[name], cells)
        cells_by_column.append([f"<td{kind}>{cell}</td>" for cell in cells])
        heading_attributes.append(
            f'{kind} data-filter="{slug(str(name).lower())}"' if name in (filters or ()) else kind
        )

    rows = []
    for place, row in enumerate(zip(*cells_by_column, strict=True)):
        anchor = "" if anchors is None else f' id="{html.escape(str(frame[anchors].iloc[place]))}"'
        rows.append(f"<tr{anchor}>{''.join(row)}</tr>")
    body = "\n".join(rows)
    head = _head([*headings.values(), *unseen.values()], heading_attributes)
    kind = "" if filters is None else ' class="filterable"'
    return f'<div class="scroll"><table{kind}>\n<thead>{head}</thead>\n<tbody>{body}</tbody></table></div>'


def _column_class(column: pd.Series, cells: list[str]) -> str:
    """Numbers are aligned on the right, and only long text may wrap."""
    is_numeric = pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)
    if is_numeric or all(NUMBER.fullmatch(cell) for cell in cells):
        return ' class="number"'
    if any(len(str(value)) > LONG for value in column.tolist()):
        return ' class="long"'
    return ""


def _heading_of(name: Hashable, is_markdown: bool) -> Heading:
    """The heading of a column that was given none. The first level of a tuple is its spanner."""
    write: Callable[[object], str] = str if is_markdown else text
    if not isinstance(name, tuple):
        return write(name)
    if name[-1] == "":
        return write(name[0])
    return write(name[0]), write(", ".join(str(level) for level in name[1:]))


def _head(headings: list[Heading], attributes: list[str]) -> str:
    spanners = []
    row = ""
    for heading, attribute in zip(headings, attributes, strict=True):
        spanner, words = heading if isinstance(heading, tuple) else ("", heading)
        if not attribute.startswith(" hidden"):
            spanners.append(spanner)
        row += f'<th scope="col"{attribute}>{inline_html(words)}</th>'
    if not any(spanners):
        return f"<tr>{row}</tr>"
    above = ""
    for spanner, columns in groupby(spanners):
        kind = "spanner" if spanner else "gap"
        above += f'<th colspan="{len(list(columns))}" class="{kind}">{inline_html(spanner)}</th>'
    return f"<tr>{above}</tr><tr>{row}</tr>"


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
