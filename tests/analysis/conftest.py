import pytest

from tests.study.samples import ARCS, flag, simulated, study


@pytest.fixture(scope="module")
def flagged():
    """Two groups of six, with three blocks of RT and generation trials, after the usual exclusions."""
    rules = [{"rule": "first_trials"}, {"rule": "errors"}, {"rule": "sd", "limit": 2}]
    return flag(simulated(), study(material={"arcs": ARCS}, exclude=rules))


@pytest.fixture(scope="module")
def kept(flagged):
    return flagged[flagged.excluded.isna() & (flagged.task == "rt")]
