"""A column of text cells as labels, numbers or truth values. The work is done once for each distinct cell."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from seqknow.sorting import natural
from seqknow.symbols import label
from seqknow.trials.levels import level_codes

MISSING_CODES = ("", "NA", "N/A", "#N/A", "NaN", "nan", "NAN", "null", "NULL", "Null", "undefined")
# Among words these could be a key or a condition. Among numbers they can only be missing.
MISSING_NUMBERS = (".", "-", "–", "—", "?", "na", "n/a", "#n/a", "n.a.", "nan", "null", "none", "undefined")
SPACE = " "  # either an empty cell or the space bar
MANY_LABELS = 10_000  # more than this, and a column is no factor

_GROUPING = " '’\u00a0\u202f"
# [0-9], since pandas lets \d match the digits of any script.
_NUMBER = (
    r"[-+−]?((([0-9]+|[1-9][0-9]{{0,2}}([{0}][0-9]{{3}})+)([{1}][0-9]*)?|[{1}][0-9]+)"
    r"([eE][-+]?[0-9]+)?|(?i:inf|infinity))"
)
_PATTERNS = {".": _NUMBER.format(_GROUPING + ",", "."), ",": _NUMBER.format(_GROUPING + ".", ",")}


class BadCell(ValueError):
    """A cell that is not what its column needs. The table that holds it can say where it is."""

    def __init__(self, cell: str, fault: str) -> None:
        self.cell = cell
        self.fault = fault


def relabelled(column: pd.Categorical, labels: Iterable[object]) -> pd.Categorical:
    """Each level under its new label: equal labels become one level, and None is missing."""
    places, levels = pd.factorize(labels if isinstance(labels, pd.Index) else pd.Index(list(labels), dtype=str))
    return _recoded(column.codes, places, levels)


def _recoded(codes: np.ndarray, places: np.ndarray, levels: pd.Index) -> pd.Categorical:
    """`places` has each code's place among the new levels. Narrow integers make a long column much quicker."""
    narrow = np.append(places, -1).astype(np.min_scalar_type(-len(levels) - 1))
    return pd.Categorical.from_codes(narrow[codes], levels, validate=False)


def used(column: pd.Categorical) -> pd.Categorical:
    present = np.zeros(len(column.categories) + 1, bool)
    present[column.codes] = True
    return column if present[:-1].all() else relabelled(column, column.categories.where(present[:-1]))


def by_row(column: pd.Categorical, by_level: np.ndarray, missing: object = False) -> np.ndarray:
    """Each row's value, given that of each level."""
    return np.append(by_level, np.array(missing)).take(column.codes)


def is_filled(column: pd.Categorical) -> np.ndarray:
    return by_row(column, column.categories != SPACE) if SPACE in column.categories else column.codes >= 0


def first_filled(columns: Sequence[pd.Categorical]) -> tuple[pd.Categorical, np.ndarray]:
    """Each row's first cell that is not missing, and whether a later one differs from it."""
    levels = pd.Index([level for column in columns for level in column.categories], dtype=str).unique()
    codes = np.full(len(columns[0]), -1)
    conflicts = np.zeros(len(codes), bool)
    for column in columns:
        further = column.set_categories(levels).codes
        conflicts |= (codes >= 0) & (further >= 0) & (codes != further)
        codes = np.where(codes >= 0, codes, further)
    return pd.Categorical.from_codes(codes, levels), conflicts


def text_column(cells: pa.ChunkedArray) -> pd.Categorical:
    """The cells without the spaces around them. An empty one is missing.

    A lone space is kept, unless other cells are padded with spaces too.
    """
    coded = cells.cast(pa.large_string()).dictionary_encode().combine_chunks()
    levels = pc.replace_substring_regex(coded.dictionary, r'^ +"(.*)" *$', r"\1")  # quoted after a space
    wide = pc.match_substring_regex(levels, "^[\uff01-\uff5e]+$")  # typed on an East Asian keyboard
    levels = pc.if_else(wide, pc.utf8_normalize(levels, "NFKC"), pc.utf8_normalize(levels, "NFC"))
    written = pd.Index(levels, dtype=str)
    levels = pd.Index(pc.utf8_trim_whitespace(levels), dtype=str)
    lone_space = written == SPACE
    if lone_space.any() and (lone_space | (written == levels)).all():
        levels = written
    places, levels = pd.factorize(levels.where(levels != ""))
    return _recoded(coded.indices.fill_null(-1).to_numpy(), places, levels)


