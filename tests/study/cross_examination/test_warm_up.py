import pytest

from tests.biased_people import biased_people
from tests.study.cross_examination.labs import stops

ASRT = {"asrt": "2r1r3r4r"}


def asrt_trials(warm_up, seed=0):
    return biased_people(ASRT, seed, people=6, blocks=15, trials=80 + warm_up, warm_up=warm_up, random_blocks=[4])


@pytest.mark.parametrize("assignment", [None, "infer"])
@pytest.mark.parametrize("in_the_files", [0, 3])
def test_a_warm_up_that_the_files_lack_stops_with_its_cause(in_the_files, assignment):
    material = ASRT | {"assignment": assignment}
    trials = asrt_trials(in_the_files)
    said = stops(trials, material=material | {"warm_up": 5})
    assert "`warm_up` counts as random already follow the pattern" in said
    assert "all 6 subjects" in said
    assert not stops(trials, material=material | {"warm_up": in_the_files})


def test_only_the_people_whose_files_lack_it_are_named():
    trials = asrt_trials(5).query("subject != '2' or trial > 5").reset_index(drop=True)
    assert "Who: subject 2;" in stops(trials, material=ASRT | {"warm_up": 5})


@pytest.mark.parametrize("seed", range(8))
def test_a_warm_up_that_is_there_passes(seed):
    warm_up = 2 + seed
    assert not stops(asrt_trials(warm_up, seed), material=ASRT | {"warm_up": warm_up})
