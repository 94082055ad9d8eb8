from math import log

import pandas as pd
import pytest

from seqknow.hmm.distance import distance
from seqknow.hmm.model import from_grammar
from seqknow.papers.visser2007.known_summary import summarise_known
from seqknow.papers.visser2007.known_truth import fit_known, partial_knower
from seqknow.papers.visser2007.settings import DistanceCheck


def known(config, **settings):
    study = config.visser2007
    check = DistanceCheck(
        knowledge=[0.7], draws=2, other_draws=2, guessing_draws=3, thresholds=[0.05], **{"jobs": 2} | settings
    )
    generation = study.generation.model_copy(update={"starts": 24})
    parts = [fit_known(study.material, study.design, generation, check, 0, job) for job in range(check.jobs)]
    return summarise_known(pd.concat(part["known_fits"] for part in parts))


@pytest.mark.parametrize(("knowledge", "expected"), [(0, log(3) - 0.6 * log(2)), (1, 0)])
def test_the_extreme_sources_are_guessing_and_the_grammar(visser_grammar, knowledge, expected):
    source = from_grammar(partial_knower(visser_grammar, knowledge))
    assert distance(visser_grammar, source) == pytest.approx(expected, abs=1e-6)


def test_much_data_recovers_the_truth(config):
    tables = known(config, sizes=[40], jobs=1)
    cells = tables["known_summary"].query("own_rule")
    assert cells.query("size == 1")[["symbols", "n"]].values.tolist() == [[840, 3], [840, 2], [840, 2], [840, 2]]
    large = cells.query("size == 40")
    assert (large["rmse"] < 0.03).all()
    assert large["hmm_wins"].tolist() == [0, 0, 1, 1]  # guessing is a first-order chain, and the other source is not
    assert tables["known_estimates"].query("select == 'likelihood'")["likeliest"].all()


def test_the_number_of_jobs_changes_nothing(config):
    one, three = (known(config, sizes=[], jobs=jobs) for jobs in (1, 3))
    for name, table in one.items():
        pd.testing.assert_frame_equal(table, three[name], check_exact=True)
