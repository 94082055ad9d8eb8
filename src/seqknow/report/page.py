"""What a notebook writes with. `docs/notebooks.md` is its manual."""

import html
import json
import math
import os
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from textwrap import dedent
from typing import Any

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from seqknow.errors import InputError, listing, suggestion
from seqknow.files import writing
from seqknow.report import style
from seqknow.report.executed_notebook import BUILDING, CODE_LINK, EXHIBIT, FORMATS, RECORDS
from seqknow.report.figure_files import render
from seqknow.report.labels import Labels
from seqknow.report.markup import plain_text, slug
from seqknow.report.origins import Origin, origins_html
from seqknow.report.tables import table_html
from seqknow.tables import load_table

PIXELS_PER_INCH = 116  # sets a figure's 8-point labels a little smaller than the prose
NOTICE = """The participants on this page are simulated. They can show that a method works and what a design can
detect. They can neither confirm nor refute a finding about people."""


@dataclass
class Page:
    """A page's results and settings, and its numbered figures and tables. A notebook gets it from `open_page`.

    >>> page = Page("practice", scope="study", tables=["data/study_means.parquet"])
    >>> page.names, page.has("means"), page.has("generation")
    (['study_means'], True, False)
    """

    name: str
    scope: str = ""  # the prefix of its tables' names, which may be left off
    tables: Sequence[str] = ()  # the files that it may read, relative to `results`
    settings: Mapping[str, Any] = field(default_factory=dict)
    results: str | Path = ".."
    origins: Mapping[str, Sequence[Origin]] = field(default_factory=dict)  # the stages behind each table
    sources: Sequence[str] = ()  # the notebooks that it is made of
    prefix: str = ""  # of the numbers that the page gives out itself
    simulated: bool = field(default=False, init=False)
    _numbers: dict[str, dict[str, str]] = field(default_factory=lambda: {"Figure": {}, "Table": {}}, init=False)

    def __post_init__(self) -> None:
        style.use()

    @property
    def names(self) -> list[str]:
        """The full name of each table that the page may load."""
        return [Path(path).stem for path in self.tables]

    @property
    def labels(self) -> Labels:
        """The words for the study's columns and levels."""
        return Labels(self.settings)

    def has(self, name: str) -> bool:
        """Whether `load` can read a table of this `name`."""
        return f"{self.scope}_{name}" in self.names or name in self.names

    def load(self, name: str, columns: Sequence[str] = ()) -> pd.DataFrame:
        """The table `<scope>_<name>` or, failing that, `<name>`. Only the inputs of the page's rule can be read.

        Of a table with a row for each trial, name the `columns` that are needed: it takes less time and memory.
        """
        path = self.tables[self.names.index(self._full_name(name))]
        table = _table_in(Path(self.results, path).read_bytes(), tuple(columns))
        return table.copy(deep=False)  # pandas copies what is changed

    def say(self, markdown: str) -> None:
        """Add `markdown`, prose or a heading, from code. Its common indentation is dropped."""
        display({"text/markdown": dedent(markdown).strip()}, raw=True)

    def notice(self, more: str = "") -> None:
        """Say that the participants are simulated, here and in each caption that follows. `more` adds to the notice."""
        self.simulated = True
        self.say(f'<div class="notice" role="note">\n\n**Simulated data.** {NOTICE} {_line(more)}\n\n</div>')

    def confirm(self, what: str, worked: float, pipeline: float, tolerance: float = 1e-9) -> None:
        """Show that a worked cell's number is the pipeline's, or stop the build if it is not.

        - `what`: the number's name, in Markdown.
        - `worked`, `pipeline`: the number as the cell computed it, and as a table has it. NaN agrees with nothing.
        - `tolerance`: the largest difference that is allowed, as a share of the larger number.

        >>> Page("practice").confirm("The mean", 505.0, 506.0)
        Traceback (most recent call last):
        ValueError: The mean: the worked cell gives 505.0, but the pipeline gives 506.0.
        """
        worked = float(worked)
        pipeline = float(pipeline)
        if not math.isclose(worked, pipeline, rel_tol=tolerance):
            raise ValueError(f"{what}: the worked cell gives {worked!r}, but the pipeline gives {pipeline!r}.")
        numbers = f"{worked:.6g} here, and {pipeline:.6g} in the pipeline".replace("-", "−")
        self.say(f'<div class="confirmed">\n\n{_line(what)}: {numbers}.\n\n</div>')

    def figure(
        self,
        figure: Figure,
        name: str,
        caption: str,
        *,
        data: Sequence[str] = (),
        number: int | str | None = None,
        simulated: bool | None = None,
        alt: str | None = None,
    ) -> None:
        """Show a figure, numbered and captioned. The build also saves it as `figures/<page>_<name>`, in SVG and PDF.

        - `name`: its anchor, by which `[](#name)` refers to it.
        - `caption`: in Markdown.
        - `data`: the tables behind it. It links to their CSV files, and to the functions and settings that made them.
        - `number`: a paper's own number. Without it, the figure takes the next free one.
        - `simulated`: whether the caption has the mark of simulated participants. By default it does after `notice`.
        - `alt`: a description for a reader who cannot see it, where the caption is a poor one.

        >>> figure, ax = style.subplots()
        >>> Page("practice").figure(figure, "curve", "Mean RT by block.", number=3)
        {'text/markdown': '<figure class="exhibit figure" id="curve">...Figure 3.</span> Mean RT by block...'}
        """
        label = self._label("Figure", name, number)
        files = []
        stem = slug(name if name.startswith(f"{self.name}_") else f"{self.name}_{name}")
        if BUILDING in os.environ:
            for form in FORMATS:
                with writing(Path(self.results, "figures", f"{stem}.{form}")) as path:
                    path.write_bytes(render(figure, form))
            source = f"../figures/{stem}.svg"
            files = [f'<a href="../figures/{stem}.{form}">{form.upper()}</a>' for form in FORMATS]
        else:  # someone who tries things out in JupyterLab must not overwrite the build's figures
            source = f"data:image/svg+xml;base64,{b64encode(render(figure, 'svg')).decode()}"
        width, height = (round(inches * PIXELS_PER_INCH) for inches in figure.get_size_inches())
        described = html.escape(plain_text(alt or caption))
        image = f'<img src="{source}" width="{width}" height="{height}" alt="{described}">'
        captioned = self._caption(label, caption, simulated)
        self._show(name, label, f"{image}\n{captioned}", data, files, stem=stem, caption=plain_text(captioned).strip())

    def table(
        self,
        frame: pd.DataFrame,
        name: str,
        caption: str,
        *,
        data: Sequence[str] = (),
        number: int | str | None = None,
        simulated: bool | None = None,
        note: str = "",
        **layout: Any,
    ) -> None:
        """Show `frame` as a table, numbered and captioned, with a `note` below it in Markdown.

        `name`, `caption`, `data`, `number` and `simulated` are those of `figure`. The keywords of `layout` are:

        - `columns`: the columns to show, in order, each with its heading in Markdown, or a spanner and a heading.
        - `formats`: for each column, a format such as ".0f", or a function that gives a value's Markdown.
        - `markdown`: the columns that hold Markdown. Other cells are shown as typed.
        - `markdown_headings`: whether the frame's own headings are Markdown, as those of `apa.anova_table` are.
        - `filters`: the columns that get a menu to filter by, beside a search box. They need not be among those shown.
        - `anchors`: the column that gives each row its anchor.

        >>> means = pd.DataFrame({"rt": [505.2]})
        >>> Page("practice").table(means, "means", "Mean RT.", columns={"rt": "*M*"}, formats={"rt": ".0f"})
        {'text/markdown': '...Table 1.</span> Mean RT...<em>M</em>...<td class="number">505</td>...'}
        """
        label = self._label("Table", name, number)
        body = f"{self._caption(label, caption, simulated)}\n{table_html(frame, **layout)}"
        if note:
            body += f'\n<div class="table-note">\n\n*Note.* {_line(note)}\n\n</div>'
        self._show(name, label, body, data)

    def _show(
        self, name: str, label: str, body: str, data: Sequence[str], files: Sequence[str] = (), **figure: str
    ) -> None:
        tables = [self._full_name(table) for table in ([data] if isinstance(data, str) else data)]
        links = [self._csv_link(table) for table in tables] + [*files, CODE_LINK]
        origins = origins_html([self.origins.get(table, ()) for table in tables], is_folded=self.scope == "study")
        foot = f'<div class="links">{" ".join(links)}</div>{origins}'
        kind = label.split()[0].lower()
        markdown = f'<figure class="exhibit {kind}" id="{slug(name)}">\n{body}\n{foot}\n</figure>'
        exhibit = {"anchor": slug(name), "label": label, "stem": None, **figure}
        display({"text/markdown": markdown}, metadata={EXHIBIT: exhibit}, raw=True)

    def _label(self, kind: str, name: str, number: int | str | None) -> str:
        numbers = self._numbers[kind]
        numbers.pop(name, None)  # a cell that is run again takes its number again
        if number is None:
            free = (f"{self.prefix}{count}" for count in range(1, len(numbers) + 2))
            number = next(candidate for candidate in free if candidate not in numbers.values())
        elif str(number) in numbers.values():
            raise ValueError(f"There is a {kind} {number} already. Set page.prefix = 'S' to number the others apart.")
        numbers[name] = str(number)
        return f"{kind} {number}"

    def _caption(self, label: str, caption: str, simulated: bool | None) -> str:
        marked = self.simulated if simulated is None else simulated
        mark = ' <span class="simulated">Simulated participants.</span>' if marked else ""
        return f'<figcaption>\n\n<span class="label">{label}.</span> {_line(caption)}{mark}\n\n</figcaption>'

    def _full_name(self, name: str) -> str:
        if not self.has(name):
            known = [full.removeprefix(f"{self.scope}_") for full in self.names]
            raise InputError(f"{name!r} is not among the tables of this page's rule. {suggestion(name, known)}")
        return f"{self.scope}_{name}" if f"{self.scope}_{name}" in self.names else name

    def _csv_link(self, table: str) -> str:
        file = f"{table}.csv"
        path = file if Path(self.results, file).is_file() else f"tables/{file}"  # a table may lie at the top
        return f'<a href="../{html.escape(path)}" download>{html.escape(file)}</a>'


