#!/bin/bash
# The cluster test, which `make test` leaves out. PYTHON names the interpreter; further arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."
exec tests/cluster/one_node.sh "${PYTHON:-.venv/bin/python}" -m pytest tests/cluster/check_slurm.py "$@"
