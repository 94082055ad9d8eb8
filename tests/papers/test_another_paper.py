"""What the author of a further paper may run into."""

import pandas as pd
import pytest

from seqknow.calls import typed_settings
from seqknow.errors import InputError
from seqknow.papers import claims
from seqknow.papers.claims import Claim, Finding, find_in_replications
from seqknow.papers.published import published_tables


def test_a_printed_table_cannot_take_the_place_of_another_papers(tmp_path):
    table = tmp_path / "published_table1.csv"
    table.write_text("rt\n500\n")
    with pytest.raises(InputError, match="another paper has a printed table of that name"):
        published_tables(["visser2007/published.csv", "visser2007/published_table1.csv", str(table)])


def test_an_id_cannot_stand_twice(tmp_path):
    (tmp_path / "published.csv").write_text("id,kind\nvisser.table1,value\n")
    with pytest.raises(InputError, match=r"an id of its own: visser\.table1\."):
        published_tables(["visser2007/published.csv", str(tmp_path / "published.csv")])


def test_a_section_without_a_type_is_named():
    def trials(design):
        return Finding(design.trials)

    with pytest.raises(InputError, match="trials: give the parameter 'design' its type"):
        typed_settings(trials, {"design": {}})


def test_a_claim_gets_a_table_that_is_empty_in_one_replication(monkeypatch):
    def slow_share(slow, blocks):
        return Finding(len(slow) / len(blocks))

    monkeypatch.setattr(claims, "claims_in", lambda _: [Claim(("toy.slow",), slow_share)])
    slow = pd.DataFrame({"replication": [2]})
    blocks = pd.DataFrame({"replication": [1, 1, 2, 2]})
    found = find_in_replications([], {}, replicated_slow=slow, replicated_blocks=blocks)["replicated_findings"]
    assert dict(zip(found.replication, found.value, strict=True)) == {1: 0, 2: 0.5}
