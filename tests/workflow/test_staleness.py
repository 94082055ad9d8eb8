"""A change reruns what depends on it, and nothing else."""

import os
import shutil
import time
from zipfile import ZipFile

import pytest

from tests.workflow.project import PUBLISHING, edit, wait_for

PAGE = {"index_page"}
AFTER_READING = {
    "exclude study",
    "check study",
    "sample study",
    "curves study",
    "anovas study",
    "trial_table study",
    *PAGE,
}
EVERYTHING = {"read study", *AFTER_READING}
YEAR = 365 * 24 * 3600


def stale(project):
    return project.pending() - PUBLISHING


def redate(folder, offset):
    """Give each file a date of its own, in an order that has nothing to do with the build's."""
    for place, path in enumerate(sorted(folder.rglob("*"), reverse=True)):
        os.utime(path, (time.time() + offset + place,) * 2)


def test_a_finished_build_has_nothing_to_do(built_study):
    assert built_study.pending(forked=False) == set()


@pytest.mark.parametrize("name", ["src/seqknow/stats/anova.py", "docs/statistics.md", "workflow/rules/pipeline.smk"])
def test_a_remark_in_a_file_that_the_site_carries_sets_only_the_site_again(study, name):
    with (study.source / name).open("a", encoding="utf-8") as file:
        file.write("\n# A remark.\n")
    assert "site" in study.pending()
    assert stale(study) == set()


def test_moving_reinstalling_touching_and_comments_rerun_nothing(study):
    shutil.rmtree(study.folder / ".snakemake")
    for path in study.package.rglob("*.py"):
        path.write_text(f"# A remark.\n\n{path.read_text('utf-8')}", "utf-8")
    edit(study.package / "study" / "load.py", "The stage", "That stage")
    edit(study.folder / "study.yaml", "seed: 1", "# A remark.\nseed:   1")
    redate(study.results, -YEAR)
    redate(study.source, 0)
    (study.folder / "trials.csv").touch()
    assert stale(study) == set()


@pytest.mark.parametrize("records", ["kept", "deleted"])
def test_a_config_value(study, records):
    if records == "deleted":
        shutil.rmtree(study.folder / ".snakemake")
        redate(study.results, YEAR)  # as from a machine whose clock is ahead
    edit(study.folder / "study.yaml", "confidence: 0.9", "confidence: 0.8")
    # One job checks the whole config against the data.
    assert stale(study) - {"check study"} == {"curves study", *PAGE}


def test_a_source_module(study):
    with (study.package / "stats" / "univariate.py").open("a") as module:
        module.write("\nUNUSED = 1\n")
    assert {"anovas study", *PAGE} <= stale(study) <= {"anovas study", "check study", "curves study", *PAGE}


def test_a_notebook(study):
    with min((study.source / "notebooks" / "study").glob("*.md")).open("a") as notebook:
        notebook.write("\nOne more sentence.\n")
    assert stale(study) == PAGE


def test_an_input_file_replaced_by_an_older_one_of_the_same_size(study):
    path = study.folder / "trials.csv"
    edit(path, "1,1,A,A", "1,1,A,B")
    os.utime(path, (time.time() - YEAR,) * 2)
    assert stale(study) == EVERYTHING


def test_a_renamed_folder_of_input_files(study):
    (study.folder / "control").mkdir()
    (study.folder / "trials.csv").rename(study.folder / "control" / "trials.csv")
    edit(study.folder / "study.yaml", "files: trials.csv", "files: '*/trials.csv'")
    study.run("results/tables/study_files.csv")
    (study.folder / "control").rename(study.folder / "patients")
    assert study.run("results/tables/study_files.csv") == {"read study"}
    assert "patients/trials.csv" in (study.results / "tables" / "study_files.csv").read_text("utf-8")


