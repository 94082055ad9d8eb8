"""The wording and the ANOVA tables of the page on Visser, Raijmakers & Molenaar (2007)."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any

import pandas as pd

from seqknow.papers.claims import claims_in
from seqknow.papers.folders import study_claims
from seqknow.papers.published import numbers, rounding
from seqknow.papers.verdicts import printed_significant
from seqknow.papers.visser2007.keyed_rows import Row, Rows, f_tests, rows_by
from seqknow.papers.visser2007.reported_tests import LEARNING_TERMS, PLATEAUS, RT_TESTS
from seqknow.papers.visser2007.settings import EXPERIMENTS
from seqknow.report import apa
from seqknow.report.anova_table import show_anova_table
from seqknow.report.markup import beside, text
from seqknow.report.page import Page
from seqknow.report.tables import Heading
from seqknow.settings import ALPHA

FACTORS = {
    "sequence": "grammaticality",
    "session": "practice",
    "group": "experiment",
    "mapping": "key map",
    "pair": "practice",
}
# The analyses for whose terms the paper prints one result together.
PRINTED_FOR_ALL_TERMS = {
    "combined": "rt.combined.experiment",
    "exp1_mapping": "rt.mapping",
    "exp2_mapping": "rt.mapping",
}
PLACES = {
    "exp1": "in Experiment 1",
    "exp2": "in Experiment 2",
    "combined": "in both experiments together",
    "session2": "within Session 2",
    "sessions23": "over Sessions 2 and 3",
    "sessions34": "over Sessions 3 and 4",
}
SIGNS = str.maketrans({"-": "−", "<": "&lt; ", ">": "&gt; "})


class Results:
    """One run's results, worded beside the paper's. A `key` is a published id without its `visser.`."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.published = _by_key(page.load("papers_published"))
        self.findings = _by_key(page.load("findings"))
        self.multivariate = f_tests(page.load("multivariate"))
        self.univariate = f_tests(page.load("univariate"))
        self.samples = rows_by(page.load("samples"), "analysis")
        self.audit = page.load("audit")

    def printed(self, key: str, column: str = "value") -> str:
        """At the paper's precision, in APA style."""
        without_zero = re.sub(r"\b0(?=\.)", "", self.published[key][column])
        with_commas = re.sub(r"(?<![.\d])\d{4,}", lambda whole: f"{int(whole[0]):,}", without_zero)
        return with_commas.translate(SIGNS)

    def marked(self, key: str, unit: str = "") -> str:
        """The printed value, with a dagger if this run's participants were tuned to it."""
        return self.printed(key) + unit + ("†" if self._was_tuned_to(key) else "")

    def printed_number(self, key: str) -> float:
        return numbers(self.published[key]["value"])[0]

    def value(self, key: str, digits: int = 0, unit: str = "") -> str:
        """A finding or its range, and then the printed one, unless it is an exact result that came out the same."""
        found = self.findings[key]
        ends = [found["value"]] if pd.isna(found["upper"]) else [found["value"], found["upper"]]
        ours = " to ".join(apa.number(end, digits, zero=digits < 2) for end in ends)
        if self.published[key]["basis"] == "exact":
            return self.unless_same(key, found["value"], ours + unit, unit)
        return beside(ours + unit, self.marked(key, unit))

    def unless_same(self, key: str, value: float, ours: str, unit: str = "") -> str:
        """`ours`, which is `value` in words, followed by the printed value only if the two differ."""
        is_same = abs(value - self.printed_number(key)) <= rounding(self.published[key]["value"])
        return ours if is_same else beside(ours, self.printed(key) + unit)

    def check(self, key: str, words: str = "") -> Row:
        """The audit's last check of this result that has these words."""
        checks = self.audit[self.audit["id"] == f"visser.{key}"]
        return checks[checks["check"].str.contains(words)].to_dict("records")[-1]

    def claim(self, key: str, simulated: bool = False) -> str:
        """A sentence to follow one of the paper's claims, with a link to the function that decides it.

        It names its source, lest a simulation pass for people.
        """
        words = {1: "holds", 0: "does not hold"}.get(self.findings[key]["holds"], "cannot be tested")
        source = "this simulation" if simulated or self.page.simulated else "these data"
        tuned = ", whose participants were tuned to it" if self._was_tuned_to(key) else ""
        return f"*The claim [{words}](source:{_function_behind(key)}) in {source}{tuned}.*"

    def significance(self, key: str) -> str:
        """Whether a test was significant, and whether the paper's was too, in words that follow "was"."""
        found = self.findings[key]
        words = apa.significance(found["p"])
        if pd.isna(found["p"]):
            return words
        is_significant = found["p"] < ALPHA
        if is_significant != printed_significant(self.published[key]["p"]):
            return f"{words}, unlike in the paper"
        is_reversed = found["holds"] == 0 or found["value"] * self.printed_number(key) < 0
        if is_significant and is_reversed:
            return f"{words}, but in the opposite direction to the paper's"
        return f"{words}, as in the paper"

    def f(self, analysis: str, term: str) -> str:
        """A multivariate test. The table that follows it on the page has the paper's."""
        return apa.f_test(self.multivariate[analysis, term])

    def univariate_f(self, analysis: str, term: str) -> str:
        key = _printed_tests()[analysis, term]
        printed = f"*F* = {self.marked(key)}, {self._printed_p(key)}"
        return beside(apa.f_test(self.univariate[analysis, term]), printed)

    def changed_tests(self, others: Rows, suffix: str = "") -> str:
        """The paper's tests of RT whose significance is not that in `others`, where an analysis has this `suffix`."""
        changed = []
        for analysis, term in RT_TESTS:
            p = self.multivariate[analysis, term]["p"]
            other_p = others[analysis + suffix, term]["p"]
            if pd.notna(p) and pd.notna(other_p) and (p < ALPHA) != (other_p < ALPHA):
                changed.append(f"{effect_name(term).lower()} {PLACES[analysis]}")
        if not changed:
            return "none of those tests"
        return f"{len(changed)} of those tests ({'; '.join(changed)})"

    def r(self, key: str) -> str:
        found = self.findings[key]
        ours = apa.r_test(found["value"], found["df1"] + 2, found["p"])
        return beside(ours, f"*r* = {self.marked(key)}, {self._printed_p(key)}")

    def difference(self, key: str) -> str:
        found = self.findings[key]
        ours = f"Δ*r* = {apa.number(found['value'], zero=False)}, {apa.p_value(found['p'])}"
        return beside(ours, f"{self.marked(key)}, {self._printed_p(key)}")

    def n(self, analysis: str) -> str:
        return f"*N* = {apa.count(self.samples[analysis]['n'])}"

    def significant_terms(self, analyses: Mapping[str, str], factor: str) -> str:
        """A sentence on which terms with `factor` are significant. `analyses` gives each the words that place it."""
        p_values = {}
        for analysis, term in self._terms(analyses, factor):
            p = self.multivariate[analysis, term]["p"]
            if pd.isna(p):
                p = self.univariate[analysis, term]["p"]
            if pd.notna(p):
                p_values[effect_name(term).lower() + analyses[analysis]] = p
        if not p_values:
            return "None of these terms could be tested."
        significant = [f"{name} ({apa.p_value(p)})" for name, p in p_values.items() if p < ALPHA]
        if significant:
            return f"Of the {len(p_values)} terms, these were significant: {apa.listing(significant)}."
        return f"None of the {len(p_values)} terms was significant (smallest {apa.p_value(min(p_values.values()))})."

    def anova_table(
        self, analyses: Mapping[str, str], name: str, caption: str, factor: str = "", note: str = ""
    ) -> None:
        """Show both forms of each test in `analyses`, which gives their titles. `factor` keeps only its terms."""
        tests = self._terms(analyses, factor)
        headings = []
        for analysis, title in analyses.items():
            lines = {0: title, 1: self.n(analysis)}  # on two rows, the heading leaves room for the tests
            headings += [lines.get(row, "") for row in range(len(self._terms([analysis], factor)))]

        keys = [_printed_tests().get(test, PRINTED_FOR_ALL_TERMS.get(test[0])) for test in tests]
        published: dict[Heading, list[str | None]] = {}
        for heading, column in {"*F*": "value", "*p*": "p"}.items():
            cells = [self._printed_cell(key, column) for key in keys]
            if any(cells):
                published["Published", heading] = cells

        columns = ["term", "F", "df1", "df2", "p", "partial_eta_sq"]
        forms = {
            "Multivariate": pd.DataFrame([self.multivariate[test] for test in tests], columns=columns),
            "Univariate": pd.DataFrame([self.univariate[test] for test in tests], columns=columns),
        }
        show_anova_table(
            self.page,
            forms,
            name,
            caption,
            data=["multivariate", "univariate", "samples"],
            effect_name=_short_effect_name,
            before={"Analysis": headings},
            after=published,
            note=note,
        )

    def _was_tuned_to(self, key: str) -> bool:
        return self.published[key]["basis"] == "calibrated" and self.page.settings["data"] is None

    def _printed_cell(self, key: str | None, column: str) -> str | None:
        """A published claim has a bound on p, and no F."""
        if key is None or self.published[key][column] == "claim":
            return None
        return self.printed(key, column)

    def _terms(self, analyses: Iterable[str], factor: str) -> list[tuple[str, str]]:
        """The analyses' terms, or those with `factor`, each with its analysis."""
        tests = []
        for analysis in analyses:
            tests += [(analysis, row["term"]) for row in self.univariate.values() if row["analysis"] == analysis]
        if factor:
            tests = [(analysis, term) for analysis, term in tests if factor in term.split(":")]
        return tests

    def _printed_p(self, key: str) -> str:
        p = self.printed(key, "p")
        if p == "ns":
            return "*ns*"
        is_bound = self.published[key]["p"].startswith(("<", ">"))
        return f"*p* {p}" if is_bound else f"*p* = {p}"


