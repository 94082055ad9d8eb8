"""`python -m seqknow.jobs FUNCTION --job FILE --log FILE --threads N OUTPUT...`: the command that every rule runs."""

import json
import logging
import os
import sys
import time
import traceback
import warnings
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from seqknow.errors import InputError
from seqknow.jobs.faults import disk_is_full, explained
from seqknow.jobs.folder import announce_job
from seqknow.jobs.receipts import digest_of, read_receipt, void_receipt, write_receipt

log = logging.getLogger("seqknow")


def main() -> int:
    parser = ArgumentParser()
    parser.add_argument("function")
    parser.add_argument("--job", type=Path, help="its arguments and inputs, as the workflow planned them")
    parser.add_argument("--log", type=Path)
    parser.add_argument("--threads", type=int)
    parser.add_argument("outputs", nargs="+", type=Path)
    given = parser.parse_args()

    # Our own kernels use the threads. A threaded BLAS would sum in an order that depends on their number.
    os.environ.update(dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"))
    try:
        _start_logging(given.log)
        announce_job()
        _run_for_receipts(given.function, json.loads(given.job.read_bytes()), given.threads, given.outputs)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        user_can_mend = isinstance(error, InputError) or disk_is_full(error)
        log.error(f"\nError: {explained(error)}\n" if user_can_mend else traceback.format_exc())
        return 1
    return 0


def _start_logging(path: Path) -> None:
    """Everything goes to the log. Warnings and errors are shown too, so that nobody has to look for them."""
    shown = logging.StreamHandler()
    shown.setLevel(logging.WARNING)
    log.addHandler(shown)
    log.setLevel(logging.INFO)
    logging.raiseExceptions = False  # on a full disk, each line of the log would bring a traceback
    warnings.showwarning = lambda message, *_, **__: log.warning(f"Warning: {message}")
    log.addHandler(logging.FileHandler(path, "w", "utf-8"))


def _run_for_receipts(function: str, job: dict[str, Any], threads: int, outputs: list[Path]) -> None:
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


def _edited(job: dict[str, Any]) -> list[str]:
    return [path for path, digest in job["watched"].items() if digest_of(Path(path)) != digest]


if __name__ == "__main__":
    sys.exit(main())
