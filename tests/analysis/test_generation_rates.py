"""The rates of regular responses, repeats and reversals, counted by hand."""

import pytest

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.analysis.curves.stage import learning_curves
from seqknow.analysis.selection import measured
from seqknow.analysis.settings import Selection
from seqknow.errors import InputError
from tests.biased_people import MATERIALS, biased_people
from tests.study.samples import flag, study, written


@pytest.mark.parametrize(
    ("measure", "percent"),
    [("repeat_rate", 100 * 2 / 7), ("reversal_rate", 100 * 1 / 4), ("regular_rate", 100 * 4 / 7)],
)
def test_a_rate_counts_the_responses_that_have_enough_before_them(measure, percent):
    # The pairs are ab, ba, aa, aa, ab; bc; ca. None spans a block or a missing response.
    flagged = flag(written(p1="abaaab bc.ca"), study(material={"cycle": "ABC"}))
    assert measured(flagged, Selection(measure=measure, task="generation"))[measure].mean() == pytest.approx(percent)


def test_a_rate_serves_curves_and_anovas():
    trials = biased_people(MATERIALS["asrt"], 1, people=6, blocks=1, generated=80)
    analysis = {"x": {"measure": "repeat_rate", "task": "generation", "within": ["half"]}}
    config = study(conditions={"columns": {"half": "trial > 40"}}, curves=analysis, anovas=analysis)
    flagged = flag(trials, config)
    generated = trials[trials.task == "generation"]
    repeats = generated.response == generated.response.shift()
    late = 100 * repeats[generated.trial > 40].mean()
    assert learning_curves(flagged, config.curves)["curves"]["mean"].iloc[1] == pytest.approx(late)
    assert run_anovas(flagged, config.anovas)["cell_means"]["mean"].iloc[1] == pytest.approx(late)


def test_a_rate_says_what_it_needs():
    with pytest.raises(InputError, match="add `task: generation`"):
        study(curves={"x": {"measure": "repeat_rate"}})
    with pytest.raises(InputError, match="needs a `material`"):
        measured(flag(written(p1="abc"), study()), Selection(measure="regular_rate", task="generation"))
