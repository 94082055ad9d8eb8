import re

import numpy as np
import pandas as pd
import pytest

from seqknow.papers.cleeremans1997.embedding_claims import find_in_sets
from seqknow.papers.cleeremans1997.embedding_networks import degrees_of_asymmetry, network_sets
from seqknow.papers.cleeremans1997.embedding_participants import neutral_session
from seqknow.papers.cleeremans1997.reber import (
    BIASED,
    embedded_grammar,
    legal_successors,
    plain_reber,
    reber_grammar,
    tails_predicted,
)
from seqknow.papers.cleeremans1997.regimen import other_networks, other_schedules, try_grid, try_variants
from seqknow.papers.config import load_config
from seqknow.sources import ROOT

REBER = r"(?:TS*X(?:XT*VP)*(?:S|XT*VV)|PT*V(?:V|P(?:XT*VP)*(?:S|XT*VV)))"
SHIPPED = load_config([ROOT / "config.yaml"])[0].robustness
REGIMEN = SHIPPED.regimen
REBER_CHECK = SHIPPED.embeddings.reber
SCHEDULES = REGIMEN.model_dump(include={"memory_spans", "printed_loops", "printed_every"})
AT_ONE = "measure == 'probe' and embedding_length == 1"


def variants(stage):
    return [*stage(other_networks, **SCHEDULES), *stage(other_schedules, **SCHEDULES)]


def strings(grammar):
    codes = grammar.walk(np.random.default_rng(0).random(5000))
    return re.findall("B.*?E", "".join(np.take(grammar.symbols, codes)))


def test_the_grid_has_its_stated_size():
    check = REGIMEN
    assert len({tuple(each.values()) for each in check.grid.combinations()}) == 180
    assert check.grid_networks == 16


def test_a_setting_reaches_the_networks_and_does_not_depend_on_its_batch(stage):
    combinations = [{"rate": 0.0}, {"rate": 0.15}]
    both = stage(try_grid, combinations=combinations, network_count=2)["regimen_grid"]
    alone = stage(try_grid, combinations=combinations[1:], network_count=2)["regimen_grid"]
    pd.testing.assert_frame_equal(both.query("rate > 0").reset_index(drop=True), alone, check_exact=True)
    aarn = both.query(f"{AT_ONE} and architecture == 'aarn'").groupby("rate")["advantage"].mean()
    assert abs(aarn[0]) < 0.5 and aarn[0.15] > 5


def test_variants_have_the_schedules_that_they_are_named_for(stage):
    found = {(each.name, each.group): each for each in variants(stage)}
    loops = {name: each.loops for (name, group), each in found.items() if group == "Incremental"}
    assert loops["printed_cut"] == (0.22,) * 4 + (0.33,) * 4 + (0.44,) * 2
    assert loops["printed_values"][::2] == loops["printed_whole"][::4] == (0.22, 0.33, 0.44, 0.55, 0.66)
    assert len(found["printed_whole", "Flat"].loops) == 20
    assert loops["reversed"][::2] == (0.555, 0.444, 0.333, 0.222, 0.666)
    assert found["growing_memory", "Flat"].changes["memory_phase"] == 6000


def test_every_variant_is_trained_differently(paper, stage):
    design = paper.design.model_copy(update={"blocks_per_session": 1})
    table = stage(try_variants, design=design, network_count=2, **SCHEDULES)["regimen_variants"].query(AT_ONE)
    assert table["advantage"].nunique() == len(variants(stage))


def test_sets_are_independent_and_pool(paper, stage):
    design = paper.design.model_copy(update={"sessions": 1})
    tables = stage(network_sets, design=design, sets=2, network_count=3, favour=4)
    sets, pooled = (tables[name].query(AT_ONE) for name in ("embedding_sets", "embedding_scores"))
    assert sets["advantage"].nunique() == 8
    means = sets.groupby(["architecture", "embedding"], sort=False)["advantage"].mean()
    assert list(means) == pytest.approx(list(pooled["advantage"]))
    others = stage(
        degrees_of_asymmetry, design=design, network_count=2, favour=4, other_favours=[4, 8], other_momentum=0.5
    )
    assert others["embedding_degrees"].query(AT_ONE)["advantage"].nunique() == 12


