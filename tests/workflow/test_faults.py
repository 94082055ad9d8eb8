"""However a build ends, no partial file passes for a result, and the next one finishes the work."""

import errno
import os
import shlex
import signal
import subprocess
import sys

import pytest

from seqknow.files import is_partial
from seqknow.jobs.faults import AGAIN, DISK_FULL
from tests.workflow.forked import run_module
from tests.workflow.project import Project, edit, steady_lines, wait_for


def held(toy, *arguments, **options):
    """A build whose first step is done, and whose second has written half of its file."""
    (toy.folder / "hold").touch()
    build = toy.start(*(arguments or ["run"]), **options)
    holding = toy.folder / "holding"
    wait_for(lambda: build.poll() is not None or (holding.exists() and holding.read_text()))
    assert build.poll() is None, build.communicate()[0]
    return build


def leftovers(project):
    return [path for path in project.results.rglob(".*") if is_partial(path) or path.suffix == ".building"]


def assert_recovers(toy):
    assert not (toy.results / "second.txt").exists()
    for name in ("hold", "fail"):
        (toy.folder / name).unlink(missing_ok=True)
    assert toy.run() == {"second", "third"}
    assert (toy.results / "third.txt").read_text() == "seed1 second third"
    assert not leftovers(toy)


def test_ctrl_c(toy):
    build = held(toy)
    os.killpg(build.pid, signal.SIGINT)
    output, _ = build.communicate()
    assert build.returncode == 130
    assert steady_lines(output) == ["[1/3] first", "[2/3] second", f"Interrupted. {AGAIN}"]
    assert not leftovers(toy)
    assert_recovers(toy)


def test_a_kill_of_the_whole_build(toy):
    build = held(toy)
    os.killpg(build.pid, signal.SIGKILL)
    build.communicate()
    assert leftovers(toy) and any((toy.folder / ".snakemake" / "locks").iterdir())
    assert_recovers(toy)


def test_a_kill_of_one_step(toy):
    build = held(toy)
    os.kill(int((toy.folder / "holding").read_text()), signal.SIGKILL)
    output, _ = build.communicate()
    assert build.returncode == 1 and "Failed: second." in output and "for want of memory" in output
    assert_recovers(toy)


def test_a_kill_of_snakemake_alone_leaves_a_step_that_the_next_build_waits_for(toy):
    build = held(toy)
    build.kill()
    build.wait()
    second = toy.start("run", "--config", "seed=2")
    assert second.stdout.readline().startswith("Waiting for the steps of an interrupted build")
    (toy.folder / "hold").unlink()
    build.communicate()
    second.communicate()
    assert (toy.results / "second.txt").read_text() == "seed2 second"
    assert (toy.results / "third.txt").read_text() == "seed2 second third"
    assert not leftovers(toy)


def test_a_second_build_is_refused_while_a_plain_snakemake_lives_and_not_after(toy):
    plain = ["--snakefile", toy.source / "Snakefile", "--cores", "all", "--scheduler", "greedy"]
    build = held(toy, *plain, module="snakemake")
    locks = sorted((toy.folder / ".snakemake" / "locks").iterdir())
    assert "Another build is running in this folder" in toy.command("run", status=1)
    assert locks and sorted((toy.folder / ".snakemake" / "locks").iterdir()) == locks
    assert leftovers(toy), "the live step's file must stay"
    os.killpg(build.pid, signal.SIGKILL)
    build.communicate()
    (toy.folder / "hold").unlink()
    toy.command(*plain, module="snakemake")
    assert (toy.results / "third.txt").read_text() == "seed1 second third"


def test_commands_that_only_read_work_during_a_build(toy):
    build = held(toy)
    expected = {"--dag": "digraph", "--list-rules": "second", "--summary": "results/first.txt", "--lint": "ints for"}
    for option, words in expected.items():
        _, output = run_module("seqknow", ["run", option], toy.folder, toy.environment)
        assert words in output and "Another build" not in output, output
    assert leftovers(toy), "the live step's file must stay"
    (toy.folder / "hold").unlink()
    build.communicate()
    assert build.returncode == 0


@pytest.mark.parametrize(
    ("code", "message"), [(errno.ENOSPC, DISK_FULL), (errno.EIO, f"OSError: [Errno 5] {os.strerror(errno.EIO)}")]
)
def test_a_failing_step_shows_its_own_error(toy, code, message):
    (toy.folder / "fail").write_text(str(code))
    output = toy.command("run", status=1)
    assert message in output and "Failed: second." in output
    assert not any(noise in output for noise in ("CalledProcessError", "RuleException", "WorkflowError", "jobid"))
    assert ("Traceback" in output) == (code == errno.EIO)
    assert_recovers(toy)


def test_a_disk_that_fills_among_the_tables_and_then_in_the_site(built_study, tmp_path):
    private = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    try:
        subprocess.run([*private, "mount -t tmpfs none ."], cwd=tmp_path, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs to mount a small disk")
    inputs = shlex.join(str(built_study.folder / name) for name in ("study.yaml", "trials.csv"))
    script = f"""
        mkdir disk; mount -t tmpfs -o size=64k none disk; cp {inputs} disk; cd disk
        for size in 400k 1500k 50m; do
            mount -o remount,size=$size .
            {shlex.quote(sys.executable)} -m seqknow run > ../$size.log 2>&1 || echo failed >> ../$size.log
        done
        cp -r results .."""
    subprocess.run([*private, script], cwd=tmp_path, check=True, env=built_study.environment)

    early, late, last = ((tmp_path / f"{size}.log").read_text() for size in ("400k", "1500k", "50m"))
    for output in early, late:
        assert DISK_FULL in output and output.endswith("failed\n") and "Traceback" not in output, output
    assert "Failed: site." in late and "read study" not in late
    assert steady_lines(last)[:4] == [
        "[1/2] site",
        "[2/2] all",
        "Built results/site/index.html",
        "Left out of the report:",
    ]
    patterns = "tables/*", "figures/*", "site/**/*"
    assert Project(tmp_path).contents(*patterns) == built_study.contents(*patterns)
    assert not leftovers(Project(tmp_path))


def test_a_users_files_in_results_are_never_replaced(toy):
    toy.results.mkdir()
    for name in ("notes.txt", "second.txt"):
        (toy.results / name).write_text("mine")
    assert "did not write: results/second.txt. Move or delete" in toy.command("run", status=1)
    assert toy.contents("*.txt") == {"notes.txt": b"mine", "second.txt": b"mine"}

    (toy.results / "second.txt").unlink()
    toy.run()
    edit(toy.results / "second.txt", "second", "edited")
    assert "changed after it wrote them: results/second.txt" in toy.command("run", status=1)
    assert (toy.results / "second.txt").read_text() == "seed1 edited"
    assert (toy.results / "notes.txt").read_text() == "mine"
