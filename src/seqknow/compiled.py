"""Compiling kernels with numba, cached where they cannot go stale."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
from platformdirs import user_cache_dir

from seqknow.sources import digest

_CACHE = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("seqknow"))
# Python never calls a helper, so it needs no wrapper, and a kernel is never a C callback: both only slow compilation.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels call."""
    return numba.njit(function, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function on its first call, and keep the machine code in the user's cache.

    numba's own cache misses an edit to a helper in another file, so the folder is named after all the source behind
    the function. Sizes that it closes over get a folder each, since parallel jobs would race to number them.
    """
    sizes = [cell.cell_contents for cell in function.__closure__ or () if isinstance(cell.cell_contents, int | tuple)]
    folder = _CACHE / digest(function.__module__) / sha256(repr(sizes).encode()).hexdigest()[:8]
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        return numba.njit(function, cache=True, **_OPTIONS)
    finally:
        config.CACHE_DIR = usual
