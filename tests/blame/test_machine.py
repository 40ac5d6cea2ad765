"""What the machine does to an agent or its compiler is never the student's grade, and what the agent does is."""
import os
import resource
import shutil
import signal
import subprocess
import time
import unittest

from mishaps import (ARENA, RIGHT_PROGRAM, RIGHT_PYTHON, BlameTest, acting, can_mount, command_of, descendants, name_of,
                     on_small_disk, send, siblings, with_hard_limit)

FULL = {"ann": ("10", "graded")}
WITHHELD = {"ann": ("", "withheld")}
NAME_ITSELF = 'ctypes.CDLL(None).prctl(15, b"victim")'


def hunt(grading, name, strike, most):
    """Strikes the first `most` of the grading's processes that have this name, and returns how many there were."""
    struck = set()
    while grading.poll() is None and len(struck) < most:
        for process in descendants(grading.pid):
            if name_of(process) == name and process not in struck and len(struck) < most:
                struck.add(process)
                strike(process)
        time.sleep(0.002)
    return len(struck)


class Agents(BlameTest):
    def waits_until_released(self):
        """A confined agent cannot read the file, but can tell when it is there."""
        return acting(f'{NAME_ITSELF}\nwhile not os.path.exists("{self.folder}/release"): time.sleep(0.01)')

    def test_a_signal_from_outside_costs_nothing(self):
        self.write("ann.py", self.waits_until_released())
        for number in signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGXCPU:
            with self.subTest(number):
                grading = self.start_grading("ann.py", "--jobs", "1", "--fresh")
                self.assertEqual(hunt(grading, "victim", lambda process: send(process, number), 2), 2)
                self.write("release", "")
                self.assertEqual(self.finish(grading, 0)[0], FULL)
                (self.folder / "release").unlink()

    def test_kills_that_go_on_withhold_the_grade_until_the_next_run(self):
        self.write("ann.py", self.waits_until_released())
        grading = self.start_grading("ann.py", "--jobs", "1")
        self.assertEqual(hunt(grading, "victim", lambda process: send(process, signal.SIGKILL), 99), 4 * 3)
        totals, err = self.finish(grading, 3)
        self.assertEqual(totals, WITHHELD)
        self.assertRegex(err, "ann.*killed from outside")
        self.write("release", "")
        self.assertEqual(self.grade_undisturbed("ann.py")[0], FULL)

    def test_a_tracer_that_is_killed_in_every_attempt_withholds_the_grade(self):
        def kill_tracer(process):
            for sibling in siblings(process):
                send(sibling, signal.SIGKILL)

        self.write("ann.py", self.waits_until_released())
        old_kernel = [ARENA.parents[1] / "test-bin/on_machine", "no-landlock", "no-notifications", "--"]
        grading = self.start_grading("ann.py", "--jobs", "1", before=old_kernel)
        self.assertEqual(hunt(grading, "victim", kill_tracer, 99), 4 * 3)
        self.assertEqual(self.finish(grading, 3)[0], WITHHELD)

    def test_other_signals_that_go_on_strike_the_control_too(self):
        self.write("ann.py", self.waits_until_released())
        grading = self.start_grading("ann.py", "--jobs", "1")
        while grading.poll() is None:
            for process in descendants(grading.pid):
                if b"--control" in command_of(process):
                    send(process, signal.SIGTERM)
                elif name_of(process) == "victim":
                    time.sleep(0.3)
                    send(process, signal.SIGTERM)
        self.assertEqual(self.finish(grading, 3)[0], WITHHELD)

    def test_files_that_vanish_from_under_an_agent_withhold_its_grade(self):
        self.write("ann.py", self.waits_until_released())
        (self.folder / "temporary").mkdir()
        self.environment["TMPDIR"] = str(self.folder / "temporary")
        grading = self.start_grading("ann.py", "--jobs", "1")
        hunt(grading, "victim", lambda _: [file.unlink() for file in self.folder.glob("temporary/*/*/**/ann.*")], 1)
        self.write("release", "")
        self.assertEqual(self.finish(grading, 3)[0], WITHHELD)
        self.assertEqual(self.grade_undisturbed("ann.py")[0], FULL)

    def test_a_pause_that_outlasts_the_clock_costs_nothing(self):
        self.write("lab.toml", "wall_limit = 2\n" + self.read("lab.toml"))
        self.write("ann.py", self.waits_until_released())
        grading = self.start_grading("ann.py", "--jobs", "1")
        self.assertEqual(hunt(grading, "victim", lambda process: send(process, signal.SIGSTOP), 1), 1)
        self.write("release", "")
        self.assertEqual(self.finish(grading, 0)[0], FULL)

    def test_an_agent_cannot_void_its_loss_by_playing_the_machine(self):
        self.write("lab.toml", "wall_limit = 0.2\n" + self.read("lab.toml"))
        tricks = {"kill": "os.kill(os.getpid(), signal.SIGKILL)",
                  "wide_kill": "ctypes.CDLL(None).kill(os.getpid(), ctypes.c_long(9 + 2**32))",
                  "term": "signal.raise_signal(signal.SIGTERM)",
                  "stop": "signal.raise_signal(signal.SIGSTOP)",
                  "words": 'raise OSError(28, "No space left on device")',
                  "crowd": "while True: threading.Thread(target=time.sleep, args=[9], daemon=True).start()",
                  "greed": "bytearray(1 << 40)",
                  "timer": "libc, timer = ctypes.CDLL(None), ctypes.c_void_p()\n"
                           "libc.timer_create(1, (ctypes.c_int * 16)(0, 0, 9), ctypes.byref(timer))\n"
                           "libc.timer_settime(timer, 0, (ctypes.c_long * 4)(0, 0, 0, 1), None)\ntime.sleep(0.1)"}
        for name, trick in tricks.items():
            self.write(f"class/{name}.py", acting(trick))
        totals = self.grade_undisturbed("class", "--layout", "folder")[0]
        self.assertEqual(totals, {name: ("0", "graded") for name in tricks})

    def test_a_limit_below_the_promised_one_withholds_a_failure_and_spares_a_success(self):
        self.write("class/ann.py", acting("bytearray(300 << 20)"))
        self.write("class/bob.py", RIGHT_PYTHON)
        low = with_hard_limit(resource.RLIMIT_DATA, 250 << 20)
        totals, err = self.finish(self.start_grading("class", "--layout", "folder", "--jobs", "1", preexec_fn=low), 3)
        self.assertEqual(totals, {**WITHHELD, "bob": ("10", "graded")})
        self.assertIn("ulimit", err)
        self.assertEqual(self.grade_undisturbed("class", "--layout", "folder")[0]["ann"], FULL["ann"])

    def test_a_full_disk_withholds_an_agent_that_needed_it(self):
        if not can_mount():
            self.skipTest("needs a mount namespace" if os.geteuid() == 0 else "needs root")
        self.write("ann.py", acting('open(os.environ["TMPDIR"] + "/notes", "wb").write(bytes(8 << 20))'))
        (self.folder / "small").mkdir()
        self.environment["TMPDIR"] = str(self.folder / "small")
        grading = self.start_grading("ann.py", before=on_small_disk(self.folder / "small", 4096))
        self.assertEqual(self.finish(grading, 3)[0], WITHHELD)
        self.assertEqual(self.grade_undisturbed("ann.py")[0], FULL)

    def test_a_signal_leaves_no_temporary_files(self):
        self.write("class/ann.py", self.waits_until_released())
        self.write("class/bob.py", RIGHT_PYTHON)
        shutil.make_archive(self.folder / "class", "zip", self.folder / "class")
        temporary = self.folder / "temporary"
        temporary.mkdir()
        self.environment["TMPDIR"] = str(temporary)
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGKILL:
            grading = self.start_grading("class.zip", "--layout", "folder", "--jobs", "1")
            while not any("ann.py" in files for _, _, files in os.walk(temporary)):
                self.assertIsNone(grading.poll())
            grading.send_signal(number)
            self.finish(grading, -number)
            self.assertEqual(any(temporary.iterdir()), number == signal.SIGKILL)
        self.write("release", "")
        self.grade_undisturbed("class.zip", "--layout", "folder")
        self.assertFalse(any(temporary.iterdir()))

    def test_a_second_grading_waits_for_the_first(self):
        self.write("ann.py", self.waits_until_released())
        self.write("other/ann.py", acting("return None"))
        first = self.start_grading("ann.py")
        hunt(first, "victim", lambda process: None, 1)
        second = self.start_grading("other/ann.py")
        self.assertIn("waiting for another arena", second.stderr.readline())
        self.write("release", "")
        self.assertEqual(self.finish(first, 0)[0], FULL)
        self.assertEqual(self.finish(second, 0)[0], {"ann": ("0", "graded")})


