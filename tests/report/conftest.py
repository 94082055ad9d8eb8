import pytest

from seqknow.report.site.build import build_site
from tests.report.sample import APPENDIX, NOTEBOOKS, execute, write_tables


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    """A results folder with the sample notebooks executed. Tests do not change it."""
    folder = tmp_path_factory.mktemp("report") / "mes résultats"
    write_tables(folder)
    for name in ("paper", "ledger"):
        execute(NOTEBOOKS / f"{name}.md", folder)
    return folder


@pytest.fixture(scope="session")
def site(results, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report") / "le site à lire"
    notebooks = [results / "notebooks" / f"{name}.ipynb" for name in ("paper", "ledger")]
    build_site(notebooks, folder, results, "A <b> title", {"Checks": ["ledger", "audit"]}, APPENDIX)
    return folder
