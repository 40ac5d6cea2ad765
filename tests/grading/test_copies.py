"""similar.csv, its sections of the summary, and the sources that are laid out for checkers."""
import csv
import re
import shlex
import shutil
import unittest
from urllib.parse import unquote

from made_up_class import CHOICES, WORTH_A_LOOK, assignment, make_class, pair_of, program, read_pairs
from support import ARENA, GradingTest, bundled, read_grades, starter

STARTER = starter("maze")
TEXTBOOK = {key: max(values, key=values.get) for key, values in CHOICES["maze"].items()}
ODD = {**TEXTBOOK, "dfs_order": 4, "dfs_backward": 1, "bug": 2, "colour": 1, "colour_sorted": 0}
OTHER = {**TEXTBOOK, "dfs_order": 1, "dfs_style": 1, "bug": 1}
ANSWER = "from arena.maze import Answer\nclass Agent:\n    def act(self, maze):\n        return {}\n"


class Copies(GradingTest):
    def hand_in(self, files):
        self.write("lab.toml", assignment("maze", 4, 1))
        for name, code in files.items():
            self.write(f"class/{name}", program("maze", code) if isinstance(code, dict) else code)

    def rows(self, name):
        return list(csv.DictReader(self.read(name).splitlines()))

    def flagged(self):
        return {pair_of(row) for row in read_pairs(self.folder / "out") if float(row["similarity"]) >= WORTH_A_LOOK}

    def test_disguised_copies_are_found_in_a_short_game_and_a_long_one(self):
        for game in CHOICES:
            with self.subTest(game):
                truth = make_class(self.folder / game, game, 20, 5, 1)
                self.write("lab.toml", assignment(game, 4, 1))
                self.grade(f"{game}/class")
                rows = read_pairs(self.folder / "out")
                self.assertEqual(rows, sorted(rows, key=lambda row: -float(row["similarity"])))
                found = {pair_of(row): row for row in rows}
                for pair, disguise in truth.items():
                    self.assertIn(pair, found, disguise)
                    if disguise != "tweaked":
                        self.assertEqual(found[pair]["identical"], "4", disguise)
                        self.assertIn(pair, self.flagged(), disguise)

    def test_starter_textbook_crashes_and_empty_answers_are_no_evidence(self):
        kinds = {"starter": STARTER, "crash": ANSWER.format("1 / 0"), "empty": ANSWER.format("Answer([], [], [])"),
                 "stub": ANSWER.format("Answer([0], [0], [])"), "broken": "def (", "odd": ODD}
        self.hand_in({f"{kind}{i}.py": code for kind, code in kinds.items() for i in (1, 2)})
        self.hand_in({f"textbook{i}.py": TEXTBOOK for i in range(6)})
        printed = self.grade("class").stdout
        self.assertEqual([pair_of(row) for row in read_pairs(self.folder / "out")], [{"odd1", "odd2"}])
        for summary in printed, self.read("out/summary.html"):
            self.assertRegex(summary, r"(?s)Similar play.*evidence, never a verdict.*odd1.*odd2")
            self.assertIn("2 submissions, just as the starter: starter1; starter2", summary)
            self.assertIn("6 submissions: textbook0; textbook1;", summary)
        self.assertEqual([(row["set"], row["plays_as"]) for row in self.rows("out/similar-sets.csv")],
                         [("1", "the starter")] * 2 + [("2", "")] * 6)
        self.assertNotIn("odd2", self.read("out/feedback/odd1.html"))

    def test_a_bundled_agent_is_compared_but_is_no_student(self):
        self.hand_in({"a.so": bundled("maze", "reference"), "b.so": bundled("maze", "reference"), "c.py": ODD,
                      "d.py": OTHER})
        first = self.grade("class")
        self.assertIn("played 16 episodes", first.stderr)
        self.assertRegex(first.stdout, r"(?s)Play like a bundled agent.*a +reference")
        self.assertEqual([(row["student"], row["agent"]) for row in self.rows("out/similar-bundled.csv")
                          if row["identical"] == "4"], [("a", "reference"), ("b", "reference")])
        self.assertEqual(self.flagged(), set())
        self.assertEqual(list(read_grades(self.folder / "out")), list("abcd"))
        self.assertNotRegex(self.arena("leaderboard", "out/parts/all").stdout, "reference|starter")
        before = self.read("out/similar-bundled.csv")
        self.assertIn("played 0 episodes", self.grade("class", "--jobs", "1").stderr)
        self.assertEqual(self.read("out/similar-bundled.csv"), before)

    def test_members_of_a_group_are_marked_and_come_after_others(self):
        self.hand_in({"1.py": ODD, "2.py": ODD, "3.py": ODD, "blue.py": OTHER, "6.py": STARTER})
        self.write("roster.csv", "id,Group,Grade\n1,red,\n2,red,\n3,,\n4,blue,\n5,blue,\n6,,\n")
        self.assertIn("(one group)", self.grade("class", "--roster", "roster.csv").stdout)
        self.assertEqual([(pair_of(row), row["one_group"]) for row in read_pairs(self.folder / "out")],
                         [({"1", "3"}, ""), ({"2", "3"}, ""), ({"1", "2"}, "yes")])

    def test_a_pairs_code_and_replays_are_found_whatever_its_authors_are_called(self):
        self.hand_in({"Team 1.py": ODD, "3.py": ODD, "4.py": OTHER})
        self.write("roster.csv", "id,name,Group,Grade\n1,Ann,Team 1,\n2,Bob,Team 1,\n3,Cy,,\n4,Dee,,\n")
        self.grade("class", "--roster", "roster.csv")
        (pair,) = read_pairs(self.folder / "out")
        for command in pair["replay_a"], pair["replay_b"]:
            self.assertIn("bfs: wrong", self.arena(*shlex.split(command)[1:], folder="out").stdout)
        links = re.findall(r'href="([^"]*)">code<', self.read("out/summary.html"))
        self.assertEqual(["class Solver" in self.read("out/" + unquote(link)) for link in links], [True, True])

    def test_names_are_no_formulas_and_sources_are_laid_out_for_checkers(self):
        self.hand_in({"=1+1.py": ODD, "b/agent.py": ODD, "b/notes.py": "NOTE = 1\n", "b/report.txt": "prose",
                      "c.py": OTHER, "gone.py": STARTER})
        self.grade("class")
        (self.folder / "class/gone.py").unlink()
        self.grade("class")
        self.assertEqual(self.flagged(), {frozenset(("'=1+1", "b"))})
        sources = self.folder / "out/similar-sources"
        listed = self.rows("out/similar-sources/python/info.csv")
        self.assertEqual([row["ignored"] for row in listed], ["false"] * 3 + ["true"])
        self.assertEqual({sources / "python" / row["filename"] for row in listed}, set(sources.rglob("*.py")))
        self.assertRegex((sources / "python/submissions/b.py").read_text(), r"(?s)class Solver.*NOTE = 1\s*$")
        for path in sources, self.folder / "out/similar.csv":
            self.assertEqual(path.stat().st_mode & 0o007, 0)

    def test_a_folder_of_the_instructors_is_left_alone(self):
        self.hand_in({"a.py": ODD, "b.py": OTHER})
        self.write("out/similar-sources/mine.txt", "mine")
        self.assertIn("Arena did not write this folder", self.grade("class").stderr)
        self.assertEqual(self.read("out/similar-sources/mine.txt"), "mine")

    def test_grading_goes_on_without_a_starter(self):
        for folder in "bin", "lib/arena", "include", "share/arena":
            shutil.copytree(ARENA.parents[1] / folder, self.folder / "moved" / folder,
                            ignore=shutil.ignore_patterns("*_test*", "minesweeper", "micromouse"))
        self.write("moved/share/arena/templates/maze/agent.cpp", "#error broken\n")
        self.hand_in({"a.py": ODD, "b.py": ODD, "c.py": OTHER})
        done = self.run_program(self.folder / "moved/bin/arena", "grade", "lab.toml", "class", "--out", "out")
        self.assertIn("neither discounted nor compared: agent.cpp.", done.stdout)
        self.assertEqual(self.flagged(), {frozenset("ab")})

    def test_one_submission_is_compared_with_nothing(self):
        self.hand_in({"a.py": ODD})
        self.grade("class/a.py")
        self.assertEqual(list((self.folder / "out").glob("similar*")), [])


if __name__ == "__main__":
    unittest.main()
