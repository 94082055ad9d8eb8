"""Learners, which expect each symbol from those before it. Every file here is one, and `common/` is what they share.

A learner's name is that of its file. `common/interface.py` says what the file must hold.
"""
