"""The order in which levels, participants and files are listed."""

import re
from typing import Any

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_DIGITS = re.compile(r"(\d+)")


def natural(value: object) -> tuple[int, Any, str]:
    """A sort key: numbers by value, then text without regard to case and with its runs of digits by value.

    Example:
        >>> sorted(["block 10", "Block 2", "0.5", "0.25", "-1", "after"], key=natural)
        ['-1', '0.25', '0.5', 'after', 'Block 2', 'block 10']
    """
    text = str(value)
    if NUMBER.fullmatch(text):
        return 0, float(text), text
    parts: list[Any] = _DIGITS.split(text.casefold())
    parts[1::2] = map(float, parts[1::2])  # every second part is a run of digits
    return 1, parts, text
