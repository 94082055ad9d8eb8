"""The stages that the papers and a user's study share, against plain pandas."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.analysis.curves.stage import learning_curves
from seqknow.analysis.generation.data_sets import guessers_avoid
from seqknow.analysis.generation.models import models_of, models_table, starts_seed
from seqknow.analysis.generation.stage import fit_generation, fit_guessing, measure_distances
from seqknow.analysis.ngrams.stage import correlate_ngrams
from seqknow.analysis.selection import measured
from seqknow.analysis.settings import Selection
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from seqknow.hmm.distance import distance
from seqknow.hmm.fit import fit_hmm
from seqknow.hmm.model import from_grammar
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


@pytest.mark.parametrize("cue", [True, False])
def test_fits_are_those_of_the_runs_written_out(cue, visser_grammar):
    own = study(material=MATERIAL, generation=QUICK | {"by": ["block"], "cue": cue})
    flagged = flag(written(p="AdbcAdaab BCdb", q="Bc.dbd"), own)  # with a repeat, which the grammar forbids
    tables = fit_generation(flagged, own.material, own.generation, 5)
    cues = ["A", "A", "B", None] if cue else None
    options = {"starts": 8, "tol": 1e-3, "select": "likelihood", "seed": starts_seed(5, (1,))}
    fit = fit_hmm(["DBC", "DAAB", "C", "DBD"], visser_grammar, cues=cues, **options)
    first = measure_distances(tables["fits"], stored(tables["models"]), own.material)["distances"].iloc[0]
    assert first[["block", "people", "runs", "symbols"]].tolist() == [1, 2, 4, 11]
    assert (first.log_likelihood, first.distance) == (fit.log_likelihood, distance(visser_grammar, fit.model))


def test_generation_without_a_usable_response_says_so():
    own = study(material=MATERIAL, generation=QUICK)
    with pytest.raises(InputError, match="whose response is one of the symbols"):
        fit_generation(flag(written(p="ADxyxy"), own), own.material, own.generation, 1)


def test_fits_to_much_guessing_lie_at_its_known_distance():
    own = study(material=MATERIAL, generation=QUICK)
    flagged = flag(written(p="Abcd" * 10_000), own)
    baseline = fit_guessing(flagged, own.material, own.generation, 1)["baseline"]
    assert baseline.distance.tolist() == pytest.approx([np.log(3) - 0.6 * np.log(2)] * 2, abs=0.05)


@pytest.mark.parametrize(
    ("material", "avoid"),
    [
        (MATERIAL, ["repeats"]),
        ({"asrt": "2r1r3r4r"}, []),
        ({"random": "ABCD", "avoid": ["repeats", "reversals"]}, ["repeats"]),
    ],
)
def test_a_guesser_knows_at_most_that_symbols_never_repeat(material, avoid):
    own = study(material=material, generation={})
    assert guessers_avoid(own.material, own.generation) == avoid


def test_generation_in_files_of_its_own_has_no_cue_unless_asked():
    data = {"files": "a.csv", "generation": {"files": "b.csv"}}
    assert [study(data=data, generation=given).generation.cue for given in ({}, {"cue": True})] == [False, True]


def test_ngram_correlations(flagged):
    own = study(
        material=MATERIAL, generation={"by": ["group"]}, ngrams={"lengths": [2], "by": ["group"], "omit": ["AB"]}
    )
    grammar = grammar_of(own.material)
    models = models_table(dict.fromkeys([1, 2], from_grammar(grammar)), grammar)
    np.testing.assert_array_equal(models_of(models, grammar)[2].transitions, from_grammar(grammar).transitions)
    tables = correlate_ngrams(flagged, models, own.material, own.generation, own.ngrams)

    old = flagged[flagged.group == "old"]
    seen = old.stimulus.astype(str).where(old.task == "rt", old.response.astype(str))
    old = old.assign(ngram=seen.groupby([old.subject, old.block, old.run]).shift() + seen).dropna(subset="ngram")
    found = tables["ngrams"].query("group == 'old'").set_index("ngram")
    rt = old[old.excluded.isna() & (old.task == "rt")].groupby("ngram").rt.mean()
    made = old[old.task == "generation"].ngram
    gen = made.groupby(made.str[0]).value_counts(normalize=True).droplevel(0)
    assert found.rt.to_dict() == pytest.approx(rt.to_dict())
    assert found.gen.to_dict() == pytest.approx(gen.reindex(found.index, fill_value=0).to_dict())
    assert found.trans["DA"] == pytest.approx(0.5)  # the grammar's own odds, out of node 1
    test = tables["correlations"].query("group == 'old' and denominator == 'continued'").iloc[0]
    assert test.r_gen == pytest.approx(found.drop("AB").rt.corr(found.gen))
