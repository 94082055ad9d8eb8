"""The map of learning and habits, in words and as a figure."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from seqknow.report import apa, style

# Each outcome as a clause.
FINDINGS = {
    "beats_chain": "HMMs beat a first-order Markov chain in every block",
    "transitions_better": "the HMMs' transitions predicted RT significantly better than generated frequencies did",
    "distance_falls": "the distance from the grammar fell significantly with training",
    "beats_guessers": "predictions were significantly more accurate than those of guessers with the same habits",
}
SHADES = LinearSegmentedColormap.from_list("share", [style.PALE, style.SKY])


def headline(summary: pd.DataFrame, outcome: str) -> str:
    """The `verdict` on one outcome, without its counts. It ends a sentence that begins with the outcome's name."""
    row = summary.set_index("outcome").loc[outcome]
    if row["appears_in"] == "untested":
        return "could not be tested with this design"
    if row["appears_in"] == "non-learners":
        habits = " but have strong habits in generation" if row["by_habit"] else ""
        return f"need not show knowledge: simulated people who learn nothing{habits} give that result too"
    if row["appears_in"] == "learners":
        habits = ", but it depends on habits too" if row["habits_help"] else ""
        return f"is a sign of learning in our simulations{habits}"
    return "may or may not be a sign of learning: our simulations do not settle that"


def verdict(summary: pd.DataFrame, outcome: str) -> str:
    """A sentence on the participants in whom one outcome appeared, and whether it is therefore a sign of learning."""
    row = summary.set_index("outcome").loc[outcome]
    if row["appears_in"] == "untested":
        return f"With this design we could not test whether {FINDINGS[outcome]}."

    finding = FINDINGS[outcome][0].upper() + FINDINGS[outcome][1:]
    if row["appears_in"] == "non-learners":
        habits = " but had strong enough habits in generation" if row["by_habit"] else ""
        return (
            f"{finding} even for simulated people who learned nothing{habits} (in {_at_most(row, 'non_learners')}), "
            "so that result does not show knowledge of the grammar."
        )
    if row["appears_in"] == "learners":
        seldom = f"rarely for those who learned nothing (in {_at_most(row, 'non_learners')})"
        if row["non_learners"] == 0:
            seldom = "never for those who learned nothing"
        habits = ", though one that depends on habits too" if row["habits_help"] else ""
        return (
            f"{finding} for simulated people who learned (in {_at_most(row, 'learners')}) but {seldom}, "
            f"so here that result is a sign of learning{habits}."
        )
    return (
        f"{finding} in {_at_most(row, 'learners')} of simulated people who learned, and in "
        f"{_at_most(row, 'non_learners')} of those who learned nothing, which does not settle what that result shows."
    )


def counted(summary: pd.DataFrame, outcome: str, kind: str) -> str:
    """One of the summary's counts, such as "3 of 15"."""
    row = summary.set_index("outcome").loc[outcome]
    return f"{row[kind]} of {row[f'{kind}_n']}"


def _at_most(row: Any, kind: str) -> str:
    if row[kind] == 0:
        return "no study"
    return f"up to {row[kind]} of {row[f'{kind}_n']} studies"


def why_transitions_lead(with_habits: pd.Series, without: pd.Series) -> str:
    """What habits do to the medians `r_trans` and `r_gen`. A better predictor has a more negative correlation."""
    transitions_lose = with_habits["r_trans"] - without["r_trans"]
    frequencies_lose = with_habits["r_gen"] - without["r_gen"]
    if not frequencies_lose > transitions_lose:
        return "So the calibrated habits do not favour the transitions over the frequencies."
    if transitions_lose > 0:
        return "So the calibrated habits favour the transitions only in that they spoil the frequencies more."
    if frequencies_lose > 0:
        return "So the calibrated habits favour the transitions: they spoil the frequencies, and not the transitions."
    return "So the calibrated habits improve both predictors, and the transitions more."


def labelled(cells: pd.DataFrame) -> pd.DataFrame:
    """A table of cells with the names of their row in the map, `people`, and of their column, `habits`."""
    people = [_people(*row) for row in zip(cells["learning"], cells["slow_reversals"], strict=True)]
    habits = [_habits(*row) for row in zip(cells["reversal_odds"], cells["fresh_odds"], strict=True)]
    return cells.assign(people=people, habits=habits)


def _people(learning: float, slow_reversals: bool) -> str:
    if learning == 0:
        return "No learning, slow to go back" if slow_reversals else "No learning"
    return "Calibrated learning" if learning == 1 else f"Learning at {learning:g} × the rate"


def _habits(reversal_odds: float, fresh_odds: float) -> str:
    if reversal_odds == 1 and fresh_odds == 1:
        return "No habits"
    return f"Back ×{reversal_odds:g}, fresh ×{fresh_odds:g}"


def draw_map(ax: Axes, shares: pd.DataFrame) -> None:
    """One outcome's `labelled` shares as a grid. Each cell has its count and interval, and the calibrated a frame."""
    rows = shares["people"].unique().tolist()
    columns = shares["habits"].unique().tolist()
    for cell in shares.to_dict("records"):
        x = columns.index(cell["habits"])
        y = rows.index(cell["people"])
        frame = style.INK if cell["calibrated"] else "none"
        ax.add_patch(Rectangle((x - 0.47, y - 0.45), 0.94, 0.9, fc=SHADES(cell["share"]), ec=frame, linewidth=1.5))
        weight = "bold" if cell["appears"] else "normal"
        ax.text(x, y - 0.02, f"{cell['hits']} of {cell['n']}", ha="center", va="bottom", fontweight=weight)
        if cell["n"]:
            interval = f"{apa.number(100 * cell['low'], 0)}–{apa.percent(cell['high'], 0)}"
            ax.text(x, y + 0.08, interval, ha="center", va="top", fontsize=7)
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    ax.set_xticks(range(len(columns)), map(in_two_lines, columns))
    ax.set_yticks(range(len(rows)), map(in_two_lines, rows))
    ax.tick_params(length=0, labelsize=7)
    ax.spines[:].set_visible(False)


def in_two_lines(label: str) -> str:
    """The name of a row or a column, for a narrow figure."""
    return label.replace(", ", "\n").replace(" at ", " at\n").replace("Calibrated ", "Calibrated\n")
