"""Puts the SDK, and code that protoc generates from proto/, on the import path, and runs arena as a user would."""

import json
import os
import subprocess
import sys
import tempfile
import textwrap
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SDK = ROOT / "sdk/python"
EXAMPLES = ROOT / "sdk/examples"
ARENA = os.environ.get("ARENA_PROGRAM", str(ROOT / "build/bin/arena"))

_generated = tempfile.TemporaryDirectory()
subprocess.run(["protoc", "-I", ROOT / "proto", "--python_out", _generated.name, *(ROOT / "proto").rglob("*.proto")],
               check=True)


def generated(name):
    """The protobuf module of proto/arena/NAME.proto. Its package has the SDK's name, so it is imported on its own."""
    def take_ours():
        return {key: sys.modules.pop(key) for key in list(sys.modules) if key.split(".")[0] == "arena"}

    sdk, path = take_ours(), sys.path
    sys.path = [_generated.name, *(folder for folder in path if folder != str(SDK))]
    try:
        return __import__(f"arena.{name}_pb2", fromlist=["DESCRIPTOR"])
    finally:
        take_ours()
        sys.path = path
        sys.modules.update(sdk)


sys.path.insert(0, str(SDK))


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


class Workspace(unittest.TestCase):
    """Each test gets an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {key: value for key, value in os.environ.items() if not key.startswith("ARENA_GRPC")}
        self.environment.update(XDG_CACHE_HOME=f"{_generated.name}/cache", PYTHONDONTWRITEBYTECODE="1")
        self.runs = 0

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return name

    def start(self, *command, **environment):
        process = subprocess.Popen(list(map(str, command)), cwd=self.folder, env={**self.environment, **environment},
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(lambda: (process.kill(), process.communicate()))
        return process

    def serve(self, *command):
        """Starts a server that prints its AGENT, and returns both."""
        server = self.start(*command, PYTHONPATH=str(SDK))
        entrant = server.stdout.readline().strip()
        self.assertTrue(entrant, entrant or server.stderr.read())
        return server, entrant

    def arena(self, *arguments, status=0):
        done = subprocess.run([ARENA, *map(str, arguments)], cwd=self.folder, env=self.environment, text=True,
                              capture_output=True, timeout=600)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def play(self, *arguments):
        """The episodes of a new run, which is left in `self.out`."""
        self.runs += 1
        self.out = f"run{self.runs}"
        self.arena("run", *arguments, "--out", self.out)
        return self.episodes(self.out)

    def episodes(self, out):
        return json.loads(self.arena("leaderboard", out, "--episodes", "--format", "json").stdout)

    def actions(self, episode):
        replay = self.arena("replay", self.out, episode["agent"], episode["instance"], "--format", "json")
        return json.loads(replay.stdout)["actions"]

    def assert_verdicts(self, episodes, *verdicts):
        self.assertEqual([episode["verdict"] for episode in episodes], list(verdicts), episodes)

    def assert_fault(self, episodes, verdict, *phrases):
        self.assert_verdicts(episodes, verdict)
        for phrase in phrases:
            self.assertIn(phrase, episodes[0]["detail"])
