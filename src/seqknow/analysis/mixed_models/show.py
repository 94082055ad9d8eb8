"""A mixed model's section of a page: the model, how its fit went, its tests, and its means."""

import json
from collections.abc import Hashable, Sequence
from typing import Any

import pandas as pd

from seqknow.analysis.anovas.show_contrasts import show_contrasts
from seqknow.analysis.factors import column_of
from seqknow.analysis.show import MEASURES, in_order, subset, title_of
from seqknow.report import apa
from seqknow.report.labels import capitalised
from seqknow.report.markup import text
from seqknow.report.page import Page
from seqknow.report.phrases import plural
from seqknow.report.tables import Heading
from seqknow.settings import ALPHA
from seqknow.stats.mixed.formula import INTERCEPT, Term, columns_of, parse_formula

MOST_SENTENCES = 7  # a larger model has sentences for its significant effects alone
MOST_MEANS = 24
MOST_NAMED_INTERACTIONS = 3


def corrected_test(row: pd.Series) -> dict[str, Any]:
    """That of a row of `mixed_tests`, as `apa.f_test` takes it."""
    return {"F": row["corrected_F"], "df1": row["df1"], "df2": row["corrected_df2"], "p": row["corrected_p"]}


class MixedModelSection:
    """What a page says and shows of the mixed model with this name."""

    def __init__(self, page: Page, name: str) -> None:
        self.page = page
        self.name = name
        self.labels = page.labels
        self.settings = page.settings["mixed_models"][name]
        self.title = text(title_of(name, page.settings["mixed_models"], self.labels))
        self.fit = self.rows("mixed_fits").iloc[0]
        self.formula = parse_formula(self.fit["formula"])
        self.covariates = json.loads(self.fit["covariates"])
        self.is_logistic = self.fit["method"] == "GEE"
        self.terms = [term for term in self.formula.fixed if term != INTERCEPT]  # in the order of the tests
        measure = self.settings["measure"]
        self.quantity = "RT" if measure == "mean_rt" else text(MEASURES.get(measure) or self.labels.column(measure))

    def rows(self, table: str) -> pd.DataFrame:
        rows = self.page.load(table)
        return rows[rows["analysis"] == self.name]

    def model_in_words(self) -> str:
        effects = self._terms_in_words(self.terms)
        if self.is_logistic:
            sentences = [
                f"A logistic regression by generalised estimating equations (GEE) related the {self.quantity} to "
                f"{effects}. Its standard errors come from how the participants differ, with the small-sample "
                "correction of {cite:t}`mancl2001`."
            ]
        else:
            sentences = [
                f"A linear mixed model, fitted by {self.fit['method']}, related {self._scale()} to {effects}.",
                self._random_effects_in_words(),
            ]
        if self.covariates:
            covariates = apa.listing(text(self.labels.column(name)) for name in self.covariates)
            place = "centred, so other effects are tested at its mean"
            if not self.settings["centre"]:
                place = "not centred, so other effects are tested where it is zero"
            sentences.append(f"Each numeric predictor ({covariates}) enters as a straight line and is {place}.")
        sentences.append(
            f"The model used {plural(self.fit['trials'], 'trial')} of {plural(self.fit['n'], 'participant')}, from "
            f"{subset(self.settings, self.page)}."
        )
        sentences += [text(self.labels.message(note)) for note in self.rows("mixed_notes")["note"]]
        return " ".join(sentences)

    def cautions_in_words(self) -> str:
        """What a reader must know of the fit before trusting its tests. It is empty if there is nothing."""
        sentences = []
        if not self.fit["converged"]:
            sentences.append("**The fit did not converge,** so its tests are not to be trusted.")
        if self.is_logistic:
            if self.rows("mixed_tests")["corrected_p"].isna().any():
                sentences.append(
                    "**Some terms have too many degrees of freedom for so few participants,** and are not tested. "
                    "Pool their levels to test them."
                )
            return " ".join(sentences)
        if self.fit["singular"]:
            sentences.append(
                "**The fit is singular:** some combination of the random effects was estimated not to vary between "
                "participants. That is common with few participants, and leaves the degrees of freedom approximate."
            )
        lacking = json.loads(self.fit["slopes_lacking"])
        if lacking:
            sentences.append(
                f"**The model has no random effect for {self._terms_in_words(lacking)}.** If participants differ in "
                "such an effect, the tests that involve it are significant too often."
            )
        return " ".join(sentences)

    def effects_in_words(self) -> str:
        sentences = []
        for term, (_, row) in zip(self.terms, self.rows("mixed_tests").iterrows(), strict=True):
            test = corrected_test(row)
            if len(self.terms) > MOST_SENTENCES and test["p"] >= ALPHA:
                continue
            words = text(self.labels.term(term))
            effect = f"effect of {words}" if len(term) == 1 else f"{words} interaction"
            evidence = "as there were too few participants for it" if pd.isna(test["p"]) else apa.f_test(test)
            sentences.append(f"The {effect} was {apa.significance(test['p'])}, {evidence}.")
        others = len(self.terms) - len(sentences)
        if others:
            sentences.append(f"None of the {'other ' if sentences else ''}{plural(others, 'effect')} was significant.")
        return " ".join(sentences)

    def show_tests(self) -> None:
        tests = self.rows("mixed_tests").assign(effect=[capitalised(self.labels.term(term)) for term in self.terms])
        note = "Type III tests, with Satterthwaite's degrees of freedom."
        if self.is_logistic:
            note = "Type III Wald tests, with the degrees of freedom of the participants."
        columns: dict[Hashable, Heading] = {"effect": "Effect", "df1": "*df*₁"}
        headings: dict[Hashable, str] = {"df2": "*df*₂", "F": "*F*", "p": "*p*"}
        if (tests["df1"] == 1).all():
            columns.update(headings)
        else:
            columns |= {name: ("Uncorrected", heading) for name, heading in headings.items()}
            columns |= {f"corrected_{name}": ("Corrected", heading) for name, heading in headings.items()}
            note += (
                " The corrected tests refer *F* to Hotelling's distribution, without which a term with several degrees "
                "of freedom is significant too often in a small sample. The text reports those."
            )
        formats = dict.fromkeys(["p", "corrected_p"], apa.p_alone)
        caption = self._caption("tests of the fixed effects")
        self._table(tests, "mixed_tests", caption, columns=columns, formats=formats, note=note)

    def show_slopes(self) -> None:
        """The coefficients that can be read by themselves: those of covariates, and of their products."""
        words = {":".join(term): self.labels.term(term) for term in self.terms if set(term) <= set(self.covariates)}
        fixed = self.rows("mixed_fixed")
        slopes = fixed[fixed["term"].isin(words)]
        if slopes.empty:
            return
        slopes = slopes.assign(effect=[capitalised(words[term]) for term in slopes["term"]])
        columns = {"effect": "Effect", "estimate": "*b*", "se": "*SE*", "t": "*t*", "df": "*df*", "p": "*p*"}
        formats = {"estimate": apa.three_digits, "se": apa.three_digits, "p": apa.p_alone}
        caption = self._caption(f"slopes, in {self._scale()}")
        self._table(slopes, "mixed_fixed", caption, columns=columns, formats=formats)

    def show_means(self) -> None:
        factors = [name for name in columns_of(self.terms) if name not in self.covariates]
        means = self.rows("mixed_means")
        if not factors or len(means) > MOST_MEANS:
            return
        means = in_order(means, factors, self.labels)
        columns = {}
        for factor in factors:
            column = column_of(factor)
            means = means.assign(**{column: [self.labels.level(factor, level) for level in means[column]]})
            columns[column] = text(self.labels.heading(factor))
        means["95% CI"] = [apa.interval(low, high) for low, high in zip(means["low"], means["high"], strict=True)]
        note = "The intervals include the differences between participants, so they do not serve to compare cells."
        if self.is_logistic:
            note = f"In percent. {note}"
        elif self.settings["log"]:
            note = f"These are geometric means. {note}"
        columns |= {"mean": "*M*", "95% CI": "95% CI"}
        self._table(means, "mixed_means", self._caption(f"estimated {self.quantity}"), columns=columns, note=note)

    def show_contrasts(self) -> None:
        def caption(subject: str) -> str:
            return self._caption(f"{subject}, in {self._scale()}")

        show_contrasts(self.page, self.rows("mixed_contrasts"), "mixed_contrasts", self.name, caption)

    def files_in_words(self) -> str:
        files = {"mixed_fits": "formula", "mixed_fixed": "coefficients", "mixed_means": "estimated means"}
        if not self.is_logistic:
            files["mixed_random"] = "random effects"
        links = [f"[{words}](../tables/{self.page.scope}_{table}.csv)" for table, words in files.items()]
        return f"CSV files hold the model's {apa.listing(links)}."

    def _scale(self) -> str:
        if self.is_logistic:
            return "log odds"
        return f"log {self.quantity}" if self.settings["log"] else self.quantity

    def _terms_in_words(self, terms: Sequence[Term]) -> str:
        """Interactions are only counted where there are many."""
        interactions = [term for term in terms if len(term) > 1]
        counted = interactions if len(interactions) > MOST_NAMED_INTERACTIONS else []
        words = [text(self.labels.term(term)) or "the intercept" for term in terms if term not in counted]
        if counted:
            columns = len(columns_of(counted))
            are_all = len(counted) == 2**columns - columns - 1 and columns == sum(len(term) == 1 for term in terms)
            words.append("all their interactions" if are_all else f"{len(counted)} interactions")
        return apa.listing(words)

    def _random_effects_in_words(self) -> str:
        sentences = []
        for terms, correlated in self.formula.random:
            sentence = f"It had random effects by participant for {self._terms_in_words(terms)}"
            if len(terms) > 1:
                sentence += ", all correlated" if correlated else ", with no correlations between these terms"
            sentences.append(f"{sentence}.")
        return " ".join(sentences)

    def _caption(self, subject: str) -> str:
        return f"{self.title}: {subject} (*N* = {self.fit['n']})."

    def _table(self, rows: pd.DataFrame, data: str, caption: str, **layout: Any) -> None:
        self.page.table(rows, f"{data}-{self.name}", caption, data=[data], **layout)
