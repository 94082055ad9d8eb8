"""One clean study, changed in one way at a time: `init` gets it right, or asks the question that decides it."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.cli.init import init
from seqknow.errors import InputError
from seqknow.study.yaml_file import read_yaml
from tests.cli.proposal.answers import CONFIG, FIRST_OPTION, initialised

_rng = np.random.default_rng(1)
CLEAN = pd.DataFrame(
    [(subject, block, trial) for subject in (1, 2, 3) for block in (1, 2, 3, 4) for trial in range(1, 25)],
    columns=["subject", "block", "trial"],
)
CLEAN["stimulus"] = _rng.integers(1, 5, len(CLEAN))
CLEAN["response"] = CLEAN["stimulus"].where(_rng.random(len(CLEAN)) > 0.08, CLEAN["stimulus"] % 4 + 1)
CLEAN["rt"] = _rng.integers(300, 700, len(CLEAN))
CORRECT = (CLEAN["stimulus"] == CLEAN["response"]).astype(int)
KEYS = CLEAN["response"].map(dict(enumerate("dfjk", 1)))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(frame, /, **answers):
    frame.to_csv("trials.csv", index=False)
    return initialised("trials.csv", **answers)


def assert_is_clean(trials, columns=("block", "stimulus", "response", "rt")):
    assert trials[list(columns)].astype(float).to_numpy().tolist() == CLEAN[list(columns)].to_numpy().tolist()
    assert trials["subject"].nunique() == 3


def with_rows(rows, first=True, **labels):
    """Each person's clean rows, with those `labels`, and `rows` before or after them."""
    parts = [rows, CLEAN.assign(**labels)] if first else [CLEAN.assign(**labels), rows]
    return pd.concat(parts).sort_values("subject", kind="stable")


