"""The paragraph on the exclusions."""

import pandas as pd
import pytest

from seqknow.analysis.sample.stage import describe_sample
from seqknow.analysis.show_exclusions import exclusions_in_words
from seqknow.errors import InputError
from seqknow.report.markup import plain_text
from seqknow.study.prepare import prepare
from tests.study.samples import study


def paragraph(rts, *rules):
    trials = pd.DataFrame({"subject": sorted([1, 2, 3] * 1000), "stimulus": 1, "rt": rts + [400] * (3000 - len(rts))})
    config = study(exclude=rules)
    tables = prepare(trials, None, None, config.conditions, config.exclude)
    everyone = describe_sample(tables["flagged"], config.material)["sample"].iloc[-1]
    return plain_text(exclusions_in_words(tables["exclusions"], everyone))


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
    ("rule", "said"), [({"rule": "trill"}, "Did you mean 'trills'"), ("errors", "write each rule as")]
)
def test_a_mistyped_rule_is_explained(rule, said):
    with pytest.raises(InputError, match=said):
        study(exclude=[rule])
