import re
from fnmatch import fnmatchcase

import yaml

from seqknow.papers.claims import claims_in
from seqknow.papers.folders import study_claims
from seqknow.sources import PACKAGE, ROOT

ENTRIES = yaml.safe_load((PACKAGE / "papers/visser2007/ledger.yaml").read_text("utf-8"))
CLAIMS = claims_in(study_claims("visser2007"))


def matches(entry, key):
    return any(fnmatchcase(key, pattern) for pattern in entry["ids"])


def lookup(key, field):
    return next((entry[field] for entry in ENTRIES if field in entry and matches(entry, key)), None)


def claims_on(key):
    return [claim for claim in CLAIMS if any(fnmatchcase(key, pattern) for pattern in claim.ids)]


def test_each_id_points_to_an_anchor_of_the_page(published):
    page = (ROOT / "notebooks/visser2007/paper.md").read_text("utf-8")
    anchors = {f"visser2007.html#{name}" for name in re.findall(r"(?m)(?<=^\()[\w-]+(?=\)=$)|(?<=\")fig\d", page)}
    assert [key for key in published.index if lookup(key, "where") not in anchors] == []


def test_each_judged_result_belongs_to_one_claim(judged):
    assert [key for key in judged.index if len(claims_on(key)) != 1] == []


def test_each_claim_has_one_measure_and_each_judged_result_a_reason(published, judged):
    for key in published.index[published.kind == "claim"]:
        docstrings = [claim.function.__doc__ for claim in claims_on(key)]
        assert len(list(filter(None, [*docstrings, lookup(key, "measure")]))) == 1, key
    assert [key for key in judged.index if not lookup(key, "reason")] == []


def test_no_pattern_or_sentence_is_unused(published):
    for entry in ENTRIES:
        for pattern in entry["ids"]:
            assert any(fnmatchcase(key, pattern) for key in published.index), pattern
        for field in entry.keys() - {"ids"}:
            assert any(lookup(key, field) == entry[field] for key in published.index if matches(entry, key)), entry
