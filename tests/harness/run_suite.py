"""Runs one suite and lists what it skipped. With ARENA_STRICT_SKIPS=ON, a skip that is not expected fails it.

    run_suite.py FILE ARGUMENT...

FILE is a unittest module (test_*.py or *_test.py), any other Python program, a file of node:test (.js), a shell script
(.sh), or else a GoogleTest program. A program skips as a whole by printing "skipped: REASON" and ending with status 77.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from expected_skips import is_expected

SKIPPED = 77


class Outcome(NamedTuple):
    status: int
    # The name of each test that did not run, and the reason.
    skips: list


def run_program(*command):
    """Its outcome and its output, which is passed on as it comes, so that a suite that hangs shows where."""
    lines = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, errors="replace") as process:
        for line in process.stdout:
            print(line, end="", flush=True)
            lines.append(line)
    output = "".join(lines)
    reasons = re.findall(r"skipped: (.*)", output) or ["no reason given"]
    return Outcome(process.returncode, [("everything", reasons[-1])] * (process.returncode == SKIPPED)), output


def run_googletest(file, arguments):
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.xml"
        outcome, _ = run_program(file, "--gtest_brief=1", f"--gtest_output=xml:{report}", *arguments)
        if outcome.status != 0:
            return outcome
        cases = list(ElementTree.parse(report).iter("testcase"))
    skips = [] if cases else [("everything", "no test matches")]
    for case in cases:
        name = f"{case.get('classname')}.{case.get('name')}"
        if case.get("result") == "skipped":
            # The message's first line is the place in the source.
            skips.append((name, case.find("skipped").get("message").partition("\n")[2].strip()))
        elif case.get("result") != "completed":
            skips.append((name, "it is disabled"))
    return Outcome(0, skips)


def run_unittest(file, arguments):
    sys.path[0] = str(file.parent)
    result = unittest.main(file.stem, argv=[file.name, *arguments], exit=False).result
    skips = [(test.id(), reason) for test, reason in result.skipped]
    skips += [(test.id(), "it is expected to fail") for test, _ in result.expectedFailures]
    if not result.testsRun and not skips:
        skips = [("everything", "no test was found")]
    return Outcome(0 if result.wasSuccessful() else 1, skips)


def run_node(file, arguments):
    node = shutil.which("node") or shutil.which("nodejs")
    if not node:
        return Outcome(SKIPPED, [("everything", "Node is not installed")])
    outcome, output = run_program(node, "--test-reporter=tap", file, *arguments)
    skips = re.findall(r"^ *(?:not )?ok \d+ - (.*?) # (?:SKIP|TODO) ?(.*)", output, re.MULTILINE)
    return Outcome(outcome.status, outcome.skips + skips)


def run(file, arguments):
    if file.match("test_*.py") or file.match("*_test.py"):
        return run_unittest(file, arguments)
    if file.suffix == ".py":
        return run_program(sys.executable, "-B", file, *arguments)[0]
    if file.suffix == ".sh":
        return run_program(file, *arguments)[0]
    if file.suffix == ".js":
        return run_node(file, arguments)
    return run_googletest(file, arguments)


def run_watching_sanitizers(file, arguments):
    """A report fails the suite even if it comes from a process whose status no test looks at, such as a server."""
    with tempfile.TemporaryDirectory() as folder:
        # GCC's UBSan writes only to stderr beside another sanitizer, so it aborts and that one logs where.
        for variable, option in [("ASAN_OPTIONS", "handle_abort"), ("TSAN_OPTIONS", "handle_abort"),
                                 ("UBSAN_OPTIONS", "abort_on_error")]:
            os.environ[variable] = f"log_path={folder}/report {option}=1 {os.environ.get(variable, '')}"
        outcome = run(file, arguments)
        reports = [report.read_text(errors="replace") for report in Path(folder).iterdir()]
    print("".join(reports), end="")
    return outcome._replace(status=1) if reports else outcome


def main():
    status, skips = run_watching_sanitizers(Path(sys.argv[1]).absolute(), sys.argv[2:])
    for name, reason in skips:
        if os.environ.get("ARENA_STRICT_SKIPS") != "ON" or is_expected(reason):
            print(f"{name} did not run: {reason}")
        else:
            print(f"FAILED: {name} did not run, and tests/harness/expected_skips.py does not excuse it here: {reason}")
            status = 1
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main())
