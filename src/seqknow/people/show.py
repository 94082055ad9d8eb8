"""The answers in words, for the page on real people and for the front page, and the figure of each test."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from seqknow.analysis.learners.show import learner_name
from seqknow.people.verdicts import CANNOT
from seqknow.report import apa, style
from seqknow.report.labels import capitalised
from seqknow.report.markup import text
from seqknow.report.panels import labelled_rows

# How each verdict reads before "in 2 of 5 samples".
WORDS = {
    "yes": "yes",
    "barely": "by too little to matter",
    "undecided": "undecided",
    "no": "no",
    "stronger": "stronger than ours",
    "like ours": "like ours",
    "weaker": "weaker than ours",
}
RIVALS = {
    "frequencies": "generated frequencies",
    "smoothed": "smoothed quadruples",
    "triples": "triples",
    "pairs": "pairs",
}
MARKERS = {"structured": 0, "random": 1, "none": 2}  # each kind of training's place among the series


def answered(verdicts: pd.DataFrame, test: str, *training: str) -> pd.DataFrame:
    """A test's rows for the samples of which it could be asked, or only for those with these kinds of training."""
    rows = verdicts[(verdicts["test"] == test) & (verdicts["verdict"] != CANNOT)]
    return rows[rows["training"].isin(training)] if training else rows


def tally(outcomes: Sequence[str]) -> str:
    """Outcomes in words, each with the number of samples that have it.

    >>> tally(["yes", "no", "yes"]), tally(["no", "no"]), tally(["no"])
    ('yes in 2 of 3 samples and no in 1', 'no in both samples', 'no in the one sample')
    """
    counts = pd.Series(outcomes).value_counts()
    total = len(outcomes)
    if total == 0:
        return "no sample can say"
    if len(counts) == 1:
        samples = {1: "the one sample", 2: "both samples"}.get(total, f"all {total} samples")
        return f"{counts.index[0]} in {samples}"
    parts = [f"{outcome} in {count}" for outcome, count in counts.items()]
    parts[0] += f" of {total} samples"
    return apa.listing(parts)


def outcome(verdicts: pd.DataFrame, test: str, *training: str) -> str:
    """A test's `tally`, over the samples that `answered` gives."""
    return tally([verdict_in_words(row) for _, row in answered(verdicts, test, *training).iterrows()])


def verdict_in_words(row: pd.Series) -> str:
    if row["verdict"] == "wins":
        return f"the {learner_name(row['measure'])}"
    return {"tie": "no clear winner", "no gain": "no clear gain", **WORDS}.get(row["verdict"], row["verdict"])


def span(values: pd.Series, zero: bool = True) -> str:
    """From the least to the greatest of some samples' values."""
    if values.empty:
        return "unknown"
    ends = [apa.number(value, zero=zero) for value in (values.min(), values.max())]
    return " to ".join(dict.fromkeys(ends))


def short_answers(verdicts: pd.DataFrame) -> str:
    """A list in Markdown, for the samples that had a structure to learn unless it says otherwise."""

    def answer(test: str, training: str = "structured") -> str:
        return f"**{capitalised(outcome(verdicts, test, training))}.**"

    advantages = answered(verdicts, "over_frequencies", "structured")["estimate"]
    lines = [
        f"Do HMMs predict RT better than counts of what people generate? {answer('over_frequencies')} "
        f"The correlation for the HMMs minus that for the counts is {span(advantages, zero=False)}. "
        f"Do they beat smoothed counts, and counts of shorter strings? {answer('over_ngrams')}",
        f"Do HMMs describe generation better than a first-order Markov chain? {answer('over_chain')} "
        f"Is that so for people who were trained on random order? {answer('over_chain', 'random')} "
        f"And for people who had no training? {answer('over_chain', 'none')}",
        f"Do HMMs beat a chain that looks three keys back? {answer('over_longer_chain')}",
        f"Do people who generate more like the grammar also show more learning in RT? {answer('nearness')}",
        f"Which model of learning predicts RT best? {answer('best_learner')} "
        f"Does the AARN beat the SRN? {answer('aarn_over_srn')}",
        f"How strong are people's habits in generation? Over all samples, {habits_in_words(verdicts)}.",
    ]
    return "\n".join(f"- {line}" for line in lines)


def habits_in_words(verdicts: pd.DataFrame) -> str:
    reversals = answered(verdicts, "reversal_odds")
    fresh_keys = answered(verdicts, "fresh_odds")
    return (
        f"the odds of going back to the key before last are multiplied by **{span(reversals['estimate'])}**, and those "
        f"of a key not used lately by **{span(fresh_keys['estimate'])}**. Our simulated participants have "
        f"{reversals['criterion'].iloc[0]:g} and {fresh_keys['criterion'].iloc[0]:g}"
    )


def not_asked(verdicts: pd.DataFrame, test: str, question: str = "The question") -> str:
    """The samples of which a test cannot be asked, as a list with the reasons."""
    rows = verdicts[(verdicts["test"] == test) & (verdicts["verdict"] == CANNOT)]
    items = []
    for reason, samples in rows.groupby("reason", sort=False):
        titles = "; ".join(text(title) for title in samples["title"])
        items.append(f"- *{titles}.* {text(reason)}")
    return "\n".join([f"{question} **cannot be asked** of these samples:", "", *items]) if items else ""


def with_intervals(rows: pd.DataFrame, digits: int = 2, zero: bool = True) -> pd.DataFrame:
    """The rows with their estimate and interval as the text `found`."""
    found = []
    for row in rows.itertuples():
        found.append(f"{apa.number(row.estimate, digits, zero)} {apa.interval(row.low, row.high, digits, zero)}")
    return rows.assign(found=found)


def intervals_figure(panels: Mapping[str, pd.DataFrame], label: str, nothing: float = 0) -> tuple[Figure, list[Axes]]:
    """A panel for each of some tables of estimates, with a row for each sample. `nothing` is where there is no effect.

    A table's `criterion`, if it has one, is drawn too.
    """
    titles = list(dict.fromkeys(title for rows in panels.values() for title in rows["title"]))
    figure, axes = labelled_rows(titles, len(panels))
    for ax, (heading, rows) in zip(axes, panels.items(), strict=True):
        ax.axvline(nothing, **style.BASELINE)
        if "criterion" in rows:
            ax.axvline(rows["criterion"].iloc[0], color=style.INK, linestyle=":", linewidth=0.8)
        for training, alike in rows.groupby("training"):
            series = style.series(MARKERS[training])
            places = [titles.index(title) for title in alike["title"]]
            ax.hlines(places, alike["low"], alike["high"], color=series["color"])
            ax.plot(alike["estimate"], places, linestyle="none", **series)
        ax.locator_params(axis="x", nbins=5)
        ax.set(title=heading, xlabel=label)
    return figure, list(axes)
