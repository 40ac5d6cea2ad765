#!/usr/bin/env bash
# Prints every episode of every bundled agent on small sets, and the standings, without the times.
# Usage: scores.sh ARENA
set -euo pipefail
runs=$(mktemp -d)
trap 'rm -r "$runs"' EXIT

for set in maze/tri-20x10-multi:3 micromouse/classic:3 minesweeper/intermediate:10 mms/classic:2; do
  game=${set%/*}
  "$1" run "$game" --on "${set#*/}" --jobs 1 --cpu-limit 600 --wall-limit 3600 --out "$runs/$game" &>/dev/null
  { "$1" leaderboard "$runs/$game" --format json && "$1" leaderboard "$runs/$game" --episodes --format json; } |
    sed -E 's/"[a-z_]*(seconds|_ms|_mib|_bytes)": ?[^,}]*//g'
done
