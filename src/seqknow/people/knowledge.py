"""Does what a person generates go with their RT effect?"""

import numpy as np
import pandas as pd

from seqknow.analysis.generation.data_sets import in_symbols
from seqknow.analysis.ngrams.partial import adjusted
from seqknow.design.stimuli import grammar_of
from seqknow.hmm.distance import distance as distance_from
from seqknow.hmm.fit import fit_hmm
from seqknow.material import Material
from seqknow.people.samples import Estimate, estimates_table, generation_of_each, habit_marks, late_trials, trials_of
from seqknow.people.settings import Distance, LateRTs
from seqknow.seeds import derive
from seqknow.stats.correlations import correlation
from seqknow.stats.intervals import mean_interval
from seqknow.tables import Tables

NORMAL_QUANTILE = 1.959964  # of a 95% interval


def correlate_distance(
    flagged: pd.DataFrame,
    material: Material,
    sample: str,
    where: str | None,
    generated: str | None,
    told: str | None,
    late: LateRTs,
    distance: Distance,
    seed: int,
) -> Tables:
    """`nearness`: how the RT effect correlates with minus the distance of the grammar's HMM, fitted to one person."""
    trials = trials_of(flagged, where)
    grammar = grammar_of(material)
    nearness = {}
    for subject, data in generation_of_each(trials, generated, len(grammar.symbols)).items():
        runs = data.runs(grammar.symbols)
        person_seed = derive(seed, sample, subject)
        fit = fit_hmm(runs, grammar, starts=distance.starts, floor=distance.floor, seed=person_seed)
        nearness[subject] = -distance_from(grammar, fit.model)
    effects = rt_effects(trials, late, len(grammar.symbols))
    return _correlate("nearness", pd.Series(nearness), effects, trials, told, sample)


def correlate_regular(
    flagged: pd.DataFrame,
    material: Material | None,
    sample: str,
    where: str | None,
    generated: str | None,
    told: str | None,
    late: LateRTs,
) -> Tables:
    """`regular`: how the RT effect correlates with the share of a person's generated responses that follow the rule."""
    trials, symbols = in_symbols(trials_of(flagged, where), material)
    regular = {}
    for subject, data in generation_of_each(trials, generated, len(symbols)).items():
        labels = trials["regularity"].take(data.rows).dropna()
        regular[subject] = (labels == "regular").mean()
    effects = rt_effects(trials, late, len(symbols))
    return _correlate("regular", pd.Series(regular), effects, trials, told, sample)


def rt_effects(trials: pd.DataFrame, late: LateRTs, symbols: int) -> pd.Series:
    """For each person, how much slower irregular trials are than regular ones late in training, in 100 x log RT.

    It is the weight of irregularity in a regression that also has practice and the marks of habit.
    """
    timed = late_trials(trials, late, symbols).dropna(subset="regularity")
    effects = {}
    for subject, person in timed.groupby("subject", observed=True):
        habits = habit_marks(person["quadruple"].to_numpy(), symbols)
        predictors = np.column_stack([person["regularity"] == "irregular", person["progress"], habits])
        weights = np.linalg.lstsq(predictors, np.log(person["rt"].to_numpy(float)), rcond=1e-10)[0]
        effects[subject] = 100 * weights[0]
    return pd.Series(effects)


def _correlate(
    measure: str, scores: pd.Series, effects: pd.Series, trials: pd.DataFrame, told: str | None, sample: str
) -> Tables:
    """The correlation among people who were `told` the same, with Fisher's interval; and the mean `rt_effect`."""
    people = pd.DataFrame({"score": scores, "effect": effects}).dropna()
    controls = np.empty((len(people), 0))
    if told:
        conditions = trials.groupby("subject", observed=True)[told].first()
        controls = pd.get_dummies(conditions.loc[people.index]).to_numpy(float)
    values, lost = adjusted(people.to_numpy(), controls)
    r = correlation(*values.T).r
    half_width = NORMAL_QUANTILE / np.sqrt(len(people) - 3 - lost)
    estimates = [
        Estimate(measure, "", r, np.tanh(np.arctanh(r) - half_width), np.tanh(np.arctanh(r) + half_width)),
        Estimate("rt_effect", "", *mean_interval(people["effect"])),
    ]
    return estimates_table(sample, len(people), estimates)
