"""What was written against a release, or stored by one, still works. The folders beside this file never change.

Each holds that release's SDK and starters, a run of each starter with the episodes that the release printed for it,
and a server's ledger.
"""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = os.environ.get("ARENA_PROGRAM", HERE.parents[1] / "build/bin/arena")
SETS = {"maze": "tri-3x3-multi:2", "micromouse": "6x6:2", "minesweeper": "beginner:2", "mms": "6x6:2"}


def results(episodes):
    return [(episode["instance"], episode["verdict"], episode["score"]) for episode in episodes]


class Version1(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(shutil.copytree(HERE / "v1", Path(folder.name) / "v1"))

    def output(self, *command):
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.path / "cache")}
        finished = subprocess.run(command, cwd=self.path, env=environment, text=True, capture_output=True)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        return finished.stdout

    def episodes(self, folder):
        return json.loads(self.output(PROGRAM, "leaderboard", folder, "--episodes", "--format", "json"))

    def recorded(self, game):
        return json.loads((self.path / "stored" / game / "episodes.json").read_text())

    def test_run_folders_open_whole_and_replay(self):
        for game in SETS:
            for now, then in zip(self.episodes(f"stored/{game}"), self.recorded(game), strict=True):
                self.assertEqual({key: now[key] for key in then}, then)
                self.output(PROGRAM, "replay", f"stored/{game}", then["agent"], then["instance"], "--verify")

    def test_old_plugins_and_sources_get_the_same_instances_and_scores(self):
        for game, instances in SETS.items():
            source = f"templates/{game}/agent.cpp"
            self.output("g++", "-std=c++17", "-shared", "-fPIC", "-Iinclude", source, "-o", "agent.so")
            agents = ["agent.so", source, f"templates/{game}/agent.py"]
            self.output(PROGRAM, "run", game, *agents, "--on", instances, "--out", game)
            self.assertEqual(results(self.episodes(game)), results(self.recorded(game)) * len(agents), game)

    def test_a_servers_submissions_are_kept(self):
        self.output(PROGRAM, "admin", "stored/server/cup.toml", "export", "lot", "--out", "stored/server")
        self.assertEqual((self.path / "lot/submissions/first/agent.py").read_text(),
                         (self.path / "templates/maze/agent.py").read_text())


if __name__ == "__main__":
    unittest.main()
