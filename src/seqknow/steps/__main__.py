"""`python -m seqknow.steps JOB THREADS OUTPUT...`: the one command that every rule runs."""

import errno
import os
import sys
import warnings
from pathlib import Path


def main(job: str, threads: str, *outputs: str) -> str | None:
    """Run the job, and return the message of a fault that the user can mend."""
    # Our own kernels use the threads. A threaded BLAS would sum in an order that depends on their number.
    os.environ.update(dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"))
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    from seqknow.errors import InputError
    from seqknow.steps.run import run

    try:
        run(Path(job), int(threads), [Path(output) for output in outputs])
    except InputError as error:
        return f"\nError: {error}\n"
    except KeyboardInterrupt:
        return f"{Path(job).parent.name} was interrupted."
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        return "\nError: the disk is full. Free some space and run the same command again; finished work is kept.\n"
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
