"""The report's sentences on the bootstrap."""

from collections.abc import Mapping
from typing import Any

from seqknow.report.phrases import plural


def resampling_in_words(bootstrap: Mapping[str, Any], finished_starts: int) -> str:
    """`finished_starts` is the most that any data set has."""
    return (
        f"For the intervals, participants were resampled {plural(bootstrap['resamples'], 'time')}, and each resample "
        f"was refitted from the best pooled fits, at most {min(bootstrap['best'], finished_starts)} of them. A "
        "resample has fewer distinct people, which tends to raise its distance. The interval leaves out that *shift*: "
        "it is the estimate, plus or minus the range about the resamples' median that holds "
        f"{100 * bootstrap['confidence']:g}% of them. It describes samples of this size, and not the distance that "
        "endless data would give."
    )
