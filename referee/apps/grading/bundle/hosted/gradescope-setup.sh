#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image.
set -euo pipefail

if ! command -v g++ > /dev/null || ! /usr/bin/python3 -c 'import numpy' 2> /dev/null; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update
  apt-get install --yes --no-install-recommends g++ python3 python3-numpy
fi

# shellcheck source=referee/apps/grading/bundle/hosted/grader.sh
source /autograder/source/grader/grader.sh
install_languages
install_arena
try_starter_agents
