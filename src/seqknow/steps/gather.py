"""The step that joins the batches of replicated tables."""

import pandas as pd

from seqknow.tables import Tables


def gather(**tables: pd.DataFrame) -> Tables:
    return {f"replicated_{name}": table for name, table in tables.items()}
