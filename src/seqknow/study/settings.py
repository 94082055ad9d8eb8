"""A study's `conditions` section."""

from typing import Literal

from pydantic import PositiveInt

from seqknow.settings import Settings
from seqknow.trials.syntax import Expression


class Conditions(Settings):
    """Columns to add to the trial table."""

    blocks_per_epoch: PositiveInt | None = None
    columns: dict[str, Expression] = {}  # in order, so that each can use those before it
    # Whether the analyses allow for what people do without learning, such as being slow on reversals.
    confounds: Literal["control", "keep"] = "control"
