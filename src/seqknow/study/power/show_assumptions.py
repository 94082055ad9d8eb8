"""What a power analysis rests on: its tests in words, and its people beside real ones."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from seqknow.report import apa
from seqknow.report.labels import Labels
from seqknow.report.markup import text
from seqknow.report.phrases import names, plural
from seqknow.study.power.outcomes import partial_eta_squared
from seqknow.study.power.real_sets import REAL_SETS
from seqknow.study.power.show import NAMES, Answer, amount, design_blocks

FACTORS = {
    "sequence": "RT in random blocks minus RT in grammatical ones",
    "tail": "RT to unlikely tails minus RT to likely ones",
    "triplet": "RT to low-frequency triplets minus RT to high-frequency ones",
    "regularity": "RT to irregular stimuli minus RT to regular ones",
}


def tests_in_words(answer: Answer, labels: Labels) -> str:
    """A Markdown list that says what each test is."""
    describers = {
        "learning": _learning,
        "growth": _growth,
        "group": _group,
        "instruction": _instruction,
        "other_measure": _other_measure,
        "distance": _distance,
        "correlation": _correlation,
    }
    return "\n".join(f"- **{NAMES[test]}.** {describers[test](answer, labels)}" for test in answer.tests)


def _levels(answer: Answer, test: str, labels: Labels) -> tuple[str, str]:
    """The level that is subtracted, and the one that it is subtracted from."""
    contrast = answer.settings["plan"]["contrasts"][test]
    levels = contrast["levels"]
    if len(answer.pilot):
        described = answer.people[(answer.people["source"] == "pilot") & (answer.people["test"] == test)]
        levels = described[["first", "second"]].iloc[0]
    first, second = (f"“{text(labels.level(contrast['within'][0], level))}”" for level in levels)
    return first, second


def _as_tested(contrast: Mapping[str, Any], labels: Labels) -> str:
    anova = "the report’s ANOVA" if contrast["anova"] else "a repeated-measures ANOVA"
    others = contrast["within"][1:]
    words = [f"It is tested as a main effect in {anova}"]
    if others:
        words.append(f"crossed with {names(map(labels.column, others))}")
    if contrast["last_blocks"]:
        words.append(f"in the last {contrast['last_blocks']} blocks")
    if contrast["near_random"]:
        words.append("in the random blocks and their neighbours")
    if contrast["where"]:
        words.append(f"where {text(labels.condition(contrast['where']))}")
    return ", ".join(words) + "."


def _learning(answer: Answer, labels: Labels) -> str:
    contrast = answer.settings["plan"]["contrasts"]["learning"]
    factor = contrast["within"][0]
    difference = FACTORS.get(factor, f"The difference in RT between the levels of {text(labels.column(factor))}")
    if len(answer.pilot):
        first, second = _levels(answer, "learning", labels)
        difference = f"RT where {text(labels.column(factor))} is {second}, minus RT where it is {first}"
    return (
        f"{difference}, from each person’s {contrast['measure'].removesuffix('_rt')}s. {_as_tested(contrast, labels)}"
    )


def _growth(answer: Answer, labels: Labels) -> str:
    plan = answer.settings["plan"]
    column = (
        answer.pilot.loc["growth", "over"] if "growth" in answer.pilot.index else plan["contrasts"]["growth"]["over"]
    )
    over = text(labels.column(column))
    test = "by the multivariate test" if plan["multivariate"] else "with the Greenhouse–Geisser correction"
    return (
        f"The interaction of that effect with {over}, {test}. Any change counts, and the size that we give is the last "
        f"{over}’s effect minus the first’s."
    )


def _group(answer: Answer, labels: Labels) -> str:
    plan = answer.settings["plan"]
    rate = f"{plan['comparison']['rate']:g}"
    group = text(labels.level("group", plan["comparison"]["group"] or ""))
    if "group" in answer.pilot.index:
        second = f"is matched to the pilot’s group “{group}”"
    elif len(answer.pilot) or answer.settings["effects_ms"]:
        second = f"is assumed to have {rate} times the first group’s effect"
    elif rate == "1":
        second = "has the same learning rate"
    else:
        second = f"is assumed to have {rate} times the first group’s learning rate"
    if not len(answer.pilot) and plan["comparison"]["group"] != plan["group"]:
        second += f", and has the trials of “{group}”"
    return f"The interaction of the learning effect with group. A second group of the same size {second}."


def _instruction(answer: Answer, labels: Labels) -> str:
    plan = answer.settings["plan"]
    contrast = plan["contrasts"]["instruction"]
    first, second = _levels(answer, "instruction", labels)
    counted = "regular" if contrast["measure"] == "regular_rate" else "correct"
    words = f"The percentage of {counted} responses in generation under {second}, minus that under {first}."
    words += f" {_as_tested(contrast, labels)}"
    if plan["orders"] > 1:
        words += " The order of the instructions is a factor between people."
    if plan["points"]:
        words += f" A difference of {plan['points']:g} points is assumed. Only its spread is the pilot’s."
    return words


def _other_measure(answer: Answer, labels: Labels) -> str:
    other = answer.settings["other_measure"]
    noise = (
        "has no noise" if other["reliability"] == 1 else f"has a reliability of {_correlation_of(other['reliability'])}"
    )
    return (
        f"Pearson’s *r* between the learning score and a measure that {noise}. Their true correlation is assumed to be "
        f"{_correlation_of(other['r'])}, and noise weakens it to the *r* that we give."
    )


def _distance(answer: Answer, labels: Labels) -> str:
    return (
        "We fitted an HMM to the group’s pooled generation runs in the first and in the last grammatical block, from "
        f"{answer.settings['starts']} starts each, and took the fall in its distance from the grammar. A study gives "
        "only one such fall, so we ranked it among those of the same design without learning or practice, one-sided. "
        "Every run is ranked among the same falls, whose own error the intervals leave out."
    )


def _correlation(answer: Answer, labels: Labels) -> str:
    return (
        f"Pearson’s *r* over the legal {answer.settings['plan']['ngram']}-grams of the last grammatical block, between "
        "mean RT and transition probability in that block’s HMM, with the report’s controls. Its degrees of freedom "
        "come from the number of *n*-grams, so its power can level off however many people there are."
    )


def _correlation_of(value: float) -> str:
    return apa.number(value, zero=False)


def match_table(answer: Answer) -> pd.DataFrame:
    """The pilot's people beside the simulated ones, at the pilot's own effect."""
    quantities = [
        ("learning", "mean_level", "Mean RT (ms)"),
        ("learning", "errors", "Errors (%)"),
        ("learning", "trial_sd", "Trial noise: SD of single RTs (ms)"),
        ("learning", "trials", "Trials of each person"),
        ("learning", "mean", "Learning effect (ms)"),
        ("learning", "sd", "Its SD over people, as observed (ms)"),
        ("learning", "true_sd", "Its true SD, net of trial noise (ms)"),
        ("learning", "reliability", "Reliability of the learning score"),
        ("instruction", "mean", "Inclusion against exclusion (points)"),
        ("instruction", "sd", "SD of that difference over people (points)"),
    ]
    intervals = {"mean": ["low", "high"], "true_sd": ["true_sd_low", "true_sd_high"]}
    intervals["reliability"] = ["reliability_low", "reliability_high"]
    rows = []
    for test, column, name in quantities:
        if test not in answer.pilot.index or pd.isna(answer.pilot.loc[test, column]):
            continue
        pilot = answer.pilot.loc[test]
        simulated = answer.simulated.loc[test, pilot["effect"]]
        digits = {"reliability": 2, "mean_level": 0, "trial_sd": 0, "trials": 0}.get(column, 1)
        has_zero = column != "reliability"
        observed = apa.number(pilot[column], digits, has_zero)
        if column in intervals:
            low, high = pilot[intervals[column]]
            observed += f" {apa.interval(low, high, digits, has_zero)}"
        is_assumed = column == "mean" and answer.is_assumed(test)
        matched = apa.number(simulated[column], digits, has_zero) + (" (assumed)" if is_assumed else "")
        rows.append((name, observed, matched))
    return pd.DataFrame(rows, columns=["Measure", "Pilot [95% CI]", "Simulation"])


def spread_table(answer: Answer) -> pd.DataFrame:
    """The simulated learners' effect and its spread, above those of the real samples."""
    rows = []
    for effect, people in answer.simulated.loc["learning"].iterrows():
        rows.append((f"Simulated: {answer.case_name(effect, False).lower()}", people["mean"], people["true_sd"]))
    rows += [(f"{sample.name}, *N* = {sample.people}", sample.effect_ms, sample.true_sd_ms) for sample in REAL_SETS]
    table = pd.DataFrame(rows, columns=["People", "Learning effect (ms)", "True SD (ms)"])
    return table.assign(**{"SD / effect": table["True SD (ms)"] / table["Learning effect (ms)"].abs()})


