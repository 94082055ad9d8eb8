"""The stage that gives each person their scores, and tests them."""

import math
from itertools import combinations

import numpy as np
import pandas as pd

from seqknow.analysis.factors import column_of
from seqknow.analysis.left_out import Outcome, need_measure
from seqknow.analysis.own_exclusions import under_own_rules
from seqknow.analysis.scores.correlations import other_correlations, retest_correlations, value_of_each_person
from seqknow.analysis.scores.habits import above_habits
from seqknow.analysis.scores.scoring import EVERYONE, Score, level_names, place_of_level, score_of
from seqknow.analysis.scores.settings import TABLES, ScoreSettings
from seqknow.analysis.selection import explained_by, measured_with_notes, people_lost, selection_faults
from seqknow.errors import InputError, faults_of
from seqknow.material import Material
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.stats.reliability import split_half_reliability
from seqknow.stats.student import Alternative
from seqknow.stats.t_tests import against_chance, between_groups
from seqknow.tables import Tables, stacked, stacked_tables

MAX_CELLS = 100  # of one score: its cells for each person, times its groups


def score_people(
    flagged: pd.DataFrame,
    scores: dict[str, ScoreSettings],
    material: Material | None = None,
    confounds: str = "control",
    seed: int = 0,
    require_all: bool = True,
) -> Tables:
    """Each person's scores, with their tests, reliability and correlations. docs/scores.md lists the columns."""
    outcome = Outcome("scores", require_all=require_all)
    computed: dict[str, Score] = {}
    results: dict[object, Tables] = {}
    all_notes = []
    for name, settings in counted(scores.items()):
        with outcome.attempt(f"The score {name}", f"scores.{name}"):
            need_measure(flagged, settings)
            trials, notes = measured_with_notes(flagged, settings.selection)
            with explained_by(notes):
                score = score_of(trials, settings)
            notes += people_lost(trials, trials.loc[score.trials.index])
            gains = None
            if material and settings.measure == "regular_rate" and confounds == "control":
                gains = above_habits(under_own_rules(flagged, settings)[0], score, material)
            results[name] = {
                "scores": _values(score, gains),
                "score_tests": _tests(score, gains, settings),
                "score_comparisons": _comparisons(score, settings),
                "score_reliability": _reliability(score, settings.splits, derive(seed, "splits", name)),
                "score_retest": retest_correlations(score, settings.occasions),
            }
            computed[name] = score
            all_notes += [(name, note) for note in notes]

    correlations = {}
    for name in computed:
        columns = {column: value_of_each_person(flagged, column) for column in scores[name].correlate_with}
        correlations[name] = other_correlations(name, computed, columns)
    outcome.tables = stacked_tables(results, "score", TABLES)
    outcome.tables["scores_by_person"] = _by_person(computed)
    outcome.tables["score_correlations"] = stacked(correlations, "score")
    outcome.tables["score_notes"] = pd.DataFrame(all_notes, columns=["score", "note"])
    return outcome.finished()


def check_scores(flagged: pd.DataFrame, scores: dict[str, ScoreSettings]) -> list[str]:
    faults = []
    for name, settings in scores.items():
        mistakes = selection_faults(flagged, "scores", {name: settings.selection})
        faults += mistakes or faults_of(f"scores.{name}", _check_levels, flagged, settings)
        for column in settings.correlate_with:
            faults += faults_of(f"scores.{name}.correlate_with", value_of_each_person, flagged, column)
    return faults


def _check_levels(flagged: pd.DataFrame, settings: ScoreSettings) -> None:
    """Refuse a level that the trials lack, and a score with too many cells."""
    try:
        need_measure(flagged, settings)
        trials, _ = measured_with_notes(flagged, settings.selection)
    except InputError:  # no mistake in the config: the stage leaves the score out, and says why
        return
    if trials.dropna().empty:
        return
    for factor, (first, second) in settings.difference.items():
        for level in [*first, *second]:
            place_of_level(level, list(trials[factor].dropna().unique()), factor)
    if settings.higher_group:
        place_of_level(settings.higher_group, list(trials[settings.between[0]].dropna().unique()), settings.between[0])
    cells = math.prod(trials[[*settings.within, *settings.between]].nunique().tolist())
    if cells > MAX_CELLS:
        raise InputError(f"its factors give {cells:,} cells, and the limit for a score is {MAX_CELLS}.")


def _values(score: Score, gains: np.ndarray | None) -> pd.DataFrame:
    """A row for each person in each cell."""
    people = score.people.assign(between_levels=score.group_names)
    cells = score.cells.assign(within_levels=score.cell_names)
    table = people.merge(cells, how="cross").rename(columns=column_of).assign(value=score.values.ravel())
    return table if gains is None else table.assign(above_habits=gains.ravel())


def _by_person(scores: dict[str, Score]) -> pd.DataFrame:
    """A row for each person, with their groups and a column for each cell of each score."""
    people = pd.DataFrame({"subject": []}, dtype=str)
    for score in scores.values():
        people = pd.concat([people, score.people]).groupby("subject", sort=False, as_index=False).first()
    for name, score in scores.items():
        headings = [name if cell == EVERYONE else f"{name}: {cell}" for cell in score.cell_names]
        values = pd.DataFrame(score.values, score.people["subject"].to_numpy(), headings)
        people = people.merge(values, how="left", left_on="subject", right_index=True, suffixes=("", "_score"))
    return people


def _tests(score: Score, gains: np.ndarray | None, settings: ScoreSettings) -> pd.DataFrame:
    """The mean of each sample in each cell, tested `against` chance or nothing, and then against any habits."""
    chance = settings.chance
    if chance is None and settings.difference and gains is None:
        chance = 0.0
    tested = [("nothing", score.values, math.nan) if chance is None else ("chance", score.values, chance)]
    if gains is not None:
        tested.append(("habits", gains, 0.0))
    rows = []
    for against, values, null in tested:
        for cell, cell_name in enumerate(score.cell_names):
            for sample, is_member in score.samples:
                test = against_chance(values[is_member, cell], null, settings.alternative)
                place = {"within_levels": cell_name, "between_levels": sample, "against": against, "chance": null}
                rows.append(place | test._asdict())
    return pd.DataFrame(rows)


def _comparisons(score: Score, settings: ScoreSettings) -> pd.DataFrame:
    """Each two groups in each cell. The group that is predicted to be higher comes first, and has one-sided tests."""
    higher = None
    if settings.higher_group:
        (higher,) = level_names(pd.DataFrame({settings.between[0]: [settings.higher_group]}))
    groups = sorted(score.groups, key=lambda group: group[0] != higher)
    rows = []
    for cell, cell_name in enumerate(score.cell_names):
        for (first, in_first), (second, in_second) in combinations(groups, 2):
            alternative: Alternative = "greater" if first == higher else "two-sided"
            test = between_groups(score.values[in_first, cell], score.values[in_second, cell], alternative)
            place = {"within_levels": cell_name, "first": first, "second": second, "alternative": alternative}
            rows.append(place | test._asdict())
    return pd.DataFrame(rows)


def _reliability(score: Score, splits: int, seed: int) -> pd.DataFrame:
    if not splits:
        return pd.DataFrame()
    rows = []
    for cell, cell_name in enumerate(counted(score.cell_names)):
        halves = score.halves(cell, splits, np.random.default_rng(derive(seed, cell_name)))
        for sample, is_member in score.samples:
            reliability = split_half_reliability(halves[is_member])
            rows.append({"within_levels": cell_name, "between_levels": sample} | reliability._asdict())
    return pd.DataFrame(rows)
