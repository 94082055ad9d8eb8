"""A small results folder, and the notebooks that read it."""

from pathlib import Path

import pandas as pd

from seqknow.report.execute import execute_notebook
from seqknow.report.site.build import Appendix

NOTEBOOKS = Path(__file__).parent / "notebooks"
LABELS = ["<b>", "{x}", "a|b", "$x$", "*a*", "=1+1", "_x", '1. "é" -- {eval}`1`']
APPENDIX = Appendix(
    config={"seed": 1, "paper": {"design": {"groups": LABELS}, "means": {"exclude": [{"rule": "sd", "by": ["id"]}]}}},
    documents=["networks"],
    files=["Snakefile", "notebooks/provenance.md"],
)
ORIGINS = [  # two small functions stand in for stages
    {"function": "seqknow.errors.suggestion", "config": ["paper.means"]},
    {"function": "seqknow.files.writing", "config": ["paper.design", "seed"]},
]


def write_tables(results):
    means = pd.DataFrame(
        {"group": group, "block": block, "rt": 520.0 - 20 * block + 10 * place, "slope": block - 2.5}
        for block in range(1, 5)
        for place, group in enumerate(LABELS)
    )
    ledger = pd.DataFrame(
        {
            "id": f"row.{row}" if row < 150 else f"other.{row}",
            "paper": "One paper (2007)" if row < 150 else "Another (1997)",
            "quantity": f"The mean reaction time in block {row} of the first experiment",
            "rebuilt": row / 7,
            "verdict": "differs" if row % 10 == 0 else "agrees",
        }
        for row in range(200)
    )
    for folder in ("data", "tables"):
        (results / folder).mkdir(parents=True, exist_ok=True)
    for name, frame, csv in [("paper_means", means, "tables/paper_means.csv"), ("ledger", ledger, "ledger.csv")]:
        frame.to_parquet(results / "data" / f"{name}.parquet")
        frame.to_csv(results / csv, index=False)


def execute(source, results, simulated=True):
    target = results / "notebooks" / f"{source.stem}.ipynb"
    tables = [results / "data" / "paper_means.parquet", results / "data" / "ledger.parquet"]
    page = {"name": source.stem, "scope": "paper", "tables": tables, "settings": {"simulated": simulated}}
    execute_notebook([source], target, results, page | {"origins": {"paper_means": ORIGINS}})
    return target


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
