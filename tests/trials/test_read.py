import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.errors import InputError
from seqknow.settings import validated
from seqknow.trials.expressions import evaluate
from seqknow.trials.read import read_trials
from seqknow.trials.settings import DataSettings, paths
from seqknow.trials.source_table import DataWarning
from tests.trials.programs import STUDY, assert_is_the_study


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Reads files whose lines are given as words."""
    monkeypatch.chdir(tmp_path)

    def read(*texts, **settings):
        for table in "generation", "participants":
            if table in settings:
                text, own = settings[table] if isinstance(settings[table], tuple) else (settings[table], {})
                (tmp_path / f"{table}.txt").write_text(text.replace(" ", "\n"))
                settings[table] = {"files": f"{table}.txt"} | own
        for number, text in enumerate(texts, 1):
            (tmp_path / f"p{number}.csv").write_text(text.replace(" ", "\n"))
        return read_trials([f"p{number}.csv" for number in range(1, len(texts) + 1)], **settings)

    return read


def values(column):
    return [None if pd.isna(value) else value for value in column]


def test_mapping_units_and_unmapped_columns(read):
    columns = {"subject": "id", "stimulus": "S", "response": "R", "rt": "RT"}
    trials = read("id,S,R,RT,C,ok,code 1,1,1,1.001,2,TRUE,007 1,2,5,0.4,2.5,false,8", columns=columns, rt_unit="s")
    assert trials.to_dict("list") == {
        **{"subject": [1, 1], "trial": [1, 2], "task": ["rt", "rt"], "run": [1, 1], "stimulus": [1, 2]},
        **{"response": [1, 5], "correct": [True, False], "rt": [1001, 400], "C": [2, 2.5], "ok": [True, False]},
        "code": ["007", "8"],
    }


@given(order=st.permutations(range(48)))
def test_rows_in_any_order(order, tmp_path_factory):
    path = tmp_path_factory.mktemp("order") / "a.csv"
    STUDY.iloc[order].to_csv(path, index=False)
    assert_is_the_study(read_trials(path))


def test_order_without_numbers(read):
    assert read("subject,x 2,1 10,2 2,3 10,4")["x"].tolist() == [1, 3, 2, 4]
    assert read("subject,block,trial 1,pre,2 1,post,1 1,pre,1")["block"].tolist() == ["pre", "pre", "post"]
    assert read("subject,block,trial 1,2,1 1,1,2 1,2,3")["run"].tolist() == [1, 2, 3]


def test_columns_are_joined_by_name(read):
    trials = read("subject,stimulus,response 1,A,B", "Response,x,subject,stimulus C,7,2,D")
    assert trials[["stimulus", "response"]].to_numpy().tolist() == [["A", "B"], ["D", "C"]]
    assert values(trials["x"]) == [None, 7]


def test_keys_1_2_4_5_are_four_symbols(read):
    trials = read("subject,response 1,1 1,2.0 1,4 1,5 1,")
    assert trials["response"].cat.categories.tolist() == [1, 2, 4, 5]
    assert set(trials["task"]) == {"generation"}


def test_a_missing_symbol_keeps_its_place(read):
    assert values(read("subject,response 1,A 1, 1,C")["response"]) == ["A", None, "C"]
    assert values(read("response A  C", subject_from_name=True)["response"]) == ["A", None, "C"]


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("subject,trial,stimulus 1,1,A 1,2,B 1,4,C 1,5,A", None),
        ("subject,trial,stimulus,ok 1,1,A,1 1,2,B,1 1,3,A,0 1,4,C,1 1,5,A,1", "ok"),
        ("subject,stimulus,ok 1,A,1 1,+,0 1,B,1 1,A,0 1,C,1 1,+,0 1,A,1", "ok"),
    ],
)
def test_no_lag_bridges_a_gap(text, where, read):
    assert values(evaluate("lag(stimulus)", read(text, where=where))) == [None, "A", None, "C"]


def test_tasks_that_count_their_own_trials(read):
    text = "subject,phase,trial,stimulus,response 1,SRT,1,A,A 1,srt,2,B, 1,gen,1,A,B 1,gen,2,A, 1,srt,3,B,B 1,gen,1,A,A"
    trials = read(text, columns={"task": "phase"}, tasks={"srt": "rt", "gen": "generation"})
    assert trials["run"].tolist() == [1, 1, 2, 2, 3, 4]
    assert values(trials["correct"]) == [True, False, False, None, True, True]


def test_tasks_in_files_of_their_own_do_not_interleave(read):
    trials = read("subject,task,trial 1,generation,1 1,generation,2", "subject,task,trial 1,rt,1 1,rt,2")
    assert trials["task"].tolist() == ["rt", "rt", "generation", "generation"]


def test_none_is_no_key_but_may_be_a_condition(read):
    trials = read("subject,response,feedback,x 1,None,None,None 1,f,Full,2")
    assert [values(trials[name]) for name in ("response", "feedback", "x")] == [
        [None, "f"],
        ["None", "Full"],
        [None, 2],
    ]


def test_subject_from_the_folder(tmp_path):
    for name in "sub-01", "sub-02":
        (tmp_path / name).mkdir()
        (tmp_path / name / "trials.csv").write_text("rt\n400\n")
    assert read_trials(tmp_path / "*/*.csv", subject_from_name=r"sub-(\d+)/")["subject"].tolist() == ["01", "02"]


def test_sources_of_correct(read):
    assert read("subject,e 1,0 1,1", columns={"error": "e"})["correct"].tolist() == [True, False]
    trials = read("subject,stimulus,response,key 1,7,f,f 1,8,J,j 1,9,j,f", columns={"expected": "key"})
    assert trials["correct"].tolist() == [True, True, False]
    assert "correct" not in read("subject,stimulus,response 1,7,f 1,8,j")
    stray = read("subject,stimulus,response 1,A,F 1,A,space", keys={"f": "A", "space": None})
    assert values(stray["response"]) == ["A", None]
    assert stray["correct"].tolist() == [True, False]


def test_ids_are_never_merged(read):
    assert read("subject,x 01,1 1,2 1.10,3 1.1,4")["subject"].nunique() == 4
    assert read("id,group 1,a 1,b", columns={"subject": ["group", "id"]})["subject"].tolist() == ["a/1", "b/1"]
    twins = "subject,trial,rt 1,1,400", "subject,trial,rt 1,1,500"
    assert read(*twins, subject_from_name=True)["subject"].tolist() == ["p1", "p2"]


def test_names_of_ours_that_mean_something_else(read):
    text = "subject,key,response,task,excluded,run 1,f,old,srt,no,x 1,j,old,srt,no,y"
    trials = read(text, columns={"response": "key", "run": None})
    assert trials["response"].tolist() == ["f", "j"]
    assert trials.filter(like="_original").iloc[1].tolist() == ["old", "srt", "no", "y"]
    assert trials["run"].tolist() == [1, 1]
    assert "excluded" not in trials


@pytest.mark.parametrize(("keep", "rts"), [("first", [400, 500]), ("last", [450, 500])])
def test_duplicates_on_request(keep, rts, read):
    with pytest.warns(DataWarning, match="1 duplicate"):
        assert read("subject,trial,rt 1,1,400 1,2,500 1,1,450", duplicates=keep)["rt"].tolist() == rts


def test_generation_and_participant_tables(read):
    trials = read(
        "id,block,stimulus,response,rt,cond,ok 2,1,A,f,400,x,true 1,1,A,f,500,y,true 1,2,B,j,600,y,false",
        columns={"subject": "id"},
        keys={"f": "A", "j": "B"},
        generation=("id,block,key,told 1,first,j,in 1,second,f,ex 3,first,f,in", {"columns": {"response": "key"}}),
        participants="id,age,group 1,20,g 2,30,h 3,40,h 4,50,h",
    )
    assert {name: values(trials[name]) for name in trials.columns.drop(["stimulus", "trial"])} == {
        "subject": [1, 1, 1, 1, 2, 3],
        "group": list("gggghh"),
        "block": ["1", "2", "first", "second", "1", "first"],
        "task": ["rt", "rt", "generation", "generation", "rt", "generation"],
        "run": [1, 2, 3, 4, 1, 1],
        "response": list("ABBAAA"),
        "correct": [True, True, None, None, True, None],
        "rt": [500, 600, None, None, 400, None],
        "cond": ["y", "y", "y", "y", "x", None],
        "ok": [True, False, None, None, True, None],
        "told": [None, None, "in", "ex", None, "in"],
        "age": [20, 20, 20, 20, 30, 40],
    }
    assert not (trials.dtypes == "object").any()


SHIFTED = "subject,stimulus,response " + " ".join(f"1,{n % 4},{n % 4 + 1}" for n in range(12))


@pytest.mark.parametrize(
    ("texts", "settings", "message"),
    [
        (["subject,rt 1,0.41 1,0.52"], {}, "look like seconds: set `rt_unit: s`"),
        (["subject,rt 1,410 1,520"], {"rt_unit": "s"}, "look like milliseconds"),
        (["subject,rt 1,410 1,420", "subject,rt 2,0.5"], {}, r"subject 2 is 0.5 ms \(p2.csv, row 2"),
        (["subject,trial,rt 1,1,400 1,1,400"], {}, "row 2 and p1.csv, row 3.*identical.*`duplicates"),
        (["subject,trial,rt 1,1,400", "subject,trial,rt 1,1,500"], {}, "subject 1, trial 1.*two people share an id"),
        (["subject,rt 1,400", "subject,rt 1,500"], {}, "subject 1 begin at p1.csv.*p2.csv"),
        (["subject,arm 1,a 1,a 2,a 2,a 1,b 1,b 2,b 2,b"], {}, "two people share an id"),
        (["subject,group 1,a 2,a 1,b 2,b"], {}, "Subject 1, 2: in more than one group"),
        (["subject,x s1,1 S1,2"], {}, "`letter_case"),
        (["subject,trial,rt 1,1,400 1,2,500 Total,3,900"], {}, "row 4: 'Total' looks like a summary"),
        (["subject,block 1,1 1,#REF!"], {}, "row 3, column 'block': '#REF!' is a spreadsheet's error"),
        (["id,x 1,1"], {}, "no column is the subject"),
        (["subject,RTs 1,1"], {"columns": {"rt": "RT"}}, "no column 'RT'.*Did you mean 'RTs'"),
        (["id,x 1,1"], {"columns": {"id": "subject"}}, "our name first"),
        (["subject,rt 1,400", "subject,time 2,400"], {}, "p2.csv has no column 'rt'"),
        (["subject,a 1,1", "subject,b 2,1"], {"where": "a == 1"}, "p2.csv has no column 'a'"),
        (["subject,a 1,x"], {"where": "a == 'y'"}, "keeps no row.*a is x"),
        (["subject,a 1,x 1,X"], {"where": "a == 'x'"}, "`letter_case"),
        (["subject,a 1,x"], {"where": "a == lag(a)"}, "cannot lag"),
        (["subject,trial,x 1,,a 1,1,b"], {}, "row 2 has no trial.*`where"),
        (["subject,trial 1,1.5"], {}, "not whole"),
        (["subject,trial " + " ".join(f"1,{2 * n}" for n in range(12))], {}, "`trial_step: 2`"),
        (["subject,task 1,srt 1,gen"], {}, "'srt', 'gen' is neither"),
        (["subject,correct 1,1 1,2"], {}, "'2' is neither true nor false"),
        (["subject,response 1,f 1,q"], {"keys": {"f": 1}}, "row 3: the key 'q'"),
        ([SHIFTED], {}, "`keys: {1: 0, 2: 1, 3: 2, 4: 3}`"),
        (["x 1"], {"subject_from_name": "sub(.)"}, "finds no id"),
        (["subject,x 01,1 2,1"], {"generation": "subject,response 1,A 2,A"}, "'01' is written '1'"),
        (["subject,group 1,a"], {"generation": "subject,group 1,b"}, "in another group"),
        (["subject,x 1,1 2,1"], {"participants": "subject,age 1,20"}, "no row for subject 2"),
        (["subject,x 1,1"], {"participants": "subject,age 1,20 1,30"}, "second, different row"),
        (["subject,x 1,1"], {"encoding": "latin-99"}, "unknown encoding"),
    ],
)
def test_faults_are_named(texts, settings, message, read):
    with pytest.raises(InputError, match=message):
        read(*texts, **settings)


def test_paths(tmp_path):
    folder = tmp_path / "data [é]"
    folder.mkdir()
    for name in "s10.csv", "s2.csv", "~$s2.csv", "._s2.csv", "g[1].txt":
        (folder / name).touch()
    settings = validated(DataSettings, {"files": ["*.csv", "s2.csv"], "generation": {"files": "g[1].txt"}})
    assert [path.name for path in paths(settings, folder)] == ["s2.csv", "s10.csv", "g[1].txt"]
    assert validated(DataSettings, settings.model_dump(mode="json")) == settings
    with pytest.raises(InputError, match="No file matches"):
        paths(settings, tmp_path)


def test_the_settings_are_light():
    code = "import sys, seqknow.trials.settings, seqknow.analysis.exclusion_rules; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_generation_that_numbers_its_blocks_afresh_follows_training(read):
    rows = [
        f"{s},{task},{block},{trial},A"
        for s in "12"
        for task, n in [("rt", 3), ("generation", 2)]
        for block in range(1, n + 1)
        for trial in "12"
    ]
    trials = read(" ".join(["subject,task,block,trial,response", *rows]))
    assert trials["task"].tolist() == (["rt"] * 6 + ["generation"] * 4) * 2
    assert trials["block"].tolist() == [1, 1, 2, 2, 3, 3, 1, 1, 2, 2] * 2


def test_alternating_tasks_stay_in_their_blocks_in_a_file_sorted_as_text(read):
    rows = [f"1,{task},{block},1,A" for block in (1, 10, 2) for task in ("rt", "generation")]
    assert read(" ".join(["subject,task,block,trial,response", *rows]))["block"].tolist() == [1, 1, 2, 2, 10, 10]


def test_blocks_that_restart_on_an_unmapped_day_are_not_pooled(read):
    text = "subject,day,block,rt 1,1,1,400 1,1,2,400 1,2,1,300 1,2,2,300"
    with pytest.raises(InputError, match=r"block 1 begin again at p1.csv, row 4.*`session`"):
        read(text)
    assert read(text, columns={"session": "day"})["run"].tolist() == [1, 2, 3, 4]
    assert read(text, columns={"block": "block", "run": "block"})["block"].tolist() == [1, 2, 1, 2]


def test_the_advice_on_a_wrong_key_map_names_the_keys_themselves(read):
    with pytest.raises(InputError, match=r"`keys: \{f: 1, j: 2\}`"):
        read("subject,stimulus,response" + " 1,1,f 1,2,j" * 5, keys={"f": 0, "j": 1})


def test_a_file_of_generation_alone_follows_training(tmp_path):
    for task, blocks in [("rt", "123"), ("generation", "12")]:
        rows = [f"1,{task},{block},{trial},A" for block in blocks for trial in "12"]
        (tmp_path / f"{task}.csv").write_text("\n".join(["subject,task,block,trial,response", *rows]))
    trials = read_trials(tmp_path / "*.csv")
    assert trials["task"].tolist() == ["rt"] * 6 + ["generation"] * 4
