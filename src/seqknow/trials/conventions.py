"""What programs mean by their cells: codes for a missing value, lists of key presses, and the space bar."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from seqknow.trials import cells
from seqknow.trials.settings import TableSettings, TrialSettings
from seqknow.trials.source_table import Table

SPACE_BAR = "space"
# The first item of a list as Python or JavaScript prints it: in single quotes, in double quotes, or bare.
_FIRST_ITEM = re.compile(r"""\[\s*(?:np\.\w+\()?u?(?:'([^']*)'|"([^"]*)"|([^,\])]*))""")
_CODES_LIKE_SYLLABLES = ("NA", "NAN", "nan")


def interpreted(table: Table, settings: TableSettings) -> Table:
    """The table with a missing value for each code, and with one key and one RT in each cell."""

    def columns_of(*roles: str) -> list[str]:
        given = [name for role in roles for name in settings.columns.get(role, [role]) or ()]
        return [name for name in map(table.find, given) if name is not None]

    keys = list(settings.keys) if isinstance(settings, TrialSettings) else []
    responses = columns_of("response")
    table = _first_presses(table, responses, columns_of("rt"), keys)
    table = _space_bar_named(table, responses, columns_of("stimulus", "expected"), columns_of("rt"), keys)

    outcomes = columns_of("stimulus", "response", "expected", "correct", "error")
    symbols = columns_of("stimulus") or responses
    own_codes = _missing_codes(table, settings)
    columns = {}
    for name, column in table.columns.items():
        codes = list(own_codes.get(name, ()))
        real = [*settings.not_missing, *keys] if name in outcomes else list(settings.not_missing)
        if name in symbols:
            with table.placing(name):
                _check_codes_among_symbols(column, decided=[*codes, *real])
        if name in outcomes and "None" not in real:
            codes.append("None")  # it is no key, though in another column of words it may be a condition
        if name in responses and _false_is_no_key(column, real):
            codes.append("false")
        column = cells.without_missing(column, codes, real)
        columns[name] = cells.one_spelling(column) if settings.letter_case == "ignore" else column
    return table.with_columns(columns)


def _missing_codes(table: Table, settings: TableSettings) -> dict[str, tuple[str, ...]]:
    if isinstance(settings.missing, dict):
        return {table.require(name, "missing"): codes for name, codes in settings.missing.items()}
    return dict.fromkeys(table.columns, settings.missing)


def _false_is_no_key(responses: pd.Categorical, real: Collection[str]) -> bool:
    """jsPsych's serial-reaction-time plugin writes `false` for a timeout. Beside `true` it is an answer."""
    words = responses.categories.str.lower()
    return "false" in words and "true" not in words and "false" not in [word.lower() for word in real]


def _check_codes_among_symbols(column: pd.Categorical, decided: Collection[str]) -> None:
    """NA among BA and KA may well be a syllable."""
    symbols = column.categories[~column.categories.isin([*cells.MISSING_CODES, cells.SPACE, "None"])]
    for code in _CODES_LIKE_SYLLABLES:
        if code not in column.categories or code in decided or symbols.empty:
            continue
        letter = "[A-Z]" if code.isupper() else "[a-z]"
        if symbols.str.fullmatch(f"{letter}{{{len(code)}}}").all():
            raise cells.BadCell(
                code,
                f"could be a symbol like {symbols[0]!r}, or a missing value. Set `not_missing: [{code}]` if it is a "
                f"symbol, or else `missing: [{code}]`.",
            )


def _lists(column: pd.Categorical) -> np.ndarray:
    return column.categories.str.startswith("[") & column.categories.str.endswith("]")


def _first_presses(table: Table, responses: Sequence[str], rts: Sequence[str], keys: Collection[str]) -> Table:
    """PsychoPy lists every key or click of a trial, and every time. The first is the response."""
    listed_rts = [name for name in rts if _lists(table.columns[name]).any()]
    listed_responses = []
    for name in responses:
        lists = table.columns[name].categories[_lists(table.columns[name])]
        # Beside a single RT, [0, 2] is a place in a grid and not two presses.
        are_places = not listed_rts and lists.str.fullmatch(r"\[[-0-9. ]+,[-0-9., ]+\]").any()
        if len(lists) and not are_places and not lists.isin(keys).any():
            listed_responses.append(name)
    columns = {name: table.columns[name] for name in [*listed_rts, *listed_responses]}
    return table.with_columns(
        {name: cells.relabelled(column, map(_first_item, column.categories)) for name, column in columns.items()}
    )


def _first_item(cell: str) -> str | None:
    match = _FIRST_ITEM.match(cell)
    if match is None or not cell.endswith("]"):
        return cell
    return match[1] or match[2] or (match[3] or "").strip() or None


def _space_bar_named(
    table: Table, responses: Sequence[str], targets: Sequence[str], rts: Sequence[str], keys: Collection[str]
) -> Table:
    """jsPsych writes the space bar as a space. Other programs write a space for an empty cell."""
    named = []
    pressed = np.zeros(len(table), bool)
    for name in responses:
        spaces = table.columns[name] == cells.SPACE
        if spaces.any() and (cells.SPACE in keys or _timed_like_keys(table, name, spaces, rts)):
            named.append(name)
            pressed |= spaces
    for name in targets:
        spaces = table.columns[name] == cells.SPACE
        if spaces.any() and pressed[spaces].mean() > 0.5:
            named.append(name)
    columns = {}
    for name in named:
        levels = table.columns[name].categories
        columns[name] = cells.relabelled(table.columns[name], levels.where(levels != cells.SPACE, SPACE_BAR))
    return table.with_columns(columns)


def _timed_like_keys(table: Table, response: str, spaces: np.ndarray, rts: Sequence[str]) -> bool:
    """Whether most rows with a space have an RT, and not that of a timeout, which is longer than any key's."""
    if not rts:
        return False
    rt = np.fmax.reduce([cells.rough_numbers(table.columns[name]) for name in rts])
    of_other_keys = rt[cells.is_filled(table.columns[response]) & (rt > 0)]
    slowest = of_other_keys.max() if len(of_other_keys) else np.inf
    return bool(((rt[spaces] > 0) & (rt[spaces] <= slowest)).mean() > 0.5)
