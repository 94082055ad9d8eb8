"""The sentences of a paper's check by a mixed model follow the results."""

from seqknow.analysis.anovas.settings import AnovaSettings
from seqknow.papers.show_mixed_check import mixed_check_in_words
from tests.analysis.mixed_models.null_people import null_people
from tests.study.samples import flag, study

ANOVA = AnovaSettings(within=["kind"]).model_dump()


def words(trials, p):
    return mixed_check_in_words(flag(trials, study()), ANOVA, ["kind"], {"kind": "Kind"}, {"kind": p})


def test_it_says_whether_a_result_survives():
    trials = null_people(1, 1)
    learners = trials.assign(rt=trials.rt + 80 * (trials.kind == 0.5))
    assert "Kind was significant" in words(learners, 0.01)
    assert words(learners, 0.01).endswith("as in the analysis of means.")
    assert "Kind was not significant" in words(trials, 0.01)
    assert words(trials, 0.01).endswith("though it was significant on the means.")
    assert words(trials[trials.subject == 0], 0.01).startswith("The model could not be fitted")
