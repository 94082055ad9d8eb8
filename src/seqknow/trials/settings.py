"""A config's `data:` section: which files, how they are written, and what their columns mean."""

import codecs
import re
from glob import glob
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    field_validator,
    model_validator,
)

from seqknow.errors import InputError
from seqknow.settings import Settings
from seqknow.sorting import natural
from seqknow.trials.download import Download
from seqknow.trials.syntax import Expression

OUR_NAMES = ("subject", "group", "session", "block", "trial", "task", "run", "stimulus", "response", "correct", "rt")
# These two only serve to derive `correct`: its opposite, and the key that should have been pressed.
SOURCES_OF_CORRECT = ("error", "expected")
# Given several columns, these join their labels. Columns that take turns give whichever is filled in each row.
JOINED_NAMES = ("subject", "session", "block")
UNANSWERED = "???"  # what `seqknow init` writes in place of a value that it has to ask for
RESULTS = "results"  # the folder that a build writes


def _several(value: Any) -> Any:
    items = value if isinstance(value, list | tuple) else [value]
    return [str(item) if isinstance(item, Path) else item for item in items]


def _regular_expression(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return pattern


Texts = Annotated[tuple[str, ...], BeforeValidator(_several)]
Pattern = Annotated[str, AfterValidator(_regular_expression)]  # its first group, or all of it, is what it finds


class TableSettings(Settings):
    """Files with a header and rows. A setting left at None is read off each file, or asked for if that is ambiguous."""

    files: Annotated[Texts, Field(min_length=1)]  # paths or patterns, from the config's folder
    columns: dict[str, Texts | None] = Field(default_factory=dict)  # our name -> theirs; None: the files have none
    keep_columns: Texts = ()  # mapped columns that also stay as they are
    where: Expression | None = None  # the rows to read, in the files' own column names
    missing: Texts | dict[str, Texts] = ()  # codes besides the usual ones, for all columns or by column
    not_missing: Texts = ()  # usual codes that are real values here
    letter_case: Literal["ignore", "match"] | None = None
    encoding: str | None = None
    separator: Annotated[str, Field(pattern=r'^[^"\r\n\x00\x80-\U0010ffff]$')] | None = None
    decimal: Literal[".", ","] | None = None
    header_row: NonNegativeInt | None = None  # 0: there is no header
    sheet: str | None = None
    quotes: bool | None = None  # whether quotation marks enclose cells
    short_rows: Literal["refuse", "pad"] = "refuse"

    @field_validator("columns")
    @classmethod
    def _our_names(cls, columns: dict[str, tuple[str, ...] | None]) -> dict[str, tuple[str, ...] | None]:
        for ours, theirs in columns.items():
            if ours not in OUR_NAMES + SOURCES_OF_CORRECT:
                names = ", ".join(OUR_NAMES + SOURCES_OF_CORRECT)
                raise ValueError(f"{ours!r} is none of our names ({names}). Write our name first: 'subject: id'")
            if theirs is not None and (not theirs or (len(theirs) > 1 and ours in ("group", "task", "run"))):
                raise ValueError(f"{ours} takes one column")
        return columns

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: str | None) -> str | None:
        if encoding is None:
            return None
        try:
            "".encode(codecs.lookup(encoding).name)
        except LookupError:
            raise ValueError("unknown encoding; the usual ones are utf-8, utf-16 and windows-1252") from None
        return encoding

    @field_validator("separator", mode="before")
    @classmethod
    def _tab(cls, separator: Any) -> Any:
        return "\t" if separator in ("tab", r"\t") else separator


class TrialSettings(TableSettings):
    """Files with a row a trial."""

    rt_unit: Literal["ms", "s", "us", "log10_ms", "ln_ms"] = "ms"
    keys: dict[str, str | None] = Field(default_factory=dict)  # key -> symbol; None for a key that stands for none
    subject_from_name: Pattern | None = None
    columns_from_name: dict[str, Pattern] = Field(default_factory=dict)  # further columns, from the files' names
    trial_step: PositiveInt | None = None  # how far apart the numbers of successive trials are
    duplicates: Literal["refuse", "first", "last"] = "refuse"
    repeated_subjects: Texts = ()  # people of whom `duplicates` may discard a second sitting

    @field_validator("subject_from_name", mode="before")
    @classmethod
    def _whole_name(cls, pattern: Any) -> Any:
        if isinstance(pattern, bool):
            return ".+" if pattern else None
        return pattern


