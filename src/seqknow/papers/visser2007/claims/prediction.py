"""The results on the first response of a generation run. The calibrated ones are in `calibrated.py`."""

import pandas as pd

from seqknow.papers.claims import Finding, claim
from seqknow.papers.visser2007.claims.outcomes import Findings, f_finding, is_above
from seqknow.papers.visser2007.keyed_rows import f_tests, rows_by


@claim("visser.gen.block1")
def prediction_in_the_first_block(predictions: pd.DataFrame) -> Finding:
    return Finding(rows_by(predictions, "block")[1]["mean"])


@claim("visser.gen.first_pair.sd", "visser.gen.practice")
def prediction_over_pairs_of_blocks(curve_cells: pd.DataFrame, univariate: pd.DataFrame) -> Findings:
    cells = curve_cells[curve_cells["curve"] == "prediction"]
    first_pair = cells["value"][cells["pair"] == cells["pair"].min()]
    last_pair = cells["value"][cells["pair"] == cells["pair"].max()]
    improves = is_above(last_pair.mean(), first_pair.mean())
    return {
        "visser.gen.first_pair.sd": Finding(first_pair.std()),
        "visser.gen.practice": f_finding(f_tests(univariate)["prediction", "pair"], improves),
    }
