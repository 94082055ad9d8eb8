"""The auto-associative recurrent network: an SRN that also reproduces its input and its context."""

from seqknow.learners.common import network

SEARCH = network.SEARCH
learn = network.learn
predict = network.predict
