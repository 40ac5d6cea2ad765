"""In CI a skip fails its suite, whatever the framework, unless its reason is listed and true."""
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = Path(os.environ.get("ARENA_PROGRAM", HERE.parents[1] / "build/bin/arena"))
GOOGLETEST = PROGRAM.parents[1] / "test-bin/skipping"
UNITTEST = "import os, unittest\nclass Sample(unittest.TestCase):\n    def test(self):\n        "
NODE = 'const { test } = require("node:test");\n'


class Skips(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        # In this checkout of its own, the test decides whether there is a ../shared.
        self.folder = Path(folder.name)
        self.harness = shutil.copytree(HERE, self.folder / "checkout/tests/harness")

    def write(self, name, text):
        (self.folder / name).write_text(text)
        (self.folder / name).chmod(0o755)
        return self.folder / name

    def status(self, *suite, reason="", strict="ON"):
        return subprocess.run([sys.executable, "-B", self.harness / "run_suite.py", *suite], capture_output=True,
                              env={**os.environ, "REASON": reason, "ARENA_STRICT_SKIPS": strict}).returncode

    def assert_judged(self, *suite, excused=0):
        self.assertEqual(self.status(*suite, reason="not today", strict="OFF"), excused)
        self.assertEqual(self.status(*suite, reason="not today"), 1)
        self.assertEqual(self.status(*suite, reason="needs ../shared/data"), excused)
        (self.folder / "shared/data").mkdir(parents=True)
        self.assertEqual(self.status(*suite, reason="needs ../shared/data"), 1)

    def test_a_googletest_skip_is_judged(self):
        self.assert_judged(GOOGLETEST, "--gtest_filter=*Skips")

    def test_a_unittest_skip_is_judged(self):
        self.assert_judged(self.write("test_a.py", UNITTEST + "self.skipTest(os.environ['REASON'])"))

    @unittest.skipUnless(shutil.which("node"), "Node is not installed")
    def test_a_node_skip_is_judged(self):
        self.assert_judged(self.write("a_test.js", NODE + 'test("a", (t) => t.skip(process.env.REASON));'))

    def test_status_77_is_judged(self):
        self.assert_judged(self.write("a_test.sh", '#!/bin/sh\necho "skipped: $REASON"; exit 77'), excused=77)

    def test_a_disabled_test_and_an_empty_suite_are_skips(self):
        for suite in [GOOGLETEST, "--gtest_filter=*Passes:*IsOff"], [GOOGLETEST, "--gtest_filter=None"], \
                     [self.write("test_a.py", "")]:
            self.assertEqual([self.status(*suite, strict=strict) for strict in ("OFF", "ON")], [0, 1], suite)

    def test_a_pass_and_a_failure_stay_what_they_are(self):
        self.assertEqual(self.status(GOOGLETEST, "--gtest_filter=*Passes"), 0)
        self.assertEqual(self.status(GOOGLETEST, "--gtest_filter=*Fails"), 1)
        self.assertEqual(self.status(self.write("test_a.py", UNITTEST + "pass")), 0)
        self.assertEqual(self.status(self.write("test_b.py", UNITTEST + "self.fail()")), 1)
        self.assertEqual(self.status(self.write("a_test.sh", "#!/bin/sh\nkill -KILL $$")), 128 + 9)
