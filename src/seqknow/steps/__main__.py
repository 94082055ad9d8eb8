"""`python -m seqknow.steps JOB THREADS OUTPUT...`: the one command that every rule runs."""

import json
import os
import sys
import warnings
from pathlib import Path
from typing import Any

from seqknow.errors import InputError
from seqknow.provenance.faults import disk_is_full, explained
from seqknow.provenance.folder import announce_step
from seqknow.provenance.receipts import digest_of, read_receipt, void_receipt, write_receipt


def main(job: str, threads: str, *outputs: str) -> str | int:
    """Run the job, and return the message of a fault that the user can mend."""
    # Our own kernels use the threads. A threaded BLAS would sum in an order that depends on their number.
    os.environ.update(dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"))
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        announce_step()
        _run_for_receipts(json.loads(Path(job).read_bytes()), int(threads), [Path(output) for output in outputs])
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if not (isinstance(error, InputError) or disk_is_full(error)):
            raise
        return f"\nError: {explained(error)}\n"
    return 0


def _run_for_receipts(job: dict[str, Any], threads: int, outputs: list[Path]) -> None:
    """Only work that was done as planned gets its receipts. Any other is done again by the next build."""
    from seqknow.steps.run import run  # after the threads are set

    for output in outputs:
        void_receipt(output)
    edited = _edited(job)
    others = run(job, threads, outputs)
    if edited := edited or _edited(job):
        print(f"Warning: {edited[0]} changed during the build.", file=sys.stderr)
    elif all(read_receipt(path).job == key for path, key in job["upstream"].items()):
        for output in outputs:
            write_receipt(output, job["key"], others if output == outputs[0] else ())


def _edited(job: dict[str, Any]) -> list[str]:
    return [path for path, digest in job["watched"].items() if digest_of(Path(path)) != digest]


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
