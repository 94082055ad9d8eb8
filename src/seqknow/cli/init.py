"""`seqknow init`: a commented study config, from a look at the data files."""

import json
import os
import warnings
from contextlib import chdir
from pathlib import Path

import pandas as pd

from seqknow.analysis.curves.defaults import starter_factors, starter_measures
from seqknow.analysis.left_out import has
from seqknow.errors import InputError
from seqknow.settings import validated
from seqknow.study.check import NOTHING_MAPPED, OUTCOMES
from seqknow.trials.propose import proposal_yaml, propose
from seqknow.trials.read import read_data
from seqknow.trials.schema import is_generation
from seqknow.trials.settings import DataSettings
from seqknow.trials.source_table import DataWarning

HEAD = """\
# Proposed from the files by `seqknow init`. Read it through, then run `seqknow check` and `seqknow run`.
# docs/your-data.md and docs/data.md describe every key.
seed: 1
study:
  title: Sequence learning study"""

MATERIAL = """\
# The rule behind the stimuli, in their own symbols. It gives each trial a `probability` and a `regularity` (regular
# or irregular; for an ASRT, also a `triplet`), and generation its distance from the grammar. Uncomment `material`
# and one kind, and then add `regularity` or `triplet` to the `within` factors below.
# material:
#   cycle: 1 3 2 4
#   second_order: 1 2 1 3 4 2 3 1 4 3 2 4
#   asrt: 2 r 1 r 3 r 4 r
#   graph: [[1, 2], [2, 3], [3, 4], [4, 1]]
#   noise: 0.15 # the share of trials that depart from a cycle or a second-order rule"""

CONDITIONS = """\
# Further columns, to use as factors.
# conditions:
#   blocks_per_epoch: 2
#   columns:
#     phase: "'early' if block <= 3 else 'late'\""""


def init(files: list[str], target: Path, encoding: str | None = None) -> None:
    if target.exists():
        raise InputError(f"{target} exists already, and is left as it is. Rename it, or name another with --out.")
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {target.parent} to write {target.name} in.")
    # A config finds its files from its own folder.
    paths = [name if Path(name).expanduser().is_absolute() else os.path.relpath(name, target.parent) for name in files]
    with chdir(target.parent), warnings.catch_warnings(action="ignore", category=DataWarning):
        proposal = propose(paths, **({"encoding": encoding} if encoding else {}))
        trials = None if proposal.problem else read_data(validated(DataSettings, proposal.settings))
    sections = [
        proposal_yaml(proposal).rstrip(),
        MATERIAL,
        CONDITIONS,
        *(_analyses(trials) if trials is not None else []),
    ]
    body = "\n\n".join("\n".join(f"  {line}" for line in section.split("\n")) for section in sections)
    with target.open("x", encoding="utf-8") as file:
        file.write(f"{HEAD}\n\n{body}\n")
    print(f"Wrote {target}, with this reading of the files:\n\n{sections[0]}\n")
    if proposal.problem:
        print("The files cannot be read yet, so no analyses are proposed. Mend what is marked TO MEND.")
    elif trials is not None and trials.columns.intersection(OUTCOMES).empty:
        print(f"As yet {NOTHING_MAPPED} For generation, add the line `generation: {{}}` under `study`.")
    option = "" if target == Path("study.yaml") else " --configfile FILE"
    print(f"Check the columns, then run `seqknow check{option}` and `seqknow run{option}`.")


def _analyses(trials: pd.DataFrame) -> list[str]:
    sections = []
    rules = ["{rule: first_trials} # of each block"] * (has(trials, "rt") or has(trials, "correct"))
    rules += ["{rule: errors}"] * has(trials, "correct")
    rules += ["{rule: sd, limit: 3} # from the mean of the participant and block"] * has(trials, "rt")
    if rules:
        comment = "# Applied in this order. They are a common choice: put those of your own plan in their place."
        sections.append("\n".join([comment, "exclude:", *(f"  - {rule}" for rule in rules)]))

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
            f"generation:\n  by: [{', '.join(_generation_factors(trials))}]"
        )
        if has(trials, "rt"):
            sections.append("# RT against generation. It needs a material.\nngrams:\n  lengths: [2, 3]")
    if has(trials, "stimulus") and has(trials, "rt"):
        sections.append(
            "# Networks that learn from each person's own stimuli.\nnetworks:\n  architectures: [srn, aarn]"
        )
    return sections


def _generation_factors(trials: pd.DataFrame) -> list[str]:
    """The group, and a column of instructions: sequences made under opposite ones must not be pooled."""
    generated = trials[is_generation(trials)]

    def instructs(name: str) -> bool:
        words = {str(level).casefold()[:4] for level in generated[name].dropna().unique()[:3]}
        return words == {"incl", "excl"}

    names = ["group"] * ("group" in trials and generated["group"].nunique() > 1) + list(filter(instructs, trials))
    return [name if name.isidentifier() else json.dumps(name, ensure_ascii=False) for name in dict.fromkeys(names)]
