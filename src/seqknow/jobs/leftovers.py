"""Results that the config no longer asks for, which must not lie among the current ones."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from seqknow.errors import listing
from seqknow.jobs.receipts import RESULTS, outputs_with_receipts, read_receipt, receipt_path

SET_ASIDE = RESULTS / "outdated"
FOLDERS = ("tables", "data", "notebooks", "figures")


def set_aside(built: Iterable[str], asked_for: Callable[[], set[str]]) -> None:
    """Move to results/outdated whatever a build wrote that is neither among the outputs just `built` nor `asked_for`.

    A page takes its figures along. A file that someone has changed is theirs, and stays.
    """
    recorded = {output for folder in FOLDERS for output in outputs_with_receipts(folder)}
    unwanted = recorded.difference(built)
    if unwanted:  # working out all that the config asks for takes a moment, which most builds can skip
        unwanted -= asked_for()
    if not unwanted:
        return
    current = {file for output in recorded - unwanted for file in read_receipt(output).files}
    moved = []
    for output in sorted(unwanted):
        receipt = read_receipt(output)
        for file in sorted(set(receipt.files) - current - set(receipt.altered())):
            target = _free_path(SET_ASIDE / Path(file).relative_to(RESULTS))
            target.parent.mkdir(parents=True, exist_ok=True)
            Path(file).replace(target)
            moved.append(target)
        receipt_path(output).unlink()
    tables = [path.name for path in moved if path.suffix == ".csv"]
    if tables:
        print(f"Moved to {SET_ASIDE}, as the config no longer asks for them: {listing(tables, 6)}.", file=sys.stderr)


def _free_path(wanted: Path) -> Path:
    """`wanted`, or else the same with a number. What was set aside before is the user's, who may have worked on it."""
    path = wanted
    number = 1
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path
