import doctest
from importlib import import_module

import matplotlib as mpl
import pytest


@pytest.mark.parametrize("name", ["apa", "diagrams", "markup", "style"])
def test_the_examples_run(name):
    with mpl.rc_context():
        failed, attempted = doctest.testmod(import_module(f"seqknow.report.{name}"), optionflags=doctest.ELLIPSIS)
    assert (failed, attempted > 0) == (0, True)
