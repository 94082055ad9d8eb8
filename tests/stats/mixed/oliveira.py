"""The model that Oliveira, Hayiou-Thomas and Henderson (2024) published in their Table 6."""

import numpy as np
import pandas as pd

LEFT_OUT = ["P013", "P017", "P039", "P042", "P044"]
EPOCHS = {f"Epoch {epoch + 1}-{epoch}": f"epoch{epoch + 1}{epoch}" for epoch in range(1, 5)}
FIXED = f"({' + '.join(EPOCHS.values())}) * Probability * (Delay1 + Delay2)"
SLOPES = f"{' + '.join(EPOCHS.values())} + Probability + Delay1 + Delay2"
FORMULA = f"log_rt ~ {FIXED} + (1 + {SLOPES} | Participant)"


def coded_trials(folder):
    """Their trials under their codes, with successive differences for the epochs."""
    trials = pd.read_csv(folder / "oliveira2024_srt.csv.gz")
    trials = trials[~trials.Participant.isin(LEFT_OUT)]
    steps = {name: (trials.Epoch > epoch) - (5 - epoch) / 5 for epoch, name in enumerate(EPOCHS.values(), start=1)}
    return trials.assign(
        log_rt=np.log(trials.RT),
        Probability=trials.Probability.map({1: 1, 2: -1}),
        Delay1=trials.Session.map({1: -2, 2: 1, 3: 1}),
        Delay2=trials.Session.map({1: 0, 2: -1, 3: 1}),
        **steps,
    )


def published_t(folder):
    """By our names for the terms."""
    table = pd.read_csv(folder / "oliveira2024_table6.csv")
    return table.set_index(table.term.replace(EPOCHS, regex=True))["t"]
