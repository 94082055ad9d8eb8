"""The stage that runs the whole study again under other seeds, and keeps its statistics."""

from seqknow.analysis.exclusion_rules import Rule
from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.papers.cleeremans1997.comparison import compare
from seqknow.papers.cleeremans1997.networks import run_networks
from seqknow.papers.cleeremans1997.settings import NetworkScoring
from seqknow.participants.settings import Participants
from seqknow.study.anovas import run_anovas
from seqknow.study.curves import learning_curves
from seqknow.study.prepare import prepare
from seqknow.study.settings import AnovaSettings, Conditions, CurveSettings, NetworkAnalysis
from seqknow.study.simulate import simulate
from seqknow.tables import Tables, stacked_tables

KEPT = ("univariate", "contrasts", "network_scores", "advantages", "final_advantages")


def replicate(
    material: Material,
    design: Design,
    participants: Participants,
    conditions: Conditions,
    exclude: list[Rule],
    curves: dict[str, CurveSettings],
    anovas: dict[str, AnovaSettings],
    networks: NetworkAnalysis,
    scoring: NetworkScoring,
    seeds: dict[int, int],
) -> Tables:
    """`seeds` has the seed of each replication, by its number."""
    fewer = scoring.model_copy(update={"networks": scoring.replication_networks})

    def run(seed: int) -> Tables:
        trials = simulate(material, design, participants, seed)["trials"]
        flagged = prepare(trials, material, design, conditions, exclude)["flagged"]
        tables = run_anovas(flagged, anovas) | learning_curves(flagged, curves)
        tables |= run_networks(flagged, material, design, networks, fewer, seed)
        return tables | compare(flagged, tables["curve_cells"], tables["network_curves"], anovas, scoring)

    return stacked_tables({number: run(seed) for number, seed in seeds.items()}, "replication", KEPT)
