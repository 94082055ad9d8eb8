"""Do HMMs of generated sequences beat Markov chains?"""

import numpy as np
import pandas as pd

from seqknow.analysis.generation.data_sets import in_symbols
from seqknow.analysis.generation.runs import Generated
from seqknow.hmm.decode import log_likelihood
from seqknow.hmm.model import HMM
from seqknow.material import Material
from seqknow.people.models import fit_free_hmm, pooled_counts, smoothed_chain
from seqknow.people.samples import LENGTH, Estimate, estimates_table, generation_of_each, random_groups, trials_of
from seqknow.people.settings import Models
from seqknow.seeds import derive
from seqknow.stats.intervals import mean_interval
from seqknow.tables import Tables

CHAINS = {"first_order": 2, "third_order": LENGTH}  # the length of each one's n-grams


def compare_with_chains(
    flagged: pd.DataFrame,
    material: Material | None,
    sample: str,
    where: str | None,
    generated: str | None,
    models: Models,
    folds: int,
    seed: int,
) -> Tables:
    """The `hmm` against each of the `CHAINS`, in nats for each response of a person to whom neither was fitted.

    Every model is scored on the same responses: those that have three before them in their run.
    """
    trials, symbols = in_symbols(trials_of(flagged, where), material)
    people = list(generation_of_each(trials, generated, len(symbols)).values())
    advantages: dict[str, list[float]] = {name: [] for name in CHAINS}
    for fold, held_out in enumerate(random_groups(len(people), folds, derive(seed, sample, "folds"))):
        others = [person for number, person in enumerate(people) if number not in held_out]
        hmm = fit_free_hmm(others, len(symbols), models, derive(seed, sample, "fold", fold))
        chains = {name: smoothed_chain(others, n, len(symbols), models.smoothing) for name, n in CHAINS.items()}
        for number in held_out:
            counts = pooled_counts([people[number]], LENGTH, len(symbols))
            of_hmm = _after_three(hmm, people[number])
            for name, chain in chains.items():
                of_chain = (counts * np.log(chain)).sum()
                advantages[name].append((of_hmm - of_chain) / counts.sum())
    estimates = [Estimate("hmm", name, *mean_interval(values)) for name, values in advantages.items()]
    return estimates_table(sample, len(people), estimates)


def _after_three(hmm: HMM, person: Generated) -> float:
    """The log-likelihood of the person's runs, given the first three responses of each."""
    runs = person.runs(hmm.symbols)
    return log_likelihood(hmm, runs) - log_likelihood(hmm, [run[: LENGTH - 1] for run in runs])