_pinned: Page | None = None  # the page that this kernel is building, or whose executed notebook it runs


def open_page(notebook: str, name: str | None = None) -> Page:
    """The page that a notebook writes, with the tables and settings that the last build gave it.

    - `notebook`: the notebook's path under `notebooks/`, without `.md`.
    - `name`: which of the pages that were built from it, where there are several. The default is the first by name.

    During a build, it is the page that is being built. Otherwise it comes from the nearest folder `results`, in the
    working folder or above it, and saves no figure.
    """
    if _pinned is not None:
        if notebook not in _pinned.sources:
            raise InputError(f"This page is made of {listing(_pinned.sources)}, but open_page was given {notebook!r}.")
        return _pinned
    results = _nearest_results()
    records = sorted((results / RECORDS).glob("*.json"))
    built = {record.stem: record for record in records if notebook in _read_record(record)["sources"]}
    if not built:
        raise InputError(
            f"No page in {results} was built from notebooks/{notebook}.md. "
            "Build one first, with `seqknow run` and a config that has this page."
        )
    if name is not None and name not in built:
        raise InputError(f"The pages that were built from notebooks/{notebook}.md are {listing(built)}, not {name!r}.")
    return Page(**_read_record(built[name or next(iter(built))]), results=results)


def pin_page(record: str) -> Page:
    """Make every `open_page` in this kernel return the page of this record. An executed notebook begins with it."""
    global _pinned
    _pinned = Page(**_read_record(Path(record)), results=Path(record).resolve().parents[1])
    return _pinned


@lru_cache(maxsize=8)
def _table_in(parquet: bytes, columns: tuple[str, ...]) -> pd.DataFrame:
    """A report loads the same few tables again for each of its analyses."""
    return load_table(BytesIO(parquet), columns)


def _read_record(record: Path) -> dict[str, Any]:
    return json.loads(record.read_text("utf-8"))


def _nearest_results() -> Path:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "results").is_dir():
            return folder / "results"
    raise InputError(f"There is no results folder in {Path.cwd()} or above it. Build one first, with `seqknow run`.")


def _line(markdown: str) -> str:
    return " ".join(line.strip() for line in markdown.strip().splitlines())
