"""The wording and the tables of the page on Visser, Raijmakers & Molenaar (2007)."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from seqknow.papers.published import numbers
from seqknow.papers.visser2007.keyed_rows import f_tests, rows_by
from seqknow.papers.visser2007.reported_tests import LEARNING_TERMS, PLATEAUS
from seqknow.papers.visser2007.settings import EXPERIMENTS
from seqknow.report import apa
from seqknow.report.markup import beside, text
from seqknow.report.page import Page

FACTORS = {
    "sequence": "grammaticality",
    "session": "practice",
    "group": "experiment",
    "mapping": "key map",
    "pair": "practice",
}
# The published result behind each ANOVA term.
PRINTED_TESTS = {
    **{(key, term): f"rt.{key}.{name}" for key in EXPERIMENTS for name, term in LEARNING_TERMS.items()},
    **{(name, "block"): f"rt.{name}" for name in PLATEAUS},
    ("prediction", "pair"): "gen.practice",
}
PRINTED_FACTORS = {"combined": "rt.combined.experiment", "exp1_mapping": "rt.mapping", "exp2_mapping": "rt.mapping"}


class Results:
    """One run's results, worded beside the paper's. A `key` is a published id without its `visser.`."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.published, self.findings = (
            rows_by(table.assign(id=table["id"].str.removeprefix("visser.")), "id")
            for table in map(page.load, ("papers_published", "findings"))
        )
        self.multivariate, self.univariate = (f_tests(page.load(name)) for name in ("multivariate", "univariate"))
        self.samples = rows_by(page.load("samples"), "analysis")

    def printed(self, key: str, column: str = "value") -> str:
        """At the paper's precision, in APA style."""
        value = re.sub(r"\b0(?=\.)", "", self.published[key][column])
        return re.sub(r"(?<![.\d])\d{4,}", lambda whole: f"{int(whole[0]):,}", value).translate(_SIGNS)

    def point(self, key: str) -> float:
        return numbers(self.published[key]["value"])[0]

    def value(self, key: str, digits: int = 0, unit: str = "") -> str:
        """A finding, or its range, and the printed one."""
        found = self.findings[key]
        ends = [found["value"]] if pd.isna(found["upper"]) else [found["value"], found["upper"]]
        ours = " to ".join(apa.number(end, digits, zero=digits < 2) for end in ends)
        return beside(ours + unit, self.printed(key) + unit)

    def claim(self, key: str, simulated: bool = False) -> str:
        """A sentence to follow one of the paper's claims. It names its source, lest a simulation pass for people."""
        words = {1: "holds", 0: "does not hold"}.get(self.findings[key]["holds"], "cannot be tested")
        source = "this simulation" if simulated or self.page.simulated else "these data"
        return f"*That {words} in {source}.*"

    def significance(self, key: str) -> str:
        return apa.significance(self.findings[key]["p"])

    def f(self, analysis: str, term: str, univariate: bool = False) -> str:
        ours = apa.f_test((self.univariate if univariate else self.multivariate)[analysis, term])
        key = PRINTED_TESTS[analysis, term]
        row = self.published[key]
        parts = [f"*F*({row['df1']}, {row['df2']}) = {self.printed(key)}", self._p(key)]
        if row["effect_size"]:
            parts.append(f"{apa.EFFECT_SIZES['partial']} = {self.printed(key, 'effect_size')}")
        return beside(ours, ", ".join(parts))

    def r(self, key: str) -> str:
        found = self.findings[key]
        ours = apa.r_test(found["value"], found["df1"] + 2, found["p"])
        return beside(ours, f"*r* = {self.printed(key)}, {self._p(key)}")

    def difference(self, key: str) -> str:
        found = self.findings[key]
        ours = f"Δ*r* = {apa.number(found['value'], zero=False)}, {apa.p_value(found['p'])}"
        return beside(ours, f"{self.printed(key)}, {self._p(key)}")

    def n(self, analysis: str) -> str:
        return f"*N* = {apa.count(self.samples[analysis]['n'])}"

    def significant_terms(self, analyses: Mapping[str, str], factor: str) -> str:
        """A sentence on which terms with `factor` are significant. `analyses` gives each the words that place it."""
        p = {
            f"{effect_name(term).lower()}{analyses[analysis]}": self._p_of(analysis, term)
            for analysis, term in self._terms(analyses, factor)
        }
        known = {name: value for name, value in p.items() if not pd.isna(value)}
        if not known:
            return "None of these terms could be tested."
        found = [f"{name} ({apa.p_value(value)})" for name, value in known.items() if value < 0.05]
        if found:
            return f"Of the {len(known)} terms, these were significant: {apa.listing(found)}."
        return f"None of the {len(known)} terms was significant (smallest {apa.p_value(min(known.values()))})."

    def anova_table(
        self, analyses: Mapping[str, str], name: str, caption: str, factor: str = "", note: str = ""
    ) -> None:
        """Show both forms of each test in `analyses`, which gives their titles. `factor` keeps only its terms."""
        table, last = [], None
        for analysis, term in self._terms(analyses, factor):
            row: dict[str, Any] = {"analysis": f"{analyses[analysis]}, {self.n(analysis)}" if analysis != last else ""}
            last = analysis
            for form, test in ("m", self.multivariate[analysis, term]), ("u", self.univariate[analysis, term]):
                df = None if pd.isna(test["F"]) else f"{test['df1']:g},\N{NO-BREAK SPACE}{test['df2']:g}"
                row |= {f"{form}_df": df, **{f"{form}_{field}": value for field, value in test.items()}}
            key = PRINTED_TESTS.get((analysis, term), PRINTED_FACTORS.get(analysis))
            printed = {"F": self.printed(key), "p": self.printed(key, "p")} if key else {}
            table.append(row | {"effect": effect_name(term)} | {k: v for k, v in printed.items() if v != "claim"})
        columns: dict[Any, Any] = {"analysis": "Analysis", "effect": "Effect"}
        for form, spanner in ("m", "Multivariate"), ("u", "Univariate"):
            columns |= {f"{form}_{field}": (spanner, f"*{field}*") for field in ("df", "F", "p")}
        if any("p" in row for row in table):
            columns |= {field: ("Published", f"*{field}*") for field in ("F", "p")}
        self.page.table(
            pd.DataFrame(table, columns=list(columns)),
            name,
            caption,
            data=["multivariate", "univariate", "samples"],
            columns=columns,
            formats={"m_F": ",.2f", "u_F": ",.2f", "m_p": p_cell, "u_p": p_cell},
            markdown=[field for field in ("analysis", "F", "p") if field in columns],
            note=note,
        )

    def _terms(self, analyses: Iterable[str], factor: str) -> list[tuple[str, str]]:
        known = [test for test, row in self.univariate.items() if isinstance(row["term"], str)]
        return [test for name in analyses for test in known if test[0] == name and factor in ("", *test[1].split(":"))]

    def _p_of(self, analysis: str, term: str) -> float:
        p = self.multivariate[analysis, term]["p"]
        return self.univariate[analysis, term]["p"] if pd.isna(p) else p

    def _p(self, key: str) -> str:
        p = self.printed(key, "p")
        return "*ns*" if p == "ns" else f"*p* {p}" if p.startswith("&") else f"*p* = {p}"


