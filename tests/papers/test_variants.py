import pandas as pd
import pytest

from seqknow.errors import InputError
from seqknow.papers import claims
from seqknow.papers.claims import Claim, Finding, find_in_variants
from seqknow.papers.config import load_config
from seqknow.papers.variants import Variant, replicate_variants
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of

SMALL = [ROOT / "config.yaml", ROOT / "tests" / "small.yaml"]


def test_a_variant_gives_the_tables_of_the_study_with_that_change():
    study = load_config(SMALL)[0].cleeremans1997
    wanted = ["contrasts", "network_scores"]
    changed = {
        "non_learner": ("participants", study.with_rival("non_learner")),
        "srn": ("participants", study.with_rival("srn")),
        "longer": ("design", study.changed({"design": {"trials": 160}})),
    }
    variants = {
        name: Variant({key: getattr(one, key)}, dict.fromkeys(wanted, "")) for name, (key, one) in changed.items()
    }
    tables = replicate_variants(pipeline_of(study.replicated(), wanted), variants, {7: 1}, study.from_stimuli)
    for name, (_, one) in changed.items():
        alone = pipeline_of(one, wanted).run(wanted, seed=1)
        for table in wanted:
            rows = (
                tables[table]
                .query(f"variant == '{name}' and replication == 7")
                .drop(columns=["variant", "replication"])
            )
            pd.testing.assert_frame_equal(rows.reset_index(drop=True), alone[table], check_dtype=False)
    assert tables["contrasts"].groupby("variant").difference.sum().nunique() == 3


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
