"""What the report says of scores."""

import html

from tests.biased_people import MATERIALS, biased_people
from tests.study.build import section_text
from tests.study.samples import study


def test_the_sentences_follow_the_results_and_the_worked_cell_agrees(tmp_path, monkeypatch):
    trials = biased_people(MATERIALS["asrt"], 1, people=8, effect=40, generated=60)
    trials = trials.assign(group=(trials.subject.astype(int) > 4).map({True: "<b>old", False: "young"}))
    scores = {
        "slowing": {"difference": {"triplet": ["high", "low"], "block": [4, [2, 3]]}, "between": ["group"]},
        "learning": {"difference": {"triplet": ["low", "high"]}},
        "wrong_way": {"difference": {"triplet": ["low", "high"]}, "alternative": "less"},
        "generation": {"task": "generation", "measure": "regular_rate", "chance": 25},
    }
    config = study(material=MATERIALS["asrt"], scores={name: score | {"splits": 5} for name, score in scores.items()})
    page = section_text("42_scores", trials, config, "scores", tmp_path, monkeypatch)
    assert "<b>old" not in page
    parts = dict(part.split("\n", 1) for part in html.unescape(page).split("### ")[1:])
    assert "the difference between the groups (<b>old − young" in parts["Slowing"].lower()
    assert parts["Slowing"].index("For <b>old") < parts["Slowing"].index("For young")  # though participant 1 is young
    assert "The score was significantly above zero" in parts["Learning"]
    assert "The score was not significantly below zero" in parts["Wrong way"]
    assert "cannot tell knowledge from habit" in parts["Generation"]
    assert "not significantly different from that of guessers" in parts["Generation"]
    assert "in the pipeline" in page
