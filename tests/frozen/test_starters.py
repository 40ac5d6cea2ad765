"""A release's SDKs and starters still play as they did.

include/ and templates/ are copies of the release's sdk/. stored/GAME is `arena run` of a starter on STARTER_SETS, with
the episodes that the release printed, and stored/server is the ledger of a server that took one upload. freeze.py
copied python/ and proto/.
"""
import sys

from support import STARTER_SETS, FrozenTest, episodes_in, execute, listening, load, results


class Starters(FrozenTest):
    def recorded(self, game):
        return load(self.path / "stored" / game / "episodes.json")

    def assert_play_as_recorded(self, game, *agents):
        self.arena("run", game, *agents, "--on", STARTER_SETS[game], "--out", game)
        self.assertEqual(results(episodes_in(self.path / game)), results(self.recorded(game)) * len(agents), game)

    def test_run_folders_open_whole_and_replay(self):
        for game in STARTER_SETS:
            self.assert_still_holds(episodes_in(self.path / "stored" / game), self.recorded(game))
            for episode in self.recorded(game):
                self.arena("replay", f"stored/{game}", episode["agent"], episode["instance"], "--verify")

    def test_old_plugins_and_sources_get_the_same_instances_and_scores(self):
        for game in STARTER_SETS:
            source = f"templates/{game}/agent.cpp"
            execute("g++", "-std=c++17", "-shared", "-fPIC", "-Iinclude", source, "-o", "agent.so", folder=self.path)
            self.assert_play_as_recorded(game, "agent.so", source, f"templates/{game}/agent.py")

    def test_starters_served_by_the_old_python_sdk_get_the_same_scores(self):
        old_sdk = {"folder": self.path, "PYTHONPATH": str(self.path / "python")}
        imported = execute(sys.executable, "-c", "import arena; print(arena.__file__)", **old_sdk).stdout
        self.assertEqual(imported.strip(), str(self.path / "python/arena/__init__.py"))
        for game in STARTER_SETS:
            with listening(sys.executable, f"templates/{game}/agent.py", "--listen", "127.0.0.1:0", **old_sdk) as agent:
                self.assert_play_as_recorded(game, agent)

    def test_a_servers_submissions_are_kept(self):
        self.arena("admin", "stored/server/cup.toml", "export", "lot", "--out", "stored/server")
        self.assertEqual((self.path / "lot/submissions/first/agent.py").read_text(),
                         (self.path / "templates/maze/agent.py").read_text())
