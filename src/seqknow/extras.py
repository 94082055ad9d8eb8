"""The optional parts of the package, and what to say when one is not installed."""

import sys
from importlib.util import find_spec

from seqknow.errors import InputError

# For each extra of pyproject.toml that users need: what it is for, and the modules that it brings.
EXTRAS = {
    "pdf": ("A PDF or a Word file", ["docx", "pypandoc", "typst"]),
    "slurm": ("Running on SLURM", ["snakemake_executor_plugin_slurm"]),
}


def require_extra(name: str) -> None:
    """The message names this very Python, since its environment need not be the active one."""
    purpose, modules = EXTRAS[name]
    if not all(find_spec(module) for module in modules):
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise InputError(f'{purpose} needs the extra `{name}`. Install it: {python} -m pip install "seqknow[{name}]"')
