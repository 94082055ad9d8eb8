"""The cells of the map: each is one kind of participant, with seeds of its own."""

from typing import NamedTuple

from seqknow.design.settings import Design
from seqknow.papers.visser2007.habits.settings import HabitsCheck
from seqknow.papers.visser2007.settings import EXPERIMENTS
from seqknow.participants.settings import Participants
from seqknow.seeds import derive
from seqknow.study.power.variants import Scenario, people_in


class Cell(NamedTuple):
    learning: float  # a multiple of the learning rate
    reversal_odds: float
    fresh_odds: float

    def people(self, participants: Participants) -> Participants:
        """The participants with this cell's learning and habits. Even non-learners speed up with general practice."""
        people = people_in(participants, Scenario(self.learning, practice=True))
        return people.model_copy(update={"reversal_odds": self.reversal_odds, "fresh_odds": self.fresh_odds})

    def seed(self, seed: int, replication: int) -> int:
        return derive(seed, *map(float, self), replication)


def calibrated_cell(participants: Participants) -> Cell:
    return Cell(1.0, participants.reversal_odds, participants.fresh_odds)


def cells_of(check: HabitsCheck, participants: Participants) -> list[Cell]:
    """From no learning to the fastest, and within each from weak habits to strong ones."""
    habits = {(1.0, 1.0), (participants.reversal_odds, participants.fresh_odds)}
    habits |= {(habit.reversal_odds, habit.fresh_odds) for habit in check.habits}
    cells = []
    for learning in sorted({0.0, 1.0, *check.learning}):
        for reversal_odds, fresh_odds in sorted(habits, key=_strength):
            cells.append(Cell(learning, reversal_odds, fresh_odds))
    return cells


def _strength(habit: tuple[float, float]) -> tuple[float, ...]:
    """The odds of the most favoured key against the least. The habit itself settles a tie."""
    odds = (1, *habit)
    return (max(odds) / min(odds), *habit)


def experiment_2(design: Design) -> Design:
    """The design with only the group that generates."""
    name = EXPERIMENTS["exp2"]
    return design.model_copy(update={"groups": {name: design.groups[name]}})
