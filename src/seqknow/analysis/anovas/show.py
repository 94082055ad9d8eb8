"""An ANOVA's section of the report: the design, the effects in APA style, and its tables."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import pandas as pd

from seqknow.analysis.factors import column_of
from seqknow.analysis.show import dropped, measure, subset
from seqknow.report import apa
from seqknow.report.anova_table import show_anova_table
from seqknow.report.markup import text
from seqknow.report.page import Page
from seqknow.report.phrases import names, plural, with_code
from seqknow.settings import ALPHA

MOST_SENTENCES = 7  # a larger design has sentences for its significant effects alone
MOST_MEANS = 16


class AnovaSection:
    """What the page says and shows of the ANOVA with this name."""

    def __init__(self, page: Page, name: str) -> None:
        self.page = page
        self.name = name
        self.settings = page.settings["anovas"][name]
        self.title = text(self.settings["title"] or name)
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
            factors = [f"{text(name)} ({means[column_of(name)].nunique()} levels)" for name in self.settings[side]]
            if factors:
                sides.append(f"{apa.listing(factors)} {side} participants")
        used = f"{subset(self.settings)}: {plural(self.sample['trials'], 'trial')}"
        if self.notes():
            used = f"{apa.count(self.sample['trials'])} of {subset(self.settings)}"
        return (
            f"An ANOVA with type III sums of squares compared {measure(self.settings)} over {', and '.join(sides)} "
            f"(*N* = {self.sample['n']}). It used {used}. {dropped(self.sample['dropped'])}"
        )

    def notes(self) -> list[str]:
        return [with_code(note) for note in self.rows("anova_notes")["note"]]

    def effects_in_words(self) -> str:
        tests = self.rows("univariate").to_dict("records")
        sentences = []
        for test in tests:
            p = test["p"] if pd.isna(test["gg_epsilon"]) else test["gg_p"]
            if len(tests) > MOST_SENTENCES and p >= ALPHA:
                continue
            factors = [text(name) for name in self.factors_of[test["term"]]]
            effect = f"main effect of {factors[0]}" if len(factors) == 1 else f"{' × '.join(factors)} interaction"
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
                note="The tests of the other effects equal the univariate ones. The file has three more statistics.",
            )
        if not is_estimated.all():
            effects = names(self._effect_name(term) for term in tests["term"][~is_estimated])
            self.page.say(
                f"The multivariate test of {effects} cannot be estimated: its error matrix is singular, as it must be "
                "when there are more levels than participants."
            )

    def show_means(self) -> None:
        means = self.rows("cell_means")
        if len(means) > MOST_MEANS:
            file = f"{self.page.scope}_cell_means.csv"
            self.page.say(f"The {len(means)} cell means are in [{file}](../tables/{file}).")
            return
        columns = {column_of(factor): text(factor) for factor in self.factors}
        columns |= {"mean": "*M*", "sd": "*SD*", "n": "*n*"}
        caption = f"{self.title}: the participants' {measure(self.settings)} in each cell."
        self.page.table(means, f"means-{self.name}", caption, data=["cell_means"], columns=columns)

    def show_contrasts(self) -> None:
        asked = dict.fromkeys((contrast["factor"], contrast["by"]) for contrast in self.settings["contrasts"])
        for number, (factor, by) in enumerate(asked, start=1):
            rows = self.rows("contrasts")
            has_by = rows["by"] == by if by else rows["by"].isna()
            rows = rows[(rows["factor"] == factor) & has_by].drop_duplicates()
            if len(rows) <= MOST_SENTENCES:
                self.page.say(" ".join(_contrast_in_words(row, len(rows) > 1) for row in rows.to_dict("records")))

            table = apa.contrast_table(rows.loc[:, "first":].drop(columns="level", errors="ignore"))
            subject = f"contrasts of {text(factor)}"
            if by:
                heading = f"{text(by)} " if text(by) in table else text(by)  # it must differ from the other headings
                table.insert(0, heading, list(rows["level"]))
                subject += f" at each level of {text(by)}"
            self.page.table(
                table,
                f"contrasts-{number}-{self.name}",
                self._caption(subject),
                data=["contrasts"],
                note="Holm's correction is over all the rows of this table.",
                markdown_headings=True,
            )

    def _caption(self, subject: str) -> str:
        return f"{self.title}: {subject} (*N* = {self.sample['n']})."

    def _effect_name(self, term: str) -> str:
        return " × ".join(self.factors_of[term])


def _contrast_in_words(row: Mapping[str, Any], is_corrected: bool) -> str:
    opening = "The" if pd.isna(row["by"]) else f"At {text(row['by'])} {text(row['level'])}, the"
    difference = f"{text(row['second'])} − {text(row['first'])} = {apa.number(row['difference'])}"
    test = apa.t_test({**row, "p": row["p_holm"]})
    if is_corrected:
        test += " (Holm)"
    return (
        f"{opening} difference in {text(row['factor'])} ({difference}) was {apa.significance(row['p_holm'])}, {test}."
    )