@pytest.mark.parametrize(
    ("srn", "aarn", "reber", "holding"),
    [
        ((0, 2), 5, (50, 70), {"cd.cited.c1993.srn", "cd.aarn.c1993", "cd.cited.ss1991.srn"}),
        ((2, 2), 5, (70, 70), set()),
        ((0, 0.9), 0.9, (50, 59), set()),
    ],
)
def test_embedding_claims_need_both_the_failure_and_the_success(paper, srn, aarn, reber, holding):
    cells = {"architecture": ["srn", "srn", "aarn"], "embedding": ["symmetrical", "asymmetrical", "symmetrical"]}
    sets = pd.DataFrame({"replication": 1, "measure": "probe", "embedding_length": 1, **cells})
    rebers = pd.DataFrame({"replication": 1, "embedding": ["symmetrical", "branches"], "percent": reber})
    on_probe = sets.assign(advantage=[*srn, aarn], half_width=0.1)
    in_training = on_probe.assign(measure="averaged", advantage=[-0.4, 0.5, 0])
    found = find_in_sets(pd.concat([on_probe, in_training]), rebers, paper.scoring, 60)["embedding_findings"]
    assert len(found) == 3
    assert list(found.query("second_holds == 1")["id"]) == ["cd.cited.c1993.srn"]
    assert set(found.query("holds == 1")["id"]) == holding


def test_only_participants_who_learn_have_an_advantage(paper, stage):
    def reliable(learner):
        people = paper.participants.model_copy(update={"learner": learner, "rate": 0.01, "rate_sd": 0, "decay_sd": 0})
        table = stage(neutral_session, participants=people, group_size=6, favour=4)
        return list(table["embedding_participants"].query("embedding_length == 1").eval("advantage > 4 * se"))

    assert reliable("lag_buffer") == [True, True]
    assert reliable("none") == [False, False]


def test_the_grammars_make_reber_strings():
    assert all(re.fullmatch(f"B{REBER}E", string) for string in strings(reber_grammar()))
    for nodes in BIASED.values():
        assert all(re.fullmatch(rf"B([TP]){REBER}\1E", string) for string in strings(embedded_grammar(nodes, 0.7)))
    biased = embedded_grammar(BIASED["branches"], 0.7)
    assert biased.probability("BTTXSTE") == pytest.approx(0.5 * 0.7 * 0.5 * 0.7)
    assert biased.probability("BPTXSPE") == pytest.approx(0.5 * 0.3 * 0.5 * 0.3)


def test_legal_successors():
    grammar = reber_grammar()
    (legal,) = legal_successors(grammar, np.array([[grammar.symbols.index(symbol) for symbol in "BTXSE"]]))
    assert ["".join(np.compress(row, grammar.symbols)) for row in legal] == ["PT", "SX", "SX", "E", "B"]


def test_the_srn_learns_the_reber_grammar_from_enough_strings():
    def after(strings):
        return plain_reber(REBER_CHECK.network, 16, strings, test_strings=300, threshold=0.3, seed=1)["reber_plain"]

    assert after(REBER_CHECK.strings)["ranked"].mean() > 0.8
    assert not after(20)[["ranked", "strict"]].any(axis=None)


def test_tails_are_predicted_after_training_with_hints_and_at_chance_before():
    cases = [("all", 10), ("all", 60_000)]
    table = tails_predicted(cases, REBER_CHECK.network, sets=8, set_size=2, test_strings=300, bias=0.7, seed=1)
    percent = table.groupby("strings")["percent"].mean()
    assert percent[10] == pytest.approx(50, abs=4)
    assert percent[60_000] > 70
    assert list(table["replication"][:4]) == [1, 1, 2, 2]
