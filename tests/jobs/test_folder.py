import errno
import os
from pathlib import Path

import pytest

from seqknow.jobs.folder import announce_job, take_over


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_without_file_locks_a_build_goes_on_and_leaves_snakemakes_lock_alone(tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.lockf", refuse)
    monkeypatch.chdir(tmp_path)
    snakemakes_lock = Path(".snakemake/locks/0.output.lock")
    snakemakes_lock.parent.mkdir(parents=True)
    snakemakes_lock.touch()

    # Both functions are cached, and this process must not remember having called them.
    assert take_over.__wrapped__() is None
    announce_job.__wrapped__()
    assert snakemakes_lock.exists()
