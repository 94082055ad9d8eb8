"""The installed commands, on whichever system this runs: under Wine by run.sh, and on GitHub by systems.yml.

It needs only pytest and the extra `pdf`, and runs with `--noconftest`. Every folder has spaces and accents in its path.
"""

import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, STDOUT

import pandas as pd
import psutil
import pytest
from docx import Document

from seqknow.files import is_partial
from seqknow.user_cache import CACHE

CHECKOUT = Path(__file__).parents[2]
SEQKNOW = Path(sysconfig.get_path("scripts"), "seqknow")
FOLDER = "Zoë's study (ψ) & more"
ON_WINDOWS = sys.platform == "win32"
F_TESTS = "results/tables/study_univariate.csv"
TARGETS = [F_TESTS, "results/tables/study_distances.csv"]


def start(folder, *arguments):
    return subprocess.Popen([SEQKNOW, *arguments], cwd=folder, stdout=PIPE, stderr=STDOUT, encoding="utf-8")


def output_of(process, status=0):
    with process:
        output = process.stdout.read()
    assert process.returncode == status, output
    assert "Traceback" not in output, output
    return output


def seqknow(folder, *arguments, status=0):
    return output_of(start(folder, *arguments), status)


def copy_of_example(name, parent):
    return shutil.copytree(CHECKOUT / "examples" / name, parent / FOLDER, ignore=shutil.ignore_patterns("results"))


def assert_links_lead_somewhere(site):
    pages = list(site.rglob("*.html"))
    assert site / "index.html" in pages
    for page in pages:
        for address in re.findall(r'<\w+ [^<>]*?(?:href|src)="([^"#?:]+)[#?"]', page.read_text("utf-8")):
            assert "\\" not in address and (page.parent / address).exists(), f"{page} links to {address}"


def assert_paths_are_short(folder):
    """Windows allows 260 characters and Wine any number. The manual promises room for a folder of 130."""
    longest = max((str(path.relative_to(folder)) for path in folder.rglob("*")), key=len)
    assert len(longest) < 130, longest


def assert_same_tables(folder, example):
    tables = list(folder.glob("results/tables/*"))
    assert len(tables) >= len(TARGETS)
    for path in tables:
        assert path.read_bytes() == (example / path.relative_to(folder)).read_bytes(), path.name
    assert not any(is_partial(path) for path in folder.rglob("*"))


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """The example study, built. Tests that would change it take a copy."""
    folder = copy_of_example("simulated", tmp_path_factory.mktemp("example"))
    assert "Built results/site/index.html" in seqknow(folder, "run")
    return folder


def test_init_and_check_with_a_pattern_that_no_shell_has_expanded(tmp_path):
    folder = copy_of_example("simulated", tmp_path)
    (folder / "study.yaml").unlink()
    for path in folder.glob("data/*.csv"):  # with letters that Windows' code page lacks, as Excel would save them
        text = path.read_text("utf-8").replace("condition", "group").replace("single", "α−")
        path.write_text(text, "utf-8-sig", newline="\r\n")

    assert "files: data/*.csv" in seqknow(folder, "init", str(Path("data", "*.csv")))
    assert "α−" in seqknow(folder, "check")


def test_stimulus_lists(tmp_path):
    folder = copy_of_example("follow_up", tmp_path)
    assert "(48 new files)" in seqknow(folder, "stimuli")
    assert b"\r" not in (folder / "stimuli" / "subject_001.csv").read_bytes()
    assert "(0 new files)" in seqknow(folder, "stimuli")


def test_the_example_study(example):
    tests = pd.read_csv(example / F_TESTS).set_index("term")
    assert tests.loc["regularity", "p"] < 0.001  # its simulated people do learn
    assert_links_lead_somewhere(example / "results" / "site")
    assert_paths_are_short(example)
    assert_paths_are_short(CACHE)
    assert "Everything is up to date." in seqknow(example, "run")
    assert "Everything is up to date." in seqknow(example, "run", str(Path(F_TESTS)))


def test_a_pdf_and_a_word_file_from_results_that_have_moved(example, tmp_path):
    folder = shutil.copytree(example, tmp_path / FOLDER)
    assert "read study" not in seqknow(folder, "run", "pdf")
    assert (folder / "results" / "pdf" / "index.pdf").read_bytes().startswith(b"%PDF")
    manuscript = Document(folder / "results" / "word" / "index.docx")
    assert manuscript.tables and manuscript.inline_shapes


def test_a_result_that_is_open_in_another_program(example, tmp_path):
    folder = shutil.copytree(example, tmp_path / FOLDER)
    (folder / "results" / "data" / "study_univariate.parquet").unlink()
    with (folder / F_TESTS).open("rb"):
        output = seqknow(folder, "run", F_TESTS, status=1 if ON_WINDOWS else 0)
    if ON_WINDOWS:
        assert "study_univariate.csv cannot be replaced. If it is open in another program, close it." in output
        assert "[1/" not in output
        seqknow(folder, "run", F_TESTS)
    assert_same_tables(folder, example)


def test_ctrl_c(example, tmp_path):
    folder = copy_of_example("simulated", tmp_path)
    command = [sys.executable, Path(__file__).with_name("press_ctrl_c.py"), "] hmm_fits", SEQKNOW, "run", *TARGETS]
    apart = {"creationflags": subprocess.CREATE_NO_WINDOW} if ON_WINDOWS else {"start_new_session": True}
    build = subprocess.Popen(command, cwd=folder, stdout=PIPE, stderr=STDOUT, encoding="utf-8", **apart)
    assert "Interrupted. Run the same command again" in output_of(build, status=130)

    output = seqknow(folder, "run", *TARGETS)
    assert "] distances" in output and "] read" not in output
    assert_same_tables(folder, example)


def test_a_second_build_is_refused_and_a_killed_one_is_taken_over(example, tmp_path):
    folder = copy_of_example("simulated", tmp_path)
    with start(folder, "run", "--cores", "1", *TARGETS) as first:
        assert any("] hmm_fits" in line for line in first.stdout)
        processes = [psutil.Process(first.pid), *psutil.Process(first.pid).children(recursive=True)]
        workers = [process for process in processes if "seqknow.jobs.worker" in process.cmdline()]
        try:
            for process in processes:
                process.suspend()
            assert "Another build is running in this folder" in seqknow(folder, "run", status=1)

            kill(process for process in processes if process not in workers)
            second = start(folder, "run", *TARGETS)
            assert second.stdout.readline().startswith("Waiting for the steps of an interrupted build")
        finally:
            kill(processes)

    output = output_of(second)
    assert "] distances" in output and "] read" not in output
    assert_same_tables(folder, example)


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def test_the_papers_at_a_small_size(tmp_path):
    folder = tmp_path / FOLDER
    folder.mkdir()
    seqknow(folder, "run", "--configfile", CHECKOUT / "tests" / "small.yaml", "papers")
    for paper in ("visser2007", "cleeremans1997"):
        assert_links_lead_somewhere(folder / "results" / "sites" / paper)
        assert len(list(folder.glob(f"results/figures/{paper}_fig?.svg"))) == 6
    assert_paths_are_short(folder)
    assert_paths_are_short(CACHE)
