import subprocess
import sys

from seqknow.sources import ROOT
from tests.workflow.project import Project, copy_source, edit

HELPER = "from seqknow.compiled import helper\n@helper\ndef inner(x):\n    return x + 1\n"
KERNEL = """from seqknow.compiled import kernel
from seqknow.inner import inner
@kernel
def outer(x):
    return inner(x)
"""
CALL = "from seqknow.outer import outer; print(outer(1), sum(outer.stats.cache_hits.values()))"


def test_a_kernel_is_kept_wherever_its_source_lies_until_its_helper_in_another_file_changes(tmp_path):
    project = Project(tmp_path, copy_source(ROOT, tmp_path / "source"))
    (project.package / "inner.py").write_text(HELPER)
    (project.package / "outer.py").write_text(KERNEL)

    def value_and_hits(cache):
        environment = project.environment | {"NUMBA_CACHE_DIR": str(cache)}
        return subprocess.check_output([sys.executable, "-c", CALL], env=environment, text=True).strip()

    assert [value_and_hits(tmp_path / "cache") for _ in range(2)] == ["2 0", "2 1"]
    project.source = project.source.rename(tmp_path / "moved")
    assert value_and_hits(tmp_path / "cache") == "2 1"
    edit(project.package / "inner.py", "x + 1", "x + 10")
    assert value_and_hits(tmp_path / "cache") == "11 0"

    # Without a cache folder, numba would fall back on one beside the source, where that edit goes unnoticed.
    (tmp_path / "file").touch()
    assert value_and_hits(tmp_path / "file" / "cache") == "11 0"
    assert not list(project.package.rglob("outer*.nbi"))
