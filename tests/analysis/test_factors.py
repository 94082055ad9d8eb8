"""Factors in the tables of results."""

import pandas as pd
import pytest

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.analysis.curves.stage import learning_curves
from seqknow.analysis.generation.stage import fit_generation, measure_distances
from seqknow.analysis.ngrams.stage import correlate_ngrams
from tests.study.samples import ARCS, QUICK, stored, study

MATERIAL = {"arcs": ARCS}


def test_levels_of_mixed_types_and_no_analyses_at_all_can_be_stored(flagged):
    flagged = flagged.assign(odd=pd.array(flagged.trial % 2 == 1, "boolean"), half=flagged.block / 2)
    factors = ["block", "odd", "half", "stimulus"]
    config = study(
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
    contrasts = stored(run_anovas(flagged, config.anovas)["contrasts"])
    assert {"1", "False", "0.5", "A"} <= set(contrasts["first"]) & set(contrasts["level"])
    assert stored(learning_curves(flagged, config.curves)["curves"]).curve.unique().tolist() == factors
    assert all(stored(table).empty for table in run_anovas(flagged, {}).values())


@pytest.mark.parametrize("name", ["set", "length", "symbols", "distance", "n", "mean", "value", "curve", "df_within"])
def test_a_factor_may_be_named_like_a_result(flagged, name):
    def results(factor):
        curves = {"x": {"within": ["block"], "between": [factor]}}
        config = study(material=MATERIAL, curves=curves, generation=QUICK | {"by": [factor]}, ngrams={"by": [factor]})
        trials = flagged.rename(columns={"group": factor})
        tables = fit_generation(trials, config.material, config.generation, 1) | learning_curves(trials, config.curves)
        tables |= measure_distances(tables["fits"], tables["models"], config.material)
        return tables | correlate_ngrams(trials, tables["models"], config.material, config.generation, config.ngrams)

    for plain, renamed in zip(results("group").values(), results(name).values(), strict=True):
        if "settings" in plain:  # which spell out the factor's name
            continue
        pd.testing.assert_frame_equal(renamed, plain.rename(columns={"group": f"{name}_level"}))
