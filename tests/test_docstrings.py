"""The examples in the package's docstrings run, and every public name has one."""

import doctest
from importlib import import_module

import pytest

import seqknow
from seqknow.sources import PACKAGE

# Only the modules that hold an example are imported, which keeps this quick.
MODULES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(
        import_module(name), optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )
    assert attempted > 0
    assert failed == 0


@pytest.mark.parametrize(
    "name",
    ["Grammar", "anova", "compare_learners", "distance", "fit_hmm", "mixed_model", "read_trials", "train_networks"],
)
def test_a_public_name_has_an_example(name):
    assert ">>> " in getattr(seqknow, name).__doc__
