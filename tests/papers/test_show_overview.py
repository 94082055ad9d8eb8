import pandas as pd

from seqknow.papers.show_overview import answers_by_question, overview_figure

CLAIMS = pd.DataFrame(
    [
        ("a", "exact", "agrees", True, False, False),
        ("a", "predicted", "agrees", False, False, True),
        ("a", "predicted", "undecided", True, False, True),
        ("a", "predicted", "agrees", None, False, False),  # a non-learner has it too
        ("b", "model", "differs", None, False, False),
        ("b", "model", "agrees", None, True, False),  # of another study
        ("b", "model", "not tested", None, False, False),
    ],
    columns=["paper", "basis", "verdict", "consistent", "other_paper", "telling"],
)


def test_each_question_counts_its_own_rows():
    printed, simulations, people = (counts.T.to_dict("list") for counts in answers_by_question(CLAIMS).values())
    assert printed == {"a": [2, 0, 1]}
    assert simulations == {"b": [0, 0, 1]}
    assert people == {"a": [1, 1, 0]}


def test_a_question_without_rows_has_no_panel():
    figure = overview_figure(CLAIMS.assign(telling=False), {"a": "A", "b": "B"})
    assert [ax.texts[0].get_text() for ax in figure.axes] == ["2 of 3", "0 of 1"]
