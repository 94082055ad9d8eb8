"""`seqknow check` on labs' files, as a user meets it."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from seqknow.cli.main import main
from tests.study.cross_examination.labs import NOISY_RULE, OTHER, alternating, by_rule, in_random_order, lab

TRIALS = lab(people=4).drop(columns="correct")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Saves a file for each person, and gives the exit status with all that was printed."""
    monkeypatch.chdir(tmp_path)

    def run(trials, data=None, **sections):
        for subject, rows in trials.groupby("subject"):
            rows.drop(columns="subject").to_csv(f"p{subject}.csv", index=False)
        files = {"files": "*.csv", "subject_from_name": True} | (data or {})
        Path("study.yaml").write_text(yaml.safe_dump({"study": {"data": files} | sections}))
        status = main(["check"])
        return status, " ".join("".join(capsys.readouterr()).split())

    return run


def other_rule(rng, trials):
    return by_rule(rng, trials, OTHER)


def test_the_wrong_rule_stops_and_once_accepted_is_not_said_to_be_obeyed(check):
    trials = lab(other_rule, people=4)
    status, said = check(trials, material=NOISY_RULE)
    assert status == 1 and "all 4 subjects" in said and "as_intended: {stimuli: true}" in said
    status, said = check(trials, material=NOISY_RULE, as_intended={"stimuli": True})
    assert status == 0 and "obey the grammar" not in said
    assert "where the grammar gives about 15%" in said
    assert "accepted as intended: stimuli that do not fit the material" in said


def test_a_pilot_too_small_to_stop_is_not_said_to_obey_either(check):
    def noisier(rng, trials):
        return by_rule(rng, trials, noise=0.4)

    status, said = check(lab(noisier, people=1, blocks=1, trials=40), material=NOISY_RULE)
    assert status == 0 and "obey the grammar" not in said and "was an unlikely one" in said


def test_counterbalanced_people_are_named_with_their_files(check):
    trials = lab(lambda subject, block: other_rule if subject > 2 else by_rule, people=4)
    status, said = check(trials, material=NOISY_RULE)
    assert status == 1 and "Who: subject p3, p4. Files: p3.csv, p4.csv." in said


def test_one_person_with_other_keys(check):
    mirrored = TRIALS["response"].map(dict(zip("1234", "4321", strict=True)))
    trials = TRIALS.assign(response=TRIALS["response"].mask(TRIALS["subject"] == 2, mirrored))
    status, said = check(trials)
    assert status == 1 and "Next to no responses are correct" in said and "Who: subject p2. Files: p2.csv." in said


def test_keys_that_contradict_correct_on_every_correct_trial(check):
    trials = lab(people=4)
    trials["response"] = trials["response"].map(dict(zip("1234", "askl", strict=True)))
    assert check(trials, {"keys": {"a": 1, "s": 2, "k": 3, "l": 4}})[0] == 0
    status, said = check(trials, {"keys": {"a": 4, "s": 3, "k": 2, "l": 1}})
    assert status == 1 and "`keys` is wrong" in said


