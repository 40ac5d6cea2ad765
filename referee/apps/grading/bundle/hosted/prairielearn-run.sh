#!/usr/bin/env bash
# PrairieLearn's entry point for each submission.
set -euo pipefail

tests=$(cd "$(dirname "$0")" && pwd)
results=$tests/../results/results.json
mkdir -p "$(dirname "$results")"
echo '{"gradable": false, "format_errors": ["The grader failed. Please tell your instructor."]}' > "$results"

# shellcheck source=referee/apps/grading/bundle/hosted/grader.sh
source "$tests/grader/grader.sh"
install_arena
grade_into "$results" prairielearn "$tests/../student"
