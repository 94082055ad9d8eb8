"""Elman's simple recurrent network, whose context is its last hidden layer."""

from seqknow.learners.common import network

SEARCH = network.SEARCH
learn = network.learn
predict = network.predict
