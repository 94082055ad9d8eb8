"""Drawing a data set's people with replacement, and refitting its HMM to what they generated."""

import numpy as np

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.grammar import Grammar
from seqknow.hmm.distance import distance, rough_surprise
from seqknow.hmm.fit import grammar_layout
from seqknow.hmm.model import HMM
from seqknow.hmm.result import Fit
from seqknow.hmm.runs import Runs
from seqknow.hmm.search import Search


class Resampler:
    """The resamples of one data set.

    `owners` has the person of each of its runs. Every refit starts from its `best` models, and `estimate` is the
    distance of the first of these.
    """

    def __init__(
        self,
        runs: Runs,
        owners: np.ndarray,
        best: list[HMM],
        estimate: float,
        grammar: Grammar,
        generation: GenerationSettings,
    ) -> None:
        self.runs = runs
        self.estimate = estimate
        self.grammar = grammar
        self.generation = generation
        self.layout = grammar_layout(grammar, generation.floor)
        self.starts = self.layout.starts_near(best)
        self.surprise = rough_surprise(grammar, best[0])
        owner_of_symbol = owners[np.cumsum(runs.starts) - 1]
        by_owner = np.argsort(owner_of_symbol, kind="stable")
        self.places_of_people = np.split(by_owner, 1 + np.flatnonzero(np.diff(owner_of_symbol[by_owner])))

    def distance(self, seed: int) -> float:
        """That of one resample, in which a person brings all their runs. It is NaN if these hold no transition."""
        people = len(self.places_of_people)
        drawn = np.random.default_rng(seed).integers(people, size=people)
        runs = self.runs.at(np.concatenate([self.places_of_people[person] for person in drawn]))
        if runs.starts.all():
            return np.nan
        generation = self.generation
        search = Search(runs, self.layout, generation.tolerance, threshold=generation.threshold)
        from_starts = search.quick_from if generation.searches_quickly else search.exhaustive_from
        model = Fit(from_starts(self.starts), generation.select).model
        if generation.searches_quickly and np.isfinite(self.estimate):
            # Measuring the distance afresh would take longer than the refit.
            return max(self.estimate + rough_surprise(self.grammar, model) - self.surprise, 0)
        return distance(self.grammar, model)
