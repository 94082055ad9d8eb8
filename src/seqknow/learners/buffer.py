"""A network without recurrence, which has the last few symbols in view."""

from seqknow.learners.common import network

SEARCH = network.SEARCH
learn = network.learn
predict = network.predict
