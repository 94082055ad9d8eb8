"""An ANOVA's section of the report: the design, the effects in APA style, and its tables."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import pandas as pd

from seqknow.analysis.factors import column_of
from seqknow.analysis.show import dropped, measure, subset
from seqknow.report import apa
from seqknow.report.markup import text
from seqknow.report.page import Page
from seqknow.report.phrases import names, plural

MOST_SENTENCES = 7  # a larger design has sentences for its significant effects alone
MOST_MEANS = 16


def show_anova(page: Page, name: str, tables: Mapping[str, pd.DataFrame]) -> None:
    settings = page.settings["anovas"][name]
    own = {key: table[table["analysis"] == name] for key, table in tables.items()}
    sample, factors = own["samples"].iloc[0], [*settings["between"], *settings["within"]]
    # A factor's own name may hold the colon that joins the factors of a term.
    terms = {":".join(parts): parts for size in range(1, len(factors) + 1) for parts in combinations(factors, size)}
    effects = {term: " × ".join(parts) for term, parts in terms.items()}
    title, n = text(settings["title"] or name), f"*N* = {sample['n']}"

    page.say(f"### {title}")
    page.say(f"{_design(settings, own['cell_means'], sample)} {dropped(sample['dropped'])}")
    page.say(_effects(own["univariate"], terms))

    def show(table: pd.DataFrame, kind: str, caption: str, data: str, note: str = "") -> None:
        caption = f"{title}: {caption} ({n})."
        page.table(table, f"{kind}-{name}", caption, data=[data], note=note, markdown_headings=True)

    univariate = own["univariate"]
    table = apa.anova_table(univariate, "gg", "generalised").assign(Effect=list(univariate["term"].map(effects)))
    corrected = " Where ε is given, *df*, *MSE* and *p* have the Greenhouse-Geisser correction." * ("ε" in table)
    show(table, "anova", "univariate tests", "univariate", f"Type III sums of squares.{corrected}")

    repeated = univariate["term"][univariate["gg_epsilon"].notna()]
    pillai = own["multivariate"].loc[lambda rows: (rows["test"] == "Pillai") & rows["term"].isin(repeated)]
    if len(estimated := pillai[pillai["F"].notna()]):
        table = apa.anova_table(estimated).assign(Effect=list(estimated["term"].map(effects)))
        note = "The tests of the other effects equal the univariate ones. The file has three more statistics."
        show(table, "manova", "multivariate tests, which do not assume sphericity", "multivariate", note)
    if len(impossible := pillai["term"][pillai["F"].isna()]):
        page.say(
            f"The multivariate test of {names(impossible.map(effects))} cannot be estimated: its error matrix "
            "is singular, as it must be when there are more levels than participants."
        )
    if len(means := own["cell_means"]) <= MOST_MEANS:
        columns: dict = {column_of(factor): text(factor) for factor in factors} | {"mean": "*M*", "sd": "*SD*"}
        caption = f"{title}: the participants' {measure(settings)} in each cell."
        page.table(means, f"means-{name}", caption, data=["cell_means"], columns=columns | {"n": "*n*"})
    else:
        file = f"{page.scope}_cell_means.csv"
        page.say(f"The {len(means)} cell means are in [{file}](../tables/{file}).")
    for number, contrast in enumerate(dict.fromkeys((c["factor"], c["by"]) for c in settings["contrasts"]), start=1):
        rows = _contrast_rows(own["contrasts"], *contrast)
        at = f" at each level of {text(contrast[1])}" if contrast[1] else ""
        if len(rows) <= MOST_SENTENCES:
            page.say(_contrasts(rows, *contrast))
        table = apa.contrast_table(rows.loc[:, "first":].drop(columns="level", errors="ignore"))
        if contrast[1]:
            table.insert(0, text(contrast[1]) + " " * (text(contrast[1]) in table), list(rows["level"]))
        note = "Holm's correction is over all the rows of this table."
        show(table, f"contrasts-{number}", f"contrasts of {text(contrast[0])}{at}", "contrasts", note)


def _design(settings: Mapping[str, Any], means: pd.DataFrame, sample: pd.Series) -> str:
    sides = [
        f"{apa.listing(f'{text(name)} ({means[column_of(name)].nunique()} levels)' for name in settings[side])} {side} "
        "participants"
        for side in ("between", "within")
        if settings[side]
    ]
    return (
        f"An ANOVA with type III sums of squares compared {measure(settings)} over {', and '.join(sides)} "
        f"(*N* = {sample['n']}). It used {subset(settings)}: {plural(sample['trials'], 'trial')}."
    )


def _effects(univariate: pd.DataFrame, terms: Mapping[str, tuple[str, ...]]) -> str:
    sentences, passed = [], 0
    for row in univariate.to_dict("records"):
        p = row["p"] if pd.isna(row["gg_epsilon"]) else row["gg_p"]
        if len(univariate) > MOST_SENTENCES and p >= 0.05:
            passed += 1
            continue
        parts = list(map(text, terms[row["term"]]))
        effect = f"{' × '.join(parts)} interaction" if parts[1:] else f"main effect of {parts[0]}"
        test = "as there was no error variance" if pd.isna(p) else apa.f_test(row, "gg", "generalised")
        sentences.append(f"The {effect} was {apa.significance(p)}, {test}.")
    if passed:
        sentences.append(f"None of the {'other ' * bool(sentences)}{plural(passed, 'effect')} was significant.")
    return " ".join(sentences)


def _contrast_rows(contrasts: pd.DataFrame, factor: str, by: str | None) -> pd.DataFrame:
    rows = contrasts[(contrasts["factor"] == factor) & (contrasts["by"] == by if by else contrasts["by"].isna())]
    return rows.drop_duplicates().reset_index(drop=True)


def _contrasts(rows: pd.DataFrame, factor: str, by: str | None) -> str:
    sentences = []
    for row in rows.to_dict("records"):
        at = f"At {text(by)} {text(row['level'])}, the" if by else "The"
        difference = f"{text(row['second'])} − {text(row['first'])} = {apa.number(row['difference'])}"
        test = apa.t_test(row | {"p": row["p_holm"]})
        holm = " (Holm)" * (len(rows) > 1)
        verdict = apa.significance(row["p_holm"])
        sentences.append(f"{at} difference in {text(factor)} ({difference}) was {verdict}, {test}{holm}.")
    return " ".join(sentences)
