"""Printing that no letter can stop."""

import sys
from io import TextIOWrapper


def print_any_letter() -> None:
    """Write files and pipes in UTF-8, and spell out a letter that a terminal lacks.

    Windows would give them its local code page, which has no real minus, and in most countries no Greek.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
