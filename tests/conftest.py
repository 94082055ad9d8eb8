import compileall
import socket
from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from seqknow.garbage import collect_garbage_seldom
from seqknow.grammar import Grammar
from seqknow.sources import PACKAGE

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

# The files in each of these folders share costly fixtures.
KEPT_TOGETHER = ["tests/papers/visser2007", "tests/papers/cleeremans1997", "tests/report"]
# These have the longest tests, and start first, so that no worker is left alone with one at the end.
LONGEST = ("tests/workflow", "tests/study", "tests/test_released.py")


def pytest_configure():
    collect_garbage_seldom()
    # As pip would have, but for an editable package. Hundreds of processes load it, and not all may write bytecode.
    compileall.compile_dir(PACKAGE, quiet=2)


@pytest.hookimpl(tryfirst=True)  # pytest-xdist reads the groups in its own hook
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    items.sort(key=lambda item: (group_of(item) != "built_papers", not item.nodeid.startswith(LONGEST)))


def group_of(item):
    """A group's tests go to one worker, so that what they share is computed once. Most groups are a file."""
    if "built_papers" in item.fixturenames:
        return "built_papers"
    file = item.nodeid.partition("::")[0]
    return next((folder for folder in KEPT_TOGETHER if file.startswith(f"{folder}/")), file)


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """There is a worker for each core already, and BLAS's threads would only spin."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def closed_port():
    """A port on the loopback address that is ours, and on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture(scope="session", autouse=True)
def no_downloads(closed_port):
    """A test that asks for an example's published files by mistake fails on this machine, and reaches nobody."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("https_proxy", f"http://127.0.0.1:{closed_port}")
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data beside the checkout, which users do not have."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the outside data in ../shared")
    return folder


@pytest.fixture(scope="session")
def visser_grammar():
    return Grammar.from_arcs(["1A3", "1B2", "2C5", "3D4", "4B6", "5A4", "5D1", "6C5", "6D1"])