def published_table(answer: Answer, published: pd.DataFrame) -> pd.DataFrame:
    """Partial eta squared of each published test, beside that of the simulated runs that are most like the paper's."""
    rows = []
    for test, result_id in answer.settings["published"].items():
        result = published.set_index("id").loc[result_id]
        f, df1, df2 = result[["value", "df1", "df2"]].astype(float)
        cells = answer.power.query(
            "test == @test and blocks == @answer.blocks and effect == @answer.effect and not low_end"
        )
        cells = cells.dropna(subset="partial_eta_sq")
        if cells.empty:
            continue
        cell = cells.loc[(cells["size"] - (answer.settings["planned_size"] or 0)).abs().idxmin()]
        theirs = partial_eta_squared(f, df1, df2)
        ours, low, high = cell[["partial_eta_sq", "partial_eta_sq_low", "partial_eta_sq_high"]]
        rows.append(
            {
                "Test": NAMES[test],
                "Published test": f"*F*({df1:g}, {df2:g}) = {result['value']}",
                "Published effect size": _correlation_of(theirs),
                "Simulated [95% of runs]": f"{_correlation_of(ours)} {apa.interval(low, high, zero=False)}",
                "Ours is": _compared(theirs, ours, low, high),
            }
        )
    return pd.DataFrame(rows)


