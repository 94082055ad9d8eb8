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

# The sections of a paper's config on which no key result rests.
UNRELATED = ("title", "power", "calibration", "generation_accuracy", "bootstrap", "comparison", "require_all")
FORMAT = 2  # in format 1, which has no such key, the digests of the config included its defaults

# docs/rerunning.md gives the differences that were measured, from which these follow.
ROUNDING = 1e-6  # of the value itself
OF_RANGE = 0.02  # of the width of the replications' 95% range: a fit or a network can settle elsewhere
SHARE = 0.02  # of the replications

# A value, or None where there is none, and its tolerance, by name.
Results = dict[str, tuple[float | None, float]]


def config_digests(config: Config) -> dict[str, str]:
    """A digest of each part of the config that bears on the key results.

    Defaults are left out, so that a new setting makes no reference obsolete.
    """
    values = config.model_dump(mode="json", exclude={"batch_size", "people", "study"}, exclude_defaults=True)
    parts: dict[str, Any] = {}
    for key, value in values.items():
        if isinstance(value, dict):
            parts |= {f"{key}.{name}": section for name, section in value.items() if name not in UNRELATED}
        else:
            parts[key] = value
    return {key: sha256(json.dumps(part).encode()).hexdigest()[:12] for key, part in parts.items()}


def key_results() -> Results:
    import pandas as pd

    results: Results = {}
    for paper in PAPERS:
        exclusions = pd.read_parquet(f"results/data/{paper}_exclusions.parquet")
        for number, step in enumerate(exclusions.to_dict("records"), 1):
            name = f"{paper} exclusion {number} ({step.get('group', 'all')}, {step['rule']})"
            results[name] = _with_tolerance(step["removed"])
        for row in pd.read_parquet(f"results/data/{paper}_univariate.parquet").itertuples():
            results[f"{paper} F {row.analysis} {row.term}"] = _with_tolerance(row.F)
    for row in pd.read_parquet(CLAIMS).itertuples():
        width = row.high - row.low
        if isfinite(row.rebuilt):
            slack = OF_RANGE * width if isfinite(width) else 0
            results[f"ledger {row.id} rebuilt"] = _with_tolerance(row.rebuilt, slack)
        if isfinite(row.share):
            results[f"ledger {row.id} share"] = _with_tolerance(row.share, SHARE)
    return results


def _with_tolerance(value: float, slack: float = 0) -> tuple[float | None, float]:
    if not isfinite(value):
        return None, 0
    # A count is exact. The floor serves a value that is zero but for rounding.
    rounding = 0 if isinstance(value, int) else max(ROUNDING * abs(value), 1e-9)
    return float(f"{value:.10g}"), float(f"{max(slack, rounding):.2g}")


def write_reference(config: dict[str, str], inputs: list[Path], outputs: list[Path]) -> None:
    """The job behind the target `reference`. A line for each result keeps the file's history readable."""
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(result)}" for name, result in key_results().items())
    text = f'{{\n"format": {FORMAT},\n"config": {json.dumps(config, indent=2)},\n"results": {{\n{lines}\n}}\n}}\n'
    with writing(outputs[0]) as partial:
        partial.write_text(text, "utf-8")


def differences(rebuilt: Results, reference: Mapping[str, Any]) -> Iterator[str]:
    """A line for each result that is not within the reference's tolerance, or that only one side has."""
    for name in {**reference, **rebuilt}:
        ours, _ = rebuilt.get(name, (None, 0))
        theirs, tolerance = reference.get(name, (None, 0))
        if ours is None or theirs is None:
            differs = ours != theirs
        else:
            differs = abs(ours - theirs) > tolerance * (1 + ROUNDING)
        if differs:
            yield f"{name}: {_written(ours)} here, {_written(theirs)} in the reference (tolerance {tolerance:g})"


def _written(value: float | None) -> str:
    return "no value" if value is None else f"{value:.8g}"
