"""Do HMMs of generated sequences predict RT better than n-grams of them do?"""

import numpy as np
import pandas as pd

from seqknow.analysis.generation.data_sets import in_symbols
from seqknow.analysis.generation.runs import Generated
from seqknow.analysis.ngrams.partial import adjusted
from seqknow.hmm.model import HMM
from seqknow.material import Material
from seqknow.people.models import fit_free_hmm, hmm_quadruples, pooled_counts, shares, smoothed_chain
from seqknow.people.samples import (
    LENGTH,
    Estimate,
    estimates_table,
    generation_of_each,
    habit_marks,
    late_trials,
    random_groups,
    trials_of,
)
from seqknow.people.settings import LateRTs, Models, Prediction
from seqknow.seeds import derive
from seqknow.stats.correlations import correlation
from seqknow.stats.student import critical_t
from seqknow.tables import Tables

NGRAMS = ["frequencies", "smoothed", "triples", "pairs"]


def predict_rt(
    flagged: pd.DataFrame,
    material: Material | None,
    sample: str,
    where: str | None,
    generated: str | None,
    late: LateRTs,
    models: Models,
    prediction: Prediction,
    seed: int,
) -> Tables:
    """How each model's probability of a quadruple's last key correlates with the speed of that key, beyond habits.

    The measures are the `NGRAMS`, `hmm`, and such as `hmm_6` for the other numbers of states. Each HMM is also set
    against each of the n-grams. The intervals are a jackknife's: each group of people is left out in turn, and every
    model is fitted again.
    """
    trials, symbols = in_symbols(trials_of(flagged, where), material)
    people = generation_of_each(trials, generated, len(symbols))
    timed = late_trials(trials, late, len(symbols))
    timed = timed[timed["subject"].isin(list(people))]
    tested = _tested_quadruples(list(people.values()), timed, len(symbols), prediction)

    settings = {"hmm": models}
    for states in prediction.other_states:
        settings[f"hmm_{states}"] = models.model_copy(update={"states": states})

    def fit(subjects: list, near: dict[str, HMM]) -> tuple[dict[str, HMM], dict[tuple[str, str], float]]:
        """These people's HMMs, and their correlations."""
        generation = [people[subject] for subject in subjects]
        hmms = {}
        for name, setting in settings.items():
            hmms[name] = fit_free_hmm(generation, len(symbols), setting, derive(seed, sample, name), near.get(name))
        predictors = _predictors(generation, hmms, len(symbols), models.smoothing)
        found = _correlations(timed[timed["subject"].isin(subjects)], predictors, tested, len(symbols))
        measures = {(name, ""): r for name, r in found.items()}
        for name in hmms:
            measures |= {(name, rival): found[name] - found[rival] for rival in NGRAMS}
        return hmms, measures

    everyone = list(people)
    hmms, measures = fit(everyone, {})
    replicates = []
    for group in random_groups(len(everyone), prediction.jackknife_groups, derive(seed, sample, "groups")):
        others = [subject for number, subject in enumerate(everyone) if number not in group]
        replicates.append(fit(others, hmms)[1])

    estimates = []
    for key, value in measures.items():
        half_width = jackknife_half_width([replicate[key] for replicate in replicates])
        estimates.append(Estimate(*key, value, value - half_width, value + half_width))
    return estimates_table(sample, len(people), estimates)


def jackknife_half_width(replicates: list[float]) -> float:
    """Of a 95% interval, from the values that a statistic takes when each group is left out in turn."""
    df = len(replicates) - 1
    return critical_t(0.95, df) * float(np.sqrt(df * np.var(replicates)))


def _tested_quadruples(
    generation: list[Generated], timed: pd.DataFrame, symbols: int, prediction: Prediction
) -> np.ndarray:
    """Those with enough RTs, and whose first three keys were generated often enough to give a frequency."""
    trials = np.bincount(timed["quadruple"], minlength=symbols**LENGTH)
    contexts = pooled_counts(generation, LENGTH, symbols).sum(axis=-1).repeat(symbols)
    return np.flatnonzero((trials >= prediction.fewest_trials) & (contexts >= prediction.fewest_generated))


def _predictors(generation: list[Generated], hmms: dict[str, HMM], symbols: int, smoothing: float) -> pd.DataFrame:
    """A row for each quadruple, and a column for each model's probability of its last key."""
    run_length = max(len(person.codes) for person in generation)
    probabilities = {name: hmm_quadruples(model, run_length) for name, model in hmms.items()}
    probabilities["frequencies"] = shares(pooled_counts(generation, LENGTH, symbols))
    probabilities["smoothed"] = smoothed_chain(generation, LENGTH, symbols, smoothing)
    probabilities["triples"] = shares(pooled_counts(generation, 3, symbols))
    probabilities["pairs"] = shares(pooled_counts(generation, 2, symbols))
    shape = [symbols] * LENGTH
    return pd.DataFrame({name: np.broadcast_to(values, shape).ravel() for name, values in probabilities.items()})


def _correlations(timed: pd.DataFrame, predictors: pd.DataFrame, tested: np.ndarray, symbols: int) -> dict[str, float]:
    """Each predictor's partial correlation with speed: how far a quadruple's RTs lie below their people's means."""
    speed = timed.groupby("subject", observed=True)["rt"].transform("mean") - timed["rt"]
    table = predictors.assign(speed=speed.groupby(timed["quadruple"]).mean()).loc[tested].dropna()
    values, _ = adjusted(table.to_numpy(float), habit_marks(table.index.to_numpy(), symbols))
    beyond_habits = pd.DataFrame(values, columns=table.columns)
    return {name: correlation(beyond_habits[name], beyond_habits["speed"]).r for name in predictors}
