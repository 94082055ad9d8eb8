"""The answers in words, for the page on real people and for the front page, and the figure of each test."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from seqknow.analysis.learners.show import learner_name
from seqknow.people.verdicts import CANNOT
from seqknow.report import apa, style
from seqknow.report.markup import text
from seqknow.report.panels import labelled_rows

# How each verdict reads before "in 2 of 5 samples", from the most favourable.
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
    return {"tie": "no clear winner", "no gain": "no learner gains", **WORDS}.get(row["verdict"], row["verdict"])


def odds_range(verdicts: pd.DataFrame, habit: str) -> str:
    """The samples' lowest and highest odds, beside those of our simulated participants."""
    rows = answered(verdicts, habit)
    ours = rows["criterion"].iloc[0]
    return f"{rows['estimate'].min():.2f} to {rows['estimate'].max():.2f} (ours: {ours:g})"


def short_answers(verdicts: pd.DataFrame) -> str:
    """A list in Markdown. The README has it word for word, and the front page too."""
    lines = [
        f"Do HMMs predict RT better than generated frequencies? {_sentence(verdicts, 'over_frequencies')} "
        f"Better than smoothed and shorter n-grams too? {_sentence(verdicts, 'over_ngrams')}",
        f"Do they beat a first-order Markov chain? {_sentence(verdicts, 'over_chain')} "
        f"In people who had no sequence to learn? {_sentence(verdicts, 'over_chain', ('random', 'none'))}",
        f"Does nearness to the grammar go with a person's RT effect? {_sentence(verdicts, 'nearness')}",
        f"Which learner predicts RT best? {_sentence(verdicts, 'best_learner')} "
        f"Does the AARN beat the SRN? {_sentence(verdicts, 'aarn_over_srn')}",
        f"How strong are people's habits? Their odds of a reversal are {odds_range(verdicts, 'reversal_odds')}, "
        f"and those of a fresh key {odds_range(verdicts, 'fresh_odds')}.",
    ]
    return "\n".join(f"- {line}" for line in lines)


def _sentence(verdicts: pd.DataFrame, test: str, training: Sequence[str] = ("structured",)) -> str:
    words = outcome(verdicts, test, *training)
    return f"**{words[0].upper()}{words[1:]}.**"


def not_asked(verdicts: pd.DataFrame, test: str) -> str:
    """The samples of which a test cannot be asked, with the reasons."""
    rows = verdicts[(verdicts["test"] == test) & (verdicts["verdict"] == CANNOT)]
    sentences = []
    for reason, samples in rows.groupby("reason", sort=False):
        titles = "; ".join(text(title) for title in samples["title"])
        sentences.append(f"**Cannot be asked** of {titles}. {text(reason)}")
    return " ".join(sentences)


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
        ax.set(title=heading, xlabel=label)
    return figure, list(axes)
