"""Analyses of sequence learning: grammars, hidden Markov models, recurrent networks and (M)ANOVA."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# For editors, and for the digest of a notebook that uses these names.
if TYPE_CHECKING:
    from seqknow.analysis.learners.contest import compare_learners as compare_learners
    from seqknow.errors import InputError as InputError
    from seqknow.grammar import Grammar as Grammar
    from seqknow.hmm.distance import distance as distance
    from seqknow.hmm.fit import fit_hmm as fit_hmm
    from seqknow.networks.train import train_networks as train_networks
    from seqknow.stats.anova import anova as anova
    from seqknow.stats.mixed.linear import mixed_model as mixed_model
    from seqknow.trials.read import read_trials as read_trials

# Each name is loaded on first use, so that the command line starts without NumPy.
HOMES = {
    "Grammar": "grammar",
    "InputError": "errors",
    "anova": "stats.anova",
    "compare_learners": "analysis.learners.contest",
    "distance": "hmm.distance",
    "fit_hmm": "hmm.fit",
    "mixed_model": "stats.mixed.linear",
    "read_trials": "trials.read",
    "train_networks": "networks.train",
}
__all__ = list(HOMES)


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module 'seqknow' has no attribute {name!r}")
    return getattr(import_module(f"seqknow.{HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
