"""The report's table, sentences and figures on the distance from the grammar."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from seqknow.analysis.generation.baseline import with_guessing
from seqknow.analysis.generation.data_sets import guessers_avoid
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.show import where_clause
from seqknow.grammar import Grammar
from seqknow.hmm.align import can_align
from seqknow.hmm.model import HMM, from_grammar
from seqknow.material import Material
from seqknow.report import apa, diagrams, style
from seqknow.report.heat_maps import draw_next_symbols
from seqknow.report.labels import Labels
from seqknow.report.markup import text
from seqknow.report.panels import MOST_ROWS, labelled_rows, panel_grid, panel_title, spread
from seqknow.report.phrases import names, plural, semicolons


def data_sets_in_words(generation: Mapping[str, Any], has_rt_trials: bool, labels: Labels) -> str:
    """Which trials the analyses of generation use, and how they are pooled."""
    where = where_clause(generation["where"], labels)
    factors = names(map(labels.column, generation["by"]))
    if len(generation["by"]) > 1:
        sets = f"a data set for each combination of {factors}"
    elif generation["by"]:
        sets = f"a data set for each {factors}"
    else:
        sets = "a single data set"
    sentences = [
        f"These analyses use the generation trials that the exclusions kept{where}.",
        f"They pool participants into {sets}.",
        "A missing or excluded response ends a run.",
    ]
    if generation["cue"] and has_rt_trials:
        sentences.append("A stimulus that was shown just before a run is its cue: context, which is not scored.")
    return " ".join(sentences)


def guessing_in_words(settings: Mapping[str, Any]) -> str:
    generation = GenerationSettings(**settings["generation"])
    if generation.allows_for_habits(settings["conditions"]["confounds"]):
        return (
            "Guessing here means choosing by habit alone. Each participant has a guesser who uses each key, repeats a "
            "symbol and makes a reversal (A-B-A) as readily as they did. So a preference that someone learned for a "
            "key, or for or against reversals, counts as habit. Other habits, such as counting upwards, are not "
            "allowed for."
        )
    avoided = guessers_avoid(Material(**settings["material"]), generation) if settings["material"] else []
    without = f", without {' or '.join(avoided)}" if avoided else ""
    return (
        f"Guessing here means choosing among the symbols with equal odds{without}. People have habits of their own "
        "when they make up a sequence, so a departure from guessing need not have been learned."
    )


def search_in_words(generation: Mapping[str, Any], distances: pd.DataFrame) -> str:
    """How each model was found. A quick search of little data takes every start to its end, too."""
    starts = plural(generation["starts"], "start")
    if (distances["finished_starts"] == generation["starts"]).all():
        criterion = "the adjusted BIC" if generation["select"] == "bic" else "likelihood"
        return f"Each model is the best of {starts} by {criterion}."
    return (
        f"Each model is the likeliest that a quick search found. It raced up to {starts}, and took the "
        f"{distances['finished_starts'].min()} leaders to their end. Where several models fit almost equally well, "
        "another search or another seed may give a somewhat different distance."
    )


def pooling_in_words(material: Material) -> str:
    """What the grammar of a data set is, where people had different materials. It is empty where they had one."""
    sentences = []
    if material.exceptions:
        sentences.append("Each data set was measured against its own material.")
    if material.has_inferred:
        sentences.append(
            "To pool people who each had their own sequence, their responses were first rewritten in terms of a common "
            "one, by exchanging the symbols. The figures show the symbols of that sequence."
        )
        if any(material.rule(number).second_order for number in range(len(material.exceptions) + 1)):
            sentences.append(
                "Where no exchange turns one second-order rule into another, each response became the one with the "
                "same role under the common rule: the one that was due, a repeat, a reversal or one of the others. "
                "The distance then shows how often people followed their rule, and not which parts of it they knew."
            )
    return " ".join(sentences)


def distance_table(distances: pd.DataFrame, intervals: pd.DataFrame, baseline: pd.DataFrame) -> pd.DataFrame:
    """Each distance with its interval, and with its fits to guessing. Either may be missing."""
    bounds = intervals.reindex(columns=["set", "low", "high", "shift"]).astype(float).set_index("set")
    about_the_search = ["converged", "finished_starts", "share_best"]
    table = distances[["set", "name", "people", "runs", "symbols", "distance", *about_the_search]]
    table = with_guessing(table, baseline).join(bounds, on="set")
    as_text = [apa.interval(row.low, row.high, 3) if pd.notna(row.low) else None for row in table.itertuples()]
    return table.assign(interval=as_text)


def distances_in_words(table: pd.DataFrame, against_guessing: pd.DataFrame) -> str:
    """`table` is that of `distance_table`."""
    sentences = [_range_in_words(table)]
    if table["guessing"].notna().any():
        sentences += _verdicts_in_words(table.set_index("set")["name"], against_guessing)
    starts_at_best = (table["share_best"] * table["finished_starts"]).round()
    lone = (starts_at_best == 1).sum()
    if lone:
        sentences.append(
            f"In {plural(lone, 'data set')} only one start reached the highest likelihood, so better fits may exist."
        )
    unsettled = table["name"][~table["converged"]]
    if len(unsettled):
        sentences.append(f"The selected fit had not converged in {semicolons(unsettled)}.")
    return " ".join(sentences)


def _range_in_words(table: pd.DataFrame) -> str:
    nearest = table.loc[table["distance"].idxmin()]
    furthest = table.loc[table["distance"].idxmax()]
    if len(table) == 1:
        return f"The distance was {apa.number(nearest['distance'], 3)} nats a symbol."
    return (
        f"Distances ranged from {apa.number(nearest['distance'], 3)} ({text(nearest['name'])}) to "
        f"{apa.number(furthest['distance'], 3)} ({text(furthest['name'])}) nats a symbol."
    )


def _verdicts_in_words(sets: pd.Series, against_guessing: pd.DataFrame) -> list[str]:
    """`sets` has the name of each data set, by its number."""
    if against_guessing.empty:
        return ["Without a bootstrap interval, a distance cannot be told from that of guessing."]
    verdicts = against_guessing.set_index("set")["verdict"].reindex(sets.index).fillna("no interval")
    openings = {
        "nearer": "Nearer to the grammar than guessing",
        "further": "Further from the grammar than guessing",
        "undecided": "Not shown to differ from guessing",
        "no interval": "Not judged, for want of an interval",
    }
    sentences = [
        "A data set counts as nearer or further than guessing only if its distance lies beyond all of its fits to "
        "guessing, and its interval lies clear of the 95% interval of their mean."
    ]
    for verdict, opening in openings.items():
        found = sets[verdicts == verdict]
        if len(found) == len(sets):
            sentences.append(f"{opening}: {'this data set' if len(sets) == 1 else 'every data set'}.")
        elif len(found):
            sentences.append(f"{opening}: {semicolons(found)}.")
    return sentences


def distance_figure(table: pd.DataFrame) -> Figure:
    table = table.loc[spread(table.index, MOST_ROWS)]
    figure, (ax,) = labelled_rows(list(table["name"]))
    y = np.arange(len(table))
    if table["guessing"].notna().any():
        ax.hlines(y, table["guessing_least"], table["guessing_most"], color="#D0D0D0", lw=7, label="Fits to guessing")
        ax.plot(table["guessing"], y, "|", color=style.GREY, markersize=7)
    ax.hlines(y, table["low"], table["high"], color=style.BLUE, linewidth=1)
    ax.plot(table["distance"], y, linestyle="none", label="Participants", **style.series(0))
    ax.set_xlim(left=0)
    ax.set_xlabel("Distance from the grammar (nats a symbol)")
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def hmm_figure(fitted: Mapping[str, tuple[Grammar, HMM]], labels: Labels) -> tuple[Figure, str]:
    """A panel for each model, and the sentences that say how to read them. If one needs a heat map, all get one."""
    models = {}
    for name, (grammar, model) in fitted.items():
        symbols = tuple(labels.level("stimulus", symbol) for symbol in grammar.symbols)
        models[name] = HMM(symbols, model.initial, model.transitions, model.emissions), from_grammar(grammar)
    # The states of a model that was too large to align have arbitrary numbers, by which no arrow is the grammar's.
    if all(
        can_align(reference) and diagrams.has_room_for_arrows(model, reference) for model, reference in models.values()
    ):
        draw: Callable[[Axes, HMM, HMM], None] = diagrams.draw_hmm
        figure, axes = panel_grid(len(models), 2, 3.3 if len(models) > 1 else 4)
        key = (
            "A state is named after the symbol that it emits. The grammar's own transitions are solid arrows, and "
            "others are dashed, or left out below .10."
        )
    else:
        draw = draw_next_symbols
        height = 0.85 + min(0.17 * len(symbols), 4)
        figure, grid = style.subplots(len(models), height=height * len(models), squeeze=False)
        axes = list(grid.flat)
        key = (
            "The models are too large for arrows, so each column gives a model's probability of each symbol after the "
            "symbols below it. The grammar's strong transitions, which it makes likelier than equal odds would, are "
            "outlined."
        )
    for ax, (name, (model, reference)) in zip(axes, models.items(), strict=True):
        draw(ax, model, reference)
        ax.set_title(panel_title(name))
    return figure, key
