"""The configs in examples/."""

import runpy
import shutil

import pandas as pd
import pytest
import yaml

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.papers.config import load_config
from seqknow.sources import ROOT
from seqknow.study.load import load
from seqknow.study.simulate import simulate
from tests.study.build import seqknow
from tests.study.samples import flag

EXAMPLES = ROOT / "examples"
# The same tables as the authors' files hold, so that nothing is downloaded.
SHARED_FILES = {
    "stahl2015": {
        "files": "data/stahl2015_acquisition.csv.gz",
        "generation": {"files": "data/stahl2015_generation.csv.gz"},
    },
    "nussenbaum": {"files": "data/nussenbaum_graph_learning.csv.gz"},
}
SMALL = {
    "generation": {"starts": 2, "tolerance": 0.1, "baseline": 1},
    "bootstrap": {"resamples": 2},
    "comparison": {"states": [2], "starts": 2},
}


@pytest.mark.parametrize(("example", "prefix"), [("stahl2015", "stahl"), ("nussenbaum", "nussenbaum")])
def test_a_real_study_goes_from_its_files_to_a_site_with_the_answers_of_r(shared, tmp_path, example, prefix):
    shutil.copy(EXAMPLES / example / "study.yaml", tmp_path)
    (tmp_path / "data").symlink_to(shared / "data")
    changes = {"data": {"download": None} | SHARED_FILES[example]} | (SMALL if prefix == "stahl" else {})
    (tmp_path / "small.yaml").write_text(yaml.safe_dump({"study": changes}))
    seqknow(tmp_path, "run", "--cores", "1", "--configfile", "study.yaml", "--configfile", "small.yaml")

    def table(name):
        return pd.read_csv(tmp_path / "results" / "site" / "tables" / f"study_{name}.csv")

    expected = pd.read_csv(shared / "data" / "expected_anova.csv")
    expected = expected[expected.analysis.str.startswith(prefix)].set_index(["analysis", "term"]).sort_index()
    samples = pd.read_csv(tmp_path / "results" / "tables" / "study_samples.csv")
    found = table("univariate").merge(samples).set_index(["analysis", "term"]).sort_index()
    pd.testing.assert_frame_equal(found[expected.columns], expected, rtol=0, atol=1e-6)
    assert table("stimuli")[["unknown", "impossible"]].sum().tolist() == [0, 0]
    assert "Simulated" not in (tmp_path / "results" / "site" / "index.html").read_text().replace("_simulated", "")
    if prefix == "stahl":
        assert table("distances").groupby("material").people.agg(list).to_dict() == {
            "No-learning": [32, 32],
            "Permuted": [27, 27],
            "Random": [30, 30],
        }
        assert len(table("distance_intervals")) == 6


def test_the_script_writes_files_like_those_that_ship(tmp_path):
    runpy.run_path(str(EXAMPLES / "simulated" / "make_data.py"))["main"](tmp_path)
    shipped = sorted((EXAMPLES / "simulated" / "data").iterdir())
    assert [path.name for path in shipped] == sorted(path.name for path in tmp_path.iterdir())
    # Responses follow the simulator's defaults, which a calibration may move.
    ours, theirs = (pd.read_csv(path).drop(columns=["key", "rt"]) for path in (tmp_path / "p16.csv", shipped[-1]))
    pd.testing.assert_frame_equal(ours, theirs)


def test_a_papers_raw_data_can_take_the_place_of_its_simulation(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paper = load_config()[0].visser2007
    trials = simulate(paper.material, paper.design, paper.participants, 1)["trials"]
    trials.drop(columns=["session", "run", "correct"]).to_parquet("raw.parquet")
    (overlay := tmp_path / "raw.yaml").write_text("visser2007: {data: {files: raw.parquet}}")
    config, folder = load_config([overlay])
    assert paper.is_simulated and not config.visser2007.is_simulated
    read = load(config.visser2007.data, folder)["trials"]
    ours, theirs = (run_anovas(flag(own, paper), paper.anovas)["univariate"] for own in (trials, read))
    pd.testing.assert_frame_equal(ours, theirs)
