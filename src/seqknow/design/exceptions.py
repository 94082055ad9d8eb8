"""Which of a material's exceptions hold, on the rows of a trial table or in the blocks of a design."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.errors import located
from seqknow.material import Material
from seqknow.trials.expressions import select


class InForce(NamedTuple):
    """For each row, the number of an exception, or 0 for none. Where several hold, the last counts."""

    rule: np.ndarray  # the one whose rule judges the row
    random: np.ndarray  # the one that puts it in random order


def exceptions_in_force(rows: pd.DataFrame, material: Material) -> InForce:
    in_force = InForce(np.zeros(len(rows), np.int16), np.zeros(len(rows), np.int16))
    for number, exception in enumerate(material.exceptions, start=1):
        with located(f"material: exception {number}"):
            holds = select(exception.where, rows)
        if exception.changes_the_rule:
            in_force.rule[holds] = number
        if exception.random:
            in_force.random[holds] = number
    return in_force


def block_materials(material: Material, design: Design, group: str) -> dict[int, Material]:
    """The blocks of a group that fall under an exception, each with the material that it shows."""
    if not material.exceptions:
        return {}
    block = np.arange(1, design.blocks + 1)
    blocks = pd.DataFrame({"group": group, "session": design.session_of(block), "block": block, "task": "rt"})
    with located("A design draws its stimuli by group, session and block"):
        in_force = exceptions_in_force(blocks, material)
    materials = {}
    for number, rule, random in zip(block.tolist(), in_force.rule, in_force.random, strict=True):
        if random:
            materials[number] = material.random_order(random)
        elif rule:
            materials[number] = material.rule(rule)
    return materials
