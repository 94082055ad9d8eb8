"""`seqknow verify`: does this folder's rebuild of the papers give the reference's results?"""

import json
from collections.abc import Sequence
from pathlib import Path

from seqknow.cli.progress import Progress
from seqknow.cli.run import parsed, snakemake
from seqknow.errors import InputError, listing
from seqknow.jobs.reference import FORMAT, TABLES, config_digests, differences, key_results
from seqknow.papers.config import load_config
from seqknow.sources import ROOT

SHIPPED = ROOT / "workflow" / "reference.json"


def verify(configfiles: Sequence[Path], reference: Path | None = None) -> int:
    config, _ = load_config(configfiles)
    if config.study:
        raise InputError("The reference holds the two papers' results, and this config is a study of your own.")
    their_config, their_results = _read(reference or SHIPPED)
    if their_config is None:
        print("The reference is from an earlier release, so its config cannot be compared with this one.")
    else:
        _require_same(config_digests(config), their_config)

    pending = Progress(silent=True)
    parser, options = parsed(configfiles, ["--dry-run", *TABLES])
    if not snakemake(parser, options, pending):
        return 1
    if pending.jobs:
        raise InputError(
            f"The results are missing or out of date ({listing(pending.jobs.values(), 4)}). "
            "Build them first: make ledger, or seqknow run ledger."
        )

    rebuilt = key_results()
    lines = list(differences(rebuilt, their_results))
    if lines:
        print(f"{len(lines)} of {len(rebuilt | their_results)} key results differ from the reference:")
        print(*(f"  {line}" for line in lines), sep="\n")
        return 1
    print(f"All {len(rebuilt)} key results agree with the reference.")
    return 0


def _require_same(ours: dict[str, str], theirs: dict[str, str]) -> None:
    changed = [key for key in ours | theirs if ours.get(key) != theirs.get(key)]
    if changed:
        raise InputError(
            f"The results cannot be compared: the config differs from the reference's in {listing(changed)}."
        )


def _read(path: Path) -> tuple[dict | None, dict]:
    """The digests of a reference's config, if they are of today's kind, and its results."""
    try:
        reference = json.loads(path.read_bytes())
        config = dict(reference["config"])
        return config if reference.get("format") == FORMAT else None, dict(reference["results"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"{path} is no reference. The target `reference` writes one, results/reference.json."
        ) from None
