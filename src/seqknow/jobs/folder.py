"""The results folder: one build at a time, nothing left of an interrupted one, and no harm to a user's files.

The locks are the system's, which end with their process, however it dies.
"""

import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import ThreadError

from fasteners import InterProcessReaderWriterLock

from seqknow.errors import InputError, listing
from seqknow.files import is_partial, move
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
# What fasteners raises on a file system without locks, as on some clusters. There Snakemake's own lock must serve.
NoLocks = ThreadError


@cache  # which keeps the lock, and so holds it, until the process ends
def take_over() -> InterProcessReaderWriterLock | None:
    """Become the folder's only build, and clear away what a dead one left."""
    lock = InterProcessReaderWriterLock(BUILD_LOCK)
    try:
        is_ours = lock.acquire_write_lock(blocking=False)
    except NoLocks:
        return None
    if not is_ours:
        raise InputError("Another build is running in this folder. Wait for it to end, or stop it.")
    _wait_for_jobs()
    for name in ("locks", "incomplete"):  # the receipts know better what was finished
        shutil.rmtree(Path(".snakemake", name), ignore_errors=True)
        Path(".snakemake", name).mkdir(parents=True, exist_ok=True)
    for path in filter(is_partial, RESULTS.rglob(".*")):
        path.unlink(missing_ok=True)
    return lock


@cache
def announce_job() -> InterProcessReaderWriterLock:
    """Keep any later build from taking over the folder while this process lives."""
    lock = InterProcessReaderWriterLock(JOBS_LOCK)
    with suppress(NoLocks):
        lock.acquire_read_lock()
    return lock


def claim(outputs: Iterable[str]) -> None:
    """Make these paths the build's own, unless that would cost a file that it did not write."""
    outputs = list(outputs)
    new = [output for output in outputs if not receipt_path(output).exists()]
    replaced = [*new, *(figure for output in new for figure in _unclaimed_figures(output))]
    _refuse([path for path in replaced if not _came_with_a_page(path)], "that it did not write")
    altered = [path for output in outputs for path in read_receipt(output).altered()]
    _refuse(altered, "that were changed after it wrote them")
    for output in outputs:
        for path in map(Path, read_receipt(output).files):
            if path.exists():
                move(path, path)  # which changes nothing, but fails now and not in mid-build if Excel has it open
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
    return [path.as_posix() for path in figures if path.suffix in (".svg", ".pdf") and not path.name.startswith(pages)]


def _wait_for_jobs() -> None:
    lock = InterProcessReaderWriterLock(JOBS_LOCK)
    if not lock.acquire_write_lock(blocking=False):
        print("Waiting for the steps of an interrupted build to end.", file=sys.stderr, flush=True)
        lock.acquire_write_lock()
    lock.release_write_lock()
