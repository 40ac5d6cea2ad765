#!/usr/bin/env python3
"""Grades a generated Canvas class on the shipped maze assignment, checks every grade, and measures the overhead.

The baseline is the CPU time of the compiler and the agents alone: bare g++ on the same sources, plus what the
agents used in their episodes.
"""
import argparse
import csv
import json
import os
import resource
import subprocess
import tempfile
import time
from collections import namedtuple
from pathlib import Path

from support import ARENA, ASSIGNMENTS, read_grades, source, zipped

Kind = namedtuple("Kind", "main flaw points status", defaults=["graded"])

# The points follow from the assignment's rules. Of its hidden part's 15 mazes, one has a single room and 7 take the
# empty colouring; of its 6 edge cases, 2 take it.
KINDS = [
    Kind("plugin.cpp", "", 100),
    Kind("mzsolve.cpp", "STOP_AFTER_PATHS", 20 + 20 + 0 + 18),
    Kind("agent.py", "", 100),
    Kind("plugin.cpp", "NEVER_COLOUR", 20 + 27 + 4 + 22.67),
    Kind("mzsolve.cpp", "CRASH_WHEN_DEEP", 30 + 30 + 10 + 28),
    Kind("mzsolve.cpp", "solve 1 +", 0, "build_error"),
    Kind("plugin.cpp", "TELL_WHAT_IT_SAW", 0),
    Kind("plugin.cpp", 'ANSWER_ONLY_AFTER_READING "{secret}"', 0),
    Kind("escape.zip", "", 0, "build_error"),
    Kind("mzsolve.cpp", "SPIN_IN_ONE_ROOM", 30 + 30 + 10 + 26.13),
]
# Most of a real class gets it right.
PATTERN = KINDS + [KINDS[0], Kind("mzsolve.cpp", "", 100)] * 10
LATE_EVERY, ZIPPED_EVERY, LATE_SHARE = 7, 4, 0.2
COMPILE = "g++ -std=gnu++17 -O2 -fPIC -pthread -pipe -w -fno-semantic-interposition -ffp-contract=off".split()


def files_of(number, kind, secret):
    if kind.main == "escape.zip":
        return {kind.main: zipped({f"../agent{number}.cpp": source("plugin.cpp")})}
    if kind.main == "agent.py":
        return {kind.main: f"AUTHOR = {number}\n" + source(kind.main)}
    flaw = f"#define {kind.flaw.format(secret=secret)}\n" if kind.flaw else ""
    return {kind.main: flaw + source(kind.main) + f"int author = {number};\n", "solver.h": source("solver.h")}


def make_class(folder, size):
    """Writes the assignment, the download and the roster, and returns each student's total and status."""
    assignment = (ASSIGNMENTS / "maze.toml").read_text()
    # What the starter earns in a hidden part depends on the secret, and the points above must be known beforehand.
    assignment = assignment.replace('baseline = "starter"', "")
    # Shorter limits than the game's own, so that agents which spin cost less.
    assignment = "cpu_limit = 1\n" + assignment.replace('on = "edge-cases:6"', 'on = "edge-cases:6"\ncpu_limit = 6')
    (folder / "lab.toml").write_text(assignment + f"\n[late]\nflat = {LATE_SHARE}\n")
    download, expected = {}, {}
    roster = "Student,ID,Section,Solving a maze (1)\nPoints Possible,,,100\n\"Absent, Student\",1,A,\n"
    for number in range(size):
        kind, user, late = PATTERN[number % len(PATTERN)], 1000 + number, number % LATE_EVERY == 3
        files = files_of(number, kind, folder / "out/secret")
        if number % ZIPPED_EVERY == 1 and len(files) > 1:
            files = {"work.zip": zipped({f"work/{name}": content for name, content in files.items()})}
        for name, content in files.items():
            renamed = name.replace(".", "-1.") if number % 3 == 0 else name
            download[f"étudiant_n{number}{'_LATE' * late}_{user}_{len(download)}_{renamed}"] = content
        roster += f"\"Étudiant, N{number}\",{user},A,\n"
        status = " ".join([kind.status] * (kind.status != "graded" or not late) + ["late"] * late)
        expected[f"étudiant_n{number}_{user}"] = (kind.points * (1 - LATE_SHARE * late), status)
    (folder / "submissions.zip").write_bytes(zipped(download))
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    return expected


