"""The stage that relates RT to generation, n-gram by n-gram."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.factors import level_columns
from seqknow.analysis.generation.models import models_of
from seqknow.analysis.generation.pooling import Pool, pools, sequences_of
from seqknow.analysis.generation.runs import Generated
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.left_out import Outcome, need
from seqknow.analysis.moves import marked_moves
from seqknow.analysis.ngrams.counts import MAX_NGRAMS, Ngrams
from seqknow.analysis.ngrams.partial import adjusted, compare_adjusted
from seqknow.analysis.ngrams.settings import REQUIRES, SAME_PREDICTOR, NgramSettings
from seqknow.analysis.selection import matching
from seqknow.analysis.trial_labels import seen_codes
from seqknow.analysis.trial_materials import rows_by_number
from seqknow.design.exceptions import exceptions_in_force
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, faults_of, listing
from seqknow.grammar import Grammar
from seqknow.hmm.decode import transition_probabilities
from seqknow.material import Material
from seqknow.stats.correlations import Comparison, compare_predictors
from seqknow.tables import Tables
from seqknow.trials.levels import cell_codes, level_codes
from seqknow.trials.schema import follows_a_gap, is_generation, require_columns, run_starts

# A generated probability divides by the prefixes that have a successor, or by all, those that end a run included.
DENOMINATORS = {"continued": "gen", "all": "gen_all_prefixes"}


class _Trials(NamedTuple):
    """RT trials that belong with a data set. Each array has a place for each."""

    rows: np.ndarray  # in the trial table
    shown: np.ndarray  # symbol codes
    starts: np.ndarray  # whether each begins a run
    transitions: np.ndarray  # their probabilities in the data set's model


def correlate_ngrams(
    flagged: pd.DataFrame,
    models: pd.DataFrame,
    material: Material,
    generation: GenerationSettings,
    ngrams: NgramSettings,
    require_all: bool = True,
    confounds: str = "control",
) -> Tables:
    """`ngrams`: mean RT, generated probability and mean HMM transition probability. `correlations`: how they relate.

    A data set's model is applied to its own participants' RT trials, and only to those that share its levels.
    Unless `confounds` are kept, the correlations are partial: they control for each n-gram's last symbol, and for the
    shares of its RT trials that were repeats or reversals. `ngrams` then has the three columns `_adjusted` for these,
    and `correlations` the number of `controls`.
    """
    outcome = Outcome("ngrams", ["ngrams", "correlations"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        if models.empty:
            raise InputError("No HMM of the grammar could be fitted.")
        outcome.tables = _correlate(flagged, models, material, generation, ngrams, confounds)
    return outcome.finished()


def check_ngrams(flagged: pd.DataFrame, ngrams: NgramSettings, material: Material) -> list[str]:
    return faults_of("ngrams", _check_ngrams, flagged, ngrams, material)


def _check_ngrams(flagged: pd.DataFrame, ngrams: NgramSettings, material: Material) -> None:
    require_columns(flagged, ngrams.by)
    matching(flagged, ngrams.where)
    known = set()
    for number in range(len(material.exceptions) + 1):
        grammar = grammar_of(material.rule(number))
        grammar.check_ngrams(max(ngrams.lengths), MAX_NGRAMS)
        for length in ngrams.lengths if ngrams.omit else []:
            known.update(Ngrams.of(grammar, length).names)
    unknown = [name for name in ngrams.omit if name not in known]
    if unknown:
        raise InputError(f"omit lists {listing(unknown)}, and no legal n-gram of these lengths is written so.")


def _correlate(
    flagged: pd.DataFrame,
    models: pd.DataFrame,
    material: Material,
    generation: GenerationSettings,
    ngrams: NgramSettings,
    confounds: str,
) -> Tables:
    sets = list(pools(flagged, material, generation).values())
    numbers_of: dict[Grammar, list[int]] = defaultdict(list)
    for number, pool in enumerate(sets, start=1):
        numbers_of[pool.grammar].append(number)
    fitted = {
        grammar: models_of(models[models["set"].isin(numbers)], grammar) for grammar, numbers in numbers_of.items()
    }
    codes = seen_codes(flagged, len(grammar_of(material).symbols))
    exceptions = exceptions_in_force(flagged, material).rule
    grammars = [grammar_of(material.rule(number)) for number in range(len(material.exceptions) + 1)]
    starts = run_starts(flagged)
    has_rt = usable(flagged, "rt")
    rt = flagged["rt"].to_numpy(float, na_value=np.nan)
    moves = marked_moves(codes, starts) if confounds == "control" else {}

    # For each combination of the `by` columns: its grammar, and the trials and the runs of each data set.
    grammar_at: dict[tuple, Grammar] = {}
    trials_at: dict[tuple, list[_Trials]] = defaultdict(list)
    generated_at: dict[tuple, list[Generated]] = defaultdict(list)
    for number, pool, rows in _with_rt_trials(flagged, sets, generation, ngrams):
        if material.exceptions:  # the model says nothing of blocks with another material
            rows = rows[np.array([grammar == pool.grammar for grammar in grammars])[exceptions[rows]]]
            if not len(rows):
                continue
        sequences = sequences_of(flagged, material, exceptions, rows)
        shown = sequences.exchanged(codes[rows]) if sequences else codes[rows]
        model = fitted[pool.grammar][number]
        begins_run = starts[rows] | follows_a_gap(rows)
        transitions = transition_probabilities(model, shown, begins_run)

        data = pool.pooled
        levels = tuple(flagged[name].iloc[data.rows[0]] for name in ngrams.by)
        if grammar_at.setdefault(levels, pool.grammar) != pool.grammar:
            raise InputError("Different materials have different n-grams. Add what tells them apart to `ngrams.by`.")
        trials_at[levels].append(_Trials(rows, shown, begins_run, transitions))
        generated_at[levels].append(data)
    if not trials_at:
        raise InputError("no RT trial belongs with any of the fitted data sets. Check `generation.by`.")

    ngram_rows = []
    tests = []
    for levels, grammar in grammar_at.items():
        trials = _Trials(*map(np.concatenate, zip(*trials_at.pop(levels), strict=True)))
        values = {"rt": rt[trials.rows], "trans": trials.transitions}
        values |= {name: marks[trials.rows] for name, marks in moves.items()}
        generated = np.concatenate([data.codes for data in generated_at[levels]])
        generated_starts = np.concatenate([data.starts for data in generated_at[levels]])
        for length in ngrams.lengths:
            legal = Ngrams.of(grammar, length)
            sums = legal.totals(trials.shown, trials.starts, values, used=has_rt[trials.rows])
            sums |= legal.occurrences(generated, generated_starts)
            means, found_tests = _means_and_tests(legal, sums, list(moves), ngrams.omit)
            place = {**level_columns(ngrams.by, levels), "length": length}
            for row in zip(*means.values(), strict=True):
                ngram_rows.append(place | dict(zip(means, row, strict=True)))
            tests += [place | test for test in found_tests]
    return {"ngrams": pd.DataFrame(ngram_rows), "correlations": pd.DataFrame(tests)}


def _means_and_tests(
    legal: Ngrams, sums: dict[str, np.ndarray], moves: list[str], omit: list[str]
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The columns of `ngrams` and the rows of `correlations`, which are partial if there are `moves` to control for."""
    means = _means(legal, sums)
    tested = ~np.isin(means["ngram"], omit) & ~np.isnan(means["rt"] + means["trans"] + means["gen"])
    if not moves:
        return means, _plain_tests(means, tested)
    adjusted_means, tests = _partial_tests(means, tested, _controls(legal, sums, moves, tested))
    return means | adjusted_means, tests


