"""The sentences on the sample."""

import pytest

from seqknow.analysis.sample.show import obedience
from seqknow.analysis.sample.stage import describe_sample
from seqknow.report.labels import Labels
from tests.study.samples import flag, study, written


@pytest.mark.parametrize(
    ("block", "said"), [("ACABCABCABCABC", "among the first 2 trials"), ("ABCABCABCABACB", "check the material")]
)
def test_warm_up_trials_are_told_from_a_wrong_material(block, said):
    own = study(material={"cycle": "ABC"})
    stimuli = describe_sample(flag(written(a=f"{block} {block}"), own), own.material)["stimuli"]
    assert said in obedience(stimuli, Labels())