def timed(command, folder, check=True):
    """Wall and CPU seconds of a command and all that it starts."""
    def cpu():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall_before, cpu_before = time.monotonic(), cpu()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True,
                          env={**os.environ, "XDG_CACHE_HOME": str(folder / ".cache")})
    assert done.returncode == 0 or not check, done.stderr
    return time.monotonic() - wall_before, cpu() - cpu_before


def grade(folder):
    return timed([ARENA, "grade", "lab.toml", "submissions.zip", "--roster", "roster.csv", "--out", "out"], folder)


def mistakes(folder, expected):
    grades = read_grades(folder / "out")
    with open(folder / "out/gradebook.csv", encoding="utf-8") as file:
        sheet = {row[1]: row[3] for row in csv.reader(file)}
    found = [] if grades.pop("Absent, Student_1")["status"] == "missing" else ["the absent student is not missing"]
    if grades.keys() != expected.keys():
        return found + [f"the students differ: {grades.keys() ^ expected.keys()}"]
    for student, (points, status) in expected.items():
        row = grades[student]
        if abs(float(row["total"]) - points) > 0.0051 or row["status"] != status:
            found.append(f"{student}: {row}, expected {points} {status}")
        if sheet[student.rsplit("_", 1)[1]] != row["total"]:
            found.append(f"{student}: the gradebook differs from grades.csv")
        if "saw 900 rooms" in (folder / "out/feedback" / f"{student}.html").read_text(encoding="utf-8"):
            found.append(f"{student}: the feedback tells of a hidden maze")
    return found


def compiler_seconds(folder, size, samples):
    """Compiles up to `samples` students of each kind, and takes their mean for the others."""
    total = 0
    for kind in {kind for kind in PATTERN if kind.main.endswith(".cpp")}:
        numbers = [number for number in range(size) if PATTERN[number % len(PATTERN)] == kind]
        for number in numbers[:samples]:
            for name, content in files_of(number, kind, "secret").items():
                (folder / name).write_text(content)
            command = COMPILE + [f"-I{ARENA.parents[1]}/include", kind.main] + ["-shared"] * (kind.main == "plugin.cpp")
            total += timed(command, folder, check=False)[1] * len(numbers) / len(numbers[:samples])
    return total


def agent_seconds(folder):
    listings = (subprocess.check_output([ARENA, "leaderboard", part, "--format", "json"])
                for part in (folder / "out/parts").iterdir())
    return sum(row["cpu_seconds"] for listing in listings for row in json.loads(listing)["standings"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--samples", type=int, default=300, help="how many of each kind the baseline compiles")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        expected = make_class(folder, options.students)
        wall, cpu = grade(folder)
        found = mistakes(folder, expected)
        again_wall, again_cpu = grade(folder)
        compiler, agents = compiler_seconds(folder, options.students, options.samples), agent_seconds(folder)
        stored = sum(path.stat().st_size for path in (folder / "out").rglob("*"))
    baseline, cores = compiler + agents, len(os.sched_getaffinity(0))
    print(*found, f"{options.students} students, {len(found)} mistakes, {stored / 1e6:.0f} MB written", sep="\n")
    print(f"baseline    {baseline:.1f} s of CPU: compiler {compiler:.1f}, agents {agents:.1f}")
    print(f"first run   {cpu:.1f} s of CPU, {cpu / baseline:.2f} x the baseline (at most 0.8 for 300 students)")
    print(f"            {wall:.1f} s of wall time, {wall * cores / baseline:.2f} x the baseline on {cores} idle cores")
    print(f"second run  {again_cpu:.1f} s of CPU, {again_wall:.1f} s of wall time")
    return 1 if found else 0


if __name__ == "__main__":
    raise SystemExit(main())
