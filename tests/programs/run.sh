#!/bin/bash
# Runs the lists through jsPsych, SheetJS and PsychoPy, which `make test` leaves out. It needs npm and Chromium.
# PYTHON names the interpreter, and PROGRAMS a folder in which to keep the three. Further arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."
python="${PYTHON:-.venv/bin/python}"
if [[ -z "${PROGRAMS:-}" ]]; then
  PROGRAMS=$(mktemp -d)
  trap 'rm -rf "$PROGRAMS"' EXIT
fi
export PROGRAMS

npm install --silent --no-save --prefix "$PROGRAMS" jspsych@8.3.0 @jspsych/plugin-html-keyboard-response@2.2.0 xlsx@0.18.5
test -e "$PROGRAMS/venv" || "$python" -m venv "$PROGRAMS/venv"
install() { "$PROGRAMS/venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile "$@"; }
# Only what importConditions needs: all of PsychoPy would bring its windows, sound and video.
install --no-warn-conflicts i18next json-tricks openpyxl packaging pandas pyyaml scipy six
install --no-deps psychopy==2026.2.5

"$python" -m pytest tests/programs/check_lists.py "$@"
