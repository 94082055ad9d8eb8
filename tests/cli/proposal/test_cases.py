"""`seqknow init` on the made-up files in tests/trials/cases."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from seqknow.analysis.exclusions import exclude, usable
from seqknow.cli.check import check
from seqknow.cli.init import init
from seqknow.errors import InputError
from seqknow.papers.config import load_config
from tests.cli.proposal.answers import CONFIG, FIRST_OPTION, initialised, questions
from tests.trials.test_cases import CASES


@pytest.fixture
def enter(tmp_path, monkeypatch):
    def enter(name):
        monkeypatch.chdir(shutil.copytree(CASES / name, tmp_path / name))
        return f"**/*{next(path for path in Path().rglob('*.*')).suffix}"

    return enter


def analysed(trials):
    """The trials that the proposed exclusions leave."""
    flagged = exclude(trials, load_config([CONFIG])[0].study.exclude).trials
    return flagged[usable(flagged, "rt")]


FRENCH = {"subject": "Sujet", "block": "Bloc", "trial": "Essai", "response": "Réponse", "rt": "TR"}
DUTCH = {"subject": "Proefpersoon", "block": "Blok", "trial": "Poging", "response": "Respons", "correct": "Goed"}
UNUSUAL = {"stimulus": "stimulus_place_no", "response": "first_key_pressed", "rt": "rt_from_onset_s"}
BY_POSITION = {"block": "column_1", "stimulus": "column_2", "response": "column_3", "rt": "column_4"}
# The answers, and then the numbers of trials, people, blocks and errors, and the mean RT.
RESULTS = {
    "sorted-by-stimulus": ({}, 1152, 6, 4, 168, 490.95),
    "rt-exponent": ({}, 576, 6, 2, 80, 493.75),
    "restart-visit": ({"session": "visit"}, 1152, 6, 4, 168, 490.95),
    "bids-runs": ({}, 384, 4, 2, 35, 483.13),
    "file-per-session": ({}, 384, 4, 2, 35, 483.51),
    "head-french": (FRENCH, 384, 4, 2, 35, 483.51),
    "head-dutch-rt": (DUTCH, 384, 4, 2, 35, 483.51),
    "init-misses-columns": (UNUSUAL | {"keys": FIRST_OPTION}, 48, 3, 2, 9, 470.96),
    "init-stimulus-is-response": ({}, 48, 3, 2, 9, 481.21),
    "init-wrong-rt-column": ({}, 48, 3, 2, 9, 487.46),
    "init-keeps-event-rows": ({}, 48, 3, 1, 9, 476.00),
    "init-inquisit-block": ({}, 48, 3, 2, 9, 467.77),
    "gorilla-tb2": ({}, 288, 3, 2, 18, 398.48),
    "gorilla-timeout": ({}, 288, 3, 2, 54, 478.64),
    "opensesame-undefined": ({}, 288, 3, 2, 54, 476.29),
    "list-cells": ({}, 48, 3, 2, 9, 499.06),
    "psychopy-mouse": ({}, 288, 3, 2, 0, 398.71),
    "psychopy-second-keyboard": ({}, 432, 3, 3, 81, 399.03),
    "json-results": ({}, 48, 3, 2, 9, 462.96),
    "jsonl": ({}, 384, 4, 1, 35, 483.51),
    "rds": ({}, 384, 4, 2, 35, 483.51),
    "sav": ({}, 384, 4, 2, 35, 483.51),
    "utf16-bom": ({}, 384, 4, 2, 35, 483.51),
    "init-space-separated": ({}, 48, 3, 2, 9, 462.94),
    "no-header": (BY_POSITION, 48, 3, 2, 9, 496.5),
}


@pytest.mark.parametrize("name", RESULTS)
def test_the_right_trials(name, enter):
    answers, *expected = RESULTS[name]
    trials = initialised(enter(name), **answers)
    blocks = len(trials.assign(task="rt")[trials.columns.intersection(["task", "session", "block"])].drop_duplicates())
    found = [len(trials), trials["subject"].nunique(), blocks, (~trials["correct"]).sum(), trials["rt"].mean()]
    assert found == pytest.approx(expected, abs=0.005)
    answered = trials["response"].notna()
    assert (trials["stimulus"] == trials["response"])[answered].equals(trials["correct"][answered])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("group-typo", r"row 7, which has 'patient\.'"),
        ("correct-minus1", "row 9, column 'correct': '-1'"),
        ("session-one-blank", "row 5 has no session"),
    ],
)
def test_a_bad_cell_unmaps_no_column(name, message, enter):
    init([enter(name)], CONFIG)
    assert ": null  #" not in CONFIG.read_text() and "TO MEND" in CONFIG.read_text()
    with pytest.raises(InputError, match=message):
        check([])


def test_sorted_rows_are_put_back_in_order(enter):
    trials = initialised(enter("sorted-by-stimulus"))
    in_order = pd.read_csv("data.csv").sort_values(["subject", "block", "trial"])
    assert trials["stimulus"].tolist() == in_order["stimulus"].tolist()


def test_generation_outside_the_blocks_is_kept(enter):
    trials = initialised(enter("generation-no-block"))
    assert trials["task"].tolist() == (["rt"] * 96 + ["generation"] * 30) * 6
    check([])


@pytest.mark.parametrize("name", ["practice-phase", "practice-trialtype"])
def test_practice_is_not_block_1(name, enter):
    assert analysed(initialised(enter(name))).query("block == 1")["rt"].mean() == pytest.approx(520, abs=0.5)


def test_logarithms_are_not_seconds(enter):
    trials = initialised(enter("log-rt-as-seconds"), rt="log_rt", rt_unit="log10_ms")
    assert trials["rt"].between(319.9, 620.1).all()


def test_timeouts_and_wrong_keys_are_errors_where_correct_is_undefined(enter):
    assert analysed(initialised(enter("opensesame-undefined")))["rt"].mean() == pytest.approx(401, abs=0.5)


def test_check_refuses_until_every_question_is_answered(enter, capsys):
    init([enter("head-french")], CONFIG)
    assert "5 questions are open" in capsys.readouterr().out
    assert "TR  holds 525,0, 471,0" in questions()["rt"]
    for key, answer in FRENCH.items():
        with pytest.raises(InputError, match=rf"not answered yet: columns\.{key}"):
            check([])
        CONFIG.write_text(CONFIG.read_text("utf-8").replace(f"{key}: ???", f"{key}: {answer}"), "utf-8")
    check([])
    assert "384 RT trials from 4 participants" in " ".join(capsys.readouterr().out.split())
