"""The warning before a long build, with the setting that is the main cause."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from seqknow.jobs.keys import Call
from seqknow.jobs.time_left import duration

LONG = 600  # seconds

# The seconds of CPU that a job takes, by the key of the config that they grow with. Empty until that can be known.
Estimate = Callable[[Call], Mapping[str, float]]


def forecast(calls: Iterable[Call], estimates: Mapping[str, Estimate], cores: int) -> str | None:
    """What to say before these jobs, if they will take long. `estimates` go by function; other jobs count as quick."""
    seconds: dict[str, float] = defaultdict(float)
    for call in calls:
        if call.function in estimates:
            for setting, part in estimates[call.function](call).items():
                seconds[setting] += part
    total = sum(seconds.values())
    if total / cores <= LONG:
        return None
    cause = max(seconds, key=lambda setting: seconds[setting])
    return (
        f"This build will take roughly {duration(total / cores)} with --cores {cores}. "
        f"The main cause is `{cause}`, with {seconds[cause] / total:.0%} of that. "
        "You may stop it with Ctrl-C: finished work is kept."
    )
