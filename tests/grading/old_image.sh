#!/usr/bin/env bash
# Runs a Gradescope bundle as Gradescope would, in a minimal Debian 11 (glibc 2.31, g++ 10) that has none of Arena's
# libraries. Needs root, debootstrap and Debian's package servers, so it is not part of the test suite.
#
# usage: tests/grading/old_image.sh ARENA ROOT     ROOT is made if it is absent, and kept for the next time
set -euo pipefail

arena=$(realpath "$1")
image=$(realpath -m "$2")
here=$(dirname "$(realpath "$0")")
memory_limit_kib=$((768 * 1000 * 1000 / 1024))
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# The mounts belong to a namespace that ends with the command.
in_image() {
  # shellcheck disable=SC2016
  unshare --mount sh -c 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"' "$image" \
    /usr/bin/env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root "$@"
}

# The memory of a process and all that it started, in KiB, with shared pages counted in each.
tree_memory() {
  ps -eo pid=,ppid=,rss= | awk -v top="$1" '
    { parent[$1] = $2; rss[$1] = $3 }
    END { for (id in rss) { up = id; while (up > 1 && up != top) up = parent[up]; if (up == top) sum += rss[id] } print sum + 0 }'
}

# expect SCORE FILE... hands in the files. `setting` is an environment variable for the grader.
expect() {
  local wanted=$1 peak=0 now grader score
  shift
  rm -rf "$image"/autograder/{submission,results,submission_metadata.json} "$image/root/.cache"
  mkdir -p "$image"/autograder/{submission,results}
  cp "$@" "$image/autograder/submission/"
  echo '{"created_at": "2027-03-01T12:00:00-08:00", "assignment": {"due_date": "2027-03-02T00:00:00-08:00"},
         "users": [{"name": "Élève", "email": "student@example.edu"}]}' > "$image/autograder/submission_metadata.json"
  in_image "$setting" /autograder/run_autograder 2> "$work/log" &
  grader=$!
  while kill -0 "$grader" 2> /dev/null; do
    now=$(tree_memory "$grader")
    peak=$((now > peak ? now : peak))
    sleep 0.2
  done
  wait "$grader" || cat "$work/log"
  score=$(python3 -c 'import json, sys; print(json.load(sys.stdin).get("score"))' < "$image/autograder/results/results.json")
  echo "$setting ${1##*/}: score $score, at most $((peak / 1024)) MiB"
  [[ $score == "$wanted" && $peak -lt $memory_limit_kib ]] || { cat "$work/log" "$image/autograder/results/results.json" && false; }
}

[[ -d $image ]] || debootstrap --variant=minbase bullseye "$image"
# Plugins are tried too, which the shipped assignments do not accept. Without a baseline, the points are known.
sed -E '/^(accept|baseline) = /d' "$here/../../tournaments/assignments/maze.toml" > "$work/maze.toml"
"$arena" bundle gradescope "$work/maze.toml" --out "$work/autograder.zip"
rm -rf "${image:?}/autograder" "${image:?}/opt/arena-grader"
mkdir -p "$image/autograder/source"
python3 -m zipfile --extract "$work/autograder.zip" "$image/autograder/source"
install -m 755 "$image/autograder/source/run_autograder" "$image/autograder/"
in_image bash /autograder/source/setup.sh
in_image getconf GNU_LIBC_VERSION

{ echo 'import numpy' && cat "$here/agents/agent.py"; } > "$work/with_numpy.py"
{ echo '#define ANSWER_ONLY_AFTER_READING "/autograder/source/grader/assignment/secret"' && cat "$here/agents/plugin.cpp"; } > "$work/thief.cpp"
printf 'import sys\nsys.stdin.read()\nprint("-1 -1 -1")\n' > "$work/script.py"
for setting in ARENA_LANDLOCK=on ARENA_LANDLOCK=off; do
  expect 100.0 "$here"/agents/{plugin.cpp,solver.h}
  expect 100.0 "$here"/agents/{mzsolve.cpp,solver.h}
  expect 100.0 "$work/with_numpy.py"
  expect 100.0 "$(dirname "$arena")/../lib/arena/agents/maze/reference.so"
  expect 0.0 "$work/thief.cpp" "$here/agents/solver.h"
  # No path is right in 1 hidden maze of 15, and no colouring in 7 public triangular ones and 7 hidden ones.
  expect 12.87 "$work/script.py"
done

# Reference agents run here too, when the assignment is graded on the image and not bundled.
rm -rf "$image/tmp/grades"
sed '/^accept = /d' "$here/../../tournaments/assignments/minesweeper.toml" > "$image/tmp/minesweeper.toml"
in_image /opt/arena-grader/bin/arena grade /tmp/minesweeper.toml /opt/arena-grader/lib/arena/agents/minesweeper/probability.so \
  --public --out /tmp/grades --format csv | grep ',70,graded'
echo "The bundle works in $image."
