import re

import numpy as np
import pandas as pd

from seqknow.report.anova_table import show_anova_table
from seqknow.report.page import Page
from seqknow.stats.anova import anova


def test_two_forms_of_a_test_stand_side_by_side_between_further_columns(monkeypatch):
    frame = pd.DataFrame({"id": np.repeat([1, 2, 3], 2), "block": [1, 2] * 3, "rt": [420, 400, 450, 420, 510, 470]})
    result = anova(frame, "rt", "id", "block")
    shown = []
    monkeypatch.setattr("seqknow.report.page.display", lambda bundle, **_: shown.append(bundle["text/markdown"]))
    show_anova_table(
        Page("page"),
        {"Multivariate": result.multivariate.query("test == 'Pillai'"), "Univariate": result.univariate},
        "tests",
        "The tests.",
        data=[],
        effect_name=lambda term: f"*{term}*",
        before={"Analysis": ["*N* = 3"]},
        after={("Published", "*F*"): [None]},
    )
    test = ["27.00", "1", "2", ".035"]
    assert re.findall("<td[^>]*>(.*?)</td>", shown[0]) == ["<em>N</em> = 3", "*block*", *test, *test, "—"]
    assert all(spanner in shown[0] for spanner in ("Multivariate", "Univariate", "Published"))
