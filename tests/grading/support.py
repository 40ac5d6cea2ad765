"""What the grading tests share. ARENA_PROGRAM names the built program."""
import csv
import html
import io
import os
import re
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ARENA = Path(os.environ.get("ARENA_PROGRAM", HERE.parents[1] / "build/bin/arena")).resolve()
ASSIGNMENTS = ARENA.parents[1] / "share/arena/tournaments/assignments"

# Hidden mazes have 63 rooms, which no public one has.
LAB = """title = "Lab"
game = "maze"
[[part]]
name = "public"
on = "rect-3x3-multi:2"
points = 6
rule = "metrics"
metrics = ["dfs", "bfs", "coloring"]
[[part]]
name = "secret"
hidden = true
on = "rect-9x7:2"
points = 4
rule = "solved"
"""


def source(name):
    return (HERE / "agents" / name).read_text()


def bundled(game, name):
    return (ARENA.parents[1] / "lib/arena/agents" / game / f"{name}.so").read_bytes()


def starter(game, language="py"):
    return (ARENA.parents[1] / f"share/arena/templates/{game}/agent.{language}").read_text()


# Their grades on LAB are 10, 4 and 0.
RIGHT = bundled("maze", "reference")
PATHS_ONLY = source("agent.py").replace("[] if odd_cycle else", "None if True else")
TELLTALE = r"""import os, sys
rooms = sys.stdin.readline().strip()
os.write(2, b"<script>saw %s rooms\0\xff\x1b[2J]]>\n" % rooms.encode() * 50)
raise ValueError(f"saw {rooms} rooms")
"""


def zipped(files, deflated=False):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED if deflated else None)
    return packed.getvalue()


def read_grades(out):
    with open(out / "grades.csv", newline="", encoding="utf-8") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def page_text(markup):
    """What a page says, with one space for any run of tags and spaces."""
    return " ".join(html.unescape(re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^>]*>", " ", markup)).split())


class GradingTest(unittest.TestCase):
    """Runs the program in an empty folder with a build cache of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / ".cache")}
        self.write("lab.toml", LAB)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def run_program(self, *command, status=0, folder="."):
        done = subprocess.run(command, cwd=self.folder / folder, env=self.environment, capture_output=True,
                              encoding="utf-8")
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def arena(self, *arguments, **options):
        return self.run_program(ARENA, *arguments, **options)

    def grade(self, *arguments, **options):
        return self.arena("grade", "lab.toml", *arguments, "--out", "out", **options)

    def totals(self):
        return {name: (row["total"], row["status"]) for name, row in read_grades(self.folder / "out").items()}