def _with_rt_trials(
    flagged: pd.DataFrame,
    sets: list[Pool],
    generation: GenerationSettings,
    ngrams: NgramSettings,
) -> Iterator[tuple[int, Pool, np.ndarray]]:
    """Each data set and its number, with the rows of the RT trials that belong with it, if there are any."""
    require_columns(flagged, ngrams.by)
    generated = is_generation(flagged)
    chosen = np.flatnonzero(matching(flagged, ngrams.where) & ~generated)
    subjects, _ = level_codes(flagged["subject"])
    factors = {name: level_codes(flagged[name])[0] for name in [*generation.by, *ngrams.by]}
    # A factor such as the instruction in generation does not divide the RT trials: they have no level, or another one.
    shared_factors = []
    for name, levels in factors.items():
        has_level = levels >= 0
        if has_level[chosen].any() and np.isin(levels[~generated], levels[generated & has_level]).any():
            shared_factors.append(name)
    cells, _ = cell_codes(flagged, shared_factors)
    rows_in = {cell: chosen[places] for cell, places in rows_by_number(cells[chosen])}

    for number, pool in enumerate(sets, start=1):
        data = pool.data
        first = data.rows[0]
        for name in ngrams.by:
            if (factors[name][data.rows] != factors[name][first]).any():
                raise InputError(f"ngrams.by: {name!r} varies within a fitted data set. Add it to generation.by.")
        if cells[first] not in rows_in:
            continue
        rows = rows_in[cells[first]]
        rows = rows[np.isin(subjects[rows], subjects[data.rows])]
        if len(rows):
            yield number, pool, rows


