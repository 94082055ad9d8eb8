"""Receipts: for each result, the key of the job that wrote it and a digest of what it wrote.

They lie in `results/`, and judge by content. So dates, copying and the loss of `.snakemake/` change nothing. An empty
receipt says that the path is the build's own, and that no job has finished writing it.
"""

import json
from collections.abc import Iterable
from hashlib import file_digest
from pathlib import Path
from typing import NamedTuple

from seqknow.files import writing

RESULTS = Path("results")
RECORDS = RESULTS / ".jobs"


class Receipt(NamedTuple):
    job: str | None = None
    files: dict[str, str] = {}

    def altered(self) -> list[str]:
        """Those of its files that are gone, or are not as they were written."""
        return [name for name, digest in self.files.items() if digest_of(Path(name)) != digest]


def digest_of(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return None


def receipt_path(output: str | Path) -> Path:
    return RECORDS / "receipts" / f"{Path(output).relative_to(RESULTS)}.json"


def outputs_with_receipts(folder: str) -> list[str]:
    """The files of a folder of results/ that a build has claimed."""
    receipts = (RECORDS / "receipts" / folder).glob("*.json")
    return [(RESULTS / folder / receipt.stem).as_posix() for receipt in receipts]


def read_receipt(output: str | Path) -> Receipt:
    try:
        return Receipt(**json.loads(receipt_path(output).read_bytes()))
    except (FileNotFoundError, json.JSONDecodeError):
        return Receipt()


def void_receipt(output: str | Path) -> None:
    receipt_path(output).parent.mkdir(parents=True, exist_ok=True)
    receipt_path(output).write_bytes(b"")


def write_receipt(output: Path, job: str, others: Iterable[Path] = ()) -> None:
    """`others` are files that came with the output, and whose names no rule knows beforehand."""
    files = {path.as_posix(): digest_of(path) for path in (output, *others)}
    with writing(receipt_path(output)) as partial:
        partial.write_text(json.dumps({"job": job, "files": files}, indent=1), "utf-8")
