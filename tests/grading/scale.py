#!/usr/bin/env python3
"""Measures how grading grows with the class."""
import argparse
import subprocess
import tempfile
from pathlib import Path

from support import ARENA, RIGHT, read_grades

LAB = """game = "maze"
[[part]]
name = "one"
on = "rect-3x3:2"
points = 10
rule = "solved"
[late]
due = 2027-03-01T20:00:00Z
time_zone = "UTC"
per_day = 0.1
[extensions]
"""


def graded(assignment, size):
    """CPU seconds and peak MB for a class of right plugins, no two of them the same file."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class").mkdir()
        (folder / "lab.toml").write_text(assignment)
        (folder / "roster.csv").write_text("id,submitted\n" + "".join(f"s{n},2027-03-01 12:00\n" for n in range(size)))
        for number in range(size):
            (folder / f"class/s{number}.so").write_bytes(RIGHT + f"\n# {number}\n".encode())
        command = [ARENA, "grade", "lab.toml", "class", "--layout", "folder", "--roster", "roster.csv", "--out", "out"]
        subprocess.run(["time", "-o", "used", "-f", "%U %S %M", *command], cwd=folder, check=True, capture_output=True)
        assert {row["status"] for row in read_grades(folder / "out").values()} == {"graded"}
        user, system, kib = map(float, (folder / "used").read_text().split())
        return user + system, kib / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    size = parser.parse_args().students
    for count in size, 10 * size:
        extensions = "".join(f"s{number} = 2\n" for number in range(0, count, 10))
        cpu, memory = graded(LAB + extensions, count)
        print(f"{count} plugins, a tenth with extensions: {cpu:.1f} CPU-s, {memory:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
