"""The paper on a trial file: the ledger's verdicts, and the worked cells of its page."""

import numpy as np
import pandas as pd
import pytest

from seqknow.papers.claims import find
from seqknow.papers.config import load_config
from seqknow.papers.folders import study_claims
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of
from seqknow.study.simulate import simulate
from tests.papers.ledgers import ledger_of
from tests.papers.visser2007.paper_page import cells, is_worked, run_page

CLAIMS = study_claims("visser2007")
SEED = 5
# Each setting that a worked cell follows is unlike the shipped one.
SETTINGS = {
    "data": {"files": "trials.csv"},
    "exclude": [{"rule": "errors"}, {"rule": "sd", "limit": 2.5, "by": ["subject", "session"]}, {"rule": "trills"}],
    "generation": {"starts": 3, "baseline": 1, "cue": True, "select": "likelihood", "where": "subject != 9"},
    "ngrams": {"omit": ["ABCA"], "where": "sequence == 'grammatical' and run_trial != 9"},
}


@pytest.fixture(scope="module")
def study():
    return load_config([ROOT / "config.yaml"], {"visser2007": SETTINGS})[0].visser2007


@pytest.fixture(scope="module")
def runs(study, sections, tmp_path_factory):
    """The tables from two files, of people who are all fast or all slow, and who miss some responses."""
    trials = simulate(study.material, study.design, study.participants, seed=1)["trials"]
    trials = trials[trials.trial <= 150].drop(columns="correct")
    trials["response"] = trials.response.mask(np.random.default_rng(0).random(len(trials)) < 0.02)
    tables = {}
    for speed, factor in {"fast": 0.4, "slow": 3}.items():
        folder = tmp_path_factory.mktemp(speed)
        trials.assign(rt=factor * trials.rt).to_csv(folder / "trials.csv", index=False)
        pipeline = pipeline_of(study)
        wanted = [table for stage in pipeline.stages for table in stage.writes if table != "trial_table"]
        made = pipeline.run(wanted, seed=SEED, folder=folder)
        tables[speed] = made | find(CLAIMS, sections, **made)
    return tables


def test_a_verdict_follows_the_file(runs, study, published, findings):
    def ledger(from_file):
        no_checks = pd.DataFrame({"id": [], "consistent": pd.Series(dtype=bool)})
        ours = findings().reset_index().assign(replication=1)
        given = ours, ours.assign(variant="non_learner"), ["visser2007/ledger.yaml"], ["non_learner"], {}, CLAIMS
        single, with_data = (ours, []) if from_file is None else (from_file, ["visser2007"])
        built = ledger_of(published.reset_index(), no_checks, single, *given, study.criteria.model_dump(), with_data)
        return built["ledger"].set_index("id")

    fast = ledger(runs["fast"]["findings"])
    slow = ledger(runs["slow"]["findings"])
    claims = ["visser.table1.five_lowest", "visser.table1.five_highest"]
    assert fast.verdict[claims].tolist() == ["differs", "agrees"]
    assert slow.verdict[claims].tolist() == ["agrees", "differs"]
    assert slow.rebuilt["visser.rt.exp2.block23"] == pytest.approx(7.5 * fast.rebuilt["visser.rt.exp2.block23"])
    assert set(fast.basis[claims]) == {"data"}
    assert not fast.note[fast.basis == "data"].str.contains("calibrated|simulated").any()

    still_simulated = ["visser.interview.distance", "visser.distance.baseline"]
    pd.testing.assert_frame_equal(fast.loc[still_simulated], ledger(None).loc[still_simulated])


def test_the_worked_cells_follow_the_settings_and_the_trials(runs, study, printed_tables):
    settings = study.model_dump(mode="json") | {"simulated": False, "seed": SEED}
    page = run_page(runs["slow"] | printed_tables, settings, worked=True)
    assert page.compared == [True] * 5

    # On other trials, the cells that start from them no longer give the pipeline's numbers. The fourth starts later.
    page.compared.clear()
    trials = page.variables["trials"]
    trials["rt"] = np.roll(trials.rt, 1)
    trials["response"] = trials.response.mask(trials.subject == trials.subject.iloc[-1])
    for cell in filter(is_worked, cells()):
        exec(cell.source, page.variables)
    assert page.compared == [False, False, False, True, False]