_SIGNS = str.maketrans({"-": "−", "<": "&lt; ", ">": "&gt; "})


def effect_name(term: str) -> str:
    return " × ".join(FACTORS.get(factor, factor) for factor in term.split(":")).capitalize()


def p_cell(p: float) -> str:
    return apa.p_value(p).removeprefix("*p* ").removeprefix("= ")


def share(value: float) -> str:
    """A probability, a distance or a correlation, as the paper prints them."""
    return apa.number(value, 3, zero=False)


def some(count: float) -> str:
    return "an unknown number" if pd.isna(count) else "none" if count == 0 else apa.count(count)


def learner(participants: Mapping[str, Any]) -> str:
    return {
        "lag_buffer": f"a weighted sum over the last {participants['lags']} stimuli, learned by the delta rule",
        "srn": "a simple recurrent network",
        "aarn": "an auto-associative recurrent network",
        "none": "a learner that learns nothing",
    }.get(participants["learner"], f"the learner `{participants['learner']}`")


def dropped_participants(slow_blocks: pd.DataFrame, limit: float) -> str:
    """Sentences on each participant who is left out of the RT analyses, and on what the SD rule says across blocks."""
    sentences = [
        f"Participant {text(row.subject)} is left out. Their block {row.block} was {apa.number(row.excess, 0)} ms "
        f"slower than the grammatical blocks on either side. Its *z* among their own block means is "
        f"{apa.number(row.z)}, so the {limit:g} *SD* rule {'flags' if row.beyond else 'does not flag'} it."
        for row in slow_blocks[~slow_blocks["analysed"].fillna(False)].itertuples()
    ] or ["No participant is left out."]
    return " ".join(
        [*sentences, f"Over all participants that rule flags {some(slow_blocks['outlying'].sum())} of the blocks."]
    )
