"""Checks of the numbers that Cleeremans and Destrebecqz (1997) print."""

import pandas as pd

from seqknow.papers.audit.printed import Printed, audit_tables
from seqknow.papers.cleeremans1997.audit.anova_checks import advantage_checks, contrast_checks, f_checks
from seqknow.papers.cleeremans1997.audit.design_checks import (
    design_checks,
    reversal_check,
    schedule_checks,
    schedule_hypothesis,
)
from seqknow.tables import Tables


def audit(published: pd.DataFrame) -> Tables:
    paper = Printed(published, "cd")
    checks = [
        *design_checks(paper),
        *schedule_checks(paper),
        reversal_check(paper),
        *f_checks(paper),
        *advantage_checks(paper),
        *contrast_checks(paper),
    ]
    return audit_tables(published, checks, [schedule_hypothesis(paper)])
