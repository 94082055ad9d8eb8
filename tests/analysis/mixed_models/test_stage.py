"""The config's mixed models: their defaults, their false positives and their page."""

import html

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow import InputError, mixed_model
from seqknow.analysis.mixed_models.stage import check_mixed_models, fit_mixed_models
from seqknow.settings import ALPHA
from seqknow.study.prepare import prepare
from tests.analysis.mixed_models.null_people import null_people
from tests.biased_people import MATERIALS, biased_people
from tests.study.build import section_text
from tests.study.samples import stored, study

DESIGN = {"within": ["epoch", "kind"], "between": ["group"]}
BOTH = {"rt": DESIGN | {"log": True}, "errors": DESIGN | {"measure": "error_rate"}}


def fitted(trials, material=None, confounds="control", require_all=True, **models):
    config = study(material=material, conditions={"confounds": confounds}, mixed_models=models)
    flagged = prepare(trials, config.material, None, config.conditions, config.exclude)["flagged"]
    return fit_mixed_models(flagged, config.mixed_models, require_all)


def false_positives(studies, spread, epochs=4):
    """The tests of both default models in studies without any effect, marked where they are significant."""
    samples = (null_people([seed, spread], spread, epochs) for seed in range(studies))
    tests = pd.concat(fitted(trials, require_all=False, **BOTH)["mixed_tests"] for trials in samples)
    return tests.assign(plain=tests["p"] < ALPHA, corrected=tests["corrected_p"] < ALPHA)


def test_twelve_people_without_an_effect_give_few_false_positives():
    counts = false_positives(20, spread=3).groupby("analysis")["corrected"].agg(["sum", "size"])
    assert (counts["sum"] <= stats.binom.ppf(0.99, counts["size"], ALPHA)).all()


def test_errors_are_not_tested_by_more_levels_than_the_people_can_bear():
    tests = fitted(null_people(0, 1, 8), errors=BOTH["errors"])["mixed_tests"]
    assert tests["corrected_p"].isna().tolist() == tests["p"].isna().tolist() == (tests["df1"] == 7).tolist()


def test_biases_do_not_pass_for_learning():
    models = {"rt": {"within": ["triplet"], "log": True}, "errors": {"within": ["triplet"], "measure": "error_rate"}}

    def rejections(studies, confounds="control", effect=0):
        significant = []
        for seed in range(studies):
            trials = biased_people(MATERIALS["asrt"], seed, people=12, effect=effect)
            significant.append(fitted(trials, MATERIALS["asrt"], confounds, **models)["mixed_tests"]["p"] < ALPHA)
        return dict(zip(models, np.sum(significant, axis=0), strict=True))

    assert max(rejections(20).values()) <= stats.binom.ppf(0.99, 20, ALPHA)
    assert rejections(4, confounds="keep")["rt"] >= 3
    assert rejections(2, effect=60) == {"rt": 2, "errors": 2}


def test_biases_do_not_pass_for_an_effect_of_probability():
    material = MATERIALS["noisy_cycle"]

    def p(confounds, effect):
        trials = biased_people(material, 0, people=24, effect=effect)
        return fitted(trials, material, confounds, rt={"formula": "probability"})["mixed_tests"]["p"].item()

    assert p("keep", effect=0) < ALPHA < p("control", effect=0)
    assert p("control", effect=30) < ALPHA


def test_the_default_has_a_slope_for_each_effect_within_people():
    trials = null_people(1, 1).astype({"epoch": int})
    tables = fitted(trials, **BOTH, line={"within": ["kind"], "formula": "group * kind + epoch"})
    formulas = tables["mixed_fits"].set_index("analysis")["formula"]
    assert formulas["rt"].endswith("+ (1 + epoch + kind + epoch:kind | subject)")
    assert formulas["line"] == "rt ~ 1 + group + kind + epoch + group:kind + (1 + kind + epoch | subject)"

    trials = trials.assign(y=np.log(trials.rt)).astype({"epoch": str})
    expected = mixed_model(trials, "y ~ group * epoch * kind + (epoch * kind | subject)").tests
    np.testing.assert_allclose(tables["mixed_tests"].query("analysis == 'rt'")["F"], expected["F"], rtol=1e-4)
    error_rates = 100 - 100 * trials.groupby(["group", "epoch", "kind"])["correct"].mean()
    np.testing.assert_allclose(tables["mixed_means"].query("analysis == 'errors'")["mean"], error_rates, rtol=1e-6)
    for table in tables.values():
        stored(table)


def test_a_straight_line_over_random_and_sequence_blocks_is_refused():
    material = MATERIALS["second_order"]
    trials = biased_people(material, 1, people=6, random_blocks=[1])
    with pytest.raises(InputError, match="let practice pass for learning"):
        fitted(trials, material, x={"formula": "regularity + block"})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"formula": "kind + (1 | item)"}, "trial table"),
        ({"formula": "rt ~ kind"}, "only what follows the ~"),
        ({"formula": "kind", "within": ["epoch"]}, "not among the formula's fixed effects"),
        ({"formula": "kind + (1 | subject)", "measure": "error_rate"}, "fitted by GEE"),
        ({"within": ["kind"], "measure": "median_rt"}, "no median"),
        ({}, "at least one factor"),
    ],
)
def test_a_config_that_is_no_model_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        study(mixed_models={"x": settings})


def test_check_names_a_mistyped_predictor():
    config = study(mixed_models={"x": {"formula": "knid"}})
    (fault,) = check_mixed_models(null_people(1, 1), config.mixed_models)
    assert fault.startswith("mixed_models.x.formula")
    assert "Did you mean 'kind'" in fault


@pytest.mark.parametrize("steps", [500, 1])
def test_the_page_names_what_is_wrong_with_a_fit(steps, tmp_path, monkeypatch):
    monkeypatch.setattr("seqknow.stats.mixed.linear.MAX_STEPS", steps)
    trials = null_people(1, 0).astype({"epoch": int})
    trials["rt"] += 50 * (trials.kind == 0.5)
    models = {
        "Usual model": BOTH["rt"] | {"contrasts": [{"factor": "kind", "by": "group"}]},
        "no_slope": {"formula": "kind + epoch + (1 | subject)"},
        "The errors": BOTH["errors"],
        "Few people": {"measure": "error_rate", "within": ["epoch"], "where": "subject in [0, 1, 2, 3, 4]"},
    }
    page = section_text("41_mixed_models", trials, study(mixed_models=models), "mixed_fits", tmp_path, monkeypatch)
    parts = dict(part.split("\n", 1) for part in html.unescape(page).split("### ")[1:])
    assert ("did not converge" in parts["Usual model"]) == (steps == 1)
    assert "no random effect for kind and epoch" in parts["Mean RT by kind and epoch"]
    assert "no random effect" not in parts["Usual model"]
    assert "The effect of kind was significant" in parts["Usual model"]
    assert "so few participants" in parts["Few people"]
    assert "so few participants" not in parts["The errors"]
    assert "in the pipeline" in page
    if steps > 1:
        assert "The fit is singular" in parts["Usual model"]
        assert "singular" not in parts["Mean RT by kind and epoch"]