def _by_key(table: pd.DataFrame) -> Rows:
    return rows_by(table.assign(id=table["id"].str.removeprefix("visser.")), "id")


def _printed_tests() -> dict[tuple[str, str], str]:
    """The published result behind each ANOVA term that has one to itself."""
    keys = {("prediction", "pair"): "gen.practice"}
    for experiment in EXPERIMENTS:
        keys |= {(experiment, term): f"rt.{experiment}.{effect}" for effect, term in LEARNING_TERMS.items()}
    return keys | {(analysis, "block"): f"rt.{analysis}" for analysis in PLATEAUS}


def _function_behind(key: str) -> str:
    for claim in claims_in(study_claims("visser2007")):
        if any(fnmatchcase(f"visser.{key}", pattern) for pattern in claim.ids):
            return f"{claim.function.__module__}.{claim.function.__name__}"
    raise KeyError(f"No claim measures visser.{key}.")


def effect_name(term: str) -> str:
    return " × ".join(FACTORS.get(factor, factor) for factor in term.split(":")).capitalize()


def _short_effect_name(term: str) -> str:
    """With the full names of its interactions, a table would be wider than the page."""
    return effect_name(term.replace("sequence", "gram.") if ":" in term else term)


def p_cell(p: float) -> str:
    return apa.p_value(p).removeprefix("*p* ").removeprefix("= ")


