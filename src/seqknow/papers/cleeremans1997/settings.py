"""The config sections of Cleeremans & Destrebecqz (1997)."""

from itertools import product
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt

from seqknow.networks.settings import Amount, Decay, NetworkSettings
from seqknow.settings import Settings

FLAT = "Flat"
INCREMENTAL = "Incremental"
GROUPS = (FLAT, INCREMENTAL)
TAILS = "tails"  # the name of the paper's ANOVA and of its learning curve
PAIR = ("srn", "aarn")  # the architectures that the paper compares
PEOPLE = "participants"  # as a source of responses, beside the architectures

Count = Annotated[int, Field(ge=2, le=4096)]
Strings = Annotated[int, Field(ge=1, le=1_000_000)]
Loop = Annotated[float, Field(ge=0, lt=1)]


class Scoring(Settings):
    """How many networks are trained, and how they are scored."""

    final_sessions: PositiveInt = 2  # the end of training
    probe_trials: int = Field(3000, ge=100, le=1_000_000)  # of fresh material, for each network
    criterion: float = 1.0  # by the frozen probe, networks have learned above this many points
    networks: Count = 256  # in each cell of the single run, those on the participants' own material included
    replication_networks: Count = 16
    standardise: Literal["responses", "differences"] = "responses"  # what Figure 4's z scores are taken of


class Grid(Settings):
    """Every combination of these values is tried."""

    initial_weights: list[Amount] = Field(min_length=1)
    rate: list[Amount] = Field(min_length=1)
    momentum: list[Decay] = Field(min_length=1)
    fast_rate: list[Amount] = Field(min_length=1)
    loss: list[Literal["squared", "cross_entropy"]] = Field(min_length=1)

    def combinations(self) -> list[dict[str, Any]]:
        levels = {name: dict.fromkeys(values) for name, values in self.model_dump().items()}  # without repeats
        return [dict(zip(levels, chosen, strict=True)) for chosen in product(*levels.values())]


class RegimenCheck(Settings):
    grid: Grid
    grid_networks: Count  # in each cell of each setting
    hidden: list[Annotated[int, Field(ge=1, le=1000)]] = Field(min_length=1)
    hidden_networks: Count
    networks: Count  # in each cell of every other comparison
    printed_loops: list[Loop] = Field(min_length=1)
    printed_every: PositiveInt  # sessions between steps
    memory_spans: list[Annotated[int, Field(ge=0)]] = Field(min_length=1)  # in equal phases


class ReberCheck(Settings):
    network: NetworkSettings
    strings: Strings  # about this many, in training on the plain grammar
    embedded_strings: Strings
    shorter_training: list[Strings]  # on the embedded grammar, for comparison
    networks: int = Field(ge=1, le=64)  # in each cell of a set, on the embedded grammar
    test_strings: int = Field(ge=10, le=100_000)
    bias: float = Field(gt=0, lt=1)  # of the arc that a head favours, in asymmetrical embeddings
    threshold: float = Field(gt=0, lt=1)  # of activation, in the strict test of the plain grammar
    mastery: float = Field(gt=50, lt=100)  # percent of tails predicted, where chance is 50


class EmbeddingCheck(Settings):
    sets: int = Field(ge=1, le=1000)  # independent sets of networks: the ledger's replications
    networks: Count  # in each cell of a set, on the paper's grammar
    favour: float = Field(gt=0)  # the odds of a head's own token against each other one, when asymmetrical
    other_favours: list[Annotated[float, Field(gt=0)]]
    other_momentum: Decay
    other_networks: Count  # in each cell that the ledger does not use
    participants: Count  # in each condition
    reber: ReberCheck


def embedding_kinds(favour: float) -> dict[str, float]:
    """The odds of a head's own token in each kind of embedding."""
    return {"symmetrical": 1, "asymmetrical": favour}