def _plain(levels: pd.Index) -> pd.Index:
    """2419.0 and 2.419E+03 as 2419. Three zeros could be a thousand, and stay."""
    scientific = levels.str.fullmatch(r"-?[0-9](\.[0-9]+)?[eE]\+0*[0-5]")
    if scientific.any():
        levels = pd.Index([label(float(text)) if odd else text for text, odd in zip(levels, scientific, strict=True)])
    return levels.str.replace(r"^(-?[0-9]+)[.,](0|00|0000+)$", r"\1", regex=True)


def without_missing(column: pd.Categorical, codes: Collection[str], real: Collection[str]) -> pd.Categorical:
    """The column with a missing value for the usual codes, other than those that are `real`, and for `codes`."""
    levels = column.categories
    missing = levels.isin([SPACE, *(code for code in MISSING_CODES if code not in real)])
    if codes:
        missing |= _plain(levels.str.lower()).isin(_plain(pd.Index(codes, dtype=str).str.lower()))
    doubtful = levels.str.lower().isin(MISSING_NUMBERS) & ~levels.isin(real) & ~missing
    if doubtful.any() and levels[~missing & ~doubtful].str.fullmatch(r"(?i)[-+−]?[0-9.,]+|true|false").all():
        missing |= doubtful
    return relabelled(column, levels.where(~missing)) if missing.any() else column


def labels(column: pd.Categorical) -> pd.Categorical:
    """The column with one spelling for each whole number."""
    plain = _plain(column.categories)
    return column if plain.equals(column.categories) else relabelled(column, plain)


def one_spelling(column: pd.Categorical) -> pd.Categorical:
    """Labels that differ only in letter case, under the commonest spelling."""
    counts = np.bincount(column.codes[column.codes >= 0], minlength=len(column.categories))
    commonest = {level.casefold(): level for level in column.categories[np.argsort(-counts, kind="stable")[::-1]]}
    return relabelled(column, [commonest[level.casefold()] for level in column.categories])


def check_spelling(column: pd.Categorical) -> None:
    lower = column.categories.str.lower()
    twins = np.flatnonzero(lower.duplicated() & ~lower.isin(["true", "false"]))
    if twins.size:
        first, second = column.categories[lower == lower[twins[0]]][:2]
        raise BadCell(
            second,
            f"differs from {first!r} only in letter case. Set `letter_case: ignore` if they are the same, "
            "or `letter_case: match` if they are not.",
        )


def check_computed(column: pd.Categorical) -> None:
    failed = column.categories.str.fullmatch(r"#[A-Z/0]{3,}[!?]")
    if failed.any():
        raise BadCell(column.categories[failed][0], "is a spreadsheet's error. Mend it, or list it under `missing`.")


def numbers(column: pd.Categorical, decimal: str | None) -> np.ndarray:
    """Whole numbers as integers if none is missing, or else floats."""
    levels = column.categories
    mark = decimal or _decimal_mark(levels)
    fits = levels.str.fullmatch(_PATTERNS[mark])
    if not fits.all():
        cell = levels[~fits][0]
        if levels[~fits][:1].str.fullmatch("|".join(_PATTERNS.values())).all():
            raise BadCell(cell, f"is not a number with {mark!r} as the decimal mark. Check `decimal`.")
        raise BadCell(cell, "is not a number. List it under `missing`, or leave such rows out with `where`.")
    values = _floats(levels, mark)
    if ((values == np.rint(values)) & (np.abs(values) < 2**53)).all() and not column.isna().any():
        return values.astype(int).take(column.codes)
    return by_row(column, values, np.nan)


