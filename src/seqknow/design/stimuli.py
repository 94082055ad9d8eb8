"""Drawing each participant's trials from a design."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from seqknow.design.counterbalance import instructions_of, mapping_of
from seqknow.design.exact_share import with_exact_share
from seqknow.design.exceptions import block_materials
from seqknow.design.settings import Design, Group
from seqknow.grammar import Grammar
from seqknow.material import Material
from seqknow.material_arcs import random_arcs
from seqknow.seeds import derive
from seqknow.symbols import encode, label


@dataclass(frozen=True)
class PlannedTrials:
    """One participant's trials. `stimuli` and `runs` are those of the training, as blocks x trials."""

    subject: int
    group: str
    mapping: int  # the row of the keys' Latin square, from 1; or 0 for keys at random
    seed: int  # of this participant's streams
    stimuli: np.ndarray  # symbol codes; the sequence runs on, unseen, through a generation run
    runs: np.ndarray  # numbered from 1 in each block, so the even ones are generation runs
    random_blocks: Sequence[int]  # counted from 1
    practice: np.ndarray  # symbol codes; empty without practice
    instructions: Sequence[str]  # of the test's blocks, in this person's order; empty without a test

    @property
    def generating(self) -> np.ndarray:
        """Whether each trial of the training is a generation trial."""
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
        self._practice = design.practice
        self._exact: dict[int, Material] = {}  # the material of each block whose share is held, counted from 0
        self._anywhere = design.start == "random"
        self._random = random_grammar(material)
        self._rows: dict[tuple[Grammar, int], list[int]] = {}  # the blocks of each grammar and warm-up, counted from 0

        sessions = [group.material(material.rule(0), session) for session in range(design.sessions)]
        session_grammars = [grammar_of(shown) for shown in sessions]
        exceptions = block_materials(material, design, name)
        for block in range(1, design.blocks + 1):
            if block in design.random_blocks:
                shown = None
                grammar = self._random
                self.random_blocks.append(block)
            elif block in exceptions:
                shown = exceptions[block]
                grammar = grammar_of(shown)
                if shown.random:
                    self.random_blocks.append(block)
            else:
                shown = sessions[design.session_of(block) - 1]
                grammar = session_grammars[design.session_of(block) - 1]
            if design.exact_share and shown and shown.noise:
                self._exact[block - 1] = shown
            warm_up = shown.warm_up if shown else 0
            self.grammars.append(grammar)
            self._rows.setdefault((grammar, warm_up), []).append(block - 1)

    def draw(self, seed: int, runs: np.ndarray | None = None) -> np.ndarray:
        """Symbol codes, blocks x trials. Each block has its own stretch of the stream, whatever the others hold.

        `runs` are those of `PlannedTrials`. Without them, each block is one run of RT trials.
        """
        starts = np.random.default_rng(derive(seed, "nodes")).random(self._shape[0])
        draws = np.random.default_rng(derive(seed, "stimuli")).random(self._shape)
        for row, material in self._exact.items():
            block_runs = np.ones(self._shape[1], int) if runs is None else runs[row]
            rng = np.random.default_rng(derive(seed, "deviants", row))
            draws[row] = with_exact_share(draws[row], block_runs, material, rng)
        codes = np.empty(self._shape, np.int16)
        for (grammar, warm_up), rows in self._rows.items():
            anywhere = self._anywhere or grammar is self._random
            nodes = (starts[rows] * len(grammar.nodes)).astype(int) if anywhere else 0
            walks = grammar.walk(draws[rows, warm_up:], nodes)
            codes[rows, warm_up:] = encode(grammar.symbols, self.symbols)[walks]  # a grammar may lack some symbols
            if warm_up:
                codes[rows, :warm_up] = draws[rows, :warm_up] * len(self.symbols)
        return codes

    def draw_practice(self, seed: int) -> np.ndarray:
        """Symbol codes in random order. They have a stream of their own, so practice changes no later stimulus."""
        if not self._practice:
            return np.empty(0, np.int16)
        rng = np.random.default_rng(derive(seed, "practice"))
        walk = self._random.walk(rng.random(self._practice), int(rng.integers(len(self._random.nodes))))
        return encode(self._random.symbols, self.symbols)[walk]


def plans(material: Material, design: Design, seed: int) -> Iterator[PlannedTrials]:
    """Every participant's trials. They depend on their group and place in it, and not on how many others there are."""
    subject = 0
    for name, group in design.groups.items():
        stimuli = Stimuli(material, design, group, name)
        for member in range(group.size):
            subject += 1
            person_seed = derive(seed, "participant", name, member)
            runs = _runs(design, group, person_seed)
            yield PlannedTrials(
                subject=subject,
                group=name,
                mapping=mapping_of(member, design, len(stimuli.symbols)),
                seed=person_seed,
                stimuli=stimuli.draw(person_seed, runs),
                runs=runs,
                random_blocks=stimuli.random_blocks,
                practice=stimuli.draw_practice(person_seed),
                instructions=instructions_of(member, design, len(stimuli.symbols)),
            )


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
