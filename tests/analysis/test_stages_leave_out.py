import numpy as np
import pandas as pd
import pytest

from seqknow.analysis.sample.stage import describe_sample
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from tests.study.build import checked, run_parts
from tests.study.samples import ARCS, QUICK, flag, simulated, study, written

MATERIAL = {"arcs": ARCS}
EVERYTHING = {
    "exclude": [{"rule": "errors"}],
    "anovas": {"rt": {"within": ["block"]}},
    "generation": QUICK | {"by": ["group"]},
    "bootstrap": {"resamples": 3, "best": 2},
    "comparison": {"states": [2], "starts": 2},
    "ngrams": {"lengths": [3]},
    "networks": {},
    "scores": {"speed": {}},
    "mixed_models": {"rt": {"between": ["group"]}},
}


@pytest.fixture(scope="module")
def trials():
    return simulated()


def reasons(tables):
    return dict(pd.concat(table for name, table in tables.items() if name.endswith("left_out")).to_numpy())


@pytest.mark.parametrize(
    "material",
    [
        {"cycle": "1 3 2 4 1 2"},
        {"cycle": "ABCD", "noise": 0.2},
        {"second_order": "121342314324", "noise": 0.15},
        {"asrt": "2r1r3r4r"},
        {"graph": [[1, 2], [2, 3], [3, 10], [10, 1], [1, 3]]},
        {"random": "ABCD", "avoid": ["repeats", "reversals"]},
        {"embedded": {"outer": "ABC", "tokens": "XYZ"}},
    ],
    ids=lambda material: "-".join(material),
)
def test_each_kind_of_material_goes_through_with_an_assignment(material):
    trials, own = simulated(material), study(material=material, **EVERYTHING)
    symbols = list(grammar_of(own.material).symbols)
    # Each person sees pictures of their own: the symbols' names, rotated and marked.
    shown = trials.assign(pictures=[" ".join(f"p{s}" for s in np.roll(symbols, int(n))) for n in trials.subject])
    for name in ("stimulus", "response"):
        shown[name] = [own.split()[code] for own, code in zip(shown.pictures, trials[name].cat.codes, strict=True)]
    assigned = study(material=material | {"assignment": "pictures"}, **EVERYTHING)
    pd.testing.assert_frame_equal(flag(shown, assigned).drop(columns="pictures"), flag(trials, own))
    tables = run_parts(shown, assigned)
    assert reasons(tables) == {}
    assert tables["stimuli"][["unknown", "impossible"]].sum().tolist() == [0, 0]
    assert np.isfinite(tables["distances"].distance).all() and len(tables["distance_intervals"]) == 2


def test_stimuli_that_break_the_grammar_are_counted_by_block():
    own = study(material={"cycle": "ABC"})
    trials = written(p="ABCA ABAB ABXA").assign(probability=1.0)  # a lab's own column is no evidence
    stimuli = describe_sample(flag(trials, own), own.material)["stimuli"]
    counts = stimuli[["place", "trials", "unknown", "impossible"]]
    assert counts.to_numpy().tolist() == [["block 1", 4, 0, 0], ["block 2", 4, 0, 1], ["block 3", 4, 1, 0]]


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"curves": {"x": {"within": ["blok"]}}}, "curves.x: There is no column 'blok'. Did you mean 'block'"),
        ({"anovas": {"x": {"within": ["block"], "where": "grup == 'old'"}}}, "anovas.x: .*Did you mean 'group'"),
        ({"anovas": {"x": {"within": ["block"], "measure": "meanrt"}}}, "Did you mean 'mean_rt'"),
        ({"anovas": {"x": {"within": ["block"], "measure": "group"}}}, "must hold numbers"),
        ({"anovas": {"x": {"within": ["block"], "before": "sd"}}}, "no exclusion rule is called 'sd'"),
        ({"anovas": {"x": {"within": ["rt", "trial"]}}}, "the limit is 2,000"),
        ({"generation": {"by": ["instruction"]}}, "generation: There is no column"),
        ({"generation": {"by": ["row"]}}, "the limit is 1,000"),
        ({"generation": {}, "generation_accuracy": {"where": "first"}}, "generation_accuracy: "),
        ({"material": MATERIAL, "generation": {"floor": 0.4999}}, "leaves nothing to fit"),
        ({"material": MATERIAL, "generation": {}, "ngrams": {"omit": ["AA"]}}, "omit lists AA"),
        ({"material": {"random": "ABCDEFGHIJ"}, "generation": {}, "ngrams": {"lengths": [6]}}, "20,000 n-grams"),
        ({"material": {"cycle": "1234"}}, "material: its symbols are 1, 2, 3, 4, but the column stimulus holds A, B"),
    ],
)
def test_a_mistake_in_the_config_is_refused_and_not_left_out(trials, sections, message):
    own, twice = study(**sections), pd.concat([trials, trials], ignore_index=True)
    with pytest.raises(InputError, match=message):
        checked(flag(twice.assign(row=twice.index), own), own)
