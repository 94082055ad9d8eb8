"""The stage that checks the paper's printed numbers against each other.

Sizes of the designs come from the printed values too, so that changing a design in the config faults no paper.
"""

import pandas as pd

from seqknow.design.stimuli import grammar_of, random_grammar
from seqknow.material import Material
from seqknow.papers.audit.printed import Printed, audit_tables
from seqknow.papers.visser2007.audit import design_checks, model_checks, ngram_checks, table1_checks
from seqknow.papers.visser2007.audit.hypotheses import hypotheses
from seqknow.papers.visser2007.criteria import VisserCriteria
from seqknow.tables import Tables


def audit(
    published: pd.DataFrame, published_table1: pd.DataFrame, material: Material, criteria: VisserCriteria
) -> Tables:
    paper = Printed(published, "visser")
    grammar = grammar_of(material)
    random = random_grammar(material)
    table = table1_checks.weighted_table(published_table1, grammar)
    checks = [
        *design_checks.design_checks(paper),
        *design_checks.grammar_checks(paper, material),
        *design_checks.anova_checks(paper),
        *design_checks.block_correlation_checks(paper),
        *model_checks.data_set_checks(paper, criteria),
        *model_checks.distance_checks(paper, grammar, random),
        *model_checks.interview_checks(paper, grammar, random),
        model_checks.srn_weights_check(paper, Printed(published, "cd")),
        *table1_checks.checks_against_the_grammar(paper, table, grammar),
        *table1_checks.checks_against_the_text(paper, table, criteria),
        *table1_checks.checks_of_the_observations(paper, published_table1),
        *ngram_checks.correlation_checks(paper, table, grammar),
        *ngram_checks.change_checks(paper, grammar),
    ]
    return audit_tables(published, checks, hypotheses(paper, table, grammar))
