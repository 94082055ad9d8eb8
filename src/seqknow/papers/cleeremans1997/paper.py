"""The paper's section of the config, its own stages, and how its study is replicated."""

from typing import ClassVar, Self, get_args

from seqknow.errors import InputError
from seqknow.networks.settings import Architecture
from seqknow.papers.cleeremans1997.settings import GROUPS, PAIR, TAILS, EmbeddingCheck, NetworkScoring, RegimenCheck
from seqknow.papers.paper import Paper
from seqknow.study.config import Study
from seqknow.study.runner import Stage

WITHIN = ["session", "embedding_length", "tail"]


class Section(Paper):
    scoring: NetworkScoring = NetworkScoring()

    own_stages: ClassVar = [
        Stage("papers.cleeremans1997.schedule.embedding_lengths", reads=[], writes=["lengths"]),
        Stage(
            "papers.cleeremans1997.networks.run_networks",
            reads=["flagged"],
            writes=["network_curves", "network_scores"],
        ),
        Stage(
            "papers.cleeremans1997.comparison.compare",
            reads=["flagged", "curve_cells", "network_curves"],
            writes=["advantages", "final_advantages", "participant_advantages"],
        ),
    ]
    robustness_sections: ClassVar = {"regimen": RegimenCheck, "embeddings": EmbeddingCheck}

    def replicated(self) -> Self:
        """A replication trains fewer networks than the single run."""
        scoring = self.scoring.model_copy(update={"networks": self.scoring.replication_networks})
        return super().replicated().model_copy(update={"scoring": scoring})

    def for_null_studies(self, starts: int) -> Self:
        return super().for_null_studies(starts).model_copy(update={"anovas": {TAILS: self.anovas[TAILS]}})


def check_study(study: Study) -> None:
    """Refuse a config that lacks what the paper's own analyses need, before any job starts."""
    anova, curve = study.anovas.get(TAILS), study.curves.get(TAILS)
    factors = f"between: [group] and within: [{', '.join(WITHIN)}]"
    needs = {
        "material must be `embedded`": study.material and study.material.embedded,
        f"design.groups must be {' and '.join(GROUPS)}": study.design and set(study.design.groups) == set(GROUPS),
        f"networks.architectures must include {' and '.join(PAIR)}, and none twice": study.networks
        and set(PAIR) <= set(chosen := study.networks.architectures)
        and len(set(chosen)) == len(chosen),
        "networks.architectures must list networks only": not study.networks
        or set(study.networks.architectures) <= set(get_args(Architecture)),
        f"curves.{TAILS} must have {factors}": curve and (curve.between, curve.within) == (["group"], WITHIN),
        f"anovas.{TAILS} must have {factors}": anova and (anova.between, anova.within) == (["group"], WITHIN),
        f"anovas.{TAILS}.contrasts must be [{{factor: tail, by: embedding_length}}]": anova
        and [(contrast.factor, contrast.by) for contrast in anova.contrasts] == [("tail", "embedding_length")],
        f"curves.{TAILS} and anovas.{TAILS} must measure mean_rt": all(
            own.measure == "mean_rt" for own in (anova, curve) if own
        ),
    }
    if unmet := [f"cleeremans1997.{need}." for need, met in needs.items() if not met]:
        raise InputError("\n  ".join(["The paper's own analyses cannot run on this config:", *unmet]))
