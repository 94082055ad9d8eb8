"""Jordan's network, whose context is a fading sum of its own predictions."""

from seqknow.learners.common import network

learn = network.learn
predict = network.predict
