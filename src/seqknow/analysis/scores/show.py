"""A score's section of the report: the individuals, the tests, the reliability and the correlations."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from seqknow.analysis.curves.show import AXES
from seqknow.analysis.scores.scoring import EVERYONE
from seqknow.analysis.show import measure, named, score_title, subset
from seqknow.report import apa, style
from seqknow.report.labels import capitalised
from seqknow.report.markup import figure_text, text
from seqknow.report.page import Page
from seqknow.report.panels import MOST_VECTOR_MARKS
from seqknow.report.phrases import names
from seqknow.report.tables import Heading
from seqknow.settings import ALPHA

MOST_SENTENCES = 4
MOST_ROWS = 60  # a longer table is left to its file
MOST_PEOPLE = 200
MOST_COLUMNS = 12  # of scores, in the table of the people
DIRECTIONS = {"two-sided": "different from", "greater": "above", "less": "below"}
BAYES_NOTE = "BF₁₀ is the JZS Bayes factor for an effect against none, with a Cauchy prior of scale √2/2."


class ScoreSection:
    """What the page says and shows of the score with this name."""

    def __init__(self, page: Page, name: str) -> None:
        self.page = page
        self.name = name
        self.settings = page.settings["scores"][name]
        self.plain_title = score_title(name, page.settings["scores"])
        self.title = text(self.plain_title)
        self.values = self.rows("scores")
        self.cells = self._in_words("within_levels", self.settings["within"])
        self.groups = self._in_words("between_levels", self.settings["between"])
        self.samples = {EVERYONE: "All"} | self.groups

    def rows(self, table: str) -> pd.DataFrame:
        rows = self.page.load(table)
        return rows[rows["score"] == self.name]

    def definition_in_words(self) -> str:
        labels = self.page.labels
        definition = f"Each participant's score is their {text(measure(self.settings, labels))}"
        differences = [self._difference(factor, *sides) for factor, sides in self.settings["difference"].items()]
        if differences:
            definition += f", as a difference {', and then as the difference of that '.join(differences)}"
        if self.settings["within"]:
            definition += f", for each {apa.listing(text(labels.column(name)) for name in self.settings['within'])}"
        sentences = [f"{definition}.", f"It uses {subset(self.settings, self.page)}."]
        sentences += [text(labels.message(note)) for note in self.rows("score_notes")["note"]]
        lacking = self.values["subject"][self.values["value"].isna()].unique()
        if len(lacking):
            noun = "participants" if len(lacking) > 1 else "participant"
            sentences.append(f"A score is missing, for want of trials, for {noun} {names(lacking)}.")
        return " ".join(sentences)

    def show_individuals(self) -> None:
        caption = f"{self.title}: the scores. Small points are participants, beside the mean and its 95% interval."
        self.page.figure(self._figure(), f"score-{self.name}", caption, data=["scores", "score_tests"])

    def show_tests(self) -> None:
        tests = self.rows("score_tests")
        for against, rows in tests.groupby("against", sort=False):
            columns: dict[Hashable, Heading] = {"n": "*n*", "mean": "*M*", "sd": "*SD*", "interval": "95% CI"}
            if against == "nothing":
                self._show_table(rows, "score_tests", "means", "means over the participants", columns)
                continue
            self.page.say(self._tests_in_words(rows, str(against)))
            columns |= {"t": "*t*", "df": "*df*", "p": "*p*", "d": "*d*", "log_bf10": "BF₁₀"}
            sides = "two-sided" if self.settings["alternative"] == "two-sided" else "one-sided"
            note = f"The tests are {sides}, and not corrected for their number. {BAYES_NOTE}"
            if against == "habits":
                note = f"The means are percentage points above each participant's guesser. {note}"
            subject = f"tests against {self._null(str(against))}"
            self._show_table(rows, "score_tests", str(against), subject, columns, note)

    def show_comparisons(self) -> None:
        rows = self.rows("score_comparisons")
        if rows.empty:
            return
        if len(rows) <= MOST_SENTENCES:
            self.page.say(" ".join(map(self._comparison_in_words, rows.to_dict("records"))))
        rows = rows.assign(pair=rows["first"].map(self.groups) + " − " + rows["second"].map(self.groups))
        columns: dict[Hashable, Heading] = {"pair": "Groups", "difference": "Difference", "interval": "95% CI"}
        columns |= {"t": "*t*", "df": "*df*", "p": "*p*", "welch_p": "*p* (Welch)", "d": "*d*", "log_bf10": "BF₁₀"}
        sides = "The tests are two-sided"
        if self.settings["higher_group"]:
            higher = self.page.labels.cell(self.settings["between"], [self.settings["higher_group"]])
            sides = f"The tests of {text(higher)}, which was predicted to score higher, are one-sided"
        note = (
            f"{sides}, and none is corrected for their number. Only Welch's test allows for unequal variances. "
            f"{BAYES_NOTE}"
        )
        self._show_table(rows, "score_comparisons", "groups", "comparisons of the groups", columns, note)

    def show_reliability(self) -> None:
        rows = self.rows("score_reliability")
        if rows.empty:
            return
        note = (
            f"The mean correlation between the halves of {apa.count(self.settings['splits'])} random splits of the "
            "trials, with the Spearman-Brown correction. It needs four participants whose scores vary."
        )
        columns: dict[Hashable, Heading] = {"n": "*n*", "reliability": "Reliability", "interval": "95% CI"}
        self._show_table(rows, "score_reliability", "reliability", "split-half reliability", columns, note)

    def show_retest(self) -> None:
        rows = self.rows("score_retest")
        if rows.empty:
            return
        columns: dict[Hashable, Heading] = {"later": "With", "n": "*n*", "r": "*r*", "interval": "95% CI", "p": "*p*"}
        rows = rows.assign(later=rows["later_levels"].map(self.cells))
        self._show_table(rows, "score_retest", "retest", "retest correlations", columns)

    def show_correlations(self) -> None:
        rows = self.rows("score_correlations")
        if rows.empty:
            return
        others = {name: ScoreSection(self.page, name) for name in rows["other"][rows["kind"] == "score"].unique()}
        partners = []
        for row in rows.itertuples():
            if row.kind == "column":
                partners.append(self.page.labels.heading(row.other))
            else:
                partners.append(others[row.other].heading(row.other_levels) + (" †" if row.shares_trials else ""))
        columns: dict[Hashable, Heading] = {"partner": "With", "n": "*n*", "r": "*r*", "interval": "95% CI"}
        columns |= {"p": "*p*", "p_holm": "*p* (Holm)"}
        note = "Pearson's correlations, with two-sided tests. Holm's correction is over all the rows of this table."
        if rows["shares_trials"].any():
            note += " † These two scores share trials, so noise alone can make them correlate."
        self._show_table(rows.assign(partner=partners), "score_correlations", "others", "correlations", columns, note)

    def heading(self, cell: str) -> str:
        """One cell of the score, as plain text."""
        return self.plain_title if cell == EVERYONE else f"{self.plain_title}, {self.cells[cell]}"

    def _in_words(self, key: str, factors: Sequence[str]) -> dict[str, str]:
        """The words for each cell or group, in the order in which they are shown."""
        turns = pd.Index(self.rows("score_tests")[key].unique())  # the people stand in the order of their ids
        rows = self.values.drop_duplicates(key).sort_values(key, key=turns.get_indexer, kind="stable")
        rows = named(rows, factors, self.page.labels)
        return dict(zip(rows[key], rows["name"], strict=True))

    def _difference(self, factor: str, first: list[str], second: list[str]) -> str:
        sides = []
        for levels in (first, second):
            words = apa.listing(text(self.page.labels.level(factor, level)) for level in levels)
            sides.append(f"the mean of {words}" if len(levels) > 1 else words)
        return f"in {text(self.page.labels.column(factor))} ({' minus '.join(sides)})"

    def _null(self, against: str) -> str:
        if against == "habits":
            return "guessers with the participants' own habits"
        return f"the chance level of {self.settings['chance']:g}" if self.settings["chance"] else "zero"

    def _tests_in_words(self, rows: pd.DataFrame, against: str) -> str:
        null = f"that of {self._null(against)}" if against == "habits" else self._null(against)
        sentences = []
        if len(rows) > MOST_SENTENCES:
            significant = f"{(rows['p'] < ALPHA).sum()} of {len(rows)} tests"
            sentences.append(f"In {significant}, the score was significantly {self._direction()} {null}.")
        else:
            for row in self._in_order(rows).to_dict("records"):
                if pd.isna(row["p"]):
                    sentences.append(f"{self._opening(row)} score could not be tested against {null}.")
                    continue
                outcome = f"not significantly {self._direction()}"
                if row["p"] < ALPHA:
                    outcome = "significantly above" if row["t"] > 0 else "significantly below"
                evidence = _evidence(row, self.settings["alternative"])
                sentences.append(f"{self._opening(row)} score was {outcome} {null}, {evidence}.")
        if against == "chance" and self.settings["measure"] == "regular_rate":
            sentences.append(
                "Such a test cannot tell knowledge from habit, since avoiding reversals or repeats also changes the "
                "share of regular responses."
            )
        return " ".join(sentences)

    def _direction(self) -> str:
        return DIRECTIONS[self.settings["alternative"]]

    def _comparison_in_words(self, row: Mapping[str, Any]) -> str:
        pair = f"{text(self.groups[row['first']])} − {text(self.groups[row['second']])}"
        difference = f"difference between the groups ({pair} = {apa.number(row['difference'])})"
        evidence = _evidence(row, row["alternative"])
        return f"{self._opening(row)} {difference} was {apa.significance(row['p'])}, {evidence}."

    def _opening(self, row: Mapping[str, Any]) -> str:
        """A sentence as far as its article: the row's group and cell, if there are several."""
        places = []
        if len(self.groups) > 1 and "between_levels" in row:
            is_everyone = row["between_levels"] == EVERYONE
            places.append("all participants" if is_everyone else self.groups[row["between_levels"]])
        if self.settings["within"]:
            places.append(self.cells[row["within_levels"]])
        return f"For {text(', '.join(places))}, the" if places else "The"

    def _in_order(self, rows: pd.DataFrame) -> pd.DataFrame:
        turns = {"within_levels": pd.Index(self.cells), "between_levels": pd.Index(self.samples)}
        keys = [key for key in turns if key in rows]
        return rows.sort_values(keys, key=lambda levels: turns[levels.name].get_indexer(levels), kind="stable")

    def _show_table(
        self,
        rows: pd.DataFrame,
        table: str,
        anchor: str,
        subject: str,
        columns: dict[Hashable, Heading],
        note: str = "",
    ) -> None:
        """The `rows` of a `table` of results, each after its cell and its sample."""
        if len(rows) > MOST_ROWS:
            file = f"{self.page.scope}_{table}.csv"
            self.page.say(f"The {len(rows)} rows of the {subject} are in [a CSV file](../tables/{file}).")
            return
        rows = self._in_order(rows)
        places: dict[Hashable, Heading] = {}
        for key, side, words in (("within_levels", "within", self.cells), ("between_levels", "between", self.samples)):
            if self.settings[side] and key in rows:
                places[key] = text(capitalised(self.page.labels.term(self.settings[side])))
                rows = rows.assign(**{key: rows[key].map(words)})
        has_zero = "r" not in columns and "reliability" not in columns
        limits = zip(rows["low"], rows["high"], strict=True)
        intervals = [None if pd.isna(low) else apa.interval(low, high, zero=has_zero) for low, high in limits]
        self.page.table(
            rows.assign(interval=intervals),
            f"score-{anchor}-{self.name}",
            f"{self.title}: {subject}.",
            data=[table],
            columns=places | columns,
            formats={name: form for name, form in FORMATS.items() if name in columns},
            note=note,
        )

    def _figure(self) -> Figure:
        tests = self.rows("score_tests")
        tests = tests[tests["against"] != "habits"].set_index(["within_levels", "between_levels"])
        is_wide = len(self.cells) * len(self.groups) > 6
        figure, ax = style.subplots(width=style.TWO_COLUMNS if is_wide else style.ONE_AND_A_HALF, height=2.8)
        width = 0.8 / len(self.groups)
        is_crowded = len(self.values) > MOST_VECTOR_MARKS
        dots = {"markersize": 2.5, "alpha": 0.5, "markeredgewidth": 0, "rasterized": is_crowded}
        for index, (group, words) in enumerate(self.groups.items()):
            look = style.series(index) | {"linestyle": "none"}
            centres = np.arange(len(self.cells)) + width * (index - (len(self.groups) - 1) / 2)
            members = self.values[self.values["between_levels"] == group]
            for centre, cell in zip(centres, self.cells, strict=True):
                values = members["value"][members["within_levels"] == cell]
                x = centre + width * np.linspace(-0.35, 0.1, len(values))  # side by side, so that none hides another
                ax.plot(x, values, **look | dots)
            means = tests.xs(group if len(self.groups) > 1 else EVERYONE, level=1).loc[list(self.cells)]
            reach = means["high"] - means["mean"]
            ax.errorbar(centres + 0.25 * width, means["mean"], reach, label=figure_text(words), **look)
        if self.settings["chance"] is not None or self.settings["difference"]:
            ax.axhline(self.settings["chance"] or 0, **style.BASELINE)

        ticks = [figure_text(words) if self.settings["within"] else "" for words in self.cells.values()]
        slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if sum(map(len, ticks)) > 70 else {}
        ax.set_xticks(range(len(ticks)), ticks, **slant)
        ax.set_xlim(-0.6, len(ticks) - 0.4)
        quantity = AXES.get(self.settings["measure"]) or figure_text(self.page.labels.heading(self.settings["measure"]))
        ax.set_ylabel(f"{quantity},\ndifference" if self.settings["difference"] else quantity)
        if len(self.groups) > 1:
            title = capitalised(self.page.labels.term(self.settings["between"]))
            figure.legend(loc="outside right upper", title=figure_text(title))
        return figure


