#!/usr/bin/env bash
# Grades the hand-in that Autolab puts beside the Makefile, whatever it is called. The last line printed is the scores.
set -euo pipefail

# shellcheck source=referee/apps/grading/bundle/hosted/grader.sh
source grader/grader.sh
install_arena

submission=grader/handin
rm -rf "$submission"
mkdir "$submission"
for file in *; do
  case $file in
    Makefile | autograde-Makefile | autograde.tar | grader | settings.json) ;;
    *) cp -R -- "$file" "$submission/" ;;
  esac
done
# Autolab reads stdout and stderr as one, so nothing may follow the result.
grade_into grader/result autolab "$submission"
cat grader/result
