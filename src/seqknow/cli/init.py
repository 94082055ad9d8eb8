"""`seqknow init`: a commented study config, from a look at the data files."""

import re
import textwrap
from collections.abc import Collection, Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any

import pandas as pd

from seqknow.analysis.curves.defaults import starter_factors, starter_measures
from seqknow.analysis.left_out import has
from seqknow.cli.proposal.draft import inline, settings_of
from seqknow.cli.proposal.propose import Proposal, propose
from seqknow.errors import InputError, listing
from seqknow.files import path_from
from seqknow.study.check import NOTHING_MAPPED, OUTCOMES
from seqknow.trials.schema import changes, is_generation
from seqknow.trials.settings import OUR_NAMES, UNANSWERED, TableSettings

HEAD = """\
# Proposed from the files by `seqknow init`. Read it through, then run `seqknow check` and `seqknow run`.
# docs/your-data.md and docs/data.md describe every key.
seed: 1
study:
  title: Sequence learning study"""

MATERIAL = """\
# The rule behind the stimuli, in their own symbols. It gives each trial a `probability` and a `regularity` (regular
# or irregular; for an ASRT, also a `triplet`), and generation its distance from the grammar. Uncomment `material`
# and one kind, and then add `regularity` or `triplet` to the `within` factors below. A cycle without noise has
# irregular trials in its random blocks only: compare the blocks, or add `where: block == 5` for such a block.
# material:
#   cycle: 1 3 2 4
#   first_order: 1 3 2 4
#   second_order: 1 2 1 3 4 2 3 1 4 3 2 4
#   asrt: 2 r 1 r 3 r 4 r
#   graph: [[1, 2], [2, 3], [3, 4], [4, 1]]
#   noise: 0.15 # the share of trials that depart from a cycle or a rule
#   assignment: infer # if each person had their own sequence of that kind and length, find it from their stimuli"""

CONDITIONS = """\
# Further columns, to use as factors.
# conditions:
#   blocks_per_epoch: 2
#   columns:
#     phase: "'early' if block <= 3 else 'late'\""""

LABELS = """\
# What the report calls columns and levels, and the order of the levels.
# labels:
#   block: training block
#   group: {label: group, levels: {ctl: Control, exp: Trained}}"""


def init(files: list[str], target: Path, encoding: str | None = None, assignments: Sequence[str] = ()) -> None:
    """`assignments` are settings that the files cannot be opened without, such as 'sheet=trials'."""
    if target.exists():
        raise InputError(f"{target} exists already, and is left as it is. Rename it, or name another with --out.")
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {target.parent} to write {target.name} in.")
    given = _given_settings(assignments) | ({"encoding": encoding} if encoding else {})
    # A config finds its files from its own folder.
    paths = [path if path.expanduser().is_absolute() else path_from(target.parent, path) for path in map(Path, files)]
    try:
        with chdir(target.parent):
            proposal = propose(paths, **given)
    except InputError as error:
        hint = " Give `init` such a setting with --set KEY=VALUE." if re.search(r"[Ss]et `", str(error)) else ""
        raise InputError(f"{error}{hint}") from None

    sections = [proposal.as_yaml(), MATERIAL, CONDITIONS, LABELS, *_exclusions(_measured(proposal))]
    if proposal.trials is not None:
        sections += _analyses(proposal.trials)
    body = textwrap.indent("\n\n".join(sections), "  ")
    with target.open("x", encoding="utf-8") as file:
        file.write(f"{HEAD}\n\n{body}\n")
    print(f"Wrote {target}, with this reading of the files:\n\n{proposal.as_yaml()}\n")
    option = "" if target == Path("study.yaml") else " --configfile FILE"
    print(f"{_next_step(proposal)} Then run `seqknow check{option}` and `seqknow run{option}`.")


def _given_settings(assignments: Sequence[str]) -> dict[str, Any]:
    allowed = [key for key in TableSettings.model_fields if key not in ("files", "columns", "keep_columns", "where")]
    given = {}
    for assignment in assignments:
        key, _, value = assignment.partition("=")
        if key not in allowed or not value:
            raise InputError(f"--set takes KEY=VALUE, with one of these keys: {listing(allowed)}.")
        is_list = value.startswith("[") and value.endswith("]")
        given[key] = [item.strip() for item in value[1:-1].split(",")] if is_list else value
    return given


