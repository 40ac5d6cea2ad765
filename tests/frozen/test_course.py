"""A class that a release graded keeps its grades.

freeze.py made course/graded/ with the command GRADE, left out summary.html, and put the episodes that the release
printed beside each part's database.
"""
import shutil

from support import GRADE, FrozenTest, load

#: The submissions that did not load or that crashed, which a later program is free to play again.
FAULTY = ["student4_104_504_agent.py", "student5_105_505_agent.py"]


class GradingAgain(FrozenTest):
    part = "course"

    def assert_same_grades(self):
        now, then = self.path / "graded", self.frozen / "graded"
        for name in "grades.csv", "grades.json":
            self.assert_still_holds(load(now / name), load(then / name))
        self.assertEqual((now / "gradebook.csv").read_bytes(), (then / "gradebook.csv").read_bytes())
        self.assertEqual({page.name for page in (now / "feedback").iterdir()},
                         {page.name for page in (then / "feedback").iterdir()})

    def test_no_grade_moves(self):
        self.assertIn("No grade moved", self.arena(*GRADE).stdout)
        self.assert_same_grades()
        for part in "basics", "tricky":
            self.assert_not_played_again(f"graded/parts/{part}")

    def test_work_that_built_and_ran_is_not_played_again(self):
        for name in FAULTY:
            (self.path / "download" / name).unlink()
        self.assertIn("played 0 episodes", self.arena(*GRADE).stderr)

    def test_the_secret_alone_gives_the_same_grades(self):
        shutil.rmtree(self.path / "graded")
        self.arena(*GRADE, "--secret-file", shutil.copy(self.frozen / "graded/secret", self.path))
        self.assert_same_grades()
