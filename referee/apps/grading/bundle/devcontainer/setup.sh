#!/bin/sh
# Makes a bare Debian a student's machine, with the wheel for this processor that lies beside this file.
set -eu

set -- "$(dirname "$0")"/arena-*"$(uname -m)".whl
if [ ! -f "$1" ]; then
  echo "Put Arena's wheel for $(uname -m), from your instructor, in the folder .devcontainer, and build again." >&2
  exit 1
fi

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
  ca-certificates g++ gdb git passwd python3 python3-numpy python3-venv
python3 -m venv --system-site-packages /opt/arena
/opt/arena/bin/pip install --no-index "$1"
useradd --create-home --shell /bin/bash student
