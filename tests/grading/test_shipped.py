"""The shipped assignments give the starters and the bundled agents the grades that their comments promise."""
from support import ASSIGNMENTS, GradingTest, bundled, starter


class ShippedAssignments(GradingTest):
    def assert_totals(self, game, totals):
        for agent in totals:
            self.write(f"in/{agent}.so", bundled(game, agent))
        for language in "cpp", "py":
            self.write(f"in/starter-{language}.{language}", starter(game, language))
            totals[f"starter-{language}"] = "0"
        self.write("secret", "0123456789abcdef" * 2)
        self.write("lab.toml", (ASSIGNMENTS / f"{game}.toml").read_text().replace('accept = [', 'accept = ["binary", '))
        self.grade("in", "--secret-file", "secret")
        self.assertEqual(self.totals(), {agent: (total, "graded") for agent, total in totals.items()})

        self.arena("grade", ASSIGNMENTS / f"{game}.toml", f"in/{next(iter(totals))}.so", "--public", "--out", "source")
        self.assertIn(",0,build_error", self.read("source/grades.csv"))

    def test_maze(self):
        self.assert_totals("maze", {"reference": "100"})

    def test_micromouse(self):
        self.assert_totals("micromouse", {"flood-fill": "100", "wall-follower": "0"})

    def test_minesweeper(self):
        self.assert_totals("minesweeper", {"probability": "100", "random": "0"})
