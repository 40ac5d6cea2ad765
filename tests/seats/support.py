"""Plays matches of witness.py, on this machine or on one that lacks some mechanisms."""

import importlib.util
import os
import shutil
import subprocess
from pathlib import Path

_spec = importlib.util.spec_from_file_location("python_support", Path(__file__).parents[1] / "python/support.py")
base = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(base)
ROOT, BUILD = base.ROOT, Path(base.ARENA).resolve().parents[1]
FAULTS = {"crashed", "time_limit", "memory_limit", "output_limit", "illegal_action", "build_error", "referee_error"}


class Table(base.Workspace):
    machine = ()
    """The words for tests/sandbox/on_machine.c."""

    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests/seats/witness.py", self.folder)
        self.referee = base.ARENA
        if "user" not in self.machine or os.geteuid() != 0:
            return
        # The build folder may be closed to another user.
        self.folder.chmod(0o777)
        for part in "lib/arena", "share/arena":
            shutil.copytree(BUILD / part, self.folder / "installed" / part, ignore=shutil.ignore_patterns("agents"))
        (self.folder / "installed/bin").mkdir()
        self.referee = shutil.copy(base.ARENA, self.folder / "installed/bin")
        self.environment["XDG_CACHE_HOME"] = str(self.folder / "cache")

    def arena(self, *arguments, status=0):
        machine = [BUILD / "test-bin/on_machine", *self.machine, "--"] if self.machine else []
        done = subprocess.run([*machine, self.referee, *map(str, arguments)], cwd=self.folder, env=self.environment,
                              text=True, capture_output=True, timeout=600)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def agent(self, name, *body, before=""):
        """A Python agent whose `act` has these lines, the first on line 6. `self.moves` counts its moves from 1."""
        lines = "".join(f"        {line}\n" for line in body)
        return self.write(f"{name}.py", "import arena.custom, os, threading, time\nclass A:\n    moves = 0\n"
                                        f"    def act(self, seen):\n        self.moves += 1\n{lines}"
                                        f"        return ''\n{before}\n")

    def sleeper(self, seconds, name="rival"):
        """It says who it is, and when it slept."""
        return self.agent(name, "begun = time.monotonic()", f"time.sleep({seconds})",
                          "return f'{os.getpid()} {begun} {time.monotonic()}'")

    def match(self, *arguments):
        """Each agent's episodes, when the first meets each of the others in both seats."""
        episodes = {}
        for episode in self.play("./witness.py", *arguments, "--on", "standard:1", "--pairing", "gauntlet"):
            episodes.setdefault(episode["agent"], []).append(episode)
        return episodes

    def assert_no_fault(self, episodes):
        self.assertTrue(episodes)
        self.assertEqual([episode for episode in episodes if episode["verdict"] in FAULTS], [])
