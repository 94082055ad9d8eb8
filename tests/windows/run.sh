#!/bin/bash
# The commands on Windows' own Python, under Wine: run.sh FOLDER [ARGUMENT...]. `make test` leaves this out.
#
# FOLDER gets Wine's drive, Python and the pinned packages. Name it again to reuse them: only seqknow is then installed
# anew. Further arguments go to pytest. docs/rerunning.md lists the programs that this needs.
set -euo pipefail

(($#)) || { echo "Name a folder for the Windows installation." >&2; exit 1; }
for program in wine x86_64-w64-mingw32-gcc micromamba uv; do
  command -v $program > /dev/null || { echo "$program is missing: see docs/rerunning.md." >&2; exit 1; }
done
folder=$(realpath --canonicalize-missing "$1")
shift
cd "$(dirname "$0")/../.."

export WINEPREFIX=$folder/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# Python's own C library in place of Wine's, and no offer to download .NET or a browser.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree=;mshtml="
unset PYTHONPATH
unset PYTHONDONTWRITEBYTECODE # uv compiles no module, so each process would compile all that it imports
trap 'wineserver --kill || true' EXIT # which ends only the processes of this WINEPREFIX

# Under Wine, Python cannot start if its output goes straight to a file.
windows() { wine "$@" < /dev/null 2>&1 | cat; }

python=$WINEPREFIX/drive_c/Python311
environment="$WINEPREFIX/drive_c/an environment é"
if [[ ! -e $environment/Scripts/pip.exe ]]; then
  mkdir -p "$folder"
  wine winecfg -v win10
  micromamba create --quiet --yes --prefix "$python" --platform win-64 --override-channels --channel conda-forge python=3.11
  x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" tests/windows/random_bytes.c -ladvapi32
  windows "$python/python.exe" -m venv 'C:\an environment é'
fi

# uv fetches Windows' wheels from here. Windows' pip installs seqknow itself, and so makes the real seqknow.exe.
uv pip install --quiet --python-platform windows --python-version 3.11 --target "$environment/Lib/site-packages" \
  --constraint constraints.txt --requirements pyproject.toml --extra pdf pytest
rm -rf "$folder/wheel"
uv build --quiet --wheel --out-dir "$folder/wheel"
windows_python() { windows "$environment/Scripts/python.exe" "$@"; }
windows_python -m pip --isolated install --quiet --no-index --no-deps --force-reinstall "Z:$(echo "$folder"/wheel/*.whl)"

windows_python -m pytest --noconftest -p no:cacheprovider tests/windows/check_commands.py "$@"
