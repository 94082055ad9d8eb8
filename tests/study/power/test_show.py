from seqknow.report.markup import plain_text
from seqknow.study.power.show import selection


def test_a_selection_reads_as_prose_and_keeps_its_labels():
    said = selection("embedding_length <= 4 and group == '*a_b>=*'")
    assert plain_text(said) == "embedding length ≤ 4 and group = '*a_b>=*'"
