"""The sentences on the sample and the exclusions."""

import pandas as pd
import pytest

from seqknow.analysis.sample.show import obedience
from seqknow.analysis.sample.stage import describe_sample
from seqknow.analysis.show_exclusions import exclusion_steps, exclusions_in_words
from seqknow.errors import InputError
from seqknow.report.markup import plain_text
from seqknow.study.prepare import prepare
from tests.study.samples import flag, study, written


def paragraph(rts, *rules):
    trials = pd.DataFrame({"subject": sorted([1, 2, 3] * 1000), "stimulus": 1, "rt": rts + [400] * (3000 - len(rts))})
    own = study(exclude=rules)
    tables = prepare(trials, None, None, own.conditions, own.exclude)
    everyone = describe_sample(tables["flagged"], own.material)["sample"].iloc[-1]
    return plain_text(exclusions_in_words(exclusion_steps(tables["exclusions"]), everyone))


def test_few_trials_are_not_rounded_to_none():
    said = paragraph([0])
    assert "(1 trial, under 0.1% of the RT trials)" in said
    assert said.endswith("This left 2,999 of all 3,000 trials (over 99.9%), from all 3 participants.")
    assert paragraph([0] * 1000).endswith("(66.7%), from 2 of the 3 participants.")
    assert paragraph([]) == "No trial was excluded."


def test_no_brackets_follow_brackets():
    rules = [{"rule": "impossible", "keep_nonpositive": True}, {"rule": "trills"}, {"rule": "repeats"}]
    assert ") (" not in paragraph([0], *rules)


def test_errors_without_accuracy_point_to_the_keys():
    with pytest.raises(InputError, match=r"`data\.keys`"):
        paragraph([], {"rule": "errors"})


@pytest.mark.parametrize(
    ("block", "said"), [("ACABCABCABCABC", "among the first 2 trials"), ("ABCABCABCABACB", "check the material")]
)
def test_warm_up_trials_are_told_from_a_wrong_material(block, said):
    own = study(material={"cycle": "ABC"})
    stimuli = describe_sample(flag(written(a=f"{block} {block}"), own), own.material)["stimuli"]
    assert said in obedience(stimuli)


@pytest.mark.parametrize(
    ("rule", "said"), [({"rule": "trill"}, "Did you mean 'trills'"), ("errors", "write each rule as")]
)
def test_a_mistyped_rule_is_explained(rule, said):
    with pytest.raises(InputError, match=said):
        study(exclude=[rule])