OPENING = CLEAN.query("block == 1 and trial <= 8").assign(rt=lambda rows: rows["rt"] + 400)
RESPONSES = CLEAN.query("block == 1")[["subject", "trial", "response"]]
SAME = {
    "shuffled": CLEAN.sample(frac=1, random_state=0),
    "sorted by rt": CLEAN.sort_values("rt"),
    "sorted by trial": CLEAN.sort_values("trial", kind="stable"),
    "upper case": CLEAN.rename(columns=str.upper),
    "further factors": CLEAN.assign(regularity=_rng.choice(["high", "low"], 288), phase=CLEAN["block"] // 4, age=20),
    "a random first block": CLEAN.assign(sequence=np.where(CLEAN["block"] == 1, "random", "trained")),
    "a group with practice in its name": CLEAN.assign(arm=np.where(CLEAN["subject"] == 1, "massed practice", "none")),
    "a row id": CLEAN.rename(columns={"subject": "pid"}).assign(id=range(288)),
    "a mean beside the rt": CLEAN.rename(columns={"rt": "kb.rt"}).assign(mean_rt=CLEAN["rt"].expanding().mean()),
    "the key to press": CLEAN.assign(response=KEYS, correct=CLEAN["stimulus"].map(dict(enumerate("dfjk", 1)))),
    "a flag for practice": with_rows(OPENING.assign(is_practice=True), is_practice=False),
    "a practice block": with_rows(OPENING.assign(block="Practice")),
    "a practice label alone": with_rows(OPENING.assign(note="warm-up")),
    "a practice loop": with_rows(OPENING.assign(**{"block": None, "prac_loop.thisN": OPENING["trial"]})),
    "breaks": with_rows(pd.DataFrame({"subject": [1, 2, 3], "rt": 5000, "response": "space"})),
    "a break ended by a key": with_rows(pd.DataFrame({"subject": [1, 2, 3], "rt": 5000, "response": 1})),
    "sounds that outnumber the responses": pd.concat(
        [CLEAN.assign(event="sound", response=message) for message in ("REQUESTED", "FIRED", "STARTED")]
        + [CLEAN.assign(event="keyboard")]
    ).sort_index(kind="stable"),
    "a second key after each error": pd.concat(
        [
            CLEAN.assign(correct=CORRECT, first_response=1),
            CLEAN[CORRECT == 0].assign(response=CLEAN["stimulus"], correct=1, first_response=0),
        ]
    ).sort_index(kind="stable"),
    "feedback rows": pd.concat([CLEAN.assign(event="target"), CLEAN.assign(event="feedback", response=None, rt=500)]),
}


@pytest.mark.parametrize("name", SAME)
def test_no_answer_is_needed(name):
    assert_is_clean(read(SAME[name]))


WHERE = {"where": FIRST_OPTION}
ASKED = {
    "practice in another language": (with_rows(OPENING.assign(Teil="Übung", block=0), Teil="Test"), WHERE),
    "attempts that follow no error": (with_rows(OPENING.assign(attempt=2), first=False, attempt=1), WHERE),
    "a short block 0": (with_rows(OPENING.assign(block=0)), WHERE),
    "trials without a block": (with_rows(OPENING.assign(block=None)), WHERE),
    "practice at the end": (with_rows(OPENING.assign(phase="practice", block=5), first=False, phase="main"), WHERE),
    "responses without a task": (with_rows(RESPONSES, first=False), WHERE),
    "another task": (
        with_rows(CLEAN.query("block == 1").assign(task="stroop", response=KEYS, block=5), first=False, task="srt"),
        WHERE,
    ),
    "trials that are only watched": (
        with_rows(CLEAN.assign(event="watch", response=None, block=CLEAN["block"] + 4), first=False, event="respond"),
        WHERE,
    ),
    "two rts": (
        CLEAN.rename(columns={"rt": "a.rt"}).assign(**{"b.rt": _rng.integers(300, 700, 288)}),
        {"rt": "a.rt"},
    ),
    "microseconds": (CLEAN.assign(rt=CLEAN["rt"] * 1000), {"rt_unit": "us"}),
    "a picture called the stimulus": (
        CLEAN.assign(position=CLEAN["stimulus"], stimulus=_rng.choice(["cat", "dog"], 288)),
        {"stimulus": "position"},
    ),
    "a stimulus that is the response": (
        CLEAN.assign(Ziel=CLEAN["stimulus"], stimulus=CLEAN["response"], correct=CORRECT),
        {"stimulus": "Ziel"},
    ),
    "a group that is a condition": (CLEAN.assign(group=_rng.choice(["a", "b"], 288)), {"group": "null"}),
    "shuffled, with another name for the trial": (
        CLEAN.rename(columns={"trial": "Durchgang"}).sample(frac=1, random_state=0),
        {"trial": "Durchgang"},
    ),
    "chinese headers": (
        CLEAN.set_axis(["被试", "区组", "试次", "刺激", "反应", "反应时"], axis=1),
        {"subject": "被试", "block": "区组", "trial": "试次", "stimulus": "刺激", "response": "反应", "rt": "反应时"},
    ),
}


@pytest.mark.parametrize("name", ASKED)
def test_the_deciding_question_is_asked(name):
    frame, answers = ASKED[name]
    assert_is_clean(read(frame, **answers))


@pytest.mark.parametrize("name", ["stimulus", "response", "rt"])
def test_an_empty_cell_drops_no_row(name):
    trials = read(CLEAN.assign(**{name: CLEAN[name].where(CLEAN.index != 30)}))
    assert len(trials) == 288 and np.flatnonzero(trials[name].isna()).tolist() == [30]


@pytest.mark.parametrize("name", ["subject", "block", "trial"])
def test_an_empty_cell_that_every_trial_needs_is_a_stop(name):
    with pytest.raises(InputError, match=f"row 32 has no {name}"):
        read(CLEAN.assign(**{name: CLEAN[name].where(CLEAN.index != 30)}))


def test_generation_under_another_name():
    frame = with_rows(RESPONSES.assign(Teil="Erzeugung"), first=False, Teil="Lernen")
    assert read(frame, Erzeugung="generation")["task"].value_counts().to_dict() == {"rt": 288, "generation": 72}


def test_instructions_that_also_name_the_task_are_not_pooled():
    told = np.where(RESPONSES["trial"] > 12, "exclusion", "inclusion")
    read(with_rows(RESPONSES.assign(phase=told), first=False, phase="training"))
    assert "by: [phase]" in CONFIG.read_text()


def test_generation_in_a_block_of_its_own():
    trials = read(with_rows(RESPONSES.assign(block=5), first=False), **{"'5'": "generation"})
    assert (trials["task"] == "generation").equals(trials["block"] == 5)


def test_timed_responses_alone_may_be_generation():
    assert set(read(CLEAN.drop(columns="stimulus"), task="generation")["task"]) == {"generation"}


def test_a_counter_with_block_in_its_name_is_no_block():
    counter = np.minimum(CLEAN.index % 96, 47)  # as OpenSesame's, which stands still after its loop
    assert "block" not in read(CLEAN.drop(columns=["block", "trial"]).assign(count_block1_sequence=counter))


@given(data=st.data())
def test_any_small_table_gets_a_config_or_a_message(data, tmp_path_factory):
    headers = ["subject", "block", "trial", "task", "stimulus", "response", "correct", "rt", "trial_type", "x", "kb.rt"]
    names = data.draw(st.lists(st.sampled_from(headers), min_size=1, max_size=7, unique=True))
    cell = st.sampled_from(["", "1", "2", "3", "400", "0.5", "a", "practice", "generation", "[1]", " "])
    rows = data.draw(st.lists(st.tuples(*(cell for _ in names)), min_size=1, max_size=12))
    folder = tmp_path_factory.mktemp("any")
    pd.DataFrame(rows, columns=names).to_csv(folder / "a.csv", index=False)
    try:
        init([str(folder / "a.csv")], folder / "study.yaml")
    except InputError as error:
        assert "a.csv" in str(error)
    else:
        assert read_yaml(folder / "study.yaml")["study"]["data"]["files"].endswith("a.csv")


def test_missed_trials_of_a_kind_of_their_own():
    missed = CLEAN["trial"] == 7
    kinds = np.where(missed, "timedOut", "response")
    trials = read(CLEAN.assign(**{"response": CLEAN["response"].mask(missed), "Response Type": kinds}))
    assert len(trials) == 288 and not trials["correct"][missed].any()


def test_e_primes_block_that_counts_the_trials():
    trials = read(CLEAN.drop(columns="trial").assign(block=CLEAN.index % 96 + 1))
    assert "block" not in trials and trials["trial"].max() == 96


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("s{0}_session{1}.csv", {}),
        ("sub{0:02}/day{1}.csv", {}),
        ("{0}_srt_run{1}_2024-05-0{1}.csv", {}),
        ("anna{0}_{1}.csv", {"subject_from_name": "'^([^_]+)_'"}),
    ],
)
def test_several_files_for_each_person(name, answers):
    for (subject, half), rows in CLEAN.groupby(["subject", (CLEAN["block"] + 1) // 2]):
        path = Path(name.format(subject, half))
        path.parent.mkdir(exist_ok=True)
        rows.drop(columns="subject").to_csv(path, index=False)
    assert_is_clean(initialised("**/*.csv", **answers))


def test_numbered_files_that_each_hold_several_people():
    people = CLEAN.rename(columns={"subject": "Sujet"})
    people.query("Sujet < 3").to_csv("1.csv", index=False)
    people.query("Sujet == 3").to_csv("2.csv", index=False)
    assert_is_clean(initialised("*.csv", subject="Sujet"))


def test_cells_stay_text_in_the_config():
    frame = CLEAN.rename(columns={"stimulus": "a: #b"}).assign(x=_rng.choice(["1\nseed: 2", "y"], 288))
    assert_is_clean(read(frame, stimulus="'a: #b'"))
    assert "\nseed: 2" not in CONFIG.read_text()


def test_a_setting_that_the_files_cannot_be_opened_without():
    with pd.ExcelWriter("a.xlsx") as book:
        CLEAN.to_excel(book, sheet_name="pilot", index=False)
        CLEAN.to_excel(book, sheet_name="main", index=False)
    with pytest.raises(InputError, match=r"Set `sheet`.*--set KEY=VALUE"):
        init(["a.xlsx"], CONFIG)
    with pytest.raises(InputError, match="one of these keys"):
        init(["a.xlsx"], CONFIG, assignments=["shet=main"])
    init(["a.xlsx"], CONFIG, assignments=["sheet=main", "missing=[-1, x]"])
    assert "sheet: main" in CONFIG.read_text() and "missing: ['-1', x]" in CONFIG.read_text()
