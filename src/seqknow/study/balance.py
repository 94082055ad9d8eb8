"""How evenly a design's lists hold each n-gram, beside what their grammar leads one to expect."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from seqknow.analysis.ngrams.counts import ngram_keys
from seqknow.design.settings import Design
from seqknow.design.stimuli import PlannedTrials, Stimuli, grammar_of
from seqknow.grammar import Grammar
from seqknow.material import Material
from seqknow.symbols import MISSING, ngram_name

LENGTHS = (1, 2, 3)
MOST_NGRAMS = 5000  # a length with more possible n-grams than this is left out


def ngram_balance(people: Sequence[PlannedTrials], material: Material, design: Design) -> pd.DataFrame:
    """A row for each group, kind of block and n-gram that was shown or could be, within runs of RT trials.

    `expected` is its long-run share in the grammar, `share` is over the group's lists, and `least` and `most` are the
    extremes among single lists.
    """
    symbols = grammar_of(material).symbols
    lengths = [length for length in LENGTHS if len(symbols) ** length <= MOST_NGRAMS]
    tables = []
    for name, group in design.groups.items():
        members = [plan for plan in people if plan.group == name]
        stimuli = Stimuli(material, design, group, name)
        is_random = np.isin(np.arange(design.blocks) + 1, stimuli.random_blocks)
        blocks_of = {"grammatical": np.flatnonzero(~is_random), "random": np.flatnonzero(is_random)}  # counted from 0
        for sequence, blocks in blocks_of.items():
            if not len(blocks):
                continue
            sources = Counter(stimuli.grammars[block] for block in blocks)
            for length in lengths:
                table = _shares(members, blocks, sources, symbols, length)
                tables.append(pd.DataFrame({"group": name, "sequence": sequence, "length": length, **table}))
    return pd.concat(tables, ignore_index=True).query("count > 0 or expected > 0")


def _shares(
    people: list[PlannedTrials], blocks: np.ndarray, sources: Counter[Grammar], symbols: tuple, length: int
) -> dict:
    """The columns for the n-grams of one length. `sources` counts the blocks that each grammar gives."""
    ngrams = list(product(symbols, repeat=length))
    expected = np.zeros(len(ngrams))
    for grammar, number in sources.items():
        frequencies = grammar.ngrams(length)
        expected += np.array([frequencies.get(ngram, 0) for ngram in ngrams]) * number / len(blocks)
    counts = np.empty((len(people), len(ngrams)), int)
    for person, plan in enumerate(people):
        shown = np.where(plan.generating, MISSING, plan.stimuli)[blocks]
        begins_block = np.arange(shown.size) % shown.shape[1] == 0
        keys = ngram_keys(shown.ravel(), begins_block, length, len(symbols))
        counts[person] = np.bincount(keys[keys >= 0], minlength=len(ngrams))
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return {
        "ngram": [ngram_name(ngram) for ngram in ngrams],
        "count": counts.sum(axis=0),
        "expected": expected,
        "share": shares.mean(axis=0),
        "least": shares.min(axis=0),
        "most": shares.max(axis=0),
    }
