"""Whether the results of a paper's ANOVA survive a mixed model of the same trials.

It takes a fraction of a second, so a paper's page fits it, and no replication does.
"""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from seqknow.analysis.mixed_models.settings import MixedModelSettings
from seqknow.analysis.mixed_models.show import corrected_test
from seqknow.analysis.mixed_models.stage import fit_mixed_models
from seqknow.report import apa
from seqknow.report.markup import text
from seqknow.report.phrases import plural


def mixed_check_in_words(
    flagged: pd.DataFrame,
    anova: Mapping[str, Any],
    within: list[str],
    effects: Mapping[str, str],
    p: Mapping[str, float],
) -> str:
    """Fit log RT with the default random effects, and say how its tests compare with the ANOVA's.

    Args:
        flagged: The trials.
        anova: The ANOVA's settings, which select the trials and give the between factors.
        within: The model's within factors.
        effects: The words for each term that is to be reported.
        p: The ANOVA's p for each of these terms.
    """
    selection = {key: anova[key] for key in ("where", "between", "before", "exclude")}
    settings = MixedModelSettings(log=True, within=within, **selection)
    tables = fit_mixed_models(flagged, {"check": settings}, require_all=False)
    if tables["mixed_fits"].empty:
        return f"The model could not be fitted here. {text(tables['mixed_models_left_out']['reason'].item())}"

    fit = tables["mixed_fits"].iloc[0]
    tests = tables["mixed_tests"].set_index("term")
    sentences = [f"The model used {plural(fit['trials'], 'trial')} of {plural(fit['n'], 'participant')}."]
    if not fit["converged"]:
        sentences.append("It did not converge, so its tests are not to be trusted.")
    if fit["singular"]:
        sentences.append(
            "The fit is singular, as is usual with so few people, so its degrees of freedom are approximate."
        )
    for term, words in effects.items():
        test = corrected_test(tests.loc[term])
        outcome = apa.significance(test["p"])
        earlier = apa.significance(p[term])
        comparison = "as in the analysis of means" if outcome == earlier else f"though it was {earlier} on the means"
        sentences.append(f"{words} was {outcome}, {apa.f_test(test)}, {comparison}.")
    return " ".join(sentences)