# What the other tables of a study take from its main one, unless they say otherwise.
_INHERITED = {
    "generation": (
        "encoding",
        "letter_case",
        "not_missing",
        "rt_unit",
        "keys",
        "subject_from_name",
        "duplicates",
        "repeated_subjects",
    ),
    "participants": ("encoding", "letter_case", "not_missing"),
}


class DataSettings(TrialSettings):
    task: Literal["rt", "generation"] | None = None  # of every row; by default rt, unless there are only responses
    tasks: dict[str, Literal["rt", "generation"]] = Field(default_factory=dict)  # the task column's labels -> ours
    generation: TrialSettings | None = None
    participants: TableSettings | None = None
    download: Download | None = None  # where the files are published

    @model_validator(mode="before")
    @classmethod
    def _inherit(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        questions = _unanswered(values)
        if questions:
            raise ValueError(
                f"`seqknow init` left questions that are not answered yet: {', '.join(questions)}. In the config, read "
                f"each comment that starts with QUESTION, and write the answer in place of the {UNANSWERED} below it."
            )
        return values | {
            table: _with_inherited(values[table], values, keys)
            for table, keys in _INHERITED.items()
            if isinstance(values.get(table), dict)
        }


def _unanswered(values: dict[str, Any]) -> list[str]:
    """The dotted keys whose values are still questions."""
    keys = []
    for key, value in values.items():
        if isinstance(value, dict):
            keys += [f"{key}.{inner}" for inner in _unanswered(value)]
        elif isinstance(value, str) and value == UNANSWERED:
            keys.append(str(key))
    return keys


def _with_inherited(table: dict[str, Any], main: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    inherited = {key: main[key] for key in keys if key in main}
    if not isinstance(main.get("missing", {}), dict):  # codes by column belong to one table
        inherited["missing"] = main["missing"]
    columns = table.get("columns", {})
    main_columns = main.get("columns")
    if isinstance(columns, dict) and "subject" in columns:
        inherited.pop("subject_from_name", None)
    elif isinstance(columns, dict) and isinstance(main_columns, dict) and "subject" in main_columns:
        table = table | {"columns": {"subject": main_columns["subject"]} | columns}
    return inherited | table


def table_paths(settings: TableSettings, folder: Path | str = ".") -> list[Path]:
    """The files of one table, each once: patterns in their given order, and a pattern's files in natural order."""
    found: dict[Path, Path] = {}
    for pattern in settings.files:
        matches = _files_of(pattern, Path(folder))
        if not matches:
            raise InputError(f"No file matches {pattern!r} in {Path(folder).resolve()}.")
        for path in matches:
            found.setdefault(path.resolve(), path)
    return list(found.values())


def _files_of(pattern: str, folder: Path) -> list[Path]:
    literal = folder / Path(pattern).expanduser()
    if literal.is_dir():
        raise InputError(f"{literal} is a folder. Name its files, as in '{Path(pattern, '*.csv')}'.")
    return [literal] if literal.is_file() else _matches(Path(pattern).expanduser(), folder)


def _matches(pattern: Path, folder: Path) -> list[Path]:
    """The pattern's files, less Excel's lock files, and less those of a build unless the pattern names its folder."""
    # Unlike Path.glob, this takes absolute patterns and leaves out hidden files.
    names = glob(str(pattern), root_dir=folder, recursive=True)  # noqa: PTH207
    names.sort(key=lambda name: natural(Path(name).as_posix()))  # the same order with either kind of slash
    matches = [folder / name for name in names]
    matches = [path for path in matches if path.is_file() and not path.name.startswith("~$")]
    if RESULTS in pattern.parts:
        return matches
    return [path for path in matches if RESULTS not in path.parts or not _is_built(path, folder)]


def _is_built(path: Path, folder: Path) -> bool:
    """Whether the file is in the results beside the config, or in those of a build in a folder further down."""
    for parent in path.parents:
        if parent == folder:
            break
        if parent.name == RESULTS and (parent.parent == folder or (parent / "site").is_dir()):
            return True
    return False


def paths(settings: DataSettings, folder: Path | str = ".") -> list[Path]:
    """Every file that the section reads, less the downloads for which a checksum stands.

    So the list is the same before and after they are fetched. A download that someone has changed is in it.
    """
    tables = [table for table in (settings, settings.generation, settings.participants) if table]
    download = settings.download
    if not download:
        return list(dict.fromkeys(path for table in tables for path in table_paths(table, folder)))
    intact = {download.path(name, folder) for name in download.intact(folder)}
    patterns = [pattern for table in tables for pattern in table.files]
    found = dict.fromkeys(path for pattern in patterns for path in _files_of(pattern, Path(folder)))
    return [path for path in found if path.resolve() not in intact]
