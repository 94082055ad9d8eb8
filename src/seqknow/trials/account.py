"""The account of a reading: what became of every row of every file, and which files each person's rows came from."""

from pathlib import Path

import numpy as np
import pandas as pd

from seqknow.files import path_from
from seqknow.trials.source_table import Table

# Each column of the account that counts rows that were not used, and what those rows are.
CAUSES = {
    "title": "above the header",
    "empty": "empty",
    "repeated_header": "a repeated header",
    "note": "a note, such as END OF FILE",
    "where": "left out by `where`",
    "duplicate": "a duplicate of another row",
    "no_trials": "about a participant who has no trials",
}


def file_account(kind: str, table: Table, folder: Path) -> pd.DataFrame:
    """A row for each file of `table`, whose remaining rows are those that were used."""
    used = table.rows_per_file()
    unused = {cause: table.unused.get(cause, np.zeros_like(used)) for cause in CAUSES}
    described = {
        "table": [kind for _ in table.files],
        "file": _names(table, folder),
        "format": [file.format for file in table.files],
        "encoding": [file.encoding for file in table.files],
        "sheet": [file.sheet for file in table.files],
    }
    return pd.DataFrame(described, dtype=str).assign(rows_read=used + sum(unused.values()), rows_used=used, **unused)


def subject_files(kind: str, table: Table, subjects: pd.Categorical, folder: Path) -> pd.DataFrame:
    """A row for each subject and file that gave them rows. `subjects` has one for each row of `table`."""
    rows = pd.DataFrame({"subject": subjects, "file": table.file})
    counts = rows.groupby(["subject", "file"]).size().reset_index(name="rows")
    return pd.DataFrame(
        {
            "subject": counts["subject"].astype(str),
            "table": kind,
            "file": pd.Index(_names(table, folder), dtype=str).take(counts["file"]),
            "rows": counts["rows"],
        }
    )


def _names(table: Table, folder: Path) -> list[str]:
    """The files' names from the config's folder."""
    return [path_from(folder, path).as_posix() for path in table.paths]
