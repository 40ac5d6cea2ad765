import csv
import re
import shutil
import unittest
import zipfile

from support import GameWorkspace, ROOT


class Course(GameWorkspace):
    def follow_the_manual(self):
        """Takes the game, the agent and the assignment from the page itself."""
        page = (ROOT / "docs/own-games.md").read_text()
        rules, agent, assignment = re.findall(r"```(?:python|toml)\n(.*?)```", page, re.S)
        self.arena("new", "game", "--out", "treasure")
        shutil.rmtree(self.folder / "treasure/agents")
        self.write("treasure/game.py", rules)
        self.write("treasure/agents/sharp.py", agent)
        self.write("assignment.toml", assignment)
        return agent

    def grades(self, *arguments, status=0):
        self.arena("grade", *arguments, "--out", "graded", status=status)
        with open(self.folder / "graded/grades.csv", encoding="utf-8-sig") as file:
            return {row["student"]: row["total"] for row in csv.DictReader(file)}

    def test_the_manual_leads_to_a_graded_class(self):
        self.write("class/sharp/agent.py", self.follow_the_manual())
        self.arena("check", "./treasure")
        self.arena("new", "./treasure", "--out", "class/idle")
        self.write("class/wrong/agent.py", "import arena.custom\nclass A:\n    def act(self, seen): return 'door'\n")
        self.assertEqual({name: float(total) for name, total in self.grades("assignment.toml", "class").items()},
                         {"sharp": 100, "idle": 0, "wrong": 0})

    def test_the_handout_scores_alike_and_holds_no_solution_even_when_handed_in_whole(self):
        solution = self.follow_the_manual()
        self.write("treasure/starters/agent.cpp", (ROOT / "sdk/templates/custom/agent.cpp").read_text() + "// Ours.\n")
        self.write("treasure/notes.txt", "Sharp is the answer.")
        self.arena("bundle", "students", "assignment.toml", "--out", "handout.zip")
        with zipfile.ZipFile(self.folder / "handout.zip") as handout:
            self.assertEqual([name for name in handout.namelist() if b"Sharp" in handout.read(name)], [])
            handout.extractall(self.folder / "class/whole")
        self.assertIn("// Ours.", (self.folder / "class/whole/starter-cpp/agent.cpp").read_text())
        self.write("class/whole/starter-python/agent.py", solution)
        self.assertEqual(float(self.grades("assignment.toml", "class", "--layout", "folder")["whole"]), 100)
        shutil.rmtree(self.folder / "treasure")
        own = self.grades("class/whole/assignment.toml", "class/whole/starter-python", "--layout", "one")
        self.assertEqual([float(total) for total in own.values()], [100])

    def test_a_hidden_set_or_a_solution_among_the_rules_is_refused(self):
        self.follow_the_manual()
        assignment = (self.folder / "assignment.toml").read_text()
        self.write("treasure/data/exam/one.txt", '{"treasure": 1}')
        self.write("treasure/solution.py", "")
        with open(self.folder / "treasure/game.py", "a") as rules:
            rules.write("import solution\n")
        for changed in (assignment.replace("hall:50", "treasure/data/exam").replace("= false", "= true"),
                        assignment.replace('"sharp"', '"treasure/solution.py"')):
            self.write("a.toml", changed)
            done = self.arena("bundle", "students", "a.toml", "--out", "handout.zip", status=2)
            self.assertIn("students would get treasure/", done.stderr)

    def assign(self, game):
        return self.write("a.toml", f'game = "{game}"\n[[part]]\nname = "p"\npoints = 10\nrule = "solved"\n'
                                    'on = "standard:3"\n')

    def test_the_handout_takes_only_those_files_of_a_package_that_the_rules_import(self):
        game = self.game("from lib.deep import (  # Two.\n    one as solution,\n    two)\nimport bare.three as agent")
        with open(self.folder / "walk/game.py", "a") as rules:
            rules.write('\nif __name__ == "__main__":\n    print()\n\n    import agent\n')
        loaded = {"lib/__init__.py": "", "lib/deep/one.py": "from ..four import N\nfrom . import five",
                  "lib/deep/two.py": "", "bare/three.py": "", "lib/four.py": "N = 1", "lib/deep/five.py": ""}
        others = dict.fromkeys(["lib/notes.md", "lib/deep/solution.py", "bare/solution.py", "agent.py"], "")
        for path, text in {**loaded, **others}.items():
            self.write(f"walk/{path}", text)
        self.arena("bundle", "students", self.assign(game), "--out", "handout.zip")
        with zipfile.ZipFile(self.folder / "handout.zip") as handout:
            given = {name[5:] for name in handout.namelist() if name.startswith("walk/")}
        self.assertEqual(given, {"game.py", *loaded})

    def test_a_whole_handout_is_graded_whether_or_not_its_agent_imports_the_rules(self):
        shutil.copy(self.folder / self.game() / "game.py", self.folder / "rules.py")
        for game, module in ("./walk", "walk.game"), ("./rules.py", "rules"):
            self.arena("bundle", "students", self.assign(game), "--out", "handout.zip")
            shutil.rmtree(self.folder / "class", ignore_errors=True)
            for student in "plain", "searching":
                shutil.unpack_archive(self.folder / "handout.zip", self.folder / "class" / student)
            self.agent("class/plain/starter-python/agent", "1")
            self.agent("class/searching/agent", "Walk().actions(0)[0]", f"from {module} import Walk")
            self.assertEqual(self.grades("a.toml", "class", "--layout", "folder"), {"plain": "10", "searching": "10"})

    def test_work_beside_unchanged_starters_is_what_plays(self):
        game = self.game()
        changes = {"beside": ("python/mine.py", "class A:\n    def act(self, seen): raise KeyError('mine')\n"),
                   "above": ("python/agent.py", "raise KeyError('mine')\n"),
                   "node": ("javascript/agent.js", "throw new Error('mine');\n")}
        for student, (file, code) in changes.items():
            for language in "cpp", "python", "javascript":
                self.arena("new", game, "--lang", language, "--out", f"{student}/starter-{language}")
            path = self.folder / student / f"starter-{file}"
            path.write_text(code + (path.read_text() if path.exists() else ""))
        for episode in self.play(game, *changes, "--on", "standard:1"):
            self.assertIn("mine", episode["detail"], episode)

    def test_a_grade_is_withheld_only_from_the_student_on_whom_the_rules_fail(self):
        self.game("def apply(self, seat, action): self.left -= [0, 1][action]")
        self.write("a.toml", 'game = "./walk"\n[[part]]\nname = "p"\non = "standard:3"\npoints = 10\nrule = "linear"\n'
                             "zero_at = -20\nfull_at = -4\n")
        self.agent("class/ones/agent", "1")
        self.agent("class/twos/agent", "2")
        grades = self.grades("a.toml", "class", status=3)
        self.assertEqual((float(grades["ones"]), grades["twos"]), (10, ""))


if __name__ == "__main__":
    unittest.main()
