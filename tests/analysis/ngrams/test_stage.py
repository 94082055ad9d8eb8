import numpy as np
import pytest
import statsmodels.formula.api as smf

from seqknow.analysis.generation.models import models_of, models_table
from seqknow.analysis.ngrams.show import correlations_in_words
from seqknow.analysis.ngrams.stage import correlate_ngrams
from seqknow.design.stimuli import grammar_of
from seqknow.hmm.model import from_grammar
from tests.biased_people import MATERIALS, Biases, Habits, biased_people
from tests.study.samples import ARCS, QUICK, flag, simulated, study, tables_of_study

MATERIAL = {"arcs": ARCS}
RULES = [{"rule": "first_trials"}, {"rule": "errors"}, {"rule": "sd", "limit": 2}]


@pytest.fixture(scope="module")
def flagged():
    return flag(simulated(), study(material=MATERIAL, exclude=RULES))


def test_ngram_correlations(flagged):
    config = study(
        material=MATERIAL, generation={"by": ["group"]}, ngrams={"lengths": [2], "by": ["group"], "omit": ["AB"]}
    )
    grammar = grammar_of(config.material)
    models = models_table(dict.fromkeys([1, 2], from_grammar(grammar)), grammar)
    np.testing.assert_array_equal(models_of(models, grammar)[2].transitions, from_grammar(grammar).transitions)
    tables = correlate_ngrams(flagged, models, config.material, config.generation, config.ngrams, confounds="keep")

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


def test_an_instruction_that_rt_trials_do_not_share_does_not_divide_them(flagged):
    config = study(material=MATERIAL, generation={"by": ["told"]}, ngrams={"lengths": [2]})
    grammar = grammar_of(config.material)
    models = models_table(dict.fromkeys([1, 2], from_grammar(grammar)), grammar)
    told = flagged.block.map(lambda block: "inclusion" if block == 1 else "exclusion")

    def ngrams_where_rt_trials_have(level):
        trials = flagged.assign(told=told.where(flagged.task == "generation", level))
        return correlate_ngrams(trials, models, config.material, config.generation, config.ngrams, "keep")["ngrams"]

    labelled = ngrams_where_rt_trials_have("training")
    assert len(labelled) and labelled.equals(ngrams_where_rt_trials_have(None))


def of_non_learners(material, **sections):
    biases = Biases(reversal=60)
    trials = biased_people(material, 1, generated=96, biases=biases, habits=Habits(reversal=0.1, repeat=0))
    config = study(**{"material": material, "generation": QUICK, "ngrams": {}} | sections)
    tables = tables_of_study(trials, config, "correlations")
    return tables["ngrams"], tables["correlations"].query("denominator == 'continued'").set_index("length")


def test_slow_reversals_that_are_avoided_in_generation_are_no_shared_knowledge():
    _, kept = of_non_learners(MATERIALS["second_order"], conditions={"confounds": "keep"})
    _, controlled = of_non_learners(MATERIALS["second_order"])
    assert kept.r_gen[3] < -0.6 and "controls" not in kept
    assert (controlled.p_gen > 0.05).all()


def test_a_partial_correlation_is_that_of_a_regression_with_the_controls():
    ngrams, tests = of_non_learners(MATERIALS["second_order"], ngrams={"lengths": [3], "omit": ["121"]})
    tested = ngrams[ngrams.ngram != "121"]
    tested = tested.assign(key=tested.ngram.str[2], reversal=tested.ngram.str[0] == tested.ngram.str[2])
    for predictor in ("gen", "trans"):
        fit = smf.ols(f"rt ~ key + reversal + {predictor}", tested).fit()
        t = fit.tvalues[predictor]
        assert tests.loc[3, f"r_{predictor}"] == pytest.approx(t / np.sqrt(t**2 + fit.df_resid))
        assert tests.loc[3, f"p_{predictor}"] == pytest.approx(fit.pvalues[predictor])
    assert (tests.controls[3], tests.df[3]) == (4, fit.df_resid - 1)
    assert ngrams.rt_adjusted.corr(ngrams.gen_adjusted) == pytest.approx(tests.r_gen[3])


@pytest.mark.parametrize("confounds", ["control", "keep"])
def test_the_difference_between_identical_predictors_is_not_tested(confounds):
    # The HMM of a first-order grammar has a state for each symbol, so its transitions are the generated shares.
    _, tests = of_non_learners({"random": "123456"}, ngrams={"lengths": [2]}, conditions={"confounds": confounds})
    assert tests.p_gen.notna().all() and tests[["t", "p_one_sided", "p_two_sided"]].isna().all(axis=None)
    assert "no difference to test" in correlations_in_words(tests)


def test_ngrams_that_differ_only_in_their_last_key_are_not_correlated():
    _, tests = of_non_learners({"cycle": "1234"})
    assert tests[["r_gen", "r_trans", "t"]].isna().all(axis=None)
    assert "could not be compared" in correlations_in_words(tests)
