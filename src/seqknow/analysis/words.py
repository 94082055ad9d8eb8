"""The report's sentences, as Markdown. Whatever a user named goes through `text`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from seqknow.analysis.factors import column_of
from seqknow.report import apa
from seqknow.report.markup import text
from seqknow.symbols import label

MEASURES = {"mean_rt": "mean RT", "median_rt": "median RT", "error_rate": "error rate", "accuracy": "accuracy"}
TRIALS = {"rt": "RT trials", "generation": "generation trials", "all": "trials"}


def plural(count: int, noun: str) -> str:
    return f"{apa.count(count)} {noun}{'s' * (int(count) != 1)}"


def percent(part: int, whole: int) -> str:
    """Never rounded to none or all of the whole."""
    share = part / max(whole, 1)
    return "under 0.1%" if 0 < share < 0.0005 else "over 99.9%" if 0.9995 <= share < 1 else apa.percent(share)


def names(items: Iterable[object], most: int = 20) -> str:
    typed = [text(label(item)) for item in items]
    return apa.listing([*typed[:most], f"{len(typed) - most} more"] if len(typed) > most + 1 else typed)


def code(typed: str) -> str:
    return f'<code class="literal">{text(typed)}</code>'


def with_code(message: str) -> str:
    """A message in which backticks mark settings."""
    parts = message.split("`") if message.count("`") % 2 == 0 else [message]
    return "".join(code(part) if place % 2 else text(f",{part},")[1:-1] for place, part in enumerate(parts))


def left_out(tables: Iterable[pd.DataFrame]) -> dict[str, str]:
    """What is left out and why, as plain text, with each reason once."""
    rows = pd.concat(tables).drop_duplicates()
    return {"; ".join(own["what"]): str(reason) for reason, own in rows.groupby("reason", sort=False)}


def set_names(table: pd.DataFrame, by: Sequence[str]) -> list[str]:
    """Each row's levels, as plain text. A number needs its factor's name."""

    def name(factor: str, level: object) -> str:
        return f"{factor} {label(level)}" if label(level).replace(".", "").isdigit() else label(level)

    rows = table[list(map(column_of, by))].to_numpy(object)
    return [", ".join(map(name, by, levels)) or "All" for levels in rows]


def sample(everyone: pd.Series, symbols: pd.DataFrame) -> str:
    trials = [plural(n, TRIALS[task][:-1]) for task in ("rt", "generation") if (n := everyone[f"{task}_trials"])]
    sessions = f" over {everyone['sessions']} sessions" if everyone["sessions"] > 1 else ""
    kinds = {"shown": "The stimuli were", "answered": "The responses were", "generated": "The generated symbols were"}
    found = {kind: list(own["symbol"]) for kind, own in symbols.groupby("kind", sort=False)}
    listed = [
        f"{kinds[kind]} {names(own)}." for kind, own in found.items() if kind == "shown" or own != found.get("shown")
    ]
    people, blocks = plural(everyone["people"], "participant"), plural(everyone["blocks"], "block")
    return " ".join([f"The data hold {apa.listing(trials)} from {people}, in {blocks}{sessions}.", *listed])


def rows_read(data: Mapping[str, Any] | None) -> str:
    """Rows that were never read are in no count of exclusions, so the reader is told."""
    tables = {"rows": data, "generation rows": data and data["generation"]}
    filters = [f"the {rows} where {code(table['where'])}" for rows, table in tables.items() if table and table["where"]]
    return f"Only {' and '.join(filters)} were read." if filters else ""


def obedience(stimuli: pd.DataFrame) -> str:
    total, unknown, impossible = stimuli[["trials", "unknown", "impossible"]].sum()
    if not unknown + impossible:
        return f"All {apa.count(total)} stimuli obey the grammar."
    faults = {"are none of its symbols": unknown, "cannot follow the stimuli before them": impossible}
    counts = [f"{apa.count(n)} ({percent(n, total)}) {fault}" for fault, n in faults.items() if n]
    places = stimuli["place"][stimuli["unknown"] + stimuli["impossible"] > 0]
    latest = stimuli["latest_impossible"].max()
    if not unknown and latest <= stimuli["longest_run"].max() / 3:
        where = f"They are all among the first {latest} trials of a run, as they would be if runs open in random order."
    elif len(places) < len(stimuli):
        where = f"They are all in {names(places)}, as they would be if the order there was random."
    else:
        where = "They occur in every block: check the material, and the order of the trials."
    return f"Not all stimuli obey the grammar: of {apa.count(total)}, {apa.listing(counts)}. {where}"


def exclusion_steps(exclusions: pd.DataFrame) -> pd.DataFrame:
    """The counts of each step, over all groups."""

    def joined(parts: pd.Series) -> str:
        return ", ".join(filter(None, parts))

    sums = dict.fromkeys(["removed", "of", "participants_removed", "untrimmed_cells"], "sum")
    steps = exclusions.groupby(["rule", "task", "description"], sort=False, as_index=False).agg(
        sums | {"participants": joined, "untrimmed": joined}
    )
    return steps.assign(percent=100 * steps["removed"] / steps["of"].clip(lower=1))


def exclusions(steps: pd.DataFrame, everyone: pd.Series) -> str:
    """A paragraph for a method section."""
    clauses: list[str] = []
    remarks = []
    for step in steps.itertuples():
        share = f"{percent(step.removed, step.of)} of the {TRIALS[step.task]}{' left' * bool(clauses)}"
        counts = f"{plural(step.removed, 'trial')}, {share}" if step.removed else "there were none"
        if step.participants_removed:
            counts = f"{plural(step.participants_removed, 'participant')}; {counts}"
        clauses.append(f"{text(step.description)} ({counts})")
        if step.untrimmed_cells:
            remarks.append(
                f"{plural(step.untrimmed_cells, 'cell')} with too few RTs to trim, or with no spread, stayed whole "
                f"({text(step.untrimmed)})."
            )
    if not steps["removed"].any():
        return " ".join(["No trial was excluded.", *remarks])
    order = ", in this order, " if len(clauses) > 1 else " "
    listed = "; ".join([*clauses[:-1], "and " * (len(clauses) > 1) + clauses[-1]])
    total = everyone["rt_trials"] + everyone["generation_trials"]
    left = total - steps["removed"].sum()
    kept, people = everyone["people_kept"], everyone["people"]
    some = f"{apa.count(kept)} of the " if kept < people else "all " * int(people > 2)
    return " ".join(
        [
            f"We excluded{order}{listed}.",
            *remarks,
            f"This left {apa.count(left)} of all {apa.count(total)} trials ({percent(left, total)}), from "
            f"{some}{plural(people, 'participant')}.",
        ]
    )


def measure(selection: Mapping[str, Any]) -> str:
    return MEASURES.get(selection["measure"]) or f"mean {text(selection['measure'])}"


def subset(selection: Mapping[str, Any]) -> str:
    """The trials that an analysis used."""
    kept = "the exclusions kept"
    if selection["before"]:
        kept = f"were left before the exclusion rule {code(selection['before'])}"
    elif selection["task"] == "rt" and selection["measure"] in ("error_rate", "accuracy", "correct"):
        kept += ", with errors and RT outliers put back"
    where = f", where {code(selection['where'])}" if selection["where"] else ""
    return f"the {TRIALS[selection['task']]} that {kept}{where}"


def dropped(ids: str) -> str:
    if not ids:
        return ""
    return f"Left out for an empty cell: participant{'s' * (', ' in ids)} {text(ids)}."


def _extreme(table: pd.DataFrame, sets: pd.Series, column: str, row: Any) -> str:
    return f"{apa.number(table[column][row], 3)} ({text(sets[row])})"


def distances(table: pd.DataFrame, starts: int) -> str:
    """`table` is that of `generation.distance_table`."""
    values, sets = table["distance"], table["name"]
    if len(table) == 1:
        said = f"The distance was {apa.number(values.iloc[0], 3)} nats a symbol."
    else:
        ends = (_extreme(table, sets, "distance", row) for row in (values.idxmin(), values.idxmax()))
        said = "Distances ranged from {} to {} nats a symbol.".format(*ends)
    if table["guessing"].notna().any():
        nearer = sets[values < table["guessing_least"]]
        which = {0: "none", len(table): "all"}.get(len(nearer), semicolons(nearer))
        said += f" The data sets that were nearer to the grammar than every fit to guessing: {which}."
        if len(further := sets[values > table["guessing_most"]]):
            said += f" Those that were further from it: {semicolons(further)}."
    if lone := (table["share_best"] * starts < 1.5).sum():
        said += (
            f" In {plural(lone, 'data set')} only one start reached the highest likelihood, so better fits may exist."
        )
    if len(unsettled := sets[~table["converged"]]):
        said += f" The selected fit had not converged in {semicolons(unsettled)}."
    return said


def semicolons(sets: Iterable[str]) -> str:
    """Names of data sets, which may hold commas."""
    own = list(sets)
    return "; ".join(map(text, own[:12])) + (f"; and {len(own) - 12} more" if len(own) > 12 else "")


def accuracy(table: pd.DataFrame) -> str:
    sentences = []
    for score, own in table.groupby("score", sort=False):
        tested = own[own["p"].notna()]
        above = tested["mean"] > tested["chance"]
        sides = {"above": tested[above & (tested["p"] < 0.05)], "below": tested[~above & (tested["p"] < 0.05)]}
        found = [f"significantly {side} chance in {len(rows)}" for side, rows in sides.items() if len(rows)]
        start = f"The share of {score} responses"
        if tested.empty:
            why = "set `generation_accuracy.chance`" if own["chance"].isna().all() else "it needs people who differ"
            sentences.append(f"{start} could not be tested against chance: {with_code(why)}.")
        else:
            verdict = f"was {apa.listing(found)} of" if found else "did not differ significantly from chance in"
            sentences.append(f"{start} {verdict} the {plural(len(tested), 'data set')} tested.")
    return " ".join(sentences)


def winners(best: pd.Series) -> str:
    """`best` holds the name of each data set's best model."""
    counts = [f"“{model}” in {plural(count, 'data set')}" for model, count in best.value_counts().items()]
    return f"The model with the lowest BIC was {apa.listing(counts)}."


def correlations(table: pd.DataFrame) -> str:
    tested = table[table["p_two_sided"].notna()]
    if tested.empty:
        return "The two correlations could not be compared: that takes four n-grams or more, with values that vary."
    signs = tested["t"][tested["p_two_sided"] < 0.05]
    sides = {"HMM's": (signs < 0).sum(), "generated share's": (signs > 0).sum()}
    found = [
        f"the {side} correlation was significantly more negative in {count}" for side, count in sides.items() if count
    ]
    return f"Of {plural(len(tested), 'comparison')}, {' and '.join(found) or 'none showed a significant difference'}."


def slopes(explained: pd.DataFrame) -> str:
    """Variance that is explained in the wrong direction is no support for a model."""
    wrong = explained["name"][(explained["slope"] > 0) & (explained["p"] < 0.05)]
    if wrong.empty:
        return ""
    return (
        f"People were significantly *slower* on the stimuli that these expected: {', '.join(wrong)}. That is the "
        "opposite of what the model predicts, so the variance that it explains is no support for it."
    )
