import csv
import re
import shlex
import shutil
import subprocess
import unittest
import zipfile

from support import MatchWorkspace

RIVALS = """\
game = "./bids"
[[part]]
name = "rivals"
on = "standard:2"
against = ["low=private/three.py", "high=private/six.py"]
points = 80
"""
CUP = """\
[[part]]
name = "cup"
on = "standard:1"
pairing = "round-robin"
points = 0
[bonus]
part = "cup"
points = [5, 3]
"""


class Grading(MatchWorkspace):
    def setUp(self):
        super().setUp()
        self.script("private/three.py", "3")
        self.script("private/six.py", "6")
        for name, bid in {"ann": "9", "bob": "6", "cy": "4", "dee": "1 / 0"}.items():
            self.script(f"class/{name}/agent.py", bid)
        self.write("class/eve/agent.cpp", "int")

    def grades(self, assignment, *arguments, status=0):
        self.write("a.toml", assignment)
        self.done = self.arena("grade", "a.toml", *(arguments or ["class"]), "--out", "graded", status=status)
        with open(self.folder / "graded/grades.csv", encoding="utf-8-sig") as file:
            return {row["student"]: row["total"] and float(row["total"]) for row in csv.DictReader(file)}

    def test_points_follow_the_win_rate_against_the_rivals_alone(self):
        self.assertEqual(self.grades(RIVALS), {"ann": 80, "bob": 60, "cy": 40, "dee": 0, "eve": 0})
        rivals = [sum("rival/" in name for name in one["players"]) for one in self.episodes("graded/parts/rivals")]
        self.assertEqual(rivals, [1] * 5 * 2 * 2 * 4)

    def test_the_classs_own_tournament_gives_the_bonus(self):
        self.assertEqual(self.grades(RIVALS + CUP), {"ann": 85, "bob": 63, "cy": 40, "dee": 0, "eve": 0})
        self.assertIn("place 2 in the class", (self.folder / "graded/feedback/bob.html").read_text())
        self.assertNotIn("ann", re.findall(r"\w+", (self.folder / "graded/feedback/bob.html").read_text()))

    def test_rules_that_fail_on_one_student_withhold_the_others_only_if_there_is_a_tournament(self):
        rules = self.folder / "bids/game.py"
        rules.write_text(rules.read_text().replace("action +", "action + 0 // (action - 4) +"))
        self.assertEqual(self.grades(RIVALS, status=3), {"ann": 80, "bob": 60, "cy": "", "dee": 0, "eve": 0})
        self.assertEqual(self.grades(RIVALS + CUP, status=3), {"ann": "", "bob": "", "cy": "", "dee": "", "eve": 0})

    def test_one_who_only_loses_or_has_nobody_to_play_gets_no_bonus(self):
        for name in "bob", "cy":
            shutil.rmtree(self.folder / "class" / name)
        self.assertEqual(self.grades(RIVALS + CUP), {"ann": 85, "dee": 0, "eve": 0})
        self.write("class/dee/agent.py", "(")
        self.assertEqual(self.grades(RIVALS + CUP), {"ann": 80, "dee": 0, "eve": 0})
        self.assertNotIn("incomplete", (self.folder / "graded/grades.csv").read_text())

    def test_work_that_the_machine_no_longer_builds_holds_up_the_tournament(self):
        self.folder.chmod(0o755)
        subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", self.folder / "python"], check=True)
        package = next(self.folder.glob("python/lib/*/site-packages")) / "nine.py"
        package.write_text("")
        self.environment["ARENA_PYTHON"] = str(self.folder / "python/bin/python3")
        agent = self.folder / "class/ann/agent.py"
        agent.write_text("import nine\n" + agent.read_text())
        only_cup = 'game = "./bids"\n' + CUP
        self.assertEqual(self.grades(only_cup), {"ann": 5, "bob": 3, "cy": 0, "dee": 0, "eve": 0})
        package.unlink()
        self.assertEqual(self.grades(only_cup, status=3), {"ann": "", "bob": "", "cy": "", "dee": "", "eve": 0})
        for arguments in ["class", "--fresh"], ["class"]:
            self.assertEqual(self.grades(only_cup, *arguments), {"ann": 0, "bob": 5, "cy": 3, "dee": 0, "eve": 0})

    def test_a_rival_that_forfeits_is_reported(self):
        self.script("private/six.py", "1 / 0")
        self.assertEqual(self.grades(RIVALS)["cy"], 80)
        self.assertRegex(self.done.stderr, r"rival/high forfeited as crashed.* 20 of its 20 matches")

    def test_feedback_tells_of_each_rival_and_offers_no_command_that_needs_a_private_one(self):
        self.grades(RIVALS)
        page = (self.folder / "graded/feedback/bob.html").read_text()
        self.assertIn("against rival/high: a win rate of 0.5 in 4 matches", page)
        self.assertNotIn("arena replay", page)

    def test_a_students_name_does_not_decide_which_of_its_matches_stands_for_an_instance(self):
        for name in "abe", "zed":
            self.script(f"class/{name}/agent.py", "{}[f'seat-{self.briefing.seat}']")
        self.grades(RIVALS)
        for name in "abe", "zed":
            self.assertIn("seat-0", (self.folder / f"graded/feedback/{name}.html").read_text())
            self.assertIn("in seat 0", self.arena("replay", "graded/parts/rivals", name, "standard-1").stdout)

    def test_own_rivals_reach_the_handout_only_when_asked_and_its_commands_then_work(self):
        self.write("a.toml", RIVALS + CUP)
        self.assertIn("show_rivals", self.arena("bundle", "students", "a.toml", "--out", "h.zip", status=2).stderr)
        self.write("a.toml", RIVALS + "show_rivals = true\n" + CUP)
        self.arena("bundle", "students", "a.toml", "--out", "h.zip")
        self.folder /= "home"
        with zipfile.ZipFile(self.folder.parent / "h.zip") as handout:
            handout.extractall(self.folder)
        self.assertIn("win rate against low and high", (self.folder / "README.md").read_text())
        report = self.arena("grade", "assignment.toml", self.script("cy.py", "4")).stdout
        self.assertIn("win rate 0.5", report)
        commands = [shlex.split(line)[1:] for line in report.splitlines() if line.strip().startswith("arena r")]
        self.assertIn("it lost to high", [self.arena(*command).stdout for command in commands][-1])

    def test_students_who_change_nothing_are_not_taken_for_copies(self):
        for name in "fay", "gus":
            self.arena("new", "./bids", "--lang", "python", "--out", f"class/{name}")
        self.write("bids/game.py", (self.folder / "bids/game.py").read_text().replace("== 2", "== 12"))
        self.grades(RIVALS)
        self.assertNotIn("fay,gus", (self.folder / "graded/similar.csv").read_text())

    def test_a_part_of_matches_must_say_whom_it_plays_and_by_what_rule(self):
        bare = 'game = "./bids"\n[[part]]\nname = "p"\non = "standard:1"\npoints = 1\n'
        for more, words in ("", "name rivals"), ('against = "random"\nrule = "solved"', "win rate"), \
                ('pairing = "swiss"', "only a bonus"):
            self.write("a.toml", bare + more)
            self.assertIn(words, self.arena("grade", "a.toml", "class", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
