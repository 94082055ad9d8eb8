"""Jordan's network, whose context is a fading sum of its own predictions."""

from seqknow.learners.common import network

SEARCH = network.SEARCH
learn = network.learn
predict = network.predict
