"""Carrying out a rule's command: its log, its receipts, and what is said if it fails."""

import json
import logging
import os
import time
import traceback
import warnings
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from seqknow.errors import InputError
from seqknow.garbage import collect_garbage_seldom
from seqknow.jobs.console import print_any_letter
from seqknow.jobs.faults import disk_is_full, explained
from seqknow.jobs.folder import announce_job
from seqknow.jobs.receipts import digest_of, read_receipt, void_receipt, write_receipt
from seqknow.jobs.time_left import showing_time_left

# Our own kernels use the threads. A threaded BLAS would sum in an order that depends on their number.
ONE_THREAD = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"]

log = logging.getLogger("seqknow")


class Outcome(NamedTuple):
    status: int  # for the process to exit with
    as_planned: bool = False  # it succeeded, and none of its code or files was edited meanwhile


def perform(arguments: Sequence[str]) -> Outcome:
    parser = ArgumentParser()
    parser.add_argument("function")
    parser.add_argument("--job", type=Path, help="its arguments and inputs, as the workflow planned them")
    parser.add_argument("--log", type=Path)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--quiet", action="store_true", help="keep its progress to the log")
    parser.add_argument("outputs", nargs="+", type=Path)
    given = parser.parse_args(arguments)

    os.environ.update(dict.fromkeys(ONE_THREAD, "1"))
    collect_garbage_seldom()
    print_any_letter()
    with _showing_warnings(), ExitStack() as stack:
        try:
            stack.enter_context(_logging_to(logging.FileHandler(given.log, "w", "utf-8")))
            announce_job()
            job = json.loads(given.job.read_bytes())
            with showing_time_left(given.log.stem, log.info if given.quiet else log.warning):
                as_planned = _run_for_receipts(given.function, job, given.threads, given.outputs)
        except KeyboardInterrupt:
            return Outcome(130)
        except Exception as error:
            user_can_mend = isinstance(error, InputError) or disk_is_full(error)
            log.error(f"\nError: {explained(error)}\n" if user_can_mend else traceback.format_exc())
            return Outcome(1)
    return Outcome(0, as_planned)


@contextmanager
def _showing_warnings() -> Iterator[None]:
    """Everything goes to the log. Warnings and errors are shown too, so that nobody has to look for them."""
    shown = logging.StreamHandler()
    shown.setLevel(logging.WARNING)
    log.setLevel(logging.INFO)
    logging.raiseExceptions = False  # on a full disk, each line of the log would bring a traceback
    with _logging_to(shown), warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: log.warning(f"Warning: {message}")
        yield


@contextmanager
def _logging_to(handler: logging.Handler) -> Iterator[None]:
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        with suppress(OSError):  # a full disk
            handler.close()


def _run_for_receipts(function: str, job: dict[str, Any], threads: int, outputs: list[Path]) -> bool:
    """Only work that was done as planned gets its receipts. Any other is done again by the next build."""
    from seqknow.jobs.run import run  # after the threads are set

    log.info(f"Calling seqknow.{function}, as job {job['key']}.")
    log.info(f"Reading: {', '.join(job['inputs']) or 'no table'}")
    began = time.monotonic()
    for output in outputs:
        void_receipt(output)
    edited = _edited(job)
    other_files = run(function, job, threads, outputs)
    edited = edited or _edited(job)
    if edited:
        log.warning(f"Warning: {edited[0]} changed during the build.")
    elif all(read_receipt(path).job == key for path, key in job["upstream"].items()):
        write_receipt(outputs[0], job["key"], other_files)
        for output in outputs[1:]:
            write_receipt(output, job["key"])
    log.info(f"Wrote, in {time.monotonic() - began:.1f} s: {', '.join(map(str, outputs))}")
    return not edited


def _edited(job: dict[str, Any]) -> list[str]:
    return [path for path, digest in job["watched"].items() if digest_of(Path(path)) != digest]
