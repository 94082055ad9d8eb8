"""The table of an ANOVA's tests, on any page."""

from collections.abc import Callable, Hashable, Mapping, Sequence

import pandas as pd

from seqknow.report import apa
from seqknow.report.page import Page
from seqknow.report.tables import Heading

SIDE_BY_SIDE = ["*F*", "*df*₁", "*df*₂", "*p*"]  # all that there is room for


def show_anova_table(
    page: Page,
    tests: pd.DataFrame | Mapping[str, pd.DataFrame],
    name: str,
    caption: str,
    *,
    data: Sequence[str],
    effect_name: Callable[[str], str] | None = None,
    correction: apa.Correction = None,
    effect_size: apa.Effect = "partial",
    before: Mapping[Heading, Sequence[str | None]] | None = None,
    after: Mapping[Heading, Sequence[str | None]] | None = None,
    note: str = "",
) -> None:
    """Show a numbered table of F tests, in APA style.

    Args:
        page, name, caption, data, note: As for `Page.table`.
        tests: Rows of `univariate` or `multivariate`. Or several forms of the same tests, in the same order, by the
            spanners under which they are to stand side by side.
        effect_name: Gives the plain text for a term such as `group:block`. By default that is "group × block".
        correction, effect_size: As for `apa.f_test`.
        before, after: Further columns of Markdown, by their headings, such as each row's analysis or published value.
    """
    forms = {"": tests} if isinstance(tests, pd.DataFrame) else tests
    columns: dict[Heading, Sequence[str | None]] = dict(before or {})
    for spanner, rows in forms.items():
        table = apa.anova_table(rows, correction, effect_size)
        if effect_name:
            table["Effect"] = [effect_name(term) for term in rows["term"]]
        if spanner:
            columns["Effect"] = list(table["Effect"])
            columns |= {(spanner, heading): list(table[heading]) for heading in SIDE_BY_SIDE}
        else:
            columns |= {heading: list(table[heading]) for heading in table}
    columns |= after or {}

    # A frame's own columns cannot be a mix of words and pairs, so they are numbered.
    headings: dict[Hashable, Heading] = dict(enumerate(columns))
    added = {*(before or {}), *(after or {})}
    markdown = [number for number, heading in headings.items() if heading in added]
    frame = pd.DataFrame({number: list(values) for number, values in enumerate(columns.values())})
    page.table(frame, name, caption, data=data, note=note, columns=headings, markdown=markdown)
