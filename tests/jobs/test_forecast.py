from seqknow.jobs.forecast import forecast
from seqknow.jobs.keys import Call

ESTIMATES = {
    "fit": lambda call: {"study.generation.starts": call.arguments["seconds"]},
    "replicate": lambda call: {"replications": 450},
}


def test_the_cause_is_the_setting_with_the_most_time_over_all_jobs():
    calls = [Call("fit", {"seconds": 900}), *[Call("replicate", {})] * 6, Call("quick", {})]
    assert forecast(calls, ESTIMATES, cores=2).startswith(
        "This build will take roughly 30 minutes with --cores 2. The main cause is `replications`, with 75% of that."
    )


def test_a_build_of_up_to_ten_minutes_gets_no_warning():
    calls = [Call("fit", {"seconds": 1200})]
    assert forecast(calls, ESTIMATES, cores=2) is None
    assert forecast(calls, ESTIMATES, cores=1)
