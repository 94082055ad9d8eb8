"""The stage that trains the networks on the participants' material, and on more of the same kind."""

import numpy as np
import pandas as pd

from seqknow.analysis.learners.settings import NetworkAnalysis
from seqknow.analysis.trial_labels import seen_codes
from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, listing
from seqknow.material import Material
from seqknow.papers.cleeremans1997.advantage import summarise
from seqknow.papers.cleeremans1997.courses import Stream, draw_course, parts_of, stream_of
from seqknow.papers.cleeremans1997.scoring import at_the_end, by_session, train_and_score
from seqknow.papers.cleeremans1997.settings import GROUPS
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.tables import Tables
from seqknow.trials.schema import require_columns, run_starts


def run_networks(
    flagged: pd.DataFrame,
    material: Material,
    design: Design,
    networks: NetworkAnalysis,
    networks_per_cell: int,
    probe_trials: int,
    final_sessions: int,
    seed: int,
    threads: int = 1,
) -> Tables:
    """`network_curves` has the paper's measure by session, and `network_scores` every measure at the end.

    `network_advantages` has each network behind those scores, with its `seed` and the `subject` whose stimuli it saw.
    """
    curves = []
    final = []
    for group, by_subject in counted(participant_streams(flagged, material, design).items()):
        course = draw_course(
            material,
            design,
            design.groups[group],
            networks_per_cell,
            probe_trials,
            derive(seed, "network material", group),
            given=list(by_subject.values()),
        )
        for architecture in counted(networks.architectures):
            settings = networks.settings.model_copy(update={"architecture": architecture})
            cell_seed = derive(seed, "networks", architecture, group)
            scores = train_and_score(course, settings, cell_seed, threads)
            cell = {"architecture": architecture, "group": group}
            curves.append(by_session(scores.averaged).assign(**cell))
            identities = _identities(len(course.training), list(by_subject), cell_seed).assign(**cell)
            final.append(identities.merge(at_the_end(scores, final_sessions), on="network"))
    every_network = pd.concat(final, ignore_index=True)
    return {
        "network_curves": summarise(pd.concat(curves), ["architecture", "group", "session", "embedding_length"]),
        "network_scores": summarise(every_network, ["architecture", "group", "measure", "embedding_length"]),
        "network_advantages": every_network,
    }


def participant_streams(flagged: pd.DataFrame, material: Material, design: Design) -> dict[str, dict[str, Stream]]:
    """What each participant saw, excluded trials and all, by group and then by subject."""
    require_columns(flagged, ["group", "session", "stimulus"])
    groups = flagged["group"].unique()
    if set(groups) != set(GROUPS):
        raise InputError(f"cleeremans1997: the column group must hold {listing(GROUPS)}, but holds {listing(groups)}.")
    sessions = _sessions_from_0(flagged, design)
    symbols = list(map(str, grammar_of(material).symbols))
    codes = seen_codes(flagged, len(symbols))
    starts = run_starts(flagged)

    streams: dict[str, dict[str, Stream]] = {group: {} for group in GROUPS}
    for subject, rows in flagged.groupby("subject", observed=True).indices.items():
        group = flagged["group"].iloc[rows[0]]
        streams[group][str(subject)] = stream_of(codes[rows], starts[rows], sessions[rows], parts_of(material), symbols)
    return streams


def _identities(network_count: int, subjects: list[str], cell_seed: int) -> pd.DataFrame:
    """The first networks of a cell saw the `subjects`' stimuli. A seed is too long for a number, so it is text."""
    networks = range(network_count)
    further = [""] * (network_count - len(subjects))
    seeds = [str(derive(cell_seed, network)) for network in networks]  # as train_networks derives them
    return pd.DataFrame({"network": networks, "subject": [*subjects, *further], "seed": seeds})


def _sessions_from_0(flagged: pd.DataFrame, design: Design) -> np.ndarray:
    sessions = pd.to_numeric(flagged["session"], errors="coerce").to_numpy(float, na_value=np.nan)
    is_in_design = np.isin(sessions, range(1, design.sessions + 1))
    if not is_in_design.all():
        row = flagged[~is_in_design].iloc[0]
        raise InputError(
            f"cleeremans1997: subject {row['subject']} has session {row['session']}, but the design numbers its "
            f"sessions from 1 to {design.sessions}."
        )
    return sessions.astype(int) - 1
