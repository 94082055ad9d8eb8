# How long the jobs take that can take long, by their functions, so that `seqknow run` can warn of a long build.

from functools import cache

from seqknow.jobs.receipts import read_receipt
from seqknow.study import cost

TIME_OF = PLANNER.estimates


@cache
def report_seconds(study, flagged):
    return cost.report_seconds(STUDIES[study], cost.size_of(Path(flagged), STUDIES[study]))


def growing_with(*keys):
    """An estimate for an analysis. It must wait until the study's trials are there."""

    def estimate(call):
        [flagged] = data("flagged", scope=call.study)
        if read_receipt(flagged).job != PLANNER.maker(flagged).key:
            return {}
        seconds = report_seconds(call.study, flagged)
        return {f"{call.study}.{key}": seconds[key] for key in keys if key in seconds}

    return estimate


def replicating(setting, starts=None):
    """An estimate for a batch of replications, whose number is this setting."""
    return lambda call: {setting: len(call.arguments["seeds"]) * cost.replication_seconds(STUDIES[call.study], starts)}


TIME_OF |= {
    "analysis.trial_table.stage.trial_table": growing_with("data", "design"),
    "analysis.generation.stage.fit_generation": growing_with("generation.starts"),
    "analysis.generation.stage.fit_guessing": growing_with("generation.baseline"),
    "analysis.bootstrap.stage.bootstrap_distances": growing_with("bootstrap.resamples"),
    "analysis.comparison.stage.compare_models": growing_with("comparison.states"),
    "analysis.learners.stage.run_contest": growing_with("learners"),
    "study.replicate.replicate": replicating("replications"),
}