def _next_step(proposal: Proposal) -> str:
    if proposal.questions:
        count = "One question is" if proposal.questions == 1 else f"{proposal.questions} questions are"
        return f"{count} open. In the config, write an answer in place of each {UNANSWERED}."
    if proposal.problem:
        return "The files cannot be read yet, so no analyses are proposed. Mend what is marked TO MEND."
    if proposal.trials is not None and proposal.trials.columns.intersection(OUTCOMES).empty:
        return f"As yet {NOTHING_MAPPED} For generation, add the line `generation: {{}}` under `study`."
    return "Check the columns."


def _measured(proposal: Proposal) -> list[str]:
    """Which of `rt` and `correct` the trials have, or will have once they can be read."""
    if proposal.trials is not None:
        return [name for name in ("rt", "correct") if has(proposal.trials, name)]
    columns = settings_of(proposal.section, guessing=True).get("columns", {})
    roles = {role for role, names in columns.items() if names}
    is_scored = roles & {"correct", "error", "expected"} or roles >= {"stimulus", "response", "rt"}
    return [name for name, is_there in {"rt": "rt" in roles, "correct": is_scored}.items() if is_there]


def _exclusions(roles: Collection[str]) -> list[str]:
    rules = []
    if "rt" in roles or "correct" in roles:
        rules.append("  - {rule: first_trials} # of each block")
    if "correct" in roles:
        rules.append("  - {rule: errors}")
    if "rt" in roles:
        rules.append("  - {rule: sd, limit: 3} # from the mean of the participant and block")
    comment = "# Applied in this order. They are a common choice: put those of your own plan in their place."
    return ["\n".join([comment, "exclude:", *rules])] if rules else []


def _analyses(trials: pd.DataFrame) -> list[str]:
    sections = []
    factors = starter_factors(trials)
    design = ", ".join(f"{side}: [{', '.join(names)}]" for side, names in factors.items() if names)
    lines = [f"  {name}: {{measure: {measure}, {design}}}" for name, measure in starter_measures(trials).items()]
    if lines and factors["within"]:
        sections.append("\n".join(["# The first `within` factor is the x axis.", "curves:", *lines]))
    if lines and design:
        comment = "# Each may also have `where: block >= 5` and `contrasts: [{factor: block}]`."
        sections.append("\n".join([comment, "anovas:", *lines]))

    if has(trials, "generation"):
        sections.append(
            "# Participants are pooled for each combination of these columns, such as the instruction.\n"
            f"generation:\n  by: {inline(_generation_factors(trials))}"
        )
        if has(trials, "rt"):
            sections.append("# RT against generation. It needs a material.\nngrams:\n  lengths: [2, 3]")
    if has(trials, "stimulus") and has(trials, "rt"):
        sections.append("# A contest of learners, which learn from each person's own stimuli.\nlearners: {}")
    return sections


def _generation_factors(trials: pd.DataFrame) -> list[str]:
    """The group, and a column of instructions: sequences made under opposite ones must not be pooled."""
    generated = trials[is_generation(trials)]

    def instructs(name: str) -> bool:
        words = {str(level).casefold()[:4] for level in generated[name].dropna().unique()[:3]}
        return words == {"incl", "excl"} or _divides_generation(trials, name)

    names = list(filter(instructs, trials))
    if "group" in trials and "group" not in names and generated["group"].nunique() > 1:
        names.insert(0, "group")
    return names


def _divides_generation(trials: pd.DataFrame, name: str) -> bool:
    """Whether people generate under each of two labels in turn, and no RT trial has these."""
    of_generation = is_generation(trials)
    generated = trials[of_generation]
    labels = generated[name].dropna().unique()
    if name in OUR_NAMES or len(labels) != 2 or not all(isinstance(level, str) for level in labels):
        return False
    if trials[name][~of_generation].isin(labels).any():
        return False
    switches = changes(generated, [name]) & ~changes(generated, ["subject"])
    return bool(switches.any() and switches.mean() < 0.1)
