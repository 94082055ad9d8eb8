"""The stage that labels each trial's conditions and flags the trials to leave out."""

import numpy as np
import pandas as pd

from seqknow.analysis import exclusions, practice
from seqknow.analysis.confounds import confound_columns
from seqknow.analysis.exclusion_rules import Rule
from seqknow.design.exceptions import exceptions_in_force
from seqknow.design.settings import Design
from seqknow.errors import InputError, located
from seqknow.material import Material
from seqknow.study.material_labels import with_material
from seqknow.study.settings import Conditions
from seqknow.tables import Tables
from seqknow.trials.expressions import evaluate
from seqknow.trials.schema import is_generation, positions, run_starts
from seqknow.trials.syntax import column_names


def prepare(
    trials: pd.DataFrame, material: Material | None, design: Design | None, conditions: Conditions, exclude: list[Rule]
) -> Tables:
    """Label the trials, and then flag those to leave out. In that order, a lag never passes over an excluded trial.

    Args:
        trials: A trial table.
        material, design, conditions, exclude: Those sections of a study's config. The first two may be None.

    Returns:
        `flagged` has every trial, and these columns, but for any that the table had already:

        - `run_trial`, the trial's place in its run;
        - from the material, `probability` and `regularity`; for an ASRT `triplet` and `asrt_trial`; for embeddings
          `embedding_length` and `tail`; and `inferred_sequence`, where each person's is found from their stimuli;
        - from the design, `session` and `sequence`, which is `grammatical` or `random`;
        - from the conditions, `epoch` and their own `columns`;
        - `running_block` and `running_epoch`, where each session numbers these afresh;
        - `regularity_confound` and the like: the kind of each trial that analyses by that factor leave out,
          unless the conditions keep confounds;
        - `excluded` and `eligible`, as `analysis.exclusions.exclude` gives them.

        `exclusions` has the counts of that function.

    Example:
        >>> trials = pd.DataFrame({"subject": 1, "stimulus": list("ABCAC"), "rt": [520, 410, 0, 400, 460]})
        >>> flagged = prepare(trials, Material(cycle="ABC"), None, Conditions(), [])["flagged"]
        >>> flagged[["stimulus", "regularity", "excluded"]]
          stimulus regularity    excluded
        0        A        NaN         NaN
        1        B    regular         NaN
        2        C    regular  impossible
        3        A    regular         NaN
        4        C  irregular         NaN
    """
    result = exclusions.exclude(label_trials(trials, material, design, conditions), exclude)
    return {"flagged": result.trials, "exclusions": result.counts}


def label_trials(
    trials: pd.DataFrame, material: Material | None, design: Design | None, conditions: Conditions
) -> pd.DataFrame:
    """The trials with the columns that follow from the config. One that the table already has is left as it is."""
    given = trials.columns
    starts = run_starts(trials)
    if design and "block" in trials:
        trials = _with_design(trials, starts, design)
    if conditions.blocks_per_epoch:
        trials = _add(trials, epoch=_epochs(trials, starts, conditions.blocks_per_epoch))
    for unit in practice.UNITS:
        running = practice.running_numbers(trials, starts, unit)
        if running is not None and unit not in conditions.columns:  # a config's own numbering stands
            trials = _add(trials, **{practice.running_column(unit): running})
    trials = _add(trials, run_trial=positions(starts).astype(np.int32) + 1)
    early = _needed_by(material, conditions.columns) if material else {}
    _compute(trials, early)
    if material:
        trials = with_material(trials, starts, material, design)
        if material.exceptions and "sequence" in trials and "sequence" not in {*given, *early}:
            trials["sequence"] = trials["sequence"].mask(exceptions_in_force(trials, material).random > 0, "random")
    _compute(trials, {name: value for name, value in conditions.columns.items() if name not in early})
    if conditions.confounds == "control":
        trials = trials.assign(**confound_columns(trials, starts, conditions.columns))
    return trials


def _needed_by(material: Material, columns: dict[str, str]) -> dict[str, str]:
    """Those of the conditions' columns that the material names, with those from which they are computed."""
    needed = {material.assignment_column}
    for exception in material.exceptions:
        needed.update(column_names(exception.where))
    for name, expression in reversed(columns.items()):
        if name in needed:
            needed.update(column_names(expression))
    return {name: expression for name, expression in columns.items() if name in needed}


def _compute(trials: pd.DataFrame, columns: dict[str, str]) -> None:
    """Add the columns, in place and in order."""
    for name, expression in columns.items():
        with located(f"conditions.columns.{name}"):
            trials[name] = evaluate(expression, trials)


def _add(trials: pd.DataFrame, **columns: object) -> pd.DataFrame:
    return trials.assign(**{name: values for name, values in columns.items() if name not in trials})


def _block_numbers(trials: pd.DataFrame, setting: str) -> np.ndarray:
    numbers = practice.numbers_of(trials, "block")
    if numbers is None:
        raise InputError(f"{setting} needs a column block that holds numbers.")
    return numbers


def _with_design(trials: pd.DataFrame, starts: np.ndarray, design: Design) -> pd.DataFrame:
    block = _block_numbers(trials, "design")
    if design.practice and (block == 0).any():
        raise InputError(
            "design.practice: the files hold the practice, as block 0, and it would be analysed as training. Leave it "
            "out under `data`. For the lists of `seqknow stimuli`, write `where: phase != 'practice'`."
        )
    if "sequence" not in trials:
        _check_numbering(trials, starts, block, design)
    is_random = np.isin(block, design.random_blocks).astype(np.int8)
    sequence = pd.Categorical.from_codes(is_random, ["grammatical", "random"])
    return _add(trials, session=design.session_of(block), sequence=sequence)


def _check_numbering(trials: pd.DataFrame, starts: np.ndarray, block: np.ndarray, design: Design) -> None:
    """Under another numbering the wrong blocks would pass for the random ones."""
    from_zero = np.nanmin(block) == 0 and np.nanmax(block) < design.sessions * design.blocks_per_session
    if design.random_blocks and (from_zero or practice.restarts(trials, starts, "block")):
        raise InputError(
            "design.random_blocks counts blocks from 1 through the whole experiment, but the files count them "
            f"{'from 0' if from_zero else 'afresh in each session'}. Leave it out, and give `sequence` under "
            "`conditions.columns`."
        )


def _epochs(trials: pd.DataFrame, starts: np.ndarray, size: int) -> np.ndarray:
    """Counted through the experiment, also where each session numbers its blocks afresh."""
    block = _block_numbers(trials, "conditions.blocks_per_epoch")
    epoch = (block - np.nanmin(block)) // size + 1
    if not practice.restarts(trials, starts, "block"):
        return epoch
    session = practice.session_places(trials)
    lengths = pd.Series(np.where(is_generation(trials), 0, epoch)).groupby(session).max()
    return epoch + (lengths.cumsum() - lengths).to_numpy()[session]
