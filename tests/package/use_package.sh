#!/usr/bin/env bash
# What a user does with an installed tree in "moved tree" and the SDK in sdk. package_test.sh runs it.
set -euo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
tree="$PWD/moved tree"
export PATH="$tree/bin:$PATH" XDG_CACHE_HOME=$PWD/cache

expect_solved() { arena run micromouse "$1" --on 6x6:3 --format json | grep -c '"solved": 3' >/dev/null; }

arena new micromouse --out class/first
arena new micromouse --lang python --out class/second
expect_solved class/first/agent.cpp
expect_solved class/second/agent.py
arena run "$tree/share/arena/tournaments/demo/mms.toml" --on classic:2

arena grade "$tree/share/arena/tournaments/assignments/micromouse.toml" class --out graded
(($(grep -cE '^(first|second),' graded/grades.csv) == 2))

mkdir project
cp sdk/share/arena/templates/micromouse/agent.cpp project
printf 'cmake_minimum_required(VERSION 3.16)\nproject(Mouse CXX)\nfind_package(Arena 1 REQUIRED)\narena_add_agent(mouse agent.cpp)\n' >project/CMakeLists.txt
cmake -S project -B project/build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/sdk" >/dev/null
cmake --build project/build
expect_solved project/build/mouse.so
read -ra flags < <(PKG_CONFIG_PATH=sdk/share/pkgconfig pkg-config --cflags arena)
g++ -std=c++17 -fsyntax-only "${flags[@]}" project/agent.cpp

# shellcheck disable=SC1091
source "$tree/share/bash-completion/completions/arena"
COMP_WORDS=(arena run micro) COMP_CWORD=2
_arena
[[ ${COMPREPLY[*]} == micromouse ]]
