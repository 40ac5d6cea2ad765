"""Existing programs that read stdin and write stdout, and the plain C plugin."""

import shutil
import subprocess

from support import EXAMPLES, Workspace

# Three rooms in a row.
CORRIDOR = "3\n0\n2\n0 2 0 0\n0 (0,0) 1 -1\n1 (1,0) 0 2 -1\n2 (2,0) 1 -1\n"
ANSWER = "0 1 2 -1 0 1 2 -1 1 -1"

# A 3x3 maze whose centre, the goal, is one cell up and one to the right of the start.
OPEN_MAZE = "o---o---o---o\n|           |\no   o   o   o\n|           |\no   o   o   o\n|           |\no---o---o---o\n"
MMS_RUN = """
import os, signal, sys, time
for command in "moveForward", "turnRight", "moveForward":
    print(command, flush=True)
    input()
"""


class MazePrograms(Workspace):
    def answer(self, agent, *options):
        return self.play("maze", agent, "--on", self.write("corridor.txt", CORRIDOR), *options)

    def script(self, source):
        return "stdio:python3 " + self.write("solve.py", source)

    def test_the_python_mzsolve_gets_full_marks_however_it_is_named(self):
        shutil.copy(EXAMPLES / "mzsolve.py", self.folder / "my solver.py")
        episodes = self.play("maze", "a=stdio:python3 'my solver.py'", "b=stdio:my solver.py", "c=my solver.py",
                             "--on", "tri-8x8-multi:2", "--on", "rect-90x90:1")
        self.assert_verdicts(episodes, *["solved"] * 9)

    def test_source_with_main_is_built_and_so_is_a_binary_run(self):
        self.write("solve.c", f'#include <stdio.h>\nint main(void) {{ puts("{ANSWER}"); }}\n')
        subprocess.run(["cc", "solve.c", "-o", "solve"], cwd=self.folder, check=True)
        for agent in "solve.c", "stdio:solve.c", "stdio:./solve", "solve":
            with self.subTest(agent):
                self.assert_verdicts(self.answer(agent), "solved")

    def test_a_system_program_gets_the_files_that_its_command_names(self):
        self.assert_verdicts(self.answer("stdio:cat " + self.write("kept/answer.txt", ANSWER)), "solved")

    def test_a_script_gets_the_modules_that_it_imports_and_nothing_else_beside_it(self):
        self.write("first.py", "from second import TEXT")
        self.write("second.py", f"TEXT = '{ANSWER}'")
        self.write("other.py", "")
        agent = self.script("import first, os\nassert not os.path.exists('other.py')\nprint(first.TEXT)")
        self.assert_verdicts(self.answer(agent), "solved")

    def test_a_missing_part_loses_only_its_own_credit(self):
        [episode] = self.answer(self.script("print('0 1 2 -1\\n0\\n1\\n2\\n-1')"))
        self.assertEqual(episode["metrics"], {"dfs": 1, "bfs": 1, "coloring": 0})

    def test_a_program_that_prints_much_before_it_reads_is_not_deadlocked(self):
        agent = self.script("print(' ' * 500000, flush=True)\n" + (EXAMPLES / "mzsolve.py").read_text()
                            .replace("from __future__ import annotations", ""))
        self.assert_verdicts(self.play("maze", agent, "--on", "rect-90x90:1"), "solved")

    def test_an_answer_stands_if_the_program_never_exits(self):
        self.assert_verdicts(self.answer(self.script(f"print('{ANSWER}', flush=True)\nwhile True: pass")), "solved")

    def test_a_crash_shows_the_end_of_stderr(self):
        self.assert_fault(self.answer(self.script("1 / 0")), "crashed", "ZeroDivisionError", '"solve.py", line 1')

    def test_a_flood_of_output_is_cut_off(self):
        self.assert_verdicts(self.answer(self.script("while True: print(' ' * 1000000)")), "output_limit")

    def test_what_cannot_be_run_is_refused_before_the_run(self):
        for game, agent, phrase in (("maze", "stdio:./absent", "absent"), ("maze", "stdio:", "needs a program"),
                                    ("minesweeper", "stdio:cat", "text protocol")):
            self.assertIn(phrase, self.arena("run", game, agent, status=2).stderr)


