"""What differs between a group's members: their keys, their labels for the symbols, and their order of instructions."""

import math

import numpy as np

from seqknow.design.settings import Design
from seqknow.seeds import derive

RANDOM_KEYS = 0  # the `mapping` of someone whose keys are no row of the Latin square


def mappings(design: Design, symbols: int) -> int:
    """How many rows of the keys' Latin square are in use."""
    return symbols if design.key_mapping == "rotated" else 1


def full_crossing(design: Design, symbols: int) -> int:
    """The fewest people among whom each row of the keys' Latin square meets each order of instructions."""
    orders = len(design.test.orders) if design.test else 1
    return mappings(design, symbols) * orders


def mapping_of(member: int, design: Design, symbols: int) -> int:
    """The row of the keys' Latin square, from 1. A group's members are counted from 0."""
    if design.key_mapping == "random":
        return RANDOM_KEYS
    return member % mappings(design, symbols) + 1


def instructions_of(member: int, design: Design, symbols: int) -> list[str]:
    """The test's instructions in a member's order.

    The orders take turns, as the key mappings do. Whenever both have come round together, one order is skipped, or
    else some mappings would always go with the same order.
    """
    if not design.test:
        return []
    orders = design.test.orders
    skipped = member // math.lcm(len(orders), mappings(design, symbols))
    return orders[(member + skipped) % len(orders)]


def key_places(mapping: int, symbols: int, seed: int) -> np.ndarray:
    """For each symbol that can be shown, the place of its key in `Design.keys`. `seed` is the person's."""
    if mapping == RANDOM_KEYS:
        return np.random.default_rng(derive(seed, "keys")).permutation(symbols)
    return (np.arange(symbols) + mapping - 1) % symbols


def relabelling(design: Design, symbols: int, seed: int) -> np.ndarray:
    """For each of the material's symbols, the code of the one that is shown in its place. `seed` is the person's."""
    if design.relabel:
        return np.random.default_rng(derive(seed, "relabelling")).permutation(symbols)
    return np.arange(symbols)
