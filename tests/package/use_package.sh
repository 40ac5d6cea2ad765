#!/usr/bin/env bash
# What a user does with an installed tree in "moved tree", the SDK in sdk and the sources in repository.
# package_test.sh runs it.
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

mkdir fetching
cp project/agent.cpp fetching
cat >fetching/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.16)
project(Mouse CXX)
include(FetchContent)
FetchContent_Declare(Arena GIT_REPOSITORY file://$PWD/repository GIT_TAG main)
FetchContent_MakeAvailable(Arena)
arena_add_agent(mouse agent.cpp)
END
cmake -S fetching -B fetching/build -G Ninja >/dev/null
cmake --build fetching/build
expect_solved fetching/build/mouse.so

python3 -m pip install --quiet --no-index --no-deps --no-build-isolation --target from-git \
  "git+file://$PWD/repository#subdirectory=sdk/python"
PYTHONPATH=from-git python3 -c 'import arena.micromouse; assert "from-git" in arena.__file__'

# A plugin that needs what only the runtime of a newer g++ has loads once that g++ is the machine's.
mkdir -p newer/{bin,lib}
cp "$(type -P true)" newer/bin/g++
echo 'int newer_feature() { return 1; }' | gcc -shared -fPIC -xc - -o newer/lib/libstdc++.so.6.0.999
ln -s libstdc++.so.6.0.999 newer/lib/libstdc++.so.6
echo 'int newer_feature(); int used() { return newer_feature(); }' |
  gcc -shared -fPIC -xc - -xnone project/build/CMakeFiles/mouse.dir/agent.cpp.o -lstdc++ -o needy.so
(arena check needy.so 2>&1 || true) | grep -c 'undefined symbol: newer_feature' >/dev/null
PATH=$PWD/newer/bin:$PATH expect_solved needy.so

# shellcheck disable=SC1091
source "$tree/share/bash-completion/completions/arena"
COMP_WORDS=(arena run micro) COMP_CWORD=2
_arena
[[ ${COMPREPLY[*]} == micromouse ]]
