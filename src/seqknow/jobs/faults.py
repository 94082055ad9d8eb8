"""What to tell someone whose build has stopped."""

import errno
import os
import sys
from collections.abc import Sequence

from seqknow.errors import InputError

AGAIN = "Run the same command again to go on: finished work is kept."
DISK_FULL = f"The disk is full. Free some space. {AGAIN}"

if sys.platform == "win32":
    # Windows' own error is in the user's language, so it is known by its number, as Python and pyarrow write that.
    SIGNS_OF_A_FULL_DISK = [os.strerror(errno.ENOSPC), "WinError 112", "Windows error 112"]
else:
    SIGNS_OF_A_FULL_DISK = [os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT)]


def disk_is_full(error: object) -> bool:
    """Judged by the text, since the error may have come through a notebook's kernel or a library's own exception."""
    return any(sign in str(error) for sign in SIGNS_OF_A_FULL_DISK)


def explained(error: Exception) -> str:
    return DISK_FULL if disk_is_full(error) else str(error)


def refuse_options(arguments: Sequence[str]) -> None:
    """Refuse those of Snakemake's options that could not do what they say. It takes them abbreviated too."""
    for word in arguments:
        if word == "-t" or word.startswith("--tou"):
            raise InputError(
                "--touch cannot mark results as current: a result is current only if its receipt shows that this code "
                "and config made it. Dates do not matter, so results that were moved or copied need no touching."
            )
        if word.startswith("--delete-all"):
            raise InputError(
                "--delete-all-output would leave the figures and the sites behind, since no rule can list their files. "
                "To start afresh, delete the folder results."
            )
