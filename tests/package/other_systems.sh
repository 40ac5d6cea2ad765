#!/usr/bin/env bash
# Tries the portable archive and the wheel on other systems than the one that built them. Needs root, Debian's package
# servers and 'scripts/install-packages elsewhere', so it is not part of the test suite.
#
# usage: tests/package/other_systems.sh PACKAGES CONDA TREES [TRIAL...]
#   PACKAGES   what scripts/package wrote
#   CONDA      the environment that they were built in
#   TREES      a folder for the systems, which are kept for the next time
#   TRIAL      debian13, gvisor, debian11, glibc228 or container (default: all)
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
set -o errtrace
packages=$(realpath "$1") conda=$(realpath "$2") trees=$(realpath -m "$3")
shift 3
(($#)) || set -- debian13 gvisor debian11 glibc228 container
tests=$(dirname "$(realpath "$0")")
user=1000:1000
mkdir -p "$trees"

empty_home() {
  rm -rf "$tree/trial"
  mkdir -p "$tree"/{trial,proc,dev,tmp}
  cp "$tests/use_portable.sh" "$packages"/arena-*{-linux-*.tar.gz,.whl} "$tree/trial"
  chmod 1777 "$tree"/{trial,tmp}
}

# use_debian RELEASE sets `tree` to a system with a compiler, Python and none of Arena's libraries.
use_debian() {
  tree=$trees/$1
  [[ -d $tree ]] || mmdebstrap --quiet --variant=apt --include=g++,python3,python3-venv "$1" "$tree"
  empty_home
}

# inside USER:GROUP COMMAND... The mounts belong to a namespace that ends with the command.
inside() {
  local who=$1
  shift
  # shellcheck disable=SC2016
  env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/trial unshare --mount sh -ec \
    'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; exec unshare --root "$0" --wd /trial "$@"' \
    "$tree" --setuid "${who%:*}" --setgid "${who#*:}" "$@"
}

unpack() {
  tar -xzf "$tree"/trial/arena-*.tar.gz -C "$tree/trial" --strip-components 1
}

expect_solved() {
  inside "$user" bin/arena run micromouse "$1" --on 6x6:3 --format json | grep -c '"solved": 3' >/dev/null
  echo "$1 played."
}

# A plugin from conda-forge's g++, with a call that no libstdc++ before GCC 13's has.
add_newer_plugin() {
  { cat "$tree/trial/share/arena/templates/micromouse/agent.cpp" &&
    printf '#include <iostream>\nstatic const bool said = !!(std::cout << 1);\n'; } |
    "$conda/bin/g++" -std=c++17 -O1 -shared -fPIC -I"$tree/trial/include" -xc++ - -o "$tree/trial/newer.so"
  grep -qaE 'GLIBCXX_3\.4\.3[2-9]' "$tree/trial/newer.so"
}

try_debian13() {
  for who in "$user" 0:0; do
    use_debian trixie
    inside "$who" bash use_portable.sh .
  done
}

try_gvisor() {
  use_debian trixie
  env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/trial \
    runsc --network=none "do" --root "$tree" --cwd / /bin/bash -ec 'dmesg | grep gVisor; cd /trial; bash use_portable.sh .'
}

try_debian11() {
  use_debian bullseye
  inside "$user" bash use_portable.sh .
  unpack
  add_newer_plugin
  expect_solved newer.so
}

# Nothing but the C library itself, so there is no compiler and no Python.
try_glibc228() {
  tree=$trees/glibc228
  empty_home
  cp -a "$conda"/*-conda-linux-gnu/sysroot/lib64 "$tree"
  inside "$user" /lib64/libc.so.6 | grep 'version 2\.28'
  unpack
  add_newer_plugin
  expect_solved newer.so
  expect_solved champion
  inside "$user" bin/arena run share/arena/tournaments/demo/minesweeper.toml --on beginner:5 --out mines
}

# The steps of the handout's Dockerfile, on a tree in place of its image.
try_container() {
  use_debian trixie
  unpack
  inside 0:0 bin/arena bundle students share/arena/tournaments/assignments/micromouse.toml --out handout.zip \
    --wheel "$(basename "$packages"/arena-*.whl)"
  local handout=$tree/trial/handout.zip
  tree=$trees/container
  rm -rf "$tree"
  mmdebstrap --quiet --variant=apt trixie "$tree"
  empty_home
  python3 -m zipfile --extract "$handout" "$tree/trial"
  inside 0:0 sh .devcontainer/setup.sh >"$trees/container.log"
  inside "$user" /opt/arena/bin/arena grade assignment.toml starter-python --format csv | grep ',graded'
}

for trial; do
  echo "== $trial"
  "try_$trial"
done
echo "All of these passed: $*"