def test_one_session_in_seconds(check):
    trials = TRIALS.assign(session=(TRIALS["block"] + 1) // 2)
    trials.loc[(trials["subject"] == 2) & (trials["session"] == 2), "rt"] /= 1000
    status, said = check(trials)
    assert status == 1 and "another unit" in said and "Who: subject p2; session 2." in said


def test_a_lost_decimal_mark(check):
    seconds = [f"{rt / 1000:.6f}" for rt in TRIALS["rt"]]
    trials = TRIALS.assign(rt=np.where(TRIALS["rt"] >= 1000, np.char.replace(seconds, ".", ""), seconds))
    first = TRIALS.query("rt >= 1000 and response == stimulus").iloc[0]
    status, said = check(trials, {"rt_unit": "s"})
    assert status == 1 and "dropped the decimal mark" in said
    assert f"subject p{first.subject}, block {first.block}, trial {first.trial} " in said


def test_a_clock_for_an_rt_in_a_few_short_blocks(check):
    trials = lab(people=3, blocks=2, trials=8)
    status, said = check(trials.assign(rt=200 + trials.groupby("subject")["rt"].cumsum() / 1000))
    assert status == 1 and "The RT rises" in said


def test_rows_sorted_by_rt_stop_unless_trial_numbers_restore_them(check):
    trials = TRIALS.sort_values(["subject", "block", "rt"])
    assert check(trials)[0] == 0
    status, said = check(trials.drop(columns="trial"))
    assert status == 1 and "sorted by RT" in said


def test_a_file_and_its_copy(check):
    check(TRIALS)
    Path("p2 (1).csv").write_bytes(Path("p2.csv").read_bytes())
    status, said = check(TRIALS)
    assert status == 1 and "Files: p2.csv, p2 (1).csv." in said


@pytest.mark.parametrize(
    ("data", "sections"),
    [
        ({"where": "block > 4"}, {}),
        (None, {"exclude": [{"rule": "where", "when": "block <= 4"}]}),
        (None, {"curves": {"late": {"where": "block > 4"}}}),
    ],
)
def test_a_where_that_leaves_no_trial(check, data, sections):
    status, said = check(TRIALS, data, **sections)
    assert status == 1 and ("keeps no row" in said or "left to analyse" in said)


def test_every_row_and_file_is_accounted_for_with_its_encoding(check):
    TRIALS[:10].drop(columns="subject").assign(block=0).to_csv("practice.csv", index=False, encoding="utf-16")
    status, said = check(TRIALS, {"where": "block > 0"})
    assert status == 0
    assert "We read 1,546 rows from 5 files, and used 1,536. Of the others, 10 were left out because" in said
    assert "These files gave no row: practice.csv." in said
    assert "The text of practice.csv was read as utf-16" in said


def test_lists_from_seqknow_stimuli_pass_when_they_come_back_with_responses(check):
    groups = {"steady": {"size": 3}, "fading": {"size": 3, "schedule": {"noise": [0.05, 0.4]}}}
    design = {"sessions": 2, "blocks_per_session": 3, "trials": 96, "random_blocks": [2, 6], "groups": groups}
    sections = {"material": NOISY_RULE, "design": design | {"keys": list("askl")}}
    Path("study.yaml").write_text(yaml.safe_dump({"study": sections}))
    assert main(["stimuli"]) == 0
    lists = pd.concat(map(pd.read_csv, sorted(Path("stimuli").glob("subject_*.csv"))))
    rts = np.random.default_rng(0).integers(300, 700, len(lists))
    status, said = check(lists.assign(response=lists["stimulus"], rt=rts), **sections)
    assert status == 0 and "does not declare" not in said


def test_the_trials_and_people_that_an_analysis_leaves_out_are_told_with_its_name(check):
    trials = TRIALS.query("subject != 2 or block < 4")
    analysis = {"learning": {"within": ["block", "regularity"]}}
    status, said = check(trials, material=NOISY_RULE, curves=analysis, anovas=analysis)
    assert status == 0 and "Warning" not in said
    assert "In the curve learning and the ANOVA learning: Of 1,440 trials, we left out" in said
    assert "In the curve learning and the ANOVA learning: Left out for an empty cell: subject p2." in said


def test_scores_and_mixed_models_are_tried_and_name_someone_whose_group_is_not_known(check):
    trials = TRIALS.assign(hand=TRIALS.subject.map(lambda subject: "left" if subject % 2 else "right"))
    trials.loc[trials.subject == 2, "hand"] = None
    by_hand = {"hands": {"between": ["hand"]}}
    status, said = check(trials, mixed_models=by_hand, scores=by_hand | {"mistaken": {"between": ["block"]}})
    assert status == 0
    assert "In the mixed model hands and the score hands: We left out participant p2, who had no trial" in said
    assert "belongs under `within`. - The score mistaken" in said


def test_the_advice_on_keys_that_differ_between_people_can_be_followed(check):
    mirrored = dict(zip("1234", "4321", strict=True))
    is_mirrored = TRIALS["subject"] > 2
    trials = TRIALS.assign(
        due=TRIALS["stimulus"].mask(is_mirrored, TRIALS["stimulus"].map(mirrored)),
        response=TRIALS["response"].mask(is_mirrored, TRIALS["response"].map(mirrored)),
        layout=np.where(is_mirrored, "4321", "1234"),
    )
    status, said = check(trials, material=NOISY_RULE)
    assert status == 1 and "map `stimulus` to the key that was due" in said
    status, said = check(trials, {"columns": {"stimulus": "due"}}, material=NOISY_RULE | {"assignment": "layout"})
    assert status == 0 and "All 1,536 stimuli obey the grammar" in said


def test_the_advice_on_one_block_of_errors_can_be_followed(check):
    trials = TRIALS.assign(response=TRIALS["response"].mask((TRIALS["subject"] == 2) & (TRIALS["block"] == 3), "0"))
    expression = "subject in ['p2'] and block in [3]"
    status, said = check(trials)
    assert status == 1 and "{rule: where, when: ...}" in said and expression in said
    assert check(trials, exclude=[{"rule": "where", "when": expression}])[0] == 0


def test_a_code_for_no_response_is_not_averaged_as_an_rt(check):
    trials = TRIALS.assign(rt=TRIALS["rt"].mask(TRIALS["trial"] % 6 == 0, 9999)).drop(columns="response")
    status, said = check(trials, exclude=[{"rule": "sd"}])
    assert status == 1 and "256 RTs are exactly 9,999 ms" in said
    assert check(trials, {"missing": [9999]})[0] == 0
    assert check(trials, exclude=[{"rule": "bounds", "max": 3000}])[0] == 0


def test_an_epoch_that_pools_a_random_block_is_named(check):
    def with_warm_up(rng, trials):
        return [*in_random_order(rng, 5), *alternating(rng, trials - 5)]

    trials = lab(lambda subject, block: in_random_order if block == 1 else with_warm_up, people=4)
    anovas = {
        "pooled": {"within": ["epoch", "triplet"]},
        "selected": {"within": ["epoch", "triplet"], "where": "block > 1"},
        "apart": {"within": ["block", "triplet"]},
    }
    sections = {"material": {"asrt": "2r1r3r4r"}, "conditions": {"blocks_per_epoch": 2}}
    status, said = check(trials, curves={"plain": {}}, anovas=anovas, **sections)
    assert status == 0 and "In the ANOVA pooled: This pools blocks that have different shares" in said
    assert "They are in block 1 and among the first trials of a run" in said


def test_two_pasted_acceptances_are_to_be_joined(check, capsys):
    check(TRIALS, as_intended={"errors": True})
    Path("study.yaml").write_text(Path("study.yaml").read_text() + "  as_intended: {rt_size: true}\n")
    assert main(["check"]) == 1
    assert "'as_intended' is given twice. Write it once" in capsys.readouterr().err
