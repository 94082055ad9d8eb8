"""Excel's and LibreOffice's workbooks."""

import io
from collections.abc import Collection

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, CellError

from seqknow.errors import InputError
from seqknow.symbols import label
from seqknow.trials.formats.sheet import (
    HEADER_ROWS,
    Sheet,
    best_sheet,
    check_size,
    check_titles,
    choose_sheet,
    empty_sheet,
    find_header,
    position_name,
    text_table,
    under_one_header,
)
from seqknow.trials.settings import TableSettings


def read_workbook(content: bytes, settings: TableSettings, wanted: Collection[str]) -> Sheet:
    sheets = _filled_sheets(content, settings)
    if not sheets:
        return empty_sheet()
    top = HEADER_ROWS + (settings.header_row or 0)
    headers = {name: find_header(rows[:top], settings, wanted) for name, rows in sheets.items()}
    name = best_sheet({name: header.known_names for name, header in headers.items()})
    rows = sheets[name]
    header = headers[name]
    check_titles(rows, header, settings)
    names = rows[header.row - 1] if header.row else [position_name(place + 1) for place in range(len(rows[0]))]
    numbers = np.arange(header.row + 1, len(rows) + 1)
    cells = under_one_header(text_table(names, rows[header.row :]), numbers)
    return Sheet(cells, numbers, "workbook", name=name, title_rows=max(header.row - 1, 0), has_header=header.row > 0)


def _filled_sheets(content: bytes, settings: TableSettings) -> dict[str, list[list[str]]]:
    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in choose_sheet(book.sheet_names, settings):
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            check_size(sheet.total_height, sheet.total_width)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            if rows:
                sheets[name] = [list(map(_text, row)) for row in rows]
    except CalamineError as error:
        raise InputError(f"This is not a readable workbook ({error}). If it is text, name it .csv.") from None
    return sheets


def _text(cell: object) -> str:
    """An error, such as #REF!, reads as it would in the same sheet saved as text."""
    return cell.value if isinstance(cell, CellError) else label(cell)
