"""A ledger from findings, by the two stages that the workflow runs."""

from seqknow.papers.ledger import build_ledger
from seqknow.papers.rivals import judge_rivals


def ledger_of(published, audit, single, ours, variants, notes, rivals, titles, modules=(), criteria=None, with_data=()):
    (paper,) = set(published.paper)
    judged = judge_rivals(published, ours, variants, {paper: rivals})
    settings = list(modules), {paper: criteria or {}}, {paper: titles}, list(with_data)
    return judged | build_ledger(published, audit, single, judged["variant_verdicts"], notes, *settings, ours=ours)
