"""The results folder: one build at a time, nothing left of an interrupted one, and no harm to a user's files.

The locks are the system's, which end with their process, however it dies.
"""

import errno
import fcntl
import shutil
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import IO

from seqknow.errors import InputError, listing
from seqknow.files import is_partial
from seqknow.jobs.receipts import (
    RECORDS,
    RESULTS,
    digest_of,
    outputs_with_receipts,
    read_receipt,
    receipt_path,
    void_receipt,
)

BUILD_LOCK = RECORDS / "build.lock"  # held by the build
JOBS_LOCK = RECORDS / "steps.lock"  # shared by its jobs, which may outlive it


@cache  # which keeps the file open, and so the lock held, until the process ends
def take_over() -> IO[str] | None:
    """Become the folder's only build, and clear away what a dead one left."""
    try:
        lock = _locked(BUILD_LOCK, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError("Another build is running in this folder. Wait for it to end, or stop it.") from None
    if lock:
        _wait_for_jobs()
        for name in ("locks", "incomplete"):  # the receipts know better what was finished
            shutil.rmtree(Path(".snakemake", name), ignore_errors=True)
            Path(".snakemake", name).mkdir(parents=True, exist_ok=True)
        for path in filter(is_partial, RESULTS.rglob(".*")):
            path.unlink(missing_ok=True)
    return lock


@cache
def announce_job() -> IO[str] | None:
    return _locked(JOBS_LOCK, fcntl.LOCK_SH)


def claim(outputs: Iterable[str]) -> None:
    """Make these paths the build's own, unless that would cost a file that it did not write."""
    outputs = list(outputs)
    new = [output for output in outputs if not receipt_path(output).exists()]
    replaced = [*new, *(figure for output in new for figure in _unclaimed_figures(output))]
    _refuse([path for path in replaced if not _came_with_a_page(path)], "that it did not write")
    altered = [path for output in outputs for path in read_receipt(output).altered()]
    _refuse(altered, "that were changed after it wrote them")
    for output in new:
        void_receipt(output)


def _refuse(paths: list[str], fault: str) -> None:
    present = sorted({path for path in paths if Path(path).exists()})
    if present:
        raise InputError(
            f"The build would replace files {fault}: {listing(present)}. Move or delete them, and run it again."
        )


def _came_with_a_page(path: str) -> bool:
    """Whether this is a figure, as a page saved it, that no rule listed at the time."""
    if not Path(path).exists():
        return False
    receipts = [read_receipt(page) for page in outputs_with_receipts("notebooks")]
    return any(receipt.files.get(path) == digest_of(Path(path)) for receipt in receipts)


def _unclaimed_figures(output: str) -> list[str]:
    """A page saves figures under its own name, and no rule lists them all. These are of no page that has been run."""
    if Path(output).suffix != ".ipynb":
        return []
    pages = tuple(f"{path.name.removesuffix('.ipynb.json')}_" for path in receipt_path(output).parent.glob("*.json"))
    figures = (RESULTS / "figures").glob(f"{Path(output).stem}_*")
    return [str(path) for path in figures if path.suffix in (".svg", ".pdf") and not path.name.startswith(pages)]


def _wait_for_jobs() -> None:
    try:
        lock = _locked(JOBS_LOCK, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        print("Waiting for the steps of an interrupted build to end.", file=sys.stderr, flush=True)
        lock = _locked(JOBS_LOCK, fcntl.LOCK_EX)
    if lock:
        lock.close()


def _locked(path: Path, mode: int) -> IO[str] | None:
    """The open, locked file. None on a cluster's file system without locks, where Snakemake's own must serve."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("a+")
    try:
        fcntl.flock(file, mode)
    except OSError as error:
        file.close()
        if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
            raise
        return None
    return file
