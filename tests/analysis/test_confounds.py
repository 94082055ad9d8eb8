"""The default tests of learning, on people who learn nothing but have ordinary biases."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.analysis.curves.stage import learning_curves
from seqknow.analysis.selection import measured, measured_with_notes
from seqknow.analysis.settings import Selection
from seqknow.papers.config import load_config
from seqknow.settings import ALPHA
from seqknow.stats.anova import anova
from seqknow.study.prepare import prepare
from tests.biased_people import MATERIALS, Biases, biased_people
from tests.study.samples import flag, study, written

pytestmark = pytest.mark.filterwarnings("ignore:Left out")
RULES = [{"rule": "first_trials"}, {"rule": "errors"}, {"rule": "sd", "limit": 3}]
EQUAL_KEYS = Biases(keys=(0, 0, 0, 0))


def rejection_rates(material, studies, effect=0, confounds="control"):
    """For each factor and measure, the share of studies in which its ANOVA with block finds a main effect."""
    config = study(material=material, exclude=RULES, conditions={"confounds": confounds})
    rows = []
    for seed in range(studies):
        trials = biased_people(material, seed, effect=effect)
        flagged = prepare(trials, config.material, None, config.conditions, config.exclude)["flagged"]
        for factor in flagged.columns.intersection(["regularity", "triplet"]):
            for measure in ("mean_rt", "error_rate"):
                used = measured(flagged, Selection(measure=measure, within=["block", factor]))
                p = anova(used, measure, "subject", ["block", factor]).contrasts(factor).p.item()
                rows.append((factor, measure, p < ALPHA))
    return pd.DataFrame(rows, columns=["factor", "measure", "rejects"]).groupby(["measure", "factor"]).rejects.mean()


@pytest.mark.parametrize("name", ["asrt", "second_order", "noisy_cycle"])
def test_biases_pass_for_learning_only_where_confounds_are_kept(name):
    highest = stats.binom.ppf(0.99, 100, ALPHA) / 100
    assert (rejection_rates(MATERIALS[name], 100) <= highest).all()
    assert (rejection_rates(MATERIALS[name], 10, confounds="keep")["mean_rt"] >= 0.5).all()
    assert (rejection_rates(MATERIALS[name], 10, effect=20)["mean_rt"] >= 0.9).all()


def test_practice_does_not_pass_for_learning_where_a_random_block_is_pooled_with_others():
    material = MATERIALS["second_order"]

    def effects(studies, confounds, effect=0):
        config = study(material=material, exclude=RULES, conditions={"confounds": confounds})
        contrasts = []
        for seed in range(studies):
            trials = biased_people(material, seed, effect=effect, random_blocks=[1], biases=only_practice)
            flagged = prepare(trials, config.material, None, config.conditions, config.exclude)["flagged"]
            used = measured(flagged, Selection(within=["regularity"]))
            contrasts.append(anova(used, "mean_rt", "subject", ["regularity"]).contrasts("regularity"))
        return pd.concat(contrasts)

    only_practice = Biases(reversal=0, repeat=0, keys=(0, 0, 0, 0), practice=120)
    assert (effects(100, "control").p < ALPHA).sum() <= stats.binom.ppf(0.99, 100, ALPHA)
    assert (effects(10, "keep").p < ALPHA).all()
    assert effects(10, "control", effect=20).difference.mean() == pytest.approx(20, abs=4)


def flagged_people(material, conditions=None, **options):
    return flag(biased_people(material, seed=0, **options), study(material=material, conditions=conditions or {}))


def same_as(flagged, lag):
    stimulus = flagged.stimulus.astype(str)
    return stimulus == stimulus.groupby([flagged.subject, flagged.block], observed=True).shift(lag)


@pytest.mark.parametrize("factor", ["triplet", "regularity", "kind"])
def test_an_asrt_loses_its_trills_and_repetitions_and_nothing_else(factor):
    columns = {"kind": "'pattern' if regularity == 'regular' else triplet"}
    flagged = flagged_people(MATERIALS["asrt"], {"columns": columns})
    trials, (note,) = measured_with_notes(flagged, Selection(within=[factor]))
    assert trials.mean_rt.equals(flagged.rt[~same_as(flagged, 2)])
    trills = (same_as(flagged, 2) & ~same_as(flagged, 1)).sum()
    assert f"{trills:,} reversals (A-B-A)" in note and "conditions.confounds: keep" in note


def test_a_second_order_rule_loses_its_reversals_in_curves_and_anovas_by_regularity_alone():
    flagged = flagged_people(MATERIALS["second_order"], biases=EQUAL_KEYS)
    config = study(anovas={"by": {"within": ["regularity"]}, "other": {"within": ["block"]}})
    tables = run_anovas(flagged, config.anovas)
    assert tables["samples"].trials.tolist() == [(~same_as(flagged, 2)).sum(), len(flagged)]
    assert tables["anova_notes"].analysis.tolist() == ["by"]

    cells = learning_curves(flagged, {})["curve_cells"].query("curve == 'RT'")
    expected = flagged[~same_as(flagged, 2)].groupby(["subject", "block", "regularity"], observed=True).rt.mean()
    assert cells.value.tolist() == pytest.approx(expected.tolist())


def test_repeats_go_where_only_the_irregular_trials_can_be_repeats():
    flagged = flagged_people(MATERIALS["second_order"] | {"avoid": []})
    assert flagged.regularity_confound.notna().equals(
        (same_as(flagged, 1) | same_as(flagged, 2)) & flagged.regularity.notna()
    )


def test_a_graphs_reversals_go_since_its_random_block_has_fewer():
    rng = np.random.default_rng(0)
    walk = "".join("ABCDEF"[node] for node in rng.choice([-1, 1], 600).cumsum() % 6)
    scrambled = "".join("ABCDEF"[node] for node in rng.integers(1, 6, 600).cumsum() % 6)
    ring = [list(edge) for edge in ("AB", "BC", "CD", "DE", "EF", "FA")]
    flagged = flag(written(p=f"{walk} {scrambled}"), study(material={"graph": ring}))
    assert flagged.regularity_confound.notna().equals(same_as(flagged, 2))


def test_nothing_goes_where_the_levels_have_the_same_share():
    trials = biased_people(MATERIALS["random"], seed=0)
    flagged = flag(trials.assign(regularity=np.where(trials.trial % 2, "regular", "irregular")), study())
    used, notes = measured_with_notes(flagged, Selection(within=["regularity"]))
    assert used.mean_rt.equals(flagged.rt) and notes == []


def test_keep_gives_the_plain_means():
    flagged = flagged_people(MATERIALS["second_order"], {"confounds": "keep"})
    trials, notes = measured_with_notes(flagged, Selection(within=["regularity"]))
    assert trials.mean_rt.equals(flagged.rt) and notes == []


def test_the_papers_keep_their_confounds_though_their_config_is_silent():
    assert {paper.conditions.confounds for paper in load_config()[0].studies.values()} == {"keep"}


def test_a_slow_key_is_not_taken_for_learning_and_does_not_hide_it():
    # Without its reversals, this rule has the stimulus 2 on regular trials only.
    flagged = flagged_people({"second_order": "121323", "noise": 0.15})
    key_alone = 400.0 + 60 * (flagged.stimulus == "2") + flagged.subject.astype(int)
    for effect in (0, 20):
        rt = key_alone + effect * (flagged.regularity == "irregular")
        trials, notes = measured_with_notes(flagged.assign(rt=rt), Selection(within=["regularity"]))
        means = trials.pivot_table("mean_rt", "subject", "regularity", observed=True)
        assert (means.irregular - means.regular).tolist() == pytest.approx([effect] * 20)
        assert "corrected for what its key adds" in notes[-1]


def test_a_stimulus_that_is_never_regular_is_named():
    rng = np.random.default_rng(0)
    string = "".join(rng.choice(["ADB", "ADC"], 100, p=[0.8, 0.2]))
    arcs = [[1, "A", 2], [2, "D", 3], [3, "B", 1, 0.8], [3, "C", 1]]
    flagged = flag(written(p=string).assign(rt=400.0), study(material={"arcs": arcs}))
    (note,) = measured_with_notes(flagged, Selection(within=["regularity"])).notes
    assert note.endswith("may be one between keys: C.")


def test_an_anova_that_has_only_confounds_at_one_level_says_so():
    flagged = flagged_people({"cycle": "123", "noise": 0.1, "avoid": []})
    flagged = flagged[(flagged.regularity == "regular") | flagged.regularity_confound.notna()]
    config = study(anovas={"rt": {"within": ["regularity"]}})
    reason = run_anovas(flagged, config.anovas, require_all=False)["anovas_left_out"].reason.item()
    assert "only one level" in reason and "conditions.confounds: keep" in reason
