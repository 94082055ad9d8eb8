"""The stage that checks the paper's printed numbers against each other.

Sizes of the designs come from the printed values too, so that changing a design in the config faults no paper.
"""

from itertools import chain

import pandas as pd

from seqknow.design.stimuli import grammar_of, random_grammar
from seqknow.material import Material
from seqknow.papers.audit.printed import Check, Printed, audit_tables
from seqknow.papers.visser2007.audit import checks as printed_visser
from seqknow.papers.visser2007.audit import ngram_checks as printed_ngrams
from seqknow.papers.visser2007.audit.hypotheses import hypotheses
from seqknow.tables import Tables


def audit(published: pd.DataFrame, published_table1: pd.DataFrame, material: Material) -> Tables:
    visser, cleeremans = Printed(published, "visser"), Printed(published, "cd")
    grammar = grammar_of(material)
    random = random_grammar(material)
    table = printed_ngrams.weighted_table(published_table1, grammar)
    checks = chain(
        printed_visser.design_checks(visser),
        printed_visser.grammar_checks(visser, grammar),
        printed_visser.anova_checks(visser),
        printed_visser.block_correlation_checks(visser),
        printed_visser.model_checks(visser, grammar, random),
        printed_visser.interview_checks(visser, grammar, random),
        printed_ngrams.table_checks(visser, table, grammar),
        printed_ngrams.correlation_checks(visser, table, grammar),
        printed_ngrams.change_checks(visser, grammar),
        [_srn_weights(visser, cleeremans)],
    )
    return audit_tables(published, checks, hypotheses(visser, table, grammar))


def _srn_weights(visser: Printed, cleeremans: Printed) -> Check:
    """The later paper counts the weights of the network that the earlier one uses."""
    units, hidden = cleeremans["design.choices"], cleeremans["srn.hidden"]
    check = f"Weights, without biases, of an SRN with {units:.0f} inputs and outputs and {hidden:.0f} hidden units"
    note = "A side remark, on which no result rests."
    return visser.equals("cited.srn_weights", check, hidden * (2 * units + hidden), note=note)