@pytest.mark.parametrize(("library", "expected"), [("matplotlib", PAGE), ("numpy", EVERYTHING)])
def test_a_library_version(study, library, expected):
    installed = study.source / "src" / f"{library}-99.dist-info"  # which is found before the real one
    installed.mkdir()
    (installed / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {library}\nVersion: 99\n")
    assert stale(study) == expected


def test_a_deleted_table_figure_or_page_is_rebuilt_as_it_was(study, built_study):
    (study.results / "tables" / "study_univariate.csv").unlink()
    next((study.results / "figures").glob("index_*.svg")).unlink()
    (study.results / "site" / "provenance.html").unlink()
    assert study.run() - PUBLISHING == {"anovas study", *PAGE}
    patterns = "tables/*", "figures/index_*"
    assert study.contents(*patterns) == built_study.contents(*patterns)
    assert (study.results / "site" / "provenance.html").is_file()


def test_a_value_changed_and_changed_back(toy):
    toy.run()
    assert toy.pending("--config", "seed=2") == {"first", "second", "third"}
    assert toy.run() == set()

    assert toy.run("--config", "seed=2", "first") == {"first"}
    shutil.rmtree(toy.folder / ".snakemake")
    assert toy.pending("--config", "seed=2") == {"second", "third"}
    assert toy.run() == {"first", "second", "third"}

    toy.run("--config", "seed=2")
    assert (toy.results / "third.txt").read_text() == "seed2 second third"
    toy.run()
    assert (toy.results / "third.txt").read_text() == "seed1 second third"


def test_a_file_that_another_rule_wrote_in_between(toy):
    toy.run()
    assert toy.run("--config", "seed=0") == {"other_first", "second", "third"}
    shutil.rmtree(toy.folder / ".snakemake")
    toy.run()
    assert (toy.results / "third.txt").read_text() == "seed1 second third"


def test_results_that_snakemakes_records_do_not_describe(toy, tmp_path):
    toy.run("--config", "seed=2")
    toy.results.rename(tmp_path / "other")
    toy.run()
    shutil.rmtree(toy.results)
    shutil.copytree(tmp_path / "other", toy.results, copy_function=shutil.copy)
    toy.run()
    assert (toy.results / "third.txt").read_text() == "seed1 second third"


def test_a_dry_run_and_an_edit_during_a_build(toy):
    (toy.folder / "hold").touch()
    build = toy.start("run")
    wait_for((toy.folder / "holding").exists)
    toy.pending("--config", "seed=2")
    edit(toy.package / "stages.py", '" ".join', '"-".join')
    (toy.folder / "hold").unlink()
    assert "stages.py changed during the build" in build.communicate()[0] and build.returncode == 1
    assert (toy.results / "third.txt").read_text() == "seed1 second-third"

    edit(toy.package / "stages.py", '"-".join', '" ".join')
    assert toy.run() == {"second", "third"}
    assert (toy.results / "third.txt").read_text() == "seed1 second third"


@pytest.mark.parametrize(
    ("module", "line"),
    [("stats/__init__.py", "UNUSED = 1"), ("stats/univariate.py", "from .elsewhere import UNUSED")],
    ids=["a package's own code", "a relative import"],
)
def test_code_that_no_absolute_import_names(study, module, line):
    (study.package / "stats" / "elsewhere.py").write_text("UNUSED = 1\n")
    with (study.package / module).open("a") as file:
        file.write(f"\n{line}\n")
    if "import" in line:
        study.run("results/tables/study_univariate.csv")
        (study.package / "stats" / "elsewhere.py").write_text("UNUSED = 2\n")
    assert "anovas study" in stale(study)


def test_a_table_that_the_config_no_longer_asks_for_is_set_aside(study, built_study):
    edit(study.folder / "study.yaml", "  anovas:\n    practice: {within: [block]}\n", "")
    edit(study.results / "tables" / "study_samples.csv", "practice", "mine")
    (study.results / "tables" / "notes.csv").write_text("mine")
    output = study.command("run", "results/data/study_check_left_out.parquet")
    assert "Moved to results/outdated, as the config no longer asks for them: " in output
    tables = study.contents("tables/*")
    assert {"tables/study_curves.csv", "tables/study_samples.csv", "tables/notes.csv"} <= tables.keys()
    assert "tables/study_univariate.csv" not in tables
    kept = study.results / "outdated" / "tables" / "study_univariate.csv"
    assert kept.read_bytes() == (built_study.results / "tables" / "study_univariate.csv").read_bytes()


def test_snakemakes_report_holds_the_figures_with_their_captions(study):
    study.command("run", "--report", "report.zip")
    with ZipFile(study.folder / "report.zip") as archive:
        assert [name for name in archive.namelist() if name.endswith("index_curve-rt.svg")]
        page = archive.read("report/report.html").decode()
    assert "Figure 1" in page and "Mean RT by" in page
    assert "&#123;&#123; 6 &#42; 7 &#125;&#125; &#60;b&#62;" in page
