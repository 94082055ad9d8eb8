"""What a power analysis will test, once `planning` has filled in the defaults."""

from seqknow.analysis.settings import Selection
from seqknow.settings import Settings
from seqknow.study.power.settings import Comparison

PRACTICE = ("block", "epoch", "session")
# The factors that seqknow derives. At the second level, people who have learned are slower.
KNOWN_FACTORS = ("sequence", "tail", "triplet", "regularity")


class Contrast(Selection):
    """A difference within people, between the two levels of the first of `within`."""

    anova: str | None = None  # the study's ANOVA that it comes from
    levels: list[str] | None = None  # the second minus the first; by default in the order of the trials' levels
    over: str | None = None  # another of `within`, at each level of which the difference is taken
    last_blocks: int | None = None
    near_random: bool = False  # only the random blocks and their neighbours are tested

    @property
    def factor(self) -> str:
        return self.within[0]

    def tested_blocks(self, blocks: int, random_blocks: list[int]) -> list[int]:
        """Those that it draws on, before `where`, in a training of this length."""
        first = max(blocks - (self.last_blocks or blocks), 0) + 1
        tested = range(first, blocks + 1)
        if not self.near_random:
            return list(tested)
        return [block for block in tested if any(abs(block - random) <= 1 for random in random_blocks)]


class Plan(Settings):
    """All that bears on the simulations. The level of the tests and the power asked for do not."""

    pilot: bool
    group: str | None  # None is everybody in a pilot
    comparison: Comparison | None
    contrasts: dict[str, Contrast]  # for learning, and for growth and instruction if they are tested
    multivariate: bool  # the test of growth
    orders: int  # of the instructions, if that is a factor of their test; else 1
    points: float | None
    spread: float | None  # the true SD of the effect over its mean, unless a pilot or the participants settle it
    hmm: bool
    ngram: int

    @property
    def groups(self) -> list[str | None]:
        """The planned group, and then any that it is compared with."""
        return [self.group, self.comparison.group] if self.comparison else [self.group]
