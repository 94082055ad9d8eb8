"""The results that the simulated participants were tuned to."""

from collections.abc import Callable

from seqknow.papers.cleeremans1997.claims import advantages_at_short_lengths, error_mean_squares
from seqknow.tables import Tables


def simulate_targets(run: Callable[..., Tables]) -> dict[str, float]:
    tables = run(["univariate", "contrasts"])
    findings = advantages_at_short_lengths(tables["contrasts"]) | error_mean_squares(tables["univariate"])
    return {name: finding.value for name, finding in findings.items()}
