"""One submission's result for a hosted grader, and the packages to upload."""
import json
import os
import re
import shutil
import tarfile
import unittest
import zipfile
from xml.etree import ElementTree

from support import LAB, PATHS_ONLY, RIGHT, TELLTALE, GradingTest, source

FORMATS = ["gradescope", "autolab", "prairielearn", "junit"]


class Results(GradingTest):
    def result(self, form, agent, *arguments, name="agent.py", status=0):
        shutil.rmtree(self.folder / "submission", ignore_errors=True)
        self.write(f"submission/{name}", agent)
        return self.grade("submission", "--format", form, *arguments, status=status).stdout

    def test_gradescope_shows_nothing_early_that_depends_on_a_hidden_part(self):
        def before_publishing(agent):
            result = json.loads(self.result("gradescope", agent))
            tests = result.pop("tests")
            self.assertEqual([test["visibility"] for test in tests], ["visible", "after_published"])
            return result.pop("score"), (result, tests[0])

        right = source("agent.py")
        score, shown = before_publishing(right)
        probe_score, probe_shown = before_publishing(right.replace("{}, {}", "({}, {}) if maze.size() < 63 else 0"))
        self.assertEqual((score, probe_score), (10, 6))
        self.assertEqual(shown, probe_shown)
        self.assertEqual(shown[0]["leaderboard"], [{"name": "public", "value": 1, "order": "desc"}])

    def test_gradescope_lateness_comes_from_the_metadata_and_a_students_own_date_wins(self):
        self.write("lab.toml", LAB + "[late]\nper_day = 0.1\n")
        metadata = {"created_at": "2020-03-03T00:00:01.5-08:00", "assignment": {"due_date": "2020-03-01T08:00:00Z"},
                    "users": [{"name": "A", "email": "a@example.edu", "sid": None}]}
        for own_date, score in [(None, 7), ("2020-03-03T00:00:00-08:00", 9)]:
            metadata["users"][0]["assignment"] = {"due_date": own_date}
            self.write("submission_metadata.json", json.dumps(metadata))
            self.assertEqual(json.loads(self.result("gradescope", RIGHT, name="a.so"))["score"], score)

    def test_autolab_ends_with_the_scores_and_leaves_hidden_parts_out_unless_asked(self):
        last = self.result("autolab", PATHS_ONLY).splitlines()[-1]
        self.assertEqual(json.loads(last), {"scores": {"public": 4}, "scoreboard": [4, 2 / 3]})
        self.assertNotRegex(last, r"\w:")
        last = self.result("autolab", PATHS_ONLY, "--include-hidden").splitlines()[-1]
        self.assertEqual(json.loads(last)["scores"], {"public": 4, "secret": 0})

    def test_prairielearn_gets_a_share_and_a_build_error_costs_no_attempt(self):
        self.assertAlmostEqual(json.loads(self.result("prairielearn", PATHS_ONLY))["score"], 4 / 6)
        broken = json.loads(self.result("prairielearn", "import arena\ndef ("))
        self.assertFalse(broken["gradable"])
        self.assertIn("SyntaxError", broken["output"])

    def test_noisy_failures_give_a_small_result_that_parses(self):
        self.write("lab.toml", LAB.replace("multi:2", "multi:1000"))
        noisy = ('#include <stdio.h>\nint main(void) {\n  for (int i = 0; i < 4000; ++i)'
                 ' fputc(i % 500 ? "\\0\\xff<\\"&"[i % 5] : 10, stderr);\n}\n')
        results = {form: self.result(form, noisy, name="noisy.c") for form in FORMATS}
        for result in results.values():
            self.assertLess(len(result.encode()), 1_000_000)
            self.assertIn("on 1000 of 1000 instances", result)
            self.assertNotIn("\0", result)
        self.assertEqual(json.loads(results["gradescope"])["score"], 0)
        self.assertEqual(json.loads(results["prairielearn"])["score"], 0)
        self.assertEqual(len(ElementTree.fromstring(results["junit"]).findall("testsuite/testcase/failure")), 1)

    def test_hidden_instances_reach_no_format_even_when_they_are_graded(self):
        for form in FORMATS:
            self.assertNotRegex(self.result(form, TELLTALE, "--include-hidden"), "saw 63|9x7")

    def test_referee_error_gives_no_score_in_any_format(self):
        self.environment["ARENA_PYTHON"] = str(self.folder / "no-python")
        results = {form: self.result(form, PATHS_ONLY, status=3) for form in FORMATS}
        self.assertFalse({"score", "tests"} & json.loads(results["gradescope"]).keys())
        self.assertNotIn("{", results["autolab"].splitlines()[-1])
        self.assertFalse(json.loads(results["prairielearn"])["gradable"])
        self.assertEqual(ElementTree.fromstring(results["junit"]).get("errors"), "1")


class Bundles(GradingTest):
    def test_handout_gives_the_same_points_without_hidden_parts_or_reference_agents(self):
        self.arena("generate", "maze", "rect-4x4:2", "--out", "mazes")
        self.write("weak.py", "import sys; sys.stdin.read()")
        self.write("lab.toml", LAB + "[[part]]\nname = 'scale'\non = 'mazes'\npoints = 9\nrule = 'between'\n"
                                     "weaker = 'weak.py'\nstronger = 'reference'\n[extensions]\nsomebody = 2\n")
        self.arena("bundle", "students", "lab.toml", "--out", "handout.zip")
        zipfile.ZipFile(self.folder / "handout.zip").extractall(self.folder / "home")
        self.assertNotRegex(self.read("home/assignment.toml"), "9x7|weak|somebody|secret")
        self.write("mine.py", PATHS_ONLY)
        at_home = self.arena("grade", "assignment.toml", "../mine.py", "--format", "csv", folder="home").stdout
        self.assertEqual(at_home, "student,public,scale,total,status\nmine,4,6,10,graded\n")
        self.assertEqual(self.grade("mine.py", "--public", "--format", "csv").stdout, at_home)

    @unittest.skipUnless(shutil.which("patchelf") and shutil.which("make"), "needs patchelf and make")
    def test_autolab_bundle_grades_a_hand_in_with_make_alone(self):
        self.arena("bundle", "autolab", "lab.toml", "--out", "job/autograde.tar", "--time-budget", "600")
        with tarfile.open(self.folder / "job/autograde.tar") as package:
            self.assertNotIn("grader/assignment/secret", package.getnames())
            root = re.match(r"root=(/tmp/arena-grader-\w+)", package.extractfile("grader/settings.sh").read().decode())
        self.addCleanup(shutil.rmtree, root[1], ignore_errors=True)
        (self.folder / "job/autograde-Makefile").rename(self.folder / "job/Makefile")
        self.write("job/handin.py", PATHS_ONLY)
        output = self.run_program("sh", "-c", "make --no-print-directory 2>&1", folder="job").stdout
        self.assertEqual(json.loads(output.splitlines()[-1])["scores"], {"public": 4})

        # A bundle from a newer system runs on the runtime that it carries.
        shutil.rmtree(root[1])
        self.write("job/grader/settings.sh", self.read("job/grader/settings.sh") + "glibc=99.0\n")
        output = self.run_program("bash", "grader/run.sh", folder="job").stdout
        self.assertTrue(os.path.isdir(root[1] + "/lib/runtime/core"))
        self.assertEqual(json.loads(output.splitlines()[-1])["scores"], {"public": 4})
