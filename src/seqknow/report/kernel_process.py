"""`python -m seqknow.report.kernel_process`: IPython's kernel, as a build starts it."""

import sys

from seqknow.garbage import collect_garbage_seldom

if __name__ == "__main__":
    collect_garbage_seldom()
    # Nobody can attach a debugger to this kernel, which would load one as it starts. This makes that import fail.
    sys.modules["debugpy"] = None  # type: ignore[assignment]

    from ipykernel.kernelapp import launch_new_instance

    launch_new_instance()
