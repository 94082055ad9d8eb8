import numpy as np
import pandas as pd
import pytest

from seqknow.design.stimuli import plans
from seqknow.errors import InputError
from seqknow.networks.train import train_networks
from seqknow.papers.cleeremans1997.networks import participant_streams, run_networks
from seqknow.papers.cleeremans1997.people_and_networks import compare
from seqknow.papers.cleeremans1997.schedule import embedding_lengths
from seqknow.study.load import load
from seqknow.study.pipeline import pipeline_of
from seqknow.study.prepare import prepare
from seqknow.study.replicate import replicate
from seqknow.trials.settings import DataSettings

KEPT = ("univariate", "contrasts", "network_scores", "advantages", "final_advantages")


def test_the_srn_learns_incremental_and_not_flat_and_the_aarn_both(run):
    probe = run["network_scores"].query("measure == 'probe' and embedding_length == 1")
    learns = probe.set_index(["architecture", "group"])["advantage"] > 1
    assert learns.to_dict() == {
        ("srn", "Flat"): False,
        ("srn", "Incremental"): True,
        ("aarn", "Flat"): True,
        ("aarn", "Incremental"): True,
    }


def test_networks_see_every_stimulus_that_a_participant_saw(paper, run):
    streams = participant_streams(run["flagged"], paper.material, paper.design)
    seen = [stream.codes for stream in (streams["Flat"] | streams["Incremental"]).values()]
    assert np.array_equal(seen, [plan.stimuli.ravel() for plan in plans(paper.material, paper.design, 1)])


def test_a_replication_is_the_single_run_whatever_its_batch(paper, run):
    batch = replicate(pipeline_of(paper), dict.fromkeys(KEPT, ""), seeds={7: 2, 8: 1})
    assert tuple(batch) == KEPT
    for name, table in batch.items():
        other, same = (table[table.replication == n].drop(columns="replication").reset_index(drop=True) for n in (7, 8))
        pd.testing.assert_frame_equal(same, run[name].reset_index(drop=True), check_exact=True, check_dtype=False)
        assert not other.equals(same)


def test_files_can_stand_in_for_the_simulation(stage, run, tmp_path):
    columns = ["subject", "group", "session", "block", "stimulus", "response", "rt"]
    run["trials"][columns].to_csv(tmp_path / "trials.csv", index=False)
    tables = stage(prepare, load(DataSettings(files="trials.csv"), tmp_path))
    pd.testing.assert_frame_equal(stage(run_networks, tables)["network_scores"], run["network_scores"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"group": "flat"}, "the column group must hold Flat, Incremental, but holds flat"),
        ({"session": 0}, "subject 1 has session 0"),
        ({"session": "Monday"}, "subject 1 has session Monday"),
    ],
)
def test_trials_that_do_not_fit_the_design_are_refused(stage, run, change, message):
    with pytest.raises(InputError, match=message):
        stage(run_networks, flagged=run["flagged"].assign(**change))


def test_final_advantages_are_the_anova_contrasts(run):
    means = run["final_advantages"].groupby("embedding_length")["advantage"].mean()
    assert list(means) == pytest.approx(list(run["contrasts"]["difference"]))


def test_someone_whom_the_anova_drops_is_left_out_of_the_final_advantages(stage, run):
    trials = run["flagged"]
    lost = (trials.subject == "2") & (trials.session == 9) & (trials.embedding_length == 4)
    people = stage(compare, run, flagged=trials[~lost])["participant_advantages"]
    assert set(people["subject"]) == {str(subject) for subject in range(1, 13)} - {"2"}


def test_z_scores_are_taken_within_each_source_over_both_conditions(stage, run):
    for source, curves in run["advantages"].groupby("source"):
        assert len(curves) == 2 * 10 * 3
        responses = curves[["likely", "unlikely"]].to_numpy()
        slowness = responses if source == "participants" else 100 - responses
        z = (slowness - slowness.mean()) / slowness.std(ddof=1)
        assert curves["z"].to_numpy() == pytest.approx(z[:, 1] - z[:, 0])
    other = stage(compare, run, standardise="differences")
    moments = other["advantages"].groupby("source")["z"].agg(["mean", "std"])
    assert moments.to_numpy() == pytest.approx(np.array([[0, 1]] * 3))


def test_expected_lengths_match_the_drawn_material(stage, run):
    expected = stage(embedding_lengths)["lengths"].groupby(["group", "embedding_length"])["count"].sum()
    drawn = run["flagged"].query("embedding_length <= 4").groupby(["group", "embedding_length"]).size() / 6
    # A block's first tail has no head, which costs the longer embeddings a few percent.
    assert drawn.to_numpy() == pytest.approx(expected.to_numpy(), rel=0.07)


def test_a_participants_network_can_be_trained_again_from_its_row(paper, run):
    networks = run["network_advantages"].query("measure == 'plain' and embedding_length == 2")
    assert len(networks) == 4 * paper.scoring.networks
    assert networks.query("subject != ''").groupby("subject").size().to_dict() == {str(n): 2 for n in range(1, 13)}

    row = networks.query("architecture == 'aarn' and subject == '9'").iloc[0]
    seen = run["flagged"].query("subject == '9'")
    settings = paper.networks.settings.model_dump() | {"architecture": "aarn"}
    trained = train_networks([seen["stimulus"]], seen["stimulus"].cat.categories, seed=[int(row["seed"])], **settings)
    seen = seen.assign(strength=[np.nan, *trained.strengths(0, averaged=False).astype(float)])
    likely = seen.query("session >= 9 and embedding_length == 2 and tail == 'likely'")
    assert 100 * likely.groupby("session")["strength"].mean().mean() == pytest.approx(row["likely"])
