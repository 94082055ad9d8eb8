import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from seqknow.cli.check import check
from seqknow.cli.init import init
from seqknow.errors import InputError
from seqknow.papers.config import load_config
from seqknow.sources import ROOT
from seqknow.study.load import load
from tests.cli.proposal.answers import initialised
from tests.study.build import run_parts
from tests.study.samples import simulated

EXAMPLE = ROOT / "examples" / "simulated"
TARGET = Path("study.yaml")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def said(capsys):
    return " ".join(capsys.readouterr().out.split())


def test_the_proposed_config_gives_a_report_without_an_edit():
    shutil.copytree(EXAMPLE / "data", "data")
    init(["data/*.csv"], TARGET)
    config, folder = load_config()
    quick = config.study.model_copy(update={"comparison": config.study.comparison.model_copy(update={"states": [2]})})
    tables = run_parts(load(config.study.data, folder)["trials"], quick)
    assert all(
        len(tables[name]) for name in ("curves", "univariate", "generation_accuracy", "comparison", "learner_gains")
    )


def test_a_proposal_takes_the_sections_of_the_finished_example(capsys):
    shutil.copytree(EXAMPLE / "data", "data")
    init(["data/*.csv"], TARGET)
    config = yaml.safe_load(TARGET.read_text())
    config["study"]["data"]["columns"]["group"] = "condition"
    finished = yaml.safe_load((EXAMPLE / "study.yaml").read_text())["study"]
    config["study"] = finished | {"data": config["study"]["data"]}
    TARGET.write_text(yaml.safe_dump(config))
    check([])
    found = said(capsys)
    assert "The data hold 11,520 RT trials and 2,400 generation trials from 16 participants, in 6 blocks." in found
    assert "Groups: dual (8) and single (8). All 11,520 stimuli obey" in found and "Will be left out" not in found
    assert "reversals (A-B-A)" in found and "empty cell: subject p03." in found and "Warning" not in found


def test_the_commented_sections_work_when_uncommented(capsys):
    simulated({"cycle": "1324"}).to_csv("trials.csv", index=False)
    init(["trials.csv"], TARGET)
    text = TARGET.read_text()
    for key in ("material:", "  cycle:", "conditions:", "  blocks_per_epoch:", "  columns:", "    phase:"):
        text = text.replace(f"# {key}", key)
    TARGET.write_text(text)
    check([])
    assert load_config()[0].study.conditions.columns and "All 2,160 stimuli obey the grammar" in said(capsys)


def test_inclusion_and_exclusion_are_not_pooled():
    trials = simulated().query("task == 'generation' and block < 3")[["subject", "block", "response"]]
    trials.assign(**{"told: to": trials.block.map({1: "Inclusion", 2: "Exclusion"})}).to_csv("made.csv", index=False)
    init(["made.csv"], TARGET)
    study = load_config()[0].study
    assert study.generation.by == ["told: to"] and not (study.exclude or study.anovas or study.learners)


@pytest.mark.parametrize("labels", [("I", "E"), ("Inklusion", "Exklusion")])
def test_instructions_under_other_labels_are_not_pooled_either(labels):
    trials = simulated().query("task == 'generation' and block < 3")[["subject", "block", "response"]]
    sex = pd.factorize(trials.subject)[0] % 2
    trials = trials.assign(told=trials.block.map(dict(enumerate(labels, 1))), sex=np.where(sex, "f", "m"))
    trials.to_csv("made.csv", index=False)
    init(["made.csv"], TARGET)
    assert load_config()[0].study.generation.by == ["told"]


def test_a_config_in_another_folder_finds_files_in_another_encoding(capsys):
    simulated().to_csv("trials.csv", index=False, encoding="utf-16")
    Path("analysis").mkdir()
    init(["trials.csv"], Path("analysis/own.yaml"), encoding="utf-16")
    check([Path("analysis/own.yaml")])
    assert "2,160 RT trials and 720 generation trials from 12 participants, in 3 blocks" in said(capsys)


def test_a_column_of_numbers_may_be_the_responses():
    Path("numbers.csv").write_text("id,number\n" + "1,4\n1,7\n1,2\n" * 9)
    assert set(initialised("numbers.csv", response="number")["task"]) == {"generation"}
    assert load_config()[0].study.generation


def test_files_with_no_known_outcome_say_what_to_map(capsys):
    Path("numbers.csv").write_text("id,age\n" + "1,24\n" * 9)
    init(["numbers.csv"], TARGET)
    assert "nothing to analyse" in said(capsys)
    with pytest.raises(InputError, match="nothing to analyse"):
        check([])


def test_a_config_is_never_overwritten():
    TARGET.write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        init([str(EXAMPLE / "data" / "p01.csv")], TARGET)
    assert TARGET.read_text() == "mine"


def test_files_that_cannot_be_read_yet_get_a_config_to_mend(capsys):
    simulated().iloc[[0, 1, 1, *range(2, 200)]].to_csv("trials.csv", index=False)
    init(["trials.csv"], TARGET)
    assert "TO MEND" in TARGET.read_text()
    with pytest.raises(InputError, match="two rows"):
        check([])
    TARGET.write_text(TARGET.read_text().replace("  data:\n", "  data:\n    duplicates: first\n"))
    check([])
    assert "Warning: 1 duplicate rows were left out" in said(capsys)


def test_check_lists_every_mistaken_analysis_and_writes_nothing():
    Path("more.yaml").write_text("study: {anovas: {a: {within: [blok]}, b: {within: [block], where: tril > 2}}}")
    with pytest.raises(InputError, match=r"(?s)anovas\.a: .*'block'.*anovas\.b: .*'trial'"):
        check([EXAMPLE / "study.yaml", Path("more.yaml")])
    assert list(Path().iterdir()) == [Path("more.yaml")]


def test_check_says_what_the_example_holds(capsys):
    check([EXAMPLE / "study.yaml"])
    found = said(capsys)
    for fact in ("simulated", "16 participants, in 6 blocks", "stimuli were 1, 2 and 3", "All 11,520 stimuli obey"):
        assert fact in found
    assert "Will be left out" not in found


def test_check_takes_the_papers_config(capsys):
    check([])
    found = said(capsys)
    assert "15 participants, in 24 blocks" in found and "360,000 RT trials from 12 participants" in found
    Path("more.yaml").write_text("visser2007: {anovas: {exp1: {where: block == 1}}}")
    with pytest.raises(InputError, match=r"visser2007: anovas\.exp1"):
        check([Path("more.yaml")])
