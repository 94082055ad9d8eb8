"""Replace a built folder in one step, and keep whatever someone else has put into it."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from seqknow.errors import InputError
from seqknow.files import move

MANIFEST = ".manifest.json"  # the files that the build wrote, which are the only ones that it may delete


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty folder to fill, which takes the place of `target` if all goes well."""
    target = target.resolve()
    new = target.with_name(f".{target.name}.building")
    old = target.with_name(f".{target.name}.replaced")
    if old.exists() and not target.exists():  # a build was killed between its two renames
        move(old, target)
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    new.mkdir(parents=True)
    try:
        yield new
        (new / MANIFEST).write_text(json.dumps(_files(new), indent=0) + "\n", "utf-8")
        if target.exists():
            _carry_over(target, new)
            move(target, old)
        move(new, target)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(new, ignore_errors=True)


def _files(folder: Path) -> list[str]:
    """Files, links and empty folders: all that a copy of the folder needs."""
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir() or not any(path.iterdir()))
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _carry_over(old: Path, new: Path) -> None:
    written = json.loads((old / MANIFEST).read_text("utf-8")) if (old / MANIFEST).is_file() else []
    for name in sorted(set(_files(old)) - {*written, MANIFEST}):
        if (old / name).is_dir() and not (old / name).is_symlink():
            (new / name).mkdir(parents=True, exist_ok=True)
        elif (new / name).exists():
            raise InputError(f"{old / name} was not written by a build, and this one would replace it. Move it away.")
        else:
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(old / name, new / name, follow_symlinks=False)
