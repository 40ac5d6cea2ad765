"""Runs arena as a user would. The tests of one file share a build cache, since javac is slow."""
import io
import json
import os
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ARENA = Path(os.environ.get("ARENA_PROGRAM", HERE.parents[1] / "build/bin/arena")).resolve()
DATA = ARENA.parents[1] / "share/arena"
JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8"]

_cache = tempfile.TemporaryDirectory()


def starter(game, name="MyAgent.java"):
    return (DATA / "templates" / game / name).read_text()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


class JavaTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {**os.environ, "XDG_CACHE_HOME": _cache.name}
        self.runs = 0

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def run_program(self, *command, status=0):
        done = subprocess.run(list(map(str, command)), cwd=self.folder, env=self.environment, encoding="utf-8",
                              capture_output=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def arena(self, *arguments, status=0):
        return self.run_program(ARENA, *arguments, status=status)

    def play(self, *arguments):
        """The episodes of a new run, by agent."""
        self.runs += 1
        self.out = f"run{self.runs}"
        self.arena("run", *arguments, "--out", self.out)
        episodes = {}
        for episode in json.loads(self.arena("leaderboard", self.out, "--episodes", "--format", "json").stdout):
            episodes.setdefault(episode["agent"], []).append(episode)
        return episodes

    def replay(self, episode):
        done = self.arena("replay", self.out, episode["agent"], episode["instance"], "--format", "json")
        return json.loads(done.stdout)

    def actions(self, episodes):
        return [self.replay(episode)["actions"] for episode in episodes]

    def assert_ended(self, episodes, verdict, *phrases):
        for episode in episodes:
            self.assertEqual(episode["verdict"], verdict, episode)
            for phrase in phrases:
                self.assertIn(phrase, episode["detail"])