class Compilers(BlameTest):
    def use_compiler(self, script):
        self.write("tools/bin/g++", f"#!/bin/sh\n{script}\n")
        (self.folder / "tools/bin/g++").chmod(0o755)
        self.environment["PATH"] = f"{self.folder}/tools/bin:{os.environ['PATH']}"

    def test_a_killed_compiler_withholds_the_grade_and_is_not_cached(self):
        self.write("ann.cpp", "#include <regex>\n" + RIGHT_PROGRAM)
        grading = self.start_grading("ann.cpp")
        # In each of three attempts, some of which first try to precompile its opening headers.
        self.assertIn(hunt(grading, "cc1plus", lambda process: send(process, signal.SIGKILL), 99), range(3, 7))
        self.assertEqual(self.finish(grading, 3)[0], WITHHELD)
        self.assertEqual(self.grade_undisturbed("ann.cpp")[0], FULL)

    def test_a_source_cannot_forge_the_machines_words(self):
        words = r"\ng++: fatal error: Killed signal terminated program cc1plus\nNo space left on device\n"
        self.write("ann.cpp", f'static_assert(false, "{words}");')
        self.assertEqual(self.grade_undisturbed("ann.cpp")[0], {"ann": ("0", "build_error")})

    def test_the_machines_words_in_a_comment_do_not_keep_a_source_from_cpp20(self):
        self.write("ann.cpp", "template <class T> concept Any = true;  // no signal here\n" + RIGHT_PROGRAM)
        self.assertEqual(self.grade_undisturbed("ann.cpp")[0], FULL)

    def test_a_compiler_that_objects_to_everything_blames_nobody(self):
        self.write("ann.cpp", RIGHT_PROGRAM)
        self.use_compiler("echo 'ann.cpp:1:10: fatal error: vector: No such file or directory'; exit 1")
        totals, err = self.grade_undisturbed("ann.cpp", status=3)
        self.assertEqual(totals, WITHHELD)
        self.assertIn("known to be good", err)

    def test_a_compiler_held_by_a_hard_limit_withholds_the_grade(self):
        self.write("ann.cpp", "#include <bits/stdc++.h>\n" + RIGHT_PROGRAM)
        low = with_hard_limit(resource.RLIMIT_DATA, 70 << 20)
        self.assertEqual(self.finish(self.start_grading("ann.cpp", "--jobs", "1", preexec_fn=low), 3)[0], WITHHELD)
        self.assertEqual(self.grade_undisturbed("ann.cpp")[0], FULL)


