"""A fault campaign: the download and roster of a class with known grades, rewritten in many ways at once.

Each grade must be the known one, or else not given and its student named on stderr, which is allowed only where the
rewriting left real doubt. One run on the clean input, in the same folder, must then give every known grade.

    test_rewrites.py --rounds 500 --seed 1
"""
import argparse
import collections
import csv
import io
import random
import shutil
import subprocess
import sys
import unittest

from rewrites.course import TWO_ROOMS, make_course
from rewrites.downloads import write_download
from rewrites.rosters import make_roster
from support import ARENA, GradingTest, read_grades

OPTIONS = argparse.Namespace(rounds=25, seed=1)


class Rewriting:
    """The choices of one run, and whose grades they put in doubt. Without `rng` it chooses nothing."""

    def __init__(self, course, rng=None):
        self.course, self.rng = course, rng
        self.chosen, self.in_doubt, self.typed = set(), set(), {}
        self.late_keys = self.owners = ""
        self.zipped = self.chance("zipped", 0.6)
        self.moodle_joint = "_" if self.chance("flat") else "/"

    def chance(self, name, share=0.3):
        taken = self.rng is not None and self.rng.random() < share
        if taken:
            self.chosen.add(name)
        return taken

    def doubt(self, students):
        self.in_doubt.update(students)

    def doubt_the_absent(self):
        self.doubt(one for one in self.course.students if one.submitted is None)


class Campaign(GradingTest):
    def run_once(self, course, how):
        """Returns stderr and each student's cell in gradebook.csv."""
        shutil.rmtree(self.folder / "in", ignore_errors=True)
        roster = make_roster(course, how)
        self.write("in/roster.csv", roster.bytes())
        write_download(course, how, self.folder / "in/download")
        self.write("lab.toml", course.assignment(how.late_keys, how.owners))
        done = subprocess.run([ARENA, "grade", "lab.toml", "in/download", "--roster", "in/roster.csv", "--out", "out"],
                              cwd=self.folder, env=self.environment, capture_output=True, encoding="utf-8")
        self.assertIn(done.returncode, (0, 3), done.stderr)
        withheld = [row for row in read_grades(self.folder / "out").values() if "withheld" in row["status"]]
        self.assertEqual(done.returncode, 3 if withheld else 0, done.stderr)
        self.assertFalse([row for row in withheld if row["total"] or row["student"] not in done.stderr])

        filled = io.StringIO(self.read("out/gradebook.csv").lstrip("\ufeff"))
        rows = list(csv.reader(filled, delimiter=roster.delimiter))
        column = roster.grade_column
        self.assertEqual(*([row[:column] + row[column + 1:] for row in sheet] for sheet in (rows, roster.rows)))
        return done.stderr, [row[column] for row in rows[-len(course.students):]]

    def check(self, course, how, counts):
        stderr, cells = self.run_once(course, how)
        for student, cell in zip(course.students, cells):
            story = f"{student} in {course.platform} with {sorted(how.chosen)}\n{stderr}"
            if student in how.typed:
                self.assertEqual(cell, how.typed[student], story)
                self.assertTrue(student.is_named_in(stderr), story)
                counts["typed and kept"] += 1
            elif cell:
                self.assertEqual(float(cell.replace(",", ".")), course.grade(student), story)
                counts["right"] += 1
            else:
                self.assertIn(student, how.in_doubt, story)
                self.assertTrue(student.is_named_in(stderr), story)
                counts["withheld"] += 1

    def test_each_grade_is_right_or_withheld_and_named(self):
        self.write("maze.txt", TWO_ROOMS)
        counts, chosen = collections.Counter(), collections.Counter()
        for seed in range(OPTIONS.seed, OPTIONS.seed + OPTIONS.rounds):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                course = make_course(rng)
                shutil.rmtree(self.folder / "out", ignore_errors=True)
                how = Rewriting(course, rng)
                self.check(course, how, counts)
                self.check(course, Rewriting(course), collections.Counter())
                chosen.update(how.chosen)
        print(f"{OPTIONS.rounds} rounds; grades from rewritten input: {dict(counts)}; rounds with: {dict(chosen)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=OPTIONS.rounds)
    parser.add_argument("--seed", type=int, default=OPTIONS.seed, help="of the first round; each next has one more")
    parser.parse_args(namespace=OPTIONS)
    unittest.main(argv=sys.argv[:1])
