"""Generation under a material for each group or person."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.analysis.generation.pooling import pools
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.material import Material
from tests.biased_people import Habits, biased_people
from tests.study.cross_examination.labs import NOISY_RULE, OTHER, TRAINED
from tests.study.samples import flag, study, tables_of_study, written

ANOTHER_FORM = "123243142134"  # no exchange of symbols makes it TRAINED
QUICK = {"starts": 2, "tolerance": 1e-2, "baseline": 4}
INFERRED = NOISY_RULE | {"assignment": "infer"}


def people_with(*cycles, kind="second_order", seed=0, **options):
    """Six people for each cycle, which is their group."""
    tables = []
    for number, cycle in enumerate(cycles):
        table = biased_people({kind: cycle, "noise": 0.15}, [seed, number], 6, 3, generated=150, **options)
        tables.append(table.assign(subject=table["subject"].astype(int) + 6 * number, group=f"had {cycle}"))
    return pd.concat(tables, ignore_index=True)


def pooled(cycle, run, cue=""):
    """The run of someone who had `cycle`, in terms of TRAINED."""
    letters = str.maketrans("1234", "ABCD")
    trials = written(p=cue.translate(letters) + run.translate(letters).lower())
    material = Material(second_order=TRAINED.translate(letters), assignment="infer")
    flagged = flag(trials, study(material={"random": "ABCD"})).assign(
        inferred_sequence=" ".join(cycle.translate(letters))
    )
    data = pools(flagged, material, GenerationSettings())[()].pooled
    return "".join(str(code + 1) for code in [*data.cues[data.cues >= 0], *data.codes])


@given(
    form=st.sampled_from([TRAINED, ANOTHER_FORM]),
    keys=st.permutations("1234").map("".join),
    cue=st.sampled_from(["", "3"]),
    run=st.text("1234", min_size=1, max_size=30),
)
def test_rewriting_keeps_which_responses_are_regular_and_which_repeat(form, keys, cue, run):
    def marks(symbols, cycle):
        regular = [symbols[trial - 3 : trial] in cycle + cycle for trial in range(3, len(symbols) + 1)]
        repeats = [symbols[trial - 1] == symbols[trial] for trial in range(1, len(symbols))]
        return regular, repeats

    cycle = form.translate(str.maketrans("1234", keys))
    assert marks(pooled(cycle, run, cue), TRAINED) == marks(cue + run, cycle)


def test_the_written_sequence_stays_as_it_is():
    assert pooled(TRAINED[5:] + TRAINED[:5], "4412321") == "4412321"


def test_each_group_is_measured_against_its_own_grammar():
    trials = people_with(TRAINED, OTHER, knowledge=0.5)
    material = NOISY_RULE | {"exceptions": [{"where": f"group == 'had {OTHER}'", "second_order": OTHER}]}
    sections = {"generation": QUICK | {"by": ["group"]}, "ngrams": {"lengths": [3], "by": ["group"]}}
    wanted = ["distances", "baseline", "generation_accuracy", "correlations"]
    together = tables_of_study(trials, study(material=material, **sections), *wanted)
    of_other = trials[trials["group"] == f"had {OTHER}"].reset_index(drop=True)
    alone = tables_of_study(of_other, study(material=NOISY_RULE | {"second_order": OTHER}, **sections), *wanted)
    for table, column in zip(wanted, ["distance", "distance", "t", "r_trans"], strict=True):
        expected = alone[table][column]
        np.testing.assert_allclose(together[table][column].tail(len(expected)), expected)

    reasons = tables_of_study(trials, study(material=material, generation=QUICK), "fits")["fits_left_out"]
    assert "pools different materials" in reasons["reason"].item()


def test_inferred_exchanges_give_what_the_sequences_give_alone():
    trials = people_with(TRAINED, knowledge=0.5)
    exchanged = trials.copy()
    for column in "stimulus", "response":
        swapped = trials[column].map({"1": "1", "2": "2", "3": "4", "4": "3"}).astype(trials[column].dtype)
        exchanged[column] = trials[column].mask(trials["subject"] > 3, swapped)
    sections = {"generation": QUICK, "ngrams": {"lengths": [3]}}
    wanted = ["distances", "generation_accuracy", "correlations"]
    inferred = tables_of_study(exchanged, study(material=INFERRED, **sections), *wanted)
    plain = tables_of_study(trials, study(material=NOISY_RULE, **sections), *wanted)
    for table in wanted:
        pd.testing.assert_frame_equal(inferred[table], plain[table], rtol=1e-3)


@pytest.mark.parametrize(("knowledge", "least", "most"), [(0, 0, 1), (0.25, 4, 4)])
def test_rules_of_different_forms_show_knowledge_and_not_habit(knowledge, least, most):
    config = study(material=INFERRED, generation=QUICK, bootstrap={"resamples": 10, "best": 1})
    habits = Habits(keys=(2, 1, 1, 0.5))
    verdicts = []
    for seed in range(4):
        trials = people_with(TRAINED, ANOTHER_FORM, seed=seed, knowledge=knowledge, habits=habits)
        verdicts.append(tables_of_study(trials, config, "against_guessing")["against_guessing"]["verdict"].item())
    assert least <= verdicts.count("nearer") <= most


def test_cycles_of_different_forms_are_not_pooled():
    trials = people_with(TRAINED, ANOTHER_FORM, kind="cycle")
    config = study(material={"cycle": TRAINED, "noise": 0.15, "assignment": "infer"}, generation=QUICK)
    assert "cannot be pooled" in tables_of_study(trials, config, "fits")["fits_left_out"]["reason"].item()
