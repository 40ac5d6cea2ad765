"""What it costs to go from an edit of a starter to its score on one instance, beside bare g++ on the same file."""
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = Path(os.environ.get("ARENA_PROGRAM", Path(__file__).resolve().parents[2] / "build/bin/arena"))
INSTANCES = {"micromouse": "classic-1", "minesweeper": "beginner-1", "maze": "rect-8x8-1", "mms": "classic-1"}
EDITS = 5
MOST_RATIO = 0.75


def cpu_seconds(command, folder):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run(command, cwd=folder, check=True, capture_output=True,
                   env={**os.environ, "XDG_CACHE_HOME": f"{folder}/cache"})
    return used() - before


def measure(game, folder):
    starter = (PROGRAM.parents[1] / f"share/arena/templates/{game}/agent.cpp").read_text()
    bare = ["g++", "-std=c++17", "-O2", "-shared", "-fPIC", f"-I{PROGRAM.parents[1]}/include", "agent.cpp"]
    rounds = []
    for edit in range(EDITS + 1):
        Path(folder, "agent.cpp").write_text(f"{starter}int edit = {edit};\n")
        ours = cpu_seconds([PROGRAM, "run", game, "agent.cpp", "--on", INSTANCES[game], "--out", "run"], folder)
        theirs = cpu_seconds(bare, folder)
        rounds.append((ours, theirs, ours / theirs))
    ours, theirs, ratio = map(statistics.median, zip(*rounds[1:]))
    print(f"{game}, from an edit to a score: {ours:.2f} s of CPU against {theirs:.2f} s: {ratio:.2f}x "
          f"(at most {MOST_RATIO}x); with an empty cache {rounds[0][2]:.2f}x", flush=True)
    return ratio


def main():
    ratios = []
    for game in sys.argv[1:] or INSTANCES:
        with tempfile.TemporaryDirectory() as folder:
            ratios.append(measure(game, folder))
    return 0 if max(ratios) <= MOST_RATIO else 1


if __name__ == "__main__":
    raise SystemExit(main())
