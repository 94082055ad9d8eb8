"""The config's ANOVAs, against plain pandas and SciPy."""

import pandas as pd
import pytest
from scipy import stats

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.errors import InputError
from tests.biased_people import MATERIALS, biased_people
from tests.study.samples import flag, simulated, study


def test_an_anova_of_two_levels_is_a_paired_t_test_and_names_whom_it_drops(flagged, kept):
    settings = {"where": "block > 1 and (subject != 2 or block == 2)", "within": ["block"]}
    config = study(anovas={"late": settings | {"contrasts": [{"factor": "block"}]}})
    with pytest.warns(UserWarning, match="subject 2"):
        tables = run_anovas(flagged, config.anovas)
    cells = kept[kept.subject != "2"].pivot_table("rt", "subject", "block")
    test = stats.ttest_rel(cells[3], cells[2])
    assert tables["univariate"].F.item() == pytest.approx(test.statistic**2)
    assert tables["contrasts"].t.item() == pytest.approx(test.statistic)
    assert tables["samples"][["n", "dropped"]].to_numpy().tolist() == [[11, "2"]]


def test_an_anova_that_cannot_be_estimated_leaves_the_others():
    trials = simulated()
    anovas = {"one": {"within": ["block"], "where": "block == 1"}, "fine": {"within": ["block"], "between": ["group"]}}
    config = study(anovas=anovas)
    flagged = flag(trials, config)
    tables = run_anovas(flagged, config.anovas, require_all=False)
    assert list(tables["anovas_left_out"].what) == ["The ANOVA one"]
    with pytest.raises(InputError, match=r"anovas\.one cannot be computed"):
        run_anovas(flagged, config.anovas, require_all=True)
    cells = flagged.query("task == 'rt'").groupby(["group", "block", "subject"]).rt.mean().groupby(["group", "block"])
    assert tables["cell_means"]["sd"].tolist() == pytest.approx(cells.std().tolist())


@pytest.mark.filterwarnings("ignore:Left out")
def test_an_extra_block_costs_that_block_and_a_missing_one_that_person():
    trials = biased_people(MATERIALS["random"], seed=0, people=12, blocks=5, trials=10)
    config = study(anovas={"rt": {"within": ["block"]}})
    uneven = trials.query("(block < 5 or subject == '7') and (block != 2 or subject != '3')")
    tables = run_anovas(flag(uneven, config), config.anovas)
    expected = run_anovas(flag(trials.query("block < 5 and subject != '3'"), config), config.anovas)
    pd.testing.assert_frame_equal(tables["univariate"], expected["univariate"])
    assert tables["samples"][["n", "dropped"]].to_numpy().tolist() == [[11, "3"]]
    assert "'block' = '5' (1 of 12)" in tables["anova_notes"].note.item()