def _means(legal: Ngrams, sums: dict[str, np.ndarray]) -> dict[str, Any]:
    """The columns of the table `ngrams`. A mean of no trials is NaN."""
    with np.errstate(invalid="ignore"):
        return {
            "ngram": legal.names,
            "grammar": legal.probability,
            "trans": sums["trans_sum"] / sums["trans_count"],
            "gen": sums["generated"] / sums["prefix_continued"],
            "gen_all_prefixes": sums["generated"] / sums["prefix_generated"],
            "rt": sums["rt_sum"] / sums["rt_count"],
            "trials": sums["rt_count"],
        }


def _controls(legal: Ngrams, sums: dict[str, np.ndarray], moves: list[str], tested: np.ndarray) -> np.ndarray:
    """For each tested n-gram, the share of its RT trials that made each move, and a mark for its last symbol.

    A bigram does not say whether it is a reversal, but under most materials some bigrams mostly are.
    """
    shares = [sums[f"{move}_sum"][tested] / sums["rt_count"][tested] for move in moves]
    last_symbols = legal.keys[tested] % legal.symbols
    return np.column_stack([*shares, last_symbols[:, None] == np.arange(legal.symbols)])


def _plain_tests(means: dict[str, Any], tested: np.ndarray) -> list[dict[str, Any]]:
    tests = []
    for denominator, column in DENOMINATORS.items():
        found = compare_predictors(means["rt"][tested], means["trans"][tested], means[column][tested])
        tests.append(_test_row(denominator, found))
    return tests


def _partial_tests(
    means: dict[str, Any], tested: np.ndarray, controls: np.ndarray
) -> tuple[dict[str, np.ndarray], list[dict[str, Any]]]:
    """The columns `_adjusted`, which are NaN for an n-gram that is not tested, and the tests on them."""
    names = ["rt", "trans", *DENOMINATORS.values()]
    values, lost = adjusted(np.column_stack([means[name][tested] for name in names]), controls)
    columns = dict(zip(names, values.T, strict=True))
    tests = []
    for denominator, column in DENOMINATORS.items():
        found = compare_adjusted(columns["rt"], columns["trans"], columns[column], lost)
        tests.append(_test_row(denominator, found) | {"controls": lost})
    adjusted_means = {}
    for name in ("rt", "trans", "gen"):
        adjusted_means[f"{name}_adjusted"] = np.full(len(tested), np.nan)
        adjusted_means[f"{name}_adjusted"][tested] = columns[name]
    return adjusted_means, tests


def _test_row(denominator: str, found: Comparison) -> dict[str, Any]:
    """The two correlations with RT, and Williams' test that the HMM's is the more negative."""
    row = {
        "denominator": denominator,
        "n": found.between.n,
        "r_trans": found.first.r,
        "p_trans": found.first.p,
        "r_gen": found.second.r,
        "p_gen": found.second.p,
        "r_between": found.between.r,
        "t": found.test.statistic,
        "df": found.test.df,
        "p_one_sided": found.test.p_less,
        "p_two_sided": found.test.p_two_sided,
    }
    if found.between.r > SAME_PREDICTOR:
        row |= dict.fromkeys(["t", "p_one_sided", "p_two_sided"], np.nan)
    return row
