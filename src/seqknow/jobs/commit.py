"""The commit that the source is from. The wheel's build runs this file too, so it imports nothing of the package."""

import subprocess
from pathlib import Path

RECORD = "COMMIT"  # the file in which a wheel or a source archive carries it


def commit(root: Path) -> str | None:
    """The commit's hash, followed by `-dirty` if tracked files have been changed since. None if it is unknown."""
    if not (root / ".git").exists():
        return (root / RECORD).read_text("utf-8").strip() if (root / RECORD).exists() else None

    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", *arguments]
        return subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout.strip()

    try:
        return git("rev-parse", "HEAD") + ("-dirty" if git("status", "--porcelain", "--untracked-files=no") else "")
    except (OSError, subprocess.CalledProcessError):
        return None
