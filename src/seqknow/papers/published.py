"""The numbers that the papers print. Only the ledger, the calibration, the audit and the pages may read them."""

import re
from pathlib import Path

import pandas as pd

from seqknow.errors import InputError, listing
from seqknow.tables import Tables


def published_tables(files: list[str]) -> Tables:
    """`published` has a row for each result, all as text, since trailing zeros give the printed precision.

    `files` are each paper's `published.csv`, and any printed table beside it, which goes by its file's name.
    """
    paths = [Path(__file__).parent / name for name in files]
    results = [pd.read_csv(path, dtype=str, keep_default_na=False) for path in paths if path.stem == "published"]
    published = pd.concat(results, ignore_index=True)
    repeated = published["id"][published["id"].duplicated()]
    if len(repeated):
        raise InputError(f"Each row of the papers' published.csv needs an id of its own: {listing(repeated.unique())}.")

    tables = {"published": published}
    for name, path in zip(files, paths, strict=True):
        if path.stem == "published":
            continue
        if path.stem in tables:
            raise InputError(f"papers/{name}: another paper has a printed table of that name. Rename this one.")
        tables[path.stem] = pd.read_csv(path)
    return tables


def numbers(printed: str) -> list[float]:
    """The numbers in a printed value: one in '.835', '<1950' or 'about 5', and two in '95.5 to 98.9'."""
    return [float(number) for number in re.findall(r"-?\d*\.?\d+", printed)]


def rounding(printed: str, approximate: bool = False) -> float:
    """How far a value may lie from the printed one and still round to it. If `approximate`, last zeros do not count.

    >>> rounding("0.25"), rounding("76000"), rounding("about 20", approximate=True), rounding("95.5 to 98.9")
    (0.005, 0.5, 5.0, 0.05)
    """
    whole, _, decimals = re.findall(r"\d*\.?\d+", printed)[0].partition(".")
    if decimals:
        return 0.5 / 10 ** len(decimals)
    last_zeros = len(whole) - len(whole.rstrip("0")) if approximate else 0
    return 0.5 * 10**last_zeros
