"""A study's `conditions` section."""

from pydantic import PositiveInt

from seqknow.settings import Settings
from seqknow.trials.syntax import Expression


class Conditions(Settings):
    """Columns to add to the trial table."""

    blocks_per_epoch: PositiveInt | None = None
    columns: dict[str, Expression] = {}  # in order, so that each can use those before it
