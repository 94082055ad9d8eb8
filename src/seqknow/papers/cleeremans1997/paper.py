"""The paper's section of the config, its own stages, and how its study is replicated."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self, get_args

from pydantic import model_validator

from seqknow.networks.settings import Architecture
from seqknow.papers.cleeremans1997.criteria import NetworkCriteria
from seqknow.papers.cleeremans1997.settings import GROUPS, PAIR, TAILS, EmbeddingCheck, RegimenCheck, Scoring
from seqknow.papers.paper import Paper
from seqknow.study.runner import Stage

WITHIN = ["session", "embedding_length", "tail"]


class Section(Paper):
    scoring: Scoring = Scoring()
    criteria: NetworkCriteria

    own_stages: ClassVar = [
        Stage("papers.cleeremans1997.schedule.embedding_lengths", reads=[], writes=["lengths"]),
        Stage(
            "papers.cleeremans1997.networks.run_networks",
            reads=["flagged"],
            writes=["network_curves", "network_scores", "network_advantages"],
        ),
        Stage("papers.cleeremans1997.headlines.judge_networks", reads=["network_scores"], writes=["network_outcomes"]),
        Stage(
            "papers.cleeremans1997.people_and_networks.compare",
            reads=["flagged", "curve_cells", "network_curves"],
            writes=["advantages", "final_advantages", "participant_advantages"],
        ),
    ]
    from_stimuli: ClassVar = ["network_curves", "network_scores"]
    robustness_sections: ClassVar = {"regimen": RegimenCheck, "embeddings": EmbeddingCheck}

    @property
    def sections(self) -> dict[str, Any]:
        """Stages ask for single values of `scoring`, so that changing the criterion retrains no network."""
        return super().sections | {
            "networks_per_cell": self.scoring.networks,
            "probe_trials": self.scoring.probe_trials,
            "final_sessions": self.scoring.final_sessions,
            "standardise": self.scoring.standardise,
            "criterion": self.scoring.criterion,
        }

    def replicated(self) -> Self:
        """A replication trains fewer networks than the single run."""
        scoring = self.scoring.model_copy(update={"networks": self.scoring.replication_networks})
        return super().replicated().model_copy(update={"scoring": scoring})

    def for_null_studies(self, starts: int) -> Self:
        return super().for_null_studies(starts).model_copy(update={"anovas": {TAILS: self.anovas[TAILS]}})

    @model_validator(mode="after")
    def _suits_the_papers_analyses(self) -> Self:
        lines = [f"cleeremans1997.{need}." for need in self._unmet_needs()]
        if lines:
            raise ValueError("\n  ".join(["the paper's own analyses cannot run on this config:", *lines]))
        return self

    def _unmet_needs(self) -> Iterator[str]:
        if not self.material.embedded:
            yield "material must be `embedded`"
        if set(self.design.groups) != set(GROUPS):
            yield f"design.groups must be {' and '.join(GROUPS)}"

        architectures = self.networks.architectures if self.networks else []
        has_repeats = len(set(architectures)) < len(architectures)
        if has_repeats or not set(PAIR).issubset(architectures):
            yield f"networks.architectures must include {' and '.join(PAIR)}, and none twice"
        if not set(architectures).issubset(get_args(Architecture)):
            yield "networks.architectures must list networks only"

        anova = self.anovas.get(TAILS)
        for key, analysis in (("curves", self.curves.get(TAILS)), ("anovas", anova)):
            if analysis is None or analysis.between != ["group"] or analysis.within != WITHIN:
                yield f"{key}.{TAILS} must have between: [group] and within: [{', '.join(WITHIN)}]"
            if analysis is not None and analysis.measure != "mean_rt":
                yield f"{key}.{TAILS} must measure mean_rt"
        contrasts = [(contrast.factor, contrast.by) for contrast in anova.contrasts] if anova else []
        if contrasts != [("tail", "embedding_length")]:
            yield f"anovas.{TAILS}.contrasts must be [{{factor: tail, by: embedding_length}}]"
