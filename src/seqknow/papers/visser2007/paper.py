"""The paper's section of the config, its own stages, and how its study is replicated."""

from typing import Any, ClassVar, Self

from seqknow.papers.paper import Paper
from seqknow.papers.visser2007.criteria import VisserCriteria
from seqknow.papers.visser2007.habits.settings import HabitsCheck
from seqknow.papers.visser2007.settings import EXPERIMENTS, DistanceCheck, Interview
from seqknow.study.runner import Stage


class Section(Paper):
    interview: Interview = Interview()
    criteria: VisserCriteria

    own_stages: ClassVar = [
        Stage("papers.visser2007.screening.find_slow_blocks", reads=["flagged"], writes=["slow_blocks"]),
        Stage("papers.visser2007.screening.measure_switching", reads=["flagged"], writes=["switching"]),
        Stage("papers.visser2007.screening.score_predictions", reads=["flagged"], writes=["predictions"]),
        Stage(
            "papers.visser2007.blocks.relate_blocks",
            reads=["curves", "distances", "models"],
            writes=["blocks", "trends"],
        ),
        Stage(
            "papers.visser2007.ngrams.compare_sessions", reads=["ngrams", "correlations"], writes=["table1", "growth"]
        ),
        Stage("papers.visser2007.interview.fit_interview", reads=[], writes=["reports", "interview"]),
    ]
    robustness_sections: ClassVar = {"distance": DistanceCheck, "habits": HabitsCheck}
    # Of the participants' individual values, only the predictions are read again.
    replicated_rows: ClassVar = {"curve_cells": "curve == 'prediction'", "slow_blocks": ""}

    @property
    def sections(self) -> dict[str, Any]:
        """A stage is given the one criterion that it uses, so that changing another reruns no replication."""
        return super().sections | {"least_drawn": self.criteria.least_drawn}

    def replicated(self) -> Self:
        """As in the paper, each replication has one fit to guessing.

        With raw data, the config's `analysed` names the real participants. A replication drops those with a planted
        slow block in their place.
        """
        columns = self.conditions.columns
        if self.data:
            kept = ["block > 0", *(f"subject != {slow.subject}" for slow in self.participants.slow_blocks)]
            columns = columns | {"analysed": " and ".join(kept)}
        changes: dict[str, object] = {
            "conditions": self.conditions.model_copy(update={"columns": columns}),
            "comparison": None,
        }
        if self.generation:
            changes["generation"] = self.generation.model_copy(update={"baseline": 1})
        return super().replicated().model_copy(update=changes)

    def for_null_studies(self, starts: int) -> Self:
        """Only what `null_tests` reads."""
        study = super().for_null_studies(starts)
        changes: dict[str, object] = {
            "curves": {"rt": study.curves["rt"]},
            "anovas": {name: study.anovas[name] for name in (*EXPERIMENTS, "prediction")},
        }
        if study.ngrams:  # the paper reports the last session's
            last_session = f"({study.ngrams.where or True}) and session == {study.design.sessions}"
            changes["ngrams"] = study.ngrams.model_copy(update={"where": last_session})
        return study.model_copy(update=changes)
