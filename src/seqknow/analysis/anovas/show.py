"""An ANOVA's section of the report: the design, the effects in APA style, and its tables."""

from itertools import combinations

import pandas as pd

from seqknow.analysis.anovas.show_contrasts import show_contrasts
from seqknow.analysis.factors import column_of
from seqknow.analysis.show import dropped, in_order, measure, subset, title_of
from seqknow.report import apa
from seqknow.report.anova_table import show_anova_table
from seqknow.report.labels import capitalised
from seqknow.report.markup import text
from seqknow.report.page import Page
from seqknow.report.phrases import names, plural
from seqknow.settings import ALPHA

MOST_SENTENCES = 7  # a larger design has sentences for its significant effects alone
MOST_MEANS = 24
MOST_NAMED_LEVELS = 4


class AnovaSection:
    """What the page says and shows of the ANOVA with this name."""

    def __init__(self, page: Page, name: str) -> None:
        self.page = page
        self.name = name
        self.settings = page.settings["anovas"][name]
        self.labels = page.labels
        self.title = text(title_of(name, page.settings["anovas"], self.labels))
        self.measure = text(measure(self.settings, self.labels))
        self.factors = [*self.settings["between"], *self.settings["within"]]
        self.sample = self.rows("samples").iloc[0]
        # A factor's own name may hold the colon that joins the factors of a term, so terms cannot just be split.
        self.factors_of: dict[str, tuple[str, ...]] = {}
        for size in range(1, len(self.factors) + 1):
            self.factors_of |= {":".join(parts): parts for parts in combinations(self.factors, size)}

    def rows(self, table: str) -> pd.DataFrame:
        rows = self.page.load(table)
        return rows[rows["analysis"] == self.name]

    def design_in_words(self) -> str:
        means = self.rows("cell_means")
        sides = []
        for side in ("between", "within"):
            factors = [self._factor_in_words(name, means[column_of(name)]) for name in self.settings[side]]
            if factors:
                sides.append(f"{apa.listing(factors)} {side} participants")
        used = f"{subset(self.settings, self.page)}: {plural(self.sample['trials'], 'trial')}"
        if self.notes():
            used = f"{apa.count(self.sample['trials'])} of {subset(self.settings, self.page)}"
        return (
            f"An ANOVA with type III sums of squares compared {self.measure} over {', and '.join(sides)} "
            f"(*N* = {self.sample['n']}). It used {used}. {dropped(self.sample['dropped'])}"
        )

    def notes(self) -> list[str]:
        return [text(self.labels.message(note)) for note in self.rows("anova_notes")["note"]]

    def effects_in_words(self) -> str:
        tests = self.rows("univariate").to_dict("records")
        sentences = []
        for test in tests:
            p = test["p"] if pd.isna(test["gg_epsilon"]) else test["gg_p"]
            if len(tests) > MOST_SENTENCES and p >= ALPHA:
                continue
            factors = self.factors_of[test["term"]]
            term = text(self.labels.term(factors))
            effect = f"main effect of {term}" if len(factors) == 1 else f"{term} interaction"
            evidence = "as there was no error variance" if pd.isna(p) else apa.f_test(test, "gg", "generalised")
            sentences.append(f"The {effect} was {apa.significance(p)}, {evidence}.")
        if not sentences:
            return f"None of the {plural(len(tests), 'effect')} was significant."
        if len(sentences) < len(tests):
            sentences.append(f"None of the other {plural(len(tests) - len(sentences), 'effect')} was significant.")
        return " ".join(sentences)

    def show_univariate(self) -> None:
        tests = self.rows("univariate")
        note = "Type III sums of squares."
        if tests["gg_epsilon"].notna().any():
            note += " Where ε is given, *df*, *MSE* and *p* have the Greenhouse-Geisser correction."
        show_anova_table(
            self.page,
            tests,
            f"anova-{self.name}",
            self._caption("univariate tests"),
            data=["univariate"],
            effect_name=self._effect_name,
            correction="gg",
            effect_size="generalised",
            note=note,
        )

    def show_multivariate(self) -> None:
        """Pillai's test of each effect whose univariate test assumes sphericity."""
        terms = self.rows("univariate").dropna(subset="gg_epsilon")["term"]
        tests = self.rows("multivariate")
        tests = tests[(tests["test"] == "Pillai") & tests["term"].isin(terms)]
        is_estimated = tests["F"].notna()
        if is_estimated.any():
            show_anova_table(
                self.page,
                tests[is_estimated],
                f"manova-{self.name}",
                self._caption("multivariate tests, which do not assume sphericity"),
                data=["multivariate"],
                effect_name=self._effect_name,
                note="The tests of the other effects equal the univariate ones. The CSV file has more statistics.",
            )
        if not is_estimated.all():
            effects = names(self.labels.term(self.factors_of[term]) for term in tests["term"][~is_estimated])
            self.page.say(
                f"The multivariate test of {effects} cannot be estimated: its error matrix is singular, as it must be "
                "when there are more levels than participants."
            )

    def show_means(self) -> None:
        means = self.rows("cell_means")
        if len(means) > MOST_MEANS:
            file = f"{self.page.scope}_cell_means.csv"
            self.page.say(f"The {len(means)} cell means are in [a CSV file](../tables/{file}).")
            return
        means = in_order(means, self.factors, self.labels)
        columns = {}
        for factor in self.factors:
            column = column_of(factor)
            means = means.assign(**{column: [self.labels.level(factor, level) for level in means[column]]})
            columns[column] = text(self.labels.heading(factor))
        columns |= {"mean": "*M*", "sd": "*SD*", "n": "*n*"}
        caption = f"{self.title}: the participants' {self.measure} in each cell."
        self.page.table(means, f"means-{self.name}", caption, data=["cell_means"], columns=columns)

    def show_contrasts(self) -> None:
        show_contrasts(self.page, self.rows("contrasts"), "contrasts", self.name, self._caption)

    def _caption(self, subject: str) -> str:
        return f"{self.title}: {subject} (*N* = {self.sample['n']})."

    def _effect_name(self, term: str) -> str:
        return capitalised(self.labels.term(self.factors_of[term]))

    def _factor_in_words(self, factor: str, levels: pd.Series) -> str:
        """A factor with its levels, or with their number where they are many or are only numbers."""
        words = [self.labels.level(factor, level) for level in self.labels.order(factor, levels)]
        are_named = len(words) <= MOST_NAMED_LEVELS and not all(word.isdigit() for word in words)
        about = names(words) if are_named else f"{len(words)} levels"
        return f"{text(self.labels.column(factor))} ({about})"
