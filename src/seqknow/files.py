"""Writing files so that a reader finds the whole of one or none of it, on any system."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from seqknow.errors import InputError

PATIENCE = 3  # seconds for which a file may be in use by another program


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """A hidden path beside `path`, with the same suffix, that takes its place if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.stem}.{os.getpid()}.partial{path.suffix}")
    try:
        yield partial
        move(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    """Give a file or a folder a new name, in place of any file that has it.

    Windows refuses while another program has either open. A virus scanner soon lets go, but Excel or Word does not.
    """
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            source.replace(target)
            return
        except PermissionError:
            if time.monotonic() > deadline:
                visible = source if target.name.startswith(".") else target
                raise InputError(f"{visible} cannot be replaced. If it is open in another program, close it.") from None
            time.sleep(0.05)


def path_from(folder: Path, path: Path) -> Path:
    """The way from `folder` to `path`. None leads to another of Windows' drives, so a path there is given in full."""
    if path.absolute().drive.casefold() != folder.absolute().drive.casefold():
        return path.absolute()
    return Path(os.path.relpath(path, folder))


def is_partial(path: Path) -> bool:
    """Whether this is such a hidden file, as a killed process leaves behind."""
    return bool(re.fullmatch(r"\..*\.\d+\.partial(\.[^.]*)?", path.name))
