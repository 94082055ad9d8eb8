"""The lists in the programs that run them. `tests/programs/run.sh` installs those and runs this."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from seqknow.cli.stimuli import stimuli
from seqknow.papers.config import load_config
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of
from tests.browser import chromium, served

EXAMPLE = ROOT / "examples" / "follow_up"
PROGRAMS = Path(os.environ["PROGRAMS"])
SHORT = {
    "practice": 4,
    "blocks_per_session": 2,
    "trials": 16,
    "test": {"trials": 8},
    "groups": {"trained": {"size": 2}},
}
PSYCHOPY = """
import json, sys
from psychopy.data import importConditions
print(json.dumps([importConditions(path) for path in sys.argv[1:]], default=lambda number: number.item()))
"""
SHEETJS = """
const XLSX = require("xlsx");
const sheets = process.argv.slice(1).map(path => XLSX.read(require("fs").readFileSync(path, "utf8"), {type: "string"}));
console.log(JSON.stringify(sheets.map(book => XLSX.utils.sheet_to_json(book.Sheets.Sheet1, {defval: null}))));
"""
READERS = {"PsychoPy": [PROGRAMS / "venv/bin/python", "-c", PSYCHOPY], "SheetJS": ["node", "-e", SHEETJS]}
PLAIN = {"blocks_per_session": 2, "trials": 20, "groups": {"=1+1": {"size": 1}, "älter": {"size": 3}}}
OTHER_STUDIES = {
    "three digits": {"material": {"cycle": "ABC"}, "design": PLAIN},
    "digits and a test": {"material": {"cycle": "ABCD"}, "design": PLAIN | {"test": {"trials": 5}, "relabel": True}},
    "signs": {"material": {"cycle": "ABCD"}, "design": PLAIN | {"keys": list("zx./"), "key_mapping": "random"}},
}


def rows_of(path):
    return json.loads(path.with_suffix(".json").read_text())


def as_text(cell):
    """Both programs make numbers of digits, and the CSV has an apostrophe before a formula."""
    return f"{cell:g}" if isinstance(cell, int | float) else (cell or "").removeprefix("'")


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    stimuli([EXAMPLE / "study.yaml"], None, folder / "follow-up")
    for name, study in OTHER_STUDIES.items():
        (folder / "study.yaml").write_text(yaml.safe_dump({"study": study}))
        stimuli([folder / "study.yaml"], None, folder / name)
    return sorted(folder.glob("*/subject_00[1-4].csv"))


@pytest.mark.parametrize("reader", READERS)
def test_every_cell_of_a_list_arrives(lists, reader, tmp_path):
    environment = os.environ | {"HOME": str(tmp_path)}  # PsychoPy writes its preferences there
    done = subprocess.run([*READERS[reader], *lists], cwd=PROGRAMS, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(lists) == 16
    for path, found in zip(lists, json.loads(done.stdout), strict=True):
        for row, written in zip(found, rows_of(path), strict=True):
            assert list(row) == list(written)
            assert list(map(as_text, row.values())) == list(map(as_text, written.values())), path
            assert isinstance(row["position"], int)


def take_part(page, rows):
    """Press the key of the box that is lit, but err on each block's fifth trial. In the test, go from left to right."""
    pressed = []
    for row in rows:
        if row["trial"] == 1:
            text = page.locator("p", has_text="press").first.inner_text()
            assert ("unlike" in text) == (row["instruction"] == "exclusion")
            page.keyboard.press("Space")
        page.wait_for_selector(".awaiting-key .box")
        keys = page.locator(".box").all_inner_texts()
        lit = page.locator(".lit").all_inner_texts()
        assert keys == list("sdfjkl")
        assert lit == ([] if row["phase"] == "test" else [keys[row["position"] - 1]])
        if not lit:
            key = keys[row["trial"] % len(keys)]
        elif row["trial"] == 5:
            key = keys[keys.index(lit[0]) - 1]
        else:
            key = lit[0]
        page.wait_for_timeout(20)
        page.keyboard.press(key)
        pressed.append(key)
    return pressed


def test_the_page_runs_the_lists_and_its_data_read_back(tmp_path):
    for name in ("study.yaml", "with_data.yaml", "index.html"):
        shutil.copy(EXAMPLE / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(PROGRAMS / "node_modules")
    (tmp_path / "short.yaml").write_text(yaml.safe_dump({"study": {"design": SHORT}}))
    configs = [tmp_path / "study.yaml", tmp_path / "short.yaml"]
    stimuli(configs, None, tmp_path / "stimuli")

    expected = []
    faults = []
    with chromium() as browser, served(tmp_path) as address:
        for subject in (1, 2):
            rows = rows_of(tmp_path / "stimuli" / f"subject_00{subject}")
            page = browser.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.goto(f"{address}/index.html?subject={subject}")
            with page.expect_download(timeout=120_000) as saved:
                pressed = take_part(page, rows)
            saved.value.save_as(tmp_path / "data" / saved.value.suggested_filename)
            symbol_of = {row["stimulus"]: row["symbol"] for row in rows}
            for row, key in zip(rows, pressed, strict=True):
                if row["phase"] != "practice":
                    expected.append(row | {"stimulus": row["symbol"], "response": symbol_of[key]})
    assert not faults

    study = load_config([*configs, tmp_path / "with_data.yaml"])[0].study
    read = pipeline_of(study).run(["flagged"], folder=tmp_path)["flagged"]
    for name in ("subject", "block", "trial", "task", "phase", "instruction", "order", "stimulus", "response"):
        found = read[name].astype(object).fillna("")
        assert list(map(as_text, found)) == [as_text(row[name]) for row in expected], name
    training = read[read["phase"] == "training"]
    assert training["correct"].tolist() == (training["trial"] != 5).tolist()
    assert (training["rt"] >= 20).all()
    assert (training["regularity"] == "regular").groupby([training["subject"], training["block"]]).sum().eq(9).all()
    assert set(read["order"]) == {"inclusion first", "exclusion first"}
