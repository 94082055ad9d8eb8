"""Everything that defines a network but its data and its seed."""

from typing import Annotated, Literal

from pydantic import Field

from seqknow.settings import Settings

MAX_AMOUNT = 100

Architecture = Literal["srn", "aarn", "jordan", "buffer"]
Amount = Annotated[float, Field(ge=0, le=MAX_AMOUNT)]
Decay = Annotated[float, Field(ge=0, lt=1)]


class NetworkSettings(Settings):
    """Cleeremans & Destrebecqz (1997) state only the 15 hidden units: the rest is recalled or conventional."""

    architecture: Architecture = "srn"
    hidden: int = Field(15, ge=1, le=1000)
    initial_weights: Amount = 0.5  # uniform in plus or minus this
    rate: Amount = 0.15  # of the slow weights
    fast_rate: Amount = 0.2  # 0 turns the fast weights off
    fast_decay: Decay = 0.5  # the share of a fast weight that is left after a trial
    momentum: Decay = 0.0  # of the slow weights
    loss: Literal["squared", "cross_entropy"] = "squared"
    average: Decay = 0.5  # the weight of the last trial in the running average; 0 turns it off
    input_reconstruction: Amount = 1.0  # AARN: the weights of its two extra terms in the loss
    context_reconstruction: Amount = 1.0
    jordan_decay: Decay = 0.5  # Jordan: the share of the context that is left after a trial
    teacher_forcing: bool = False  # Jordan: the context takes in the symbol that came, in place of the prediction
    buffer_length: int = Field(4, ge=1, le=100)  # buffer: the symbols in view, the current one included
    # Elman's growing memory. In phase k, the context is reset every memory_spans[k] trials, or never if that is 0.
    # The last phase goes on to the end, so (1,) is a network with no memory.
    memory_spans: tuple[Annotated[int, Field(ge=0, le=10**9)], ...] = Field((0,), min_length=1)
    memory_phase: int = Field(6000, ge=1, le=10**9)  # trials
