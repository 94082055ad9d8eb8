"""The stage that fits the config's mixed models."""

import json

import numpy as np
import pandas as pd
from scipy.special import expit

from seqknow.analysis.anovas.stage import contrast_rows
from seqknow.analysis.factors import column_of
from seqknow.analysis.left_out import Outcome
from seqknow.analysis.mixed_models.settings import TABLES, MixedModelSettings
from seqknow.analysis.mixed_models.trials import model_trials, needed_slopes, with_random_effects
from seqknow.analysis.named_analyses import Kind, run_each
from seqknow.analysis.selection import explained_by, selection_faults
from seqknow.errors import faults_of
from seqknow.stats.mixed.effects import FixedEffects
from seqknow.stats.mixed.formula import columns_of
from seqknow.stats.mixed.gee import logistic_gee
from seqknow.stats.mixed.linear import MixedModel, mixed_model
from seqknow.symbols import label
from seqknow.tables import Tables, stacked_tables
from seqknow.trials.schema import require_columns

MIXED_MODELS = Kind("The mixed model", key="analysis", notes="mixed_notes")


def fit_mixed_models(
    flagged: pd.DataFrame, mixed_models: dict[str, MixedModelSettings], require_all: bool = True
) -> Tables:
    """Each of `TABLES`, in which `analysis` names the model. docs/mixed-models.md lists the columns."""
    outcome = Outcome("mixed_models", require_all=require_all)
    results = run_each(_run_model, flagged, mixed_models, MIXED_MODELS, outcome)
    outcome.tables |= stacked_tables(results, "analysis", TABLES)
    return outcome.finished()


def check_mixed_models(flagged: pd.DataFrame, mixed_models: dict[str, MixedModelSettings]) -> list[str]:
    faults = []
    for name, settings in mixed_models.items():
        mistakes = selection_faults(flagged, "mixed_models", {name: settings})
        place = f"mixed_models.{name}.formula"
        faults += mistakes or faults_of(place, require_columns, flagged, settings.parsed.predictors)
    return faults


def _run_model(flagged: pd.DataFrame, settings: MixedModelSettings) -> tuple[Tables, list[str]]:
    trials, covariates, notes = model_trials(flagged, settings)
    with explained_by(notes):
        return _fit(trials, covariates, settings), notes


def _fit(trials: pd.DataFrame, covariates: list[str], settings: MixedModelSettings) -> Tables:
    formula = settings.parsed
    about: dict[str, object] = {}
    random = pd.DataFrame()
    if settings.is_logistic:
        model = logistic_gee(trials, str(formula), "subject")
        about["method"] = "GEE"
    else:
        formula = with_random_effects(formula, trials)
        model = linear = mixed_model(trials, str(formula), settings.reml)
        present = {frozenset(term) for effects in formula.random for term in effects.terms}
        lacking = [slope for slope in [(), *needed_slopes(formula, trials)] if frozenset(slope) not in present]
        about["method"] = "REML" if settings.reml else "ML"
        about |= {"singular": linear.singular, "log_likelihood": linear.log_likelihood, "sigma": linear.sigma}
        about["slopes_lacking"] = json.dumps(lacking)
        random = _random_effects(linear)
    about |= {"formula": str(formula), "covariates": json.dumps(covariates)}
    about |= {"n": model.n, "trials": model.trials, "converged": model.converged}

    tests = model.tests.join(model.corrected_tests[["F", "df2", "p"]].add_prefix("corrected_"))
    if settings.is_logistic:
        # With so many contrasts for so few people, even the corrected test is significant too often.
        too_many = (tests["df1"] > 1) & (tests["df1"] > tests["df2"] / 2)
        tests.loc[too_many, ["p", "corrected_F", "corrected_df2", "corrected_p"]] = np.nan
    factors = [name for name in columns_of(formula.fixed) if name not in covariates]
    contrasts = [contrast_rows(model.contrasts(asked.factor, asked.by), asked) for asked in settings.contrasts]
    return {
        "mixed_fits": pd.DataFrame([about]),
        "mixed_tests": tests,
        "mixed_fixed": model.fixed,
        "mixed_random": random,
        "mixed_means": _means(model, factors, settings),
        "mixed_contrasts": pd.concat(contrasts) if contrasts else pd.DataFrame(),
    }


def _means(model: FixedEffects, factors: list[str], settings: MixedModelSettings) -> pd.DataFrame:
    """The estimated means, with their levels as text. They are taken back from logarithms or log odds."""
    means = model.means(factors)
    values = means[["mean", "low", "high"]]
    if settings.is_logistic:
        values = 100 * expit(values)
    elif settings.log:
        values = np.exp(values)
    levels = pd.DataFrame({column_of(name): [label(level) for level in means[name]] for name in factors}, means.index)
    return levels.join(values).assign(df=means["df"])


def _random_effects(model: MixedModel) -> pd.DataFrame:
    """A row for each two random effects, an effect with itself included."""
    names = model.random_covariance.index
    covariance = model.random_covariance.to_numpy()
    sd = np.sqrt(np.diag(covariance))
    first, second = np.triu_indices(len(names))
    products = sd[first] * sd[second]
    r = covariance[first, second] / np.where(products > 0, products, np.nan)
    return pd.DataFrame({"effect": names[first], "sd": sd[first], "other": names[second], "r": r})
