import json
import re
import subprocess
import time
import unittest

from support import ARENA, ROOT, Desk, mouse, python_mouse

MMS_PROGRAM = """\
#include <stdio.h>
int main(void) {
  char width[9];
  puts("mazeWidth");
  fflush(stdout);
  scanf("%8s", width);
  fprintf(stderr, "it is %s wide\\n", width);
}
"""


class Debug(Desk):
    def gdb_answer(self, terminal, command):
        terminal.type(command + "\n")
        return terminal.expect(r"\(gdb\) ")

    def test_prints_lie_between_the_marks_of_their_steps_and_nothing_is_confined(self):
        body = "print('run', now.run, open('/proc/1/stat').read(1)); self.n = getattr(self, 'n', 0) + 1\n" \
               "        if self.n < 2: return Move(directions[0], 1)"
        output = self.arena("debug", self.write("a.py", python_mouse(body)), "--on", "classic-7")
        self.assertRegex(output, r"not confined.*\n--- step 1\nrun 1 1\n--- it plays \{.*\n--- step 2\nrun 1 1\n")
        self.assertIn("\nclassic-7: ", output)

    def test_the_score_is_that_of_a_run(self):
        (episode,) = self.episodes("micromouse", "flood-fill", "--on", "classic-7", "--seed", "3")
        output = self.arena("debug", "flood-fill", "--game", "micromouse", "--on", "classic-7", "--seed", "3")
        self.assertIn(f"classic-7: solved, score {episode['score']:.4g}", output)

    def test_pdb_stops_at_a_breakpoint_even_while_loading(self):
        terminal = self.terminal(ARENA, "debug", self.write("a.py", python_mouse("breakpoint()", "breakpoint()")))
        terminal.expect(r"a.py\(3\)[\s\S]*\(Pdb\) ")
        terminal.type("c\n")
        terminal.expect(re.escape(f"> {self.folder.resolve()}/a.py(6)act()") + r"[\s\S]*\(Pdb\) ")
        terminal.type("p now.run + 41\nc\n")
        terminal.expect(r"42\n[\s\S]*--- step 2[\s\S]*\(Pdb\) ")
        terminal.type("q\n")
        terminal.expect("classic-1: stopped at step 2\n")
        self.assertEqual((terminal.wait(), terminal.unread), (0, ""))

    def test_pdb_stops_in_a_program_whose_stdin_is_the_games(self):
        self.write("a.py", "print('mazeWidth', flush=True)\nwidth = int(input())\nbreakpoint()\nprint('all done')\n")
        terminal = self.terminal(ARENA, "debug", "a.py", "--game", "mms")
        terminal.expect(r"\(Pdb\) ")
        time.sleep(0.2)
        terminal.type("p width * 3\nc\n")
        self.assertNotIn("never come", terminal.expect(r"48\n[\s\S]*all done[\s\S]*classic-1: "))

    def test_a_program_that_forgot_to_flush_is_told_why_it_hangs(self):
        self.write("a.c", MMS_PROGRAM.replace("fflush(stdout);", ""))
        terminal = self.terminal(ARENA, "debug", "a.c", "--game", "mms")
        terminal.expect("does it flush stdout")
        terminal.type("\x03")
        terminal.expect("classic-1: stopped at step 1\n")
        self.assertEqual(terminal.wait(), 0)

    def test_ctrl_c_shows_where_python_was(self):
        terminal = self.terminal(ARENA, "debug", self.write("a.py", python_mouse("print('here'); input()")))
        terminal.expect("here\n")
        terminal.type("\x03")
        terminal.expect(r'classic-1: stopped at step 1\n[\s\S]*"a.py", line 5')
        self.assertEqual(terminal.wait(), 0)

    def test_ctrl_c_gives_a_line_even_at_a_loops_jump_back(self):
        body = "for n in itertools.count():\n            if n == 10**5: print('here')"
        terminal = self.terminal(ARENA, "debug", self.write("a.py", python_mouse(body, "import itertools")))
        terminal.expect("here\n")
        time.sleep(0.2)
        terminal.type("\x03")
        terminal.expect(r'"a.py", line [56], in act')

    def test_a_crash_by_a_signal_tells_how_to_find_its_line(self):
        self.assertIn("--sanitize or --gdb", self.arena("debug", self.write("a.cpp", mouse("__builtin_trap();"))))

    def test_an_instance_without_its_dash_gets_it_suggested(self):
        output = self.arena("debug", "flood-fill", "--game", "micromouse", "--on", "classic7", status=2)
        self.assertIn("did you mean 'classic-7'?", output)

    def test_gdb_stops_in_act_and_can_start_again(self):
        self.write("my work/src/a.cpp", mouse("int twice = 2 * now.run;"))
        terminal = self.terminal(ARENA, "debug", "my work", "--gdb")
        self.assertRegex(terminal.expect(r"\(gdb\) "), r"Mouse::act .*\s.*a.cpp:6\n6\s+int twice")
        self.gdb_answer(terminal, "next")
        self.assertIn("= 2\n", self.gdb_answer(terminal, "print twice"))
        self.assertIn("--- step 2\n", self.gdb_answer(terminal, "continue"))
        terminal.type("continue\n")
        # The referee and gdb tell of the end in either order.
        terminal.expect(r"(?s)\A(?=.*classic-1: )(?=.*exited normally.*\(gdb\) ).*")
        self.assertIn("a.cpp:6\n", self.gdb_answer(terminal, "run"))
        terminal.type("quit\ny\n")
        self.assertEqual(terminal.wait(), 0)

    def test_gdb_stops_in_a_programs_main(self):
        terminal = self.terminal(ARENA, "debug", self.write("a.c", MMS_PROGRAM), "--game", "mms", "--gdb")
        self.assertRegex(terminal.expect(r"\(gdb\) "), r"main \(\) at a.c:4")
        terminal.type("continue\n")
        terminal.expect(r"it is 16 wide[\s\S]*classic-1: ")

    def test_the_launch_entry_of_the_manual_stops_at_a_line_of_the_file(self):
        launch = re.search(r"```json\n(.*?)```", (ROOT / "docs/debugging.md").read_text(), re.DOTALL).group(1)
        file = self.folder / self.write("a.cpp", mouse("int twice = 2 * now.run;"))
        words = [word.replace("${file}", str(file)) for word in json.loads(launch)["configurations"][0]["args"]]
        terminal = self.terminal("gdb", "-q", "--interpreter=mi", "--args", ARENA, *words)
        terminal.type(f"-break-insert -f {file}:6\n-exec-run\n")
        terminal.expect(f'reason="breakpoint-hit".*func="Mouse::act".*fullname="{file}",line="6"')

    def test_a_plugin_with_its_authors_own_sanitizer_plays(self):
        self.write("a.cpp", mouse("int* cells = new int[2]; cells[now.run + 1] = 1;"))
        subprocess.run(["g++", "-g", "-fsanitize=address", "-shared", "-fPIC", f"-I{ROOT}/sdk/include", "a.cpp",
                        "-o", "a.so"], cwd=self.folder, check=True)
        self.assertRegex(self.arena("debug", "a.so"), r"--- step 1\n[\s\S]*heap-buffer-overflow[\s\S]*a.cpp:6")
        self.assertRegex(self.arena("check", "a.so", status=1), "crashed")
        self.write("lab.toml",
                   'game = "micromouse"\n[[part]]\nname = "a"\non = "classic:1"\npoints = 1\nrule = "solved"')
        self.assertIn("built with -fsanitize=address", self.arena("grade", "lab.toml", "a.so"))

    def test_a_json_program_plays_in_the_game_that_it_speaks(self):
        output = self.arena("debug", f"json:{ROOT}/sdk/examples/wanderer.js")
        self.assertRegex(output, r"taken to play micromouse[\s\S]*--- step 2\n[\s\S]*classic-1: ")

    def test_java_gets_its_warnings_and_plays(self):
        self.arena("new", "micromouse", "--lang", "java", "--out", "mine")
        (source,) = (self.folder / "mine").glob("*.java")
        source.write_text(source.read_text() + "class Spare { int none() { return 1 / 0; } }\n")
        self.assertRegex(self.arena("check", "mine", "--on", "classic-1"), rf"{source.name}:\d+: warning: .*by zero")
        self.assertRegex(self.arena("debug", "mine"), r"--- step 2\n--- it plays [\s\S]*classic-1: ")
        self.assertIn("JAVA_TOOL_OPTIONS", self.arena("debug", "mine", "--gdb", status=2))

    def test_what_does_not_build_is_not_played(self):
        self.assertIn("a.c:1:", self.arena("debug", self.write("a.c", "int f(void) { return undeclared; }"), status=1))
        self.assertIn("breakpoint()", self.arena("debug", self.write("a.py", python_mouse("pass")), "--gdb", status=2))


if __name__ == "__main__":
    unittest.main()