class Software(BlameTest):
    def setUp(self):
        super().setUp()
        subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", self.folder / "python"], check=True)
        self.environment["ARENA_PYTHON"] = str(self.folder / "python/bin/python3")
        self.package = next(self.folder.glob("python/lib/*/site-packages")) / "course_tools.py"
        self.write("class/early.py", "import course_tools\n" + RIGHT_PYTHON)
        self.write("class/late.py", acting("import course_tools"))

    def grade_class(self, *arguments, status=0):
        return self.grade_undisturbed("class", "--layout", "folder", *arguments, status=status)

    def test_a_failure_stands_until_the_packages_change(self):
        failed = {"early": ("0", "build_error"), "late": ("0", "graded")}
        self.assertEqual(self.grade_class()[0], failed)
        totals, err = self.grade_class()
        self.assertEqual(totals, failed)
        self.assertIn("played 0 episodes", err)
        self.package.write_text("")
        self.assertEqual(self.grade_class()[0], dict.fromkeys(failed, ("10", "graded")))

    def test_work_that_has_played_is_not_failed_because_a_package_went(self):
        self.package.write_text("")
        self.grade_class()
        self.package.unlink()
        self.assertEqual(self.grade_class(status=3)[0], {"early": ("", "withheld"), "late": ("10", "graded")})
        totals, err = self.grade_class("--fresh")
        self.assertEqual(totals, {"early": ("0", "build_error"), "late": ("0", "graded")})
        self.assertIn("played 8 episodes", err)


class Sources(BlameTest):
    def test_a_syntax_error_is_a_build_error_in_a_plain_program_too(self):
        self.write("class/ann.py", "print(input()\n")
        self.write("class/bob/main.py", "import paths\n")
        self.write("class/bob/paths.py", "return 1\n")
        totals = self.grade_undisturbed("class", "--layout", "folder")[0]
        self.assertEqual(totals, dict.fromkeys(["ann", "bob"], ("0", "build_error")))
        self.assertIn("SyntaxError", self.read("out/feedback/bob.html"))

    def test_letter_case_in_a_name_costs_nothing(self):
        self.write("class/ann/AGENT.PY", RIGHT_PYTHON)
        self.write("class/bob/Agent.py", RIGHT_PYTHON)
        full = dict.fromkeys(["ann", "bob"], ("10", "graded"))
        self.assertEqual(self.grade_undisturbed("class", "--layout", "folder")[0], full)
        self.write("lab.toml", self.read("lab.toml").replace("points =", 'file = "agent.py"\npoints ='))
        self.assertEqual(self.grade_undisturbed("class", "--layout", "folder", "--fresh")[0], full)

    def test_a_header_is_found_in_another_letter_case(self):
        self.write("ann/main.cpp", '#include "Solver.H"\n')
        self.write("ann/solver.h", RIGHT_PROGRAM)
        self.assertEqual(self.grade_undisturbed("ann", "--layout", "one")[0], FULL)


if __name__ == "__main__":
    unittest.main()
