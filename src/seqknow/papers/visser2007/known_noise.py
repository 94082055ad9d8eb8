"""The stage that weighs the error of a fitted distance against the changes that the paper prints."""

import numpy as np
import pandas as pd

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.papers.audit.printed import Printed
from seqknow.papers.visser2007.criteria import VisserCriteria
from seqknow.tables import Tables

RULE = ["select", "threshold", "own_rule"]


def weigh_noise(
    known_estimates: pd.DataFrame,
    known_summary: pd.DataFrame,
    published: pd.DataFrame,
    generation: GenerationSettings,
    criteria: VisserCriteria,
) -> Tables:
    """`known_errors`, `known_rules` and `known_noise`, each from the function below that says what it holds."""
    as_on_the_page = f"size == 1 and cue == {generation.cue}"
    fits = known_estimates.query(as_on_the_page)
    cells = known_summary.query(f"{as_on_the_page} and own_rule")
    return {
        "known_errors": pooled_errors(known_summary[known_summary["own_rule"]]),
        "known_rules": compare_rules(fits, criteria.moved),
        "known_noise": noise_of_one_block(fits[fits["own_rule"]], cells, Printed(published, "visser"), criteria),
    }


def pooled_errors(cells: pd.DataFrame) -> pd.DataFrame:
    """By `cue` and number of `symbols`, the `bias` with its `se`, and the `sd`. Each source counts equally."""
    groups = cells.assign(variance=cells["sd"] ** 2, squared_se=cells["bias_se"] ** 2).groupby(["cue", "symbols"])
    errors = {
        "bias": groups["bias"].mean(),
        "se": np.sqrt(groups["squared_se"].sum()) / groups.size(),
        "sd": np.sqrt(groups["variance"].mean()),
    }
    return pd.DataFrame(errors).reset_index()


def compare_rules(fits: pd.DataFrame, moved: float) -> pd.DataFrame:
    """A row for each rule of selection, with means over the sources.

    `moved` is the share of data sets whose distance is not that under the page's own rule, and `wins` the share in
    which the HMM has a lower BIC than a first-order chain.
    """
    under_own_rule = fits[fits["own_rule"]].set_index(["knowledge", "draw"])["distance"].rename("under_own_rule")
    fits = fits.join(under_own_rule, on=["knowledge", "draw"])
    move = (fits["distance"] - fits["under_own_rule"]).abs()
    fits = fits.assign(
        bias=fits["distance"] - fits["true"], move=move, moved=move > moved, wins=fits["bic"] < fits["markov_bic"]
    )
    by_source = fits.groupby([*RULE, "knowledge"])
    rules = by_source[["bias", "parameters", "likeliest", "moved", "wins"]].mean().groupby(RULE).mean()
    rules["sd"] = np.sqrt(by_source["distance"].var().groupby(RULE).mean())
    rules["largest_move"] = fits.groupby(RULE)["move"].max()
    return rules.reset_index()


def noise_of_one_block(
    fits: pd.DataFrame, cells: pd.DataFrame, paper: Printed, criteria: VisserCriteria
) -> pd.DataFrame:
    """One row, on the gaps between two fits to the source whose `true` distance is nearest the paper's block 13.

    Each `over_` column is the share of gaps that exceed a printed change. `hmm_wins_up_to` is the true distance of
    the least knowing source on which the HMM usually beats a first-order chain.
    """
    source = cells.loc[(cells["true"] - paper["distance.block13"]).abs().idxmin()]
    distances = fits.loc[fits["knowledge"] == source["knowledge"], "distance"].to_numpy()
    one, other = np.triu_indices(len(distances), 1)  # every pair, once
    gaps = np.abs(distances[one] - distances[other])
    large_gap = np.quantile(gaps, criteria.large_gap)

    fall = paper["distance.block1"] - paper["distance.block23"]
    overnight = abs(paper["distance.block13"] - paper["distance.block11"])
    second_day = paper["distance.block13"] - paper["distance.block23"]
    noise = {
        "symbols": source["symbols"],
        "true": source["true"],
        "median_gap": np.median(gaps),
        "large_gap": large_gap,
        "printed_fall": fall,
        "is_rough": large_gap > criteria.rough_percent / 100 * fall,
        "over_blocks_1_23": (gaps > fall).mean(),
        "over_blocks_11_13": (gaps > overnight).mean(),
        "over_blocks_13_23": (gaps > second_day).mean(),
        "hmm_wins_up_to": cells["true"][cells["hmm_wins"] >= criteria.usually].max(),
    }
    return pd.DataFrame([noise])
