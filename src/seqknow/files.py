"""Writing files so that a reader finds the whole of one or none of it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """A hidden path beside `path`, with the same suffix, that takes its place if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.stem}.{os.getpid()}.partial{path.suffix}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def is_partial(path: Path) -> bool:
    """Whether this is such a hidden file, as a killed process leaves behind."""
    return bool(re.fullmatch(r"\..*\.\d+\.partial(\.[^.]*)?", path.name))
