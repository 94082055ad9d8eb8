"""The stage that relates RT to generation, n-gram by n-gram."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.factors import level_columns
from seqknow.analysis.generation.data_sets import data_sets
from seqknow.analysis.generation.models import models_of
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.left_out import Outcome, need
from seqknow.analysis.ngrams.counts import MAX_NGRAMS, Ngrams
from seqknow.analysis.ngrams.settings import REQUIRES, NgramSettings
from seqknow.analysis.selection import matching, require
from seqknow.analysis.trial_labels import seen_codes
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, faults_of, listing
from seqknow.hmm.decode import transition_probabilities
from seqknow.material import Material
from seqknow.stats.correlations import compare_predictors
from seqknow.tables import Tables
from seqknow.trials.schema import is_generation, run_starts

# A generated probability divides by the prefixes that have a successor, or by all, those that end a run included.
DENOMINATORS = {"continued": "gen", "all": "gen_all_prefixes"}


def correlate_ngrams(
    flagged: pd.DataFrame,
    models: pd.DataFrame,
    material: Material,
    generation: GenerationSettings,
    ngrams: NgramSettings,
    require_all: bool = True,
) -> Tables:
    """`ngrams`: mean RT, generated probability and mean HMM transition probability. `correlations`: how they relate.

    A data set's model is applied to its own participants' RT trials, and only to those that share its levels.
    """
    outcome = Outcome("ngrams", ["ngrams", "correlations"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        if models.empty:
            raise InputError("No HMM of the grammar could be fitted.")
        outcome.tables = _correlate(flagged, models, material, generation, ngrams)
    return outcome.finished()


def check_ngrams(flagged: pd.DataFrame, ngrams: NgramSettings, material: Material) -> list[str]:
    return faults_of("ngrams", _check_ngrams, flagged, ngrams, material)


def _check_ngrams(flagged: pd.DataFrame, ngrams: NgramSettings, material: Material) -> None:
    require(flagged, ngrams.by)
    matching(flagged, ngrams.where)
    grammar = grammar_of(material)
    grammar.check_ngrams(max(ngrams.lengths), MAX_NGRAMS)
    known = {name for length in ngrams.lengths if ngrams.omit for name in Ngrams.of(grammar, length).names}
    if unknown := [name for name in ngrams.omit if name not in known]:
        raise InputError(f"omit lists {listing(unknown)}, and no legal n-gram of these lengths is written so.")


def _correlate(
    flagged: pd.DataFrame,
    models: pd.DataFrame,
    material: Material,
    generation: GenerationSettings,
    ngrams: NgramSettings,
) -> Tables:
    grammar = grammar_of(material)
    fitted = models_of(models, grammar).values()
    legal = [Ngrams.of(grammar, length) for length in ngrams.lengths]
    require(flagged, ngrams.by)
    chosen = matching(flagged, ngrams.where) & ~is_generation(flagged)
    codes, starts = seen_codes(flagged, len(grammar.symbols)), run_starts(flagged)
    rt = np.where(usable(flagged, "rt"), flagged["rt"].to_numpy(float, na_value=np.nan), np.nan)
    subjects = pd.factorize(flagged["subject"])[0]
    factors = {name: pd.factorize(flagged[name])[0] for name in [*generation.by, *ngrams.by]}
    shared = [levels for levels in factors.values() if (levels[chosen] >= 0).any()]

    totals: dict[tuple, list[Any]] = defaultdict(lambda: [0] * len(legal))
    for data, model in zip(data_sets(flagged, len(grammar.symbols), generation).values(), fitted, strict=True):
        first = data.rows[0]
        if mixed := [name for name in ngrams.by if (factors[name][data.rows] != factors[name][first]).any()]:
            raise InputError(f"ngrams.by: {mixed[0]!r} varies within a fitted data set. Add it to generation.by.")
        rows = np.flatnonzero(np.logical_and.reduce([chosen, *(levels == levels[first] for levels in shared)]))
        rows = rows[np.isin(subjects[rows], subjects[data.rows])]
        if not len(rows):
            continue
        begins = starts[rows] | (np.diff(rows, prepend=-2) > 1)
        trans = np.where(np.isnan(rt[rows]), np.nan, transition_probabilities(model, codes[rows], begins))
        cell = totals[tuple(flagged[name].iloc[first] for name in ngrams.by)]
        for index, own in enumerate(legal):
            sums = own.totals(codes[rows], begins, rt[rows], trans)
            cell[index] += np.array([*sums, *own.occurrences(data.codes, data.starts)], float)
    if not totals:
        raise InputError("no RT trial belongs with any of the fitted data sets. Check generation.by.")

    table, tests = [], []
    for levels, cell in totals.items():
        for own, sums in zip(legal, cell, strict=True):
            place = {**level_columns(ngrams.by, levels), "length": own.length}
            means = _means(own, sums)
            table.append(pd.DataFrame(place | means))
            tests += [place | test for test in _tests(means, ~np.isin(own.names, ngrams.omit))]
    return {"ngrams": pd.concat(table, ignore_index=True), "correlations": pd.DataFrame(tests)}


def _means(own: Ngrams, sums: np.ndarray) -> dict[str, Any]:
    rt, trials, trans, decoded, made, continued, prefixes = sums
    with np.errstate(invalid="ignore"):
        return {
            "ngram": own.names,
            "grammar": own.probability,
            "trans": trans / decoded,
            "gen": made / continued,
            "gen_all_prefixes": made / prefixes,
            "rt": rt / trials,
            "trials": trials.astype(int),
        }


def _tests(means: dict[str, Any], wanted: np.ndarray) -> list[dict[str, Any]]:
    """The two correlations with RT, and Williams' test that the HMM's is the more negative."""
    known = wanted & ~np.isnan(means["rt"] + means["trans"] + means["gen"])
    rt, trans = means["rt"][known], means["trans"][known]
    tests = []
    for denominator, column in DENOMINATORS.items():
        by_trans, by_gen, between, test = compare_predictors(rt, trans, means[column][known])
        tests.append(
            {
                "denominator": denominator,
                "n": len(rt),
                "r_trans": by_trans.r,
                "p_trans": by_trans.p,
                "r_gen": by_gen.r,
                "p_gen": by_gen.p,
                "r_between": between.r,
                "t": test.statistic,
                "df": test.df,
                "p_one_sided": test.p_less,
                "p_two_sided": test.p_two_sided,
            }
        )
    return tests
