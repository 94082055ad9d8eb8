"""The stages that decide the pages' headlines: whether networks have learned, by the paper's measure and our probe."""

from math import nan
from typing import Any

import numpy as np
import pandas as pd

from seqknow.papers.cleeremans1997.advantage import at_length_1
from seqknow.papers.cleeremans1997.criteria import NetworkCriteria
from seqknow.papers.cleeremans1997.learning import PAPERS_MEASURE, PROBE, has_learned
from seqknow.papers.cleeremans1997.settings import FLAT, GROUPS, INCREMENTAL, PAIR, PEOPLE, Grid
from seqknow.tables import Tables

# A setting gives the paper's whole pattern; or the SRN learns in neither condition, or in both; or none of these.
OUTCOMES = ("pattern", "neither", "both", "other")


def judge_networks(network_scores: pd.DataFrame, criterion: float) -> Tables:
    """`network_outcomes`: whether each architecture `learns` length 1 in each condition, by each of the measures."""
    is_judged = network_scores["measure"].isin([PAPERS_MEASURE, PROBE]) & (network_scores["embedding_length"] == 1)
    judged = network_scores.loc[is_judged, ["measure", "architecture", "group", "advantage", "half_width"]]
    return {"network_outcomes": judged.assign(learns=has_learned(judged, criterion)).reset_index(drop=True)}


def judge_regimen(
    replicated_regimen_grid: pd.DataFrame, regimen_variants: pd.DataFrame, criterion: float, criteria: NetworkCriteria
) -> Tables:
    """How often the paper's pattern appears in the grid of settings, and whether the order of training matters.

    `regimen_outcomes` has a row for each measure and setting. `regimen_summary` counts them, in a row for the paper's
    measure and then one for the probe. `regimen_criteria` repeats the probe's count of each outcome at other criteria.
    """
    by_measure = []
    summaries = []
    for measure in (PAPERS_MEASURE, PROBE):
        cells = _grid_cells(replicated_regimen_grid, measure)
        by_setting = judge_settings(cells, criterion)
        by_measure.append(by_setting.reset_index().assign(measure=measure))
        summaries.append(
            {
                "measure": measure,
                "settings": len(by_setting),
                "networks": cells["n"].sum(),
                **count_outcomes(by_setting["outcome"]),
                **by_setting[["aarn_learns_both", "srn_gains", "srn_loses"]].sum(),
                **effect_of_order(regimen_variants, measure, criterion, criteria.kept_by_shuffling),
            }
        )
    on_paper, on_probe = (by_setting["outcome"] == "pattern" for by_setting in by_measure)
    by_criterion = []
    for multiple in sorted({1, *criteria.criterion_multiples}):
        by_setting = judge_settings(_grid_cells(replicated_regimen_grid, PROBE), multiple * criterion)
        by_criterion.append({"criterion": multiple * criterion, **count_outcomes(by_setting["outcome"])})
    return {
        "regimen_outcomes": pd.concat(by_measure, ignore_index=True),
        "regimen_summary": pd.DataFrame(summaries).assign(pattern_by_both=(on_paper & on_probe).sum()),
        "regimen_criteria": pd.DataFrame(by_criterion),
    }


def _grid_cells(grid: pd.DataFrame, measure: str) -> pd.DataFrame:
    return at_length_1(grid, *Grid.model_fields, "architecture", "group", measure=measure)


def judge_settings(cells: pd.DataFrame, criterion: float) -> pd.DataFrame:
    """A row for each setting. `cells` has one measure at length 1, by setting, architecture and condition."""
    advantages = cells["advantage"].unstack(["architecture", "group"])
    half_widths = cells["half_width"].unstack(["architecture", "group"])
    learns = has_learned(cells, criterion).unstack(["architecture", "group"])

    by_setting = pd.DataFrame({"outcome": outcomes(learns)})
    for architecture in PAIR:
        for group in GROUPS:
            by_setting[f"{architecture}_{group}"] = advantages[architecture, group]
    by_setting["aarn_learns_both"] = learns["aarn"].all(axis=1)
    gain = advantages["srn", INCREMENTAL] - advantages["srn", FLAT]
    half_width_of_gain = np.hypot(half_widths["srn", INCREMENTAL], half_widths["srn", FLAT])
    by_setting["srn_gains"] = gain > half_width_of_gain
    by_setting["srn_loses"] = gain < -half_width_of_gain
    return by_setting


def outcomes(learns: pd.DataFrame) -> pd.Series:
    """Each setting's outcome. `learns` has a row a setting, and a column for each architecture and condition."""
    srn_flat = learns["srn", FLAT]
    srn_incremental = learns["srn", INCREMENTAL]
    aarn_both = learns["aarn", FLAT] & learns["aarn", INCREMENTAL]
    outcome = pd.Series("other", learns.index)
    outcome[~srn_flat & srn_incremental & aarn_both] = "pattern"
    outcome[~srn_flat & ~srn_incremental] = "neither"
    outcome[srn_flat & srn_incremental] = "both"
    return outcome


def count_outcomes(outcome: pd.Series) -> dict[str, int]:
    return {name: int((outcome == name).sum()) for name in OUTCOMES}


def effect_of_order(variants: pd.DataFrame, measure: str, criterion: float, enough_kept: float) -> dict[str, Any]:
    """Whether the SRN learns the Incremental material in other orders, and how much of its gain shuffling leaves.

    That share is given only if, at the default settings, the SRN learns after Incremental training alone.
    """
    srn = at_length_1(variants, "architecture", "variant", "group", measure=measure).loc["srn"]
    learns = has_learned(srn, criterion)
    gain_over_flat = srn["advantage"] - srn["advantage"]["default", FLAT]
    needs_incremental = learns["default", INCREMENTAL] and not learns["default", FLAT]
    kept = nan
    if needs_incremental:
        kept = gain_over_flat["shuffled", INCREMENTAL] / gain_over_flat["default", INCREMENTAL]
    return {
        "srn_needs_incremental": needs_incremental,
        "srn_learns_shuffled": learns["shuffled", INCREMENTAL],
        "srn_learns_reversed": learns["reversed", INCREMENTAL],
        "kept_by_shuffling": kept,
        "order_matters": kept <= enough_kept,
    }


def judge_embeddings(
    embedding_scores: pd.DataFrame, embedding_participants: pd.DataFrame, criterion: float, criteria: NetworkCriteria
) -> Tables:
    """`embedding_outcomes`: whether each source `learns` each kind of embedding, at length 1.

    The networks' frozen probe must exceed the criterion, and `is_close` says whether it lies near it. The
    simulated participants' 95% confidence interval must lie above zero.
    """
    networks = at_length_1(embedding_scores, "architecture", "embedding").reset_index()
    networks = networks.assign(
        source=networks["architecture"],
        learns=has_learned(networks, criterion),
        is_close=(networks["advantage"] - criterion).abs() < criteria.close_to_criterion * criterion,
    )
    people = embedding_participants[embedding_participants["embedding_length"] == 1]
    people = people.assign(source=PEOPLE, learns=people["advantage"] > people["half_width"], is_close=False)
    columns = ["source", "embedding", "advantage", "half_width", "learns", "is_close"]
    return {"embedding_outcomes": pd.concat([networks[columns], people[columns]], ignore_index=True)}
