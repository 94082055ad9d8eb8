"""A build's key results, each with how far another processor may move it. No analysis reads them."""

import json
from collections.abc import Iterator, Mapping
from hashlib import sha256
from math import isfinite
from pathlib import Path
from typing import Any

from seqknow.files import writing
from seqknow.papers.config import Config
from seqknow.papers.folders import PAPERS

CLAIMS = "results/data/papers_claims.parquet"
SINGLE_RUNS = [f"results/data/{paper}_{table}.parquet" for paper in PAPERS for table in ("exclusions", "univariate")]
TABLES = [*SINGLE_RUNS, CLAIMS]

# docs/rerunning.md gives the differences that were measured, from which these follow.
ROUNDING = 1e-6  # of the value itself
OF_RANGE = 0.02  # of the width of the replications' 95% range: a fit or a network can settle elsewhere
SHARE = 0.02  # of the replications

# A value, or None where there is none, and its tolerance, by name.
Results = dict[str, tuple[float | None, float]]


def config_digests(config: Config) -> dict[str, str]:
    """A digest of each part of the config that bears on the key results."""
    unrelated = {"title", "power", "calibration"}
    parts: dict[str, Any] = {}
    for key, value in config.model_dump(mode="json", exclude={"batch_size", "study"}).items():
        inner = value.items() if isinstance(value, dict) else [("", value)]
        parts |= {f"{key}.{name}".rstrip("."): part for name, part in inner if name not in unrelated}
    return {key: sha256(json.dumps(part).encode()).hexdigest()[:12] for key, part in parts.items()}


def key_results() -> Results:
    import pandas as pd

    found: list[tuple[str, float, float]] = []
    for path in SINGLE_RUNS:
        table, (paper, name) = pd.read_parquet(path), Path(path).stem.split("_")
        if name == "exclusions":
            found += [
                (f"{paper} exclusion {n} ({row.group}, {row.rule})", row.removed, 0)
                for n, row in enumerate(table.itertuples(), 1)
            ]
        else:
            found += [(f"{paper} F {row.analysis} {row.term}", row.F, 0) for row in table.itertuples()]
    for row in pd.read_parquet(CLAIMS).itertuples():
        width = row.high - row.low
        own = [("rebuilt", row.rebuilt, OF_RANGE * width if isfinite(width) else 0), ("share", row.share, SHARE)]
        found += [(f"ledger {row.id} {column}", value, slack) for column, value, slack in own if isfinite(value)]
    return {
        name: (float(f"{value:.10g}"), float(f"{max(slack, _rounding(value)):.2g}")) if isfinite(value) else (None, 0)
        for name, value, slack in found
    }


def _rounding(value: float) -> float:
    """A count is exact. The floor serves a value that is zero but for rounding."""
    return 0 if isinstance(value, int) else max(ROUNDING * abs(value), 1e-9)


def write_reference(config: dict[str, str], inputs: list[Path], outputs: list[Path]) -> None:
    """The step behind the target `reference`. A line for each result keeps the file's history readable."""
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(result)}" for name, result in key_results().items())
    with writing(outputs[0]) as partial:
        partial.write_text(f'{{\n"config": {json.dumps(config, indent=2)},\n"results": {{\n{lines}\n}}\n}}\n', "utf-8")


def differences(rebuilt: Results, reference: Mapping[str, Any]) -> Iterator[str]:
    """A line for each result that is not within the reference's tolerance, or that only one side has."""
    for name in {**reference, **rebuilt}:
        (ours, _), (theirs, tolerance) = (side.get(name, (None, 0)) for side in (rebuilt, reference))
        if ours != theirs and (ours is None or theirs is None or abs(ours - theirs) > tolerance * (1 + ROUNDING)):
            here, there = ("no value" if value is None else f"{value:.8g}" for value in (ours, theirs))
            yield f"{name}: {here} here, {there} in the reference (tolerance {tolerance:g})"
