"""What to tell someone whose build has stopped."""

import errno
import os

AGAIN = "Run the same command again to go on: finished work is kept."
DISK_FULL = f"The disk is full. Free some space. {AGAIN}"


def disk_is_full(error: object) -> bool:
    """Judged by the text, since the error may have come through a notebook's kernel or a library's own exception."""
    return any(os.strerror(code) in str(error) for code in (errno.ENOSPC, errno.EDQUOT))


def explained(error: Exception) -> str:
    return DISK_FULL if disk_is_full(error) else str(error)
