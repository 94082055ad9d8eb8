"""A learner that learns nothing, and so expects every symbol alike: a lag buffer whose rate is 0."""

from seqknow.learners import lag_buffer
from seqknow.learners.common.interface import Learned, Trials
from seqknow.learners.common.settings import LearnerSettings


def learn(trials: Trials, settings: LearnerSettings, seed: int) -> Learned:
    return lag_buffer.learn(trials, settings.model_copy(update={"rate": 0.0, "lags": 1}), seed)
