"""`python -m MODULE`, in a process that has the libraries loaded already: that is most of the time of a short command.

The process loads seqknow itself afresh, so this module must not import it. All such processes share one seed for
Python's hashes, so to see that nothing depends on the order of a set, compare with a process that is started as usual.
"""

import multiprocessing
import os
import runpy
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

# Snakemake imports every plugin that is installed. One that is not is passed over here.
LIBRARIES = [
    "pyarrow.parquet",
    "pydantic.main",
    "smart_open",
    "snakemake.api",
    "snakemake.cli",
    "snakemake.report.html_reporter",
    "snakemake_executor_plugin_slurm",
]


def run_module(module, arguments, folder, environment):
    """Returns its exit status, and all that it printed."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(LIBRARIES)
    with NamedTemporaryFile() as output:
        process = context.Process(target=_become, args=(module, arguments, folder, environment, output.name))
        process.start()
        process.join()
        return process.exitcode, Path(output.name).read_text("utf-8")


def _become(module, arguments, folder, environment, output):
    assert "seqknow" not in sys.modules
    descriptor = os.open(output, os.O_WRONLY | os.O_APPEND)
    os.dup2(descriptor, sys.stdout.fileno())
    os.dup2(descriptor, sys.stderr.fileno())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path.insert(0, environment["PYTHONPATH"])
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__", alter_sys=True)