def show_people(page: Page, sections: Sequence[ScoreSection]) -> None:
    """The table with a row for each person."""
    people = page.load("scores_by_person")
    if len(people) > MOST_PEOPLE or sum(len(section.cells) for section in sections) > MOST_COLUMNS:
        file = f"{page.scope}_scores_by_person.csv"
        page.say(
            f"[A CSV file](../tables/{file}) has a row for each of the {len(people)} participants, with all the scores."
        )
        return
    columns: dict[Hashable, Heading] = {"subject": text(page.labels.heading("subject"))}
    table = people[["subject"]].copy()
    for section in sections:
        for factor in section.settings["between"]:
            table[factor] = [None if pd.isna(level) else page.labels.level(factor, level) for level in people[factor]]
            columns[factor] = text(page.labels.heading(factor))
    for section in sections:
        values = section.values.pivot(index="subject", columns="within_levels", values="value")
        for cell, words in section.cells.items():
            number = len(columns)
            table[number] = table["subject"].map(values[cell])
            columns[number] = (section.title, text(words)) if section.settings["within"] else section.title
    page.table(table, "scores-by-person", "Each participant's scores.", data=["scores_by_person"], columns=columns)


def bayes_factor(log_bf10: float) -> str:
    """With two or three digits that count.

    >>> bayes_factor(-1.25), bayes_factor(3.0), bayes_factor(20.1)
    ('0.29', '20.1', '5.4 × 10<sup>8</sup>')
    """
    if pd.isna(log_bf10):
        return apa.UNDEFINED
    exponent = log_bf10 / math.log(10)
    if -2 <= exponent < 3:
        return apa.number(10**exponent, 2 if exponent < 1 else 1)
    power = math.floor(exponent)
    return f"{10 ** (exponent - power):.1f} × 10<sup>{apa.number(power, 0)}</sup>"


def _evidence(row: Mapping[str, Any], alternative: str) -> str:
    if pd.isna(row["t"]):
        return "as the scores were too few or did not vary"
    sides = "" if alternative == "two-sided" else " (one-sided)"
    return f"{apa.t_test(row)}{sides}, *d* = {apa.number(row['d'])}, BF₁₀ = {bayes_factor(row['log_bf10'])}"


def _correlation(r: float) -> str:
    return apa.number(r, zero=False)


FORMATS = {
    "n": ".0f",
    "df": ".0f",
    "log_bf10": bayes_factor,
    **dict.fromkeys(["r", "reliability"], _correlation),
    **dict.fromkeys(["p", "p_holm", "welch_p"], apa.p_alone),
}
