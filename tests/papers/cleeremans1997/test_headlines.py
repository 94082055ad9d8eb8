from itertools import product

import pandas as pd
import pytest

from seqknow.papers.cleeremans1997.headlines import judge_embeddings, judge_networks, judge_regimen

CELLS = list(product(["srn", "aarn"], ["Flat", "Incremental"]))
SETTING = {"initial_weights": 0.5, "momentum": 0.0, "fast_rate": 0.2, "loss": "squared"}


def scores(rows, columns):
    """These advantages on the probe at length 1, among large ones at another length and by a third measure.

    By the paper's measure each is 2 points lower.
    """
    table = pd.DataFrame(rows, columns=[*columns, "advantage"]).assign(half_width=0.3, n=2)
    probe = table.assign(measure="probe", embedding_length=1)
    papers = probe.assign(measure="averaged", advantage=probe["advantage"] - 2)
    others = probe.assign(advantage=99.0)
    return pd.concat([others.assign(measure="plain"), papers, probe, others.assign(embedding_length=2)])


def by_probe(table):
    return table[table["measure"] == "probe"]


def grid(*settings):
    """Each setting is the four advantages of CELLS. Its place in the list is its rate."""
    rows = []
    for rate, advantages in enumerate(settings):
        rows += [(rate, *cell, advantage) for cell, advantage in zip(CELLS, advantages, strict=True)]
    return scores(rows, ["rate", "architecture", "group"]).assign(**SETTING)


def variants(flat=0.0, incremental=2.0, shuffled=1.5):
    rows = [("default", "Flat", flat), ("default", "Incremental", incremental), ("shuffled", "Incremental", shuffled)]
    rows.append(("reversed", "Incremental", 1.2))
    return scores(rows, ["variant", "group"]).assign(architecture="srn")


def test_every_way_of_passing_and_failing_has_its_outcome(paper):
    settings = list(product([1.0, 3.0], repeat=4))  # a score at the criterion does not pass it
    tables = judge_regimen(grid(*settings), variants(), 1, paper.criteria)
    outcome = dict(zip(settings, by_probe(tables["regimen_outcomes"])["outcome"], strict=True))
    assert [setting for setting in settings if outcome[setting] == "pattern"] == [(1, 3, 3, 3)]
    assert outcome[1, 1, 3, 3] == "neither"
    assert outcome[3, 3, 1, 1] == "both"
    assert outcome[1, 3, 1, 3] == outcome[3, 1, 3, 3] == "other"

    summary = by_probe(tables["regimen_summary"]).iloc[0]
    assert list(summary[["settings", "networks", "pattern", "neither", "both", "other"]]) == [16, 128, 1, 4, 4, 7]
    assert list(summary[["aarn_learns_both", "srn_gains", "srn_loses"]]) == [4, 4, 4]
    by_criterion = tables["regimen_criteria"].set_index("criterion")
    assert by_criterion["pattern"].to_dict() == {0.25: 0, 0.5: 0, 1: 1, 2: 1, 4: 0}


def test_a_gain_must_exceed_the_interval_of_the_difference(paper):
    tables = judge_regimen(grid((0, 0.42, 0, 0), (0, 0.43, 0, 0)), variants(), 1, paper.criteria)
    gains = by_probe(tables["regimen_outcomes"])["srn_gains"]
    assert list(gains) == [False, True]  # two half-widths of 0.3 make 0.424


def test_each_measure_has_its_own_count(paper):
    tables = judge_regimen(grid((0, 2.2, 5, 5), (2.2, 2.4, 5, 5), (0, 2.4, 5, 5)), variants(), 1, paper.criteria)
    summary = tables["regimen_summary"].set_index("measure")
    assert list(summary.index) == ["averaged", "probe"]
    assert summary[["pattern", "neither", "both"]].to_numpy().tolist() == [[2, 1, 0], [2, 0, 1]]
    assert list(summary["srn_learns_reversed"]) == [False, True]


@pytest.mark.parametrize(
    ("advantages", "threshold", "kept", "matters"),
    [
        ((0.5, 2.5, 2.0), 0.5, 0.75, False),
        ((0.5, 2.5, 2.0), 0.8, 0.75, True),
        ((0.5, 2.5, 1.0), 0.5, 0.25, True),
        ((1.5, 2.5, 1.5), 0.5, float("nan"), False),
    ],
)
def test_order_matters_where_shuffling_loses_the_gain(paper, advantages, threshold, kept, matters):
    criteria = paper.criteria.model_copy(update={"kept_by_shuffling": threshold})
    summary = judge_regimen(grid((0, 2, 2, 2)), variants(*advantages), 1, criteria)["regimen_summary"].iloc[1]
    assert summary["kept_by_shuffling"] == pytest.approx(kept, nan_ok=True)
    assert summary["order_matters"] == matters


def test_networks_learn_above_their_interval_by_the_papers_measure_and_above_the_criterion_by_the_probe():
    table = scores([("srn", "Flat", 2.2), ("srn", "Incremental", 2.5)], ["architecture", "group"])
    learns = judge_networks(table, 2.1)["network_outcomes"].groupby("measure")["learns"].agg(list)
    assert learns.to_dict() == {"averaged": [False, True], "probe": [True, True]}


def test_networks_are_held_to_the_criterion_and_people_to_their_interval(paper):
    networks = scores([("srn", "asymmetrical", 1.4), ("srn", "symmetrical", 0.4)], ["architecture", "embedding"])
    people = scores([("asymmetrical", 0.4), ("symmetrical", 0.2)], ["embedding"]).query("measure == 'probe'")
    table = judge_embeddings(networks, people, 1, paper.criteria)["embedding_outcomes"]
    assert list(table["source"]) == ["srn", "srn", "participants", "participants"]
    assert list(table["learns"]) == [True, False, True, False]
    assert list(table["is_close"]) == [True, False, False, False]
