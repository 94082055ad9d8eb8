"""One simulated study's values of the results that the participants were tuned to."""

from collections.abc import Callable

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.papers.visser2007.claims import calibrated
from seqknow.tables import Tables


def simulate_targets(run: Callable[..., Tables], generation: GenerationSettings) -> dict[str, float]:
    """Only four blocks' distances are targets, and the n-grams' RTs need no good fit: that saves most of the work."""
    four_blocks = generation.model_copy(update={"where": f"block in {list(calibrated.DISTANCE_BLOCKS)}"})
    tables = run(["exclusions", "curves", "distances"], generation=four_blocks)
    rough = generation.model_copy(update={"starts": 1, "tolerance": 0.5})
    ngrams = run(["ngrams"], {"flagged": tables["flagged"]}, generation=rough)["ngrams"]
    findings = {
        **calibrated.outlier_counts(tables["exclusions"]),
        **calibrated.mean_accuracies(tables["curves"]),
        **calibrated.prediction_at_the_start_and_the_end(tables["curve_cells"]),
        **calibrated.distances_of_four_blocks(tables["distances"]),
        **calibrated.late_reaction_times(tables["curves"]),
        **calibrated.rt_to_a_after_cd(ngrams),
    }
    return {name: finding.value for name, finding in findings.items()}
