"""The stages that the papers and a user's study share, against plain pandas."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.analysis.curves.stage import learning_curves
from seqknow.analysis.generation.stage import fit_generation, measure_distances
from seqknow.analysis.ngrams.stage import correlate_ngrams
from seqknow.analysis.selection import measured
from seqknow.analysis.settings import Selection
from seqknow.errors import InputError
from tests.study.samples import ARCS, QUICK, design, flag, simulated, stored, study, written

MATERIAL = {"arcs": ARCS}
RULES = [{"rule": "first_trials"}, {"rule": "errors"}, {"rule": "sd", "limit": 2}]


@pytest.fixture(scope="module")
def flagged():
    return flag(simulated(), study(material=MATERIAL, exclude=RULES))


@pytest.fixture(scope="module")
def kept(flagged):
    return flagged[flagged.excluded.isna() & (flagged.task == "rt")]


def test_probabilities_regularity_and_conditions():
    own = study(
        material={"cycle": "ABC", "noise": 0.2, "avoid": []},
        conditions={"blocks_per_epoch": 2, "columns": {"late": "epoch > 1", "after": "late and lag(stimulus) == 'A'"}},
    )
    flagged = flag(written(p="ABCABCABCABCABCABCBBC A AB"), own)
    assert flagged.probability[16:20].tolist() == pytest.approx([0.8, 0.8, 0.1, 0.8], abs=1e-3)
    assert flagged.regularity[17:20].tolist() == ["regular", "irregular", "regular"]
    assert flagged.regularity[flagged.run_trial == 1].isna().all()
    assert flagged.epoch.tolist() == [1] * 22 + [2] * 2
    assert flagged.after.fillna(False).tolist() == [False] * 23 + [True]


def test_a_design_labels_sessions_and_random_blocks():
    plan = design(blocks=1) | {"sessions": 2, "random_blocks": [2]}
    flagged = flag(written(p="AD BC"), study(material=MATERIAL, design=plan))
    assert flagged.session.tolist() == [1, 1, 2, 2]
    assert flagged.sequence.tolist() == ["grammatical"] * 2 + ["random"] * 2


def test_epochs_pass_over_a_named_block_of_generation_only():
    own = study(conditions={"blocks_per_epoch": 2})
    trials = written(p="A B C ab").assign(block=pd.Categorical(["1", "2", "3", "test", "test"]))
    np.testing.assert_array_equal(flag(trials, own).epoch, [1, 1, 2, np.nan, np.nan])
    with pytest.raises(InputError, match="holds numbers"):
        flag(trials.assign(task="rt"), own)


def test_the_alphabet_is_the_grammars_even_where_a_symbol_never_occurs():
    flagged = flag(written(p="BCbcx"), study(material=MATERIAL))
    assert list(flagged.response.cat.categories) == ["A", "B", "C", "D", "X"]


def test_error_rates_get_errors_and_outliers_back(flagged):
    frame = measured(flagged, Selection(measure="error_rate", where="block > 1"))
    expected = flagged.query("task == 'rt' and trial > 1 and block > 1")
    assert frame.error_rate.tolist() == (100 * ~expected.correct).tolist()


def test_before_undoes_later_rules_but_lets_no_impossible_rt_in():
    trials = written(p="ABABA").assign(rt=[300, -5, 900, 400, np.nan], correct=[True, True, True, False, True])
    flagged = flag(trials, study(exclude=[{"rule": "errors"}, {"rule": "bounds", "max": 500}]))
    rts = [measured(flagged, Selection(before=step)).mean_rt.tolist() for step in (None, "bounds", "errors")]
    assert rts == [[300], [300, 900], [300, 900, 400]]
    with pytest.raises(InputError, match="Did you mean 'bounds'"):
        measured(flagged, Selection(before="bound"))


def test_a_numeric_column_is_a_measure_where_there_are_no_rts():
    flagged = flag(written(p="ABA").assign(rating=[1, 2, 3]), study(exclude=[{"rule": "first_trials"}]))
    assert measured(flagged, Selection(measure="rating")).rating.tolist() == [2, 3]


def test_curves(flagged, kept):
    own = study(curves={"rt": {"measure": "median_rt", "between": ["group"]}})
    curves = learning_curves(flagged, own.curves)["curves"]
    for group, trials in kept.groupby("group"):
        cells = trials.pivot_table("rt", "subject", "block", aggfunc="median")
        residuals = cells.sub(cells.mean(axis=1), axis=0) - cells.mean() + cells.stack().mean()
        half_width = stats.t.ppf(0.975, 10) * np.sqrt((residuals**2).sum().sum() / 10 / 6)
        assert curves["mean"][curves.group == group].tolist() == pytest.approx(cells.mean().tolist())
        assert curves.half_width[curves.group == group].tolist() == pytest.approx([half_width] * 3)


def test_an_anova_of_two_levels_is_a_paired_t_test_and_names_whom_it_drops(flagged, kept):
    settings = {"where": "block > 1 and (subject != 2 or block == 2)", "within": ["block"]}
    own = study(anovas={"late": settings | {"contrasts": [{"factor": "block"}]}})
    with pytest.warns(UserWarning, match="subject 2"):
        tables = run_anovas(flagged, own.anovas)
    cells = kept[kept.subject != "2"].pivot_table("rt", "subject", "block")
    test = stats.ttest_rel(cells[3], cells[2])
    assert tables["univariate"].F.item() == pytest.approx(test.statistic**2)
    assert tables["contrasts"].t.item() == pytest.approx(test.statistic)
    assert tables["samples"][["n", "dropped"]].to_numpy().tolist() == [[11, "2"]]


def test_levels_of_mixed_types_and_no_analyses_at_all_can_be_stored(flagged):
    flagged = flagged.assign(odd=pd.array(flagged.trial % 2 == 1, "boolean"), half=flagged.block / 2)
    factors = ["block", "odd", "half", "stimulus"]
    own = study(
        curves={name: {"within": [name]} for name in factors},
        anovas={
            name: {
                "within": [name],
                "between": ["group"],
                "contrasts": [{"factor": name}, {"factor": "group", "by": name}],
            }
            for name in factors
        },
    )
    contrasts = stored(run_anovas(flagged, own.anovas)["contrasts"])
    assert {"1", "False", "0.5", "A"} <= set(contrasts["first"]) & set(contrasts["level"])
    assert stored(learning_curves(flagged, own.curves)["curves"]).curve.unique().tolist() == factors
    assert all(stored(table).empty for table in run_anovas(flagged, {}).values())


@pytest.mark.parametrize("name", ["set", "length", "symbols", "distance", "n", "mean", "value", "curve", "df_within"])
def test_a_factor_may_be_named_like_a_result(flagged, name):
    def results(factor):
        curves = {"x": {"within": ["block"], "between": [factor]}}
        own = study(material=MATERIAL, curves=curves, generation=QUICK | {"by": [factor]}, ngrams={"by": [factor]})
        trials = flagged.rename(columns={"group": factor})
        tables = fit_generation(trials, own.material, own.generation, 1) | learning_curves(trials, own.curves)
        tables |= measure_distances(tables["fits"], tables["models"], own.material)
        return tables | correlate_ngrams(trials, tables["models"], own.material, own.generation, own.ngrams)

    for plain, own in zip(results("group").values(), results(name).values(), strict=True):
        if "settings" in plain:  # which spell out the factor's name
            continue
        pd.testing.assert_frame_equal(own, plain.rename(columns={"group": f"{name}_level"}))
