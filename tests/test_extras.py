import subprocess
import sys

import pytest

from tests.workflow.conftest import write_study

# seqknow, as it behaves when no module of an extra can be found, whatever this environment holds.
WITHOUT_EXTRAS = """
import seqknow.extras
seqknow.extras.find_spec = lambda module: None
import seqknow.__main__
"""


@pytest.mark.parametrize(("extra", "arguments"), [("pdf", ["word"]), ("slurm", ["--profile", "slurm"])])
def test_a_missing_extra_is_named_in_one_line_before_any_job(tmp_path, extra, arguments):
    write_study(tmp_path)
    command = [sys.executable, "-c", WITHOUT_EXTRAS, "run", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert f"needs the extra `{extra}`" in line
    assert sys.executable in line and line.endswith(f'-m pip install "seqknow[{extra}]"')
    assert not (tmp_path / "results" / "logs").exists()
