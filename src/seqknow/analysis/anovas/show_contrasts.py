"""The sentences and tables of the contrasts that follow an ANOVA or a mixed model."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from seqknow.report import apa
from seqknow.report.labels import Labels
from seqknow.report.markup import text
from seqknow.report.page import Page

MOST_SENTENCES = 7


def show_contrasts(page: Page, contrasts: pd.DataFrame, data: str, name: str, caption: Callable[[str], str]) -> None:
    """`contrasts` are the rows of the analysis `name` in the table `data`. `caption` makes one from its subject."""
    if contrasts.empty:
        return
    labels = page.labels
    for number, (_, rows) in enumerate(contrasts.groupby(["factor", "by"], sort=False, dropna=False), start=1):
        factor = rows["factor"].iloc[0]
        by = rows["by"].iloc[0] if rows["by"].notna().all() else None
        rows = rows.drop_duplicates()
        if by:
            rows = labels.ordered(rows, {by: "level"})
        for column in "first", "second":
            rows = rows.assign(**{column: [labels.level(factor, level) for level in rows[column]]})
        table = apa.contrast_table(rows.loc[:, "first":].drop(columns="level", errors="ignore"))
        if len(rows) <= MOST_SENTENCES:
            written = rows.assign(difference=list(table["Difference"])).to_dict("records")
            page.say(" ".join(_in_words(row, len(rows) > 1, labels) for row in written))

        subject = f"contrasts of {text(labels.column(factor))}"
        if by:
            heading = text(labels.heading(by))
            if heading in table:  # it must differ from the other headings
                heading += " "
            table.insert(0, heading, [labels.level(by, level) for level in rows["level"]])
            subject += f" at each level of {text(labels.column(by))}"
        page.table(
            table,
            f"{data}-{number}-{name}",
            caption(subject),
            data=[data],
            note="Holm's correction is over all the rows of this table.",
            markdown_headings=True,
        )


def _in_words(row: Mapping[str, Any], is_corrected: bool, labels: Labels) -> str:
    opening = "The" if pd.isna(row["by"]) else f"For {text(labels.cell([row['by']], [row['level']]))}, the"
    factor = text(labels.column(row["factor"]))
    difference = f"{text(row['second'])} − {text(row['first'])} = {row['difference']}"
    test = apa.t_test({**row, "p": row["p_holm"]})
    if is_corrected:
        test += " (Holm)"
    return f"{opening} difference in {factor} ({difference}) was {apa.significance(row['p_holm'])}, {test}."
