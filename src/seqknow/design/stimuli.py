"""Drawing each participant's trials from a design."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from seqknow.design.exceptions import block_materials
from seqknow.design.settings import Design, Group
from seqknow.grammar import Grammar
from seqknow.material import Material
from seqknow.material_arcs import random_arcs
from seqknow.seeds import derive
from seqknow.symbols import encode, label


@dataclass(frozen=True)
class PlannedTrials:
    """One participant's trials, as blocks x trials arrays."""

    subject: int
    group: str
    mapping: int  # the row of the Latin square, from 1
    seed: int  # of this participant's streams
    stimuli: np.ndarray  # symbol codes; the sequence runs on, unseen, through a generation run
    runs: np.ndarray  # numbered from 1 in each block, so the even ones are generation runs
    random_blocks: Sequence[int] = ()  # counted from 1

    @property
    def generating(self) -> np.ndarray:
        """Whether each trial is a generation trial."""
        return self.runs % 2 == 0


def grammar_of(material: Material) -> Grammar:
    return _grammar(material.model_dump_json())


@lru_cache  # every stage of every replication asks for the same few
def _grammar(material: str) -> Grammar:
    return Grammar.from_arcs(Material.model_validate_json(material).to_arcs())


def random_grammar(material: Material, avoid: Sequence[str] | None = None) -> Grammar:
    """The material's symbols in random order, as in a random block. `avoid` replaces what the material avoids."""
    symbols = [label(symbol) for symbol in grammar_of(material).symbols]
    return Grammar.from_arcs(random_arcs(symbols, material.avoid if avoid is None else avoid))


class Stimuli:
    """The source of one group's stimuli. The material's exceptions know the group by its `name`."""

    def __init__(self, material: Material, design: Design, group: Group, name: str = "") -> None:
        self.symbols = grammar_of(material).symbols
        self.grammars: list[Grammar] = []  # of each block
        self.random_blocks: list[int] = []  # counted from 1
        self._shape = design.blocks, design.block_length(group)
        self._anywhere = design.start == "random"
        self._random = random_grammar(material)
        self._rows: dict[tuple[Grammar, int], list[int]] = {}  # the blocks of each grammar and warm-up, counted from 0

        sessions = [grammar_of(group.material(material.rule(0), session)) for session in range(design.sessions)]
        exceptions = block_materials(material, design, name)
        for block in range(1, design.blocks + 1):
            if block in design.random_blocks:
                grammar = self._random
                warm_up = 0
                self.random_blocks.append(block)
            elif block in exceptions:
                grammar = grammar_of(exceptions[block])
                warm_up = exceptions[block].warm_up
                if exceptions[block].random:
                    self.random_blocks.append(block)
            else:
                grammar = sessions[design.session_of(block) - 1]
                warm_up = material.warm_up
            self.grammars.append(grammar)
            self._rows.setdefault((grammar, warm_up), []).append(block - 1)

    def draw(self, seed: int) -> np.ndarray:
        """Symbol codes, blocks x trials. Each block has its own stretch of the stream, whatever the others hold."""
        starts = np.random.default_rng(derive(seed, "nodes")).random(self._shape[0])
        draws = np.random.default_rng(derive(seed, "stimuli")).random(self._shape)
        codes = np.empty(self._shape, np.int16)
        for (grammar, warm_up), rows in self._rows.items():
            anywhere = self._anywhere or grammar is self._random
            nodes = (starts[rows] * len(grammar.nodes)).astype(int) if anywhere else 0
            walks = grammar.walk(draws[rows, warm_up:], nodes)
            codes[rows, warm_up:] = encode(grammar.symbols, self.symbols)[walks]  # a grammar may lack some symbols
            if warm_up:
                codes[rows, :warm_up] = draws[rows, :warm_up] * len(self.symbols)
        return codes


def plans(material: Material, design: Design, seed: int) -> Iterator[PlannedTrials]:
    """Every participant's trials. They depend on their group and place in it, and not on how many others there are."""
    subject = 0
    for name, group in design.groups.items():
        stimuli = Stimuli(material, design, group, name)
        for member in range(group.size):
            subject += 1
            person_seed = derive(seed, "participant", name, member)
            yield PlannedTrials(
                subject=subject,
                group=name,
                mapping=member % len(stimuli.symbols) + 1,
                seed=person_seed,
                stimuli=stimuli.draw(person_seed),
                runs=_runs(design, group, person_seed),
                random_blocks=stimuli.random_blocks,
            )


def key_codes(stimuli: np.ndarray, mapping: np.ndarray | int, symbols: int) -> np.ndarray:
    """The place in `Design.keys` at which each symbol is shown, by a cyclic Latin square."""
    return (stimuli + mapping - 1) % symbols


def trial_table(people: list[PlannedTrials], design: Design, symbols: tuple[object, ...]) -> pd.DataFrame:
    """The plans as a trial table without responses."""
    sizes = [plan.stimuli.size for plan in people]
    groups = list(design.groups)
    places = [np.indices(plan.stimuli.shape, np.int32).reshape(2, -1) for plan in people]
    block, trial = np.hstack(places) + 1
    run = np.concatenate([plan.runs.ravel() for plan in people])
    stimulus = np.concatenate([plan.stimuli.ravel() for plan in people])
    columns = {
        "subject": _categories(np.repeat(np.arange(len(people)), sizes), [plan.subject for plan in people]),
        "group": _categories(np.repeat([groups.index(plan.group) for plan in people], sizes), groups),
        "mapping": np.repeat(np.array([plan.mapping for plan in people], np.int16), sizes),
        "session": design.session_of(block),
        "block": block,
        "trial": trial,
        "task": _categories(1 - run % 2, ["rt", "generation"]),
        "run": run,
        "stimulus": _categories(stimulus, list(symbols)),
    }
    return pd.DataFrame(columns, copy=False)


def _categories(codes: np.ndarray, names: list) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, [label(name) for name in names], validate=False)


def _runs(design: Design, group: Group, seed: int) -> np.ndarray:
    """The number of each trial's run, as blocks x trials."""
    generation = group.generation
    if not generation:
        return np.ones((design.blocks, design.trials), np.int32)
    lengths = np.empty((design.blocks, 2 * generation.runs + 1), int)
    lengths[:, ::2] = _lengths(design.blocks, generation.runs + 1, generation.rt_length, design.trials, seed, "rt")
    lengths[:, 1::2] = _lengths(design.blocks, generation.runs, generation.length, generation.trials, seed, "made")
    numbers = np.tile(np.arange(1, lengths.shape[1] + 1, dtype=np.int32), design.blocks)
    return np.repeat(numbers, lengths.ravel()).reshape(design.blocks, -1)


def _lengths(blocks: int, runs: int, length: tuple[int, int], total: int, seed: int, stream: str) -> np.ndarray:
    """Run lengths with a fixed total: each run gets the least, and the rest fall at random on the places left."""
    least, most = length
    rng = np.random.default_rng(derive(seed, "runs", stream))
    return least + rng.multivariate_hypergeometric([most - least] * runs, total - least * runs, blocks)
