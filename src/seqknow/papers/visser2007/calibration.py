"""One simulated study's values of the results that the participants were tuned to."""

from collections.abc import Callable

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.ngrams.settings import NgramSettings
from seqknow.papers.visser2007.claims import calibrated
from seqknow.papers.visser2007.claims.fitted_models import bics_over_blocks
from seqknow.papers.visser2007.claims.ngrams import correlations_with_rt
from seqknow.tables import Tables


def simulate_targets(
    run: Callable[..., Tables], generation: GenerationSettings, ngrams: NgramSettings
) -> dict[str, float]:
    """Only four blocks' distances are targets, and no n-gram's target needs a good fit: that saves most of the work.

    The highest BIC is taken over those four blocks. The first is among them, in which the least has been learned.
    """
    four_blocks = generation.model_copy(update={"where": f"block in {list(calibrated.DISTANCE_BLOCKS)}"})
    tables = run(["exclusions", "curves", "distances"], generation=four_blocks)
    two_sessions = f"({ngrams.where or True}) and session in [1, 4]"
    rough = generation.model_copy(update={"starts": 1, "tolerance": 0.5, "where": two_sessions})
    of_ngrams = run(["ngrams"], {"flagged": tables["flagged"]}, generation=rough)
    findings = {
        **calibrated.outlier_counts(tables["exclusions"]),
        **calibrated.mean_accuracies(tables["curves"]),
        **calibrated.prediction_at_the_start_and_the_end(tables["curve_cells"]),
        **calibrated.distances_of_four_blocks(tables["distances"]),
        **bics_over_blocks(tables["distances"]),
        **calibrated.late_reaction_times(tables["curves"]),
        **calibrated.rt_to_a_after_cd(of_ngrams["ngrams"]),
        **correlations_with_rt(of_ngrams["correlations"]),
    }
    return {name: finding.value for name, finding in findings.items()}
