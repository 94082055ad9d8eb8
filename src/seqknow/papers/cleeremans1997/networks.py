"""The stage that trains the networks on the participants' material, and on more of the same kind."""

import numpy as np
import pandas as pd

from seqknow.analysis.networks.settings import NetworkAnalysis
from seqknow.analysis.selection import require
from seqknow.analysis.trial_labels import seen_codes
from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, listing
from seqknow.material import Material
from seqknow.papers.cleeremans1997.advantage import summarise
from seqknow.papers.cleeremans1997.scoring import Stream, at_the_end, draw_course, parts_of, stream, train_and_score
from seqknow.papers.cleeremans1997.settings import GROUPS, Scoring
from seqknow.seeds import derive
from seqknow.tables import Tables
from seqknow.trials.schema import run_starts


def run_networks(
    flagged: pd.DataFrame,
    material: Material,
    design: Design,
    networks: NetworkAnalysis,
    scoring: Scoring,
    seed: int,
    threads: int = 1,
) -> Tables:
    """`network_curves` has the paper's measure by session, and `network_scores` every measure at the end."""
    curves, final = [], []
    for name, own in own_streams(flagged, material, design).items():
        material_seed = derive(seed, "network material", name)
        course = draw_course(material, design, design.groups[name], scoring.networks, scoring, material_seed, own)
        for architecture in networks.architectures:
            settings = networks.settings.model_copy(update={"architecture": architecture})
            scores = train_and_score(course, settings, derive(seed, "networks", architecture, name), threads)
            cell = {"architecture": architecture, "group": name}
            curves.append(scores[scores["measure"] == "averaged"].assign(**cell))
            final.append(at_the_end(scores, scoring).assign(**cell))
    return {
        "network_curves": summarise(pd.concat(curves), ["architecture", "group", "session", "embedding_length"]),
        "network_scores": summarise(pd.concat(final), ["architecture", "group", "measure", "embedding_length"]),
    }


def own_streams(flagged: pd.DataFrame, material: Material, design: Design) -> dict[str, list[Stream]]:
    """What each participant of each group saw, excluded trials and all."""
    require(flagged, ["group", "session", "stimulus"])
    if set(found := flagged["group"].unique()) != set(GROUPS):
        raise InputError(f"cleeremans1997: the column group must hold {listing(GROUPS)}, but holds {listing(found)}.")
    session = pd.to_numeric(flagged["session"], errors="coerce").to_numpy(float, na_value=np.nan)
    if not (known := np.isin(session, range(1, design.sessions + 1))).all():
        row = flagged[~known].iloc[0]
        raise InputError(
            f"cleeremans1997: subject {row['subject']} has session {row['session']}, but the design numbers its "
            f"sessions from 1 to {design.sessions}."
        )
    parts, symbols = parts_of(material), list(map(str, grammar_of(material).symbols))
    codes, starts = seen_codes(flagged, len(symbols)), run_starts(flagged)
    streams: dict[str, list[Stream]] = {name: [] for name in GROUPS}
    for rows in flagged.groupby("subject", observed=True).indices.values():
        own = stream(codes[rows], starts[rows], session[rows].astype(int) - 1, parts, symbols)
        streams[flagged["group"].iloc[rows[0]]].append(own)
    return streams
