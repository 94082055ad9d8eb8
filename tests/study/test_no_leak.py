"""A study's site holds results only, and `run` says what the report lacks."""

import re

import pytest
import yaml

from tests.study.build import seqknow
from tests.study.samples import ARCS, QUICK, simulated

PRIVATE = ["birthday", "1987-06-05", "diagnosis", "narcolepsy", "Kowalczyk", "clinic_share"]
MARKED_RT = 612.345678


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The folder, and what a first and a second run printed."""
    folder = tmp_path_factory.mktemp("lab")
    (folder / "clinic_share").mkdir()
    trials = simulated().assign(birthday="1987-06-05", diagnosis="narcolepsy")
    trials.loc[trials.index[trials["correct"]][5], "rt"] = MARKED_RT
    files = []
    for subject, rows in trials.groupby("subject"):
        files.append(folder / "clinic_share" / f"Kowalczyk_{subject}.csv")
        rows.to_csv(files[-1], index=False)
    study = {
        "data": {"files": list(map(str, files)), "where": "subject != 12"},
        "material": {"arcs": ARCS},
        "as_intended": {"errors": "subject in [3]"},
        "anovas": {"rt": {"within": ["block"]}, "one block": {"within": ["block"], "where": "block == 1"}},
        "generation": QUICK,
        "bootstrap": {"resamples": 2},
        "comparison": None,
        "ngrams": {},
        "networks": {},
    }
    (folder / "study.yaml").write_text(yaml.safe_dump({"study": study}))
    return folder, [seqknow(folder, "run", "--cores", "1") for _ in range(2)]


def test_the_site_has_no_unused_column_no_single_trial_no_file_name_and_no_path(built):
    folder, _ = built
    private = [*PRIVATE, str(MARKED_RT), str(folder)]
    in_tables = "".join(path.read_text("utf-8") for path in (folder / "results" / "tables").glob("*.csv"))
    assert all(text in in_tables for text in [*PRIVATE, str(MARKED_RT)])

    site = [path for path in (folder / "results" / "site").rglob("*") if path.is_file()]
    assert {".html", ".ipynb", ".csv", ".svg"} <= {path.suffix for path in site}
    for path in site:
        content = path.read_bytes().lower()
        assert [text for text in private if text.lower().encode() in content] == [], path
        assert not re.search(rb"site-packages|/src/seqknow/", content) or "source" in path.parts, path


def test_the_page_accounts_for_the_rows_and_states_what_was_accepted(built):
    folder, _ = built
    page = " ".join(re.sub("<[^>]*>", "", (folder / "results" / "site" / "index.html").read_text("utf-8")).split())
    assert "We read 2,880 rows from 12 files, and used 2,640. Of the others, 240 were left out" in page
    assert "No row was used of 1 file." in page
    assert "accepted as intended: next to no correct responses, on 240 trials of 1 part" in page


def test_run_ends_with_what_it_left_out_even_when_it_had_nothing_to_do(built):
    _, (first, second) = built
    assert "Everything is up to date." in second
    for printed in first, second:
        ending = printed.partition("Left out of the report:")[2]
        assert "The config has no `comparison`." in ending and "The ANOVA one block" in ending
