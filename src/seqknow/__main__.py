"""`python -m seqknow`."""

import sys

from seqknow.cli.main import main

sys.exit(main())
