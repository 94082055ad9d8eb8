"""The Jupyter kernel in which a build runs a page's code and evaluates the expressions in its prose."""

import ast
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from seqknow.errors import InputError
from seqknow.report import kernel_process
from seqknow.report.executed_notebook import BUILDING

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
COLOUR = re.compile(r"\x1b\[[\d;]*m")


@contextmanager
def start_kernel(notebook: NotebookNode, folder: Path) -> Iterator[NotebookClient]:
    """A kernel of this interpreter, in `folder`, which none of the user's kernels, profiles or rc files reach."""
    # The kernel's sockets are files, whose paths cannot be much over 100 bytes long.
    is_too_deep = os.name == "posix" and len(os.fsencode(gettempdir())) > 70
    with TemporaryDirectory(dir="/tmp" if is_too_deep else None) as private:
        manager = AsyncKernelManager(
            kernel_name=KERNEL["name"],
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(Path(private, "kernel.json")),
        )
        assert manager.kernel_spec is not None
        manager.kernel_spec.argv = [sys.executable, "-P", "-m", kernel_process.__name__, "-f", "{connection_file}"]
        if os.name == "posix":  # kernels that start side by side would clash over ports
            manager.transport = "ipc"
            manager.ip = str(Path(private, "ipc"))
        Path(private, "matplotlibrc").touch()
        environment = {
            **os.environ,
            "IPYTHONDIR": private,
            "MATPLOTLIBRC": private,
            "MPLBACKEND": "agg",
            "PYTHONHASHSEED": "0",
            BUILDING: "1",
        }
        environment.pop("PYTHONSTARTUP", None)
        client = NotebookClient(
            notebook,
            km=manager,
            record_timing=False,
            coalesce_streams=True,
            shutdown_kernel="immediate",
            startup_timeout=600,
            extra_arguments=["--HistoryManager.enabled=False", "--InteractiveShell.xmode=Plain"],
        )
        client.reset_execution_trackers()
        with client.setup_kernel(cwd=str(folder), env=environment, cleanup_kc=True):
            yield client


def run_last_cell(client: NotebookClient) -> None:
    """Run the code cell at the end of the client's notebook, and keep what it displays or prints."""
    cell = client.nb.cells[-1]
    try:
        client.execute_cell(cell, len(client.nb.cells) - 1)
    except CellExecutionError:
        raise InputError(_brief(cell.outputs[-1].traceback)) from None
    except DeadKernelError:
        raise InputError("The kernel died. It may have run out of memory.") from None
    # Warnings name this machine's paths and a stray last value may be an address: neither belongs on the page.
    sys.stderr.writelines(output.text for output in cell.outputs if output.get("name") == "stderr")
    cell.outputs = [
        output for output in cell.outputs if output.output_type == "display_data" or output.get("name") == "stdout"
    ]


def evaluate(client: NotebookClient, expressions: dict[str, str]) -> dict[str, Any]:
    """The value of each expression, a string or a boolean. Its key is the way in which the notebook wrote it."""
    assert client.kc is not None
    reply = client.wait_for_reply(client.kc.execute("", silent=True, user_expressions=expressions))
    assert reply is not None
    values = {}
    for written, answer in reply["content"]["user_expressions"].items():
        if answer["status"] != "ok":
            raise InputError(f"`{written}`: {answer['ename']}: {answer['evalue']}")
        values[written] = ast.literal_eval(answer["data"]["text/plain"])
    return values


def _brief(traceback: list[str]) -> str:
    """The start and the end of a traceback, without its heading and its colours."""
    lines = COLOUR.sub("", "\n".join(traceback)).splitlines()
    lines = [line for line in lines if line.strip()][1:]
    if len(lines) > 12:
        lines = [*lines[:4], "  ...", *lines[-8:]]
    return "\n".join(lines)
