import numpy as np
import pytest

from seqknow.analysis.networks.stage import explain_rt
from seqknow.analysis.trial_table.stage import trial_table
from seqknow.networks.train import train_networks
from seqknow.seeds import derive
from tests.biased_people import MATERIALS, Biases, biased_people
from tests.study.samples import flag, study, tables_of_study, written


def test_each_network_sees_its_own_persons_stimuli_with_gaps_between_runs():
    config = study(networks={"architectures": ["aarn"]})
    flagged = flag(written(p="ABC CB", q="BAaaCA"), config)
    tables = explain_rt(flagged, config.networks, 7, require_all=False)
    sequence = [None, "B", "A", None, "C", "A"]
    strengths = train_networks([sequence], "ABC", "aarn", seed=[derive(7, "network", "q")]).strengths(0)
    table = trial_table(flagged.assign(expected_aarn=1), tables["expectations"])["trial_table"]
    np.testing.assert_array_equal(table.expected_aarn[5:], [np.nan, strengths[1], np.nan, np.nan, np.nan, strengths[4]])
    assert (table.expected_aarn_original == 1).all()
    assert tables["networks_left_out"].to_numpy().tolist() == [
        ["The variance in RT that the networks explain", "The data have no RTs."]
    ]


@pytest.mark.parametrize(("confounds", "explains"), [("control", False), ("keep", True)])
def test_a_benefit_of_repeats_is_no_success_of_a_network(confounds, explains):
    trials = biased_people(MATERIALS["random"], 1, biases=Biases(reversal=0, repeat=-30))
    config = study(networks={"architectures": ["srn"]}, conditions={"confounds": confounds})
    srn = tables_of_study(trials, config, "explained")["explained"].set_index("model").loc["srn"]
    assert (srn.beyond_frequency_low > 0) == explains
    assert (srn.p < 0.05) == explains
