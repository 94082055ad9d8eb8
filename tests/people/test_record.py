"""The verdicts that the repository records. `make people-reference` writes them anew."""

from seqknow.papers.config import load_config
from seqknow.people.show import short_answers
from seqknow.people.verdicts import CANNOT, TESTS, read_record
from seqknow.sources import ROOT

RECORDED = read_record()["recorded"]


def test_the_readme_gives_their_answers():
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    assert " ".join(short_answers(RECORDED).split()) in readme


def test_they_are_for_the_configs_samples_and_criteria():
    config, _ = load_config([ROOT / "config.yaml"])
    expected = {}
    for test, analysis in TESTS.items():
        expected |= {(test, name): analysis in sample.cannot for name, sample in config.people.samples.items()}
    assert (RECORDED.set_index(["test", "sample"]).verdict == CANNOT).to_dict() == expected

    criteria = RECORDED.groupby("test").criterion.first()
    least = config.people.least
    assert criteria["over_frequencies"] == least.correlation_gain
    assert criteria["over_chain"] == least.nats
    assert criteria["nearness"] == least.correlation
    assert criteria["aarn_over_srn"] == least.points
    assert criteria["reversal_odds"] == config.visser2007.participants.reversal_odds
    assert criteria["fresh_odds"] == config.visser2007.participants.fresh_odds
