"""One small made-up study, saved as each of six experiment programs would save it."""

import numpy as np
import pandas as pd

_rng = np.random.default_rng(0)
STUDY = pd.DataFrame(
    [(subject, block, trial) for subject in (1, 2) for block in (1, 2) for trial in range(1, 13)],
    columns=["subject", "block", "trial"],
)
STUDY["stimulus"] = _rng.integers(4, size=48)
STUDY["response"] = STUDY["stimulus"].where(STUDY["trial"] != 5, (STUDY["stimulus"] + 1) % 4)
STUDY["rt"] = _rng.integers(600, 2400, size=48) / 2
STUDY.loc[8, ["response", "rt"]] = np.nan  # a miss
STUDY["correct"] = STUDY["stimulus"] == STUDY["response"]


def _trials(subject=None):
    return (STUDY if subject is None else STUDY[STUDY["subject"] == subject]).itertuples()


def _key(trial, keys, miss):
    return miss if np.isnan(trial.response) else keys[int(trial.response)]


def _rt(trial, miss, scale=1):
    return miss if np.isnan(trial.rt) else trial.rt / scale


def psychopy(folder):
    for subject in 1, 2:
        rows = [{"instr_key.keys": "space", "instr_key.rt": 3.2}]
        rows += [
            {
                "position": t.stimulus,
                "blocks.thisRepN": t.block,
                "trials.thisRepN": 0,
                "trials.thisN": t.trial - 1,
                "key_resp.keys": _key(t, "1234", "None"),
                "key_resp.rt": _rt(t, "", 1000),
            }
            for t in _trials(subject)
        ]
        frame = pd.DataFrame(rows, dtype=object).assign(participant=subject, expName="srt")
        frame = frame if subject == 1 else frame.assign(frameRate=59.9).iloc[:, ::-1]
        frame.assign(**{"": ""}).to_csv(folder / f"{subject}_srt_2024.csv", index=False, encoding="utf-8-sig")
    (folder / "3_srt_2024.csv").touch()
    columns = {"subject": "participant", "block": "blocks.thisRepN", "trial": "trials.thisN", "stimulus": "position"}
    return {
        "files": folder / "*.csv",
        "columns": columns | {"response": "key_resp.keys", "rt": "key_resp.rt"},
        "rt_unit": "s",
        "keys": {1: 0, 2: 1, 3: 2, 4: 3},
        "where": "not missing(position)",
    }


def jspsych(folder):
    html = '"<p class=""big"">Press a key,\nthen wait</p>"'
    for subject in 1, 2:
        lines = ["rt,stimulus,response,trial_type,trial_index,subject_id,task,block,target,correct"]
        lines.append(f"2350.5,{html},space,html-keyboard-response,0,{subject},welcome,NA,NA,NA")
        for place, t in enumerate(_trials(subject)):
            correct = str(t.correct).upper() if subject == 1 else str(t.correct).lower()
            lines.append(f"null,+,null,html-keyboard-response,{2 * place + 1},{subject},fixation,{t.block},NA,null")
            lines.append(
                f'{_rt(t, "null")},"<div>x</div>",{_key(t, "dfjk", "null")},serial-reaction-time,{2 * place + 2},'
                f"{subject},srt,{t.block},{t.stimulus},{correct}"
            )
        (folder / f"s{subject}.csv").write_text("\n".join(lines))
    return {
        "files": folder / "*.csv",
        "columns": {"subject": "subject_id", "trial": "trial_index", "stimulus": "target"},
        "keys": {"d": 0, "f": 1, "j": 2, "k": 3},
        "where": "task == 'srt'",
        "trial_step": 2,
    }


def opensesame(folder):
    for subject in 1, 2:
        rows = [
            [
                "block_nr",
                "correct",
                "count_trial_sequence",
                "response",
                "response_time",
                "stim_pos",
                "subject_nr",
                "acc",
            ]
        ]
        rows += [
            [t.block, int(t.correct), place, _key(t, "zx./", "None"), _rt(t, "NA"), t.stimulus, subject, "undefined"]
            for place, t in enumerate(_trials(subject))
        ]
        rows[3][-1] = "[placeholder]"
        (folder / f"subject-{subject}.csv").write_text("".join(",".join(f'"{c}"' for c in r) + "\n" for r in rows))
    return {
        "files": folder / "*.csv",
        "columns": {
            "block": "block_nr",
            "trial": "count_trial_sequence",
            "stimulus": "stim_pos",
            "rt": "response_time",
        },
        "subject_from_name": r"subject-(\d+)",
        "keys": {"z": 0, "x": 1, ".": 2, "/": 3},
    }


