"""Python agents in the sandbox, through the arena program."""

import importlib.util
import shutil
import unittest
import venv

from support import EXAMPLES, Workspace

# It stands still, and so ends at the step limit unless its `body` does something else.
MOUSE = """
from arena.micromouse import Move
{top}
class Mouse:
    def act(self, now):
        {body}
        return Move()
"""


class PythonAgents(Workspace):
    def mouse(self, body="pass", top=""):
        return self.write("mouse.py", MOUSE.format(body=body, top=top))

    def play_mouse(self, agent, *options, count=1):
        return self.play("micromouse", agent, "--on", f"5x5:{count}", *options)

    def test_each_starter_plays_as_its_cpp_twin_does(self):
        for game, instances in dict(maze="tri-6x6-multi:3", micromouse="8x8:3", minesweeper="9x9/8:3",
                                    mms="8x8:3").items():
            with self.subTest(game):
                for language in "cpp", "python":
                    self.arena("new", game, "--lang", language, "--out", f"{game}-{language}")
                episodes = self.play(game, f"a={game}-cpp/agent.cpp", f"b={game}-python/agent.py", "--on", instances)
                played = {name: [self.actions(one) for one in episodes if one["agent"] == name] for name in "ab"}
                self.assertEqual(len(played["a"]), 3)
                self.assertEqual(played["a"], played["b"])

    def test_the_starter_passes_the_check_and_a_broken_agent_does_not(self):
        self.arena("new", "micromouse", "--lang", "python", "--out", "new")
        self.arena("check", "new/agent.py")
        done = self.arena("check", self.mouse("1 / 0"), status=1)
        self.assertIn("ZeroDivisionError", done.stdout + done.stderr)

    def test_an_exception_is_shown_with_its_own_file_and_line(self):
        episodes = self.play_mouse(self.mouse("1 / 0"))
        self.assert_fault(episodes, "crashed", "ZeroDivisionError", 'File "mouse.py", line 6, in act', "1 / 0")
        self.assertNotIn("_episode.py", episodes[0]["detail"])

    def test_a_file_that_does_not_load_is_a_build_error(self):
        for top, phrase in (("def broken(:", "SyntaxError"), ("import absent", "No module named 'absent'"),
                            ("class Other:\n  def act(self, now): pass", "AGENT = Mouse")):
            with self.subTest(top):
                self.assert_fault(self.play_mouse(self.mouse(top=top)), "build_error", phrase)

    def test_an_agent_of_another_game_is_refused(self):
        episodes = self.play("minesweeper", self.mouse(), "--on", "beginner:1")
        self.assert_fault(episodes, "build_error", "'micromouse'")

    def test_each_limit_has_its_verdict(self):
        for body, verdict in (("while True: pass", "time_limit"), ("bytearray(200 << 20)", "memory_limit"),
                              ("while True: print('x' * 100000)", "output_limit")):
            with self.subTest(verdict):
                seconds = 0.5 if verdict == "time_limit" else 60
                episodes = self.play_mouse(self.mouse(body), "--cpu-limit", seconds, "--memory-limit", 64)
                self.assert_verdicts(episodes, verdict)

    @unittest.skipUnless(importlib.util.find_spec("numpy"), "numpy is not installed")
    def test_numpy_works_and_its_import_is_not_charged(self):
        agent = self.mouse("raise ValueError(numpy.linalg.det(numpy.eye(3) * 2).round())", "import numpy")
        self.assert_fault(self.play_mouse(agent, "--memory-limit", 160), "crashed", "ValueError: 8.0")

    def test_state_passes_between_episodes_only_in_a_reused_process(self):
        agent = self.write("mouse.py", """
            import sys
            from arena.micromouse import Move

            class Mouse:
                def __init__(self):
                    assert not hasattr(sys, "seen")
                    sys.seen = True

                def act(self, now):
                    return Move()
        """)
        self.assert_verdicts(self.play_mouse(agent, "--jobs", 1, count=2), "step_limit", "step_limit")
        self.assert_verdicts(self.play_mouse(agent, "--jobs", 1, "--reuse-process", count=2), "step_limit", "crashed")

    def test_the_scratch_folder_is_fresh_for_each_episode(self):
        agent = self.mouse(top="import tempfile; open(tempfile.gettempdir() + '/note', 'x').close()")
        self.assert_verdicts(self.play_mouse(agent, "--jobs", 1, count=2), "step_limit", "step_limit")

    def test_unseeded_randomness_and_set_order_are_the_same_in_every_run(self):
        agent = self.mouse("raise ValueError(random.random(), list(set('abcdefgh')))", "import random")
        self.assertEqual(self.play_mouse(agent)[0]["detail"], self.play_mouse(agent)[0]["detail"])

    def test_an_episode_finds_the_agent_compiled_and_nothing_of_the_fork_servers_rehearsal(self):
        agent = self.mouse("raise ValueError(os.path.exists(__cached__), '_stand_in' in sys.modules)", "import os, sys")
        self.assert_fault(self.play_mouse(agent), "crashed", "(True, False)")

    def test_the_sandbox_holds_from_the_first_line(self):
        self.write("private.txt", "private")
        for attempt in (f"open('{self.folder}/private.txt')", "import os; os.fork() or os._exit(0)",
                        "import socket; socket.socket()"):
            with self.subTest(attempt):
                agent = self.mouse(top=attempt)
                self.assert_verdicts(self.play_mouse(agent, "--no-sandbox"), "step_limit")
                self.assert_verdicts(self.play_mouse(agent), "build_error")

    def test_a_folder_or_an_archive_may_have_modules_and_data(self):
        self.write("team/brain/walk.py", (EXAMPLES / "wanderer.py").read_text())
        self.write("team/name.txt", "team")
        self.write("team/test_walk.py", "raise SystemExit")
        self.write("team/agent.py", "from brain.walk import Wanderer\nassert open('name.txt').read() == 'team'")
        shutil.make_archive(str(self.folder / "team"), "zip", self.folder, "team")
        for agent in "team", "team.zip":
            self.assert_verdicts(self.play_mouse(agent), "solved")

    def test_a_single_file_does_not_get_the_modules_beside_it_and_is_told_so(self):
        self.write("rival.py", "")
        done = self.arena("run", "micromouse", self.mouse(top="import rival"), "--on", "5x5:1", "--out", "out")
        self.assertIn("a single file runs alone", done.stderr)
        self.assert_verdicts(self.episodes("out"), "build_error")

    def test_a_file_plays_however_an_editor_saved_it(self):
        source = "# André's mouse\n" + (EXAMPLES / "wanderer.py").read_text()
        encodings = "utf-8-sig", "utf-16", "cp1252"
        for encoding in encodings:
            (self.folder / f"{encoding}.py").write_bytes(source.replace("\n", "\r\n").encode(encoding))
        episodes = self.play("micromouse", *(f"{encoding}.py" for encoding in encodings), "--on", "5x5:1")
        self.assert_verdicts(episodes, *["solved"] * 3)

    def test_a_virtual_environment_gives_its_packages_and_nothing_else_in_its_folder(self):
        self.folder.chmod(0o755)
        venv.create(self.folder / "env", symlinks=True)
        (next(self.folder.glob("env/lib/*/site-packages")) / "extra.py").write_text("")
        self.write("env/private.txt", "")
        self.environment["ARENA_PYTHON"] = "env/bin/python"
        agent = self.mouse(f"open('{self.folder}/env/private.txt')", top="import extra")
        self.assert_fault(self.play_mouse(agent), "crashed", "PermissionError")

    def test_a_missing_interpreter_is_named(self):
        self.environment["ARENA_PYTHON"] = "/nowhere/python3"
        self.assertIn("/nowhere/python3", self.arena("run", "micromouse", self.mouse(), status=2).stderr)
