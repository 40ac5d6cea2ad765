"""A log keeps both ends and each line's step, and `replay` steps through it."""

import json
import os
import pty
import re
import subprocess
import unittest

from support import ARENA, Workspace

# Each prints in every third step, on either stream, and ends by an illegal move at step 400.
PLUGIN = r"""
    #include <arena/micromouse.hpp>
    #include <cstdio>
    using namespace arena::micromouse;
    struct Mouse {
      Move act(const Senses&) {
        if (++step % 3 == 0) std::fprintf(step % 2 ? stdout : stderr, "line %d\n", step);
        return {Direction::up, step < 400 ? 0 : 99};
      }
      int step = 0;
    };
    ARENA_AGENT(Mouse)"""
PYTHON = """
    import sys
    from arena.micromouse import Move, directions
    class Mouse:
        def __init__(self, briefing):
            self.step, self.padding = 0, "." * int(briefing.params.get("padding", 0))
        def act(self, now):
            self.step += 1
            if self.step % 3 == 0:
                print(f"line {self.step}{self.padding}", file=sys.stdout if self.step % 2 else sys.stderr)
            return Move(directions[0], 0 if self.step < 400 else 99)"""
PROGRAM = """
    import sys
    for step in range(1, 400):
        if step % 3 == 0:
            print(f"line {step}", file=sys.stdout if step % 2 else sys.stderr)
        print("wallFront", flush=True)
        input()"""
LINES = [{"step": step, "text": f"line {step}\n"} for step in range(3, 400, 3)]


class Case(Workspace):
    def replay(self, *flags, instance="classic-1", status=0):
        return self.arena("replay", self.out, "mouse", instance, *flags, status=status)

    def log_steps(self, instance="classic-1"):
        episode = json.loads(self.replay("--format", "json", instance=instance).stdout)
        self.assertEqual(episode["log"], "".join(entry["text"] for entry in episode["log_steps"]))
        return episode["log_steps"]


class Logs(Case):
    def test_each_line_has_its_step(self):
        for game, name, text in [("micromouse", "mouse.cpp", PLUGIN), ("micromouse", "mouse.py", PYTHON),
                                 ("mms", "mouse.py", PROGRAM)]:
            with self.subTest(game=game, name=name):
                self.play(game, self.write(name, text), "--on", "classic:1")
                self.assertEqual(self.log_steps(), LINES)
                self.assertIn("step   3 | line 3\nstep   6 | line 6\n", self.replay().stdout)

    def test_a_reused_process_counts_its_steps_afresh(self):
        self.play("micromouse", self.write("mouse.py", PYTHON), "--on", "classic:2", "--reuse-process", "--jobs", "1")
        self.assertEqual([self.log_steps("classic-1"), self.log_steps("classic-2")], [LINES, LINES])

    def test_a_long_log_keeps_whole_lines_at_both_ends_and_says_what_is_cut(self):
        chatty = PROGRAM.replace('{step}"', '{step}" + "." * 900').replace("step % 2", "True")
        for game, text, flags in [("micromouse", PYTHON, ["--param", "mouse.padding=900"]), ("mms", chatty, [])]:
            with self.subTest(game=game):
                self.write("mouse.py", text)
                self.play(game, "mouse.py", *flags, "--on", "classic:1")
                printed = [{**line, "text": line["text"].replace("\n", "." * 900 + "\n")} for line in LINES]
                # Nine of these lines fit in 8 KiB.
                lost = sum(len(line["text"]) for line in printed[9:-9])
                cut = {"step": printed[9]["step"], "text": f"[... {lost} bytes left out ...]\n", "cut": True}
                self.assertEqual(self.log_steps(), printed[:9] + [cut] + printed[-9:])
                self.assertRegex(self.replay("--at", "201").stdout, r"step 201 \| \[... \D*\]\n.*'arena debug")


class Stepping(Case):
    def setUp(self):
        super().setUp()
        self.play("micromouse", self.write("mouse.py", """
            from arena.micromouse import Move, directions
            class Mouse:
                step = 0
                def act(self, now):
                    self.step += 1
                    if self.step % 5 == 0:
                        print(f"\\x1b[2Jsaid {self.step}")
                    assert self.step < 15
                    return Move(directions[0], 1 if self.step == 2 else 0)"""), "--on", "classic:1")
        self.command = [ARENA, "replay", self.out, "mouse", "classic-1", "--step"]

    def test_a_step_has_its_own_lines_and_the_drawing_so_far(self):
        frames = [self.replay("--at", step).stdout for step in (1, 2, 5, 15)]
        mazes = [[line for line in frame.split("\n") if "│" in line] for frame in frames]
        self.assertNotEqual(mazes[0], mazes[1])
        self.assertEqual(mazes[1], mazes[2])
        self.assertEqual([re.findall(r"step \d+ \| .*", frame) for frame in frames],
                         [[], [], [r"step 5 | \x1b[2Jsaid 5"], [r"step 15 | \x1b[2Jsaid 15"]])
        self.assertEqual(["AssertionError" in frame for frame in frames], [False, False, False, True])

    def test_a_step_that_there_is_not_is_refused(self):
        self.assertIn("15", self.replay("--at", "16", status=2).stderr)
        self.assertIn("--format", self.replay("--step", "--format", "json", status=2).stderr)

    def test_without_a_terminal_keys_come_from_stdin_and_each_step_is_printed(self):
        for keys, steps in [("", [0]), ("pn\x1b[C\x1b[D]][12\n99\ngGqp", [0, 1, 2, 1, 5, 10, 5, 12, 15, 0, 15])]:
            shown = subprocess.run(self.command, cwd=self.folder, input=keys, text=True, capture_output=True,
                                   check=True, timeout=60).stdout
            self.assertEqual(list(map(int, re.findall(r"^step (\d+) of 15", shown, re.M))), steps)
            self.assertNotIn("\x1b", shown)

    def test_on_a_terminal_it_fits_the_screen_with_the_mouse_in_view_and_gives_it_back(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        process = subprocess.Popen([*self.command, "--at", "4"], cwd=self.folder, stdin=theirs, stdout=theirs)
        self.addCleanup(process.kill)

        def after(keys, end=b"\x1b[J"):
            os.write(ours, keys)
            shown = b""
            while not shown.endswith(end):
                shown += os.read(ours, 1 << 16)
            return shown.decode()

        self.assertIn("step 4 of 15", after(b""))
        screen = after(b"\x1b[C")
        self.assertIn("said 5", screen)
        self.assertEqual(screen.count("\n"), 23)
        self.assertRegex(screen, r"│.*@.*│[\s\S]*said 5")
        self.assertNotEqual(screen, after(b"\x1b[A"))
        self.assertRegex(after(b"l"), r"action:.*\n.*said 5")
        after(b"q", b"\x1b[?1049l")
        self.assertEqual(process.wait(60), 0)


if __name__ == "__main__":
    unittest.main()
