"""The stage that labels each trial's conditions and flags the trials to leave out."""

import numpy as np
import pandas as pd

from seqknow.analysis import exclusions, trial_labels
from seqknow.analysis.exclusion_rules import Rule
from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, located
from seqknow.material import Material
from seqknow.study.settings import Conditions
from seqknow.symbols import encode, label
from seqknow.tables import Tables
from seqknow.trials.expressions import evaluate
from seqknow.trials.schema import blocks_restart, is_generation, no_such_column, positions, run_starts


def prepare(
    trials: pd.DataFrame, material: Material | None, design: Design | None, conditions: Conditions, exclude: list[Rule]
) -> Tables:
    """Conditions come first, so that a lag never passes over an excluded trial."""
    result = exclusions.exclude(label_trials(trials, material, design, conditions), exclude)
    return {"flagged": result.trials, "exclusions": result.counts}


def label_trials(
    trials: pd.DataFrame, material: Material | None, design: Design | None, conditions: Conditions
) -> pd.DataFrame:
    """The trials with the columns that follow from the config. One that the table already has is left as it is."""
    if design and "block" in trials:
        block = _block_numbers(trials, "design")
        if "sequence" not in trials:
            _check_numbering(trials, block, design)
        random = np.isin(block, design.random_blocks).astype(np.int8)
        trials = _add(
            trials,
            session=design.session_of(block),
            sequence=pd.Categorical.from_codes(random, ["grammatical", "random"]),
        )
    if size := conditions.blocks_per_epoch:
        trials = _add(trials, epoch=_epochs(trials, size))
    starts = run_starts(trials)
    trials = _add(trials, run_trial=positions(starts).astype(np.int32) + 1)
    if material:
        trials = _with_material(trials, starts, material, design)
    for name, expression in conditions.columns.items():
        with located(f"conditions.columns.{name}"):
            trials[name] = evaluate(expression, trials)
    return trials


def _add(trials: pd.DataFrame, **columns: object) -> pd.DataFrame:
    return trials.assign(**{name: values for name, values in columns.items() if name not in trials})


def _block_numbers(trials: pd.DataFrame, setting: str) -> np.ndarray:
    """Generation that follows training may have no block, or one with a name."""
    if "block" in trials:
        block = trials["block"]
        if block.dtype.kind == "i" and not block.hasnans:
            return block.to_numpy()
        codes, levels = pd.factorize(block)
        numbers = np.append(pd.to_numeric(levels.astype(str), errors="coerce"), np.nan)[codes]
        if (missing := np.isnan(numbers)).sum() < len(numbers) and is_generation(trials)[missing].all():
            return numbers
    raise InputError(f"{setting} needs a column block that holds numbers.")


def _check_numbering(trials: pd.DataFrame, block: np.ndarray, design: Design) -> None:
    """Under another numbering the wrong blocks would pass for the random ones."""
    from_zero = np.nanmin(block) == 0 and np.nanmax(block) < design.sessions * design.blocks_per_session
    if design.random_blocks and (from_zero or blocks_restart(trials)):
        raise InputError(
            "design.random_blocks counts blocks from 1 through the whole experiment, but the files count them "
            f"{'from 0' if from_zero else 'afresh in each session'}. Leave it out, and give `sequence` under "
            "`conditions.columns`."
        )


def _epochs(trials: pd.DataFrame, size: int) -> np.ndarray:
    """Counted through the experiment, also where each session numbers its blocks afresh."""
    block = _block_numbers(trials, "conditions.blocks_per_epoch")
    epoch = (block - np.nanmin(block)) // size + 1
    if not blocks_restart(trials):
        return epoch
    sessions = trials["session"]
    # Named sessions come in the order of the rows.
    session = pd.factorize(sessions, sort=sessions.dtype != "category", use_na_sentinel=False)[0]
    lengths = pd.Series(np.where(is_generation(trials), 0, epoch)).groupby(session).max()
    return epoch + (lengths.cumsum() - lengths).to_numpy()[session]


def _with_material(trials: pd.DataFrame, starts: np.ndarray, material: Material, design: Design | None) -> pd.DataFrame:
    grammar = grammar_of(material)
    symbols = [label(symbol) for symbol in grammar.symbols]
    if material.assignment and material.assignment not in trials:
        raise InputError(f"material.assignment: {no_such_column(material.assignment, trials.columns)}")
    # The lists of `seqknow stimuli` carry each person's assignment, and read back without a setting.
    assignment = material.assignment or ("symbol_keys" if "symbol_keys" in trials else None)
    for name in trials.columns.intersection(["stimulus", "response"]):
        column = trial_labels.assigned(trials, name, assignment, symbols) if assignment else trials[name]
        trials[name] = trial_labels.as_symbols(column, symbols)

    codes = trial_labels.seen_codes(trials, len(symbols))
    own, best = grammar.predict(codes, starts)
    for name, group in design.groups.items() if design and "group" in trials and "session" in trials else ():
        for session in range(len(next(iter(group.schedule.values()), []))):
            rows = np.flatnonzero((trials["group"] == name).to_numpy() & (trials["session"].to_numpy() == session + 1))
            own[rows], best[rows] = grammar_of(group.material(material, session)).predict(codes[rows], starts[rows])
    irregular = np.where(starts | np.isnan(own), -1, own < best - 1e-9).astype(np.int8)
    trials = _add(trials, probability=own, regularity=pd.Categorical.from_codes(irregular, ["regular", "irregular"]))
    if material.asrt:
        trials = _add(trials, triplet=trial_labels.triplets(codes, starts, encode(material.pattern, symbols)))
    if material.embedded:
        trials = _add(trials, **trial_labels.embeddings(codes, starts, material.embedded, symbols))
    return trials
