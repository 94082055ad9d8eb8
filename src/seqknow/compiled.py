"""Compiling kernels with numba, cached where they cannot go stale."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
from llvmlite.binding import get_host_cpu_name, set_option
from numba.core.caching import UserProvidedCacheLocator
from numba.extending import register_jitable

from seqknow.sources import digest
from seqknow.user_cache import CACHE

_CACHE = Path(os.environ.get("NUMBA_CACHE_DIR") or CACHE)
# Python never calls a helper, so it needs no wrapper, and a kernel is never a C callback: both only slow compilation.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
# Our inner loops go round a few times, over states or symbols. To unroll them for an unknown count slows both them and
# the compiler. LLVM has this switch only for the whole process, and it changes no result.
set_option("seqknow", "-unroll-runtime=false")


class _LocatorByText(UserProvidedCacheLocator):
    """Files a kernel by the text of its module and not by the path, so that a moved or copied source finds it."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return sha256(numba.__version__.encode() + Path(py_file).read_bytes()).hexdigest()[:16]

    def get_source_stamp(self) -> str:
        return self.get_suitable_cache_subpath(self._py_file)  # and not the file's date, as in an older numba


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels call: once for each set of types, where `njit` would for each constant."""
    return register_jitable(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function on its first call, and keep the machine code in the user's cache.

    numba's own cache misses an edit to a helper in another file, so the folder is named after all the source behind
    the function. Each processor and each size that it closes over has its own, since parallel jobs, on a cluster's
    unlike nodes too, would race to number them. Where that folder cannot be written, nothing is kept.
    """
    sizes = [cell.cell_contents for cell in function.__closure__ or () if isinstance(cell.cell_contents, int | tuple)]
    config: Any = numba.config
    variant = repr([sizes, config.CPU_NAME or get_host_cpu_name()])
    folder = _CACHE / digest(function.__module__) / sha256(variant.encode()).hexdigest()[:8]
    usual = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    config.CACHE_DIR = str(folder)
    config.CACHE_LOCATOR_CLASSES = "seqknow.compiled._LocatorByText"
    try:
        return numba.njit(function, cache=_is_writable(folder), **_OPTIONS)  # type: ignore[call-overload]
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = usual


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)
