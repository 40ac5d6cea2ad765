"""What the tests of blame share: agents whose grades on LAB are known, and ways to disturb a grading."""
import csv
import ctypes
import io
import os
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "grading"))
from support import ARENA, PATHS_ONLY, RIGHT, GradingTest, source  # noqa: E402, F401

RIGHT_PYTHON = source("agent.py")
RIGHT_PROGRAM = source("mzsolve.cpp").replace('#include "solver.h"', source("solver.h").replace("#pragma once", ""))


def acting(statement):
    """A right agent that first runs `statement` in each episode."""
    return RIGHT_PYTHON + f"""
import ctypes, os, signal, threading, time
solver = next(one for one in list(globals().values()) if isinstance(one, type) and hasattr(one, "act"))
solve = solver.act
def act(self, maze):
{chr(10).join("    " + line for line in statement.splitlines())}
    return solve(self, maze)
solver.act = act
"""


def totals_in(text):
    return {row["student"]: (row["total"], row["status"]) for row in csv.DictReader(io.StringIO(text))}


def descendants(process):
    found = []
    with suppress(OSError):
        for thread in os.listdir(f"/proc/{process}/task"):
            for child in Path(f"/proc/{process}/task/{thread}/children").read_text().split():
                found += [int(child), *descendants(child)]
    return found


def siblings(process):
    parent = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[1]
    return [other for other in descendants(parent) if other != process]


def name_of(process):
    with suppress(OSError):
        return Path(f"/proc/{process}/comm").read_text().strip()


def command_of(process):
    with suppress(OSError):
        return Path(f"/proc/{process}/cmdline").read_bytes()
    return b""


def send(process, number):
    with suppress(ProcessLookupError):
        os.kill(process, number)


def with_hard_limit(which, value):
    """For `preexec_fn`. Not even root can raise it again."""
    def lower():
        drop_from_bounding_set, cap_sys_resource = 24, 24
        ctypes.CDLL(None).prctl(drop_from_bounding_set, cap_sys_resource)
        resource.setrlimit(which, (value, value))
    return lower


def can_mount():
    return os.geteuid() == 0 and subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode == 0


def on_small_disk(folder, kib):
    """The start of a command that runs with `folder`, and what it holds, on a disk with `kib` free."""
    script = """spare=$0.kept; cp -a "$0" "$spare"; kib=$(($1 + $(du -sk "$0" | cut -f1))); shift
        mount -t tmpfs -o size=${kib}k,mode=1777 small "$0" && cp -a "$spare"/. "$0" || exit 99
        "$@"; status=$?
        rm -rf "$spare"; cp -a "$0" "$spare"; umount -l "$0"; rm -rf "$0"; mv "$spare" "$0"; exit $status"""
    return ["unshare", "--mount", "sh", "-c", script, folder, str(kib)]


class BlameTest(GradingTest):
    def setUp(self):
        super().setUp()
        self.folder.chmod(0o755)

    def start_grading(self, submissions, *arguments, before=(), **options):
        command = [*before, ARENA, "grade", "lab.toml", submissions, "--out", "out", "--format", "csv", *arguments]
        process = subprocess.Popen(command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, encoding="utf-8", errors="replace", **options)
        self.addCleanup(process.kill)
        return process

    def finish(self, grading, status):
        """Each student's total and status, and stderr."""
        out, err = grading.communicate()
        self.assertEqual(grading.returncode, status, out + err)
        return totals_in(out), err

    def grade_undisturbed(self, submissions, *arguments, status=0):
        return self.finish(self.start_grading(submissions, *arguments), status)