def published_in_words(table: pd.DataFrame) -> str:
    """The last column of `published_table`, as a sentence."""
    verdicts = [f"for “{test}” it is {verdict}" for test, verdict in zip(table["Test"], table["Ours is"], strict=True)]
    return f"[](#published) sets the simulator’s effect size beside the published one: {'; '.join(verdicts)}."


def _compared(published: float, ours: float, low: float, high: float) -> str:
    direction = "larger" if ours > published else "smaller"
    if low <= published <= high:
        return f"{direction}, but within chance"
    return f"**{direction}**, so our power is too {'high' if ours > published else 'low'}"


def practice_bias(answer: Answer) -> str:
    """A warning, where every random block ends a session and so gets more practice than the blocks before it."""
    design = answer.settings["design"]
    random = design["random_blocks"] if design else []
    come_last = all(block % design["blocks_per_session"] == 0 or block + 1 in random for block in random)
    if not (random and come_last and answer.settings["plan"]["contrasts"]["learning"]["within"][0] == "sequence"):
        return ""
    warning = "The random blocks come last in a session, so general practice works against the learning effect."
    if not len(answer.pilot):
        null = answer.people.query("effect == 0 and practice and blocks == @answer.blocks")
        warning += f" Without learning, the mean effect was {amount(null['mean'].item())} ms."
    return f"{warning} More people do not shrink such a bias. Grammatical blocks on both sides remove most of it."


def training_in_words(answer: Answer) -> str:
    """The length that the page leads with, as the start of a sentence."""
    design = answer.settings["design"]
    if not design:
        return f"With the pilot’s own task of {plural(answer.blocks, 'block')}"
    words = f"With {answer.blocks} blocks of {apa.count(design['trials'])} RT trials"
    if answer.blocks != design_blocks(design):
        words += f" (the study itself has {design_blocks(design)})"
    return words
