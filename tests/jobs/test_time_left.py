from queue import SimpleQueue

from seqknow.jobs import time_left
from seqknow.progress import counted


def test_a_job_says_how_far_its_loop_has_come_until_it_ends(monkeypatch):
    monkeypatch.setattr(time_left, "LEAST_PAUSE", 0.01)
    lines = SimpleQueue()

    def wait_for_a_line(start):
        while not lines.get(timeout=60).startswith(start):
            pass

    with time_left.showing_time_left("fits", lines.put):
        wait_for_a_line("    fits: at work for ")
        for step in counted(range(4)):
            if step == 3:
                wait_for_a_line("    fits: 75% done, about ")
