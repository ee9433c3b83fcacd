#!/usr/bin/env bash
# Gradescope runs this once, to build the image. The client's wheel must be in the zip beside it.
set -euo pipefail
home=${AUTOGRADER_HOME:-/autograder}

# The client needs Python 3.11, and Gradescope's Ubuntu 22.04 image has 3.10.
python=python3
if ! python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))'; then
  apt-get update
  if apt-get install -y python3.11-venv; then python=python3.11; else apt-get install -y python3-venv; fi
fi
"$python" -m venv "$home/venv"
"$home/venv/bin/pip" install --quiet "$home"/source/minbf_client-*.whl