def edataaid(folder, encoding="utf-8"):
    lines = ["C:\\My Experiments\\srt.emrg2", "\t".join(["STRING"] + ["INTEGER"] * 9), "\t".join(["VARIABLE"] * 10)]
    lines.append(
        "ExperimentName\tSubject\tSession\tBlock\tTrial\tLocation\tTarget.ACC\tTarget.RESP\tTarget.RT\tIntro.RT"
    )
    for t in _trials():
        cells = ["srt", t.subject, 1, t.block, t.trial, t.stimulus, int(t.correct), _key(t, "0123", "."), _rt(t, 0)]
        lines.append("\t".join(map(str, [*cells, "NULL"])))
    (folder / "srt.txt").write_bytes(("\r".join(lines) + "\r").encode(encoding))
    columns = {"stimulus": "Location", "response": "Target.RESP", "correct": "Target.ACC", "rt": "Target.RT"}
    return {"files": folder / "srt.txt", "columns": columns, "encoding": encoding}


def gorilla(folder):
    lines = ["Event Index,Participant Private ID,Trial Number,Zone Type,Reaction Time,Response,Correct,block,Position"]
    for subject in 1, 2:
        lines.append(f"1,{subject},BEGIN TASK,,,,0,,")
        for place, t in enumerate(_trials(subject), 1):
            start, end = f"{2 * place},{subject},{place}", f"{t.block},{t.stimulus}"
            lines.append(f"{start},fixation,250.1,,0,{end}")
            lines.append(f"{start},response_keyboard,{_rt(t, '')},{_key(t, '0123', '')},{int(t.correct)},{end}")
        lines.append(f"99,{subject},END TASK,,81234.5,,0,,")
    (folder / "task.csv").write_text("\n".join([*lines, "END OF FILE"]), "utf-8-sig")
    columns = {"subject": "Participant Private ID", "trial": "Trial Number", "stimulus": "Position"}
    return {
        "files": folder / "task.csv",
        "columns": columns | {"rt": "Reaction Time"},
        "where": "`Zone Type` == 'response_keyboard'",
    }


def _sheet():
    rows = [[t.subject, t.block, t.trial, t.stimulus, _key(t, range(4), ""), _rt(t, "")] for t in _trials()]
    header = ["VP", "Block", "Trial", "Stimulus", "Response", "RT (ms)"]
    return [["Sequence study, März"], [], header, *rows[:24], [""] * 6, *rows[24:]]


def spreadsheet(folder):
    lines = [";".join(str(cell).replace(".", ",") for cell in row) for row in _sheet()]
    (folder / "study.csv").write_bytes("\r\n".join(lines).encode())
    return {"files": folder / "study.csv", "columns": {"subject": "VP", "rt": "RT (ms)"}}


def workbook(folder):
    from openpyxl import Workbook

    book = Workbook()
    book.active.append(["Notes on the study"])
    sheet = book.create_sheet("trials")
    for row in _sheet():
        sheet.append(row)
    book.save(folder / "study.xlsx")
    return {"files": folder / "study.xlsx", "columns": {"subject": "VP", "rt": "RT (ms)"}}


PROGRAMS = [psychopy, jspsych, opensesame, edataaid, gorilla, spreadsheet, workbook]


def assert_is_the_study(trials):
    for name in "subject", "block", "stimulus", "response", "correct":
        np.testing.assert_array_equal(trials[name].astype(float), STUDY[name].astype(float), name)
    np.testing.assert_array_equal(trials["rt"].replace(0, np.nan), STUDY["rt"])
    assert trials["run"].tolist() == STUDY["block"].tolist()
    assert set(trials["task"]) == {"rt"}
