from pathlib import Path

import pytest
from hypothesis import settings

from seqknow.grammar import Grammar

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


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
