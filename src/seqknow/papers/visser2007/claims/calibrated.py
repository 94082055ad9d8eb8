"""The values that the simulated participants were tuned to. The calibration calls these, and no other claim."""

from math import nan

import pandas as pd

from seqknow.papers.claims import Finding, claim
from seqknow.papers.visser2007.blocks import mean_rt
from seqknow.papers.visser2007.claims.outcomes import Findings
from seqknow.papers.visser2007.keyed_rows import rows_by
from seqknow.papers.visser2007.settings import EXPERIMENTS

DISTANCE_BLOCKS = (1, 11, 13, 23)  # the paper does not number the second and third, and this is our reading


@claim("visser.outliers.exp?.count")
def outlier_counts(exclusions: pd.DataFrame) -> Findings:
    steps = rows_by(exclusions, "rule", "group")
    return {
        f"visser.outliers.{experiment}.count": Finding(steps["sd", group]["removed"])
        for experiment, group in EXPERIMENTS.items()
    }


@claim("visser.accuracy.exp?.mean")
def mean_accuracies(curves: pd.DataFrame) -> Findings:
    accuracy = curves[curves["curve"] == "accuracy"]
    means = accuracy.groupby("group", observed=True)["mean"].mean()
    return {
        f"visser.accuracy.{experiment}.mean": Finding(means.get(group, nan))
        for experiment, group in EXPERIMENTS.items()
    }


@claim("visser.rt.exp2.block*")
def late_reaction_times(curves: pd.DataFrame) -> Findings:
    rt = mean_rt(curves, EXPERIMENTS["exp2"])["mean"]
    return {f"visser.rt.exp2.block{block}": Finding(rt.get(block, nan)) for block in (13, 23)}


@claim("visser.gen.*_pair.mean", "visser.gen.last_pair.sd")
def prediction_at_the_start_and_the_end(curve_cells: pd.DataFrame) -> Findings:
    by_pair = curve_cells[curve_cells["curve"] == "prediction"].groupby("pair")["value"]
    means = by_pair.mean()
    return {
        "visser.gen.first_pair.mean": Finding(means.iloc[0]),
        "visser.gen.last_pair.mean": Finding(means.iloc[-1]),
        "visser.gen.last_pair.sd": Finding(by_pair.std().iloc[-1]),
    }


@claim("visser.distance.block*")
def distances_of_four_blocks(distances: pd.DataFrame) -> Findings:
    by_block = rows_by(distances, "block")
    return {f"visser.distance.block{block}": Finding(by_block[block]["distance"]) for block in DISTANCE_BLOCKS}


@claim("visser.cda.rt.*")
def rt_to_a_after_cd(ngrams: pd.DataFrame) -> Findings:
    cda = rows_by(ngrams, "session", ngram="CDA")
    return {f"visser.cda.rt.session{session}": Finding(cda[session]["rt"]) for session in (1, 4)}
