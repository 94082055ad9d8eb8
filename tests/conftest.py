import socket
from pathlib import Path

import pytest
from hypothesis import settings

from seqknow.grammar import Grammar

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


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
