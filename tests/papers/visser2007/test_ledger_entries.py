import re
from fnmatch import fnmatchcase

import pytest
import yaml

from seqknow.papers.claims import claims_in
from seqknow.papers.folders import study_claims
from seqknow.papers.published import numbers
from seqknow.report.markup import plain_text
from seqknow.sources import PACKAGE

ENTRIES = yaml.safe_load((PACKAGE / "papers/visser2007/ledger.yaml").read_text("utf-8"))
CLAIMS = claims_in(study_claims("visser2007"))


def matches(entry, key):
    return any(fnmatchcase(key, pattern) for pattern in entry["ids"])


def lookup(key, field):
    return next((entry[field] for entry in ENTRIES if field in entry and matches(entry, key)), None)


def claims_on(key):
    return [claim for claim in CLAIMS if any(fnmatchcase(key, pattern) for pattern in claim.ids)]


def test_each_judged_result_belongs_to_one_claim(judged):
    assert [key for key in judged.index if len(claims_on(key)) != 1] == []


def test_each_claim_has_one_measure(published):
    for key in published.index[published.kind == "claim"]:
        docstrings = [claim.function.__doc__ for claim in claims_on(key)]
        assert len(list(filter(None, [*docstrings, lookup(key, "measure")]))) == 1, key


def test_no_pattern_or_sentence_is_unused(published):
    for entry in ENTRIES:
        for pattern in entry["ids"]:
            assert any(fnmatchcase(key, pattern) for key in published.index), pattern
        for field in entry.keys() - {"ids"}:
            assert any(lookup(key, field) == entry[field] for key in published.index if matches(entry, key)), entry


def in_words(passage):
    """The first letters of its longer words, so that "generated" matches "generation"."""
    return {word[:5] for word in re.findall(r"[a-z]{4,}", passage.lower())}


def figures_in(passage):
    return numbers(passage.replace(",", "").replace("−", "-"))


def missing_from(passage, row, failed_checks):
    """What a passage that works out this row would have, and this one lacks."""
    plain = plain_text(passage)
    figures = set(figures_in(plain))
    figures |= {number for number, word in enumerate(["one", "two", "three", "four"], 1) if f" {word} " in plain}

    wanted = figures_in(" ".join([row.value, *failed_checks]))
    missing = [number for number in wanted if number not in figures]
    strings = re.findall(r"\b[ABCD]{2,}\b", " ".join([row.quantity, row.value, *failed_checks]))
    missing += [string for string in strings if string not in plain]
    if row.kind == "claim":
        missing += [claim.ids for claim in claims_on(row.Index) if claim.function.__name__ not in passage]
    subject = in_words(row.quantity) - {"subje", "perce"}  # the page says "participants" and "%"
    if len(subject & in_words(plain)) < len(subject) / 3:
        missing.append(row.quantity)
    return missing


def test_each_row_leads_to_a_passage_that_works_it_out(published, shown_page, audited):
    missing = {}
    for row in published.itertuples():
        name, anchor = lookup(row.Index, "where").split("#")
        assert name == "visser2007.html"
        if row.kind == "figure":
            assert anchor in shown_page.figures and row.Index.endswith(anchor)
        else:
            failed_checks = list(audited.computed[(audited.id == row.Index) & ~audited.consistent])
            missing[row.Index] = missing_from(shown_page.sections[anchor], row, failed_checks)
    assert {key: lacks for key, lacks in missing.items() if lacks} == {}


@pytest.mark.parametrize(
    ("key", "anchor"),
    [("cited.srn_weights", "discussion"), ("interview.dab", "grammar"), ("distance.like_rt", "trends")],
)
def test_another_passage_would_not_do(published, shown_page, key, anchor):
    (row,) = published.loc[[f"visser.{key}"]].itertuples()
    assert missing_from(shown_page.sections[anchor], row, [])
