from pathlib import Path

import pytest

from seqknow import files
from seqknow.errors import InputError


def refuse_to_replace(monkeypatch, times):
    """Act as Windows does while another program has a file open."""
    replace = Path.replace
    refusals = iter(range(times))

    def reluctantly(source, target):
        if next(refusals, None) is not None:
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", reluctantly)


def test_a_file_that_is_in_use_for_a_moment_is_replaced(tmp_path, monkeypatch):
    refuse_to_replace(monkeypatch, times=2)
    with files.writing(tmp_path / "table.csv") as partial:
        partial.write_text("new")
    assert (tmp_path / "table.csv").read_text() == "new"


def test_a_file_that_stays_in_use_is_named_and_kept(tmp_path, monkeypatch):
    (tmp_path / "table.csv").write_text("old")
    refuse_to_replace(monkeypatch, times=1000)
    monkeypatch.setattr(files, "PATIENCE", 0.1)
    message = r"table\.csv cannot be replaced\. If it is open"
    with pytest.raises(InputError, match=message), files.writing(tmp_path / "table.csv") as partial:
        partial.write_text("new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("table.csv", "old")]
