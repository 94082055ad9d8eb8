"""The stages that decide the pages' headlines, by holding the networks' scores against the criterion of learning."""

from math import nan

import numpy as np
import pandas as pd

from seqknow.papers.cleeremans1997.advantage import at_length_1
from seqknow.papers.cleeremans1997.criteria import NetworkCriteria
from seqknow.papers.cleeremans1997.settings import FLAT, GROUPS, INCREMENTAL, PAIR, PEOPLE, Grid
from seqknow.tables import Tables

# A setting gives the paper's whole pattern; or the SRN learns in neither condition, or in both; or none of these.
OUTCOMES = ("pattern", "neither", "both", "other")


def judge_networks(network_scores: pd.DataFrame, criterion: float) -> Tables:
    """`network_outcomes`: whether each architecture `learns` in each condition of the paper's own study."""
    probe = at_length_1(network_scores, "architecture", "group")[["advantage", "half_width"]]
    return {"network_outcomes": probe.assign(learns=probe["advantage"] > criterion).reset_index()}


def judge_regimen(
    replicated_regimen_grid: pd.DataFrame, regimen_variants: pd.DataFrame, criterion: float, criteria: NetworkCriteria
) -> Tables:
    """How often the paper's pattern appears in the grid of settings, and whether the order of training matters.

    `regimen_outcomes` has a row for each setting, and `regimen_summary` one row that counts them. `regimen_criteria`
    repeats the count of each outcome at other criteria.
    """
    cells = at_length_1(replicated_regimen_grid, *Grid.model_fields, "architecture", "group")
    advantages = cells["advantage"].unstack(["architecture", "group"])
    half_widths = cells["half_width"].unstack(["architecture", "group"])

    by_setting = pd.DataFrame({"outcome": outcomes(advantages, criterion)})
    for architecture in PAIR:
        for group in GROUPS:
            by_setting[f"{architecture}_{group}"] = advantages[architecture, group]
    by_setting["aarn_learns_both"] = (advantages["aarn"] > criterion).all(axis=1)
    gain = advantages["srn", INCREMENTAL] - advantages["srn", FLAT]
    half_width_of_gain = np.hypot(half_widths["srn", INCREMENTAL], half_widths["srn", FLAT])
    by_setting["srn_gains"] = gain > half_width_of_gain
    by_setting["srn_loses"] = gain < -half_width_of_gain

    summary = {
        "criterion": criterion,
        "settings": len(by_setting),
        "networks": cells["n"].sum(),
        **count_outcomes(by_setting["outcome"]),
        **by_setting[["aarn_learns_both", "srn_gains", "srn_loses"]].sum(),
        **effect_of_order(regimen_variants, criterion, criteria.kept_by_shuffling),
    }
    by_criterion = []
    for multiple in sorted({1, *criteria.criterion_multiples}):
        counts = count_outcomes(outcomes(advantages, multiple * criterion))
        by_criterion.append({"criterion": multiple * criterion, **counts})
    return {
        "regimen_outcomes": by_setting.reset_index(),
        "regimen_summary": pd.DataFrame([summary]),
        "regimen_criteria": pd.DataFrame(by_criterion),
    }


def outcomes(advantages: pd.DataFrame, criterion: float) -> pd.Series:
    """Each setting's outcome. `advantages` has a row a setting, and a column for each architecture and condition."""
    learns = advantages > criterion
    srn_flat = learns["srn", FLAT]
    srn_incremental = learns["srn", INCREMENTAL]
    aarn_both = learns["aarn", FLAT] & learns["aarn", INCREMENTAL]
    outcome = pd.Series("other", advantages.index)
    outcome[~srn_flat & srn_incremental & aarn_both] = "pattern"
    outcome[~srn_flat & ~srn_incremental] = "neither"
    outcome[srn_flat & srn_incremental] = "both"
    return outcome


def count_outcomes(outcome: pd.Series) -> dict[str, int]:
    return {name: int((outcome == name).sum()) for name in OUTCOMES}


def effect_of_order(regimen_variants: pd.DataFrame, criterion: float, enough_kept: float) -> dict[str, float]:
    """The share of the SRN's gain from Incremental training that is left when the blocks are shuffled.

    That is asked only if, at the default settings, the SRN learns after Incremental training alone.
    """
    advantage = at_length_1(regimen_variants, "variant", "architecture", "group")["advantage"]
    flat = advantage["default", "srn", FLAT]
    incremental = advantage["default", "srn", INCREMENTAL]
    shuffled = advantage["shuffled", "srn", INCREMENTAL]
    needs_incremental = incremental > criterion and flat <= criterion
    kept = (shuffled - flat) / (incremental - flat) if needs_incremental else nan
    return {
        "srn_needs_incremental": needs_incremental,
        "kept_by_shuffling": kept,
        "order_matters": kept <= enough_kept,
    }


def judge_embeddings(
    embedding_scores: pd.DataFrame, embedding_participants: pd.DataFrame, criterion: float, criteria: NetworkCriteria
) -> Tables:
    """`embedding_outcomes`: whether each source `learns` each kind of embedding, at length 1.

    Networks must exceed the criterion, and `is_close` says whether they lie near it. The simulated participants' 95%
    confidence interval must lie above zero.
    """
    networks = at_length_1(embedding_scores, "architecture", "embedding").reset_index()
    networks = networks.assign(
        source=networks["architecture"],
        learns=networks["advantage"] > criterion,
        is_close=(networks["advantage"] - criterion).abs() < criteria.close_to_criterion * criterion,
    )
    people = embedding_participants[embedding_participants["embedding_length"] == 1]
    people = people.assign(source=PEOPLE, learns=people["advantage"] > people["half_width"], is_close=False)
    columns = ["source", "embedding", "advantage", "half_width", "learns", "is_close"]
    return {"embedding_outcomes": pd.concat([networks[columns], people[columns]], ignore_index=True)}
