"""Roughly how long a study's HMM stages take, for a warning before a long build.

The figures were measured on the machine of docs/performance.md, with long runs. Short runs share work and take less,
and thin data take up to four times as long to fit.
"""

from typing import NamedTuple

from seqknow.analysis.bootstrap.settings import BootstrapSettings
from seqknow.analysis.comparison.settings import ComparisonSettings
from seqknow.analysis.generation.settings import GenerationSettings


class _Seconds(NamedTuple):
    """For each multiplication in a pass over the data, at the default numbers of starts."""

    fit: float
    refit: float
    comparison: float  # for each symbol instead


_QUICK = _Seconds(fit=2.3e-6, refit=7e-8, comparison=2e-4)
_EXHAUSTIVE = _Seconds(fit=9e-5, refit=2.5e-6, comparison=6e-4)
_LEAST_FIT = 0.2  # seconds, however little data a set has
_LEAST_REFIT = 0.007


def hmm_seconds(
    symbols: int,
    sets: int,
    states_a_symbol: float | None,
    generation: GenerationSettings,
    bootstrap: BootstrapSettings | None,
    comparison: ComparisonSettings | None,
) -> dict[str, float]:
    """CPU seconds, by the setting that they grow with.

    So many generated `symbols` in all are divided among the data `sets`. `states_a_symbol` is the number of states in
    the grammar's HMM over that of its symbols, or None without a material.

    Example:
        >>> seconds = hmm_seconds(60_000, 1, 3, GenerationSettings(), BootstrapSettings(), None)
        >>> {setting: round(value) for setting, value in seconds.items()}
        {'generation.starts': 1, 'generation.baseline': 29, 'bootstrap.resamples': 10}
    """
    seconds = {}
    if states_a_symbol:
        rates = _QUICK if generation.searches_quickly else _EXHAUSTIVE
        multiplications = symbols * states_a_symbol**2
        fits = (sets * _LEAST_FIT + multiplications * rates.fit) * generation.starts / GenerationSettings().starts
        seconds["generation.starts"] = fits
        seconds["generation.baseline"] = fits * generation.baseline
        if bootstrap and bootstrap.resamples:
            refits = sets * _LEAST_REFIT + multiplications * rates.refit
            seconds["bootstrap.resamples"] = fits + refits * bootstrap.resamples
    if comparison:
        rates = _QUICK if generation.search == "quick" else _EXHAUSTIVE
        size = comparison.transitions / ComparisonSettings().transitions
        seconds["comparison.states"] = symbols * rates.comparison * size
    return seconds
