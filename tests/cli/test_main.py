import subprocess
import sys
from importlib.metadata import version

import pytest

from seqknow.cli.main import main
from tests.workflow.project import SMALL, Project


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "seqknow", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(name in done.stdout for name in ("run", "init", "check", "stimuli", "verify"))
    assert not any(name in done.stderr for name in ("numpy", "snakemake", "pydantic"))


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"seqknow {version('seqknow')}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--configfile", "absent.yaml"], "absent.yaml: No such file"),
        (["run", "--config", "sead=1"], "Did you mean 'seed'?"),
        (["run", "--config", "replications=0"], "replications: Input should be greater"),
        (["verify", "--reference", "absent.json"], "absent.json is no reference"),
    ],
)
def test_a_fault_is_a_message_and_builds_nothing(arguments, message, tmp_path):
    output = Project(tmp_path).command(*arguments, status=1)
    assert output.startswith("Error: ") and message in output and "Traceback" not in output
    assert list(tmp_path.iterdir()) == []


def test_a_config_that_asks_for_snakemakes_templating_is_refused_unread(tmp_path):
    (tmp_path / "a.yaml").write_text("__use_yte__: true\nseed: ?open('evaluated', 'w').write('1')\n")
    assert "unknown key '__use_yte__'" in Project(tmp_path).command("run", "--configfile", "a.yaml", status=1)
    assert not (tmp_path / "evaluated").exists()


def test_a_target_may_follow_the_config_and_the_folder_may_be_another(tmp_path):
    options = "--directory", "there é", "--configfile", SMALL, "published", "--config", "seed=3"
    assert Project(tmp_path).pending(*options, "visser2007_interview") == {"published", "visser2007_interview"}
    assert [path.name for path in tmp_path.iterdir()] == ["there é"]


def test_an_unknown_target_is_named(tmp_path):
    output = Project(tmp_path).command("run", "paper", status=1)
    assert "paper" in output and "Traceback" not in output


def test_another_folder_builds_this_folders_study(tmp_path):
    (tmp_path / "trials.csv").write_text("subject,rt\n1,400\n")
    (tmp_path / "study.yaml").write_text("study: {data: {files: trials.csv}}")
    pending = Project(tmp_path).pending("--directory", "out")
    assert "read study" in pending and not any("visser2007" in job for job in pending)


@pytest.mark.parametrize("option", ["--touch", "-t", "--delete-all-output"])
def test_options_that_could_not_do_what_they_say_are_refused(option, tmp_path):
    output = Project(tmp_path).command("run", option, status=1)
    assert output.startswith("Error: --") and "Traceback" not in output