class MmsPrograms(Workspace):
    def run_program(self, source):
        # With so long a limit, a program that was waited out would outlast the test.
        return self.play("mms", "stdio:python3 " + self.write("Main.py", source), "--on",
                         self.write("open.txt", OPEN_MAZE), "--cpu-limit", 1000)

    def test_a_finished_run_stands_whatever_the_program_does_next(self):
        for ending in "", "input()", "signal.pause()", "time.sleep(5000)", "while True: pass", "os.close(1); input()":
            with self.subTest(ending):
                [episode] = self.run_program(MMS_RUN + ending)
                self.assertAlmostEqual(episode["score"], 1.1 * (1 + 2))

    def test_a_program_that_waits_for_no_reply_is_told_so(self):
        self.assert_fault(self.run_program("print('setColor 0 0 G')\ninput()"), "time_limit", "flush")

    def test_a_program_that_dies_after_its_run_is_reported(self):
        self.write("dies.py", MMS_RUN + "open('map.txt', 'w')")
        self.write("exits.py", MMS_RUN)
        said = self.arena("run", "mms", "dies.py", "exits.py", "--on", self.write("open.txt", OPEN_MAZE)).stderr
        self.assertRegex(said, r"(?s)dies: solved, but cut short, on open.*PermissionError")
        self.assertNotIn("exits:", said)

    def test_commands_of_one_stem_are_told_apart_by_their_folders(self):
        agents = ["stdio:python3 " + self.write(f"{team}/Main.py", MMS_RUN) for team in ("red", "blue")]
        episodes = self.play("mms", *agents, "--on", self.write("open.txt", OPEN_MAZE))
        self.assertEqual({episode["agent"] for episode in episodes}, {"red/Main", "blue/Main"})

    def test_a_command_cannot_import_another_entrant(self):
        self.write("team/solver.py", MMS_RUN)
        scripts = {"spy.py": "import rival", "rival.py": MMS_RUN, "thief.py": "import team.solver",
                   "team/main.py": "import solver"}
        agents = ["stdio:python3 " + self.write(*script) for script in scripts.items()]
        episodes = self.play("mms", *agents, "--on", self.write("open.txt", OPEN_MAZE))
        self.assertEqual({episode["agent"]: episode["verdict"] for episode in episodes},
                         {"spy": "crashed", "rival": "solved", "thief": "crashed", "main": "solved"})

    def test_a_command_gets_an_entrant_that_it_names_and_what_only_lies_beside_one(self):
        self.write("lib/route.py", MMS_RUN)
        agents = [self.write("base.py", MMS_RUN), self.write("lib/plain.py", MMS_RUN),
                  f"stdio:python3 {self.write('heir.py', 'import base')} base.py",
                  f"stdio:python3 {self.write('user.py', 'import lib.route')}"]
        said = self.arena("run", "mms", *agents, "--on", self.write("open.txt", OPEN_MAZE)).stderr
        self.assert_verdicts(self.episodes("runs/mms"), *["solved"] * 4)
        self.assertNotIn("is not given base.py", said)

    def test_the_bundled_program_is_run_as_one(self):
        self.assert_verdicts(self.play("mms", "flood-fill", "--on", "classic:2"), "solved", "solved")

    def test_a_source_folder_starts_from_its_main_file(self):
        self.write("algo/API.py", MMS_RUN)
        self.write("algo/Main.py", "import API")
        self.assert_verdicts(self.play("mms", "algo", "--on", self.write("open.txt", OPEN_MAZE)), "solved")


class PlainC(Workspace):
    def test_the_c_example_solves_mazes(self):
        self.assert_verdicts(self.play("micromouse", EXAMPLES / "plain_mouse.c", "--on", "classic:3"), *["solved"] * 3)
