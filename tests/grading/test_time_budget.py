"""Grading that --time-budget cuts short."""
import json

from support import LAB, RIGHT, GradingTest, source

NEVER_LOADS = "import time\nimport arena\ntime.sleep(3000)\n"


class TimeBudget(GradingTest):
    def assert_only_the_first_part_is_graded(self):
        """The second part of `mine` never ends. How long the first takes is up to the machine, so the budget grows."""
        for seconds in 1, 2, 4, 8, 16, 32, 64:
            result = self.grade("mine", "--format", "gradescope", "--time-budget", str(seconds)).stdout
            if self.totals() != {"mine": ("0", "incomplete")}:
                break
        self.assertEqual(self.totals(), {"mine": ("6", "incomplete")})
        self.assertEqual([test["score"] for test in json.loads(result)["tests"]], [6, 0])

    def test_it_ends_an_agent_that_would_outlast_the_service(self):
        self.write("lab.toml", "wall_limit = 3000\n" + LAB)
        sleep = "{}, {}; time.sleep(3000 if maze.size() == 63 else 0)"
        self.write("mine/agent.py", "import time\n" + source("agent.py").replace("{}, {}", sleep))
        self.assert_only_the_first_part_is_graded()

    def test_build_that_outlasts_it_leaves_the_earlier_part_its_points(self):
        self.write("lab.toml", LAB.replace("points = 6", "points = 6\nfile = 'first.so'") + "file = 'second.py'\n")
        self.write("mine/first.so", RIGHT)
        self.write("mine/second.py", NEVER_LOADS)
        self.assert_only_the_first_part_is_graded()

    def test_class_keeps_its_grades_when_it_runs_out(self):
        self.write("in/a.so", RIGHT)
        self.write("in/b.so", RIGHT)
        self.grade("in", "--layout", "folder")
        self.write("in/c.py", NEVER_LOADS)
        self.assertIn("time budget", self.grade("in", "--layout", "folder", "--time-budget", "1", status=3).stderr)
        self.assertEqual(self.totals(), {"a": ("10", "graded"), "b": ("10", "graded")})
