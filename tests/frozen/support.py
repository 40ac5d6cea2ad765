"""What was written against a release, or stored by one, still works. ARENA_PROGRAM names the built program.

Each release has a folder beside this file, and nothing in it ever changes. freeze.py made most of it with the release's
own program, and says how to make the next; test_starters.py says how the rest was made.
"""
import contextlib
import csv
import hashlib
import http.client
import json
import math
import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
import urllib.parse
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAM = Path(os.environ.get("ARENA_PROGRAM", ROOT / "build/bin/arena")).resolve()
PATIENCE = 600

#: The files that hold what `arena leaderboard` printed for a run folder, and the flags that it was given.
LISTINGS = {"standings.json": ["--format", "json"], "standings.csv": ["--format", "csv"],
            "episodes.json": ["--episodes", "--format", "json"], "episodes.csv": ["--episodes", "--format", "csv"]}
#: These verdicts may be the fault of the machine that gave them, so a later program is free to play them again.
RETRIED = {"build_error", "crashed", "time_limit", "memory_limit"}
#: The set on which the release played each game's starter, in stored/.
STARTER_SETS = {"maze": "tri-3x3-multi:2", "micromouse": "6x6:2", "minesweeper": "beginner:2", "mms": "6x6:2"}
GRADE = ["grade", "lab.toml", "download", "--roster", "roster.csv", "--out", "graded"]

_cache = tempfile.TemporaryDirectory()
ENVIRONMENT = {**{name: value for name, value in os.environ.items() if not name.startswith("ARENA_GRPC")},
               "XDG_CACHE_HOME": _cache.name, "PYTHONDONTWRITEBYTECODE": "1"}


def execute(*command, folder=None, status=0, **environment):
    done = subprocess.run(list(map(str, command)), cwd=folder, env={**ENVIRONMENT, **environment}, encoding="utf-8",
                          capture_output=True, timeout=PATIENCE)
    assert done.returncode == status, f"{done.args} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done


def arena(*arguments, **options):
    return execute(PROGRAM, *arguments, **options)


@contextlib.contextmanager
def listening(*command, folder=None, **environment):
    """Runs a server, and gives the address that ends its first line."""
    with subprocess.Popen(list(map(str, command)), cwd=folder, env={**ENVIRONMENT, **environment}, text=True,
                          stdout=subprocess.PIPE) as server:
        try:
            announcement = server.stdout.readline()
            assert announcement, f"{server.args} did not start"
            yield announcement.split()[-1]
        finally:
            server.terminate()


def parse(name, text):
    return json.loads(text) if name.endswith(".json") else list(csv.DictReader(text.splitlines(keepends=True)))


def load(path):
    return parse(path.name, path.read_text(encoding="utf-8"))


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def episodes_in(folder):
    return json.loads(arena("leaderboard", folder, *LISTINGS["episodes.json"]).stdout)


def results(episodes):
    return [(episode["instance"], episode["verdict"], episode["score"]) for episode in episodes]


def without(value, *keys):
    """A JSON value with these keys left out, at any depth."""
    if isinstance(value, dict):
        return {key: without(item, *keys) for key, item in value.items() if key not in keys}
    return [without(item, *keys) for item in value] if isinstance(value, list) else value


def is_rounding_of(one, other):
    try:
        return type(one) is type(other) and math.isclose(float(one), float(other), rel_tol=1e-12)
    except (TypeError, ValueError):
        return False


def listed_under(heading):
    """The "Commands" or the "Games" of `arena --help`."""
    section = arena("--help").stdout.split(f"\n{heading}:\n")[1].split("\n\n")[0]
    return re.findall(r"^  (\S+)", section, re.MULTILINE)


def flags_of(command):
    """Each flag in a command's help, with its choices where they are spelt out."""
    found = re.findall(r"^  (--[\w-]+)(?: (\S+\|\S+))?", arena(command, "--help").stdout, re.MULTILINE)
    return {flag: choices.split("|") if choices else [] for flag, choices in found}


def digest_of(arguments, release):
    """Of the names and contents of the files that `arena generate ARGUMENTS` writes."""
    with tempfile.TemporaryDirectory() as out:
        arena("generate", *arguments.split(), "--out", out, folder=release)
        digest = hashlib.sha256()
        for name, content in files_in(Path(out)).items():
            digest.update(f"{name} {len(content)}\n".encode() + content)
        return digest.hexdigest()[:32]


class Site:
    """The routes of a running `arena serve`."""

    def __init__(self, url):
        self.port = urllib.parse.urlsplit(url).port

    def call(self, route, token=None, body=None):
        """The status, and the answer as JSON where it is that."""
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET" if body is None else "POST", f"/api/v1/{route}", body,
                               {"Authorization": f"Bearer {token}"} if token else {})
            response = connection.getresponse()
            content = response.read()
        return response.status, json.loads(content) if "json" in response.getheader("Content-Type") else content

    def get(self, route, token=None):
        status, answer = self.call(route, token)
        assert status == 200, f"{route}: {status} {answer}"
        return answer

    def wait_until_played(self, token):
        eventually(lambda: all(one["state"] == "done" for one in self.get("me", token)["submissions"]))


@contextlib.contextmanager
def serving(cup):
    with listening(PROGRAM, "serve", "cup.toml", "--out", "served", "--listen", "127.0.0.1:0", folder=cup) as url:
        yield Site(url)


def admin(cup, *arguments):
    return arena("admin", "cup.toml", *arguments, "--out", "served", folder=cup).stdout


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)


class FrozenTest(unittest.TestCase):
    """Each test works in `self.path`, a copy of the folder that `part` names in a release."""

    release = HERE / "v1"
    part = "."
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.frozen = self.release / self.part
        self.path = Path(shutil.copytree(self.frozen, Path(folder.name) / "copy"))

    def arena(self, *arguments):
        return arena(*arguments, folder=self.path)

    def assert_still_holds(self, now, then):
        """The two are equal, except that objects may have gained keys and a real number may differ by rounding."""
        def cut(now, then):
            if isinstance(now, dict) and isinstance(then, dict):
                return {key: cut(now[key], then[key]) for key in then if key in now}
            if isinstance(now, list) and isinstance(then, list):
                return [*map(cut, now, then), *now[len(then):]]
            return then if is_rounding_of(now, then) else now

        self.assertEqual(cut(now, then), then)

    def assert_not_played_again(self, run):
        """An episode that was played again would show another CPU time, which is kept to the microsecond."""
        now, then = episodes_in(self.path / run), load(self.frozen / run / "episodes.json")
        self.assert_still_holds(now, [without(one, "cpu_seconds", "detail") if one["verdict"] in RETRIED else one
                                      for one in then])