def thousandths(value: float) -> str:
    """A probability, a distance or a correlation, as the paper prints them."""
    return apa.number(value, 3, zero=False)


def some(count: float) -> str:
    if pd.isna(count):
        return "an unknown number"
    return apa.count(count) if count else "none"


def learner(participants: Mapping[str, Any]) -> str:
    described = {
        "lag_buffer": f"a weighted sum over the last {participants['lags']} stimuli, learned by the delta rule",
        "srn": "a simple recurrent network",
        "aarn": "an auto-associative recurrent network",
        "none": "a learner that learns nothing",
    }
    return described.get(participants["learner"], f"the learner `{participants['learner']}`")


def dropped_participants(slow_blocks: pd.DataFrame, limit: float) -> str:
    """Sentences on each participant who is left out of the RT analyses, and on what the SD rule says across blocks."""
    sentences = []
    for person in slow_blocks[~slow_blocks["analysed"].fillna(False)].itertuples():
        verdict = "flags" if person.beyond else "does not flag"
        sentences.append(
            f"Participant {text(person.subject)} is left out. Their block {person.block} was "
            f"{apa.number(person.excess, 0)} ms slower than the grammatical blocks on either side. Its *z* among their "
            f"own block means is {apa.number(person.z)}, so the {limit:g} *SD* rule {verdict} it."
        )
    if not sentences:
        sentences.append("No participant is left out.")
    sentences.append(f"Over all participants that rule flags {some(slow_blocks['outlying'].sum())} of the blocks.")
    return " ".join(sentences)
