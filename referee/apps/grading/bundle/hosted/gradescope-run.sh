#!/usr/bin/env bash
# Gradescope runs this for each submission.
set -euo pipefail

results=/autograder/results/results.json
mkdir -p "$(dirname "$results")"
echo '{"output": "The grader failed, so there is no grade yet. Please tell your instructor.",
       "output_format": "text", "stdout_visibility": "hidden"}' > "$results"

# shellcheck source=referee/apps/grading/bundle/hosted/grader.sh
source /autograder/source/grader/grader.sh
chmod o-rwx /autograder
install_arena
grade_into "$results" gradescope /autograder/submission