def rough_numbers(column: pd.Categorical) -> np.ndarray:
    """Numbers for a look at a column, with NaN for any cell that is none. Nothing is refused."""
    fits = {mark: column.categories.str.fullmatch(pattern) for mark, pattern in _PATTERNS.items()}
    mark = max(fits, key=lambda mark: fits[mark].sum())
    values = np.full(len(column.categories), np.nan)
    values[fits[mark]] = _floats(column.categories[fits[mark]], mark)
    return by_row(column, values, np.nan)


def _floats(levels: pd.Index, decimal_mark: str) -> np.ndarray:
    thousands_mark = "," if decimal_mark == "." else "."
    text = levels.str.replace(f"[{_GROUPING}{thousands_mark}]|^\\+", "", regex=True)
    return pa.array(text.str.replace(",", ".").str.replace("−", "-")).cast(pa.float64()).to_numpy()


def _decimal_mark(levels: pd.Index) -> str:
    commas = levels.str.contains(",", regex=False)
    thousands = levels[levels.str.fullmatch(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")]
    if not commas.any() and thousands.empty:
        return "."
    point = levels.str.fullmatch(_PATTERNS["."])
    comma = levels.str.fullmatch(_PATTERNS[","])
    # 1.234 is taken as written unless it stands among the likes of 512.
    if (point & comma).all() and (commas.any() or levels.str.fullmatch(r"[0-9]{3}").any()):
        raise BadCell(thousands[0], "has a mark for either decimals or thousands. Set `decimal` to '.' or ','.")
    return "," if comma.sum() > point.sum() else "."


_TRUTHS = {
    **dict.fromkeys(["true", "t", "1", "yes", "y", "correct", "wahr", "waar", "vrai", "verdadero", "vero"], True),
    **dict.fromkeys(["false", "f", "0", "no", "n", "incorrect", "wrong", "error", "falsch", "onwaar"], False),
    **dict.fromkeys(["faux", "falso"], False),
}


def is_truth_value(column: pd.Categorical) -> np.ndarray:
    return by_row(column, _plain(column.categories).str.lower().isin(list(_TRUTHS)))


def truth_values(column: pd.Categorical) -> pd.arrays.BooleanArray:
    words = _plain(column.categories).str.lower()
    known = words.isin(list(_TRUTHS))
    if not known.all():
        raise BadCell(column.categories[~known][0], "is neither true nor false. If it is a code, list it in `missing`.")
    return pd.arrays.BooleanArray(by_row(column, np.array([_TRUTHS[word] for word in words], bool)), column.isna())


def narrowed(values: pd.arrays.BooleanArray | pd.arrays.IntegerArray) -> object:
    """A plain NumPy array, unless some value is missing."""
    return values if values.isna().any() else values.to_numpy(values.dtype.numpy_dtype)


def typed(column: pd.Categorical, decimal: str | None) -> object:
    """Truth values, numbers or labels: the first that every cell is. Codes such as 007 are labels."""
    levels = column.categories
    if 0 < len(levels) < 20 and levels.str.lower().isin(["true", "false"]).all():
        return narrowed(truth_values(column))
    try:
        if not levels.str.fullmatch(r"0[0-9]+|[0-9]{16,}").any():
            return numbers(column, decimal)
    except BadCell:
        pass
    return column.reorder_categories(sorted(levels, key=natural)) if len(levels) <= MANY_LABELS else column


def as_text(values: pd.Series) -> pd.Categorical:
    """Any column as text labels again, so that it can be joined to one of another type."""
    codes, levels = level_codes(values)
    return used(relabelled(pd.Categorical.from_codes(codes, range(len(levels))), map(label, levels)))


def symbols(columns: Sequence[pd.Categorical]) -> list[pd.Categorical]:
    """Text columns with the same levels, in natural order, and as integers if each is written as one."""
    levels = pd.Index(sorted({level for column in columns for level in column.categories}, key=natural), dtype=str)
    shared = [column.set_categories(levels) for column in columns]
    if len(levels) and levels.str.fullmatch(r"0|-?[1-9][0-9]{0,14}").all():
        integers = levels.astype(int)
        return [column.rename_categories(integers).reorder_categories(integers.sort_values()) for column in shared]
    return shared
