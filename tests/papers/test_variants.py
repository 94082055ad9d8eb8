import pandas as pd
import pytest

from seqknow.errors import InputError
from seqknow.papers import claims
from seqknow.papers.claims import Claim, Finding, find_in_variants
from seqknow.papers.cleeremans1997 import networks
from seqknow.papers.config import load_config
from seqknow.papers.variants import replicate_variant
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of
from seqknow.study.replicate import replicate

SMALL = [ROOT / "config.yaml", ROOT / "tests" / "small.yaml"]


def test_a_rival_takes_our_networks_and_gives_the_tables_of_a_whole_run(monkeypatch):
    study = load_config(SMALL)[0].cleeremans1997
    wanted = dict.fromkeys(["contrasts", "network_scores", "advantages"], "")
    rivals = {name: pipeline_of(study.variant(name), wanted) for name in ("non_learner", "last_stimulus")}
    alone = {name: pipeline.run(wanted, seed=1) for name, pipeline in rivals.items()}
    ours = replicate(pipeline_of(study.replicated()), dict.fromkeys(study.from_stimuli, ""), {6: 2, 7: 1})

    monkeypatch.setattr(networks, "train_and_score", None)  # so to train a network again would fail
    for name, pipeline in rivals.items():
        tables = replicate_variant(pipeline, name, wanted, {7: 1}, **ours)
        for table in wanted:
            assert tables[table][["variant", "replication"]].drop_duplicates().to_numpy().tolist() == [[name, 7]]
            pd.testing.assert_frame_equal(tables[table].drop(columns=["variant", "replication"]), alone[name][table])
    assert not alone["non_learner"]["contrasts"].equals(alone["last_stimulus"]["contrasts"])


def test_an_intervention_is_the_study_with_its_changes():
    study = load_config([ROOT / "config.yaml"])[0].visser2007
    changed = study.variant("more_people")
    assert [group.size for group in changed.design.groups.values()] == [14, 16]
    assert changed.participants == study.participants


def test_a_variant_is_judged_by_the_claims_that_its_tables_allow(monkeypatch):
    marked = [Claim(("a",), lambda first: Finding(len(first))), Claim(("b",), lambda second: Finding(len(second)))]
    monkeypatch.setattr(claims, "claims_in", lambda _: marked)
    first = pd.DataFrame({"replication": 1, "variant": ["whole", "part", "part"]})
    second = first.head(1)
    kept = {"whole": ["first", "second"], "part": ["first"]}
    found = find_in_variants([], {}, kept, first=first, second=second)["variant_findings"]
    assert found[["variant", "id", "value"]].to_numpy().tolist() == [
        ["whole", "a", 1],
        ["whole", "b", 1],
        ["part", "a", 2],
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rivals": {"srn": {"participants": {"lerner": "srn"}}}}, "rivals.srn: participants: unknown key 'lerner'"),
        ({"rivals": {"srn": {"bounds": {"network.rat": [1, 2]}}}}, "rivals.srn: bounds: unknown parameter"),
        ({"rivals": {"ours": {"title": "is us", "participants": {}}}}, "'ours' is taken"),
        ({"interventions": {"more_people": {"changes": {"desing": {}}}}}, "interventions.more_people.changes: unknown"),
    ],
)
def test_a_mistaken_rival_or_intervention_is_named(changes, message):
    with pytest.raises(InputError, match=message):
        load_config([ROOT / "config.yaml"], {"visser2007": changes})
