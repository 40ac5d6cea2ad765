"""How a tournament scales with cores and with episodes, and how large its records are."""
import argparse
import os
import sqlite3
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

PROGRAM = os.environ.get("ARENA_PROGRAM", Path(__file__).resolve().parents[2] / "build/bin/arena")


def measure(*arguments, cores=None):
    """The seconds and peak megabytes of one arena command."""
    pinned = ["taskset", "--cpu-list", ",".join(map(str, cores))] if cores else []
    with tempfile.NamedTemporaryFile("r") as peak:
        begun = time.perf_counter()
        # Our own wait4 would count this interpreter's memory, which the child has until it calls exec.
        command = ["time", "-f", "%M", "-o", peak.name, *pinned, PROGRAM, *arguments]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - begun, int(peak.read()) / 1000


def report(figure, value, baseline, unit, target, ratio=None):
    ratio = ratio or value / baseline
    print(f"{figure}: {value:.2f} {unit} against {baseline:.2f} {unit}: {ratio:.2f}x ({target})", flush=True)


def two_jobs(folder):
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2:
        return print("--jobs 2 needs two cores")
    run = ["run", "micromouse", "flood-fill", "incomplete", "--on", "classic:1500"]
    times = {1: [], 2: []}
    for attempt in range(3):
        for jobs, seconds in times.items():
            seconds.append(measure(*run, f"--jobs={jobs}", f"--out={folder}/{jobs}-{attempt}", cores=cores[:jobs])[0])
    one, two = (statistics.median(seconds) for seconds in times.values())
    report("--jobs 2, and --jobs 1 on one core", two, one, "s", "at least 1.8x as fast", one / two)


def many_episodes(folder, most, flags):
    counts = [most // 10, most]
    run = ["run", "minesweeper", "random", *flags]
    runs = [measure(*run, f"--on=beginner:{n}", f"--out={folder}/{n}") for n in counts]
    boards = [statistics.median(measure("leaderboard", f"{folder}/{n}")[0] for _ in range(5)) for n in counts]
    label = f"{counts[1]:,} episodes, and {counts[0]:,}"
    report(label + ", time", runs[1][0], runs[0][0], "s", "at most 11x")
    report(label + ", peak memory", runs[1][1], runs[0][1], "MB", "at most 1.5x and 200 MB")
    report(label + ", leaderboard", boards[1], boards[0], "s", "at most 11x")


def record_size(folder):
    measure("run", "minesweeper", "champion", "--on=expert:1000", f"--out={folder}/expert", "--reuse-process")
    with sqlite3.connect(f"{folder}/expert/run.sqlite") as store:
        (size,) = store.execute("SELECT sum(pgsize) / 1000.0 FROM dbstat WHERE name LIKE '%records%'").fetchone()
    print(f"the champion's mean expert record, on disk with its index and notes: {size:.0f} bytes (under 1 KB)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=1_000_000)
    parser.add_argument("--reuse-process", action="store_true", help="for the runs of many episodes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        two_jobs(folder)
        record_size(folder)
        many_episodes(folder, options.episodes, ["--reuse-process"] if options.reuse_process else [])


if __name__ == "__main__":
    main()
