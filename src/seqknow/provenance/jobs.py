"""Job files, which decide what is out of date.

A job file says what a rule is to compute: the function, its arguments and input tables, and digests of its code, its
libraries and any other files that it reads. The step is given nothing else, so it cannot use a setting that is not
tracked. A step that succeeds leaves a receipt, a copy of its job file. The job file is an input of the rule, dated
long ago if it equals the receipt and now if it does not. So what has run is recorded in `results/`, by content, and
neither a dry run nor losing `.snakemake/` changes the answer.
"""

import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from hashlib import file_digest
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from seqknow import sources
from seqknow.files import writing
from seqknow.steps.run import receipt

JOBS = Path("results", ".jobs")
LONG_AGO = 1e9
# The libraries whose version can change a result, by the import that brings them in.
LIBRARIES = {
    "numpy": ["numpy"],
    "numba": ["numba", "llvmlite"],
    "pandas": ["pandas", "pyarrow"],
    "scipy": ["scipy"],
    "statsmodels": ["statsmodels", "scipy"],
    "python_calamine": ["python-calamine"],
    "matplotlib": ["matplotlib"],
    "nbclient": ["nbclient", "jupytext"],
    "sphinx": ["sphinx", "myst-parser", "furo", "latex2mathml"],
    "typst": ["typst", "pypandoc-binary"],
}


def parameters(function: str) -> list[str]:
    """The parameters of `package.module.function`, found without importing it."""
    module, _, name = function.rpartition(".")
    return sources.closure(module)[module].parameters[name]


def write_job(
    name: str,
    function: str,
    arguments: Mapping[str, Any],
    inputs: Sequence[str],
    files: Iterable[Path] = (),
    imports: Iterable[str] = (),
) -> str:
    """Write and date the job file, and return its path. `imports` are what the step loads besides its own module."""
    modules = [function.rpartition(".")[0], "seqknow.steps.run", *imports]
    imported = {*modules, *(name for source in sources.closure(*modules).values() for name in source.imports)}
    libraries = {library for name in imported for library in LIBRARIES.get(name.partition(".")[0], ())}
    job = {
        "function": function,
        "arguments": to_jsonable_python(arguments),
        "inputs": list(inputs),
        "files": [[path.name, _file_digest(path)] for path in files],
        "code": sources.digest(*modules),
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "libraries": {library: versions().get(library) for library in sorted(libraries)},
    }
    # A folder each: Snakemake lists a folder once, and would miss a file that is written into it later.
    path, wanted = JOBS / name / "job.json", json.dumps(job, indent=1).encode()
    if _contents(path) != wanted:
        with writing(path) as partial:
            partial.write_bytes(wanted)
    os.utime(path, (LONG_AGO, LONG_AGO) if _contents(receipt(path)) == wanted else None)
    return path.as_posix()


@cache
def versions() -> dict[str, str]:
    """The installed version of each of `LIBRARIES`."""
    found = {name: next(iter(distributions(name=name)), None) for names in LIBRARIES.values() for name in names}
    return {name: distribution.version for name, distribution in found.items() if distribution}


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
