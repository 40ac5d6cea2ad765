import unittest

from support import Desk, mouse, python_mouse


class Check(Desk):
    def check(self, agent, status):
        return self.arena("check", agent, "--on", "classic-1", "--cpu-limit", "1", status=status)

    def test_a_write_out_of_bounds_gets_its_line_though_nothing_crashes(self):
        source = mouse("seen[1][now.cell.x - 1] = 1;\n    if (now.run) return {Direction::up, 1};", "int seen[4][4];")
        output = self.check(self.write("a.cpp", source), 1)
        self.assertIn("note  classic-1: step_limit", output)
        self.assertIn("FAIL  a.cpp:6: index -1 out of bounds", output)

    def test_a_mistake_gets_its_line_when_two_sources_use_the_same_templates(self):
        self.write("two/a.cpp", mouse("std::vector<int> cells(3); cells.at(3);"))
        self.write("two/b.cpp", "#include <arena/micromouse.hpp>\nint f() {\n"
                   'arena::sdk::read_start<arena::micromouse::Protocol>(""); return std::vector<int>(3).at(1); }\n')
        self.assertIn("a.cpp:6: the exception was thrown here", self.check("two", 1))

    def test_a_missing_return_is_named_and_the_warnings_come_from_the_cache_too(self):
        self.write("a.cpp", mouse("int best; for (Direction d : directions) if (now.open(d) > 1) best = now.open(d);\n"
                                  "    if (half(now.cell.x + 1)) return {Direction::up, best};",
                                  "int half(int n) { if (n % 2 == 0) return n / 2; }"))
        self.episodes("micromouse", "a.cpp", "--on", "classic-1", "--cpu-limit", "1")
        for _ in range(2):
            output = self.check("a.cpp", 1)
            self.assertIn("note  a.cpp:2: warning: a 'return' is missing", output)
            self.assertRegex(output, r"note  a.cpp:[67]: warning: 'best' may be used uninitialized")
            self.assertIn("FAIL  a.cpp:2: a 'return' is missing", output)

    def test_a_time_limit_is_put_down_to_the_mistake_that_the_sanitizers_find(self):
        source = mouse("for (volatile int n = now.run;; n = n + 1) seen[n & 4] = 1;", "volatile int seen[4], spare[4];")
        output = self.check(self.write("a.cpp", source), 1)
        self.assertRegex(output, r"FAIL  a.cpp:6: index 4[\s\S]*follow from it:\s+classic-1: time_limit.*\n.*'return'")
        self.assertEqual(output.count("time_limit"), 1)

    def test_an_agent_that_is_passed_over_for_another_language_is_named(self):
        self.write("both/agent.py", python_mouse("return Move(directions[0], 1)"))
        for language in "cpp", "java":
            self.arena("new", "micromouse", "--lang", language, "--out", "both")
        self.assertNotRegex(self.check("both", 0), "does not play|sanitizers|solved")
        self.write("both/MyAgent.java", (self.folder / "both/MyAgent.java").read_text() + "// My own.\n")
        self.assertIn("played as Python, so the agent in 'MyAgent.java' does not play", self.check("both", 0))

    def test_a_time_limit_names_the_callers_once_each(self):
        source = python_mouse("deep(9)", "f = lambda: sum(range(10**15))\ndeep = lambda n: deep(n - 1) if n else f()")
        output = self.check(self.write("a.py", source), 1)
        self.assertIn("in a.py:2, called from a.py:3, called from a.py:6, when", output)

    def test_a_sound_agent_that_catches_its_exceptions_gets_no_remark(self):
        source = mouse("try { throw now.run; } catch (int) { return {Direction::up, 1}; }")
        output = self.check(self.write("a.cpp", source), 0)
        self.assertIn("ok    the sanitizers find no mistake", output)
        self.assertNotIn("warning", output)

    def test_a_backup_copy_is_named_with_its_original(self):
        program = "int main(void) { return 0; }"
        plugin = "int arena_agent_plugin = 1;"
        helper = "int helper(void) { return 1; }"
        for folder, text, what in ("a", program, "a main"), ("b", plugin, "an ARENA_AGENT"), ("c", helper, "a def"):
            self.write(f"{folder}/work.c", text)
            self.write(f"{folder}/work (1).c", text)
            self.write(f"{folder}/a.c", program if text == helper else "")
            self.assertIn(f"'work (1).c' and 'work.c' both have {what}", self.check(folder, 1))

    def test_a_python_backup_copy_is_named_with_its_original(self):
        for name in "a/agent.py", "a/agent_old.py", "b/mouse.py", "b/mouse2.py":
            self.write(name, python_mouse("return Move(directions[0], 1)"))
        self.assertIn("'agent.py' plays, and 'agent_old.py' does not", self.check("a", 0))
        self.assertRegex(self.check("b", 1), r"mouse.py, mouse2.py.*backup")

    def test_a_missing_module_is_told_with_the_interpreter(self):
        advice = r"No module named 'absent'[\s\S]*run by /\S*python[\s\S]*ARENA_PYTHON"
        self.assertRegex(self.check(self.write("a.py", python_mouse("pass", "import absent")), 1), advice)
        (episode,) = self.episodes("mms", self.write("b.py", "import absent"), "--on", "classic-1")
        self.assertRegex(episode["detail"], advice)

    def test_a_wrong_arena_python_is_told_what_it_names(self):
        agent = self.write("a.py", python_mouse("pass"))
        for path, advice in (self.folder, "this is a folder"), (self.folder / "absent", "there is no such file"):
            self.environment["ARENA_PYTHON"] = str(path)
            self.assertIn(advice, self.arena("check", agent, status=2))

    def test_a_breakpoint_gets_its_line_and_advice(self):
        self.assertRegex(self.check(self.write("a.py", python_mouse("breakpoint()")), 1),
                         r"'arena debug'[\s\S]*\"a.py\", line 5")
        self.assertIn("'arena debug'", self.check(self.write("b.py", python_mouse("import pdb; pdb.set_trace()")), 1))


if __name__ == "__main__":
    unittest.main()
