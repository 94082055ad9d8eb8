"""Hold each sentence of the 1997 pages that states an outcome to the data of the figure or table beside it.

The outcomes are worked out again here, from the CSV files that those exhibits link to. Any build will do.
"""

from pathlib import Path

import pandas as pd
from bs4 import BeautifulSoup
from scipy import stats

from seqknow.report.apa import listing

GROUPS = ["Flat", "Incremental"]


class BuiltPage:
    def __init__(self, site, name):
        self.site = Path(site)
        self.html = BeautifulSoup((self.site / f"{name}.html").read_text("utf-8"), "html.parser")
        self.prose = " ".join(" ".join(paragraph.text for paragraph in self.html.select("article p")).split())

    def data(self, exhibit, table):
        return pd.read_csv(self.site / self.html.select_one(f'figure#{exhibit} a[href$="{table}.csv"]')["href"])

    def rows(self, exhibit):
        return [row.select("td") for row in self.html.select(f"figure#{exhibit} tbody tr")]

    def says(self, words):
        assert words in self.prose, words


def with_learning(scores, criterion):
    threshold = scores["half_width"].where(scores["measure"] == "averaged", criterion)
    return scores.assign(learned=scores["advantage"] > threshold)


def holds(outcome):
    return "holds" if outcome else "does not hold"


def in_conditions(groups):
    return {0: "in neither condition", 2: "in both conditions"}.get(len(groups)) or f"in the {groups[0]} condition only"


def at_lengths(lengths):
    return f"at length {lengths[0]}" if len(lengths) == 1 else f"at lengths {listing(lengths)}"


def check_networks(page, criterion):
    """Returns whether the SRN learned in the Flat condition."""
    scores = with_learning(page.data("scores", "network_scores"), criterion)
    cells = scores.set_index(["measure", "architecture", "group", "embedding_length"]).sort_index()

    def lengths(measure, architecture, group):
        return [length for length in (1, 2, 3) if cells.learned[measure, architecture, group, length]]

    def learning(measure, group):
        learned = lengths(measure, "srn", group)
        return f"learned {at_lengths(learned)}" if learned else "did not learn at any length"

    def conditions(measure, architecture):
        return [group for group in GROUPS if 1 in lengths(measure, architecture, group)]

    for network, group, *values in page.rows("scores"):
        for measure, shown in [("averaged", values[:3]), ("probe", values[3:])]:
            bold = [length for length, cell in enumerate(shown, 1) if cell.strong]
            assert bold == lengths(measure, network.text.lower(), group.text)
    page.says(f"our SRN learned {in_conditions(conditions('averaged', 'srn'))}, and our AARN")
    page.says(f"By the paper’s measure the AARN learned {in_conditions(conditions('averaged', 'aarn'))}")
    page.says(f"By the paper’s measure the SRN {learning('averaged', 'Flat')}")
    page.says(f"By the frozen probe it {learning('probe', 'Flat')}")
    page.says(f"By its measure our SRN {learning('averaged', 'Incremental')}")
    flat = cells.loc["averaged", "srn", "Flat", 1]
    assert ("we could not reproduce that" in page.prose) == (flat.advantage < -flat.half_width)

    for column, measure in enumerate(["averaged", "probe"], 1):
        before, after = (cells.loc[measure, "srn", group, 1] for group in GROUPS)
        t = (after.advantage - before.advantage) / (before.se**2 + after.se**2) ** 0.5
        outcomes = [
            not lengths(measure, "srn", "Flat"),
            1 in lengths(measure, "srn", "Incremental"),
            t > stats.t.ppf(0.975, min(before.n, after.n) - 1),
            conditions(measure, "aarn") == GROUPS,
        ]
        assert [row[column].text for row in page.rows("network-claims")] == list(map(holds, outcomes))
    return bool(lengths("averaged", "srn", "Flat"))


def check_people(page, srn_learned_flat):
    dots = page.data("fig5", "participant_advantages").query("embedding_length == 1").groupby("group")["advantage"]
    p = dots.apply(lambda advantages: stats.ttest_1samp(advantages, 0, alternative="greater").pvalue)
    page.says(f"the figure’s interval lies above zero {in_conditions(list(p.index[p < 0.025]))}")
    page.says(f"By that rule the claim {holds((p < 0.05).all())} in this run")
    page.says(f"So here the conclusion {holds(p['Flat'] < 0.05 and not srn_learned_flat)}")

    terms = page.data("terms", "univariate").set_index("term")["p"] < 0.05
    assert ("differed significantly in their overall advantage" in page.prose) == terms["group:tail"]
    differ = terms["group:tail"] or terms["group:embedding_length:tail"]
    assert ("The two conditions did not differ significantly" in page.prose) == (not differ)

    contrasts = page.data("contrasts", "contrasts")
    faster = list(contrasts.query("p < 0.05 and difference > 0")["level"])
    page.says(f"significantly faster {at_lengths(faster) if faster else 'at no length'}")

    curves = page.data("fig4", "advantages")
    final = curves[curves["session"] >= curves["session"].max() - 1]
    heights = final.eval("z - z_none").groupby([final["source"], final["group"], final["embedding_length"]]).mean()
    page.says(f"{(heights['aarn'] < heights['participants']).sum()} of the AARN’s 6 curves lie lower")
    page.says(f"by them the claim {holds(heights['aarn'].mean() < heights['participants'].mean())}")


def check_regimen(page, criterion):
    grid = with_learning(page.data("scatter", "regimen_grid"), criterion).query("embedding_length == 1")
    settings = ["initial_weights", "rate", "momentum", "fast_rate", "loss"]
    learned = grid.pivot(index=["measure", *settings], columns=["architecture", "group"], values="learned")
    pattern = ~learned["srn", "Flat"] & learned["srn", "Incremental"] & learned["aarn"].all(axis=1)
    by_paper = pattern["averaged"]
    page.says(f"appears at {by_paper.sum()} of {len(by_paper)}, and by our frozen probe at {pattern['probe'].sum()}.")
    page.says(f"by both measures at {(by_paper & pattern['probe']).sum()}.")

    variants = with_learning(page.data("orders", "regimen_variants"), criterion)
    is_reversed = "variant == 'reversed' and architecture == 'srn' and embedding_length == 1 and measure != 'plain'"
    in_reverse = variants.query(is_reversed).set_index("measure")["learned"]
    assert [bool(cell.strong) for cell in page.rows("orders")[-1][1:]] == list(in_reverse[["averaged", "probe"]])
    assert ("came late, it learned by both measures" in page.prose) == in_reverse.all()
    assert in_reverse.all() or "not a small start" not in page.prose


def check_embeddings(page, criterion):
    scores = with_learning(page.data("scores", "embedding_scores"), criterion)
    srn = scores.query("architecture == 'srn' and measure == 'probe' and embedding_length == 1")
    learned = srn.set_index("embedding")["learned"]
    assert ("Under our settings, yes" in page.prose) == (learned["asymmetrical"] and not learned["symmetrical"])
    assert ("Under our settings, no." in page.prose) == learned["symmetrical"]


def check_sentences(site, criterion=1):
    paper = BuiltPage(site, "cleeremans1997")
    check_people(paper, check_networks(paper, criterion))
    check_regimen(BuiltPage(site, "robustness_regimen"), criterion)
    check_embeddings(BuiltPage(site, "robustness_embeddings"), criterion)
