"""Jobs share a worker, and nothing of one job reaches the next."""

from tests.workflow.project import edit

NOISY = """\
    import sys, warnings
    print("printed", word, os.getpid(), repr(sys.stdin.read()))
    warnings.warn("the same each time")
    text = """


def processes(output):
    return {line.split()[2] for line in output.splitlines() if line.startswith("printed ")}


def test_jobs_share_a_worker_and_each_has_its_own_log_and_warnings(toy):
    edit(toy.package / "stages.py", "    text = ", NOISY)
    output = toy.command("run")
    assert output.count("printed ") == 3 and len(processes(output)) == 1
    assert (toy.results / "third.txt").read_text() == "seed1 second third"
    for name in ("first", "second", "third"):
        log = (toy.results / "logs" / f"{name}.log").read_text()
        assert log.count("Warning: the same each time") == 1
        assert log.count("Wrote") == 1 and log.endswith(f"{name}.txt\n")


def test_a_worker_that_has_grown_large_is_replaced(toy):
    edit(toy.package / "stages.py", "    text = ", NOISY)
    edit(toy.package / "jobs" / "worker.py", "MOST_MEMORY = 800_000_000", "MOST_MEMORY = 1")
    assert len(processes(toy.command("run"))) == 3
    assert (toy.results / "third.txt").read_text() == "seed1 second third"
