#!/usr/bin/env bash
# Gradescope's own harness needs the system Python as it is, so the libraries go into a venv.
set -euo pipefail
cd "$(dirname "$0")"
if ! python3 -c "import ensurepip" 2>/dev/null; then
    apt-get update
    apt-get install -y python3-venv
fi
python3 -m venv venv
venv/bin/python -m pip install --quiet --disable-pip-version-check --requirement requirements.txt
