# shellcheck shell=bash
# What the scripts for all hosted graders share. They source it from the bundle's folder grader/.

grader=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root='' architecture='' glibc='' time_budget='' game='' java='' node='' movable=''
# shellcheck source=/dev/null
source "$grader/settings.sh"
if [[ -d $grader/zoneinfo ]]; then export TZDIR=$grader/zoneinfo; fi

# A plugin from this system's compiler needs a C library that is at least as new as this system's.
use_system_runtime_if_newer() {
  local runtime=$1/lib/runtime here
  [[ -d $runtime/core ]] || return 0
  here=$(getconf GNU_LIBC_VERSION | cut -d ' ' -f 2)
  [[ $(printf '%s\n' "$glibc" "$here" | sort -V | head -n 1) == "$glibc" ]] || return 0
  rm -r "$runtime/core" "$1/bin/python3"
  ln -sf "$(cat "$runtime/system-loader")" "$runtime/loader"
}

# /tmp may be mounted noexec.
folder_for_programs() {
  local folder trial runs
  for folder in /tmp /var/tmp /dev/shm "${HOME:-/tmp}"; do
    trial=$(mktemp "$folder/arena-trial.XXXXXX" 2> /dev/null) || continue
    runs=$(chmod +x "$trial" && [[ -x $trial ]] && echo yes) || true
    rm "$trial"
    if [[ $runs == yes ]]; then echo "$folder" && return; fi
  done
  echo /tmp
}

install_arena() {
  if [[ $(uname -m) != "$architecture" ]]; then
    echo "This bundle was made on $architecture, and cannot run on $(uname -m)." >&2
    return 1
  fi
  # A program that is bound to `root` must stay there; the portable one runs anywhere.
  if [[ $movable == true && $root == /tmp/arena-grader-* ]]; then root=$(folder_for_programs)/${root##*/}; fi
  if [[ ! -d $root ]]; then
    local draft
    draft=$(mktemp -d "$root.XXXXXX")
    (umask 022 && tar -xzf "$grader/arena.tar.gz" -C "$draft" --no-same-owner)
    use_system_runtime_if_newer "$draft"
    # Makes this the prefix of the Python that bin/python3 wraps, which is what lets a confined agent read lib/.
    printf 'home = /usr/bin\ninclude-system-site-packages = true\n' > "$draft/pyvenv.cfg"
    chmod -R a+rX "$draft"
    mv -T "$draft" "$root" 2> /dev/null || rm -r "$draft"
  fi
  [[ -O $root ]] || { echo "$root belongs to another user." >&2 && return 1; }
  if [[ -d $root/lib/runtime/core ]]; then
    export GCONV_PATH=$root/lib/runtime/core/gconv ARENA_PYTHON=$root/bin/python3
  fi
}

# Only where there is a set-up step, as root.
install_languages() {
  local packages=()
  if [[ $java == true ]] && ! command -v javac > /dev/null; then packages+=(default-jdk-headless); fi
  if [[ $node == true ]] && ! command -v node > /dev/null; then packages+=(nodejs); fi
  ((${#packages[@]})) || return 0
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${packages[@]}"
}

# An image on which no agent can run must fail as it is built, and not later give everyone zero.
try_starter_agents() (
  local folder
  folder=$(mktemp -d)
  # A course's own game is named by its path from here.
  cd "$grader/assignment" || exit
  "$root/bin/arena" new "$game" --out "$folder" > /dev/null
  "$root/bin/arena" new "$game" --lang python --out "$folder" > /dev/null
  "$root/bin/arena" check "$folder/agent.cpp" --game "$game"
  "$root/bin/arena" check "$folder/agent.py" --game "$game"
  if [[ $java == true ]]; then
    "$root/bin/arena" new "$game" --lang java --out "$folder" > /dev/null
    "$root/bin/arena" check "$folder/MyAgent.java" --game "$game"
  fi
  rm -r "$folder"
)

# grade FORMAT SUBMISSION prints the result. It fails, and prints none, if it cannot grade at all.
grade() {
  local out status=0 left=$((time_budget - SECONDS))
  out=$(mktemp -d)
  # Where only a second user id confines agents, these permissions are what hides the instances.
  chmod o-rwx "$grader" 2> /dev/null || true
  # The bundle holds only the parts that it should grade.
  timeout --signal=KILL $((left + 5)) "$root/bin/arena" grade "$grader/assignment/assignment.toml" "$2" --format "$1" \
    --include-hidden --jobs 1 --time-budget $((left > 1 ? left : 1)) --out "$out" || status=$?
  rm -r "$out"
  # With status 3 there may be a result that says the grade is withheld.
  ((status == 0 || status == 3))
}

# grade_into FILE FORMAT SUBMISSION replaces FILE in one step, and only with a whole result.
grade_into() {
  grade "$2" "$3" > "$1.partial" && [[ -s $1.partial ]] && mv "$1.partial" "$1"
}
