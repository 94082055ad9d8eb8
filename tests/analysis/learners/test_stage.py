import numpy as np
import pandas as pd
import pytest

from seqknow.analysis.learners.stage import run_contest
from seqknow.analysis.trial_table.stage import trial_table
from seqknow.errors import InputError
from seqknow.networks.train import train_networks
from seqknow.seeds import derive
from tests.biased_people import biased_people
from tests.study.build import checked
from tests.study.samples import ARCS, flag, simulated, study, tables_of_study

CYCLE = {"cycle": "265341", "noise": 0.4}


def test_a_config_with_only_networks_holds_a_contest_at_the_settings_that_it_gives():
    held = {"rate": 0.3, "loss": "squared", "initial_weights": 1, "average": 0.5, "hidden": 5}
    config = study(networks={"architectures": ["aarn"], "settings": held})
    flagged = flag(simulated(size=1), config)
    tables = run_contest(flagged, config.learners, seed=7)
    assert tables["learner_gains"].learner.unique().tolist() == ["frequency", "transition_frequency", "aarn"]
    assert tables["learner_fits"].empty

    # The network sees its own person's RT trials, with a gap before each run.
    shown = flagged.query("subject == '2' and task == 'rt'")
    sequence = np.insert(shown.stimulus.to_numpy(object), np.flatnonzero(shown.run_trial == 1), None)
    strengths = train_networks([sequence], "ABCD", "aarn", seed=[derive(7, "network", "2")], **held).strengths(0)
    table = trial_table(flagged.assign(fold=0), tables["learner_predictions"])["trial_table"]
    follows = pd.notna(sequence[1:]) & pd.notna(sequence[:-1])
    np.testing.assert_array_equal(table.expected_aarn[table.subject == "2"].dropna(), strengths[follows])
    assert (table.fold_original == 0).all()


def test_which_section_decides():
    assert study(networks={"explain_rt": False}).learners is None
    assert study(networks={}).learners.search == {"srn": {}, "aarn": {}}
    assert study(networks={}, learners={"contestants": ["ngram"]}).learners.contestants == ["ngram"]


def test_by_default_the_materials_ideal_observer_takes_part_and_groups_are_apart():
    config = study(material={"arcs": ARCS}, learners={})
    gains = tables_of_study(simulated(size=2), config, "learner_gains")["learner_gains"]
    assert gains.learner.tolist() == ["ngram", "lag_buffer", "srn", "aarn", "ideal_observer"] * 2
    assert gains.group.unique().tolist() == ["young", "old"]


def test_under_an_assignment_the_distance_is_between_each_persons_own_keys():
    trials = biased_people(CYCLE, 0, people=2, effect=30)
    learners = {"contestants": ["ngram"]}
    plain = tables_of_study(trials, study(material=CYCLE, learners=learners), "learner_people")["learner_people"]
    assigned = study(material=CYCLE | {"cycle": "ABCDEF", "assignment": "keys"}, learners=learners)
    found = tables_of_study(trials.assign(keys="2 6 5 3 4 1"), assigned, "learner_people")["learner_people"]
    np.testing.assert_allclose(found[["gain", "baseline"]], plain[["gain", "baseline"]], 1e-5)


def test_a_mistake_stops_the_check_but_too_few_rts_are_left_out():
    trials = biased_people(CYCLE, 0, people=2, blocks=1, trials=30)
    mistaken = study(learners={"contestants": ["ideal_observer"], "by": ["age"]})
    with pytest.raises(InputError, match=r"(?s)learners: The ideal observer needs.*learners: by: There is no column"):
        checked(flag(trials, mistaken), mistaken)
    tables = tables_of_study(trials, study(learners={}), "learner_gains")
    assert tables["learner_gains"].empty and "Nobody has enough RTs" in tables["learners_left_out"].reason.item()
