"""`python -m seqknow.jobs FUNCTION --job FILE --log FILE --threads N OUTPUT...`: the command of every rule."""

import sys

from seqknow.jobs.command import perform

if __name__ == "__main__":
    sys.exit(perform(sys.argv[1:]).status)
